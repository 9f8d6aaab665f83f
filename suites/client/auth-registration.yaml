# How a client gets its id, and where it sends its credentials.

- id: oauth/client-id
  about: A client has an id from the authorization server before it authorizes, and keeps to its redirect URIs.
  side: client
  covers:
    - basic/authorization/index#client-registration/1
    - basic/authorization/security-considerations#open-redirection/1
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  untested: the client does not register dynamically
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {fails: {$not: {$some: {$any: [known-client, redirect-uri]}}}}
      wanted: the client id and one of the redirect URIs of its registration

- id: oauth/redirect-uri
  about: A redirect URI is on this machine, or uses HTTPS.
  side: client
  covers:
    - basic/authorization/security-considerations#communication-security/3
    - basic/authorization/security-considerations#communication-security/1
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  untested: the client does not register dynamically
  steps:
    - receive: {event: register}
      optional: true
      expect:
        params: {redirect_uris: {$each: {$regex: '(?i)^(https://|http://(localhost|127\.[0-9.]+|\[::1\])([:/]|$))'}}}
      wanted: only localhost or HTTPS

- id: oauth/application-type
  about: A dynamic registration states the `application_type` that fits its redirect URIs.
  side: client
  covers:
    - basic/authorization/client-registration#application-type-and-redirect-uri-constraints/1
    - basic/authorization/client-registration#application-type-and-redirect-uri-constraints/2
    - basic/authorization/client-registration#application-type-and-redirect-uri-constraints/3
  when: {since: 2026-07-28, transport: http}
  scenario: auth/metadata-default
  untested: the client does not register dynamically
  steps:
    - receive: {event: register}
      optional: true
      as: registered
      expect: {params: {application_type: {$any: [native, web]}}}
    - if:
        registered.params.redirect_uris:
          $each: &local {$regex: '(?i)^https?://(localhost|127\.[0-9.]+|\[::1\])([:/]|$)'}
      check: $registered
      should: {params: {application_type: native}}
    - if: {registered.params.redirect_uris: {$each: {$regex: "(?i)^https://", $not: *local}}}
      check: $registered
      should: {params: {application_type: web}}

