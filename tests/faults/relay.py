"""A line to the database that a test can cut."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Pipe(BaseRequestHandler):
    def handle(self):
        relay, near = self.server, self.request
        relay.ends.append(near)
        if relay.is_cut:
            return
        with suppress(OSError), socket.create_connection(relay.target) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([near, far], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (far if source is near else near).sendall(data)
                if relay.loses_commit and source is near and b"COMMIT" in data:
                    relay.loses_commit = False
                    far.recv(65536)
                    return


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    is_cut = False
    # Set it, and the line breaks once the next COMMIT is done, before the news comes back.
    loses_commit = False

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Pipe)
        self.target = target
        self.ends = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def cut(self):
        self.is_cut = True
        while self.ends:
            with suppress(OSError):
                self.ends.pop().shutdown(socket.SHUT_RDWR)
