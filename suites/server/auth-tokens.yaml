# Tokens from mcproof's own authorization server, each wrong in one way. A good one is shown to work first.
# A step judges a 401 or a 403 only if its `status` names it, so some patterns that allow any status list those two.

- id: auth/audience
  about: A token that was issued for another resource gets status 401.
  covers:
    - basic/authorization/index#token-handling/2
    - basic/authorization/index#token-handling/7
    - basic/authorization/index#token-handling/4
  when: {since: 2025-06-18, transport: http}
  steps:
    - {do: require-good-token, as: good}
    - for:
        flaw:
          - {subject: for another server, aud: "https://mcproof.invalid/mcp"}
          - {subject: for two other servers, aud: ["https://mcproof.invalid/mcp", "https://mcproof.invalid"]}
          - {subject: for a resource whose name only starts alike, aud: "${good.claims.aud}-mcproof"}
          - {subject: for its issuer, aud: $good.claims.iss}
          - {subject: without an audience}
      steps:
        - {mint: {claims: {aud: $flaw.aud}}, as: bad}
        - {do: expect-401, with: {token: $bad.token, what: "a token ${flaw.subject}"}}

- id: auth/audience-case
  about: A token is accepted whatever the letter case of the scheme in its audience.
  covers: [basic/authorization/index#canonical-server-uri/2]
  level: should
  when: {since: 2025-06-18, transport: http}
  steps:
    - {do: require-good-token, as: good}
    - {check: {$without: [$good.claims.aud, ^http]}, as: rest}
    - {mint: {claims: {aud: "HTTP${rest}"}}, as: upper}
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: "${auth.scheme} ${upper.token}"}
      about: ${auth.opening} with a token for ${upper.claims.aud}
      given: {status: {$any: [401, 403, $present]}}
      expect: {status: 200}

