#!/usr/bin/env python3
"""Checks and fuzzes hostile servers. Fails if mcproof passes a cap, panics, or leaves a process behind.

usage: hostile.py [WORDS OF A ROW...]
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import http, judge, stdio, table

MOST_SECONDS, MOST_MEGABYTES = 60, 1000
TARGETS = {
    "Never answers": stdio("mute"),
    "Answers only its opening and pings": stdio("only-ping"),
    "Stops reading its input": stdio("deaf"),
    "A byte a second": stdio("drip"),
    "A byte a second, over HTTP": http("drip"),
    "An endless line": stdio("endless-line"),
    "An endless body": http("endless-line"),
    "A flood of notifications": stdio("flood"),
    "An endless event stream": http("flood"),
    "A flood on stderr": stdio("stderr-flood"),
    "Endless pages": stdio("endless-pages"),
    "Endless MRTR rounds": stdio("endless-rounds"),
    "Ignores SIGTERM": stdio("stubborn"),
    "Leaves children behind": stdio("children"),
    "A schema that explodes": stdio("exploding-schema"),
    "A pattern that backtracks": stdio("backtracking-schema"),
    "A redirect loop": http("redirect-loop"),
}
MARK = f"HOSTILE_{os.getpid()}"


def survivors() -> list[str]:
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            found += [environment.parent.name] * (MARK.encode() in environment.read_bytes())
    return found


def rows(faults: list[str]) -> Iterator[list[str]]:
    for name, target in TARGETS.items():
        if not all(word in name for word in sys.argv[1:]):
            continue
        row = [name]
        for verb in (["server"], ["fuzz", "--time", "3s", "--seed", "1"]):
            cost, report = judge(*verb, "--env", f"{MARK}=1", *target)
            row.append(f"exit {cost.status}, {cost}")
            is_broken = "panicked" in cost.output or any(it["outcome"] == "error" for it in report["results"])
            if is_broken or survivors() or cost.seconds > MOST_SECONDS or cost.megabytes > MOST_MEGABYTES:
                faults.append(f"{name}: {verb[0]}")
        yield row


if __name__ == "__main__":
    faults: list[str] = []
    table(["Server", "`server`", "`fuzz --time 3s`"], rows(faults))
    sys.exit("\n".join(faults) or None)
