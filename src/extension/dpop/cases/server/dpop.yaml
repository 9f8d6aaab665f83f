# A server that demands DPoP. The cases `auth/*` run against it too, with bound tokens and good proofs.

- id: dpop/challenge
  about: The challenge of a server that demands DPoP names the algorithms that it takes for proofs.
  covers: [ext/dpop#standards-compliance/rfc7]
  level: should
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  steps:
    - {check: $auth.scheme, given: DPoP, skip: the server does not demand DPoP}
    - do: require-bearer
    - {check: $auth.challenge.scheme, given: DPoP, skip: the server has a Bearer challenge too}
    - {check: $auth.challenge.algs, about: the algs of the DPoP challenge, expect: {$regex: \w}, wanted: some}

- id: dpop/issuer-algorithms
  about: The authorization server lists its algorithms for proofs, which are all asymmetric.
  covers: [ext/dpop#authorization-server-metadata/1, ext/dpop#authorization-server-metadata/2]
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  steps:
    - {check: $auth.scheme, given: DPoP, skip: the server does not demand DPoP}
    - {check: $issuers, given: {$not: []}, skip: "the server names no authorization server, or only mcproof's own"}
    - for: {issuer: $issuers}
      where: {metadata: $present}
      check: $issuer.metadata.dpop_signing_alg_values_supported
      about: dpop_signing_alg_values_supported in the metadata of ${issuer.issuer}
      expect: {$type: array, $length: {$min: 1}, $each: {$type: string, $not: {$regex: "^(none$|HS)"}}}
      wanted: a list of asymmetric algorithms

- id: dpop/proof-checked
  about: A request whose proof is missing or wrong in any way gets status 401.
  covers: [ext/dpop#mcp-server-validation/1, ext/dpop#mcp-server-validation/2, ext/dpop#mcp-server-validation/3]
  grading: RFC 9449 also allows 400 and makes the `error` a SHOULD, so those only warn.
  when: {since: 2025-06-18, transport: http}
  untested: it takes a token that is bound to mcproof's key; use --login, a client's secret or {issuer}
  steps:
    - {check: $auth.scheme, given: DPoP, skip: the server does not demand DPoP}
    - do: require-bearer
    - for: {flaw: $proofs}
      steps:
        - connect: {open: false}
        - request: {method: $auth.opening}
          headers: {Authorization: $flaw.authorization, DPoP: $flaw.proof}
          about: ${auth.opening} with ${flaw.subject}
          expect: {status: {$any: [400, 401]}}
          should: {status: 401, challenge: {error: $present}}
        - request: {method: $auth.opening}
          headers: {Authorization: $flaw.authorization, DPoP: $flaw.good}
          given: {result: {}}
          untested: the server refuses a good proof too, perhaps since its nonce has changed

- id: dpop/bound-as-bearer
  about: A bound token is refused as a bearer token.
  covers: [ext/dpop#standards-compliance/bearer]
  when: {since: 2025-06-18, transport: http}
  steps:
    - {check: $auth.scheme, given: DPoP, skip: the server does not demand DPoP}
    - do: require-bearer
    - {pick: $proofs, untested: "it takes a token that is bound to mcproof's key; use --login, a client's secret or {issuer}"}
    - connect: {open: false}
    - subject: as a bearer token
      request: {method: $auth.opening}
      headers: {Authorization: "Bearer ${auth.token}"}
      about: ${auth.opening} with a bound token under the scheme Bearer
      expect: {status: {$any: [400, 401]}}
