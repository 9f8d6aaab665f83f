fixtures/tool-content:
  layer: protocol
  impact: Tools on this SDK may be unable to return that type of content.
  fix: Return the content that the fixture is named for, and check that the SDK keeps its type, data and MIME type.
fixtures/tool-error:
  layer: protocol
  impact: The model may take a failed call for a success.
  fix: Answer a failed tool call with a result that sets `isError` and has a text.
fixtures/progress:
  layer: protocol
  impact: Users of this SDK may see no progress during long calls.
  fix: Send three progress notifications, with the request's token and a total, before the result.
fixtures/logging:
  layer: protocol
  impact: What a tool logs may not reach the client.
  fix: Send three `notifications/message` at the level `info` during the call.
fixtures/sampling:
  layer: protocol
  impact: Tools on this SDK may be unable to use the client's model.
  fix: Put the prompt in `sampling/createMessage`, and the text of its answer in the result.
fixtures/elicitation:
  layer: protocol
  impact: Tools on this SDK may not get what the user enters.
  fix: Send the message with a form, and put the action and the content of the answer in the result.
fixtures/elicitation-schemas:
  layer: protocol
  impact: Users may see a form without its defaults or choices.
  fix: Send the fixture's schema with all of its keywords, and put the user's action in the result.
fixtures/reconnection:
  layer: protocol
  impact: A call whose stream closes may lose its result.
  fix: Give events ids, send `retry`, and replay the result after a GET with `Last-Event-ID`.
fixtures/schema-keywords:
  layer: protocol
  impact: Clients may get a weaker schema than the tool's author wrote.
  fix: List `inputSchema` as it was given, with keywords that the SDK does not know.
fixtures/resources:
  layer: protocol
  impact: Servers on this SDK may be unable to serve text, blobs or templates.
  fix: Return the resource's URI, its MIME type and its text or blob, and pass a template's variables to its handler.
fixtures/subscription:
  layer: protocol
  impact: Clients may be unable to watch a resource, or to stop.
  fix: Answer `resources/subscribe` and `resources/unsubscribe` with an empty result.
fixtures/prompts:
  layer: protocol
  impact: Prompts on this SDK may lose their arguments or their content.
  fix: Pass the arguments to the prompt's handler, and return its messages with their types of content.
fixtures/one-round:
  layer: protocol
  impact: Tools on this SDK may be unable to ask for input.
  fix: Answer `input_required` first, and use the `inputResponses` of the retry in the result.
fixtures/request-state:
  layer: protocol
  impact: A tool may lose what it knew before it asked for input.
  fix: Return a `requestState` with each round, and give the one of the retry to the handler.
fixtures/client-capabilities:
  layer: protocol
  impact: A client may be asked for what it cannot do, or not learn what it lacks.
  fix: Read the capabilities from each request's `_meta`, and name a missing one in error -32021.
fixtures/streams:
  layer: protocol
  impact: Tools that log or ask for input may fail in 2026-07-28.
  fix: Ask through `input_required`, and drop a log message that was not asked for without failing the call.
fixtures/list-changes:
  layer: protocol
  impact: Clients may go on using an outdated list.
  fix: Send `list_changed` to each `subscriptions/listen` that asked for it.
fixtures/task-or-not:
  layer: protocol
  impact: A client may get a task that it cannot follow, or none where it needs one.
  fix: Decide by the tool and by the request's capabilities, and answer -32021 if a required task was not declared.
fixtures/task-work:
  layer: protocol
  impact: A task may never give its result, or go on after it was cancelled.
  fix: Store the result when the work ends, and set the status to `cancelled` when it is stopped.
fixtures/task-input:
  layer: protocol
  impact: A task that needs input may never finish.
  fix: List each open request in `inputRequests`, and remove only those that `tasks/update` answers.
fixtures/task-envelope:
  layer: protocol
  impact: A client may mix the two forms of tasks.
  fix: From 2026-07-28, drop `tasks/result`, `tasks/list` and the capability `tasks`, and ignore the parameter `task`.
fixtures/prompt-round:
  layer: protocol
  impact: Prompts on this SDK may be unable to ask for input.
  fix: Let `prompts/get` answer `input_required`, and give the `inputResponses` of the retry to the prompt's handler.
fixtures/two-rounds:
  layer: protocol
  impact: A tool that needs several rounds may lose its place.
  fix: Let a retry be answered with `input_required` again, under a new `requestState`.
fixtures/task-after-round:
  layer: protocol
  impact: A tool that asks for input before it starts a task may lose the answer.
  fix: Finish the round trips first, and then make the task with their answers.
