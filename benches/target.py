"""A small server of both eras, which can be made large or hostile."""

import argparse
import itertools
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("habit", nargs="?", default="", help="how to be hostile; hostile.py lists the ways")
parser.add_argument("--port", type=int)
parser.add_argument("--tools", type=int, default=1, help="on each page")
parser.add_argument("--pages", type=int, default=1)
parser.add_argument("--resource", type=int, default=1, help="its size in bytes")
parser.add_argument("--resources", type=int, default=1, help="how many are listed")
parser.add_argument("--enum", type=int, default=0, help="how many values the argument of each tool may have")
options = parser.parse_args()

IDENTITY = {"name": "target", "version": "1"}
CAPABILITIES: dict[str, object] = {"tools": {}, "resources": {}, "logging": {}}
MODERN = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
NOTICE = b'{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"a"}}'
# Each level of the one doubles the work of a validator, and so does each character that the other is tried on.
DOUBLING = {f"a{level}": {"allOf": [{"$ref": f"#/$defs/a{level + 1}"}] * 2} for level in range(60)}
SCHEMAS: dict[str, dict[str, object]] = {
    "exploding-schema": {"$defs": {**DOUBLING, "a60": {}}, "properties": {"text": {"$ref": "#/$defs/a0"}}},
    "backtracking-schema": {"properties": {"text": {"type": "string", "pattern": r"^(a+)+\1b$", "minLength": 60}}},
}
TEXT = {"type": "string", **({"enum": [f"value-{number}" for number in range(options.enum)]} if options.enum else {})}
SCHEMA = {"type": "object", **SCHEMAS.get(options.habit, {"properties": {"text": TEXT}})}


def tools(cursor: object) -> dict[str, object]:
    page = int(str(cursor)) if re.fullmatch("[0-9]{1,9}", str(cursor)) else 0
    tool = {"inputSchema": SCHEMA, "annotations": {"readOnlyHint": True, "openWorldHint": False}}
    if options.habit in SCHEMAS:
        tool["outputSchema"] = SCHEMA
    listed = [{"name": f"tool-{page}-{number}", **tool} for number in range(options.tools)]
    goes_on = page + 1 < options.pages or options.habit == "endless-pages"
    return {"tools": listed, **({"nextCursor": str(page + 1)} if goes_on else {})}


def serve(method: str, params: dict[str, object], is_modern: bool) -> dict[str, object] | None:
    match method:
        case "server/discover":
            return {"supportedVersions": ["2026-07-28"], "capabilities": CAPABILITIES}
        case "initialize":
            return {"protocolVersion": "2025-11-25", "capabilities": CAPABILITIES, "serverInfo": IDENTITY}
        case "ping" | "logging/setLevel":
            return {}
        case "tools/list":
            return tools(params.get("cursor"))
        case "tools/call" if options.habit == "endless-rounds" and is_modern:
            return {"resultType": "input_required", "requestState": os.urandom(8).hex()}
        case "tools/call" if options.habit in SCHEMAS:
            return {"content": [], "structuredContent": {"text": "a" * 100}}
        case "tools/call":
            return {"content": [{"type": "text", "text": "done"}]}
        case "resources/list":
            names = ["text", *map(str, range(1, options.resources))]
            return {"resources": [{"uri": f"target://{name}", "name": name} for name in names]}
        case "resources/read" if re.fullmatch("target://(text|[0-9]+)", str(params.get("uri"))):
            return {"contents": [{"uri": params["uri"], "text": "a" * options.resource}]}
    return None


def slowly(chunk: bytes) -> Iterator[bytes]:
    while True:
        yield chunk
        time.sleep(1)


def respond(line: bytes) -> Iterable[bytes]:
    """The bytes to send, which for most habits are sound only in the opening."""
    try:
        request = json.loads(line)
        method, params = request["method"], request.get("params", {})
        is_modern = "io.modelcontextprotocol/protocolVersion" in params.get("_meta", {})
        response, result = {"jsonrpc": "2.0", "id": request["id"]}, serve(method, params, is_modern)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return []
    is_opening = method in ("initialize", "server/discover")
    match options.habit:
        case "mute":
            return []
        case "only-ping" if not is_opening and method != "ping":
            return []
        case "endless-line" if not is_opening:
            return itertools.repeat(b"a" * 65536)
        case "flood" if not is_opening:
            return itertools.repeat((b"data: %b\n\n" if options.port else b"%b\n") % NOTICE * 500)
        case "drip" if not is_opening:
            return slowly(b" ")
    if result is None:
        response["error"] = {"code": -32601, "message": "No such method"}
    else:
        modern = {**MODERN, "_meta": {"io.modelcontextprotocol/serverInfo": IDENTITY}}
        response["result"] = modern | result if is_modern else result
    return [json.dumps(response).encode() + b"\n"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        chunks = respond(self.rfile.read(int(self.headers.get("content-length", 0))))
        self.send_response(307 if options.habit == "redirect-loop" else 200 if chunks else 202)
        self.send_header("location", self.path)
        is_stream = options.habit == "flood" and not isinstance(chunks, list)
        self.send_header("content-type", "text/event-stream" if is_stream else "application/json")
        self.end_headers()
        self.wfile.writelines(chunks)


def flood_stderr() -> None:
    while True:
        os.write(2, b"a" * 65536)


def main() -> None:
    if options.habit == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if options.habit == "children":
        quiet = subprocess.DEVNULL
        subprocess.Popen(["sleep", "600"], start_new_session=True, stdin=quiet, stdout=quiet, stderr=quiet)
    if options.habit == "stderr-flood":
        threading.Thread(target=flood_stderr, daemon=True).start()
    if options.port:
        ThreadingHTTPServer.request_queue_size = 256
        ThreadingHTTPServer(("127.0.0.1", options.port), Handler).serve_forever()
    for line in sys.stdin.buffer:
        for chunk in respond(line):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
        if options.habit == "deaf":
            break
    if options.habit in ("deaf", "stubborn"):
        time.sleep(600)


main()
