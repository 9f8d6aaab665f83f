# The authorization servers that a server names. They get a few requests that change nothing.

- id: auth/issuer-metadata
  about: An authorization server has OAuth or OpenID metadata, with exactly the `issuer` that the server names.
  covers: [basic/authorization/index#overview/5]
  grading: A client has to drop metadata whose `issuer` differs in any way, even by a last slash.
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  untested: the metadata of the authorization server could not be fetched; name a private one with --issuer
  steps:
    - for: {server: $issuers}
      where: {listed: true}
      skip: the server names no authorization server, or only mcproof's own
      steps:
        - {check: $server.unknown, given: $absent}
        - check: $server.metadata
          about: ${server.absent}, so the metadata of the authorization server
          expect: $present
        - check: $server.metadata
          about: the metadata at ${server.url}
          expect: {issuer: $server.issuer, token_endpoint: {$type: string}}

- id: auth/issuer-https
  about: An authorization server's endpoints use HTTPS.
  covers:
    - basic/authorization/security-considerations#communication-security/2
    - basic/authorization/security-considerations#communication-security/1
  grading: Traffic that stays on this machine needs no TLS.
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  steps:
    - for: {server: $issuers}
      skip: the server names no authorization server, or only mcproof's own
      steps:
        - for: {endpoint: $server.endpoints}
          where: {local: false}
          skip: the authorization server is on this machine
          check: $endpoint.url
          about: the ${endpoint.subject} of the authorization server
          expect: {$regex: "(?i)^https://"}
          wanted: an HTTPS URL

- id: auth/issuer-pkce
  about: An authorization server says that it supports PKCE with S256, or no client may use it.
  covers:
    - basic/authorization/security-considerations#authorization-code-protection/8
    - basic/authorization/index#overview/1
  when: {since: 2025-11-25, transport: http}
  anonymous: true
  steps:
    - for: {server: $issuers}
      skip: the server names no authorization server, or only mcproof's own
      steps:
        - {do: require-code-flow, with: {issuer: $server}}
        - check: $server.metadata.code_challenge_methods_supported
          about: code_challenge_methods_supported at ${server.url}
          expect: {$some: S256}

- id: auth/issuer-made-up-code
  about: An authorization server gives no token for a code that it never issued.
  covers: [basic/authorization/index#overview/1]
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  untested: the token endpoint gave neither a token nor an error of OAuth
  steps:
    - for: {server: $issuers}
      skip: the server names no authorization server, or only mcproof's own
      steps:
        - {do: require-code-flow, with: {issuer: $server}}
        - fetch:
            url: $server.metadata.token_endpoint
            form:
              grant_type: authorization_code
              code: mcproof-no-such-code
              code_verifier: mcproof-mcproof-mcproof-mcproof-mcproof-pkc
              client_id: mcproof-no-such-client
              redirect_uri: https://mcproof.invalid/callback
          about: a token request with a made-up client and code
          given: {$any: [{status: {$any: [400, 401]}}, {json: {$any: [{error: $present}, {access_token: $present}]}}]}
          as: answer
        # The finding must not quote the token.
        - if: {answer.json.access_token: $present}
          check: an access token
          about: the answer to a token request with a made-up client and code
          expect: a refusal

- id: auth/issuer-open-redirect
  about: An authorization server does not redirect to the address that an unknown client names.
  covers:
    - basic/authorization/security-considerations#open-redirection/4
    - basic/authorization/security-considerations#open-redirection/5
  when: {since: 2025-03-26, transport: http}
  anonymous: true
  untested: the authorization endpoint answered with HTTP 404
  steps:
    - for: {server: $issuers}
      skip: the server names no authorization server, or only mcproof's own
      steps:
        - {do: require-code-flow, with: {issuer: $server}}
        - do: provoke-redirect
          with: {metadata: $server.metadata, client: mcproof-no-such-client, uri: "https://mcproof.invalid/callback"}
          as: answer
        - {check: $answer.status, given: {$not: 404}}
        - check: $answer.redirect.to
          about: where an authorization request from an unknown client is redirected
          expect: {$not: "https://mcproof.invalid/callback"}

- id: auth/issuer-exact-redirect
  about: An authorization server redirects only to a URI that the client has registered.
  covers: [basic/authorization/security-considerations#open-redirection/2]
  when: {since: 2025-03-26, transport: http}
  steps:
    - {do: require-login, as: session}
    - do: provoke-redirect
      with: {metadata: $session.metadata, client: $session.client_id, uri: $session.redirect_uri}
      as: control
    - {check: $control.redirect.to, given: $session.redirect_uri, skip: the authorization server redirects no errors}
    - for:
        other:
          - {subject: another host, uri: "https://mcproof.invalid/callback"}
          - {subject: a longer path, uri: "${session.redirect_uri}/mcproof"}
      steps:
        - do: provoke-redirect
          with: {metadata: $session.metadata, client: $session.client_id, uri: $other.uri}
          as: answer
        - check: $answer.redirect.to
          about: where a request is redirected whose redirect URI has ${other.subject} than the registered one
          expect: {$not: $other.uri}

- id: auth/issuer-sends-iss
  about: An authorization server names itself in its responses, errors too.
  covers: [basic/authorization/index#authorization-response-validation/2]
  level: should
  when: {since: 2026-07-28, transport: http}
  steps:
    - {do: require-login, as: session}
    - {check: $session.iss, about: the iss of the authorization response, expect: $session.metadata.issuer}
    - do: provoke-redirect
      with: {metadata: $session.metadata, client: $session.client_id, uri: $session.redirect_uri}
      as: answer
    - if: {answer.redirect.to: $session.redirect_uri}
      check: $answer.redirect.params.iss
      about: the iss of an error response
      expect: $session.metadata.issuer

- id: auth/issuer-announces-iss
  about: An authorization server that sends `iss` says so in its metadata.
  covers: [basic/authorization/index#authorization-response-validation/3]
  when: {since: 2026-07-28, transport: http}
  steps:
    - {do: require-login, as: session}
    - {check: $session.iss, given: {$type: string}, skip: the authorization server sends no iss}
    - check: $session.metadata.authorization_response_iss_parameter_supported
      about: authorization_response_iss_parameter_supported
      expect: true

- id: auth/issuer-short-lived
  about: An access token expires soon.
  covers: [basic/authorization/security-considerations#token-theft/2]
  level: should
  grading: The specification gives no number, so only a lifetime of more than a day warns.
  when: {since: 2025-03-26, transport: http}
  untested: it takes a token with a stated lifetime; use --login or --client-secret-env
  steps:
    - {check: $issuers, given: {$not: []}, skip: "the server names no authorization server, or only mcproof's own"}
    - {pick: $login, where: {lifetime: {$type: integer}}, as: session}
    - {check: $session.lifetime, about: the expires_in of the access token, expect: {$max: 86400}}

- id: auth/issuer-rotates
  about: A public client gets a new refresh token each time that it uses one.
  covers: [basic/authorization/security-considerations#token-theft/3]
  when: {since: 2025-06-18, transport: http}
  untested: it takes a client of the authorization server; use --login
  steps:
    - {check: $issuers, given: {$not: []}, skip: "the server names no authorization server, or only mcproof's own"}
    - {pick: $login, as: session}
    - {check: $session.refreshed, given: {$type: string}, skip: no public client has a refresh token that works}
    - {check: $session.refreshed, about: the refresh token after a refresh, expect: a new one}
