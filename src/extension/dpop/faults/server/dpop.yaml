# A protected reference server demands DPoP where `bearer-tokens` is disabled.

- {name: legal/dpop, about: Takes only tokens that are bound to a key., waive: bearer-tokens}
- {name: legal/dpop-nonce, about: "Takes only bound tokens, and proofs with its nonce.", waive: [bearer-tokens, optional-nonce]}

- name: dpop/challenge
  about: Names no algorithms in its challenge.
  access: none
  waive: bearer-tokens
  effects: [{response: {status: 401}, headers: {www-authenticate: DPoP realm="mcp"}}]

- name: dpop/issuer-algorithms
  about: Its authorization server offers a symmetric algorithm for proofs.
  access: none
  waive: bearer-tokens
  effects: [{message: {issuer: $present}, set: {dpop_signing_alg_values_supported.+: HS256}}]

- {name: dpop/bound-as-bearer, about: Takes a bound token as a bearer token., access: issuer, waive: [bearer-tokens, bound-scheme]}

- &proof
  name: dpop/proof-checked
  about: Does without a proof.
  proves: dpop/proof-checked
  access: issuer
  waive: [bearer-tokens, proof-required]

- {<<: *proof, name: dpop/any-header, about: Ignores the type of a proof and a private key in it., waive: [bearer-tokens, proof-header]}
- {<<: *proof, name: dpop/any-signature, about: Verifies no signature of a proof., waive: [bearer-tokens, proof-signature]}
- {<<: *proof, name: dpop/any-key, about: Takes a proof by any key., access: login, waive: [bearer-tokens, proof-key]}
- {<<: *proof, name: dpop/any-target, about: Takes a proof for any method and URL., waive: [bearer-tokens, proof-target]}
- {<<: *proof, name: dpop/any-age, about: Takes a proof of any age., waive: [bearer-tokens, proof-age]}
- {<<: *proof, name: dpop/any-id, about: Takes a proof without an id., waive: [bearer-tokens, proof-id]}
- {<<: *proof, name: dpop/any-token, about: Takes a proof for any token., waive: [bearer-tokens, proof-token]}
- {<<: *proof, name: dpop/any-nonce, about: Demands a nonce and takes any., waive: [bearer-tokens, optional-nonce, proof-nonce]}
