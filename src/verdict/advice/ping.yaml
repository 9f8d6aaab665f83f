ping/answered:
  layer: protocol
  impact: Hosts that check the connection take the server for dead, and restart it.
  fix: Answer `ping` with `{}`.
ping/empty-result:
  layer: protocol
  impact: Strict peers reject the answer, and take the connection for dead.
  fix: Answer `ping` with `{}` and nothing in it.
