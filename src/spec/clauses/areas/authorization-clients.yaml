# Authorization: what clients owe.

- summary: Credentials and tokens are kept per authorization server, and never shown to another.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-location/3, basic/authorization/authorization-server-discovery#authorization-server-location/4, basic/authorization/client-registration#authorization-server-binding/1, basic/authorization/client-registration#authorization-server-binding/2]

- summary: A client registers again when the authorization server changes.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#authorization-server-binding/3]

- summary: A client reports an error if its preset credentials belong to another authorization server.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#authorization-server-binding/4]

- summary: A client finds resource metadata both ways, and prefers the URL in the challenge.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/2]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/2]

- summary: Without that URL, a client tries the well-known URIs in order.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/3]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/3]

- summary: A client understands a 401 and its `WWW-Authenticate` header.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/4]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/8]

- summary: A client learns the authorization server from Protected Resource Metadata.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#overview/4]
  2025-11-25: [basic/authorization#overview/4]

- summary: A client looks for both OAuth and OpenID Connect metadata.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/1, basic/authorization/index#overview/6]
  2025-11-25: [basic/authorization#overview/6, basic/authorization#authorization-server-metadata-discovery/1]

- summary: For an issuer with a path, the three metadata URLs are tried in order.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/2]
  2025-11-25: [basic/authorization#authorization-server-metadata-discovery/2]

- summary: For an issuer without a path, OAuth metadata is tried before OpenID Connect.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/3]
  2025-11-25: [basic/authorization#authorization-server-metadata-discovery/3]

- summary: Metadata whose `issuer` is not the one looked up is refused.
  level: must
  binds: client
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/4, basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/5, basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/6, basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery/7]

- summary: A client prefers preset credentials, then a client document, then dynamic registration.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#top/1]
  2025-11-25: [basic/authorization#client-registration-approaches/1]

- summary: Clients, like authorization servers, support Client ID Metadata Documents.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#client-id-metadata-documents/1, basic/authorization/index#overview/2]
  2025-11-25: [basic/authorization#overview/2, basic/authorization#client-id-metadata-documents/1]

- summary: Client documents are used as their own specification demands.
  level: must
  binds: client
  partly: Only the form of the client id is judged, since the document is not fetched.
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/1]
  2025-11-25: [basic/authorization#implementation-requirements/1]

- summary: A client document is served over HTTPS.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/2]
  2025-11-25: [basic/authorization#implementation-requirements/2]
  excluded: The document is on a public host of the client's choosing, and the check of a client stays on this machine.

- summary: A client id that is a URL uses `https` and has a path.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/3]
  2025-11-25: [basic/authorization#implementation-requirements/3]

- summary: A client document has `client_id`, `client_name` and `redirect_uris`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/4]
  2025-11-25: [basic/authorization#implementation-requirements/4]
  excluded: The document is on a public host of the client's choosing, and the check of a client stays on this machine.

- summary: A client document's `client_id` is its own URL.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/5]
  2025-11-25: [basic/authorization#implementation-requirements/5]
  excluded: The document is on a public host of the client's choosing, and the check of a client stays on this machine.

- summary: A client checks that the authorization server takes client documents.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#advertising-cimd-support/1]
  2025-11-25: [basic/authorization#discovery/1]

- summary: A client can be given credentials that were registered beforehand.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#pre-registration/1]
  2025-11-25: [basic/authorization#preregistration/1]

- summary: Dynamic registration states an `application_type`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/1]

- summary: A client on the user's device registers as `native`.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/2]

- summary: A client served from a remote host registers as `web`.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/3]

- summary: A client copes with a registration that is refused over its redirect URIs.
  level: must
  binds: client
  2026-07-28: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/4]

- summary: A refused registration is reported with its cause.
  level: should
  binds: client
  2026-07-28: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/5]
  unobservable: It concerns what the application shows to its user.

- summary: A client has a client id before it starts to authorize.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#client-registration/1]

- summary: A client does not expect a challenge's scopes to be among `scopes_supported`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#scope-selection-strategy/2]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/5]

- summary: The scopes in a challenge decide what the operation needs.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#scope-selection-strategy/3]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/6]

- summary: When it authorizes again, a client also asks for the scopes that it had.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#scope-selection-strategy/4]

- summary: A client asks for no more scopes than it needs.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#scope-selection-strategy/6]
  2025-11-25: [basic/authorization#scope-selection-strategy/1]

- summary: A client asks for the challenge's scopes, or else for `scopes_supported`, or else for none.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#scope-selection-strategy/7]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/9, basic/authorization#scope-selection-strategy/2]

- summary: A client notes the expected issuer for each authorization request.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#authorization-response-validation/1]

- summary: A client checks `iss` before it redeems a code.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#authorization-response-validation/4]

- summary: "`iss` is compared as it stands, with no normalization."
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#authorization-response-validation/7]

- summary: An error response with the wrong `iss` is neither acted on nor shown.
  level: must
  binds: client
  partly: Only the client's stderr and a driver's error are read, not its screen.
  2026-07-28: [basic/authorization/index#authorization-response-validation/8]

- summary: Authorization requests and token requests carry `resource`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#resource-parameter-implementation/1, basic/authorization/index#resource-parameter-implementation/2, basic/authorization/security-considerations#token-audience-binding-and-validation/1, basic/authorization/security-considerations#access-token-privilege-restriction/6]
  2025-11-25: [basic/authorization#resource-parameter-implementation/1, basic/authorization#resource-parameter-implementation/2, basic/authorization#token-audience-binding-and-validation/1, basic/authorization#access-token-privilege-restriction/6]

- summary: "`resource` names the server that the token is for."
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#resource-parameter-implementation/3]
  2025-11-25: [basic/authorization#resource-parameter-implementation/3]

- summary: "`resource` is the server's canonical URI."
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#resource-parameter-implementation/4]
  2025-11-25: [basic/authorization#resource-parameter-implementation/4]

- summary: "`resource` is as specific as the client can make it."
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#canonical-server-uri/1]
  2025-11-25: [basic/authorization#canonical-server-uri/1]

- summary: "`resource` has no trailing slash unless the slash matters."
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#canonical-server-uri/3]
  2025-11-25: [basic/authorization#canonical-server-uri/3]

- summary: "`resource` is sent even to an authorization server that does not support it."
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#canonical-server-uri/4]
  2025-11-25: [basic/authorization#canonical-server-uri/4]

- summary: Tokens are presented as OAuth 2.1 demands.
  level: must
  binds: client
  partly: Only where the token travels is judged, not the rest of that section of OAuth 2.1.
  2026-07-28: [basic/authorization/index#token-requirements/1]
  2025-11-25: [basic/authorization#token-requirements/1]

- summary: A token is sent as a bearer token in the `Authorization` header.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#token-requirements/2]
  2025-11-25: [basic/authorization#token-requirements/2]

- summary: Every HTTP request carries the token.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#token-requirements/3]
  2025-11-25: [basic/authorization#token-requirements/3]

- summary: A token never appears in a query string.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#token-requirements/4]
  2025-11-25: [basic/authorization#token-requirements/4]

- summary: A server is sent only tokens from its own authorization server.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#token-handling/5]
  2025-11-25: [basic/authorization#token-handling/5]

- summary: A refresh token is kept secret.
  level: must
  binds: client
  partly: Only what the client sends is judged. Its storage cannot be seen.
  2026-07-28: [basic/authorization/index#refresh-tokens/1]

- summary: A client that wants refresh tokens registers the `refresh_token` grant.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#refresh-tokens/2]

- summary: A client works without a refresh token.
  level: must
  binds: client
  2026-07-28: [basic/authorization/index#refresh-tokens/3]

- summary: On `insufficient_scope`, a user's client authorizes again with more scopes.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#step-up-authorization-flow/1, basic/authorization/index#step-up-authorization-flow/2]
  2025-11-25: [basic/authorization#step-up-authorization-flow/1, basic/authorization#step-up-authorization-flow/2]

- summary: A client gives up after a few attempts to widen its scopes.
  level: should
  binds: client
  2026-07-28: [basic/authorization/index#step-up-authorization-flow/3, basic/authorization/index#step-up-authorization-flow/4]
  2025-11-25: [basic/authorization#step-up-authorization-flow/3, basic/authorization#step-up-authorization-flow/4]

- summary: A redirect URI is on localhost or uses HTTPS.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#communication-security/3]
  2025-11-25: [basic/authorization#communication-security/3]

- summary: A client uses PKCE.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/1]
  2025-11-25: [basic/authorization#authorization-code-protection/1]

- summary: A client learns from the metadata that PKCE is supported before it goes on.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/2, basic/authorization/security-considerations#authorization-code-protection/4]
  2025-11-25: [basic/authorization#authorization-code-protection/2, basic/authorization#authorization-code-protection/4]

- summary: The PKCE method is `S256`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/3]
  2025-11-25: [basic/authorization#authorization-code-protection/3]

- summary: A client stops if OAuth metadata lacks `code_challenge_methods_supported`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/5]
  2025-11-25: [basic/authorization#authorization-code-protection/5]

- summary: A client stops if OpenID Connect metadata lacks `code_challenge_methods_supported`.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/6, basic/authorization/security-considerations#authorization-code-protection/7]
  2025-11-25: [basic/authorization#authorization-code-protection/6, basic/authorization#authorization-code-protection/7]

- summary: A client uses only redirect URIs that it has registered.
  level: must
  binds: client
  2026-07-28: [basic/authorization/security-considerations#open-redirection/1]
  2025-11-25: [basic/authorization#open-redirection/1]

- summary: A client sends `state`, and drops a response whose `state` is missing or wrong.
  level: should
  binds: client
  2026-07-28: [basic/authorization/security-considerations#open-redirection/3]
  2025-11-25: [basic/authorization#open-redirection/3]

- summary: A client looks for authorization metadata at the root of the server's origin.
  level: must
  binds: client
  2025-03-26: [basic/authorization#authorization-base-url/1, basic/authorization#authorization-base-url/2]

- summary: Without metadata, a client uses `/authorize`, `/token` and `/register`.
  level: must
  binds: client
  2025-03-26: [basic/authorization#fallbacks-for-servers-without-metadata-discovery/1]

- summary: A client tries the metadata before those default paths.
  level: must
  binds: client
  2025-03-26: [basic/authorization#fallbacks-for-servers-without-metadata-discovery/2]
