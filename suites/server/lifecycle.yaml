# Up to 2025-11-25: the handshake, and ping.

- id: lifecycle/version-agreed
  about: "`initialize` is answered with a version that exists."
  covers: [basic/lifecycle#version-negotiation/3, basic/lifecycle#initialization/3, basic/index#top/1]
  when: {until: 2025-11-25}
  steps:
    - check: $opening
      about: the result of initialize
      expect: {protocolVersion: $revision}

- id: lifecycle/future-version
  about: Asked for a version that it lacks, a server offers its newest.
  covers:
    - basic/lifecycle#version-negotiation/4
    - basic/lifecycle#version-negotiation/5
    - basic/lifecycle#error-handling/1
  grading: The text demands an offer, while an example on the same page shows an error. So an error warns.
  when: {until: 2025-11-25}
  steps:
    - connect: {open: false}
    - request: {method: initialize, params: {protocolVersion: "2099-12-31"}}
      about: initialize for the version 2099-12-31
      as: offer
      expect: {result: {$not: {protocolVersion: "2099-12-31"}}}
      should: {result: {}}
    - if: {offer.result: {}}
      steps:
        - check: $offer.result.protocolVersion
          about: the version offered instead of 2099-12-31
          expect: {$any: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]}
        - when: {since: 2025-11-25}
          check: $offer.result.protocolVersion
          about: the version offered instead of 2099-12-31
          should: $revision
    # This reuses the process, since starting one is slow. A server may refuse or ignore a second `initialize`.
    - when: {transport: stdio}
      request: {method: initialize, params: {protocolVersion: "1900-01-01"}}
      about: initialize for the version 1900-01-01
      optional: true
      expect: {$not: {result: {protocolVersion: "1900-01-01"}}}

- id: lifecycle/other-versions
  about: A server does not agree to a version that is too old, is no date, or belongs to the stateless era.
  covers: [basic/lifecycle#version-negotiation/4]
  grading: Each needs a new connection. On stdio that is a process, so `lifecycle/future-version` tries only the first.
  when: {until: 2025-11-25, transport: [http, sse, tcp, unix, websocket]}
  steps:
    - for: {version: ["1900-01-01", latest, "2026-07-28"]}
      steps:
        - connect: {open: false}
        - request: {method: initialize, params: {protocolVersion: $version}}
          about: initialize for the version ${version}
          expect: {result: {$not: {protocolVersion: $version}}}

- id: lifecycle/ping-before-initialize
  about: A ping is answered before the handshake too.
  covers: [basic/utilities/ping#behavior-requirements/1]
  grading: A client is allowed to ping this early, but no keyword says what it gets then. So an error warns.
  when: {until: 2025-11-25, transport: [stdio, tcp, unix, websocket]}
  run: first
  steps:
    - request: {method: ping}
      about: a ping before initialize
      should: {result: {}}

- id: lifecycle/request-before-initialize
  about: A request that comes before the handshake does the server no harm.
  covers: [robustness#crash]
  grading: Only the client is told to wait, so serving it, refusing it and ignoring it are all legal.
  when: {until: 2025-11-25}
  run: first
  steps:
    - request: {method: tools/list}
      about: tools/list before initialize
      optional: true
      should: {status: {$max: 499}}

- id: lifecycle/malformed-initialize
  about: An `initialize` without its parameters is refused.
  covers: [json-rpc#error_object, schema#InitializeRequest]
  when: {until: 2025-11-25}
  run: first
  steps:
    - request: {method: initialize, params: $absent}
      about: initialize without params
      should: {$any: [{error: {}}, {status: {$min: 400, $max: 499}}]}

- id: lifecycle/stateless-opening
  about: A server survives `server/discover` from a client that is finding out its era.
  covers: [robustness#crash]
  grading: A legacy server may answer with any error, or not at all.
  when: {until: 2025-11-25}
  run: last
  steps:
    - request: {method: server/discover}
      meta: {protocolVersion: "2026-07-28", clientCapabilities: {}}
      about: the unknown method server/discover
      optional: true
      should: {status: {$max: 499}}

- id: ping/answered
  about: A ping gets a result.
  covers: [basic/utilities/ping#behavior-requirements/1]
  when: {until: 2025-11-25}
  steps:
    - request: {method: ping}
      expect: {result: {}}
