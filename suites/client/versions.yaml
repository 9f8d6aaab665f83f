# How a client finds a server's era, and agrees on a revision with it.

- id: client/discovers-first
  about: On stdio, a client opens with server/discover, so that a legacy server cannot mistake a request.
  side: client
  level: should
  covers: [basic/transports/stdio#backward-compatibility/1, basic/transports/stdio#backward-compatibility/3]
  when: {since: 2026-07-28, transport: stdio}
  steps:
    - {receive: {method: $present}, expect: {method: server/discover}, wanted: server/discover first}

- id: client/stays-modern
  about: A client that has discovered a modern server does not open a handshake with it.
  side: client
  level: should
  covers: [basic/versioning#backward-compatibility-with-initialization-based-versions/1]
  when: {since: 2026-07-28}
  needs: [{method: server/discover}]
  steps:
    - {receive: {method: server/discover}, as: probe}
    - {about: a successful server/discover, never: {method: initialize}, from: probe, wanted: no handshake}

- id: client/version-chosen
  about: Of the versions that server/discover lists, a client chooses one that it has.
  side: client
  level: should
  covers: [basic/versioning#protocol-version-negotiation/2]
  when: {since: 2026-07-28}
  needs: [{method: server/discover}, {method: tools/list}]
  together: awkward
  server: [{request: {method: server/discover}, set: {result.supportedVersions: [2099-01-01, 2026-07-28, 2098-01-01]}}]
  steps:
    - about: a server/discover that also lists 2099-01-01 and 2098-01-01
      receive: {method: tools/list}
      expect: {params: {_meta: {io.modelcontextprotocol/protocolVersion: {$not: {$regex: ^209}}}}}
      wanted: tools/list in 2026-07-28

- id: client/version-retry
  about: After error -32022, a client retries with a version that both have.
  side: client
  level: should
  covers: [basic/versioning#protocol-version-negotiation/2]
  grading: While there is one stateless revision, the only version to retry with is the one that was just refused.
  when: {since: 2026-07-28}
  together: refusal
  server:
    - request: {id: $present, method: $present}
      times: 1
      answer:
        error:
          code: -32022
          message: Unsupported
          data: {supported: [2099-01-01, 2026-07-28, 2098-01-01], requested: 2026-07-28}
  steps:
    - {receive: {id: $present, method: $present}, as: first}
    - about: error -32022 that lists 2026-07-28 between two unknown versions
      receive: {method: $first.method}
      expect: {params: {_meta: {io.modelcontextprotocol/protocolVersion: 2026-07-28}}}

- id: client/modern-error-is-modern
  about: A client does not fall back to the handshake after an error that only a modern server gives.
  side: client
  level: should
  covers: [basic/transports/streamable-http#backward-compatibility/1, basic/versioning#protocol-version-negotiation/2]
  when: {since: 2026-07-28}
  server:
    - request: {id: $present, method: $present}
      answer: {error: {code: -32022, message: Unsupported, data: {supported: [2099-01-01], requested: 2026-07-28}}}
  steps:
    - {receive: {method: {$type: string, $not: initialize}}, as: first}
    - {about: error -32022 that lists only 2099-01-01, never: {method: initialize}, from: first, wanted: no handshake}
    - {never: {params: {_meta: {io.modelcontextprotocol/protocolVersion: 2099-01-01}}}, wanted: no version that it lacks}
    - {never: {method: $first.method, nth: 20}, wanted: it to give up}

- id: client/capability-error-is-modern
  about: A client does not fall back to the handshake after HTTP 400 with error -32021.
  side: client
  level: should
  covers: [basic/transports/streamable-http#backward-compatibility/1]
  when: {since: 2026-07-28, transport: http}
  depends: [client/modern-error-is-modern]
  server:
    - request: {id: $present, method: $present}
      answer:
        error: {code: -32021, message: A capability is missing, data: {requiredCapabilities: {experimental: {rare: {}}}}}
  steps:
    - {receive: {method: {$type: string, $not: initialize}}, as: first}
    - {about: HTTP 400 with error -32021, never: {method: initialize}, from: first, wanted: no handshake}

- id: client/era-remembered
  about: A client that has fallen back to the handshake does not probe the same server again.
  side: client
  level: should
  covers: [basic/versioning#backward-compatibility-with-initialization-based-versions/1]
  when: {since: 2026-07-28}
  scenario: legacy-server
  steps:
    - {receive: {method: notifications/initialized}, optional: true, as: opened}
    - {about: the handshake, never: {method: server/discover, connection: $opened.connection}, from: opened}

- id: client/falls-back
  about: A client of both eras falls back to the handshake on the usual refusal, error -32601 or HTTP 400 with an error.
  side: client
  covers: [basic/transports/stdio#backward-compatibility/2, basic/transports/streamable-http#backward-compatibility/1]
  grading: A client that falls back on no refusal at all is taken to speak only the stateless revisions.
  when: {since: 2026-07-28}
  scenario: legacy-server
  steps: [{about: a legacy server refused its first request, receive: {method: initialize}, wanted: the handshake}]

- id: client/falls-back-on-invalid-params
  about: A client of both eras falls back to the handshake when server/discover gets error -32602.
  side: client
  covers: [basic/transports/stdio#backward-compatibility/2]
  when: {since: 2026-07-28, transport: stdio}
  scenario: legacy-server
  needs: [{method: server/discover}]
  depends: [client/falls-back]
  server: [{request: {method: server/discover}, answer: {error: {code: -32602, message: Invalid request parameters}}}]
  steps: [{about: error -32602 for server/discover, receive: {method: initialize}}]

- id: client/falls-back-on-own-code
  about: A client of both eras falls back to the handshake when server/discover gets a server-defined error code.
  side: client
  covers: [basic/transports/stdio#backward-compatibility/2]
  when: {since: 2026-07-28, transport: stdio}
  scenario: legacy-server
  needs: [{method: server/discover}]
  depends: [client/falls-back, client/falls-back-on-invalid-params]
  server: [{request: {method: server/discover}, answer: {error: {code: -32002, message: Server not initialized}}}]
  steps: [{about: error -32002 for server/discover, receive: {method: initialize}}]

- id: client/falls-back-on-silence
  about: A client of both eras falls back to the handshake when server/discover gets no answer.
  side: client
  covers: [basic/transports/stdio#backward-compatibility/2]
  when: {since: 2026-07-28, transport: stdio}
  scenario: legacy-server
  needs: [{method: server/discover}]
  untested: the client waits longer for server/discover than mcproof does; allow more with --timeout
  depends: [client/falls-back]
  server: [{request: {method: server/discover}, ignore: true}]
  steps:
    - about: no answer to server/discover
      receive: {$any: [{method: initialize}, {event: done}]}
      optional: true
      expect: {method: initialize}
      wanted: the handshake

- id: client/falls-back-on-bare-400
  about: A client of both eras falls back to the handshake after HTTP 400 without a JSON-RPC error.
  side: client
  level: should
  covers: [basic/transports/streamable-http#backward-compatibility/1]
  when: {since: 2026-07-28, transport: http}
  scenario: legacy-server
  depends: [client/falls-back]
  server:
    - http: {headers: {mcp-protocol-version: 2026-07-28}}
      status: 400
      body: Bad Request
      headers: {content-type: text/plain}
  steps: [{about: HTTP 400 in plain text, receive: {method: initialize}}]

- id: client/initialized-follows
  about: A client that is granted the version it asked for goes on with notifications/initialized.
  side: client
  covers: [basic/lifecycle#initialization/4, basic/lifecycle#version-negotiation/1]
  when: {until: 2025-11-25}
  needs: [{method: initialize}]
  steps:
    - receive: {method: initialize}
    - {about: a successful initialize, receive: {method: notifications/initialized}}

- id: client/initialize-id-unused
  about: No later request of a session has the id of its initialize.
  side: client
  covers: [2025-11-25:basic/index#requests/3]
  when: {until: 2025-11-25, transport: http}
  needs: [{method: initialize}]
  steps:
    - {receive: {method: initialize, nth: 1}, as: opening}
    - never: {id: $opening.id, method: {$type: string, $not: {$any: [initialize, server/discover]}}}
      from: opening
      wanted: an id other than that of initialize

- id: client/older-version-followed
  about: A client that takes an older version than it asked for names that one in its header.
  side: client
  level: should
  covers: [2025-11-25:basic/transports#protocol-version-header/2]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  needs: [{method: initialize}, {method: tools/list}]
  untested: the client does not take 2025-06-18
  together: silence
  server: [{request: {method: initialize}, set: {result.protocolVersion: 2025-06-18}}, {waive: priming}]
  steps:
    - about: being offered 2025-06-18
      receive: {method: tools/list}
      optional: true
      expect: {http: {headers: {mcp-protocol-version: 2025-06-18}}}

- id: client/asks-for-newest
  about: A client asks for the newest version that it has.
  side: client
  level: should
  covers: [basic/lifecycle#version-negotiation/2, basic/lifecycle#version-negotiation/6]
  grading: A client that goes on with a newer version than it asked for either has that version, or should disconnect.
  when: {until: 2025-11-25}
  speaks: [2025-11-25]
  needs: [{method: initialize}]
  untested: a run for an older revision tells the client to ask for that
  steps:
    - {check: $told, given: 2025-11-25}
    - {receive: {method: initialize}, as: opening}
    - if: {opening.params.protocolVersion: {$any: [2024-11-05, 2025-03-26, 2025-06-18]}}
      about: asking for ${opening.params.protocolVersion} and being offered 2025-11-25
      never: {method: notifications/initialized}

- id: client/unknown-version-refused
  about: A client disconnects from a server that offers a version that does not exist.
  side: client
  level: should
  covers: [basic/lifecycle#version-negotiation/6]
  when: {until: 2025-11-25}
  needs: [{method: initialize}]
  # It lies between two real ones, so that comparing dates lets it through.
  server: [{request: {method: initialize}, set: {result.protocolVersion: 2025-09-09}}]
  steps:
    - {receive: {method: initialize}, as: opening}
    - about: being offered the version 2025-09-09
      never: {method: {$any: [notifications/initialized, {$regex: ^(tools|prompts|resources)/}]}}
      from: opening
      wanted: it to disconnect
