dpop/bound-as-bearer:
  layer: deployment
  impact: A stolen token works without its key.
  fix: Refuse a token that has `cnf.jkt` unless it comes under the scheme `DPoP`, with a proof.
dpop/challenge:
  layer: deployment
  impact: Clients have to guess which kind of key to make.
  fix: "Add `algs=\"ES256 ...\"` to the `DPoP` challenge."
dpop/fresh-proof:
  layer: protocol
  impact: Servers that demand DPoP refuse the requests.
  fix: Sign a new proof for each request, with a new `jti`, its method and URL, the time, and the token's hash as `ath`.
dpop/issuer-algorithms:
  layer: deployment
  impact: Clients do not learn that they can get bound tokens, or with which keys.
  fix: List the asymmetric algorithms for proofs in `dpop_signing_alg_values_supported`.
dpop/issuer-nonce:
  layer: protocol
  impact: The client gets no token from authorization servers that use nonces.
  fix: On `use_dpop_nonce`, repeat the token request with the value of `DPoP-Nonce` as the proof's `nonce`.
dpop/proof-checked:
  layer: deployment
  impact: A stolen token or proof can be used by someone without the key.
  fix: Make each check of RFC 9449, section 4.3, and refuse with 401 and `invalid_dpop_proof`.
dpop/scheme:
  layer: protocol
  impact: Servers refuse a bound token that comes as a bearer token.
  fix: "Send `Authorization: DPoP` where the `token_type` is `DPoP`."
dpop/server-nonce:
  layer: protocol
  impact: The client cannot use servers that demand nonces.
  fix: On a 401 with `use_dpop_nonce`, repeat the request with that server's `DPoP-Nonce` as the proof's `nonce`.
dpop/token-request:
  layer: protocol
  impact: The client gets no bound token.
  fix: Send a proof of the type `dpop+jwt` with the token request, for POST and the URL of the token endpoint.
