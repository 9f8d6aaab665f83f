# Prompts, on the server's side.

- summary: A server with prompts declares `prompts`.
  level: must
  binds: server
  2026-07-28: [server/prompts#capabilities/1]
  2025-11-25: [server/prompts#capabilities/1]

- summary: A server that declares `prompts` answers `prompts/list`.
  level: must
  binds: server
  2026-07-28: [server/prompts#capabilities/2]

- summary: The list of prompts depends neither on the connection nor on its earlier requests.
  level: must
  binds: server
  2026-07-28: [server/prompts#capabilities/3]

- summary: A server that declares `listChanged` announces changes to its prompts.
  level: should
  binds: server
  2026-07-28: [server/prompts#list-changed-notification/1]
  2025-11-25: [server/prompts#list-changed-notification/1]

- summary: Image content has Base64 data and a well-formed MIME type.
  level: must
  binds: server
  2026-07-28: [server/prompts#image-content/1]
  2025-11-25: [server/prompts#image-content/1]

- summary: Audio content has Base64 data and a well-formed MIME type.
  level: must
  binds: server
  2026-07-28: [server/prompts#audio-content/1]
  2025-11-25: [server/prompts#audio-content/1]

- summary: An embedded resource has a valid URI, a MIME type, and text or a Base64 blob.
  level: must
  binds: server
  2026-07-28: [server/prompts#embedded-resources/1]
  2025-11-25: [server/prompts#embedded-resources/1]

- summary: An unknown prompt or a missing argument gets -32602, and an internal failure -32603.
  level: should
  binds: server
  2026-07-28: [server/prompts#error-handling/1]
  2025-11-25: [server/prompts#error-handling/1]

- summary: A server checks a prompt's arguments before it uses them.
  level: should
  binds: server
  2026-07-28: [server/prompts#implementation-considerations/1]
  2025-11-25: [server/prompts#implementation-considerations/1]

- summary: Prompts are used only as the declared capabilities allow.
  level: should
  binds: both
  2026-07-28: [server/prompts#implementation-considerations/3]
  2025-11-25: [server/prompts#implementation-considerations/3]

- summary: What goes into and comes out of a prompt is checked against injection and unauthorized access.
  level: must
  binds: both
  partly: Only malformed input is tried. Nothing defines an injection, or clean output.
  2026-07-28: [server/prompts#security/1]
  2025-11-25: [server/prompts#security/1]
