# A client that uses DPoP. An entry's `flaw` says what is wrong with its proof; the request is served all the same.

- id: dpop/token-request
  about: A client that uses DPoP sends a valid proof with its token request.
  side: client
  covers: [ext/dpop#standards-compliance/rfc5, ext/dpop#algorithm-security/1]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/dpop
  steps:
    - {receive: {event: token}, optional: true, expect: {flaw: $absent}, wanted: a valid DPoP proof}

- id: dpop/scheme
  about: A client sends a bound token under the scheme `DPoP`.
  side: client
  covers: [ext/dpop#access-token-presentation/scheme]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/dpop
  steps:
    - {receive: {event: token, has_proof: true}, optional: true}
    - {receive: {event: access, is_bound: true}, wanted: a request with its token}
    - about: a token of the type DPoP
      never: {event: access, is_bound: true, scheme: {$not: DPoP}}
      wanted: the scheme DPoP in Authorization, not Bearer

- id: dpop/fresh-proof
  about: Each request with a bound token has a new and valid proof.
  side: client
  covers: [ext/dpop#access-token-presentation/proof, ext/dpop#algorithm-security/1]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/dpop
  needs: [{event: access, scheme: DPoP}]
  steps:
    - receive: {$any: [{event: access, scheme: DPoP, flaw: $present}, {event: {$any: [done, idle]}}]}
      optional: true
      expect: {flaw: $absent}
      wanted: a new and valid DPoP proof

- id: dpop/issuer-nonce
  about: A client repeats its token request with the nonce that the authorization server asks for.
  side: client
  covers: [ext/dpop#standards-compliance/rfc8]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/dpop-nonce
  steps:
    - {receive: {event: token, status: 400}, optional: true}
    - {about: the error use_dpop_nonce, receive: {event: token, status: 200, has_proof: true}, wanted: a token request with the nonce}

- id: dpop/server-nonce
  about: A client repeats its request with the nonce that the server asks for.
  side: client
  covers: [ext/dpop#standards-compliance/rfc9]
  when: {since: 2025-11-25, transport: http}
  scenario: auth/dpop-nonce
  steps:
    - {receive: {event: access, scheme: DPoP, status: 401}, optional: true}
    - about: a 401 with use_dpop_nonce
      receive: {event: access, scheme: DPoP, status: 200, has_proof: true}
      wanted: a request with the server's nonce in its proof
