"""Keeps a page's last requests away from the database while a test's rows are being removed.

On PostgreSQL the two would deadlock.
"""

import threading


class Gate:
    """A WSGI application that passes requests on until it is shut."""

    def __init__(self, application):
        self._application = application
        self._change = threading.Condition()
        self._is_open = True
        self._inside = 0

    def __call__(self, environ, start_response):
        with self._change:
            if not self._is_open:
                start_response("503 Service Unavailable", [("Content-Length", "0")])
                return []
            self._inside += 1
        try:
            return self._application(environ, start_response)
        finally:
            with self._change:
                self._inside -= 1
                self._change.notify_all()

    def open(self):
        self._is_open = True

    def shut(self):
        """Returns when the requests under way have been answered."""
        with self._change:
            self._is_open = False
            assert self._change.wait_for(lambda: not self._inside, 30), "A request never ended."
