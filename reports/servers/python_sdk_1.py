"""A tool, a resource and a prompt on version 1 of the Python SDK: over stdio, or over HTTP on the given port."""

import sys

from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations

server = FastMCP("words")


@server.tool(annotations=ToolAnnotations(readOnlyHint=True))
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
    server.settings.port = int(sys.argv[1])
    server.run("streamable-http")
else:
    server.run()
