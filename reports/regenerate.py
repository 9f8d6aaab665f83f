#!/usr/bin/env python3
"""Installs the pinned SDKs and reference servers, checks each of them, and rewrites the compliance matrix."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

REPORTS = Path(__file__).resolve().parent
SERVERS = REPORTS / "servers"

HTTP = ["--url", "http://127.0.0.1:{port}/mcp"]
# The name of each column, and what `mcproof server` is told. Commands are relative, so that no report holds a path.
TARGETS = {
    "typescript": ["--", "node", "typescript_sdk.mjs"],
    "typescript-http": [*HTTP, "--", "node", "typescript_sdk.mjs", "{port}"],
    "python": ["--", "python", "python_sdk.py"],
    "python-http": [*HTTP, "--", "python", "python_sdk.py", "{port}"],
    "fastmcp": ["--", "python", "fastmcp_sdk.py"],
    "fastmcp-http": [*HTTP, "--", "python", "fastmcp_sdk.py", "{port}"],
    "rust": ["--", "rust-sdk-server"],
    "everything": ["--", "mcp-server-everything", "stdio"],
    "everything-http": [*HTTP, "--env", "PORT={port}", "--", "mcp-server-everything", "streamableHttp"],
    "filesystem": ["--", "mcp-server-filesystem", "scratch"],
    "memory": ["--", "mcp-server-memory"],
    "time": ["--", "mcp-server-time", "--local-timezone", "UTC"],
    "git": ["--", "mcp-server-git", "--repository", "scratch"],
}

LOOPBACK_ONLY = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def install(cache: Path) -> None:
    """Puts every server, and the empty repository that two of them work on, into the cache."""
    shutil.copytree(SERVERS, cache, ignore=shutil.ignore_patterns("rust"), dirs_exist_ok=True)
    commands: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", "."],
        [cache / "bin/pip", "install", "--quiet", "--requirement", "requirements.txt"],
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
        command = [*mcproof, "server", "--revision", "all", "--verbose", "--json", str(run), *TARGETS[name]]
        status = subprocess.run(command, cwd=cache, env=env, stdout=output).returncode
    if status not in (0, 1):
        sys.exit(f"{name}: no verdict (exit status {status}); see {log}")
    print(f"{name}: {'has failures' if status else 'no failure'}; see {log}", flush=True)
    return run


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
    subprocess.run(
        [mcproof, "report", *runs, "--html", "matrix.html", "--markdown", "matrix.md"], cwd=REPORTS, check=True
    )


if __name__ == "__main__":
    main()
