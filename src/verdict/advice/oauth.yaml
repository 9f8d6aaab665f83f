oauth/announced-metadata:
  layer: protocol
  impact: Users cannot sign in to servers whose metadata is not at the well-known URI.
  fix: Fetch the URL in the challenge's `resource_metadata` before trying any other.
oauth/application-type:
  layer: application
  impact: OpenID providers refuse to register a loopback redirect URI.
  fix: Register with `application_type` `native` for a local client, and `web` for a hosted one.
oauth/authentication-basic:
  layer: protocol
  impact: The sign-in fails at the token endpoint with `invalid_client`.
  fix: Send the id and the secret in a Basic header when the method is `client_secret_basic`.
oauth/authentication-none:
  layer: protocol
  impact: The sign-in of a public client fails at the token endpoint.
  fix: Send `client_id` in the form, with no secret and no Basic header, when the method is `none`.
oauth/authentication-post:
  layer: protocol
  impact: The sign-in fails at the token endpoint with `invalid_client`.
  fix: Send `client_id` and `client_secret` in the form when the method is `client_secret_post`.
oauth/bearer-header:
  layer: protocol
  impact: Some requests get 401 although the user has signed in.
  fix: 'Add `Authorization: Bearer` to every POST, GET and DELETE.'
oauth/client-assertion:
  layer: protocol
  impact: A service that signs in with its key gets no token.
  fix: Sign a fresh JWT with the client id as `iss` and `sub`, and the authorization server as `aud`.
oauth/client-credentials:
  layer: protocol
  impact: A service without a user gets no token.
  fix: Request the grant `client_credentials`, and authenticate with the configured secret.
oauth/client-document:
  layer: application
  impact: Users cannot sign in where there is no dynamic registration.
  fix: Use the document's URL as `client_id` when `client_id_metadata_document_supported` is true.
oauth/client-document-unsupported:
  layer: protocol
  impact: The user lands on an error page about an unknown client.
  fix: Register dynamically unless `client_id_metadata_document_supported` is true.
oauth/client-document-url:
  layer: application
  impact: Authorization servers refuse the client id.
  fix: Host the document at an `https` URL with a path, and use that URL as the id.
oauth/client-id:
  layer: protocol
  impact: The user lands on an error page in place of the sign-in.
  fix: Get a client id first, and authorize with one of the redirect URIs that it was registered with.
oauth/default-endpoints:
  layer: protocol
  impact: Users cannot sign in to servers of 2025-03-26 that publish no metadata.
  fix: Fall back to `/register`, `/authorize` and `/token` at the server's origin.
oauth/discovery:
  layer: protocol
  impact: Users get a 401 error in place of a sign-in.
  fix: On 401, read the resource metadata, and then the metadata of an authorization server that it names.
oauth/foreign-issuer:
  layer: protocol
  impact: A malicious server can pose as another issuer, and collect its codes or credentials.
  fix: Stop unless the metadata's `issuer` is identical to the one that you looked up.
oauth/foreign-resource:
  layer: protocol
  impact: A malicious server can get a token that is meant for another service.
  fix: Stop unless the metadata's `resource` is the server's URL or a path above it.
oauth/iss-exact:
  layer: protocol
  impact: A code from an issuer with a similar URL is accepted.
  fix: Compare `iss` as a plain string, without changing its case, port or trailing slash.
oauth/iss-missing:
  layer: protocol
  impact: An attacker can avoid the issuer check by removing `iss`.
  fix: Drop a response without `iss` when `authorization_response_iss_parameter_supported` is true.
oauth/iss-of-error:
  layer: protocol
  impact: An attacker can show the user any text as the sign-in's error.
  fix: Check `iss` before reading `error_description` or `error_uri`.
oauth/iss-right:
  layer: protocol
  impact: Users cannot sign in with authorization servers that send `iss`.
  fix: Decode `iss`, compare it with the recorded issuer, and go on if they are equal.
oauth/iss-unpromised:
  layer: protocol
  impact: Users cannot sign in with authorization servers that do not send `iss`.
  fix: Require `iss` only when the metadata promises it.
oauth/iss-wrong:
  layer: protocol
  impact: The user's code can be sent to an attacker's token endpoint.
  fix: Record the issuer before redirecting, and drop a response whose `iss` differs.
oauth/iss-wrong-unpromised:
  layer: protocol
  impact: A mix-up of issuers goes unnoticed although the response shows it.
  fix: Compare `iss` whenever it is present.
oauth/issuer-with-path:
  layer: protocol
  impact: Users cannot sign in with issuers that have a path for each tenant.
  fix: Try `oauth-authorization-server` and `openid-configuration` before the path, and then `openid-configuration` after it.
