# Resources, on the server's side.

- summary: A server with resources declares `resources`.
  level: must
  binds: server
  2026-07-28: [server/resources#capabilities/1]
  2025-11-25: [server/resources#capabilities/1]

- summary: A server that declares `resources` answers `resources/list`.
  level: must
  binds: server
  2026-07-28: [server/resources#capabilities/2]

- summary: The list of resources depends neither on the connection nor on its earlier requests.
  level: must
  binds: server
  2026-07-28: [server/resources#capabilities/3]

- summary: A server that declares `listChanged` announces changes to its resources.
  level: should
  binds: server
  2026-07-28: [server/resources#list-changed-notification/1]
  2025-11-25: [server/resources#list-changed-notification/1]

- summary: An `https` URI is used only for what a client can fetch from the web by itself.
  level: should
  binds: server
  2026-07-28: [server/resources#https/1, server/resources#https/2]
  2025-11-25: [server/resources#https/1, server/resources#https/2]
  unobservable: It takes a request to a third party's host from the client's own network, which is outside the protocol.

- summary: A resource's URI is valid under RFC 3986, whatever its scheme.
  level: must
  binds: server
  2026-07-28: [server/resources#custom-uri-schemes/1]
  2025-11-25: [server/resources#custom-uri-schemes/1]

- summary: Reading a resource that does not exist gets -32602.
  level: must
  binds: server
  2026-07-28: [server/resources#error-handling/1]

- summary: An internal failure on a resource gets -32603.
  level: should
  binds: server
  2026-07-28: [server/resources#error-handling/2]
  unobservable: No request can make a server fail internally, and such a failure cannot be told from another.

- summary: An unknown resource gets -32002, and an internal failure -32603.
  level: should
  binds: server
  2025-11-25: [server/resources#error-handling/1]

- summary: A resource that does not exist is not answered with empty `contents`.
  level: must
  binds: server
  2026-07-28: [server/resources#error-handling/4]

- summary: A server checks each resource URI that it is given.
  level: must
  binds: server
  partly: Only malformed and odd URIs are tried, since the server decides which others are valid.
  2026-07-28: [server/resources#security-considerations/1]
  2025-11-25: [server/resources#security-considerations/1]

- summary: A server checks permission before it gives access to a resource.
  level: should
  binds: server
  2026-07-28: [server/resources#security-considerations/2, server/resources#security-considerations/4]
  2025-11-25: [server/resources#security-considerations/2, server/resources#security-considerations/4]
  unobservable: Which resources are sensitive, and to whom, is the server's own policy, which no message states.

- summary: Binary contents are valid Base64.
  level: must
  binds: server
  2026-07-28: [server/resources#security-considerations/3]
  2025-11-25: [server/resources#security-considerations/3]

- summary: A `file://` URI cannot climb out of what the server serves.
  level: must
  binds: server
  2026-07-28: [server/resources#security-considerations/5]
  excluded: It shows only by reading a file that the server does not offer, and mcproof never names a system path.
