# Requests that the server makes, in the revisions that have them. The server sends them in place of its answer to
# tools/list, so any client that lists tools can be asked. The monitors judge what the answers hold.

- id: client/ping-answered
  about: A client answers a ping.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1]
  when: {until: 2025-11-25}
  needs: [&list {method: tools/list}]
  together: asking
  depends: [client/event-streams]
  server:
    - {request: *list, drop: true, stream: open}
    - {request: *list, after: {jsonrpc: "2.0", id: ping, method: ping}}
  steps:
    - {receive: *list, optional: true}
    - {receive: {id: ping}, expect: {result: $present}, wanted: a result for the ping}

- id: client/odd-ids-answered
  about: A client answers a request under its very id, whatever integer or string that is.
  side: client
  covers: [basic/index#result-responses/1]
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        - {jsonrpc: "2.0", id: 70001, method: ping}
        - {jsonrpc: "2.0", id: "70002", method: ping, params: {}}
        - {jsonrpc: "2.0", id: -70003, method: ping, params: {_meta: {}}}
        - {jsonrpc: "2.0", id: 9007199254740990, method: ping}
        - {jsonrpc: "2.0", id: " Qué \"😀\"", method: ping}
    - {request: {method: tools/list, id: {$not: 0}}, after: {jsonrpc: "2.0", id: 0, method: ping}}
    - {request: {method: tools/list, id: {$not: ""}}, after: {jsonrpc: "2.0", id: "", method: ping}}
    - {request: {method: tools/list}, after: {jsonrpc: "2.0", id: $request.id, method: ping}}
  steps:
    - {receive: {method: tools/list}, optional: true, as: listing}
    - {about: a ping with the id 70001, receive: {id: 70001, method: $absent}, from: listing}
    - {about: a ping with the id "70002", receive: {id: "70002", method: $absent}, from: listing}
    - {about: a ping with a negative id, receive: {id: -70003, method: $absent}, from: listing}
    - {about: a ping with a large id, receive: {id: 9007199254740990, method: $absent}, from: listing}
    - {about: a ping whose id is not ASCII, receive: {id: " Qué \"😀\"", method: $absent}, from: listing}
    - {about: a ping with the id 0, receive: {id: 0, method: $absent}, from: listing}
    - {about: a ping with an empty id, receive: {id: "", method: $absent}, from: listing}
    - about: a ping with the id of the client's own pending request
      receive: {id: $listing.id, method: $absent}
      from: listing

- id: client/early-ping-answered
  about: A client answers a ping that comes before the result of initialize.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1]
  when: {until: 2025-11-25, transport: stdio}
  needs: [{method: initialize}, {method: tools/list}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - {request: {method: initialize}, before: {jsonrpc: "2.0", id: early, method: ping}}
  steps:
    - {receive: {method: initialize}, optional: true}
    - {about: a ping during the handshake, receive: {id: early}, expect: {result: $present}, wanted: a result for it}

- id: client/idle-ping-answered
  about: A client that stays connected still answers a ping when its own work is done.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1, robustness#hang]
  when: {until: 2025-11-25, transport: [stdio, sse]}
  needs: [{method: tools/list}, {event: idle}]
  depends: [client/ping-answered, client/event-streams]
  server: [{request: {method: tools/list}, times: 1, pause: 300, after: {jsonrpc: "2.0", id: idle, method: ping}}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {about: a ping once the tools were listed, receive: {id: idle}, wanted: a result for it}

- id: client/listening-stream
  about: A client answers a request on its GET stream, and reopens that stream only as its last event says.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1, basic/transports#sending-messages-to-the-server/12]
  grading: Resuming with the right Last-Event-ID is only advised, so a wrong one warns.
  when: {since: 2025-03-26, until: 2025-11-25, transport: http}
  needs: [{method: tools/list}, &get {http: {method: GET, path: /mcp}}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - <<: *get
      times: 1
      body: "id: listening\nretry: 300\ndata: {\"jsonrpc\":\"2.0\",\"id\":\"aside\",\"method\":\"ping\"}\n\n"
  steps:
    - {receive: *get, optional: true, as: opened}
    - {subject: request, about: a ping on the GET stream, receive: {id: aside}, wanted: a result for it}
    - subject: retry
      when: {since: 2025-11-25}
      about: "the GET stream was closed with `retry: 300`"
      receive: *get
      from: opened
      within: 400ms
      optional: true
      expect: {millis: {$min: 280}}
      wanted: a pause of 300 ms, and then the last id of that stream or none
      should: {http: {headers: {last-event-id: {$any: [$absent, listening]}}}}

- id: client/batch-answered
  about: A client answers each request of a batch.
  side: client
  covers: [basic/index#batching/1]
  when: {since: 2025-03-26, until: 2025-03-26}
  needs: [{method: tools/list}]
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after: [[{jsonrpc: "2.0", id: one, method: ping}, {jsonrpc: "2.0", id: two, method: ping}]]
  steps:
    - {receive: {method: tools/list}, optional: true, as: listing}
    - {about: a batch of two pings, receive: {id: one}}
    - {receive: {id: two}, from: listing}

- id: client/stray-notifications-ignored
  about: A client ignores notifications of a method, or about an elicitation, request or token, that it does not know.
  side: client
  covers:
    - client/elicitation#completion-notifications-for-url-mode-elicitation/3
    - basic/utilities/cancellation#error-handling/1
  when: {since: 2025-11-25, until: 2025-11-25}
  needs: [{method: tools/list}]
  untested: the client answers no ping, so nothing shows whether it still works
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        - {jsonrpc: "2.0", id: first, method: ping}
        - {jsonrpc: "2.0", method: notifications/elicitation/complete, params: {elicitationId: unknown}}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: unknown}}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: first}}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {}}
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: unknown, progress: 1}}
        - {jsonrpc: "2.0", method: notifications/mcproof/unknown}
        - {jsonrpc: "2.0", id: last, method: ping}
  steps:
    - {receive: {method: tools/list}, optional: true, as: listing}
    - {receive: {$any: [{result: $present}, {event: done}]}, optional: true}
    - about: notifications about things that it does not know
      receive: {id: last}
      from: listing
      wanted: an answer to a ping

