capabilities/changes-declared:
  layer: application
  impact: Clients do not listen for these changes, so users keep a stale list.
  fix: Declare `listChanged` or `subscribe` for each kind of change that you announce.
capabilities/client-declared:
  layer: application
  impact: The call fails or hangs in every host that lacks the feature.
  fix: Look at the client's capabilities before asking, and do without or fail clearly.
capabilities/completions-declared:
  layer: protocol
  impact: Clients never ask for the suggestions, so users do not see them.
  fix: Declare `completions` in the server's capabilities.
capabilities/declared-are-served:
  layer: application
  impact: Hosts call the method at start-up, and show the server as failed.
  fix: Register a handler for the method, or remove the capability.
capabilities/logging-declared:
  layer: protocol
  impact: Clients drop the log messages, or treat them as a protocol error.
  fix: Declare `logging`, or write the messages to stderr instead.
capabilities/prompts-declared:
  layer: application
  impact: Hosts never list the prompts, so users cannot pick them.
  fix: Declare `prompts` in the server's capabilities.
capabilities/resources-declared:
  layer: application
  impact: Hosts never list the resources, so users cannot attach them.
  fix: Declare `resources` in the server's capabilities.
capabilities/tools-declared:
  layer: application
  impact: Hosts never list the tools, so the model cannot call them.
  fix: Declare `tools` in the server's capabilities.
