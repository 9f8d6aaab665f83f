prompts/embedded-type-present:
  layer: application
  impact: Hosts have to guess how to show the resource.
  fix: Set `mimeType` on each resource that a prompt embeds.
prompts/gettable:
  layer: application
  impact: A user who picks the prompt gets an error.
  fix: Handle every listed prompt in `prompts/get`, and mark the arguments that it needs as `required`.
prompts/malformed-get:
  layer: protocol
  impact: A client's mistake becomes a garbled prompt or an unclear error.
  fix: Answer -32602 when `name` is missing or an argument is no string.
prompts/missing-argument:
  layer: protocol
  impact: The user gets a prompt with a gap in it, or an error that blames the server.
  fix: Answer -32602, naming the argument, when a required one is missing.
prompts/unknown:
  layer: protocol
  impact: Hosts cannot tell a removed prompt from a fault of the server.
  fix: Answer -32602 for a prompt name that you do not have.
