cancellation/at-once:
  layer: protocol
  impact: A user who presses stop right away loses the connection.
  fix: Register a request before its handler starts, and let its cancellation end only that handler.
cancellation/finished-request:
  layer: protocol
  impact: Pressing stop just as a call ends causes an error or a dropped connection.
  fix: Ignore a cancellation whose request is no longer running.
cancellation/in-flight:
  layer: protocol
  impact: Stopping one call shows an error, or breaks the other calls that are running.
  fix: Cancel only the named request's handler, and send no response for it.
cancellation/malformed:
  layer: protocol
  impact: A faulty notification causes an error that matches no request, or ends the connection.
  fix: Ignore `notifications/cancelled` without a usable `requestId`.
cancellation/only-own-requests:
  layer: protocol
  impact: The peer may drop an unrelated request that has the same id.
  fix: Cancel only ids that you sent; to give up on the peer's request, answer it with an error.
cancellation/only-subscriptions:
  layer: protocol
  impact: Clients ignore the cancellation and wait for a response that never comes.
  fix: End any other request with an error response.
cancellation/silence-follows:
  layer: application
  impact: Work that the user has stopped goes on, and its messages keep arriving.
  fix: Have the handler watch its cancellation signal, and stop without further progress or a result.
cancellation/unknown-request:
  layer: protocol
  impact: A late or stray cancellation causes an error or ends the connection.
  fix: Ignore a cancellation whose `requestId` is unknown.
cancellation/odd-ids:
  layer: protocol
  impact: Some calls go on after the user has stopped them, such as the one with id 0.
  fix: Test whether `requestId` is present, not whether it is truthy, and look it up unchanged.
cancellation/look-alike-id:
  layer: protocol
  impact: Cancelling one request stops another.
  fix: Keep running requests by the type and value of their id, not by its text.
