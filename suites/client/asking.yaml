# Requests that the server makes, in the revisions that have them. The server sends them in place of its answer to
# tools/list, so any client that lists tools can be asked. The monitors judge what the answers hold.

- id: client/ping-answered
  about: A client answers a ping.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1]
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  server: [{request: {method: tools/list}, drop: true, stream: open, before: {jsonrpc: "2.0", id: ping, method: ping}}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: ping}, expect: {result: $present}, wanted: a result for the ping}

- id: client/stray-notifications-ignored
  about: A client ignores notifications about an elicitation, a request and a progress token that it does not know.
  side: client
  covers:
    - client/elicitation#completion-notifications-for-url-mode-elicitation/3
    - basic/utilities/cancellation#error-handling/1
  when: {since: 2025-11-25, until: 2025-11-25}
  needs: [{method: tools/list}]
  untested: the client answers no ping, so nothing shows whether it still works
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        - {jsonrpc: "2.0", id: first, method: ping}
        - {jsonrpc: "2.0", method: notifications/elicitation/complete, params: {elicitationId: unknown}}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: unknown}}
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: unknown, progress: 1}}
        - {jsonrpc: "2.0", id: ping, method: ping}
  steps:
    - {receive: {method: tools/list}, optional: true, as: listing}
    - {receive: {$any: [{id: first}, {event: done}]}, optional: true}
    - about: notifications about things that it does not know
      receive: {id: ping}
      from: listing
      wanted: an answer to a ping

- id: client/unknown-method-refused
  about: A client answers a request that it does not know with error -32601.
  side: client
  covers: [json-rpc#response_object, json-rpc#error_object]
  grading: Every request must be answered. JSON-RPC defines the code without demanding it, so another code warns.
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before: {jsonrpc: "2.0", id: ask, method: mcproof/unknown, params: {}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a request of an unknown method
      receive: {id: ask}
      expect: {error: $present}
      should: {error: {code: -32601}}

- id: client/roots-answered
  about: A client lists its roots if it declares them, and otherwise answers with error -32601.
  side: client
  level: should
  covers: [client/roots#error-handling/1]
  when: {until: 2025-11-25}
  needs: [{method: tools/list}]
  server:
    - {request: {method: tools/list}, drop: true, stream: open, before: {jsonrpc: "2.0", id: ask, method: roots/list}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: roots/list
      if: {capabilities.roots: $present}
      receive: {id: ask}
      optional: true
      expect: {error: {$not: {code: -32601}}}
    - about: roots/list without the capability
      if: {capabilities.roots: $absent}
      receive: {id: ask}
      expect: {error: {code: -32601}}

- id: client/roots-change-announced
  about: A client that declares roots.listChanged announces a change of its roots.
  side: client
  covers: [client/roots#root-list-changes/1]
  when: {until: 2025-11-25, capability: roots.listChanged}
  steps:
    - request: {method: notifications/roots/list_changed}
    - receive: {method: notifications/roots/list_changed}

- id: client/sampling-served
  about: A client that declares sampling serves sampling/createMessage.
  side: client
  covers: [client/sampling#capabilities/1]
  when: {until: 2025-11-25, capability: sampling}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        jsonrpc: "2.0"
        id: ask
        method: sampling/createMessage
        params:
          messages: [{role: user, content: {type: text, text: Say hello.}}]
          maxTokens: 20
          _meta: {progressToken: sampling}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: ask}, optional: true, expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}}

- id: client/sampling-with-tools
  about: A client that declares sampling.tools takes requests with tools and a tool choice.
  side: client
  covers: [client/sampling#tools-in-sampling/1]
  when: {since: 2025-11-25, until: 2025-11-25, capability: sampling.tools}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        - jsonrpc: "2.0"
          id: none
          method: sampling/createMessage
          params:
            messages: [&question {role: user, content: {type: text, text: Say hello.}}]
            maxTokens: 200
            tools: &tools [{name: greet, inputSchema: {type: object}}]
            toolChoice: {mode: none}
        - jsonrpc: "2.0"
          id: ask
          method: sampling/createMessage
          params: {messages: [*question], maxTokens: 200, tools: *tools, toolChoice: {mode: required}}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: ask}, optional: true, expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}}

- id: client/sampling-tool-result-missing
  about: A client refuses to sample from a tool use that has no result, with error -32602.
  side: client
  level: should
  covers: [client/sampling#error-handling/1]
  grading: The user's refusal, error -1, is accepted as well.
  when: {since: 2025-11-25, until: 2025-11-25, capability: sampling.tools}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        jsonrpc: "2.0"
        id: ask
        method: sampling/createMessage
        params:
          messages:
            - &question {role: user, content: {type: text, text: Say hello.}}
            - {role: assistant, content: [{type: tool_use, id: use, name: greet, input: {}}]}
            - *question
          maxTokens: 20
          tools: [{name: greet, inputSchema: {type: object}}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a tool use without its result
      receive: {id: ask}
      optional: true
      expect: {error: {code: {$any: [-32602, -1]}}}

- id: client/form-served
  about: A client that declares elicitation by form treats a request without a mode as a form.
  side: client
  covers: [client/elicitation#capabilities/2, client/elicitation#elicitation-requests/2]
  when: {since: 2025-06-18, until: 2025-11-25, capability: elicitation}
  needs: [{method: tools/list}]
  untested: the client gave no answer, perhaps since it waits for its user
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        jsonrpc: "2.0"
        id: ask
        method: elicitation/create
        params:
          message: "How many?"
          requestedSchema:
            type: object
            properties: {count: {type: integer, minimum: 1, default: 2}}
            required: [count]
  steps:
    - check: $capabilities.elicitation
      given: {$any: [{form: {}}, {url: $absent}]}
      skip: the client does not declare forms
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: ask}, optional: true, expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}}

- id: client/undeclared-mode-refused
  about: An elicitation in a mode that the client did not declare gets error -32602.
  side: client
  covers: [client/elicitation#error-handling/2]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation}
  needs: [{method: tools/list}]
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        jsonrpc: "2.0"
        id: ask
        method: elicitation/create
        params: {mode: url, elicitationId: visit, message: Sign in., url: "{origin}/visit"}
  steps:
    - {check: $capabilities.elicitation, given: {url: $absent}, skip: the client declares elicitation by URL}
    - {receive: {method: tools/list}, optional: true}
    - {about: an elicitation by URL that it did not declare, receive: {id: ask}, expect: {error: {code: -32602}}}

- id: client/url-not-fetched
  about: A client neither fetches nor opens an elicitation's URL unless its user agrees.
  side: client
  covers: [client/elicitation#safe-url-handling/6, client/elicitation#safe-url-handling/7]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation.url}
  needs: [{method: tools/list}]
  untested: the client's user agreed to open the URL, or gave no answer
  server:
    - request: {method: tools/list}
      drop: true
      stream: open
      before:
        jsonrpc: "2.0"
        id: ask
        method: elicitation/create
        params: {mode: url, elicitationId: visit, message: Sign in., url: "{origin}/visit"}
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {receive: {id: ask}, optional: true, given: {$not: {result: {action: accept}}}}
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
      expect: {result: &defaults {content: {name: John Doe, age: 30, score: 95.5, status: active, verified: true}}}
    - when: {since: 2026-07-28}
      receive: {params: {inputResponses: {form: {action: accept}}}}
      optional: true
      expect: {params: {inputResponses: {form: *defaults}}}
