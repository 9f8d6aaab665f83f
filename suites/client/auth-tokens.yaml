# Which scopes a client asks for, and what it does with its tokens.

- id: oauth/bearer-header
  about: A client sends its token in the `Authorization` header of every request.
  side: client
  covers:
    - basic/authorization/index#token-requirements/2
    - basic/authorization/index#token-requirements/3
    - basic/authorization/index#token-requirements/1
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - {receive: {event: token, status: 200}, optional: true}
    - receive: {event: access, token: {$not: absent}}
      as: first
      wanted: its token in the Authorization header
      expect: {in_header: true}
    - {never: {event: access, in_header: false}, from: first, wanted: the token on every request}

- id: oauth/own-tokens-only
  about: A client sends a server only access tokens from that server's issuer, and never a refresh token.
  side: client
  covers: [basic/authorization/index#token-handling/5, basic/authorization/index#refresh-tokens/1]
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - {receive: {event: token, status: 200}, optional: true}
    - {receive: {event: access}, optional: true}
    - never: {event: access, $any: [{token: foreign}, {shows_refresh_token: true}]}
      wanted: no token in it but the access token

- id: oauth/refresh
  about: A client that refreshes a token has registered that grant, and names the `resource` again.
  side: client
  covers: [basic/authorization/index#refresh-tokens/2, basic/authorization/index#resource-parameter-implementation/1]
  when: {since: 2025-06-18, transport: http}
  scenario: auth/offline-access-scope
  steps:
    - {receive: {event: access}, as: start}
    - receive: {event: token, params: {grant_type: refresh_token}}
      optional: true
      skip: the client does not refresh its token
      expect: {params: {resource: {$type: string}}, fails: []}
    - when: {since: 2026-07-28}
      receive: {event: register}
      from: start
      optional: true
      should: {params: {grant_types: {$some: refresh_token}}}

- id: oauth/no-refresh-token
  about: A client works without a refresh token.
  side: client
  covers: [basic/authorization/index#refresh-tokens/3]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/offline-access-not-supported
  steps:
    - {receive: {event: token, status: 200}, optional: true}
    - about: a token response without a refresh token
      receive: {event: access, token: good}
      wanted: a request with the token

- id: oauth/no-offline-access
  about: A client does not ask for `offline_access` where the authorization server does not list it.
  side: client
  covers: [basic/authorization/index#scope-selection-strategy/6]
  level: should
  when: {since: 2026-07-28, transport: http}
  scenario: auth/offline-access-not-supported
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {scopes: {$not: {$some: offline_access}}}
      wanted: no offline_access

- id: oauth/scope-of-challenge
  about: A client asks for the scope in the challenge, even if the metadata does not list it, and for no more.
  side: client
  covers:
    - basic/authorization/index#scope-selection-strategy/3
    - basic/authorization/index#scope-selection-strategy/2
    - basic/authorization/index#scope-selection-strategy/6
  when: {since: 2025-11-25, transport: http}
  scenario: auth/scope-from-www-authenticate
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {scopes: {$some: "mcp:basic"}}
      should: {scopes: {$each: {$any: ["mcp:basic", offline_access]}}}

- id: oauth/scope-of-metadata
  about: If the challenge has no scope, a client asks for `scopes_supported`.
  side: client
  covers: [basic/authorization/index#scope-selection-strategy/7]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/scope-from-scopes-supported
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {scopes: {$all: [{$some: "mcp:basic"}, {$some: "mcp:read"}, {$some: "mcp:write"}]}}

- id: oauth/scope-omitted
  about: If neither the challenge nor the metadata has a scope, a client asks for none.
  side: client
  covers: [basic/authorization/index#scope-selection-strategy/7]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/scope-omitted-when-undefined
  steps:
    - {receive: {event: authorize}, optional: true, expect: {params: {scope: $absent}}}

- id: oauth/step-up
  about: On `insufficient_scope`, a client authorizes again for that scope and those that it had.
  side: client
  covers: [basic/authorization/index#step-up-authorization-flow/1, basic/authorization/index#scope-selection-strategy/4]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/scope-step-up
  untested: the client calls no tool with its token
  steps:
    - {receive: {event: access, status: 403}, optional: true}
    - about: a 403 that asked for mcp:write
      receive: {event: authorize, scopes: {$some: "mcp:write"}}
      as: again
      wanted: an authorization request for it
    - {when: {since: 2026-07-28}, check: $again, expect: {scopes: {$some: "mcp:basic"}}}
    - {receive: {event: access, is_call: true, status: 200}, wanted: the call to be tried again}

- id: oauth/step-up-limit
  about: A client gives up on a server that no scope satisfies.
  side: client
  covers: [basic/authorization/index#step-up-authorization-flow/3]
  level: should
  grading: The specification says a few times, which is taken to be five at most.
  when: {since: 2025-11-25, transport: http}
  scenario: auth/scope-retry-limit
  untested: the client calls no tool with its token
  steps:
    - {receive: {event: access, status: 403}, optional: true}
    - about: five tokens were refused
      never: {event: token, nth: {$min: 6}}
      wanted: it to give up
