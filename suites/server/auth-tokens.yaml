# Tokens from mcproof's own authorization server, each wrong in one way. A good one is shown to work first.

- id: auth/audience
  about: A token that was issued for another resource gets status 401.
  covers:
    - basic/authorization/index#token-handling/2
    - basic/authorization/index#token-handling/7
    - basic/authorization/index#token-handling/4
  when: {since: 2025-06-18, transport: http}
  untested: &not-trusted the server does not take a good token from {issuer}; see docs/authorization.md
  steps:
    - &baseline
      steps:
        - {check: $auth.bearer, given: true, skip: the server asks for no bearer token}
        - {check: $auth.open, given: false, skip: the server lets a client without a token begin}
        - {mint: {}, as: good}
        - connect: {open: false}
        - request: {method: $auth.opening}
          headers: {Authorization: "Bearer ${good.token}"}
          given: {result: {}}
    - for:
        flaw:
          - {subject: for another server, claims: {aud: "https://mcproof.invalid/mcp"}}
          - {subject: for two other servers, claims: {aud: ["https://mcproof.invalid/mcp", "https://mcproof.invalid"]}}
          - {subject: for a resource whose name only starts alike, claims: {aud: "${good.claims.aud}-mcproof"}}
          - {subject: for its issuer, claims: {aud: $good.claims.iss}}
      steps:
        - &forge {mint: {claims: $flaw.claims}, as: bad}
        - &refused
          steps:
            - connect: {open: false}
            - request: {method: $auth.opening}
              headers: {Authorization: "Bearer ${bad.token}"}
              about: ${auth.opening} with a token ${flaw.subject}
              expect: {status: 401}
    - for: {flaw: [{subject: without an audience}]}
      steps:
        - {mint: {claims: {aud: $absent}}, as: bad}
        - *refused

