# What a client may serve from a cache. The server numbers its reads, so a driver's report shows a cached one.

- id: client/cache-key
  about: A cached result serves only a request with the same parameters.
  side: client
  covers: [server/utilities/caching#cache-key/1]
  when: {since: 2026-07-28}
  steps:
    - request: {method: resources/read, params: {uri: "test://static-text"}}
    - about: reading another resource
      request: {method: resources/read, params: {uri: "test://watched-resource"}}
      expect: {result: {contents: [{uri: "test://watched-resource"}]}}

- id: client/retry-not-cached
  about: The result of a retry with inputs is not cached.
  side: client
  covers: [server/utilities/caching#cache-key/2]
  when: {since: 2026-07-28, capability: elicitation}
  server:
    - {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}", result.ttlMs: 60000}}
  steps:
    - {request: {method: resources/read, params: {uri: "test://input-required"}}, given: {result: $present}}
    - request: {method: resources/read, params: {uri: "test://input-required"}}
      expect: {result: {contents: [{text: read 2}]}}
      wanted: a result from the server

- id: client/ttl-zero
  about: A result with a ttlMs of 0 is stale at once.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/1]
  when: {since: 2026-07-28}
  server:
    - {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}
    - {request: &read {method: resources/read, params: {uri: "test://static-text"}}, set: {result.ttlMs: 0}}
  steps:
    - {request: *read, given: {result: $present}}
    - {request: *read, expect: {result: {contents: [{text: read 2}]}}, wanted: a result from the server}

- id: client/ttl-absent
  about: A missing ttlMs counts as 0.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/3]
  when: {since: 2026-07-28}
  server:
    - {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}
    - {request: &read {method: resources/read, params: {uri: "test://static-text"}}, remove: result.ttlMs}
  steps:
    - {request: *read, expect: {result: $present}, wanted: a result that is stale at once}
    - {request: *read, expect: {result: {contents: [{text: read 2}]}}, wanted: a result from the server}

- id: client/ttl-negative
  about: A negative ttlMs counts as 0.
  side: client
  level: should
  covers: [server/utilities/caching#time-to-live-ttl-field/4]
  when: {since: 2026-07-28}
  server:
    - {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}
    - {request: &read {method: resources/read, params: {uri: "test://static-text"}}, set: {result.ttlMs: -60000}}
  steps:
    - {request: *read, expect: {result: $present}, wanted: a result that is stale at once}
    - {request: *read, expect: {result: {contents: [{text: read 2}]}}, wanted: a result from the server}

- id: client/ttl-fresh
  about: A result counts as fresh for its ttlMs.
  side: client
  level: note
  covers: [server/utilities/caching#time-to-live-ttl-field/2]
  grading: The specification has this both as SHOULD and as MAY, and no client has to keep a cache.
  when: {since: 2026-07-28}
  server: [{message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}]
  steps:
    - {request: &read {method: resources/read, params: {uri: "test://static-text"}}, given: {result: $present}}
    - {request: *read, expect: {result: {contents: [{text: read 1}]}}, wanted: the result that is still fresh}

- id: client/ttl-expires
  about: A stale result is fetched again when it is next needed, and no sooner.
  side: client
  level: should
  covers: [server/utilities/caching#freshness-calculation/1, server/utilities/caching#freshness-calculation/2]
  when: {since: 2026-07-28}
  server: [{request: {method: tools/list}, set: {result.ttlMs: 80}}]
  steps:
    - {request: {method: tools/list}, given: {result: $present}, as: listed}
    - {about: a list with a ttlMs of 80, never: {method: tools/list}, from: listed, within: 400ms, wanted: no polling}
    - request: {method: tools/list}
    - {receive: {method: tools/list}, within: 100ms}

- id: client/private-not-shared
  about: A private result is not reused under other credentials.
  side: client
  covers: [server/utilities/caching#cache-scope-field/1]
  when: {since: 2026-07-28, transport: http}
  server:
    - {message: {result: {contents: $present}}, set: {result.contents.0.text: "read ${count}"}}
    - {request: &read {method: resources/read, params: {uri: "test://static-text"}}, set: {result.cacheScope: private}}
  steps:
    - {request: {method: connect, params: {headers: {Authorization: Bearer first}}}, given: {result: $present}}
    - {request: *read, given: {result: $present}}
    - request: {method: close}
    - {request: {method: connect, params: {headers: {Authorization: Bearer second}}}, given: {result: $present}}
    - about: a change of credentials
      request: *read
      expect: {result: {contents: [{text: read 2}]}}
      wanted: a result from the server

- id: client/stale-page
  about: A page that has gone stale is fetched again by its cursor, however fresh the first is.
  side: client
  level: should
  covers: [server/utilities/caching#interaction-with-pagination/1]
  when: {since: 2026-07-28}
  server: [{request: &second {method: resources/list, params: {cursor: $present}}, set: {result.ttlMs: 0}}]
  steps:
    - {request: {method: resources/list}, given: {result: $present}}
    - {about: a second page with a ttlMs of 0, request: {method: resources/list}}
    - {receive: *second, within: 100ms, wanted: a request for that page}

- id: client/invalid-cursor-restarts
  about: When a cursor stops working, a client drops its pages and starts again from the first.
  side: client
  level: should
  covers: [server/utilities/caching#interaction-with-pagination/3]
  when: {since: 2026-07-28}
  untested: the client does not ask for a stale page again
  server:
    - {request: &second {method: resources/list, params: {cursor: $present}}, set: {result.ttlMs: 0}}
    - {request: *second, from: 2, times: 1, answer: {error: {code: -32602, message: Invalid cursor}}}
  steps:
    - {request: {method: resources/list}, given: {result: $present}}
    - request: {method: resources/list}
    - {receive: *second, within: 100ms, optional: true, as: refused}
    - {about: a cursor was refused, request: {method: resources/list}}
    - receive: {method: resources/list}
      from: refused
      within: 100ms
      expect: {params: {cursor: $absent}}
      wanted: the first page