- id: client/unknown-method-refused
  about: A client answers a request that it does not know with error -32601.
  side: client
  covers: [json-rpc#response_object, json-rpc#error_object]
  grading: Every request must be answered. JSON-RPC defines the code without demanding it, so another code warns.
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - {request: {method: tools/list}, after: {jsonrpc: "2.0", id: 70010, method: mcproof/unknown, params: {}}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a request of an unknown method
      receive: {id: {$any: [70010, "70010"]}}
      wanted: error -32601
      expect: {error: $present}
      should: {error: {code: -32601}}

- id: client/roots-answered
  about: A client lists its roots if it declares them, and otherwise answers with error -32601.
  side: client
  level: should
  covers: [client/roots#error-handling/1]
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - {request: {method: tools/list}, after: {jsonrpc: "2.0", id: roots, method: roots/list}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: roots/list
      if: {capabilities.roots: $present}
      receive: {id: roots}
      optional: true
      expect: {error: {$not: {code: -32601}}}
      wanted: the roots that it declared
    - about: roots/list without the capability
      if: {capabilities.roots: $absent}
      receive: {id: roots}
      expect: {error: {code: -32601}}
      wanted: error -32601

- id: client/roots-change-announced
  about: A client that declares roots.listChanged announces a change of its roots.
  side: client
  covers: [client/roots#root-list-changes/1]
  when: {until: 2025-11-25, capability: roots.listChanged}
  steps:
    - request: {method: notifications/roots/list_changed}
    - receive: {method: notifications/roots/list_changed}

- id: client/undeclared-not-served
  about: A client that declares no sampling, or no elicitation, does not serve it.
  side: client
  covers: [client/sampling#capabilities/1, client/elicitation#capabilities/1]
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      since: {method: initialize, params: {capabilities: {sampling: $absent}}}
      after:
        jsonrpc: "2.0"
        id: undeclared-sampling
        method: sampling/createMessage
        params: {messages: [{role: user, content: {type: text, text: Say hello.}}], maxTokens: 20}
    - request: {method: tools/list}
      since: {method: initialize, params: {capabilities: {elicitation: $absent}}}
      after:
        jsonrpc: "2.0"
        id: undeclared-elicitation
        method: elicitation/create
        params: {message: "Go on?", requestedSchema: {type: object, properties: {ok: {type: boolean}}}}
  steps:
    - {check: $capabilities, given: {$not: {sampling: {}, elicitation: {}}}, skip: the client declares both}
    - {receive: {method: tools/list}, optional: true}
    - &refused
      about: a request for what it did not declare
      receive: {id: {$regex: ^undeclared-}}
      optional: true
      expect: {result: {$not: {$any: [{model: $present}, {action: accept}]}}}
      wanted: an error
    - {if: {capabilities.sampling: $absent, capabilities.elicitation: $absent}, steps: [*refused]}

- id: client/sampling-served
  about: A client that declares sampling serves sampling/createMessage.
  side: client
  covers: [client/sampling#capabilities/1]
  when: {until: 2025-11-25, capability: sampling}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        jsonrpc: "2.0"
        id: sample
        method: sampling/createMessage
        params:
          messages:
            - &question {role: user, content: {type: text, text: Say hello.}}
            - {role: assistant, content: {type: text, text: Grüß Gott.}}
            - *question
          systemPrompt: Be brief.
          modelPreferences: {hints: [{name: small}], speedPriority: 1}
          includeContext: none
          temperature: 0
          maxTokens: 20
          _meta: {progressToken: 70020}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - receive: {id: sample}
      optional: true
      expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}
      wanted: a sample, or the user's refusal

- id: client/sampling-with-tools
  about: A client that declares sampling.tools takes requests with tools and a tool choice.
  side: client
  covers: [client/sampling#tools-in-sampling/1]
  when: {since: 2025-11-25, until: 2025-11-25, capability: sampling.tools}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        - jsonrpc: "2.0"
          id: no-tool
          method: sampling/createMessage
          params:
            messages: [&question {role: user, content: {type: text, text: Say hello.}}]
            maxTokens: 200
            tools: &tools [{name: greet, inputSchema: {type: object}}]
            toolChoice: {mode: none}
        - jsonrpc: "2.0"
          id: tool
          method: sampling/createMessage
          params: {messages: [*question], maxTokens: 200, tools: *tools, toolChoice: {mode: required}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - receive: {id: tool}
      optional: true
      expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}
      wanted: "a sample, or the user's refusal"

- id: client/sampling-tools-refused
  about: A client that does not declare sampling.tools answers a request with tools, or a tool choice, with an error.
  side: client
  covers: [schema#CreateMessageRequest]
  when: {since: 2025-11-25, until: 2025-11-25, capability: sampling}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      since: {method: initialize, params: {capabilities: {sampling: {tools: $absent}}}}
      after:
        - jsonrpc: "2.0"
          id: with-tools
          method: sampling/createMessage
          params:
            messages: [&question {role: user, content: {type: text, text: Say hello.}}]
            maxTokens: 20
            tools: [{name: greet, inputSchema: {type: object}}]
        - jsonrpc: "2.0"
          id: with-choice
          method: sampling/createMessage
          params: {messages: [*question], maxTokens: 20, toolChoice: {mode: auto}}
  steps:
    - {check: $capabilities.sampling, given: {tools: $absent}, skip: the client declares sampling.tools}
    - {receive: {method: tools/list}, optional: true, as: listing}
    - for: {id: [with-tools, with-choice]}
      about: a request to sample with tools or a tool choice
      receive: {id: $id}
      from: listing
      optional: true
      expect: {error: $present}
      wanted: an error

- id: client/sampling-tool-result-missing
  about: A client refuses with error -32602 to sample from a tool use whose result is missing or mixed with text.
  side: client
  level: should
  covers: [client/sampling#error-handling/1]
  grading: The user's refusal, error -1, is accepted as well.
  when: {since: 2025-11-25, until: 2025-11-25, capability: sampling}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        - jsonrpc: "2.0"
          id: missing
          method: sampling/createMessage
          params:
            messages: [&ask {role: user, content: &text {type: text, text: Say hello.}},
              &use {role: assistant, content: [{type: tool_use, id: use, name: greet, input: {}}]}, *ask]
            maxTokens: 20
        - jsonrpc: "2.0"
          id: mixed
          method: sampling/createMessage
          params:
            messages: [*ask, *use, {role: user, content: [{type: tool_result, toolUseId: use, content: []}, *text]}]
            maxTokens: 20
  steps:
    - {receive: {method: tools/list}, optional: true, as: listing}
    - about: a tool use without its result
      receive: {id: missing}
      optional: true
      expect: &invalid {error: {code: {$any: [-32602, -1]}}}
    - {about: a tool result that is mixed with text, receive: {id: mixed}, from: listing, optional: true, expect: *invalid}

- id: client/form-served
  about: A client that declares elicitation by form treats a request without a mode as a form.
  side: client
  covers: [client/elicitation#capabilities/2, client/elicitation#elicitation-requests/2]
  when: {since: 2025-06-18, until: 2025-11-25, capability: elicitation}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        jsonrpc: "2.0"
        id: form
        method: elicitation/create
        params:
          message: "What shall be ordered?"
          requestedSchema:
            type: object
            properties:
              count: {type: integer, minimum: 3, maximum: 9}
              price: {type: number, minimum: 0.5, maximum: 1.5}
              urgent: {type: boolean}
              code: {type: string, minLength: 6, maxLength: 8}
              größe: {type: string, enum: [s, m], enumNames: [Small, Medium]}
            required: [count, urgent]
  steps:
    - do: require-forms
    - {receive: {method: tools/list}, optional: true}
    - about: a form without a mode
      receive: {id: form}
      optional: true
      expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}
      wanted: the user's answer

- id: client/form-choices-served
  about: A client that declares elicitation by form takes choices with titles, and lists of choices.
  side: client
  covers: [schema#ElicitRequestFormParams]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  together: asking
  depends: [client/form-served]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        jsonrpc: "2.0"
        id: choices
        method: elicitation/create
        params:
          mode: form
          message: "Which colours?"
          requestedSchema:
            type: object
            properties:
              main: {type: string, oneOf: &colours [{const: r, title: Red}, {const: g, title: Green}]}
              others: {type: array, minItems: 2, items: {anyOf: *colours}}
              sizes: {type: array, maxItems: 1, items: {type: string, enum: [s, m]}}
  steps:
    - do: require-forms
    - {receive: {method: tools/list}, optional: true}
    - about: a form with choices
      receive: {id: choices}
      optional: true
      expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}
      wanted: the user's answer

- id: client/undeclared-mode-refused
  about: An elicitation in a mode that the client did not declare gets error -32602.
  side: client
  covers: [client/elicitation#error-handling/2]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation}
  needs: [{method: tools/list}]
  together: asking
  depends: [client/ping-answered, client/event-streams]
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      since: {method: initialize, params: {capabilities: {elicitation: {url: $absent}}}}
      after:
        jsonrpc: "2.0"
        id: mode
        method: elicitation/create
        params: {mode: url, elicitationId: visit, message: Sign in., url: "{origin}/visit"}
    - request: {method: tools/list}
      since: {method: initialize, params: {capabilities: {elicitation: {url: {}, form: $absent}}}}
      after:
        jsonrpc: "2.0"
        id: mode
        method: elicitation/create
        params: {message: "Go on?", requestedSchema: {type: object, properties: {ok: {type: boolean}}}}
  steps:
    - {check: $capabilities.elicitation, given: {$not: {url: {}, form: {}}}, skip: the client declares both modes}
    - {receive: {method: tools/list}, optional: true}
    - about: an elicitation in a mode that it did not declare
      receive: {id: mode}
      expect: {error: {code: -32602}}
      wanted: error -32602

- id: client/url-not-fetched
  about: A client neither fetches nor opens an elicitation's URL unless its user agrees.
  side: client
  covers: [client/elicitation#safe-url-handling/6, client/elicitation#safe-url-handling/7]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation.url}
  needs: [{method: tools/list}]
  untested: the client's user agreed to open the URL, or gave no answer
  together: asking
  server:
    - {request: {method: tools/list}, drop: true, stream: open}
    - request: {method: tools/list}
      after:
        jsonrpc: "2.0"
        id: url
        method: elicitation/create
        params: {mode: url, elicitationId: visit, message: Sign in., url: "{origin}/visit"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: url}, optional: true, given: {$not: {result: {action: accept}}}}
    - {about: an elicitation by URL that was not accepted, never: {http: {path: /visit}}, within: 300ms}

- id: client/form-defaults
  about: A form's fields start out with their defaults.
  side: client
  level: should
  covers: [client/elicitation#requested-schema/1]
  when: {since: 2025-11-25, capability: elicitation}
  scenario: elicitation-sep1034-client-defaults
  untested: the client did not accept the form
  steps:
    - when: {until: 2025-11-25}
      receive: {result: {action: accept}}
      optional: true
      expect:
        result: &defaults
          content: {name: John Doe, age: 30, score: 95.5, status: active, verified: true, offset: 0, quiet: false}
    - when: {since: 2026-07-28}
      receive: {params: {inputResponses: {form: {action: accept}}}}
      optional: true
      expect: {params: {inputResponses: {form: *defaults}}}