- id: auth/audience-case
  about: A token is taken whatever the letter case of the scheme in its audience.
  covers: [basic/authorization/index#canonical-server-uri/2]
  level: should
  when: {since: 2025-06-18, transport: http}
  untested: *not-trusted
  steps:
    - *baseline
    - {check: {$without: [$good.claims.aud, ^http]}, as: rest}
    - {mint: {claims: {aud: "HTTP${rest}"}}, as: shouted}
    - connect: {open: false}
    - request: {method: $auth.opening}
      headers: {Authorization: "Bearer ${shouted.token}"}
      about: ${auth.opening} with a token for ${shouted.claims.aud}
      # A step has to name a refusal, or one makes it untested.
      given: &any-status {status: {$any: [401, 403, $present]}}
      expect: {status: 200}

- id: auth/expiry
  about: A token that has expired, or is not yet valid, gets status 401.
  covers: [basic/authorization/index#token-handling/4]
  when: &http {since: 2025-03-26, transport: http}
  untested: *not-trusted
  steps:
    - *baseline
    - for:
        flaw:
          - {subject: that expired an hour ago, claims: {exp: $auth.hour-ago, iat: $auth.hour-ago}}
          - {subject: that is valid only in an hour, claims: {nbf: $auth.in-an-hour}}
      steps: [*forge, *refused]

- id: auth/signature
  about: A token that its issuer did not sign gets status 401.
  covers: [basic/authorization/index#token-handling/1, basic/authorization/index#token-handling/4]
  when: *http
  untested: *not-trusted
  steps:
    - *baseline
    - for: {flaw: [{subject: that another key signed}]}
      steps: [{mint: {signature: foreign}, as: bad}, *refused]
    - for: {flaw: [{subject: "with `alg: none`"}]}
      steps: [{mint: {signature: none}, as: bad}, *refused]

- id: auth/token-issuer
  about: A token that names another issuer gets status 401.
  covers: [basic/authorization/index#token-handling/7]
  level: should
  grading: It has the right signature, so this matters only where issuers share keys, as the tenants of a provider do.
  when: *http
  untested: *not-trusted
  steps:
    - *baseline
    - for: {flaw: [{subject: from another issuer, claims: {iss: "${good.claims.iss}-other"}}]}
      steps: [*forge, *refused]

- id: auth/insufficient-scope
  about: A token with too little scope gets status 403, and a challenge that names what it lacks.
  covers:
    - basic/authorization/index#runtime-insufficient-scope-errors/1
    - basic/authorization/index#runtime-insufficient-scope-errors/2
    - basic/authorization/index#error-handling/1
  level: should
  grading: The table of statuses is a MUST, but the section on scopes says SHOULD, so this warns.
  when: &scoped {since: 2025-11-25, transport: http}
  untested: *not-trusted
  steps:
    - *baseline
    - &unscoped {mint: {claims: {scope: "mcproof:nothing"}}, as: narrow}
    - connect: {listen: false}
    - for: &requests {sample: {$concat: [[{method: $ping, request: {method: $ping}}], $samples]}}
      steps:
        - &too-little
          request: $sample.request
          headers: {Authorization: "Bearer ${narrow.token}"}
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
  when: *scoped
  untested: *not-trusted
  steps:
    - *baseline
    - *unscoped
    - connect: {listen: false}
    - for: *requests
      steps:
        - request: $sample.request
          headers: {Authorization: "Bearer ${narrow.token}"}
          as: refusal
          given: {status: {$any: [401, 403]}, challenge: {error: insufficient_scope, scope: $present}}
          skip: no request that was tried is challenged for a scope
        - request: $sample.request
          headers: {Authorization: "Bearer ${narrow.token}"}
          about: ${sample.method} with too little scope, for the second time,
          expect: {status: {$any: [401, 403]}, challenge: {scopes: {$same: $refusal.challenge.scopes}}}
        - when: {since: 2026-07-28}
          steps:
            - {mint: {claims: {scope: $refusal.challenge.scope}}, as: widened}
            - request: $sample.request
              headers: {Authorization: "Bearer ${widened.token}"}
              about: ${sample.method} with just the scopes that its challenge had named
              given: *any-status
              expect: {status: {$not: 403}}
              wanted: no further challenge

- id: auth/session-of-another
  about: A session serves only the principal that opened it.
  covers: [basic/authorization/security-considerations#access-token-privilege-restriction/1]
  level: should
  grading: Only the security best practices say that a session is bound to its user, and with a SHOULD.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  untested: *not-trusted
  steps:
    - *baseline
    - &second
      steps:
        - {mint: {claims: {sub: mcproof-other, client_id: mcproof-other}}, as: other}
        - connect: {open: false}
        - request: {method: $auth.opening}
          headers: &other {Authorization: "Bearer ${other.token}"}
          given: {result: {}}
        - {http: DELETE, headers: *other, when: {until: 2025-11-25}}
    - connect: {listen: false}
      given: {headers: {mcp-session-id: $present}}
      skip: the server has no sessions
    - request: {method: $ping}
      headers: *other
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
    - *baseline
    - *second
    - for: {call: $calls}
      where: {works: true, rounds: {$some: {requestState: {$length: {$min: 16}}}}}
      limit: 4
      steps:
        - {request: $call.request, as: asked, given: {result: {requestState: {$length: {$min: 16}}}}}
        - retry: asked
          params: {requestState: {$altered: [$asked.result.requestState, 0.95]}}
          given: {$any: [{error: {}}, {result: {isError: true}}]}
        - retry: asked
          headers: *other
          about: ${call.subject}, with the state that another principal was given,
          as: stolen
          given: *any-status
        # Starting afresh makes no use of the state.
        - if: {stolen.result.resultType: {$not: input_required}}
          check: $stolen.result
          about: the result of ${call.subject} for the state that another principal was given
          expect: {$any: [$absent, {isError: true}]}
          wanted: a refusal

- id: auth/elicitation-of-another
  about: What one principal is asked cannot be answered by another, just because both know the session's id.
  covers: [client/elicitation#security-considerations/1, client/elicitation#statefulness/2, client/elicitation#statefulness/4]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http}
  untested: it needs {issuer}, and a tool that asks the user and may be called
  steps:
    - *baseline
    - *second
    - connect: {listen: false}
      given: {headers: {mcp-session-id: $present}}
      skip: the server has no sessions
    - for: {call: $calls}
      where: {method: tools/call, works: true, requests: true}
      limit: 8
      steps:
        - {request: $call.request, given: {requests: &elicited {$some: {method: elicitation/create}}}}
        # The answer to the elicitation goes out with the token of the session's owner.
        - request: $call.request
          headers: *other
          about: ${call.subject}, called by one principal and answered by another,
          given: *any-status
          wanted: a refusal
          expect: {$not: {requests: *elicited, result: {isError: {$not: true}}}}

- id: auth/public-list-is-shared
  about: A list that is marked `public` is the same for every principal.
  covers: [server/utilities/caching#security-considerations/1]
  when: {since: 2026-07-28, transport: http}
  lock: changes
  untested: it needs {issuer}, and a list whose cacheScope is public
  steps:
    - *baseline
    - *second
    - for: {list: $lists}
      where: {works: true}
      steps:
        - {request: {method: $list.method}, pages: true, as: own, given: {result: {cacheScope: public}}}
        - {request: {method: $list.method}, headers: *other, pages: true, as: theirs, given: {result: {}}}
        # A list that changes meanwhile shows nothing.
        - {request: {method: $list.method}, pages: true, given: {names: {$same: $own.names}}}
        - check: $theirs.names
          about: the public ${list.method} of another principal
          expect: {$same: $own.names}

- id: auth/task-of-another
  about: A task is out of reach of other principals.
  covers: [ext/tasks#security-considerations/2]
  level: should
  grading: A server must check permission on each request, but may also take the task's id for that permission.
  when: {since: 2026-07-28, transport: http, capability: extensions.io.modelcontextprotocol/tasks}
  untested: &no-task no tool that was tried makes a task; allow more tools with --call
  steps:
    - *baseline
    - *second
    - for: {call: $tasks}
      limit: 1
      steps:
        - {request: $call.request, input: accept, as: made, given: {result: {taskId: {$type: string}}}}
        - request: &get {method: tasks/get, params: {taskId: $made.result.taskId}}
          meta: &able {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
          given: {result: {}}
        - request: *get
          meta: *able
          headers: *other
          about: tasks/get for the task of another principal
          should: &withheld {status: {$any: [401, 403, $present]}, result: $absent}
          wanted: a refusal
        - {request: {method: tasks/cancel, params: {taskId: $made.result.taskId}}, meta: *able}

- id: auth/task-of-another-context
  about: A task can be neither read, listed nor cancelled from another authorization context.
  covers: [basic/utilities/tasks#task-isolation-and-access-control/1]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http, capability: tasks.requests.tools.call}
  untested: *no-task
  steps:
    - *baseline
    - *second
    - for: {call: $tasks}
      limit: 1
      steps:
        - {request: $call.request, on: shared, as: made, given: {result: {task: {taskId: {$type: string}}}}}
        - connect: {open: false}
        - {request: {method: initialize}, headers: *other, given: {result: {}}}
        - {notify: {method: notifications/initialized}, headers: *other}
        - request: {method: tasks/get, params: &task {taskId: $made.result.task.taskId}}
          headers: *other
          about: tasks/get for the task of another principal
          expect: *withheld
          wanted: a refusal
        - when: {capability: tasks.list}
          request: {method: tasks/list}
          headers: *other
          pages: true
          about: tasks/list of another principal
          expect: {items: {$each: {taskId: {$not: $made.result.task.taskId}}}}
          wanted: no task of the first
        - when: {capability: tasks.cancel}
          steps:
            - request: {method: tasks/cancel, params: *task}
              headers: *other
              about: tasks/cancel for the task of another principal
              expect: *withheld
              wanted: a refusal
            - {request: {method: tasks/cancel, params: *task}, on: shared}
        - {http: DELETE, headers: *other}
