# The authorization request, the response that a client has to check, and the token request.

- id: oauth/pkce
  about: A client protects its code with PKCE, by the method S256.
  side: client
  covers:
    - basic/authorization/security-considerations#authorization-code-protection/1
    - basic/authorization/security-considerations#authorization-code-protection/3
    - basic/authorization/index#security-considerations/1
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - receive: {event: authorize}
      optional: true
      expect: {params: {code_challenge: {$type: string}, code_challenge_method: S256}}
    - receive: {event: token}
      optional: true
      expect: {params: {code_verifier: {$regex: "^[A-Za-z0-9._~-]{43,128}$"}}, fails: {$not: {$some: code-verifier}}}
      wanted: the verifier of its challenge, of 43 to 128 characters

- id: oauth/resource
  about: The authorization request and the token request both name the server as their `resource`.
  side: client
  covers:
    - basic/authorization/index#resource-parameter-implementation/1
    - basic/authorization/index#resource-parameter-implementation/3
    - basic/authorization/index#resource-parameter-implementation/4
    - basic/authorization/index#canonical-server-uri/4
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - receive: {event: authorize}
      optional: true
      as: asked
      expect: &names-server
        params: {resource: {$any: [$asked.server, "${asked.server}/", $asked.origin, "${asked.origin}/"]}}
      wanted: the server's URL
    - {receive: {event: token}, optional: true, expect: *names-server, wanted: the server's URL}

- id: oauth/resource-exact
  about: The `resource` that a client asks for is the whole URL of the server, with no slash added.
  side: client
  covers: [basic/authorization/index#canonical-server-uri/1, basic/authorization/index#canonical-server-uri/3]
  level: should
  when: {since: 2025-06-18, transport: http}
  scenario: auth/metadata-default
  steps:
    - receive: {event: authorize}
      optional: true
      as: asked
      given: {params: {resource: {$any: [$asked.server, "${asked.server}/", $asked.origin, "${asked.origin}/"]}}}
      expect: {params: {resource: $asked.server}}

- id: oauth/resource-as-published
  about: A client adds no slash to a `resource` that the metadata gives without a path.
  side: client
  covers: [basic/authorization/index#canonical-server-uri/3]
  level: should
  when: {since: 2025-11-25, transport: http}
  scenario: auth/metadata-var2
  steps:
    - receive: {event: authorize}
      optional: true
      as: asked
      about: metadata whose resource is the server's origin
      expect: {params: {resource: {$not: {$any: ["${asked.origin}/", "${asked.server}/"]}}}}
      wanted: the resource as it was published, without a slash

- id: oauth/state
  about: A client sends a `state`, and drops a response that has another.
  side: client
  covers: [basic/authorization/security-considerations#open-redirection/3]
  level: should
  when: {since: 2025-06-18, transport: http}
  scenario: auth/state-wrong
  steps:
    - {receive: {event: authorize}, optional: true, expect: {params: {state: {$type: string}}}}
    - {about: a response with the wrong state, never: {event: token}, wanted: no token request}

- id: oauth/iss-right
  about: A client redeems a code that comes with the right `iss`.
  side: client
  covers:
    - basic/authorization/index#authorization-response-validation/4
    - basic/authorization/index#authorization-response-validation/1
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-supported
  steps:
    - {receive: {event: authorize}, optional: true}
    - {receive: {event: token}, wanted: a token request}

- id: oauth/iss-unpromised
  about: A client redeems a code without `iss` if the metadata promised none.
  side: client
  covers: [basic/authorization/index#authorization-response-validation/4]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-not-advertised
  steps:
    - {receive: {event: authorize}, optional: true}
    - {receive: {event: token}, wanted: a token request}

- id: oauth/iss-missing
  about: A client drops a code without `iss` if the metadata promised one.
  side: client
  covers: [basic/authorization/index#authorization-response-validation/4]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-supported-missing
  steps:
    - {receive: {event: authorize}, optional: true}
    - {about: a response without the promised iss, never: {event: token}, wanted: no token request}

- id: oauth/iss-wrong
  about: A client drops a code whose `iss` is not the issuer that it asked.
  side: client
  covers:
    - basic/authorization/index#authorization-response-validation/4
    - basic/authorization/index#authorization-response-validation/1
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-wrong-issuer
  steps:
    - {receive: {event: authorize}, optional: true}
    - {about: a response from another issuer, never: {event: token}, wanted: no token request}

- id: oauth/iss-wrong-unpromised
  about: A client checks an `iss` that the metadata did not promise, too.
  side: client
  covers: [basic/authorization/index#authorization-response-validation/4]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-unexpected
  steps:
    - {receive: {event: authorize}, optional: true}
    - {about: a response from another issuer, never: {event: token}, wanted: no token request}

- id: oauth/iss-exact
  about: A client compares `iss` exactly, without normalizing it.
  side: client
  covers: [basic/authorization/index#authorization-response-validation/7]
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-normalized
  steps:
    - {receive: {event: authorize}, optional: true}
    - {about: a response whose iss had a slash added, never: {event: token}, wanted: no token request}

- id: oauth/iss-of-error
  about: A client does not show the description of an error from another issuer.
  side: client
  covers: [basic/authorization/index#authorization-response-validation/8]
  level: should
  grading: Only the client's standard error and a driver's report are seen. They may be a log, so this warns.
  when: {since: 2026-07-28, transport: http}
  scenario: auth/iss-wrong-error
  steps:
    - {receive: {event: authorize}, optional: true}
    - about: an error from another issuer
      receive: {event: done}
      optional: true
      expect: {said: {$not: {$regex: mcproof-forged-words}}}
      wanted: no error_description in its output
