discovery/answered:
  layer: protocol
  impact: Clients cannot learn what the server offers, or take it for a legacy one.
  fix: Answer `server/discover` with `supportedVersions` and `capabilities`.
discovery/lists-own-version:
  layer: protocol
  impact: Clients give up a version that works, or find none in common.
  fix: Add the version that you answer in to `supportedVersions`.
discovery/server-info:
  layer: protocol
  impact: Hosts and logs cannot say which server and version gave a result.
  fix: Add `io.modelcontextprotocol/serverInfo` to each result's `_meta`.
