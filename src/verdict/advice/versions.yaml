versions/advertised-are-served:
  layer: protocol
  impact: Clients pick a version from the server's list, and are refused.
  fix: Build `supportedVersions` from the same list that requests are checked against.
versions/initialize-refusal-names-versions:
  layer: protocol
  impact: Users of older hosts see an error that does not say what they need.
  fix: Name the supported versions in the error that answers `initialize`.
versions/no-discovery-needed:
  layer: protocol
  impact: Clients that skip discovery, or reach another replica, are refused.
  fix: Serve each request from its own `_meta`, without state from `server/discover`.
versions/removed-methods:
  layer: protocol
  impact: Clients come to rely on methods that other servers of this revision lack.
  fix: Answer -32601 to a stateless request for a removed method, such as `ping` or `logging/setLevel`.
versions/retry-is-served:
  layer: protocol
  impact: A newer client cannot connect although both sides share a version.
  fix: Keep no state from a request that was refused for its version.
versions/unadvertised-are-refused:
  layer: protocol
  impact: A client gets results in another revision than the one that it named.
  fix: Answer -32022 to a stateless request in a version that is not in `supportedVersions`.
versions/unsupported-first:
  layer: protocol
  impact: A newer client is not told which version to use, or gets results that it misreads.
  fix: Answer -32022 with `data.supported` and `data.requested` to a version that you lack.
versions/unsupported-later:
  layer: protocol
  impact: A request in an unknown version runs under the rules of an earlier request.
  fix: Check the version in each request's `_meta`, not once for the connection.
versions/unsupported-on-every-method:
  layer: protocol
  impact: Some methods run in a version that the server does not have.
  fix: Check the version before dispatching, for all methods alike.
