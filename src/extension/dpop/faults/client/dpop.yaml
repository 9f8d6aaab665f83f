# Faults in how the reference client uses DPoP.

- {name: dpop/token-request, about: Names only the origin in its proofs., waive: dpop-proof-url}
- {name: dpop/scheme, about: Sends a bound token as a bearer token., waive: dpop-scheme}
- {name: dpop/fresh-proof, about: Gives all proofs for one URL the same jti., waive: dpop-fresh-id}
- {name: dpop/no-token-hash, about: Leaves ath out of its proofs., proves: dpop/fresh-proof, waive: dpop-token-hash}
- {name: dpop/issuer-nonce, about: Ignores the nonce of an authorization server., waive: dpop-issuer-nonce}
- {name: dpop/server-nonce, about: Ignores the nonce of a server., waive: dpop-server-nonce}
