messages/many-in-flight:
  layer: protocol
  impact: When the model calls tools in parallel, some calls never return.
  fix: Keep reading while handlers run, and write each response whole.
messages/params-optional:
  layer: protocol
  impact: Lists or pings fail with some clients and work with others.
  fix: Treat a missing `params` as an empty object.
messages/request-method-without-id:
  layer: protocol
  impact: Clients get a response that matches no request.
  fix: Decide whether to answer by the presence of `id`, not by the method.
messages/unknown-method:
  layer: protocol
  impact: Clients that try an optional feature cannot tell that it is missing, or hang.
  fix: Answer an unknown method with -32601.
messages/unknown-notification:
  layer: protocol
  impact: Newer clients get errors that match no request.
  fix: Ignore a notification whose method is unknown.
messages/vendor-meta:
  layer: protocol
  impact: Every request fails from hosts that add tracing or keys of their own.
  fix: Accept unknown keys in `_meta`.