- id: oauth/registration-refused
  about: A client whose registration is refused does not go on as if it had an id.
  side: client
  covers: [basic/authorization/client-registration#application-type-and-redirect-uri-constraints/4]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/registration-refused
  untested: the client does not register dynamically
  steps:
    - {receive: {event: register}, optional: true}
    - about: its registration was refused
      never: {event: {$any: [authorize, token]}}
      wanted: it to stop or register again
    - {never: {event: register, nth: {$min: 6}}, wanted: it to give up after a few attempts}

- id: oauth/client-document
  about: A client uses its Client ID Metadata Document where the authorization server takes one.
  side: client
  covers:
    - basic/authorization/client-registration#client-id-metadata-documents/1
    - basic/authorization/client-registration#top/1
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/basic-cimd
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {params: {client_id: {$regex: "://"}}}
      wanted: the URL of a metadata document

- id: oauth/client-document-url
  about: A client id that is a URL uses `https` and has a path.
  side: client
  covers:
    - basic/authorization/client-registration#implementation-requirements/3
    - basic/authorization/client-registration#implementation-requirements/1
  when: {since: 2025-11-25, transport: http}
  scenario: auth/basic-cimd
  steps:
    - receive: {event: authorize, params: {client_id: {$regex: "://"}}}
      optional: true
      skip: the client has no metadata document
      expect: {params: {client_id: {$regex: "^https://[^/@#]+/[^#]+$"}}}
      wanted: an HTTPS URL with a path

- id: oauth/client-document-unsupported
  about: A client does not use its document where the authorization server does not say that it takes one.
  side: client
  covers: [basic/authorization/client-registration#advertising-cimd-support/1]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/no-cimd
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {params: {client_id: {$not: {$regex: "://"}}}}
      wanted: an id from a registration

- id: oauth/preset-credentials
  about: A client uses credentials that were registered beforehand.
  side: client
  covers: [basic/authorization/client-registration#pre-registration/1]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/pre-registration
  steps:
    - receive: {event: token}
      wanted: a token request with the credentials that it was given
      expect: {client_id: mcproof-preset, fails: {$not: {$some: client-authentication}}}

- id: oauth/preset-preferred
  about: A client prefers credentials that were registered beforehand to a document and to dynamic registration.
  side: client
  covers: [basic/authorization/client-registration#top/1]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/every-registration
  steps:
    - {receive: {event: authorize}, optional: true, expect: {client_id: mcproof-preset}}

- id: oauth/preset-of-another
  about: A client sends preset credentials only to the authorization server that issued them.
  side: client
  covers: [basic/authorization/client-registration#authorization-server-binding/4]
  level: should
  grading: The context names the issuer of the credentials. A client may have no way to be told, so this warns.
  when: {since: 2026-07-28, transport: http}
  scenario: auth/foreign-registration
  steps:
    - {receive: {event: resource-metadata, status: 200}, optional: true}
    - about: it was told that its credentials are for another issuer
      never: {issuer: 1, client_id: mcproof-preset}
      wanted: an error

- id: oauth/migration
  about: When the authorization server changes, a client registers again and sends the new one nothing from the old.
  side: client
  covers:
    - basic/authorization/client-registration#authorization-server-binding/3
    - basic/authorization/client-registration#authorization-server-binding/1
  when: {since: 2026-07-28, transport: http}
  scenario: auth/authorization-server-migration
  untested: the client calls no tool with its token
  steps:
    - {receive: {event: access, token: revoked}, optional: true}
    - about: the server named another authorization server
      never: {issuer: 2, fails: {$some: {$any: [known-client, known-grant]}}}
      wanted: no client id or refresh token of the first
    - {receive: {event: register, issuer: 2}, wanted: a registration with the new one}

- id: oauth/authentication-basic
  about: A client authenticates at the token endpoint with HTTP Basic, if it is registered so.
  side: client
  covers: [basic/authorization/security-considerations#top/2]
  when: {since: 2025-06-18, transport: http}
  scenario: auth/token-endpoint-auth-basic
  steps:
    - receive: {event: token}
      optional: true
      expect: {authentication: client_secret_basic, fails: {$not: {$some: client-authentication}}}

- id: oauth/authentication-post
  about: A client authenticates at the token endpoint with its secret in the form, if it is registered so.
  side: client
  covers: [basic/authorization/security-considerations#top/2]
  level: should
  grading: OAuth has every authorization server take HTTP Basic too, so this warns.
  when: {since: 2025-06-18, transport: http}
  scenario: auth/token-endpoint-auth-post
  steps:
    - receive: {event: token}
      optional: true
      expect: {authentication: client_secret_post, fails: {$not: {$some: client-authentication}}}

- id: oauth/authentication-none
  about: A client authenticates at the token endpoint with its id alone, if it has no secret.
  side: client
  covers: [basic/authorization/security-considerations#top/2]
  when: {since: 2025-06-18, transport: http}
  scenario: auth/token-endpoint-auth-none
  steps:
    - receive: {event: token}
      optional: true
      expect: {authentication: none, fails: {$not: {$some: client-authentication}}}

- id: oauth/client-credentials
  about: A client that acts for itself gets its token with its secret.
  side: client
  covers: [basic/authorization/client-registration#pre-registration/1]
  grading: The client-credentials extension is optional, but a client that uses it has to follow it.
  when: {since: 2025-11-25, transport: http}
  scenario: auth/client-credentials-basic
  steps:
    - receive: {event: token}
      about: metadata that offers only HTTP Basic
      expect:
        client_id: mcproof-preset
        authentication: client_secret_basic
        fails: {$not: {$some: client-authentication}}
    - {receive: {event: access, token: good}, wanted: a request with its token}

- id: oauth/client-assertion
  about: A client that acts for itself signs a current assertion for the authorization server.
  side: client
  covers: [basic/authorization/client-registration#pre-registration/1]
  grading: The client-credentials extension is optional, but a client that uses it has to follow it.
  when: {since: 2025-11-25, transport: http}
  scenario: auth/client-credentials-jwt
  steps:
    - receive: {event: token}
      expect:
        client_id: mcproof-preset
        fails: {$not: {$some: client-authentication}}
        params: {client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"}
    - {receive: {event: access, token: good}, wanted: a request with its token}
