# MCP Apps of 2026-01-26: what it asks of servers. The rest binds hosts and views, whose traffic is not MCP's.

- summary: The URI of a view starts with `ui://`.
  level: must
  binds: server
  2026-07-28: &scheme [ext/apps#ui-resource-format/1, ext/apps#content-requirements/1]
  2025-11-25: *scheme

- summary: A listed view has the MIME type `text/html;profile=mcp-app`.
  level: should
  binds: server
  2026-07-28: [ext/apps#ui-resource-format/2]
  2025-11-25: [ext/apps#ui-resource-format/2]

- summary: A view's `domain` has the format that its host documents.
  level: must
  binds: server
  2026-07-28: [ext/apps#ui-resource-format/4]
  2025-11-25: [ext/apps#ui-resource-format/4]
  unobservable: Each host has a format of its own.

- summary: The settings in a view's `_meta.ui` have the types of `UIResourceMeta`.
  level: must
  binds: server
  2026-07-28: [ext/apps#ui-resource-format/types]
  2025-11-25: [ext/apps#ui-resource-format/types]

- summary: The contents of a view have the MIME type `text/html;profile=mcp-app`.
  level: must
  binds: server
  2026-07-28: [ext/apps#content-requirements/2]
  2025-11-25: [ext/apps#content-requirements/2]

- summary: A view is read as text or as a blob.
  level: must
  binds: server
  2026-07-28: [ext/apps#content-requirements/3]
  2025-11-25: [ext/apps#content-requirements/3]

- summary: A view is a valid HTML5 document.
  level: must
  binds: server
  2026-07-28: [ext/apps#content-requirements/4]
  2025-11-25: [ext/apps#content-requirements/4]

- summary: A tool's `_meta.ui` has the types of `McpUiToolMeta`.
  level: must
  binds: server
  2026-07-28: [ext/apps#resource-discovery/types]
  2025-11-25: [ext/apps#resource-discovery/types]

- summary: The view that a tool names exists on its server.
  level: must
  binds: server
  2026-07-28: [ext/apps#behavior/1]
  2025-11-25: [ext/apps#behavior/1]

- summary: A server looks at the client's capabilities before it offers tools with views.
  level: should
  binds: server
  2026-07-28: [ext/apps#server-behavior/1]
  2025-11-25: [ext/apps#server-behavior/1]
  unobservable: A server may look and still offer the same tools, which a host without views treats as plain ones.

- summary: A tool with a view also works as plain text.
  level: should
  binds: server
  2026-07-28: [ext/apps#server-behavior/2]
  2025-11-25: [ext/apps#server-behavior/2]

- summary: A tool returns meaningful content even when its view is shown.
  level: must
  binds: server
  2026-07-28: [ext/apps#server-behavior/3]
  2025-11-25: [ext/apps#server-behavior/3]
