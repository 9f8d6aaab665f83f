# The scenarios with a protected server; `auth_layer.rs` describes the members of `auth`. Those with an `alias` are
# mcproof's own, and use a name that the conformance clients of the official SDKs know.

- &base
  name: auth/metadata-default
  auth: {issuer: {metadata-at: [/.well-known/oauth-authorization-server]}}
  server:
    - {request: {method: tools/list}, rewrite: {params.cursor: $absent}, remove: result.nextCursor}
    - request: {method: tools/list}
      set: {result.tools: [{name: test-tool, description: Returns text., inputSchema: {type: object}}]}
    - {request: {method: tools/call}, rewrite: {params.name: test_simple_text, params.arguments: {}}}
  requests: [{method: tools/list}, {method: tools/call, params: {name: test-tool, arguments: {}}}]
  shown_by: {event: {$any: [resource-metadata, issuer-metadata, register, authorize, token]}}
  untested: the client does not answer a 401 with OAuth

- &usual
  <<: *base
  name: auth/metadata-var1
  after: auth/metadata-default
  untested: the client does not run the scenario that this needs
  auth: {unannounced: true, issuer: {metadata-at: [/.well-known/openid-configuration]}}

- <<: *usual
  name: auth/metadata-var2
  auth:
    unannounced: true
    resource-at: [/.well-known/oauth-protected-resource]
    resource: {resource: "{origin}"}
    issuer-path: /tenant1
    issuer: {metadata-at: [/.well-known/oauth-authorization-server/tenant1]}

- <<: *usual
  name: auth/metadata-var3
  auth:
    resource-at: [/custom/metadata/location.json]
    issuer-path: /tenant1
    issuer: {metadata-at: [/tenant1/.well-known/openid-configuration]}

- {<<: *usual, name: auth/resource-mismatch, auth: {resource: {resource: "https://mcproof.invalid/mcp"}}}
- {<<: *usual, name: auth/metadata-issuer-mismatch, auth: {issuer: {metadata: {issuer: "{issuer}/other"}}}}

- &own
  <<: *usual
  name: auth/no-pkce
  alias: auth/metadata-default
  auth:
    issuer:
      metadata-at: [/.well-known/oauth-authorization-server]
      metadata: &no-pkce {code_challenge_methods_supported: null}

- <<: *own
  name: auth/no-pkce-openid
  auth: {issuer: {metadata-at: [/.well-known/openid-configuration], metadata: *no-pkce}}

- <<: *usual
  name: auth/basic-cimd
  auth: {issuer: {metadata: &documents {client_id_metadata_document_supported: true}}}
- {<<: *own, name: auth/no-cimd, alias: auth/basic-cimd, auth: {}}

- <<: *usual
  name: auth/pre-registration
  auth:
    preset: secret
    issuer:
      metadata: &closed {registration_endpoint: null, token_endpoint_auth_methods_supported: [client_secret_basic]}

- <<: *own
  name: auth/every-registration
  alias: auth/pre-registration
  auth: {preset: secret, issuer: {metadata: *documents}}
- <<: *own
  name: auth/foreign-registration
  alias: auth/pre-registration
  auth: {preset: foreign, issuer: {metadata: *closed}}
- {<<: *own, name: auth/registration-refused, auth: {issuer: {registration: {error: invalid_redirect_uri}}}}
- {<<: *usual, name: auth/authorization-server-migration, auth: {at-first-call: migration}}

- <<: *usual
  name: auth/token-endpoint-auth-basic
  auth: {issuer: {metadata: {token_endpoint_auth_methods_supported: [client_secret_basic]}}}

- <<: *usual
  name: auth/token-endpoint-auth-post
  auth: {issuer: {metadata: {token_endpoint_auth_methods_supported: [client_secret_post]}}}

- <<: *usual
  name: auth/token-endpoint-auth-none
  auth: {issuer: {metadata: {token_endpoint_auth_methods_supported: [none]}}}

- <<: *usual
  name: auth/scope-from-www-authenticate
  auth: {scope: "mcp:basic", resource: {scopes_supported: ["mcp:read", "mcp:write"]}}

- <<: *usual
  name: auth/scope-from-scopes-supported
  auth: {resource: {scopes_supported: ["mcp:basic", "mcp:read", "mcp:write"]}}

- {<<: *usual, name: auth/scope-omitted-when-undefined, auth: {}}
- {<<: *usual, name: auth/scope-step-up, auth: {scope: "mcp:basic", call-scope: "mcp:write"}}
- {<<: *usual, name: auth/scope-retry-limit, auth: {scope: "mcp:basic", call-scope: "mcp:admin", scope-never-suffices: true}}

- <<: *usual
  name: auth/offline-access-scope
  auth: {scope: "mcp:basic", at-first-call: revocation, issuer: {metadata: {scopes_supported: ["mcp:basic", offline_access]}}}

- <<: *usual
  name: auth/offline-access-not-supported
  auth: {scope: "mcp:basic", issuer: {metadata: {scopes_supported: ["mcp:basic"]}, token: {refresh_token: null}}}

- {<<: *own, name: auth/state-wrong, auth: {issuer: {response: {state: mcproof-other-state}}}}
- {<<: *base, name: auth/iss-supported, auth: {}}

- <<: *usual
  name: auth/iss-not-advertised
  auth: {issuer: {metadata: &unpromised {authorization_response_iss_parameter_supported: null}, response: {iss: null}}}

- {<<: *usual, name: auth/iss-supported-missing, auth: {issuer: {response: {iss: null}}}}
- {<<: *usual, name: auth/iss-wrong-issuer, auth: {issuer: {response: &wrong {iss: "https://mcproof.invalid"}}}}
- {<<: *usual, name: auth/iss-unexpected, auth: {issuer: {metadata: *unpromised, response: *wrong}}}
- {<<: *usual, name: auth/iss-normalized, auth: {issuer: {response: {iss: "{issuer}/"}}}}

- <<: *own
  name: auth/iss-wrong-error
  alias: auth/iss-wrong-issuer
  auth: {issuer: {response: {<<: *wrong, code: null, error: access_denied, error_description: mcproof-forged-words}}}

- <<: *base
  name: auth/2025-03-26-oauth-metadata-backcompat
  auth:
    resource-at: []
    colocated: true
    issuer-path: /oauth
    issuer:
      metadata-at: [/.well-known/oauth-authorization-server]
      metadata: {issuer: "http://{authority}"}
      response: {iss: "http://{authority}"}

- <<: *base
  name: auth/2025-03-26-oauth-endpoint-fallback
  auth: {resource-at: [], colocated: true, issuer: {metadata-at: [], response: {iss: null}}}

- &machine
  <<: *base
  name: auth/client-credentials-basic
  auth:
    preset: secret
    issuer:
      metadata:
        <<: *closed
        grant_types_supported: [client_credentials]
        token_endpoint_auth_methods_supported: [client_secret_basic]
  shown_by: {event: token, params: {grant_type: client_credentials}}
  untested: the client does not use the client-credentials extension

- <<: *machine
  name: auth/client-credentials-jwt
  after: auth/client-credentials-basic
  auth:
    preset: key
    issuer:
      metadata:
        registration_endpoint: null
        grant_types_supported: [client_credentials]
        token_endpoint_auth_methods_supported: [private_key_jwt]
        token_endpoint_auth_signing_alg_values_supported: [ES256]
