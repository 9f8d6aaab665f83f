# 2026-07-28: discovery, and the version and metadata that each request carries.
# The `data` of error -32022 is judged by `errors/unsupported-version-true`, and its status by `http/error-status`.

- id: versions/unsupported-first
  about: A version that the server lacks is refused with -32022 and a list of those it has, also in the first request.
  covers: [basic/versioning#protocol-version-negotiation/1, basic/transports/streamable-http#protocol-version-header/4]
  when: {since: 2026-07-28}
  run: first
  steps:
    - for: {version: ["1900-01-01", "2099-12-31"]}
      request: {method: server/discover}
      meta: {protocolVersion: $version}
      about: a first request in the version ${version}
      expect: {error: {code: -32022}}

- id: versions/no-discovery-needed
  about: A request is served without `server/discover` before it.
  covers: [basic/index#statelessness/1]
  when: {since: 2026-07-28}
  run: first
  steps:
    - {pick: $lists, where: {works: true}, as: list}
    - request: {method: $list.method}
      about: ${list.method} with no server/discover before it
      expect: {result: {}}

# It needs a connection on which nothing has been called yet, so it follows the other cases that run first.
- id: lists/repeatable
  about: Asked again after other requests on the same connection, a list has the same items.
  covers: [server/tools#capabilities/3, server/prompts#capabilities/3, server/resources#capabilities/3]
  level: should
  grading: The list may have changed for a reason of its own meanwhile, so this warns.
  when: {since: 2026-07-28}
  run: first
  lock: changes
  steps:
    - for: {list: $lists}
      where: {works: true}
      steps:
        - {request: {method: $list.method}, pages: true, as: before}
        - for: {call: $samples}
          where: {request: {params: $present}, capability: $list.capability}
          request: $call.request
          input: accept
        # With its own subject, this counts as a test even where there was no request to send.
        - subject: $list.method
          steps:
            - {request: {method: $list.method}, pages: true, as: after}
            - if: {after.names: {$not: {$same: $before.names}}}
              steps:
                - wait: 1s
                - {do: require-same-list, with: {method: $list.method, names: $after.names}}
            - check: $after.names
              about: ${list.method}, asked again after other requests,
              expect: {$same: $before.names}

- id: versions/unsupported-later
  about: The version of each request is checked, also after one that was served.
  covers: [basic/versioning#protocol-version-negotiation/1, basic/index#statelessness/1]
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for: {version: ["2025-01-01", "2026-07-29"]}
      request: {method: server/discover}
      meta: {protocolVersion: $version}
      about: after a good request, server/discover in the version ${version}
      expect: {error: {code: -32022}}
    # These are no dates, so a server may call them malformed.
    - for: {version: ["2026-07-28-draft", latest]}
      request: {method: server/discover}
      meta: {protocolVersion: $version}
      about: after a good request, server/discover in the version ${version}
      expect: {error: {code: {$any: [-32022, -32602, -32020]}}}

- id: versions/unsupported-on-every-method
  about: The version is checked whatever the method.
  covers: [basic/versioning#protocol-version-negotiation/1]
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for: {call: $samples}
      request: $call.request
      meta: {protocolVersion: "2099-12-31"}
      about: after a good request, ${call.method} in the version 2099-12-31
      expect: {error: {code: -32022}}

- id: versions/retry-is-served
  about: After -32022, the same request is served in a supported version.
  covers: [basic/index#statelessness/1]
  when: {since: 2026-07-28}
  run: spare
  untested: the server did not refuse an unsupported version
  steps:
    - {request: {method: server/discover}, meta: {protocolVersion: "2098-01-01"}, given: {error: {}}}
    - {request: {method: server/discover}, about: server/discover after a refused version, expect: {result: {}}}

- id: versions/advertised-are-served
  about: A stateless version that the server names as supported is not refused as unsupported.
  covers: [basic/versioning#protocol-version-negotiation/1, schema#DiscoverResult]
  when: {since: 2026-07-28}
  run: spare
  steps:
    - {request: {method: server/discover}, meta: {protocolVersion: "2097-01-01"}, as: refusal}
    - for: {version: {$concat: [$opening.supportedVersions, $refusal.error.data.supported]}}
      where: {$not: {$any: ["2024-10-07", "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]}}
      request: {method: server/discover}
      meta: {protocolVersion: $version}
      about: a request in the advertised version ${version}
      expect: {error: {$not: {code: -32022}}}

- id: versions/unadvertised-are-refused
  about: An older revision that the server does not name is not served as a stateless request.
  covers: [basic/versioning#protocol-version-negotiation/1]
  level: should
  grading: A server of both eras need not list its legacy revisions, so only a stateless result counts.
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for: {version: ["2024-11-05", "2025-06-18"]}
      where: {$not: {$any: $opening.supportedVersions}}
      request: {method: server/discover}
      meta: {protocolVersion: $version}
      about: server/discover in the unadvertised version ${version}
      wanted: error -32022
      expect: {result: {$not: {resultType: $present}}}

- id: versions/initialize-refusal-names-versions
  about: A server without the handshake names its versions when it refuses `initialize`.
  covers: [basic/versioning#backward-compatibility-with-initialization-based-versions/2]
  level: should
  when: {since: 2026-07-28}
  steps:
    - {do: require-no-handshake, as: refusal}
    - {check: {$text: [$refusal.error, $refusal.body]}, about: the refusal of initialize, expect: {$regex: $revision}}

- id: discovery/answered
  about: "`server/discover` gets a result. The monitors judge what it holds."
  covers: [basic/versioning#protocol-version-negotiation/3, basic/index#top/1]
  when: {since: 2026-07-28}
  steps:
    - request: {method: server/discover}
      expect: {result: {}}

- id: meta/required-fields
  about: A request that lacks a required `_meta` field is refused with -32602.
  covers: [basic/index#_meta/7, basic/index#_meta/8, basic/index#statelessness/1]
  grading: >-
    Over HTTP, a body without a version also contradicts its header, so -32020 is right too. Elsewhere a server of both
    eras may take it for a legacy request, unless its method is one that only this revision has.
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for: {call: {$concat: [[{method: server/discover, request: {method: server/discover}}], $samples]}}
      steps:
        - request: $call.request
          meta: {clientCapabilities: $absent}
          about: ${call.method} without clientCapabilities
          expect: {status: 400, error: {code: -32602}}
        - request: $call.request
          meta: {protocolVersion: $absent}
          about: ${call.method} without protocolVersion
          wanted: error -32602, over HTTP with the status 400
          expect:
            $any:
              - {status: {$any: [400, $absent]}, error: {code: {$any: [-32602, -32020]}}}
              - {status: $absent, sent: {method: {$not: server/discover}}, result: {$not: {resultType: $present}}}

- id: meta/required
  about: A request with no `_meta` at all is refused with -32602.
  covers: [basic/index#_meta/7, basic/index#_meta/8]
  grading: >-
    A stateless result fails, and another answer than -32602 warns. But without HTTP's version header, a server of both
    eras may take such a request for a legacy one, and serve it or refuse it for having no handshake.
  when: {since: 2026-07-28}
  run: spare
  steps:
    - {pick: $lists, as: list}
    - request: {method: $list.method, params: $absent}
      about: ${list.method} without `_meta`
      wanted: error -32602
      as: bare
      expect: {result: {$not: {resultType: $present}}}
    - if: {bare: {$not: &refused {status: {$any: [400, $absent]}, error: {code: {$any: [-32602, -32020]}}}}}
      steps:
        - {if: {transport: {$not: http}}, do: require-no-handshake}
        - await: bare
          about: ${list.method} without `_meta`
          wanted: error -32602, over HTTP with the status 400
          should: *refused

- id: meta/field-types
  about: A required `_meta` field of the wrong type gets the request refused.
  covers: [basic/index#_meta/7, schema#RequestMetaObject]
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for:
        flaw:
          - {subject: a number for protocolVersion, meta: {protocolVersion: 20260728}}
          - {subject: a string for clientCapabilities, meta: {clientCapabilities: all}}
          - {subject: null for clientCapabilities, meta: {clientCapabilities: null}}
      request: {method: server/discover}
      meta: $flaw.meta
      about: server/discover with ${flaw.subject}
      expect: {result: $absent}
      should: {status: 400, error: {code: {$any: [-32602, -32600, -32020, -32022]}}}

- id: meta/client-info-optional
  about: A request is served without `clientInfo`, which is optional.
  covers: [schema#RequestMetaObject, basic/index#_meta/14]
  when: {since: 2026-07-28}
  steps:
    - request: {method: server/discover}
      meta: {clientInfo: $absent}
      about: server/discover without clientInfo
      expect: {result: {}}
    - for: {list: $lists}
      where: {works: true}
      request: {method: $list.method}
      meta: {clientInfo: $absent}
      about: ${list.method} without clientInfo
      expect: {result: {}}

- id: meta/unknown-capabilities
  about: A client that declares a capability or an extension that the server does not know is served, or told why not.
  covers: [basic/versioning#extension-negotiation/2, schema#ClientCapabilities]
  when: {since: 2026-07-28}
  steps:
    - request: {method: server/discover}
      meta: {clientCapabilities: {extensions: {com.example/unknown: {}}, experimental: {unknown: {}}, unknown: {}}}
      about: server/discover from a client with unknown capabilities
      should: {result: {}}

- id: versions/removed-methods
  about: The methods that 2026-07-28 removed are unknown to a stateless request.
  covers: [schema#ClientRequest]
  level: should
  grading: No keyword forbids serving them, but the revision's schema no longer has them, so this warns.
  when: {since: 2026-07-28}
  run: spare
  steps:
    - for:
        request:
          - {method: ping}
          - {method: logging/setLevel, params: {level: info}}
          - {method: resources/subscribe, params: {uri: "mcproof://no-such-resource"}}
      request: $request
      about: ${request.method}, which 2026-07-28 removed,
      expect: {error: {code: -32601}}
