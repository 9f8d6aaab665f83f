# Requests with and without a progress token. The notifications themselves are judged by the `progress/*` rules.

- id: progress/token-accepted
  about: A request is served with a progress token of either type, whether or not it has progress to report.
  covers: [basic/patterns/progress#progress-flow/1]
  steps:
    - for: {token: [976, ping-progress]}
      request: {method: $ping}
      meta: {progressToken: $token}
      about: ${ping} with the progress token ${token}
      expect: {result: {}}

- id: progress/tool-with-any-token
  about: A tool that reports progress works with an integer token, with a string of digits, and with none.
  covers: [basic/patterns/progress#progress-flow/1, basic/patterns/progress#implementation-notes/1]
  untested: it needs a tool that reports progress and may be called; allow one with --call
  steps:
    - {pick: $calls, where: {progress: true, works: true}, as: call}
    - for: {token: [{subject: the token 0, value: 0}, {subject: 'the token "12"', value: "12"}, {subject: no token}]}
      request: $call.request
      meta: {progressToken: $token.value}
      about: ${call.method} with ${token.subject}
      expect: {error: {$not: {code: {$any: [-32600, -32602, -32603]}}}}

- id: progress/no-flood
  about: One request causes no more than 500 notifications within five seconds.
  covers: [basic/patterns/progress#implementation-notes/2]
  level: should
  grading: No rate is prescribed. A hundred a second are far more than a person can follow.
  untested: it needs a tool that reports progress and may be called; allow one with --call
  steps:
    - for: {call: $calls}
      where: {progress: true, works: true}
      limit: 3
      steps:
        - {request: $call.request, meta: {progressToken: "flood-${call.subject}"}, as: reported}
        - if: {reported.millis: {$max: 5000}}
          check: {data: $reported.notifications}
          about: the progress that ${call.subject} reported within five seconds
          expect: {data: {$length: {$max: 500}}}
        # The monitors report a stream that is still open a second after its response.
        - when: {transport: http}
          steps:
            - {alive: true, from: reported}
            - {if: {reported.ended: false}, settle: true, from: reported, within: 1s}
