sampling/context-declared:
  layer: application
  impact: The host refuses the request, or samples without the context.
  fix: Leave `includeContext` out unless the client declares `sampling.context`.
sampling/messages-complete:
  layer: application
  impact: The host or the model's provider refuses the request.
  fix: Give each message a `role` of `user` or `assistant` and `content`; instructions go in `systemPrompt`.
sampling/tool-results-alone:
  layer: application
  impact: Model providers that have a role for tool results refuse the conversation.
  fix: Put tool results in a user message of their own.
sampling/tool-uses-answered:
  layer: application
  impact: The model's provider refuses the conversation.
  fix: Follow each `tool_use` with a `tool_result` of the same id in the next user message.
sampling/tools-declared:
  layer: application
  impact: The host refuses the request, so the call fails.
  fix: Send `tools` and `toolChoice` only if the client declares `sampling.tools`.
