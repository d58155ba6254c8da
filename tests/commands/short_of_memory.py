"""Shrinks the picture at the first argument with less and less memory, and prints each outcome."""

import re
import resource
import sys
from pathlib import Path

from rules.refusals import Refusal
from traitsheet.portraits.pictures import shrink

picture = Path(sys.argv[1]).read_bytes()
shrink(picture)
for megabytes in (400, 100, 70, 50, 30, 20, 10, 4):
    used = int(re.search(r"VmData:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    resource.setrlimit(resource.RLIMIT_DATA, (used + megabytes * 2**20, resource.RLIM_INFINITY))
    try:
        shrink(picture)
        print("Shrunk.")
    except Refusal as refusal:
        print(refusal)
