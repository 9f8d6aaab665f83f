"""A stdio server with as little work as can be, so that a fuzzer sets the pace.

usage: sink.py TALLY     Now and then it adds its process id and its count of lines to that file.
"""

import json
import os
import sys

ARGUMENTS = {"query": {"type": "string"}, "limit": {"type": "integer", "minimum": 1}, "exact": {"type": "boolean"}}
TOOL = {
    "name": "search",
    "inputSchema": {"type": "object", "properties": ARGUMENTS, "required": ["query"]},
    "annotations": {"readOnlyHint": True, "openWorldHint": False},
}
OPENING = {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "a", "version": "1"}}
RESULTS = {"initialize": OPENING, "ping": {}, "tools/list": {"tools": [TOOL]}, "tools/call": {"content": []}}
ANSWERS = {method: f'"result":{json.dumps(result)}' for method, result in RESULTS.items()}
UNKNOWN = '"error":{"code":-32601,"message":"No such method"}'

with open(sys.argv[1], "a", buffering=1) as tally:
    for count, line in enumerate(sys.stdin.buffer, 1):
        if count % 1000 == 0:
            print([os.getpid(), count], file=tally)
        try:
            request = json.loads(line)
            identity, answer = request["id"], ANSWERS.get(request["method"], UNKNOWN)
        except (ValueError, KeyError, TypeError, RecursionError):
            continue
        if type(identity) in (int, str):
            os.write(1, f'{{"jsonrpc":"2.0","id":{json.dumps(identity)},{answer}}}\n'.encode())
