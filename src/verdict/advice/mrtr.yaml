mrtr/answers-extra:
  layer: protocol
  impact: A retry fails because the client sent more than was asked.
  fix: Read only the keys and members that you asked for.
mrtr/answers-malformed:
  layer: application
  impact: The tool acts on an answer that it cannot have understood.
  fix: Validate each entry of `inputResponses`, and refuse it or ask again.
mrtr/answers-missing:
  layer: application
  impact: The call fails, or goes on without the user's answer.
  fix: Return `input_required` again for the answers that are missing.
mrtr/answers-not-a-map:
  layer: protocol
  impact: A client's mistake goes unnoticed, or breaks the handler.
  fix: Answer -32602 when `inputResponses` is no object or `requestState` is no string.
mrtr/answers-partial:
  layer: application
  impact: The call fails, or goes on without one of the answers.
  fix: Return `input_required` again with the questions that are still open.
mrtr/declined:
  layer: application
  impact: A user who says no gets a crash or a hang.
  fix: Look at the answer's `action` before its `content`, and end the call in order on `decline` and `cancel`.
mrtr/form-content-checked:
  layer: application
  impact: The tool acts on values that its own form rules out.
  fix: Validate the answer's `content` against `requestedSchema`.
mrtr/keys-unique:
  layer: application
  impact: One of the questions is never asked.
  fix: Give each entry of `inputRequests` its own key.
mrtr/only-supported-methods:
  layer: application
  impact: Clients do not retry this method, so the request fails.
  fix: Ask for input only in `tools/call`, `prompts/get` and `resources/read`.
mrtr/request-kinds:
  layer: application
  impact: Clients cannot answer the request, so the call fails.
  fix: Use only `elicitation/create`, `sampling/createMessage` and `roots/list` in `inputRequests`.
mrtr/requests-or-state:
  layer: application
  impact: The client has nothing to retry with, and loops or gives up.
  fix: Put `inputRequests` or `requestState` in each `input_required` result.
mrtr/retry-completes:
  layer: application
  impact: The user is asked again and again, or gets an error after answering.
  fix: Read the answers from `inputResponses` under the keys that you asked with, and finish.
mrtr/retry-elsewhere:
  layer: deployment
  impact: Behind a load balancer or after a restart, calls fail once the user has answered.
  fix: Keep all that a retry needs in `requestState`, and give every replica the same signing key.
mrtr/roots-gone:
  layer: application
  impact: The call breaks for a user who has no folder open.
  fix: Handle an empty `roots` list.
mrtr/starts-afresh:
  layer: application
  impact: A new call skips its questions, and runs with the answers of an earlier one.
  fix: Keep a call's progress in `requestState`, not in a variable of the server.
mrtr/state-other-arguments:
  layer: application
  impact: A confirmation that was given for one set of arguments can be used for another.
  fix: Put a digest of the arguments in the signed `requestState`, and compare it.
mrtr/state-other-request:
  layer: application
  impact: A confirmation that was given for one tool can be used for another.
  fix: Put the method and the name in the signed `requestState`, and compare them.
mrtr/state-tampered:
  layer: application
  impact: A client can forge the state, and so skip a confirmation or change what was agreed.
  fix: Protect `requestState` with an HMAC or AEAD, and refuse it if that does not verify.
mrtr/state-damaged:
  layer: application
  impact: A state that a client has changed reaches code that trusts it.
  fix: Sign the `requestState`, or validate all that it decodes to, and answer -32602 if it is wrong.
