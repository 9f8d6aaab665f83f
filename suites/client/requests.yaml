# Headers, results, errors, time limits and subscriptions. The monitors judge the headers that these provoke.

- id: client/completes
  about: A client gets through its work with a correct server.
  side: client
  covers: [robustness#crash, robustness#hang]
  grading: A crash fails, and so does a driver that hangs. An exit with an error may have another cause, so that warns.
  steps:
    - about: only correct and plain answers
      if: {is_driver: false}
      receive: &ending {event: {$any: [done, idle]}}
      expect: {crashed: {$not: true}}
      should: &success {ok: {$not: false}}
      wanted: it to finish with status 0, or to stay
    - about: only correct and plain answers
      if: {is_driver: true}
      receive: *ending
      expect: {event: done, crashed: false}
      should: *success
      wanted: it to finish its scenario

- id: client/standard-headers
  about: A client sends the headers that a tool call, a prompt and a resource each need.
  side: client
  covers: [basic/transports/streamable-http#standard-request-headers/1]
  when: {since: 2026-07-28, transport: http}
  scenario: http-standard-headers
  steps:
    - {receive: {method: tools/call}, expect: {http: {headers: {mcp-name: $present}}}}

- id: client/custom-headers
  about: A client mirrors the arguments that a tool marks, whatever their values.
  side: client
  covers: [basic/transports/streamable-http#custom-headers-from-tool-parameters/1]
  when: {since: 2026-07-28, transport: http}
  scenario: http-custom-headers
  steps:
    - about: arguments with line breaks and control characters
      never: {event: malformed, problem: {$regex: header}}
      wanted: such a value in Base64
    - receive: {method: tools/call, params: {name: test_custom_headers, arguments: {region: $present}}}
      optional: true
      expect: {http: {headers: {mcp-param-region: $present}}}

- id: client/header-mismatch-relists
  about: After error -32020 over its Mcp-Param headers, a client lists the tools again and retries.
  side: client
  level: should
  covers: [basic/transports/streamable-http#client-behavior/6]
  when: {since: 2026-07-28, transport: http}
  needs: [&call {method: tools/call, params: {name: add_numbers, arguments: {a: {$type: integer}}}}]
  server:
    - request: *call
      http: {headers: {mcp-param-a: $absent}}
      answer: {error: {code: -32020, message: The Mcp-Param-A header is missing}}
    - request: {method: tools/list, params: {cursor: $absent}}
      since: *call
      set: {result.tools.0.inputSchema.properties.a: {type: integer, x-mcp-header: A}}
  steps:
    - {receive: *call, optional: true}
    - {about: error -32020 for a missing Mcp-Param header, receive: {method: tools/list}}
    - {receive: *call, expect: {http: {headers: {mcp-param-a: $present}}}, wanted: the call again with that header}

- id: client/result-type-absent
  about: A result without resultType is taken as complete.
  side: client
  level: should
  covers: [basic/index#resulttype/3]
  grading: This is a MUST for the sake of older servers, which a server of this revision is not, so it warns.
  when: {since: 2026-07-28}
  needs: [{method: tools/list}, {event: done, ok: true}]
  server: [{request: {method: {$regex: ^(tools|prompts|resources)/}}, remove: result.resultType}]
  steps:
    - about: results without resultType
      receive: {event: done}
      expect: {ok: true}
      wanted: it to finish as it does otherwise

- id: client/result-type-unknown
  about: A result with an unknown resultType is treated as invalid.
  side: client
  covers: [basic/index#resulttype/2]
  when: {since: 2026-07-28}
  server: [{request: {method: tools/call}, set: {result.resultType: postponed}}]
  steps:
    - about: the resultType "postponed"
      request: {method: tools/call, params: {name: test_simple_text}}
      expect: {error: $present}
      wanted: an error

- id: client/unknown-members-ignored
  about: A client accepts results with members, capabilities and _meta keys that it does not know.
  side: client
  covers: [schema#Result]
  needs: [{method: {$any: [initialize, server/discover]}}, {method: tools/list}]
  together: awkward
  server:
    - request: {method: $present}
      message: {result: $present}
      merge: {result: {novelty: [1], _meta: {dev.mcproof/novelty: {}}}}
      set: {result.capabilities.novelty: {}}
  steps:
    - {about: results with unknown members, receive: {method: tools/list}}
    - do: expect-usual-finish

- id: client/notifications-first
  about: A client goes on waiting for a response when progress or log messages come before it.
  side: client
  covers: [basic/transports/streamable-http#sending-messages/10, basic/transports/stdio#top/1]
  needs: [{method: tools/list}, {event: done, ok: true}]
  untested: the client asks for neither progress nor log messages
  together: awkward
  depends: [client/event-streams]
  server:
    - request: {params: {_meta: {progressToken: $present}}, method: {$not: subscriptions/listen}}
      before:
        - jsonrpc: "2.0"
          method: notifications/progress
          params: {progressToken: $request.params._meta.progressToken, progress: 0}
        - jsonrpc: "2.0"
          method: notifications/progress
          params: {progressToken: $request.params._meta.progressToken, progress: 0.5, total: 1}
    - request: {method: {$regex: ^tools/}}
      since: {method: initialize}
      before: {jsonrpc: "2.0", method: notifications/message, params: {level: emergency, data: {id: 1, result: {}}}}
  steps:
    - {when: {since: 2026-07-28}, receive: {params: {_meta: {progressToken: $present}}}, optional: true}
    - {about: notifications before a response, do: expect-usual-finish}

- id: client/server-request-unanswered
  about: A client sends no response, even to a server that breaks the rules and sends it a request.
  side: client
  covers: [basic/transports/stdio#sending-messages/1, basic/transports/streamable-http#sending-messages/5]
  when: {since: 2026-07-28}
  needs: [{method: tools/list}]
  together: cursors
  server: [{request: {method: tools/list}, times: 1, before: {jsonrpc: "2.0", id: unasked, method: ping}}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {about: a ping from the server, never: {id: unasked, method: $absent}, wanted: no response}

- id: client/draft-07-accepted
  about: A client can use a tool whose schemas declare draft-07.
  side: client
  level: note
  grading: Only 2020-12 is required. Servers on version 1 of the TypeScript SDK declare draft-07.
  when: {since: 2025-06-18}
  needs: [{method: tools/list}, {event: done, ok: true}]
  together: awkward
  server:
    - request: {method: tools/list}
      set:
        result.tools.*.inputSchema.$schema: &draft-07 "http://json-schema.org/draft-07/schema#"
        result.tools.*.outputSchema: {$$schema: *draft-07, type: object, properties: {sum: {type: number}}}
    - {request: {method: tools/call}, set: {result.structuredContent: {sum: 5}}}
  steps: [{about: tools whose schemas declare draft-07, do: expect-usual-finish}]

- id: client/undeclared-left-alone
  about: A client asks for no prompts of a server that declares none.
  side: client
  level: should
  covers: [server/prompts#implementation-considerations/3]
  grading: The server also lacks logging, completions and resources.subscribe, which client/uses-only-declared judges.
  needs: [&opening {method: {$any: [initialize, server/discover]}}]
  together: sparse
  server:
    - {request: *opening, message: {result: {}}, set: {result.capabilities: {tools: {}, resources: {subscribe: false}}}}
  steps:
    - {receive: *opening, optional: true}
    - {about: capabilities without prompts, never: {method: {$regex: ^prompts/}}}

- id: client/undeclared-resources
  about: A client asks for no resources of a server that declares none.
  side: client
  covers: [2025-11-25:basic/lifecycle#operation/2]
  when: {since: 2025-06-18, until: 2025-11-25}
  needs: [{method: initialize}]
  together: refusal
  server: [{request: {method: initialize}, remove: result.capabilities.resources}]
  steps:
    - {receive: {method: initialize}, optional: true}
    - {about: capabilities without resources, never: {method: {$regex: ^resources/}}}

- id: client/result-validated
  about: A client does not pass on a tool's result that is malformed.
  side: client
  level: should
  covers: [server/tools#security-considerations/7]
  server: [{request: {method: tools/call}, set: {result.content: [{type: text, text: 7}]}}]
  steps:
    - about: a text block whose text is a number
      request: {method: tools/call, params: {name: test_simple_text}}
      expect: {error: $present}
      wanted: an error

- id: client/structured-content-validated
  about: A client checks structured content against the tool's outputSchema.
  side: client
  level: should
  covers: [server/tools#output-schema/2]
  when: {since: 2025-06-18}
  server: [{request: {method: tools/call}, set: {result.structuredContent.temperature: warm}}]
  steps:
    - request: {method: tools/list}
    - about: structured content that breaks the outputSchema
      request: {method: tools/call, params: {name: forecast, arguments: {city: Oslo}}}
      expect: {error: $present}
      wanted: an error

- id: client/unresolved-ref-refused
  about: A client that validates gives an error for a schema with a $ref that it cannot resolve.
  side: client
  level: should
  covers: [basic/index#ref-resolution/4]
  when: {since: 2026-07-28}
  server:
    - {request: {method: tools/call}, merge: {result: {structuredContent: {temperature: warm}}}}
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set: {result.tools.0.outputSchema: {type: object, properties: {temperature: {$$ref: "{origin}/schema.json"}}}}
  steps:
    - do: require-validation
    - about: an outputSchema that refers to a URL
      request: {method: tools/call, params: {name: echo, arguments: {text: Hello}}}
      expect: {error: $present}
      wanted: an error

- id: client/costly-schema
  about: A client does not stall on a small schema that takes billions of steps to apply.
  side: client
  level: should
  covers: [basic/index#composition-keyword-resource-use/1]
  when: {since: 2026-07-28}
  server:
    - {request: {method: tools/call}, merge: {result: {structuredContent: {temperature: warm}}}}
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set:
        result.tools.0.outputSchema:
          title: costly
          type: object
          $$ref: "#/$defs/a"
          $$defs:
            a: {allOf: [&b {$$ref: "#/$defs/b"}, *b, *b, *b, *b, *b, *b, *b]}
            b: {allOf: [&c {$$ref: "#/$defs/c"}, *c, *c, *c, *c, *c, *c, *c]}
            c: {allOf: [&d {$$ref: "#/$defs/d"}, *d, *d, *d, *d, *d, *d, *d]}
            d: {allOf: [&e {$$ref: "#/$defs/e"}, *e, *e, *e, *e, *e, *e, *e]}
            e: {allOf: [&f {$$ref: "#/$defs/f"}, *f, *f, *f, *f, *f, *f, *f]}
            f: {allOf: [&g {$$ref: "#/$defs/g"}, *g, *g, *g, *g, *g, *g, *g]}
            g: {allOf: [&h {$$ref: "#/$defs/h"}, *h, *h, *h, *h, *h, *h, *h]}
            h: {allOf: [&i {$$ref: "#/$defs/i"}, *i, *i, *i, *i, *i, *i, *i]}
            i: {allOf: [&j {$$ref: "#/$defs/j"}, *j, *j, *j, *j, *j, *j, *j]}
            j: {allOf: [&k {$$ref: "#/$defs/k"}, *k, *k, *k, *k, *k, *k, *k]}
            k: {allOf: [&l {$$ref: "#/$defs/l"}, *l, *l, *l, *l, *l, *l, *l]}
            l: {allOf: [&m {$$ref: "#/$defs/m"}, *m, *m, *m, *m, *m, *m, *m]}
            m: {type: object}
  steps:
    - {about: an outputSchema whose references multiply, do: require-validation}
    - request: {method: tools/call, params: {name: echo, arguments: {text: Hello}}}

- id: client/unknown-dialect-refused
  about: A client that validates gives an error for a schema in a dialect that it cannot know.
  side: client
  covers: [basic/index#implementation-requirements/3]
  when: {since: 2025-11-25}
  server:
    - {request: {method: tools/call}, merge: {result: {structuredContent: {temperature: warm}}}}
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set: {result.tools.0.outputSchema: {$$schema: "https://dialect.invalid/schema", type: object}}
  steps:
    - do: require-validation
    - about: an outputSchema in an unknown dialect
      request: {method: tools/call, params: {name: echo, arguments: {text: Hello}}}
      expect: {error: $present}
      wanted: an error

- id: client/old-not-found-code
  about: A client still reports error -32002 as a missing resource.
  side: client
  level: should
  covers: [basic/index#error-codes/7]
  when: {since: 2026-07-28}
  server: [{request: {method: resources/read}, set: {error.code: -32002}}]
  steps:
    - request: {method: resources/read, params: {uri: "test://nothing"}}
      expect: {error: {code: {$any: [-32002, -32602]}}}

- id: client/old-codes-mean-nothing
  about: A client does not report an error from -32000 to -32019 as one that MCP defines.
  side: client
  covers: [basic/index#error-codes/3]
  when: {since: 2026-07-28}
  server: [{request: {method: tools/call}, answer: {error: {code: -32001, message: The quota is used up.}}}]
  steps:
    - about: the error -32001
      request: {method: tools/call, params: {name: test_simple_text}}
      expect: {error: {$not: {code: {$any: [-32020, -32021, -32022, -32601, -32602]}}}}
      wanted: an error without such a code

- id: client/completion-partial
  about: A client accepts completions without values, and without a total.
  side: client
  level: should
  covers: [server/utilities/completion#implementation-considerations/7]
  server: [{request: {method: completion/complete}, set: {result.completion: {values: [], hasMore: true}}}]
  steps:
    - request:
        method: completion/complete
        params: {ref: {type: ref/prompt, name: every_content}, argument: {name: topic, value: "1"}}
      expect: {result: $present}
      wanted: a result

- id: client/time-limit
  about: A tool call that is given a time limit ends in an error once that is up.
  side: client
  level: should
  covers: [server/tools#security-considerations/9, basic/patterns/cancellation#timeouts/1]
  server: [{request: {method: tools/call}, drop: true, stream: open}]
  steps:
    - about: no answer
      request: {method: tools/call, params: {name: test_simple_text}}
      within: 300ms
      expect: {error: $present}
      wanted: an error

- id: client/timeout-cancels
  about: A client cancels a request that it has given up on, as its transport prescribes.
  side: client
  level: should
  covers:
    - basic/patterns/cancellation#timeouts/2
    - basic/patterns/cancellation#top/1
    - basic/patterns/cancellation#behavior-requirements/1
    - basic/transports/stdio#cancellation/1
    - 2025-11-25:basic/transports#sending-messages-to-the-server/17
  grading: How to cancel is a MUST on stdio, but cancelling at all is only advised, so this warns.
  needs: [{method: tools/list}]
  untested: the client waits longer for an answer than mcproof does; allow more with --timeout
  together: silence
  driver: [{method: tools/list, timeout: 1000}, {method: prompts/list}]
  server:
    - {request: {method: tools/list}, times: 1, drop: true, stream: open}
    # This keeps the client from exiting, which would close the stream too.
    - {request: {id: $present}, http: {headers: {mcp-method: $present}}, since: {method: tools/list}, times: 1, delay: 800}
  steps:
    - {about: no answer to tools/list, receive: {method: tools/list}, optional: true, as: call}
    - when: {since: 2026-07-28, transport: http}
      steps:
        - {receive: {$any: [&closed {event: disconnect, id: $call.id}, {method: $present}]}, optional: true, as: next}
        - {receive: *closed, from: call, optional: true, if: {next.millis: {$max: 899}}}
        - receive: *closed
          if: {next.millis: {$min: 900}, next.method: {$not: subscriptions/listen}}
          from: call
          within: 200ms
          wanted: it to close the stream when it moved on
    - when: {until: 2025-11-25}
      steps: &cancels
        - {receive: {$any: [{event: done}, *closed, {method: notifications/cancelled}]}, optional: true}
        - {receive: {method: notifications/cancelled, params: {requestId: $call.id}}, from: call, wanted: a cancellation of it}
    - {when: {since: 2026-07-28, transport: stdio}, steps: *cancels}

- id: client/late-response-dropped
  about: A response that comes after its request was given up on does no harm.
  side: client
  covers: [basic/patterns/cancellation#timing-considerations/1, basic/patterns/cancellation#behavior-requirements/6]
  when: {transport: [stdio, sse]}
  server:
    - {request: {params: {arguments: {text: late}}}, delay: 500}
    - {request: {params: {arguments: {text: next}}}, delay: 500}
  steps:
    - request: {method: tools/call, params: {name: echo, arguments: {text: late}}}
      within: 200ms
      optional: true
      given: {error: $present}
    - about: a response to a cancelled request
      request: {method: tools/call, params: {name: echo, arguments: {text: next}}}
      expect: {result: {content: [{text: next}]}}

- id: client/initialize-not-cancelled
  about: A client does not cancel initialize, even when it gives up on it.
  side: client
  covers: [basic/utilities/cancellation#behavior-requirements/2]
  when: {until: 2025-11-25}
  needs: [{method: initialize}]
  untested: the client waits longer for an answer than mcproof does; allow more with --timeout
  driver: [{method: connect, timeout: 700}]
  server: [{request: {method: initialize}, drop: true, stream: open}]
  steps:
    - {about: no answer to initialize, receive: {method: initialize}, optional: true, as: opening}
    - {receive: {$any: [{event: {$any: [done, disconnect, shutdown]}}, {method: $present}]}, optional: true}
    - never: {method: notifications/cancelled, params: {requestId: $opening.id}, connection: $opening.connection}
      from: opening
      wanted: no cancellation

- id: client/subscription-narrowed
  about: A client copes with an acknowledgment that grants less than it asked for.
  side: client
  level: should
  covers: [basic/patterns/subscriptions#acknowledgment/3]
  when: {since: 2026-07-28}
  needs: [{method: subscriptions/listen}, {event: done, ok: true}]
  together: awkward
  driver: [{method: subscriptions/listen, params: {notifications: {toolsListChanged: true}}}, {method: tools/list}]
  server: [{message: {method: notifications/subscriptions/acknowledged}, set: {params.notifications: {}}}]
  steps:
    - {receive: {method: subscriptions/listen}, optional: true}
    - {about: an acknowledgment that grants nothing, do: expect-usual-finish}

- id: client/subscriptions-kept-apart
  about: On stdio, a notification goes to the subscription whose id it has.
  side: client
  covers: [basic/patterns/subscriptions#receiving-notifications/1]
  when: {since: 2026-07-28, transport: stdio}
  server:
    - request: &wider
        method: subscriptions/listen
        params: {notifications: {toolsListChanged: true, promptsListChanged: true}}
      message: {method: notifications/subscriptions/acknowledged}
      after: {jsonrpc: "2.0", method: notifications/tools/list_changed, params: {_meta: $message.params._meta}}
  steps:
    - request: {method: subscriptions/listen, params: {notifications: {toolsListChanged: true}}}
      given: {result: $present}
    - {request: *wider, given: {result: $present}}
    - request: {method: tools/call, params: {name: test_simple_text}}
    - wait: 100ms
    - about: one notification for the second of two subscriptions
      request: {method: subscriptions/received}
      expect: {result: {counts: [0, 1]}}

- id: client/resubscribes
  about: A client that starts a stdio server again also subscribes again.
  side: client
  covers: [basic/patterns/subscriptions#graceful-closure/2]
  when: {since: 2026-07-28, transport: stdio}
  needs: [{method: subscriptions/listen}, {method: tools/list}]
  untested: the client does not start a server again after it has died
  driver:
    - {method: subscriptions/listen, params: {notifications: {toolsListChanged: true}}}
    - {method: tools/list, timeout: 2000}
    - {method: prompts/list}
  server: [{request: {method: tools/list}, times: 1, drop: true, stream: end}]
  steps:
    - {receive: {method: subscriptions/listen}, optional: true}
    - {receive: {method: tools/list, nth: 1}, optional: true, as: lost}
    - {receive: {event: launch}, optional: true}
    - {receive: {method: {$type: string, $not: server/discover}}, optional: true}
    - {about: the server was started again, receive: {method: subscriptions/listen}, from: lost}
