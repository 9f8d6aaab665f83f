# Log levels: set for each request in 2026-07-28, and with `logging/setLevel` before it. The messages themselves are
# judged by the `logging/*` rules.

- id: logging/every-level-accepted
  about: A server that declares `logging` accepts each of the eight levels.
  covers: [schema#LoggingLevel]
  when: {capability: logging}
  lock: logging
  run: spare
  untested: the server does not serve logging/setLevel
  steps:
    - for: {level: [debug, info, notice, warning, error, critical, alert, emergency]}
      steps:
        - when: {since: 2026-07-28}
          request: {method: $ping}
          meta: {logLevel: $level}
          about: a request with the log level ${level}
          expect: {result: {}}
        - when: {until: 2025-11-25}
          request: {method: logging/setLevel, params: {level: $level}}
          about: logging/setLevel with ${level}
          given: {error: {$not: {code: -32601}}}
          expect: {result: {}}

- id: logging/unknown-level
  about: A log level that does not exist gets error -32602.
  covers: [server/utilities/logging#error-handling/1]
  level: should
  when: {capability: logging}
  lock: logging
  run: spare
  untested: the server does not serve logging/setLevel
  steps:
    - when: {since: 2026-07-28}
      steps:
        - request: {method: $ping}
          meta: {logLevel: loud}
          about: a request with the log level "loud"
          expect: {error: {code: -32602}}
        - for: {level: [INFO, 3]}
          request: {method: $ping}
          meta: {logLevel: $level}
          about: a request with the log level ${level}
          expect: {error: {code: -32602}}
    - when: {until: 2025-11-25}
      steps:
        - request: {method: logging/setLevel, params: {level: loud}}
          about: logging/setLevel with the level "loud"
          given: {error: {$not: {code: -32601}}}
          expect: {error: {code: -32602}}
        - for: {level: [{subject: the level "INFO", value: INFO}, {subject: a number, value: 3}, {subject: no level}]}
          request: {method: logging/setLevel, params: {level: $level.value}}
          about: logging/setLevel with ${level.subject}
          expect: {error: {code: -32602}}

- id: logging/level-is-optional
  about: A request that logs when it is asked to is also served when it is not.
  covers: [server/utilities/logging#per-request-log-level/1]
  when: {since: 2026-07-28, capability: logging}
  untested: it needs a tool that logs and may be called; allow one with --call
  steps:
    # Every request of `$calls` had a level. The monitors report a server that still applies it.
    - for: {call: $calls}
      where: {logs: true, works: true, asks: []}
      limit: 48
      request: $call.request
      about: ${call.method} without a log level
      expect: {error: {$not: {code: {$any: [-32600, -32602]}}}}

- id: logging/served-above-a-level
  about: A request that logs is served at a level that filters out some of its messages.
  covers: [schema#LoggingLevel]
  when: {capability: logging}
  lock: logging
  run: spare
  untested: it needs a tool that logs and may be called; allow one with --call
  steps:
    # `notice` shows a threshold that is off by one, and `error` one that is compared as text.
    - for: {threshold: [{level: notice}, {level: error}]}
      ordered: true
      steps:
        - when: {until: 2025-11-25}
          steps:
            - {request: {method: logging/setLevel, params: {level: $threshold.level}}, given: {result: {}}}
            - {settle: true, within: 100ms}
        - for: {call: $calls}
          where: {logs: true, works: true, asks: []}
          limit: 48
          steps:
            - when: {since: 2026-07-28}
              request: $call.request
              meta: {logLevel: $threshold.level}
              about: ${call.method} with the log level ${threshold.level}
              expect: &served {error: {$not: {code: {$any: [-32600, -32602]}}}}
            - when: {until: 2025-11-25}
              request: $call.request
              about: ${call.method} after logging/setLevel with ${threshold.level}
              expect: *served

- id: logging/discreet-and-sparing
  about: A call's log messages do not contain the client's credentials, and are at most 500 in five seconds.
  covers:
    - server/utilities/logging#security/1
    - server/utilities/logging#implementation-considerations/4
    - server/utilities/logging#implementation-considerations/1
  grading: >-
    mcproof sends a made-up token in a header, so this needs HTTP. No rate is prescribed, so too many messages only
    warn.
  when: {transport: http, capability: logging}
  untested: it needs a tool that logs and may be called; allow one with --call
  steps:
    - when: {until: 2025-11-25}
      steps:
        - connect: {listen: false}
        - request: {method: logging/setLevel, params: {level: debug}}
    - for: {call: $calls}
      where: {logs: true, works: true, asks: []}
      limit: 3
      steps:
        - when: {since: 2026-07-28}
          request: $call.request
          meta: {logLevel: debug}
          headers: &secret {X-Auth-Token: mcproof-planted-secret}
          as: logged
        - {when: {until: 2025-11-25}, request: $call.request, headers: *secret, as: logged}
        - check: {data: {$text: $logged.notifications}}
          about: the log of a call that had a token in its headers
          wanted: text without the token
          expect: {data: {$not: {$regex: mcproof-planted-secret}}}
        - if: {logged.millis: {$max: 5000}}
          check: {data: $logged.notifications}
          about: what ${call.subject} logged within five seconds
          should: {data: {$length: {$max: 500}}}
