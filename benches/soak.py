#!/usr/bin/env python3
"""Fuzzes one server for ten minutes, and shows mcproof's memory after each.

usage: soak.py [ARGUMENTS OF `mcproof fuzz`...]     The default is sink.py.
"""

import os
import subprocess
import sys
import tempfile
import time

from measure import BENCHES, MCPROOF, memory, table

MINUTES = 10

if __name__ == "__main__":
    target = sys.argv[1:] or ["--", sys.executable, str(BENCHES / "sink.py"), os.devnull]
    command = [MCPROOF, "fuzz", "--time", f"{MINUTES}m 5s", "--seed", "1", *target]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(command, cwd=folder) as fuzzer:

        def row(minute: int) -> list[object]:
            time.sleep(60)
            return [minute, *(f"{memory(fuzzer.pid, field):.0f} MB" for field in ("VmRSS", "VmHWM"))]

        table(["Minute", "Now", "Peak"], map(row, range(1, MINUTES + 1)))
