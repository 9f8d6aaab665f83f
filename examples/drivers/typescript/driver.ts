// Lets mcproof drive the client of the TypeScript SDK. docs/drivers.md describes the protocol.

import { createInterface } from 'node:readline';
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { RequestOptions, Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

interface Command {
  method: string;
  // Each method has parameters of its own, which go to the SDK as they are.
  params?: never;
  timeout?: number;
}

interface Server {
  transport: 'stdio' | 'http' | 'sse';
  address: string;
  headers?: Record<string, string>;
}

function transportTo({ transport, address, headers }: Server): Transport {
  if (transport === 'stdio') return new StdioClientTransport({ command: address });
  const Http = transport === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(address), { requestInit: { headers } });
}

function newClient(): Client {
  const capabilities = { roots: { listChanged: true }, sampling: {}, elicitation: { form: { applyDefaults: true } } };
  const client = new Client({ name: 'typescript-driver', version: '1' }, { capabilities, versionNegotiation: { mode: 'auto' } });
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: 'file:///workspace' }] }));
  client.setRequestHandler('sampling/createMessage', () => ({
    role: 'assistant',
    content: { type: 'text', text: 'Hello.' },
    model: 'none',
  }));
  client.setRequestHandler('elicitation/create', ({ params }) => {
    if (!('requestedSchema' in params)) return { action: 'decline' };
    const { properties, required = [] } = params.requestedSchema;
    const blank = required.filter((name) => properties[name].default === undefined);
    const filled = blank.map((name) => [name, properties[name].type === 'boolean' ? true : 'text']);
    return { action: 'accept', content: Object.fromEntries(filled) };
  });
  return client;
}

let client = newClient();

const methods: Record<string, (params: never, options: RequestOptions) => Promise<unknown>> = {
  connect: (server: Server, options) => (client = newClient()).connect(transportTo(server), options),
  close: async () => {
    const transport = client.transport;
    if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
    await client.close();
  },
  'tools/list': (_, options) => client.listTools(undefined, options),
  'prompts/list': (_, options) => client.listPrompts(undefined, options),
  'resources/list': (_, options) => client.listResources(undefined, options),
  'tools/call': (params, options) => client.callTool(params, options),
  'prompts/get': (params, options) => client.getPrompt(params, options),
  'resources/read': (params, options) => client.readResource(params, options),
  'completion/complete': (params, options) => client.complete(params, options),
  'subscriptions/listen': async (params: { notifications: object }, options) => {
    await client.listen(params.notifications, options);
  },
  'notifications/roots/list_changed': () => client.sendRootsListChanged(),
};

async function perform({ method, params, timeout }: Command): Promise<object> {
  if (!Object.hasOwn(methods, method)) return { unsupported: true };
  try {
    return { result: (await methods[method](params as never, { timeout })) ?? {} };
  } catch (error) {
    return { error: { code: (error as { code?: unknown }).code, message: String(error) } };
  }
}

console.log(JSON.stringify({ mcproof: 'ready' }));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await perform(JSON.parse(line) as Command)));
}
