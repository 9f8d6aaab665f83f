# What a client may serve from a cache. Each read says which one it is, so a driver's report shows where it came from.

- id: client/cache-key
  about: A cached result serves only a request with the same parameters.
  side: client
  covers: [server/utilities/caching#cache-key/1]
  when: &modern {since: 2026-07-28}
  steps:
    - request: &read {method: resources/read, params: {uri: "test://static-text"}}
    - about: reading another resource
      request: {method: resources/read, params: {uri: "test://watched-resource"}}
      expect: {result: {contents: [{uri: "test://watched-resource"}]}}

- id: client/retry-not-cached
  about: The result of a retry with inputs is not cached.
  side: client
  covers: [server/utilities/caching#cache-key/2]
  when: {since: 2026-07-28, capability: elicitation}
  server:
    - &counted {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}
    - {message: {result: {contents: $present}}, set: {result.ttlMs: 60000}}
  steps:
    - {request: &asking {method: resources/read, params: {uri: "test://input-required"}}, given: {result: $present}}
    - {request: *asking, expect: &fetched {result: {contents: [{text: read 2}]}}, wanted: a result from the server}

- id: client/ttl-zero
  about: A result with a ttlMs of 0 is stale at once.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/1]
  when: *modern
  server: [*counted, {request: *read, set: {result.ttlMs: 0}}]
  steps:
    - {request: *read, given: {result: $present}}
    - {request: *read, expect: *fetched, wanted: a result from the server}

- id: client/ttl-absent
  about: A missing ttlMs counts as 0.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/3]
  when: *modern
  server: [*counted, {request: *read, remove: result.ttlMs}]
  steps: &read-twice
    - {request: *read, expect: {result: $present}, wanted: a result that is stale at once}
    - {request: *read, expect: *fetched, wanted: a result from the server}

- id: client/ttl-negative
  about: A negative ttlMs counts as 0.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/4]
  when: *modern
  server: [*counted, {request: *read, set: {result.ttlMs: -60000}}]
  steps: *read-twice

- id: client/ttl-fresh
  about: A result counts as fresh for its ttlMs.
  side: client
  level: note
  covers: [server/utilities/caching#time-to-live-ttl-field/2]
  grading: The page that advises this also says that a client may do it, and none has to keep a cache.
  when: *modern
  server: [*counted]
  steps:
    - {request: *read, given: {result: $present}}
    - {request: *read, expect: {result: {contents: [{text: read 1}]}}, wanted: the result that is still fresh}

- id: client/ttl-expires
  about: A stale result is fetched again when it is next needed, and no sooner.
  side: client
  level: should
  covers: [server/utilities/caching#freshness-calculation/1, server/utilities/caching#freshness-calculation/2]
  when: *modern
  server: [{request: &list {method: tools/list}, set: {result.ttlMs: 80}}]
  steps:
    - {request: *list, given: {result: $present}, as: listed}
    - {about: a list with a ttlMs of 80, never: *list, from: listed, within: 400ms, wanted: no polling}
    - request: *list
    - {receive: *list, within: 100ms}

- id: client/private-not-shared
  about: A private result is not reused under other credentials.
  side: client
  covers: [server/utilities/caching#cache-scope-field/1]
  when: {since: 2026-07-28, transport: http}
  server: [*counted, {request: *read, set: {result.cacheScope: private}}]
  steps:
    - {request: {method: connect, params: {headers: {Authorization: Bearer first}}}, given: {result: $present}}
    - {request: *read, given: {result: $present}}
    - request: {method: close}
    - {request: {method: connect, params: {headers: {Authorization: Bearer second}}}, given: {result: $present}}
    - {about: a change of credentials, request: *read, expect: *fetched, wanted: a result from the server}

- id: client/stale-page
  about: A page that has gone stale is fetched again by its cursor, however fresh the first is.
  side: client
  level: should
  covers: [server/utilities/caching#interaction-with-pagination/1]
  when: *modern
  server: [&stale {request: &second {method: resources/list, params: {cursor: $present}}, set: {result.ttlMs: 0}}]
  steps:
    - {request: &resources {method: resources/list}, given: {result: $present}}
    - {about: a second page with a ttlMs of 0, request: *resources}
    - {receive: *second, within: 100ms, wanted: a request for that page}

- id: client/invalid-cursor-restarts
  about: When a cursor stops working, a client drops its pages and starts again from the first.
  side: client
  level: should
  covers: [server/utilities/caching#interaction-with-pagination/3]
  when: *modern
  untested: the client does not ask for a stale page again
  server: [*stale, {request: *second, from: 2, times: 1, answer: {error: {code: -32602, message: Invalid cursor}}}]
  steps:
    - {request: *resources, given: {result: $present}}
    - request: *resources
    - {receive: *second, within: 100ms, optional: true, as: refused}
    - {about: a cursor was refused, request: *resources}
    - {receive: *resources, from: refused, within: 100ms, expect: {params: {cursor: $absent}}, wanted: the first page}
