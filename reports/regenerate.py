#!/usr/bin/env python3
"""Installs the pinned SDKs and reference servers, checks each of them, and rewrites the compliance matrix and the
table of the findings that the SDKs' smallest servers have."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

REPORTS = Path(__file__).resolve().parent
SERVERS = REPORTS / "servers"
SDK_FINDINGS = REPORTS.parent / "src/verdict/sdks.json"
# The subjects that stand for the smallest servers' tool, resource and prompt.
OWN_ITEMS = {"count_words", "words://motto", "prompt shorten"}
# These say more about the machine's load than about an SDK.
TIMED = {"hosts/start-time", "isolation/tool-does-not-block"}


class Target(NamedTuple):
    # What it is, with versions.
    label: str
    # What `mcproof server` is told. Commands are relative, so that no report holds a path.
    arguments: list[str]


def pinned(file: str, package: str) -> str:
    """The version of a package in one of the lists of dependencies."""
    found = re.search(rf'^\W*{re.escape(package)}(?:==|": "| = . version = "=)([\d.]+)', read(file), re.MULTILINE)
    return found[1] if found else sys.exit(f"{file} pins no version of {package}")


def read(file: str) -> str:
    return (SERVERS / file).read_text()


def npm(package: str) -> str:
    return pinned("package.json", f"@modelcontextprotocol/{package}")


def pypi(package: str) -> str:
    return pinned("requirements.txt", package)


def on_both_transports(name: str, label: str, *command: str) -> dict[str, Target]:
    return {name: Target(label, ["--", *command]), f"{name}-http": Target(label, [*HTTP, "--", *command, "{port}"])}


def published(name: str, version: str, sdk: str, *arguments: str) -> Target:
    return Target(f"{name} {version} on {sdk}", ["--", f"mcp-server-{name}", *arguments])


HTTP = ["--url", "http://127.0.0.1:{port}/mcp"]
TYPESCRIPT_1 = f"TypeScript SDK {npm('sdk')}"
PYTHON = f"Python SDK {pypi('mcp')}"
PYTHON_1 = f"Python SDK {pinned('requirements-1.txt', 'mcp')}"
EVERYTHING = published("everything", npm("server-everything"), TYPESCRIPT_1)
# By the name of each column.
SMALLEST = {
    **on_both_transports("typescript", f"TypeScript SDK {npm('server')}", "node", "typescript_sdk.mjs"),
    **on_both_transports("typescript-1", TYPESCRIPT_1, "node", "typescript_sdk_1.mjs"),
    **on_both_transports("python", PYTHON, "python", "python_sdk.py"),
    **on_both_transports("python-1", PYTHON_1, "v1/bin/python", "python_sdk_1.py"),
    **on_both_transports("fastmcp", f"FastMCP {pypi('fastmcp')}", "python", "fastmcp_sdk.py"),
    "rust": Target(f"Rust SDK {pinned('rust/Cargo.toml', 'rmcp')}", ["--", "rust-sdk-server"]),
}
TARGETS = {
    **SMALLEST,
    "everything": Target(EVERYTHING.label, [*EVERYTHING.arguments, "stdio"]),
    "everything-http": Target(
        EVERYTHING.label, [*HTTP, "--env", "PORT={port}", *EVERYTHING.arguments, "streamableHttp"]
    ),
    "filesystem": published("filesystem", npm("server-filesystem"), TYPESCRIPT_1, "scratch"),
    "memory": published("memory", npm("server-memory"), TYPESCRIPT_1),
    "time": published("time", pypi("mcp-server-time"), PYTHON, "--local-timezone", "UTC"),
    "git": published("git", pypi("mcp-server-git"), PYTHON, "--repository", "scratch"),
}

LOOPBACK_ONLY = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def install(cache: Path) -> None:
    """Puts every server, and the empty repository that two of them work on, into the cache."""
    shutil.copytree(SERVERS, cache, ignore=shutil.ignore_patterns("rust"), dirs_exist_ok=True)
    commands: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", "."],
        [cache / "bin/pip", "install", "--quiet", "--requirement", "requirements.txt"],
        [sys.executable, "-m", "venv", "v1"],
        [cache / "v1/bin/pip", "install", "--quiet", "--requirement", "requirements-1.txt"],
        ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"],
        ["cargo", "install", "--quiet", "--debug", "--locked", "--root", cache, "--path", SERVERS / "rust"],
        ["git", "init", "--quiet", "scratch"],
    ]
    for command in commands:
        subprocess.run(command, cwd=cache, check=True)


def isolation() -> list[str]:
    """The prefix that leaves a command no network but loopback, where the system allows that."""
    if shutil.which("unshare") and subprocess.run([*LOOPBACK_ONLY, "true"]).returncode == 0:
        return LOOPBACK_ONLY
    print("No network namespace: `everything` will listen on every interface while it is checked.", file=sys.stderr)
    return []


def check(mcproof: list[str], name: str, cache: Path) -> Path:
    """Checks one server in every revision that it speaks, and gives the saved run."""
    run = cache / "runs" / f"{name}.json"
    run.parent.mkdir(exist_ok=True)
    path = os.pathsep.join([str(cache / "bin"), str(cache / "node_modules/.bin"), os.environ["PATH"]])
    # Nothing else is inherited, since `everything` has a tool that returns its environment.
    env = {"PATH": path, "FASTMCP_CHECK_FOR_UPDATES": "off", "FASTMCP_TELEMETRY_MODE": "off"}
    log = run.with_suffix(".txt")
    with log.open("w") as output:
        label, arguments = TARGETS[name]
        options = ["--revision", "all", "--verbose", "--label", label, "--json", str(run)]
        command = [*mcproof, "server", *options, *arguments]
        status = subprocess.run(command, cwd=cache, env=env, stdout=output).returncode
    if status not in (0, 1):
        sys.exit(f"{name}: no verdict (exit status {status}); see {log}")
    # A stack trace names the files of the cache.
    run.write_text(run.read_text().replace(f"{cache}/", ""))
    print(f"{name}: {'has failures' if status else 'no failure'}; see {log}", flush=True)
    return run


def write_sdk_findings(runs: list[Path]) -> None:
    """Writes a line for each finding of each SDK on each transport."""
    revisions: dict[tuple[str, str, str, str, str], set[str]] = {}
    for path in runs:
        run = json.loads(path.read_text())
        for result in run["results"]:
            if result["outcome"] in ("note", "warn", "fail") and result["id"] not in TIMED:
                subject = "" if result.get("subject") in OWN_ITEMS else result.get("subject", "")
                key = (result["id"], subject, result["outcome"], result["transport"], run["label"])
                revisions.setdefault(key, set()).add(result["revision"])
    names = ["id", "subject", "outcome", "transport", "sdk"]
    lines = []
    for key in sorted(revisions):
        row = {name: value for name, value in zip(names, key, strict=True) if value}
        lines.append(json.dumps({**row, "revisions": sorted(revisions[key])}))
    SDK_FINDINGS.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcproof", default="mcproof", help="the binary to run (default: the one on the PATH)")
    parser.add_argument("--cache", type=Path, default=REPORTS.parent / "target/reports", help="for packages and runs")
    arguments = parser.parse_args()
    found = shutil.which(arguments.mcproof) or parser.error(f"{arguments.mcproof} is not an executable")
    mcproof, cache = os.path.abspath(found), arguments.cache.resolve()

    install(cache)
    isolated = [*isolation(), mcproof]
    runs = [check(isolated, name, cache) for name in TARGETS]
    write_sdk_findings([run for run in runs if run.stem in SMALLEST])
    subprocess.run(
        [mcproof, "report", *runs, "--html", "matrix.html", "--markdown", "matrix.md"], cwd=REPORTS, check=True
    )


if __name__ == "__main__":
    main()
