envelope/answered-once:
  layer: protocol
  impact: Clients report an unknown id, and the user may get the wrong one of two outcomes.
  fix: Return from the handler after its first response, on error paths too.
envelope/error-object:
  layer: protocol
  impact: Clients cannot parse the error, so the call hangs or its cause is lost.
  fix: Send `error` as an object with an integer `code` and a string `message`.
envelope/id-matches:
  layer: protocol
  impact: The response matches no request, so the call hangs until it times out.
  fix: Copy the request's `id` into the response without converting it.
envelope/id-unused:
  layer: protocol
  impact: Responses are matched with the wrong request.
  fix: Take request ids from a counter that is never reset within a session.
envelope/no-server-requests:
  layer: protocol
  impact: Stateless clients never answer, so the call hangs.
  fix: Return an `input_required` result with `inputRequests`.
envelope/notification-unanswered:
  layer: protocol
  impact: The peer gets a response to nothing, which some treat as a fatal error.
  fix: Send nothing for a message that has no `id`, not even an error.
envelope/request-id:
  layer: protocol
  impact: The peer rejects the message, or cannot tell whether to answer it.
  fix: Give a request a string or an integer as its `id`, and leave `id` out of a notification.
envelope/result-or-error:
  layer: protocol
  impact: Clients reject the response, or take a failure for a success.
  fix: Serialize exactly one of `result` and `error`, and omit the other rather than sending null.
envelope/version:
  layer: protocol
  impact: The peer discards the message.
  fix: 'Add `"jsonrpc": "2.0"` to every message.'
