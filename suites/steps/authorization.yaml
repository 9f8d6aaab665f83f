# The named steps of cases for protected servers, which `do` takes.

require-bearer:
  about: Skips the case unless the server needs a bearer token from the first request on.
  steps:
    - {check: $auth.bearer, given: true, skip: the server asks for no bearer token}
    - {check: $auth.open, given: false, skip: the server lets a client without a token begin}

require-good-token:
  about: Goes on only if the server accepts a correct token from mcproof's own issuer. Gives its `token` and `claims`.
  steps:
    - do: require-bearer
    - {mint: {}, as: it}
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: "${auth.scheme} ${it.token}"}
      given: {result: {}}
      untested: the server does not take a good token from {issuer}; see docs/authorization.md

require-second-principal:
  about: Goes on only if the server accepts the tokens of two principals. Gives the `headers` of the second.
  steps:
    - do: require-good-token
    - {mint: {claims: {sub: mcproof-other, client_id: mcproof-other}}, as: other}
    - {check: {headers: {Authorization: "${auth.scheme} ${other.token}"}}, as: it}
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: $it.headers
      given: {result: {}}
      untested: the server does not take a token from {issuer} for a second principal
    - {when: {until: 2025-11-25}, http: DELETE, headers: $it.headers}

expect-401:
  about: Opens a connection with this `token`, which findings call `what`, and expects status 401. Gives the reply.
  with: [token, what]
  steps:
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: "${auth.scheme} ${token}"}
      about: ${auth.opening} with ${what}
      as: it
      expect: {status: 401}

require-code-flow:
  about: Goes on only if the metadata of this `issuer`, an item of `$issuers`, has an authorization endpoint.
  with: [issuer]
  steps:
    - check: $issuer.metadata
      given: $present
      untested: the metadata of the authorization server could not be fetched; name a private one with --issuer
    - check: $issuer.metadata.authorization_endpoint
      given: {$type: string}
      skip: the authorization server has no users

require-login:
  about: Goes on only if mcproof has logged in with an authorization code. Gives that item of `$login`.
  steps:
    - {check: $issuers, given: {$not: []}, skip: "the server names no authorization server, or only mcproof's own"}
    - pick: $login
      where: {redirect_uri: {$type: string}}
      untested: it takes a client of the authorization server; use --login
      as: it

provoke-redirect:
  about: >-
    Sends an authorization request with an unknown response type for this `client` and redirect `uri`. The server of
    this `metadata` redirects with an error at once if it accepts the URI. Gives the reply.
  with: [metadata, client, uri]
  steps:
    - fetch:
        url: $metadata.authorization_endpoint
        query:
          response_type: mcproof
          client_id: $client
          redirect_uri: $uri
          code_challenge: mcproof-mcproof-mcproof-mcproof-mcproof-pkc
          code_challenge_method: S256
          state: mcproof
      as: it
