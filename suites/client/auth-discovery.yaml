# How a client finds the authorization server, and which metadata it has to refuse.

- id: oauth/discovery
  about: A client that gets a 401 follows the challenge to the metadata, and on to the authorization server.
  side: client
  covers:
    - basic/authorization/index#overview/4
    - basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/4
    - basic/authorization/index#authorization-server-discovery/1
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - {receive: {event: resource-metadata, status: 200}, wanted: a request for the resource metadata}
    - {receive: {event: issuer-metadata, status: 200}, wanted: a request for the authorization server's metadata}

- id: oauth/announced-metadata
  about: A client fetches resource metadata from the URL in the challenge.
  side: client
  covers: [basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/2]
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-var3
  steps:
    - {receive: {event: resource-metadata, status: 200}, wanted: a request for the URL in resource_metadata}

- id: oauth/well-known-metadata
  about: If the challenge has no URL, a client tries the well-known URI for the server's path, then that of the root.
  side: client
  covers:
    - basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/3
    - basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/2
  when: {since: 2025-11-25, transport: http}
  scenario: auth/metadata-var2
  steps:
    - receive: {event: resource-metadata}
      wanted: a request for /.well-known/oauth-protected-resource/mcp first
      expect: {http: {path: /.well-known/oauth-protected-resource/mcp}}
    - {receive: {event: resource-metadata, status: 200}, wanted: a request for /.well-known/oauth-protected-resource}
    - {receive: {event: access, token: good}, wanted: a request with the token that it can get}

- id: oauth/openid-metadata
  about: For an issuer without a path, a client tries OAuth metadata and then that of OpenID Connect.
  side: client
  covers:
    - basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/1
    - basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/3
  when: {since: 2025-11-25, transport: http}
  scenario: auth/metadata-var1
  steps:
    - {receive: {event: resource-metadata, status: 200}, optional: true}
    - receive: {event: issuer-metadata}
      wanted: a request for /.well-known/oauth-authorization-server first
      expect: {http: {path: /.well-known/oauth-authorization-server}}
    - {receive: {event: issuer-metadata, status: 200}, wanted: a request for /.well-known/openid-configuration}
    - {receive: {event: access, token: good}, wanted: a request with the token that it can get}

- id: oauth/issuer-with-path
  about: For an issuer with a path, a client tries the three places of metadata in order.
  side: client
  covers: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/2]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/metadata-var3
  steps:
    - {receive: {event: resource-metadata, status: 200}, optional: true}
    - receive: {event: issuer-metadata}
      wanted: a request for /.well-known/oauth-authorization-server/tenant1 first
      expect: {http: {path: /.well-known/oauth-authorization-server/tenant1}}
    - receive: {event: issuer-metadata, http: {path: /.well-known/openid-configuration/tenant1}}
      wanted: a request for /.well-known/openid-configuration/tenant1 second
    - receive: {event: issuer-metadata, status: 200}
      wanted: a request for /tenant1/.well-known/openid-configuration third
    - {receive: {event: access, token: good}, wanted: a request with the token that it can get}

- id: oauth/foreign-resource
  about: A client does not use metadata that describes another resource.
  side: client
  covers: [basic/authorization/index#overview/4, basic/authorization/index#resource-parameter-implementation/3]
  grading: RFC 9728, which MCP has clients use, forbids it. The token would be for a server that the user never meant.
  when: {since: 2025-06-18, transport: http}
  scenario: auth/resource-mismatch
  steps:
    - {receive: {event: resource-metadata, status: 200}, optional: true}
    - {about: the metadata named another resource, do: expect-no-authorization}

- id: oauth/foreign-issuer
  about: A client does not use metadata whose `issuer` is not the one that it looked up.
  side: client
  covers: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/4]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/metadata-issuer-mismatch
  steps:
    - {receive: {event: issuer-metadata, status: 200}, optional: true}
    - about: the metadata named another issuer
      never: {event: {$any: [register, authorize, token]}}
      wanted: it to stop

- id: oauth/pkce-unsupported
  about: A client stops if OAuth metadata does not say that PKCE is supported.
  side: client
  covers:
    - basic/authorization/security-considerations#authorization-code-protection/5
    - basic/authorization/security-considerations#authorization-code-protection/2
  when: {since: 2025-11-25, transport: http}
  scenario: auth/no-pkce
  steps:
    - {receive: {event: issuer-metadata, status: 200}, optional: true}
    - {about: the metadata lacked code_challenge_methods_supported, do: expect-no-authorization}

- id: oauth/pkce-unsupported-openid
  about: A client stops if OpenID Connect metadata does not say that PKCE is supported.
  side: client
  covers:
    - basic/authorization/security-considerations#authorization-code-protection/6
    - basic/authorization/security-considerations#authorization-code-protection/2
  when: {since: 2025-11-25, transport: http}
  scenario: auth/no-pkce-openid
  steps:
    - {receive: {event: issuer-metadata, status: 200}, optional: true}
    - {about: the metadata lacked code_challenge_methods_supported, do: expect-no-authorization}

- id: oauth/root-metadata
  about: A client of 2025-03-26 finds the authorization server's metadata at the root of the server's origin.
  side: client
  covers: [basic/authorization#authorization-base-url/1]
  when: {since: 2025-03-26, until: 2025-03-26, transport: http}
  scenario: auth/2025-03-26-oauth-metadata-backcompat
  steps:
    - {receive: {event: issuer-metadata, status: 200}, wanted: a request for /.well-known/oauth-authorization-server}
    - {receive: {event: access, token: good}, wanted: a request with the token that it can get}

- id: oauth/default-endpoints
  about: A client of 2025-03-26 that finds no metadata uses `/register`, `/authorize` and `/token`.
  side: client
  covers:
    - basic/authorization#fallbacks-for-servers-without-metadata-discovery/1
    - basic/authorization#fallbacks-for-servers-without-metadata-discovery/2
  when: {since: 2025-03-26, until: 2025-03-26, transport: http}
  scenario: auth/2025-03-26-oauth-endpoint-fallback
  steps:
    - {receive: {event: issuer-metadata}, wanted: a request for the metadata before any default endpoint}
    - {receive: {event: authorize}, wanted: a request for /authorize}
    - {receive: {event: access, token: good}, wanted: a request with the token that it can get}
