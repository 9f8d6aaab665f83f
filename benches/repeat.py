#!/usr/bin/env python3
"""Checks one server again and again while every core is busy. Fails if any result has another outcome once.

usage: repeat.py RUNS ARGUMENTS OF `mcproof server`...
"""

import os
import subprocess
import sys
from collections import Counter, defaultdict

from measure import judge, table


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    runs, outcomes = int(sys.argv[1]), defaultdict[str, Counter[str]](Counter)
    load = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count() or 1)]
    try:
        for _ in range(runs):
            cost, report = judge("server", *sys.argv[2:])
            outcomes["The exit status"][str(cost.status)] += 1
            for result in report["results"]:
                outcomes[" ".join(result.get(key, "") for key in ("id", "revision", "subject"))][result["outcome"]] += 1
    finally:
        for process in load:
            process.kill()
    varying = [[name, dict(counts)] for name, counts in outcomes.items() if list(counts.values()) != [runs]]
    if varying:
        table(["Result", "Outcomes"], varying)
    print(f"{len(varying)} of {len(outcomes)} outcomes varied in {runs} runs.")
    sys.exit(bool(varying))


if __name__ == "__main__":
    main()