- id: auth/expiry
  about: A token that has expired, or is not yet valid, gets status 401.
  covers: [basic/authorization/index#token-handling/4]
  when: {since: 2025-03-26, transport: http}
  steps:
    - do: require-good-token
    - for:
        flaw:
          - {subject: that expired an hour ago, claims: {exp: $auth.hour-ago, iat: $auth.hour-ago}}
          - {subject: that is valid only in an hour, claims: {nbf: $auth.in-an-hour}}
      steps:
        - {mint: {claims: $flaw.claims}, as: bad}
        - {do: expect-401, with: {token: $bad.token, what: "a token ${flaw.subject}"}}

- id: auth/signature
  about: A token that its issuer did not sign gets status 401.
  covers: [basic/authorization/index#token-handling/1, basic/authorization/index#token-handling/4]
  when: {since: 2025-03-26, transport: http}
  steps:
    - do: require-good-token
    - {mint: {signature: foreign}, as: forged}
    - subject: that another key signed
      do: expect-401
      with: {token: $forged.token, what: a token that another key signed}
    - {mint: {signature: none}, as: unsigned}
    - {subject: "with `alg: none`", do: expect-401, with: {token: $unsigned.token, what: "a token with `alg: none`"}}

- id: auth/token-issuer
  about: A token that names another issuer gets status 401.
  covers: [basic/authorization/index#token-handling/7]
  level: should
  grading: It has the right signature, so this matters only where issuers share keys, as the tenants of a provider do.
  when: {since: 2025-03-26, transport: http}
  steps:
    - {do: require-good-token, as: good}
    - {mint: {claims: {iss: "${good.claims.iss}-other"}}, as: bad}
    - {subject: from another issuer, do: expect-401, with: {token: $bad.token, what: a token from another issuer}}

- id: auth/insufficient-scope
  about: A token with too little scope gets status 403, and a challenge that names what it lacks.
  covers:
    - basic/authorization/index#runtime-insufficient-scope-errors/1
    - basic/authorization/index#runtime-insufficient-scope-errors/2
    - basic/authorization/index#error-handling/1
  level: should
  grading: The table of statuses is a MUST, but the section on scopes says SHOULD, so this warns.
  when: {since: 2025-11-25, transport: http}
  steps:
    - do: require-good-token
    - {mint: {claims: {scope: "mcproof:nothing"}}, as: narrow}
    - connect: {listen: false}
    - for: {sample: {$concat: [[{method: $ping, request: {method: $ping}}], $samples]}}
      steps:
        - request: $sample.request
          headers: {Authorization: "${auth.scheme} ${narrow.token}"}
          about: ${sample.method} with a token that has none of the server's scopes
          as: refusal
          given: {status: {$any: [401, 403]}}
          skip: no request that was tried needs a scope
          expect: {status: 403}
        - check: $refusal.challenge
          about: the challenge for ${sample.method} with too little scope
          expect: {error: insufficient_scope, scope: $present, resource_metadata: $present}

- id: auth/scope-challenge-suffices
  about: A challenge names all the scopes that a request needs, and the same ones each time.
  covers:
    - basic/authorization/index#runtime-insufficient-scope-errors/3
    - basic/authorization/index#scope-selection-strategy/5
  level: should
  when: {since: 2025-11-25, transport: http}
  steps:
    - do: require-good-token
    - {mint: {claims: {scope: "mcproof:nothing"}}, as: narrow}
    - connect: {listen: false}
    - for: {sample: {$concat: [[{method: $ping, request: {method: $ping}}], $samples]}}
      steps:
        - request: $sample.request
          headers: {Authorization: "${auth.scheme} ${narrow.token}"}
          as: refusal
          given: {status: {$any: [401, 403]}, challenge: {error: insufficient_scope, scope: $present}}
          skip: no request that was tried is challenged for a scope
        - request: $sample.request
          headers: {Authorization: "${auth.scheme} ${narrow.token}"}
          about: ${sample.method} with too little scope, for the second time,
          expect: {status: {$any: [401, 403]}, challenge: {scopes: {$same: $refusal.challenge.scopes}}}
        - when: {since: 2026-07-28}
          steps:
            - {mint: {claims: {scope: $refusal.challenge.scope}}, as: widened}
            - request: $sample.request
              headers: {Authorization: "${auth.scheme} ${widened.token}"}
              about: ${sample.method} with just the scopes that its challenge had named
              given: {status: {$any: [401, 403, $present]}}
              expect: {status: {$not: 403}}
              wanted: no further challenge

- id: auth/session-of-another
  about: A session serves only the principal that opened it.
  covers: [basic/authorization/security-considerations#access-token-privilege-restriction/1]
  level: should
  grading: Only the security best practices say that a session is bound to its user, and with a SHOULD.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  steps:
    - {do: require-second-principal, as: other}
    - {connect: {listen: false}, given: {headers: {mcp-session-id: $present}}, skip: the server has no sessions}
    - request: {method: $ping}
      headers: $other.headers
      about: ${ping} in the session of another principal
      expect: {status: {$any: [401, 403, {$min: 400}]}}
      wanted: a refusal

- id: auth/state-of-another
  about: A `requestState` is refused when another principal presents it.
  covers:
    - basic/patterns/mrtr#server-requirements-basic-workflow/6
    - client/elicitation#security-considerations/1
    - client/elicitation#statefulness/3
  level: should
  grading: Only a request that refuses a changed state has shown that it verifies states.
  when: {since: 2026-07-28, transport: http}
  untested: no request that was tried has a verified requestState; allow more tools with --call
  steps:
    - {do: require-second-principal, as: other}
    - for: {call: $calls}
      where: {works: true, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
      limit: 4
      steps:
        - {request: $call.request, as: asked, given: {result: {requestState: {$length: {$min: 16}}}}}
        - retry: asked
          params: {requestState: {$altered: [$asked.result.requestState, 0.95]}}
          given: {$any: [{error: {}}, {result: {isError: true}}]}
        - retry: asked
          headers: $other.headers
          about: ${call.subject}, with the state that another principal was given,
          as: stolen
          given: {status: {$any: [401, 403, $present]}}
        # A server that asks for the input again has not used the state.
        - if: {stolen.result.resultType: {$not: input_required}}
          check: $stolen.result
          about: the result of ${call.subject} for the state that another principal was given
          expect: {$any: [$absent, {isError: true}]}
          wanted: a refusal

- id: auth/elicitation-of-another
  about: Knowing a session's id does not let one principal answer an elicitation that is meant for another.
  covers:
    - client/elicitation#security-considerations/1
    - client/elicitation#statefulness/2
    - client/elicitation#statefulness/4
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  untested: it needs {issuer}, and a tool that asks the user and may be called
  steps:
    - {do: require-second-principal, as: other}
    - {connect: {listen: false}, given: {headers: {mcp-session-id: $present}}, skip: the server has no sessions}
    - for: {call: $calls}
      where: {method: tools/call, works: true, requests: true}
      limit: 8
      steps:
        - {request: $call.request, given: {requests: {$some: {method: elicitation/create}}}}
        # The answer to the elicitation goes out with the token of the session's owner.
        - request: $call.request
          headers: $other.headers
          about: ${call.subject}, called by one principal and answered by another,
          given: {status: {$any: [401, 403, $present]}}
          expect: {$not: {requests: {$some: {method: elicitation/create}}, result: {isError: {$not: true}}}}
          wanted: a refusal

- id: auth/public-list-is-shared
  about: A list that is marked `public` is the same for every principal.
  covers: [server/utilities/caching#security-considerations/1]
  when: {since: 2026-07-28, transport: http}
  lock: changes
  untested: it needs {issuer}, and a list whose cacheScope is public
  steps:
    - {do: require-second-principal, as: other}
    - for: {list: $lists}
      where: {works: true}
      steps:
        - {request: {method: $list.method}, pages: true, as: own, given: {result: {cacheScope: public}}}
        - {request: {method: $list.method}, headers: $other.headers, pages: true, as: theirs, given: {result: {}}}
        # If the list has changed meanwhile, a difference proves nothing.
        - {request: {method: $list.method}, pages: true, given: {names: {$same: $own.names}}}
        - check: $theirs.names
          about: the public ${list.method} of another principal
          expect: {$same: $own.names}
