auth/audience:
  layer: deployment
  impact: Any other service that a user signs in to can replay that user's token here.
  fix: Refuse with 401 every token whose `aud` is not this server's canonical URL.
auth/audience-case:
  layer: deployment
  impact: A client that writes the scheme in capitals gets a valid token that is then refused.
  fix: Lower the case of the scheme and host before comparing `aud` with the server's URL.
auth/challenge:
  layer: deployment
  impact: Clients do not start a sign-in, so users see only an error.
  fix: 'Answer a request without a token with 401 and `WWW-Authenticate: Bearer resource_metadata="URL"`.'
auth/challenge-scope:
  layer: deployment
  impact: Clients have to guess the scopes, and ask users for all of them or too few.
  fix: Add `scope="..."` with the scopes that are needed to the `WWW-Authenticate` header.
auth/elicitation-of-another:
  layer: deployment
  impact: One user can answer a question, or give a consent, in another user's name.
  fix: Store the token's subject with each elicitation, and take an answer only from that subject.
auth/every-method:
  layer: deployment
  impact: Anyone can read the server's lists or listen to its events without signing in.
  fix: Put the token check in front of the whole MCP endpoint, for every HTTP and JSON-RPC method.
auth/every-request:
  layer: deployment
  impact: Whoever learns a session id can act as its user, also after the token has expired.
  fix: Validate the token of each request, and never take a session id as proof of identity.
auth/expiry:
  layer: deployment
  impact: A stolen or revoked token keeps working without end.
  fix: Check `exp` and `nbf` on every request, and answer 401 outside them.
auth/insufficient-scope:
  layer: deployment
  impact: Clients cannot ask the user for the missing permission, so the operation just fails.
  fix: 'Answer 403 with `WWW-Authenticate: Bearer error="insufficient_scope", scope="..."`.'
auth/invalid-token:
  layer: deployment
  impact: Either a made-up token gets in, or a client with a bad one is never told to sign in again.
  fix: Verify the token with its issuer's keys or by introspection, and answer 401 if that fails.
auth/issuer-announces-iss:
  layer: deployment
  impact: Clients cannot insist on `iss`, so an attacker can strip it and mix up issuers.
  fix: Set `authorization_response_iss_parameter_supported` to true in the authorization server's metadata.
auth/issuer-exact-redirect:
  layer: deployment
  impact: An attacker can have a user's authorization code sent to an address of their own.
  fix: Compare `redirect_uri` with the registered URIs as whole strings, apart from a loopback port.
auth/issuer-https:
  layer: deployment
  impact: Codes, tokens and passwords cross the network in the clear.
  fix: Serve every endpoint of the authorization server over HTTPS, and list those URLs in its metadata.
auth/issuer-made-up-code:
  layer: deployment
  impact: Anyone can get a token without signing in.
  fix: Look the code up at the token endpoint, and answer `invalid_grant` if it is unknown or used.
auth/issuer-metadata:
  layer: deployment
  impact: Clients cannot find the sign-in endpoints, or refuse them as another issuer's.
  fix: Publish `/.well-known/oauth-authorization-server` with an `issuer` identical to the entry in `authorization_servers`.
auth/issuer-open-redirect:
  layer: deployment
  impact: Phishing links can pass through your sign-in domain to any site.
  fix: Show an error page, without a redirect, when the client id or the redirect URI is unknown.
auth/issuer-pkce:
  layer: deployment
  impact: Conforming clients refuse to sign in at all.
  fix: Support PKCE, and list `S256` in `code_challenge_methods_supported`.
auth/issuer-rotates:
  layer: deployment
  impact: A stolen refresh token can be used for as long as the real one, unnoticed.
  fix: Turn on refresh token rotation for public clients.
auth/issuer-sends-iss:
  layer: deployment
  impact: A client that uses several issuers can be tricked into giving this one's code to another.
  fix: Add the `iss` parameter to every authorization response, errors included.
auth/issuer-short-lived:
  layer: deployment
  impact: A leaked access token stays useful for a long time.
  fix: Shorten the lifetime of access tokens, and let clients renew them with refresh tokens.
auth/metadata-published:
  layer: deployment
  impact: Clients cannot find out where to sign in.
  fix: Serve `/.well-known/oauth-protected-resource` without a token, and name it in the challenge's `resource_metadata`.
auth/metadata-resource:
  layer: deployment
  impact: Clients discard the metadata as another server's, and the sign-in stops.
  fix: Set `resource` to the public URL that clients use, not the address behind a proxy.
auth/metadata-valid:
  layer: deployment
  impact: Clients find no authorization server to send the user to.
  fix: Give the metadata a `resource` and a non-empty `authorization_servers` list of issuer URLs.
auth/no-offline-access:
  layer: deployment
  impact: Users are asked for lasting access that the server itself has no use for.
  fix: Remove `offline_access` from the challenge and from `scopes_supported`.
auth/profile:
  layer: deployment
  impact: Hosts cannot sign users in by themselves, so each user has to paste a token.
  fix: Publish Protected Resource Metadata that names an OAuth authorization server.
auth/public-list-is-shared:
  layer: application
  impact: A shared cache shows one user's list to another.
  fix: Set `cacheScope` to `private` on a list that depends on who asks.
auth/required:
  layer: deployment
  impact: Anyone who can reach the address can use the tools and read the resources.
  fix: Require a token on the MCP endpoint, unless all that it offers is meant to be public.
auth/scope-challenge-suffices:
  layer: deployment
  impact: Users are sent through consent again and again for one operation.
  fix: Name all the scopes that the operation needs in the first challenge.
auth/session-of-another:
  layer: deployment
  impact: A signed-in user who learns a session id can take over another user's session.
  fix: Store the token's subject with the session, and refuse requests from any other.
auth/signature:
  layer: deployment
  impact: Anyone can write a token for any user.
  fix: 'Verify each token''s signature against the issuer''s keys, and refuse `alg: none`.'
auth/state-of-another:
  layer: deployment
  impact: One user can continue another user's request, with the answers that it has gathered.
  fix: Put the token's subject in the signed `requestState`, and compare it on each retry.
auth/task-of-another:
  layer: deployment
  impact: A user who learns a task's id can read another user's result.
  fix: Store the token's subject with the task, and treat the task as unknown to any other.
auth/task-of-another-context:
  layer: deployment
  impact: One user can list, read or cancel the tasks of another.
  fix: Store the authorization context with each task, and filter every `tasks/*` method by it.
auth/token-in-query:
  layer: deployment
  impact: Clients can put tokens in URLs, from where they reach logs and browser histories.
  fix: Read the token from the `Authorization` header only.
auth/token-issuer:
  layer: deployment
  impact: A token of another tenant or issuer that shares the keys is let in.
  fix: Compare the token's `iss` with the authorization server that you trust.
