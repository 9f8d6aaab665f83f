// A tool, a resource and a prompt on the TypeScript SDK: over stdio, or over HTTP on the port that is given.

import { createServer } from "node:http";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const Text = z.object({ text: z.string() });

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
  const guards = [localhostHostValidation(), localhostOriginValidation()];
  const serve = toNodeHandler(createMcpHandler(words));
  createServer((request, response) => {
    if (guards.every((admits) => admits(request, response))) serve(request, response);
  }).listen(Number(port), "127.0.0.1");
} else {
  serveStdio(words);
}
