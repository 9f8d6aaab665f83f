# Faults in lists, results, caches, time limits, subscriptions and tasks.

- name: client/first-page-only
  about: Reads only the first page.
  proves: [client/pages-followed, client/next-page]
  waive: next-page

- name: client/last-page
  about: Asks for a second page of a list that has only one.
  waive: last-page

- name: client/cursor-opaque
  about: Trims a cursor.
  proves: [client/cursor-opaque, client/task-cursor-opaque]
  message: {params: {cursor: $present}}
  edit: {'"cursor":" ': '"cursor":"'}

- name: client/empty-page
  about: Takes an empty page for the last.
  waive: empty-page

- name: client/empty-cursor
  about: Takes an empty cursor for the end.
  waive: empty-cursor

- name: client/repeated-cursor
  about: Follows a cursor that it has had before.
  waive: new-cursors

- name: client/answered-not-cancelled
  about: Cancels the request for a page when it asks for the next.
  since: {result: {nextCursor: $present}}
  message: {params: {cursor: $present}}
  before: {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: $earlier.id}}

- name: client/crashes
  about: Crashes on the result of any tool.
  proves: client/completes
  request: &tool-result {result: {content: $present}}
  exit: 101

- name: client/gives-up
  about: Cannot decode the result of any tool.
  proves: client/completes
  level: should
  request: *tool-result
  reject: true

- name: client/notifications-first
  about: Takes the first message that comes for the response.
  request: {method: notifications/progress}
  reject: true

- name: client/draft-07-accepted
  about: Refuses an outputSchema that declares its dialect.
  request: {result: {tools: {$some: {outputSchema: {$$schema: $present}}}}}
  reject: true

- name: client/capabilities-ignored
  about: Asks for prompts and resources, whatever the server declares.
  proves: [client/undeclared-left-alone, client/undeclared-resources, client/uses-only-declared]
  revision: 2025-11-25
  case: client/undeclared-resources
  message: {method: tools/list, params: {cursor: $absent}}
  before: [{jsonrpc: "2.0", id: prompts, method: prompts/list}, {jsonrpc: "2.0", id: resources, method: resources/list}]

- name: client/roots-change-undeclared
  about: Announces a change of its roots without declaring that it does.
  proves: client/uses-only-declared
  revision: 2025-11-25
  effects:
    - {message: {method: initialize}, set: {params.capabilities.roots: {}}}
    - {message: {method: tools/call}, before: {jsonrpc: "2.0", method: notifications/roots/list_changed}}

- name: client/changes-ignored
  about: Ignores list_changed.
  proves: [client/change-followed, client/change-invalidates]
  request: {method: {$regex: list_changed}}
  ignore: true

- name: client/urls-fetched
  about: Fetches the addresses in schemas and elicitations.
  proves: [client/ref-not-fetched, client/url-not-fetched, client/input-url-not-fetched]
  waive: leave-urls

- name: client/icon-fetched-safely
  about: Follows an icon's redirect to another origin.
  waive: same-origin

- name: client/invalid-tools-kept
  about: Keeps tools whose x-mcp-header is invalid.
  proves: [client/invalid-tools-not-called, client/invalid-tools-not-listed]
  waive: drop-invalid-tools

- name: client/result-type-absent
  about: Refuses a result without resultType.
  request: {result: {resultType: $absent}}
  reject: true

- name: client/result-type-ignored
  about: Takes every result for complete.
  proves: [client/result-type-unknown, client/page-of-unknown-type, client/task-followed, client/task-out-of-place]
  waive: result-type

- name: client/unknown-members-ignored
  about: Cannot decode a list of tools with a member that it does not know.
  request: {result: {tools: $present, $not: {$fits: {propertyNames: {enum: [tools, nextCursor, resultType, ttlMs, cacheScope, _meta]}}}}}
  reject: true

- name: client/results-unchecked
  about: Passes on any result of a tool.
  proves: [client/result-validated, client/structured-content-validated]
  waive: validate-results

- name: client/schemas-waved-through
  about: Takes a schema that it cannot use to allow everything.
  proves: [client/unresolved-ref-refused, client/unknown-dialect-refused]
  waive: refuse-schemas

- name: client/progress-token-unique
  about: Sends another request under the progress token of a pending call.
  case: client/time-limit
  message: {method: tools/call}
  after: {jsonrpc: "2.0", id: other, method: prompts/list, params: {_meta: $message.params._meta}}

- name: client/old-not-found-code
  about: Cannot decode error -32002.
  request: {error: {code: -32002}}
  reject: true

- name: client/old-codes-mean-nothing
  about: Takes the errors from -32000 to -32019 for a mismatch of headers.
  waive: error-codes

- name: client/costly-schema
  about: Stalls on a schema whose definitions combine several references.
  request: {result: {tools: {$some: {outputSchema: {$$defs: {$some: {allOf: {$length: {$min: 2}, $each: {$$ref: $present}}}}}}}}}
  hang: true

- name: client/completion-partial
  about: Cannot decode completions without a total.
  request: {result: {completion: {total: $absent}}}
  reject: true

- name: client/time-limit
  about: Ignores its time limit.
  waive: time-limit

- name: client/timeout-cancels
  about: Does not cancel what it gives up on.
  message: {method: notifications/cancelled}
  drop: true

- name: client/stream-left-open
  about: Leaves the stream of a request that it gives up on open.
  proves: client/timeout-cancels
  transport: http
  waive: notice-end

- name: client/cancels-own-requests
  about: Cancels another id than its request's.
  case: client/timeout-cancels
  message: {method: notifications/cancelled}
  set: {params.requestId: unknown}

- name: client/late-response-dropped
  about: Takes any response for that of the request that it waits for.
  waive: match-ids

- name: client/subscription-narrowed
  about: Hangs on an acknowledgment that grants nothing.
  request: {params: {notifications: {$length: 0}}}
  hang: true

- name: client/subscriptions-kept-apart
  about: Gives every notification to its first subscription.
  waive: subscription-ids

- name: client/cache-key
  about: Caches reads whatever their URI.
  waive: cache-key

- name: client/retry-not-cached
  about: Caches the result of a retry.
  waive: cache-retries

- name: client/ttl-ignored
  about: Caches for a day, whatever ttlMs says.
  proves: [client/ttl-zero, client/ttl-absent, client/ttl-negative, client/ttl-expires, client/stale-page]
  waive: cache-ttl

- name: client/ttl-fresh
  about: Caches nothing.
  waive: cache

- name: client/ttl-polled
  about: Lists again whenever its list goes stale.
  proves: client/ttl-expires
  waive: no-polling

- name: client/private-not-shared
  about: Keeps one cache for all of its connections.
  waive: cache-scope

- name: client/invalid-cursor-restarts
  about: Takes a refused cursor for any other error.
  waive: cursor-restart
