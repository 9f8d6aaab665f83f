# A protected server as a client without a token sees it. The cases marked `anonymous` run without credentials too.
# A step judges a 401 only if its `status` names it, so some patterns that allow any status list that one.

- id: auth/required
  about: A server that others can reach serves nobody without credentials.
  covers: [basic/transports/streamable-http#security-endpoint/4]
  level: should
  grading: A server on this machine may do without, unless it says that it is protected.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  untested: a header that was given may be a credential; leave --header out to see how the server treats strangers
  steps:
    - {if: {local: true}, check: $auth.protected, given: true, skip: the server asks for no token}
    - {if: {auth.protected: false}, check: $auth.open, given: true}
    - {check: $auth.open, about: whether a client without credentials is served, expect: false}

- id: auth/profile
  about: A server that asks for a token says where to get one, as MCP's profile of OAuth describes.
  covers: [basic/authorization/index#protocol-requirements/1]
  level: should
  grading: The profile as a whole is a SHOULD. Its MUSTs do not apply to a server that shows no sign of OAuth.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  untested: the server's metadata could not be fetched
  steps:
    - {check: $auth.protected, given: true, skip: the server asks for no token}
    - if: {auth.resource.metadata: $absent}
      steps:
        - {check: $auth.status, given: 401, skip: the server turns strangers away without asking for a token}
        - {check: $auth.resource.unknown, given: $absent}
    - if: {issuers: []}
      when: {since: 2025-06-18}
      check: $auth.resource.metadata
      about: the server asks for a token, but ${auth.resource.absent}, so its metadata
      expect: $present
      wanted: Protected Resource Metadata

- id: auth/metadata-published
  about: A server that uses OAuth has Protected Resource Metadata, where its challenge says or at a well-known URI.
  covers:
    - basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/1
    - basic/authorization/authorization-server-discovery#authorization-server-location/1
    - basic/authorization/index#authorization-server-discovery/1
  grading: >-
    A server of 2025-03-26 has only the metadata of an authorization server. Without credentials its revision is not
    known, so that warns.
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  untested: the server's metadata could not be fetched
  steps:
    - {check: $auth.protected, given: true, skip: the server asks for no token}
    - {check: $auth.resource.unknown, given: $absent}
    - if: {auth.challenge.resource_metadata: $absent, auth.resource.metadata: $absent}
      steps:
        - {check: $issuers, given: {$not: []}, skip: the server shows no sign of OAuth}
        - if: {auth.admitted: false}
          check: $auth.resource.metadata
          about: ${auth.resource.absent}, so the server's metadata
          should: $present
          wanted: Protected Resource Metadata
        - {check: $auth.admitted, given: {$not: false}, skip: the server may be one of 2025-03-26}
    - check: $auth.resource.metadata
      about: ${auth.resource.absent}, so the server's metadata
      expect: $present
      wanted: Protected Resource Metadata

- id: auth/metadata-valid
  about: Protected Resource Metadata names its resource and one or more authorization servers.
  covers: [basic/authorization/authorization-server-discovery#authorization-server-location/2]
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  steps:
    - {check: $auth.protected, given: true, skip: the server asks for no token}
    - {check: $auth.resource.metadata, given: $present, skip: the server has no Protected Resource Metadata}
    - {check: $auth.resource.type, about: "the content type of ${auth.resource.url}", should: application/json}
    - check: $auth.resource.metadata
      about: the metadata at ${auth.resource.url}
      expect:
        resource: {$regex: "(?i)^https?://[^#]+$"}
        authorization_servers: {$type: array, $length: {$min: 1}, $each: {$regex: "(?i)^https?://[^?#]+$"}}
        scopes_supported: {$any: [$absent, {$type: array, $each: {$type: string}}]}

- id: auth/metadata-resource
  about: The `resource` in the metadata is the server's URL, or a path above it.
  covers: [basic/authorization/authorization-server-discovery#authorization-server-location/1]
  grading: >-
    RFC 9728 has a client drop metadata for another resource. A server on this machine may be set up for the name that
    a proxy gives it, so another origin warns there.
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  steps:
    - {check: $auth.protected, given: true, skip: the server asks for no token}
    - {check: $auth.resource.metadata, given: $present, skip: the server has no Protected Resource Metadata}
    - {check: $auth.resource.metadata.resource, given: {$type: string}, skip: the metadata names no resource, as: named}
    - if: {auth.resource.elsewhere: true, local: true}
      check: $named
      about: &resource the resource in the metadata of ${auth.url}
      should: $auth.url
    - {if: {auth.resource.elsewhere: true, local: false}, check: $named, about: *resource, expect: $auth.url}
    - {if: {auth.resource: {elsewhere: false, covers: false}}, check: $named, about: *resource, expect: $auth.url}

- id: auth/challenge
  about: A request without a token gets status 401 and a Bearer challenge.
  covers: [basic/authorization/index#error-handling/1, basic/authorization/index#token-handling/3]
  grading: >-
    OAuth 2.1 demands the challenge, but from 2025-11-25 on MCP shows it as optional, so its absence warns. 2025-06-18
    also demands that it names the metadata.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  steps:
    - do: require-bearer
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: $absent}
      about: ${auth.opening} without a token
      as: refusal
      expect: {status: 401}
    - check: $refusal.challenge
      about: the Bearer challenge in WWW-Authenticate
      should: $present
      wanted: one that is well-formed
    - when: {since: 2025-06-18, until: 2025-06-18}
      if: {auth.resource.metadata: $present}
      check: $refusal.challenge.resource_metadata
      about: the resource_metadata of the challenge
      expect: $present

- id: auth/challenge-scope
  about: The challenge of a server that has scopes names those that are needed.
  covers: [basic/authorization/index#scope-selection-strategy/1]
  level: should
  when: {since: 2025-11-25, transport: http}
  anonymous: true
  steps:
    - do: require-bearer
    - {check: $auth.resource.metadata.scopes_supported, given: {$length: {$min: 1}}, skip: the server lists no scopes}
    - {check: $auth.challenge.scope, about: the scope in the challenge of a 401, expect: $present}

- id: auth/no-offline-access
  about: A server does not ask for `offline_access`, which concerns only a client and the authorization server.
  covers: [basic/authorization/index#refresh-tokens/4]
  level: should
  when: {since: 2026-07-28, transport: http}
  anonymous: true
  steps:
    - {check: $auth.bearer, given: true, skip: the server asks for no bearer token}
    - check: $auth.challenge.scopes
      about: the scope of the challenge
      should: {$not: {$some: offline_access}}
      wanted: no offline_access
    - check: $auth.resource.metadata.scopes_supported
      about: scopes_supported
      should: {$not: {$some: offline_access}}
      wanted: no offline_access

- id: auth/invalid-token
  about: A token that nobody issued gets status 401, and a request with a malformed Authorization header is refused.
  covers:
    - basic/authorization/index#token-handling/1
    - basic/authorization/index#token-handling/3
    - basic/authorization/index#token-handling/4
  grading: A header that holds no bearer token may get 400 or 401. RFC 6750 makes the `error` parameter a SHOULD.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  steps:
    - do: require-bearer
    - for:
        made-up:
          - {subject: a made-up token, token: mcproof-no-such-token}
          # The claims are {"sub":"mcproof"}.
          - {subject: a made-up JWT, token: eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJtY3Byb29mIn0.bWNwcm9vZg}
      steps:
        - {do: expect-401, with: {token: $made-up.token, what: $made-up.subject}, as: refusal}
        - if: {auth.scheme: Bearer, refusal.challenge.scheme: Bearer}
          check: $refusal.challenge.error
          about: the error in the challenge for ${made-up.subject}
          should: {$any: [invalid_token, invalid_request]}
          wanted: invalid_token
    - for:
        malformed:
          - {subject: Bearer with no token, value: Bearer}
          - {subject: an unknown scheme, value: Mcproof mcproof-no-such-token}
      steps:
        - connect: {open: false}
        - request: {method: $auth.opening}
          headers: {Authorization: $malformed.value}
          about: ${auth.opening} whose Authorization is ${malformed.subject}
          expect: {status: {$any: [400, 401]}}

- id: auth/every-method
  about: Neither a list nor an event stream can be had without a token.
  covers: [basic/authorization/index#token-handling/1]
  grading: A server that lets a client begin without a token may leave methods open by design. A GET may get a web page.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  steps:
    - do: require-bearer
    - for: {method: [tools/list, prompts/list, resources/list, resources/templates/list]}
      steps:
        - connect: {open: false}
        - request: {method: $method}
          headers: {Authorization: $absent}
          about: ${method} without a token
          expect: {status: {$any: [401, {$min: 300}]}}
          wanted: HTTP 401
    - connect: {open: false}
    - http: GET
      headers: {Authorization: $absent}
      about: a GET without a token
      expect: {status: {$any: [401, $present, $absent]}, $not: {headers: {content-type: {$regex: event-stream}}}}
      wanted: no event stream

- id: auth/every-request
  about: Each request needs the token, also within a session that was opened with one.
  covers: [basic/authorization/index#token-handling/1, basic/authorization/index#security-considerations/1]
  when: {since: 2025-03-26, transport: http}
  steps:
    - do: require-bearer
    - {connect: {listen: false}, as: own}
    - for: {sample: $samples}
      request: $sample.request
      headers: {Authorization: $absent}
      about: ${sample.method} without the token that the requests before it had
      expect: {status: {$any: [401, {$min: 300}]}}
      wanted: HTTP 401
    - request: {method: $ping}
      headers: {Authorization: Bearer mcproof-no-such-token}
      about: ${ping} with a made-up token, after requests with a good one,
      expect: {status: {$any: [401, {$min: 300}]}}
      wanted: HTTP 401
    - if: {own.headers.mcp-session-id: $present}
      steps:
        - http: GET
          headers: {Authorization: $absent}
          about: a GET in a session without its token
          expect: {status: {$any: [401, $present, $absent]}, $not: {headers: {content-type: {$regex: event-stream}}}}
          wanted: no event stream
        - {http: DELETE, headers: {Authorization: $absent}}
        - request: {method: $ping}
          headers: {Mcp-Session-Id: $own.headers.mcp-session-id}
          about: ${ping}, after a DELETE of its session without a token,
          expect: {status: {$not: 404}}
          wanted: the session to stay open

- id: auth/token-in-query
  about: A token in the query string is ignored.
  covers: [basic/authorization/security-considerations#top/2, basic/authorization/index#token-handling/1]
  grading: OAuth 2.1 has a resource server ignore such a token. Queries get logged, so only a local server is tried.
  when: {since: 2025-03-26, transport: http}
  untested: it would put the token into the logs of another machine; check the server on this one
  steps:
    - do: require-bearer
    - {check: $auth.token, given: $present, skip: the server takes no bearer token}
    - {check: $local, given: true}
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: $absent}
      query: {access_token: $auth.token}
      about: ${auth.opening} with a good token in the query and none in the header
      expect: {status: {$any: [400, 401, 403]}}
