# Faults of a protected server and of its authorization server. `access` says how the proof authenticates.

- {name: auth/required, about: Serves clients that have no token., access: login, waive: token-required}

- name: auth/profile
  about: Asks for a token, but publishes nothing on where to get one.
  access: none
  effects:
    - &unannounced {response: {status: 401}, headers: {www-authenticate: Bearer}}
    - {http: {path: {$regex: well-known}}, status: 404}

- name: auth/metadata-published
  about: Announces metadata that is not there.
  access: none
  http: &resource {path: {$regex: oauth-protected-resource}}
  status: 404

- name: auth/metadata-valid
  about: Lists no authorization server.
  access: none
  message: &described {resource: $present}
  set: {authorization_servers: []}

- name: auth/metadata-resource
  about: Describes another resource than itself.
  access: none
  message: *described
  set: {resource: "${message.resource}/other"}

- {name: auth/challenge, about: Answers a missing token with 403., access: none, response: {status: 401}, status: 403}

- name: auth/challenge-missing
  about: Sends no challenge with a 401.
  level: should
  proves: auth/challenge
  access: none
  response: {status: 401}
  headers: {www-authenticate: $absent}

- {name: auth/challenge-scope, about: Names no scope in its challenge., access: none, effects: [*unannounced]}

- name: auth/no-offline-access
  about: Lists offline_access among its scopes.
  access: none
  message: *described
  set: {scopes_supported.+: offline_access}

- name: auth/invalid-token
  about: Takes any token.
  access: none
  waive: [token-signature, token-issuer, token-audience, token-expiry, token-scope]

- name: auth/invalid-token-status
  about: Breaks down on a token that it cannot read.
  proves: auth/invalid-token
  access: none
  http: {headers: {authorization: $present}}
  response: {status: 401}
  status: 500

- name: auth/every-method
  about: Lists its tools for anyone.
  access: none
  request: {method: tools/list}
  waive: token-required

- name: auth/every-request
  about: Takes a session id in place of a token.
  access: issuer
  revision: 2025-11-25
  http: {headers: {mcp-session-id: $present}}
  waive: [token-required, session-principal]

- name: auth/delete-unprotected
  about: Lets anyone end a session.
  proves: auth/every-request
  access: issuer
  revision: 2025-11-25
  http: {method: DELETE}
  waive: [token-required, session-principal]

- {name: auth/token-in-query, about: Takes a token from the query., access: issuer, waive: token-in-header}
- {name: auth/audience, about: Takes tokens for any resource., access: issuer, waive: token-audience}
- {name: auth/audience-case, about: Compares the audience letter by letter., access: issuer, waive: audience-case}
- {name: auth/expiry, about: Takes expired tokens., access: issuer, waive: token-expiry}
- {name: auth/signature, about: Checks no signature., access: issuer, waive: token-signature}
- {name: auth/alg-none, about: Takes unsigned tokens., proves: auth/signature, access: issuer, waive: token-algorithm}
- {name: auth/token-issuer, about: Takes tokens that name any issuer., access: issuer, waive: token-issuer}

- name: auth/insufficient-scope
  about: Answers too little scope with 401.
  access: issuer
  response: {status: 403}
  status: 401

- {name: auth/scope-challenge-suffices, about: Asks for one scope at a time., access: issuer, waive: all-scopes}
- {name: auth/session-of-another, about: Serves anyone in any session., access: issuer, waive: session-principal}
- name: auth/elicitation-of-another
  about: Takes the answer to an elicitation from anyone in the session.
  access: issuer
  waive: session-principal
- name: auth/public-list-is-shared
  about: Names a tool after the token that lists it, and calls the list public.
  access: issuer
  request: {method: tools/list}
  set: {result.tools.0.name: "for ${http.headers.authorization}"}
- {name: auth/state-of-another, about: Takes a requestState from anyone., access: issuer, waive: state-principal}

- name: auth/issuer-metadata
  about: Its authorization server calls itself by a name with a last slash.
  access: none
  message: &issuer {issuer: $present}
  set: {issuer: "${message.issuer}/"}

- name: auth/issuer-metadata-missing
  about: Its authorization server has no metadata.
  proves: auth/issuer-metadata
  access: none
  message: *issuer
  status: 404

- name: auth/issuer-https
  about: Its authorization server has an endpoint on another host without TLS.
  access: none
  message: *issuer
  set: {introspection_endpoint: "http://mcproof.invalid/introspect"}

- name: auth/issuer-pkce
  about: Its authorization server says nothing of PKCE.
  access: none
  message: *issuer
  remove: code_challenge_methods_supported

- name: auth/issuer-made-up-code
  about: Its authorization server gives a token for any code.
  access: none
  waive: [known-client, known-grant, code-verifier]

- name: auth/issuer-open-redirect
  about: Its authorization server redirects for clients that it does not know.
  access: none
  waive: known-client

- name: auth/issuer-exact-redirect
  about: Its authorization server redirects to any URI.
  access: login
  waive: redirect-uri

- name: auth/issuer-sends-iss
  about: Its authorization server leaves iss out of errors.
  access: login
  message: {iss: $present, error: $present}
  remove: iss

- name: auth/issuer-announces-iss
  about: Its authorization server sends iss, and does not say so.
  access: login
  message: *issuer
  remove: authorization_response_iss_parameter_supported

- name: auth/issuer-short-lived
  about: Its authorization server gives tokens for a year.
  access: login
  message: {access_token: $present}
  set: {expires_in: 31536000}

- name: auth/issuer-rotates
  about: Its authorization server never replaces a refresh token.
  access: login
  waive: refresh-rotation

- name: legal/remote-endpoint
  about: Its authorization server has an endpoint on another host, with TLS.
  message: *issuer
  set: {introspection_endpoint: "https://mcproof.invalid/introspect"}
