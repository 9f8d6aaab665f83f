# Faults of the OAuth client. What goes to an authorization server is the message `{endpoint, params}`.

- {name: oauth/discovery, about: Looks for no resource metadata., waive: resource-metadata}
- {name: oauth/announced-metadata, about: Ignores the URL in a challenge., waive: announced-metadata}

- name: oauth/discovery-order
  about: Tries the well-known URIs from last to first.
  proves: [oauth/well-known-metadata, oauth/openid-metadata, oauth/issuer-with-path]
  waive: discovery-order

- name: oauth/no-openid
  about: Knows nothing of OpenID Connect.
  proves: oauth/openid-metadata
  waive: openid-discovery
- {name: oauth/foreign-resource, about: Takes metadata for any resource., waive: resource-match}
- {name: oauth/foreign-issuer, about: Takes metadata for any issuer., waive: issuer-match}

- name: oauth/pkce-assumed
  about: Takes it for granted that PKCE is supported.
  proves: [oauth/pkce-unsupported, oauth/pkce-unsupported-openid]
  waive: pkce-support

- {name: oauth/root-metadata, about: Gives up on a server without resource metadata., waive: root-fallback}
- {name: oauth/default-endpoints, about: Gives up on a server without any metadata., waive: default-endpoints}

- name: oauth/client-id
  about: Authorizes with a redirect URI that it did not register.
  message: &authorize {endpoint: authorize}
  set: {params.redirect_uri: "http://localhost:3000/elsewhere"}

- name: oauth/redirect-uri
  about: Registers a redirect URI on another host without TLS.
  message: &register {endpoint: register}
  set: {params.redirect_uris.+: "http://mcproof.invalid/callback"}

- name: oauth/application-type
  about: States no application type.
  message: *register
  remove: params.application_type

- name: oauth/native-as-web
  about: Registers as a web application.
  level: should
  proves: oauth/application-type
  message: *register
  set: {params.application_type: web}

- {name: oauth/registration-refused, about: Makes up an id when it gets none., waive: registration-refusal}
- {name: oauth/client-document, about: Always registers dynamically., waive: client-document}

- name: oauth/client-document-url
  about: Has its document at a URL without TLS.
  message: *authorize
  set: {params.client_id: "http://mcproof.invalid/client.json"}

- {name: oauth/client-document-unsupported, about: Uses its document everywhere., waive: document-support}

- name: oauth/preset-ignored
  about: Ignores the credentials that it is given.
  proves: [oauth/preset-credentials, oauth/preset-preferred]
  waive: preset-credentials

- name: oauth/credentials-shared
  about: Shows its credentials to any authorization server.
  proves: [oauth/preset-of-another, oauth/migration]
  waive: credentials-per-issuer

- name: oauth/secret-withheld
  about: Never authenticates at the token endpoint.
  proves: [oauth/authentication-basic, oauth/authentication-post, oauth/client-credentials, oauth/client-assertion]
  waive: client-secret

- name: oauth/authentication-none
  about: Sends a secret that it was never given.
  message: &token {endpoint: token}
  set: {params.client_secret: undefined}

- name: oauth/pkce-plain
  about: Uses the PKCE method plain.
  proves: oauth/pkce
  message: *authorize
  set: {params.code_challenge_method: plain}

- name: oauth/verifier-lost
  about: Sends no verifier.
  proves: oauth/pkce
  message: *token
  remove: params.code_verifier
- {name: oauth/resource, about: Names no resource in its token request., message: *token, remove: params.resource}

- name: oauth/resource-exact
  about: Adds a slash to the resource.
  proves: [oauth/resource-exact, oauth/resource-as-published]
  message: *authorize
  set: {params.resource: "${message.params.resource}/"}

- {name: oauth/state, about: Takes a response with any state., waive: state-check}

- name: oauth/iss-refused
  about: Drops every authorization response over its iss.
  proves: oauth/iss-right
  waive: iss-welcome

- {name: oauth/iss-unpromised, about: Demands iss of every authorization server., waive: iss-optional}
- {name: oauth/iss-missing, about: Does not miss a promised iss., waive: iss-required}
- name: oauth/iss-ignored
  about: Ignores iss.
  proves: [oauth/iss-wrong, oauth/iss-wrong-unpromised]
  waive: iss-check
- {name: oauth/iss-exact, about: Compares iss as a URL., waive: iss-exact}
- {name: oauth/iss-of-error, about: Reports an error before it looks at iss., waive: iss-of-errors}

- name: oauth/token-in-query
  about: Sends its token in the query.
  proves: [oauth/bearer-header, oauth/token-in-query]
  case: oauth/bearer-header
  waive: bearer-header

- name: oauth/token-forgotten
  about: Sends no token with a tool call.
  proves: oauth/bearer-header
  message: {method: tools/call}
  headers: {authorization: $absent}

- {name: oauth/own-tokens-only, about: Sends its refresh token to the server., waive: access-token-only}

- name: oauth/refresh
  about: Names no resource when it refreshes.
  message: {endpoint: token, params: {grant_type: refresh_token}}
  remove: params.resource

- name: oauth/refresh-unregistered
  about: Refreshes without having registered that grant.
  level: should
  proves: oauth/refresh
  message: *register
  set: {params.grant_types: [authorization_code]}

- {name: oauth/no-refresh-token, about: Insists on a refresh token., waive: refresh-optional}

- name: oauth/scope-fixed
  about: Asks for the same scopes everywhere.
  proves: [oauth/no-offline-access, oauth/scope-of-challenge, oauth/scope-of-metadata, oauth/scope-omitted]
  message: *authorize
  set: {params.scope: "mcp:read offline_access"}

- {name: oauth/step-up, about: Gives up on too little scope., waive: step-up}
- {name: oauth/scopes-lost, about: Asks only for the new scope., proves: oauth/step-up, waive: keep-scopes}
- {name: oauth/step-up-limit, about: Authorizes again and again., waive: retry-limit}
