# Authorization: what protected servers and authorization servers owe.

- summary: Authorization over HTTP follows MCP's OAuth profile.
  level: should
  binds: both
  2026-07-28: [basic/authorization/index#protocol-requirements/1, basic/index#auth/1]
  2025-11-25: [basic/authorization#protocol-requirements/1, basic/index#auth/1]

- summary: On stdio, credentials come from the environment, not from OAuth.
  level: should
  binds: both
  2026-07-28: [basic/authorization/index#protocol-requirements/2, basic/index#auth/2]
  2025-11-25: [basic/authorization#protocol-requirements/2, basic/index#auth/2]
  unobservable: stdio has no OAuth exchange to watch, and where a process finds credentials is internal.

- summary: Other transports are secured as is usual for them.
  level: must
  binds: both
  2026-07-28: [basic/authorization/index#protocol-requirements/3]
  2025-11-25: [basic/authorization#protocol-requirements/3]
  unobservable: It names no practice that could be tested.

- summary: Both sides keep the rules for discovering the authorization server.
  level: must
  binds: both
  2026-07-28: [basic/authorization/index#authorization-server-discovery/1]

- summary: Both sides keep the security rules of the authorization profile.
  level: must
  binds: both
  partly: Some of the requirements that it refers to cannot be seen.
  2026-07-28: [basic/authorization/index#security-considerations/1]

- summary: Implementers weigh the security considerations.
  level: must
  binds: both
  2026-07-28: [basic/authorization/security-considerations#top/1]
  unobservable: It asks for thought, not for behaviour.

- summary: The security practices of OAuth 2.1 are followed.
  level: must
  binds: both
  partly: Only a few of the practices of OAuth 2.1 are tested.
  2026-07-28: [basic/authorization/security-considerations#top/2]
  2025-11-25: [basic/authorization#security-considerations/1]

- summary: Tokens are stored safely.
  level: must
  binds: both
  2026-07-28: [basic/authorization/security-considerations#token-theft/1]
  2025-11-25: [basic/authorization#token-theft/1]
  unobservable: Storage is internal to the peer.

- summary: OAuth traffic is protected as OAuth 2.1 demands.
  level: must
  binds: both
  partly: Only the schemes of URLs are judged, not a peer's use of TLS.
  2026-07-28: [basic/authorization/security-considerations#communication-security/1]
  2025-11-25: [basic/authorization#communication-security/1]

- summary: A protected server publishes Protected Resource Metadata.
  level: must
  binds: server
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-location/1, basic/authorization/index#overview/3]
  2025-11-25: [basic/authorization#overview/3, basic/authorization#authorization-server-location/1]

- summary: That metadata lists one or more `authorization_servers`.
  level: must
  binds: server
  2026-07-28: [basic/authorization/authorization-server-discovery#authorization-server-location/2]
  2025-11-25: [basic/authorization#authorization-server-location/2]

- summary: The metadata is found through the 401 challenge or at a well-known URI.
  level: must
  binds: server
  2026-07-28: [basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements/1]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/1]

- summary: A challenge names the scopes that are needed.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#scope-selection-strategy/1]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/4]

- summary: A server builds the scopes of its challenges in a consistent way.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#scope-selection-strategy/5, basic/authorization/index#runtime-insufficient-scope-errors/4]
  2025-11-25: [basic/authorization#protected-resource-metadata-discovery-requirements/7, basic/authorization#runtime-insufficient-scope-errors/3]

- summary: A resource URI is accepted with its scheme and host in upper case.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#canonical-server-uri/2]
  2025-11-25: [basic/authorization#canonical-server-uri/2]

- summary: A token is validated before anything is done or returned.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#token-handling/1, basic/authorization/security-considerations#access-token-privilege-restriction/1, basic/authorization/security-considerations#access-token-privilege-restriction/2]
  2025-11-25: [basic/authorization#token-handling/1, basic/authorization#access-token-privilege-restriction/1, basic/authorization#access-token-privilege-restriction/2]

- summary: A server accepts only tokens issued for itself.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#token-handling/2, basic/authorization/index#token-handling/6, basic/authorization/security-considerations#token-audience-binding-and-validation/2, basic/authorization/security-considerations#access-token-privilege-restriction/3, basic/authorization/security-considerations#access-token-privilege-restriction/4]
  2025-11-25: [basic/authorization#token-handling/2, basic/authorization#token-handling/6, basic/authorization#token-audience-binding-and-validation/2, basic/authorization#access-token-privilege-restriction/3, basic/authorization#access-token-privilege-restriction/4]

- summary: A token that fails validation gets the error response of OAuth 2.1.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#token-handling/3]
  2025-11-25: [basic/authorization#token-handling/3]

- summary: An invalid or expired token gets status 401.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#token-handling/4]
  2025-11-25: [basic/authorization#token-handling/4]

- summary: A server neither takes nor relays tokens meant for others.
  level: must
  binds: server
  partly: What the server passes on to other services cannot be seen.
  2026-07-28: [basic/authorization/index#token-handling/7]
  2025-11-25: [basic/authorization#token-handling/7]

- summary: The client's token is not passed on to upstream services.
  level: must
  binds: server
  2026-07-28: [basic/authorization/security-considerations#access-token-privilege-restriction/5]
  2025-11-25: [basic/authorization#access-token-privilege-restriction/5]
  unobservable: That traffic runs between the server and services of its own choosing.

- summary: A server does not list `offline_access` among its scopes.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#refresh-tokens/4]

- summary: Authorization fails with 401 for a bad token, 403 for too little scope and 400 for a malformed request.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#error-handling/1]
  2025-11-25: [basic/authorization#error-handling/1]

- summary: Too little scope gets status 403 with an `insufficient_scope` challenge.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#runtime-insufficient-scope-errors/1]
  2025-11-25: [basic/authorization#runtime-insufficient-scope-errors/1]

- summary: That challenge names the scopes that the operation needs.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#runtime-insufficient-scope-errors/2]
  2025-11-25: [basic/authorization#runtime-insufficient-scope-errors/2]

- summary: One challenge names all the scopes that an operation needs.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#runtime-insufficient-scope-errors/3]

- summary: The choice of scopes takes the user's experience into account.
  level: should
  binds: server
  2026-07-28: [basic/authorization/index#runtime-insufficient-scope-errors/5]
  2025-11-25: [basic/authorization#runtime-insufficient-scope-errors/4]
  unobservable: It asks for thought, not for behaviour.

- summary: A broad scope is accepted where a narrower one that it implies would be.
  level: must
  binds: server
  2026-07-28: [basic/authorization/index#step-up-authorization-flow/5]
  excluded: It takes being told which scope implies which, since no metadata says.

- summary: A proxy with one upstream client id gets the user's consent for each client.
  level: must
  binds: server
  2026-07-28: [basic/authorization/security-considerations#confused-deputy-problem/1]
  2025-11-25: [basic/authorization#confused-deputy-problem/1]
  excluded: It takes a browser, and an account with the third party.

- summary: An authorization server implements OAuth 2.1 for public and confidential clients.
  level: must
  binds: authorization-server
  partly: Only a few of the requirements of OAuth 2.1 are tested.
  2026-07-28: [basic/authorization/index#overview/1]
  2025-11-25: [basic/authorization#overview/1]

- summary: An authorization server publishes OAuth or OpenID Connect metadata.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/index#overview/5]
  2025-11-25: [basic/authorization#overview/5]

- summary: A client id that is a URL is fetched.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/6]
  2025-11-25: [basic/authorization#implementation-requirements/6]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: A fetched client document is accepted only if its `client_id` is its URL.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/7]
  2025-11-25: [basic/authorization#implementation-requirements/7]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: Client documents are cached as their HTTP headers say.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/8]
  2025-11-25: [basic/authorization#implementation-requirements/8]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: A redirect URI is accepted only if the client document lists it.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/9]
  2025-11-25: [basic/authorization#implementation-requirements/9]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: A client document is accepted only if it is JSON with the required fields.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/10]
  2025-11-25: [basic/authorization#implementation-requirements/10]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: The security advice on client documents is followed.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/client-registration#implementation-requirements/11]
  2025-11-25: [basic/authorization#implementation-requirements/11]
  excluded: It would take a client document on a public HTTPS host, and mcproof listens on loopback only.

- summary: Authorization responses, errors too, carry `iss`.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/index#authorization-response-validation/2, basic/authorization/index#authorization-response-validation/5]

- summary: An authorization server that sends `iss` says so in its metadata.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/index#authorization-response-validation/3]

- summary: A later revision is expected to make `iss` mandatory.
  level: must
  binds: other
  2026-07-28: [basic/authorization/index#authorization-response-validation/6]
  unobservable: The keyword is only mentioned, and demands nothing in this revision.

- summary: Access tokens expire soon.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#token-theft/2]
  2025-11-25: [basic/authorization#token-theft/2]

- summary: A public client's refresh token is replaced on each use.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#token-theft/3]
  2025-11-25: [basic/authorization#token-theft/3]

- summary: An authorization server's endpoints use HTTPS.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#communication-security/2]
  2025-11-25: [basic/authorization#communication-security/2]

- summary: OpenID Connect metadata lists `code_challenge_methods_supported`.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#authorization-code-protection/8]
  2025-11-25: [basic/authorization#authorization-code-protection/8]

- summary: A redirect URI is accepted only if it equals a registered one.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#open-redirection/2]
  2025-11-25: [basic/authorization#open-redirection/2]

- summary: An authorization server guards against redirecting to untrusted places.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#open-redirection/4]
  2025-11-25: [basic/authorization#open-redirection/4]

- summary: A browser is redirected without asking only to a trusted URI.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#open-redirection/5]
  2025-11-25: [basic/authorization#open-redirection/5]

- summary: The risks of client documents are weighed.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#client-id-metadata-document-security/1]
  2025-11-25: [basic/authorization#client-id-metadata-document-security/1]
  unobservable: It asks for thought, not for behaviour.

- summary: The risk of request forgery in fetching client documents is weighed.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#authorization-server-abuse-protection/1]
  2025-11-25: [basic/authorization#authorization-server-abuse-protection/1]
  unobservable: It asks for thought, not for behaviour.

- summary: The user is warned when a client redirects only to localhost.
  level: should
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#localhost-redirect-uri-risks/1]
  2025-11-25: [basic/authorization#localhost-redirect-uri-risks/1]
  unobservable: It concerns the consent page that a person reads.

- summary: The user sees the host of the redirect URI.
  level: must
  binds: authorization-server
  2026-07-28: [basic/authorization/security-considerations#localhost-redirect-uri-risks/2]
  2025-11-25: [basic/authorization#localhost-redirect-uri-risks/2]
  excluded: It takes reading the consent page in a browser.
