logging/discreet-and-sparing:
  layer: application
  impact: Credentials end up in the host's logs, or a flood of messages slows the host down.
  fix: Keep tokens and headers out of log messages, and limit their rate.
logging/every-level-accepted:
  layer: protocol
  impact: Hosts that choose a level such as `notice` get an error.
  fix: Accept all eight levels from `debug` to `emergency`, and map them to your logger's.
logging/level-is-optional:
  layer: application
  impact: The call fails in every host that does not ask for logs.
  fix: Skip the log message, not the request, when no level is set.
logging/level-respected:
  layer: protocol
  impact: Users get debug output that they had turned off.
  fix: Compare each message's level with the client's before sending it.
logging/only-on-request:
  layer: protocol
  impact: Clients get log messages that they did not ask for and cannot place.
  fix: Send `notifications/message` only during a request whose `_meta` has `io.modelcontextprotocol/logLevel`.
logging/served-above-a-level:
  layer: application
  impact: The call fails when the user turns the logging down.
  fix: Drop a message below the level silently, and go on with the request.
logging/unknown-level:
  layer: protocol
  impact: A mistyped level goes unnoticed, or looks like a fault of the server.
  fix: Answer -32602 for a level that is not one of the eight.
