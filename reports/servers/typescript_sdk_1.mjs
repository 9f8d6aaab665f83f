// A tool, a resource and a prompt on version 1 of the TypeScript SDK: over stdio, or over HTTP on the port that is given.

import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const Text = { text: z.string() };

/** @returns {McpServer} */
function words() {
  const server = new McpServer({ name: "words", version: "1.0.0" });
  server.registerTool(
    "count_words",
    { description: "Counts the words of a text.", inputSchema: Text, annotations: { readOnlyHint: true } },
    ({ text }) => ({ content: [{ type: "text", text: String(text.match(/\S+/g)?.length ?? 0) }] }),
  );
  server.registerResource("motto", "words://motto", { mimeType: "text/plain" }, (uri) => ({
    contents: [{ uri: uri.href, mimeType: "text/plain", text: "Fewer words." }],
  }));
  server.registerPrompt("shorten", { description: "Asks for a shorter text.", argsSchema: Text }, ({ text }) => ({
    messages: [{ role: "user", content: { type: "text", text: `Shorten this: ${text}` } }],
  }));
  return server;
}

const port = process.argv[2];
if (port) {
  // Without sessions, each request has a server and a transport of its own.
  createServer(async (request, response) => {
    const server = words();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }).listen(Number(port), "127.0.0.1");
} else {
  await words().connect(new StdioServerTransport());
}
