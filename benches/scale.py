#!/usr/bin/env python3
"""Times each verb, and then each large input beside a tenth of it.

usage: scale.py [verbs] [sizes] [watch]
"""

import http.client
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import MCPROOF, URL, Cost, memory, run, stdio, table

REFERENCE = ["--", MCPROOF, "serve"]
CASE = "- {id: own/case-%d, about: It answers., steps: [{request: {method: $ping}, expect: {result: {}}}]}\n"
CLIENT = {"name": "bench", "version": "1"}
OPENING = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}


def judged(*arguments: str | Path) -> Cost:
    cost = run(*arguments)
    if cost.status > 1:
        sys.exit(f"{arguments} gave no verdict:\n{cost.output}")
    return cost


def line(method: str, params: object, **members: object) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **members, "method": method, "params": params}).encode() + b"\n"


def round_trips(command: list[str], count: int, method: str, params: object) -> float:
    """Opens a stdio server, and gives the median time of a request, in seconds."""
    pipe, times = subprocess.PIPE, []
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as server:
        assert server.stdin and server.stdout
        opening = line("initialize", OPENING, id=0) + line("notifications/initialized", {})
        for request in [opening, *(line(method, params, id=number + 1) for number in range(count))]:
            began = time.perf_counter()
            server.stdin.write(request)
            server.stdin.flush()
            server.stdout.readline()
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def sessions(count: int) -> Cost:
    """Opens sessions through `watch`, calls a tool in each, and ends none."""
    command = [MCPROOF, "watch", "--url", URL, *REFERENCE, "--listen", URL]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as proxy:
        assert proxy.stderr
        began, peak = time.monotonic(), 0.0
        connection = http.client.HTTPConnection(proxy.stderr.readline().split("/")[2])
        messages = [
            line("initialize", OPENING, id=0),
            line("notifications/initialized", {}),
            line("tools/call", {"name": "echo", "arguments": {"text": "a"}}, id=1),
        ]
        for _ in range(count):
            headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
            for message in messages:
                connection.request("POST", "/mcp", message, headers)
                response = connection.getresponse()
                response.read()
                if session := response.getheader("Mcp-Session-Id"):
                    headers |= {"Mcp-Session-Id": session, "MCP-Protocol-Version": "2025-11-25"}
        proxy.terminate()
        while proxy.poll() is None:
            peak = max(peak, memory(proxy.pid, "VmHWM"))
            time.sleep(0.002)
        assert proxy.returncode == 0, proxy.stderr.read()
        return Cost(proxy.returncode, time.monotonic() - began, peak, "")


def verbs(folder: Path) -> None:
    saved, suite = folder / "run.json", folder / "case.yaml"
    judged("server", "--json", saved, *REFERENCE)
    suite.write_text(CASE % 0)
    commands: dict[str, list[str | Path]] = {
        "`--version`": ["--version"],
        "`list`": ["list"],
        "`explain`": ["explain", "envelope/version"],
        "`coverage`": ["coverage"],
        "`report --html`": ["report", saved, "--html", "report.html"],
        "`server`, a stdio server with one tool": ["server", *stdio()],
        "`server`, the reference server": ["server", *REFERENCE],
        "`server`, the same over HTTP": ["server", "--url", URL, *REFERENCE, "--listen", URL],
        "`client`, the reference client": ["client", "--", MCPROOF, "connect", "{url}"],
        "`replay`, one case": ["replay", suite, *REFERENCE],
        "`fuzz --inputs 10000`, the reference server": ["fuzz", "--inputs", "10000", "--seed", "1", *REFERENCE],
        "`demo`": ["demo"],
    }

    def row(name: str) -> list[str]:
        costs = [judged(*commands[name]) for _ in range(5)]
        seconds, peak = statistics.median(it.seconds for it in costs), max(it.megabytes for it in costs)
        return [name, f"{seconds * 1000:,.0f} ms", f"{peak:.0f} MB"]

    table(["Command", "Time", "Memory"], map(row, commands))


def sizes(folder: Path) -> None:
    def cases(count: int) -> Cost:
        (folder / "cases.yaml").write_text("".join(CASE % number for number in range(count)))
        return judged("server", "--suite", folder / "cases.yaml", *REFERENCE)

    def trace(megabytes: int) -> Cost:
        command = [MCPROOF, "watch", "--save-trace", str(folder / "trace"), *stdio("--resource", "50000")]
        round_trips(command, megabytes * 20, "resources/read", {"uri": "target://text"})
        assert (folder / "trace").stat().st_size > megabytes * 10**6
        return judged("watch", "--from-trace", folder / "trace")

    def matrix(count: int) -> Cost:
        judged("server", "--json", folder / "run.json", *stdio())
        copies = [shutil.copy(folder / "run.json", folder / f"{number}.json") for number in range(count)]
        return judged("report", *copies, "--html", "matrix.html")

    inputs: dict[str, tuple[int, Callable[[int], Cost]]] = {
        "tools": (5000, lambda count: judged("server", *stdio("--tools", str(count)))),
        "pages": (1000, lambda count: judged("server", *stdio("--pages", str(count)))),
        "resources": (100_000, lambda count: judged("server", *stdio("--resources", str(count)))),
        "tools with an enum of 30,000 values": (
            50,
            lambda count: judged("server", *stdio("--tools", str(count), "--enum", "30000")),
        ),
        "sessions under `watch`": (20_000, sessions),
        "MB in one resource": (50, lambda size: judged("server", *stdio("--resource", str(size * 10**6)))),
        "cases of your own": (10_000, cases),
        # `watch` stops recording when it falls 256 MiB behind, as it would at this pace.
        "MB of trace": (250, trace),
        "reports in a matrix": (100, matrix),
    }
    rows = ([f"{size:,} {name}", cost(size // 10), cost(size)] for name, (size, cost) in inputs.items())
    table(["Input", "A tenth of it", "All of it"], rows)


def watch(_: Path) -> None:
    def rows() -> Iterator[list[str]]:
        for size in (100, 50_000):
            server = stdio("--resource", str(size))
            commands = (server[1:], [MCPROOF, "watch", *server])
            alone, watched = (round_trips(it, 5000, "resources/read", {"uri": "target://text"}) for it in commands)
            yield [f"{size:,} bytes", f"{alone * 1000:.3f} ms", f"{watched * 1000:.3f} ms"]

    table(["A round trip that reads", "Alone", "Through `watch`"], rows())


if __name__ == "__main__":
    for part in (verbs, sizes, watch):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