oauth/migration:
  layer: protocol
  impact: The old issuer's secrets go to the new one, and the sign-in fails.
  fix: Store credentials and tokens by issuer, and register again when it changes.
oauth/no-offline-access:
  layer: protocol
  impact: Strict authorization servers refuse the sign-in with `invalid_scope`.
  fix: Add `offline_access` only if the authorization server's `scopes_supported` lists it.
oauth/no-refresh-token:
  layer: protocol
  impact: The sign-in fails with authorization servers that give no refresh token.
  fix: Treat `refresh_token` as optional, and authorize again when the access token expires.
oauth/openid-metadata:
  layer: protocol
  impact: Users cannot sign in with providers that publish only OpenID metadata.
  fix: Try `/.well-known/oauth-authorization-server`, and then `/.well-known/openid-configuration`.
oauth/own-tokens-only:
  layer: protocol
  impact: A server gets a token with which it can act as the user elsewhere.
  fix: Store tokens by server and issuer, and send only the access token.
oauth/pkce:
  layer: protocol
  impact: Whoever intercepts the code can redeem it, and most authorization servers refuse the sign-in.
  fix: Send an S256 `code_challenge`, and its `code_verifier` with the token request.
oauth/pkce-unsupported:
  layer: protocol
  impact: The sign-in goes on with a code that nothing may protect.
  fix: Stop when the OAuth metadata has no `code_challenge_methods_supported`.
oauth/pkce-unsupported-openid:
  layer: protocol
  impact: The sign-in goes on with a code that nothing may protect.
  fix: Stop when the OpenID metadata has no `code_challenge_methods_supported`.
oauth/preset-credentials:
  layer: application
  impact: Users cannot sign in where clients have to be registered by hand.
  fix: Let users configure a client id and secret, and use them.
oauth/preset-of-another:
  layer: protocol
  impact: A malicious server can collect the client's secret by naming its own authorization server.
  fix: Store the issuer with preset credentials, and stop if the server names another.
oauth/preset-preferred:
  layer: protocol
  impact: The client signs in under an identity that the administrator has not approved.
  fix: Use configured credentials before a metadata document or dynamic registration.
oauth/redirect-uri:
  layer: application
  impact: The user's code crosses the network in the clear.
  fix: Use a loopback address or an `https` URL as the redirect URI.
oauth/refresh:
  layer: protocol
  impact: The refresh fails, so users have to sign in again whenever the token expires.
  fix: Register the grant `refresh_token`, and send `resource` with each refresh.
oauth/registration-refused:
  layer: protocol
  impact: The user lands on an error page, and never sees why the registration failed.
  fix: Stop and report the error when the registration does not succeed.
oauth/resource:
  layer: protocol
  impact: The token is not bound to the server, which refuses it or could use it elsewhere.
  fix: Send the server's canonical URL as `resource` in both requests.
oauth/resource-exact:
  layer: protocol
  impact: The token's audience does not match, so the server refuses it.
  fix: Send `resource` as the metadata gives it, without a slash that a URL parser adds.
oauth/root-metadata:
  layer: protocol
  impact: Users cannot sign in to servers of 2025-03-26.
  fix: Without resource metadata, fetch `/.well-known/oauth-authorization-server` from the server's origin.
oauth/scope-of-challenge:
  layer: protocol
  impact: The token lacks what the server needs, or users grant more than it needs.
  fix: Ask for exactly the `scope` of the challenge when it has one.
oauth/scope-of-metadata:
  layer: protocol
  impact: The token lacks the scopes that the server needs.
  fix: Without a `scope` in the challenge, ask for the resource's `scopes_supported`.
oauth/scope-omitted:
  layer: protocol
  impact: The authorization server refuses a scope that the client made up.
  fix: Leave `scope` out when neither the challenge nor the metadata names one.
oauth/state:
  layer: protocol
  impact: An attacker can sign the user in to the attacker's account.
  fix: Send a random `state`, and drop a response that does not repeat it.
oauth/step-up:
  layer: protocol
  impact: Operations that need more permission always fail, or earlier permissions are lost.
  fix: On 403 with `insufficient_scope`, authorize again for the old and the new scopes together.
oauth/step-up-limit:
  layer: protocol
  impact: The user is sent through consent without end.
  fix: Give up after a few authorizations for one operation.
oauth/token-in-query:
  layer: protocol
  impact: The user's token ends up in the logs of servers and proxies.
  fix: Send the token in the `Authorization` header only.
oauth/well-known-metadata:
  layer: protocol
  impact: Users cannot sign in to servers whose challenge names no metadata.
  fix: Try `/.well-known/oauth-protected-resource` with the server's path, and then without it.
oauth/resource-as-published:
  layer: protocol
  impact: An authorization server that compares the text of `resource` refuses the login.
  fix: Send `resource` as the metadata gives it, and not as a URL parser writes it again.
