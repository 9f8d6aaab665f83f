lifecycle/future-version:
  layer: protocol
  impact: Newer hosts cannot connect, or go on in a version that the server lacks.
  fix: Answer an unknown `protocolVersion` with the newest that you support.
lifecycle/malformed-initialize:
  layer: protocol
  impact: A session starts without a known version or capabilities, and fails later.
  fix: Answer -32602 when `protocolVersion`, `capabilities` or `clientInfo` is missing.
lifecycle/no-early-requests:
  layer: application
  impact: Clients that are not ready refuse or drop the request.
  fix: Wait for `notifications/initialized` before asking for roots or anything else.
lifecycle/other-versions:
  layer: protocol
  impact: The client goes on under rules that the server does not follow.
  fix: Echo `protocolVersion` only if it is in your list of handshake versions.
lifecycle/ping-before-initialize:
  layer: protocol
  impact: A health check before the handshake takes the server for dead.
  fix: Exempt `ping` from the check that the session is initialized.
lifecycle/request-before-initialize:
  layer: protocol
  impact: One early request, as after a client's reconnection, takes the server down.
  fix: Answer a request before `initialize` with an error, and go on reading.
lifecycle/stateless-opening:
  layer: protocol
  impact: Hosts that probe with `server/discover` kill the server before they can fall back.
  fix: Answer an unknown first request with an error, and still accept `initialize`.
lifecycle/version-agreed:
  layer: protocol
  impact: Hosts abort the connection at the handshake.
  fix: Return `protocolVersion`, `capabilities` and `serverInfo`, with a published revision as the version.
