# What only revisions before 2025-11-25 define: batches and HTTP+SSE.

- summary: A peer accepts JSON-RPC batches.
  level: must
  binds: both
  2025-03-26: [basic/index#batching/1]

- summary: A batch never holds `initialize`.
  level: must
  binds: client
  2025-03-26: [basic/lifecycle#initialization/batch]

- summary: A server has one endpoint for its event stream and one for POSTs.
  level: must
  binds: server
  2024-11-05: [basic/transports#http-with-sse/1]
  until: 2025-11-25

- summary: A new stream is told where to POST in an `endpoint` event.
  level: must
  binds: server
  2024-11-05: [basic/transports#http-with-sse/2]
  until: 2025-11-25
  unobservable: Without that event a stream cannot be told from one that is not MCP, so the run has no verdict.

- summary: A client POSTs all its messages to the endpoint that it was told.
  level: must
  binds: client
  2024-11-05: [basic/transports#http-with-sse/3]
  until: 2025-11-25

- summary: A server sends each message as JSON in a `message` event.
  level: must
  binds: server
  2024-11-05: [basic/transports#http-with-sse/message]
  until: 2025-11-25
