"""Runs mcproof, and tells what that cost."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCHES = Path(__file__).resolve().parent
MCPROOF = os.path.abspath(os.environ.get("MCPROOF", BENCHES.parent / "target/release/mcproof"))
URL = "http://127.0.0.1:{port}/mcp"


def stdio(*behaviour: str) -> list[str]:
    """The arguments that launch `target.py`."""
    return ["--", sys.executable, str(BENCHES / "target.py"), *behaviour]


def http(*behaviour: str) -> list[str]:
    return ["--url", URL, *stdio(*behaviour), "--port", "{port}"]


@dataclass
class Cost:
    status: int
    seconds: float
    # The peak of mcproof's own resident memory, without that of its target.
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def memory(process: int, field: str) -> float:
    """A field of the process's status in MB, or 0 once it has ended."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def run(*arguments: str | Path, limit: float = 180) -> Cost:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        began, peak = time.monotonic(), 0.0
        process = subprocess.Popen([MCPROOF, *arguments], cwd=folder, stdout=output, stderr=output)
        while process.poll() is None:
            peak = max(peak, memory(process.pid, "VmHWM"))
            if time.monotonic() - began > limit:
                process.terminate()
            time.sleep(0.002)
        seconds = time.monotonic() - began
        output.seek(0)
        return Cost(process.returncode, seconds, peak, output.read())


def judge(verb: str, *arguments: str | Path) -> tuple[Cost, Any]:
    """The same, with the JSON report."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "run.json")
        cost = run(verb, "--json", report, *arguments)
        return cost, json.loads(report.read_text())


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, each row as it comes."""
    print("| " + " | ".join(head) + " |\n|" + " --- |" * len(head))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
