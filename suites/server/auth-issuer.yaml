# The authorization servers that a server names. They get a few requests that change nothing.

- id: auth/issuer-metadata
  about: An authorization server has OAuth or OpenID Connect metadata, under the very name that the server gives it.
  covers: [basic/authorization/index#overview/5]
  grading: A client has to drop metadata whose `issuer` differs in any way, even by a last slash.
  when: {since: 2025-06-18, transport: http}
  anonymous: true
  untested: &unknown the metadata of the authorization server could not be fetched; name a private one with --issuer
  steps:
    - for: {server: $issuers}
      where: {listed: true}
      skip: &none the server names no authorization server, or only mcproof's own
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
  when: &http {since: 2025-03-26, transport: http}
  anonymous: true
  steps:
    - for: {server: $issuers}
      skip: *none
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
  untested: *unknown
  steps:
    - for: {server: $issuers}
      skip: *none
      steps:
        - &known {check: $server.metadata, given: $present}
        - &interactive
          check: $server.metadata.authorization_endpoint
          given: {$type: string}
          skip: the authorization server has no users
        - check: $server.metadata.code_challenge_methods_supported
          about: code_challenge_methods_supported at ${server.url}
          expect: {$some: S256}

- id: auth/issuer-made-up-code
  about: An authorization server gives no token for a code that it never issued.
  covers: [basic/authorization/index#overview/1]
  when: *http
  anonymous: true
  untested: *unknown
  steps:
    - for: {server: $issuers}
      skip: *none
      steps:
        - *known
        - *interactive
        - fetch:
            url: $server.metadata.token_endpoint
            form:
              grant_type: authorization_code
              code: mcproof-no-such-code
              code_verifier: &verifier mcproof-mcproof-mcproof-mcproof-mcproof-pkc
              client_id: mcproof-no-such-client
              redirect_uri: &elsewhere https://mcproof.invalid/callback
          about: a token request with a made-up client and code
          given: {$any: [{status: {$any: [400, 401]}}, {json: {$any: [{error: $present}, {access_token: $present}]}}]}
          as: answer
        - if: {answer.json.access_token: $present}
          check: an access token
          about: the answer to a token request with a made-up client and code
          expect: a refusal

- id: auth/issuer-open-redirect
  about: An authorization server sends nobody to the address that an unknown client names.
  covers:
    - basic/authorization/security-considerations#open-redirection/4
    - basic/authorization/security-considerations#open-redirection/5
  when: *http
  anonymous: true
  untested: *unknown
  steps:
    - for: {server: $issuers}
      skip: *none
      steps:
        - *known
        - *interactive
        - fetch:
            url: $server.metadata.authorization_endpoint
            query: &request
              response_type: mcproof
              client_id: mcproof-no-such-client
              redirect_uri: *elsewhere
              code_challenge: *verifier
              code_challenge_method: S256
              state: mcproof
          about: an authorization request from an unknown client
          as: answer
          given: {status: {$not: 404}}
        - check: $answer.redirect.to
          about: where an authorization request from an unknown client is redirected
          expect: {$not: *elsewhere}

# An unknown response type makes an authorization server redirect at once, if it accepts the redirect URI.
- id: auth/issuer-exact-redirect
  about: An authorization server redirects only to a URI that the client has registered.
  covers: [basic/authorization/security-considerations#open-redirection/2]
  when: *http
  untested: &needs-login it takes a client of the authorization server; use --login
  steps:
    - &foreign {check: $issuers, given: {$not: []}, skip: *none}
    - for: {session: $login}
      where: &by-code {redirect_uri: {$type: string}}
      steps:
        - &provoke-error
          fetch:
            url: $session.metadata.authorization_endpoint
            query: {$merge: [*request, {client_id: $session.client_id, redirect_uri: $session.redirect_uri}]}
          as: control
        - check: $control.redirect.to
          given: $session.redirect_uri
          skip: the authorization server redirects no errors
        - for:
            other:
              - {subject: another host, uri: *elsewhere}
              - {subject: a longer path, uri: "${session.redirect_uri}/mcproof"}
          steps:
            - fetch:
                url: $session.metadata.authorization_endpoint
                query: {$merge: [*request, {client_id: $session.client_id, redirect_uri: $other.uri}]}
              as: answer
            - check: $answer.redirect.to
              about: where a request is redirected whose redirect URI has ${other.subject} than the registered one
              expect: {$not: $other.uri}

- id: auth/issuer-sends-iss
  about: An authorization server names itself in its responses, errors too.
  covers: [basic/authorization/index#authorization-response-validation/2]
  level: should
  when: &modern {since: 2026-07-28, transport: http}
  untested: *needs-login
  steps:
    - *foreign
    - for: {session: $login}
      where: *by-code
      steps:
        - {check: $session.iss, about: the iss of the authorization response, expect: $session.metadata.issuer}
        - *provoke-error
        - if: {control.redirect.to: $session.redirect_uri}
          check: $control.redirect.params.iss
          about: the iss of an error response
          expect: $session.metadata.issuer

- id: auth/issuer-announces-iss
  about: An authorization server that sends `iss` says so in its metadata.
  covers: [basic/authorization/index#authorization-response-validation/3]
  when: *modern
  untested: *needs-login
  steps:
    - *foreign
    - for: {session: $login}
      where: *by-code
      steps:
        - {check: $session.iss, given: {$type: string}, skip: the authorization server sends no iss}
        - check: $session.metadata.authorization_response_iss_parameter_supported
          about: authorization_response_iss_parameter_supported
          expect: true

- id: auth/issuer-short-lived
  about: An access token expires soon.
  covers: [basic/authorization/security-considerations#token-theft/2]
  level: should
  grading: No number is given, so only a life of more than a day warns.
  when: *http
  untested: it takes a token with a stated lifetime; use --login or --client-secret-env
  steps:
    - *foreign
    - for: {session: $login}
      where: {lifetime: {$type: integer}}
      check: $session.lifetime
      about: the expires_in of the access token
      expect: {$max: 86400}

- id: auth/issuer-rotates
  about: A public client gets a new refresh token each time that it uses one.
  covers: [basic/authorization/security-considerations#token-theft/3]
  when: {since: 2025-06-18, transport: http}
  untested: *needs-login
  steps:
    - *foreign
    - for: {session: $login}
      steps:
        - {check: $session.refreshed, given: {$type: string}, skip: no public client has a refresh token that works}
        - {check: $session.refreshed, about: the refresh token after a refresh, expect: a new one}
