"""A tool, a resource and a prompt on FastMCP: over stdio, or over HTTP on the port that is given."""

import sys

from fastmcp import FastMCP
from mcp.types import ToolAnnotations

server = FastMCP("words", version="1.0.0")


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def count_words(text: str) -> int:
    """Counts the words of a text."""
    return len(text.split())


@server.resource("words://motto", mime_type="text/plain")
def motto() -> str:
    return "Fewer words."


@server.prompt()
def shorten(text: str) -> str:
    """Asks for a shorter text."""
    return f"Shorten this: {text}"


if len(sys.argv) > 1:
    server.run("http", port=int(sys.argv[1]))
else:
    server.run()
