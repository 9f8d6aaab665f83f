#!/usr/bin/env python3
"""Times a check of each published stdio server beside one of its starts, and fuzzes it for a few seconds.

usage: published.py [CACHE]    the folder that reports/regenerate.py keeps its packages in
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import BENCHES, judge, table

sys.path.append(str(BENCHES.parent / "reports"))
from regenerate import TARGETS, install, isolation  # noqa: E402

CLIENT = {"name": "bench", "version": "1"}
PARAMS = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}
OPENING = json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": PARAMS}) + "\n"
SERVERS = ["typescript", "python", "python-1", "rust", "memory"]


def start(command: list[str]) -> float:
    """The seconds until the server answers `initialize`."""
    pipe, began = subprocess.PIPE, time.monotonic()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdin and server.stdout
        print(OPENING, end="", file=server.stdin, flush=True)
        assert server.stdout.readline(), f"{command} gave no answer"
        return time.monotonic() - began


def row(name: str, cache: Path) -> list[str]:
    label, (_, *words) = TARGETS[name]
    command = [str(cache / word) if (cache / word).is_file() else word for word in words]
    one = statistics.median(start(command) for _ in range(3))
    check = statistics.median(judge("server", "--", *command)[0].seconds for _ in range(3))
    run = judge("fuzz", "--time", "5s", "--seed", "1", "--call", "read-only", "--", *command)[1]
    calls = sum(tool["calls"] for tool in run["tools"]) / run["seconds"]
    return [label, f"{one:.2f} s", f"{check:.2f} s", f"{run['fuzzing']['per_second']:,}", f"{calls:,.0f}"]


if __name__ == "__main__":
    cache = Path(sys.argv[1] if sys.argv[1:] else BENCHES.parent / "target/reports").resolve()
    if sys.argv[2:] != ["--installed"]:
        install(cache)
        sys.exit(subprocess.run([*isolation(), sys.executable, __file__, cache, "--installed"]).returncode)
    os.environ["PATH"] = os.pathsep.join([str(cache / "bin"), str(cache / "node_modules/.bin"), os.environ["PATH"]])
    table(
        ["Server", "A start", "A check", "Messages a second", "Tool calls a second"], (row(it, cache) for it in SERVERS)
    )
