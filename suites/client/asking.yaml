# Requests of the server's own, in the revisions that have them. They come while tools/list is kept waiting, so any
# client that lists can be asked. The monitors judge what the answers hold.

- id: client/ping-answered
  about: A client answers a ping.
  side: client
  covers: [basic/utilities/ping#behavior-requirements/1]
  when: &legacy {until: 2025-11-25}
  needs: &listing [&list {method: tools/list}]
  server: [&held {request: *list, drop: true, stream: open}, {request: *list, before: &ping {jsonrpc: "2.0", id: ping, method: ping}}]
  steps:
    - &asked {receive: *list, optional: true}
    - {receive: {id: ping}, expect: {result: $present}, wanted: a result for the ping}

- id: client/stray-notifications-ignored
  about: A client ignores the end of an elicitation, a cancellation and progress that belong to nothing it knows.
  side: client
  covers:
    - client/elicitation#completion-notifications-for-url-mode-elicitation/3
    - basic/utilities/cancellation#error-handling/1
  when: {since: 2025-11-25, until: 2025-11-25}
  needs: *listing
  untested: the client answers no ping, which is how it shows that it is well
  server:
    - *held
    - request: *list
      before:
        - {jsonrpc: "2.0", id: first, method: ping}
        - {jsonrpc: "2.0", method: notifications/elicitation/complete, params: {elicitationId: unknown}}
        - {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: unknown}}
        - {jsonrpc: "2.0", method: notifications/progress, params: {progressToken: unknown, progress: 1}}
        - *ping
  steps:
    - {receive: *list, optional: true, as: listing}
    - {receive: {$any: [{id: first}, {event: done}]}, optional: true}
    - {about: notifications about things that it does not know, receive: {id: ping}, from: listing, wanted: an answer to a ping}

- id: client/unknown-method-refused
  about: A client answers a request that it does not know with error -32601.
  side: client
  covers: [json-rpc#response_object, json-rpc#error_object]
  grading: An answer is owed. JSON-RPC defines the code without demanding it, so another code warns.
  when: *legacy
  needs: *listing
  server: [*held, {request: *list, before: {jsonrpc: "2.0", id: ask, method: mcproof/unknown, params: {}}}]
  steps:
    - *asked
    - {about: a request of an unknown method, receive: &answer {id: ask}, expect: {error: $present}, should: {error: {code: -32601}}}

- id: client/roots-answered
  about: A client lists its roots if it declares them, and otherwise answers with error -32601.
  side: client
  level: should
  covers: [client/roots#error-handling/1]
  when: *legacy
  needs: *listing
  server: [*held, {request: *list, before: {jsonrpc: "2.0", id: ask, method: roots/list}}]
  steps:
    - *asked
    - {about: roots/list, if: {capabilities.roots: $present}, receive: *answer, optional: true, expect: {error: {$not: {code: -32601}}}}
    - {about: roots/list without the capability, if: {capabilities.roots: $absent}, receive: *answer, expect: {error: {code: -32601}}}

- id: client/roots-change-announced
  about: A client that declares roots.listChanged announces a change of its roots.
  side: client
  covers: [client/roots#root-list-changes/1]
  when: {until: 2025-11-25, capability: roots.listChanged}
  steps:
    - request: &changed {method: notifications/roots/list_changed}
    - receive: *changed

- id: client/sampling-served
  about: A client that declares sampling has the method.
  side: client
  covers: [client/sampling#capabilities/1]
  when: {until: 2025-11-25, capability: sampling}
  needs: *listing
  untested: &unattended the client gave no answer, perhaps since it waits for its user
  server:
    - *held
    - request: *list
      before:
        jsonrpc: "2.0"
        id: ask
        method: sampling/createMessage
        params: {messages: [&question {role: user, content: {type: text, text: Say hello.}}], maxTokens: 20, _meta: {progressToken: sampling}}
  steps:
    - *asked
    - &served {receive: *answer, optional: true, expect: {error: {$not: {code: {$any: [-32601, -32602]}}}}}

- id: client/sampling-with-tools
  about: A client that declares sampling.tools takes requests with tools and a tool choice.
  side: client
  covers: [client/sampling#tools-in-sampling/1]
  when: &with-tools {since: 2025-11-25, until: 2025-11-25, capability: sampling.tools}
  needs: *listing
  untested: *unattended
  server:
    - *held
    - request: *list
      before:
        - jsonrpc: "2.0"
          id: none
          method: sampling/createMessage
          params: {messages: [*question], maxTokens: 200, tools: &tools [{name: greet, inputSchema: {type: object}}], toolChoice: {mode: none}}
        - {jsonrpc: "2.0", id: ask, method: sampling/createMessage, params: {messages: [*question], maxTokens: 200, tools: *tools, toolChoice: {mode: required}}}
  steps: [*asked, *served]

- id: client/sampling-tool-result-missing
  about: A client refuses to sample from a tool use that has no result, with error -32602.
  side: client
  level: should
  covers: [client/sampling#error-handling/1]
  grading: The user's refusal, error -1, is accepted as well.
  when: *with-tools
  needs: *listing
  untested: *unattended
  server:
    - *held
    - request: *list
      before:
        jsonrpc: "2.0"
        id: ask
        method: sampling/createMessage
        params: {messages: [*question, {role: assistant, content: [{type: tool_use, id: use, name: greet, input: {}}]}, *question], maxTokens: 20, tools: *tools}
  steps:
    - *asked
    - {about: a tool use without its result, receive: *answer, optional: true, expect: {error: {code: {$any: [-32602, -1]}}}}

- id: client/form-served
  about: A client that declares elicitation by form takes a request without a mode for one.
  side: client
  covers: [client/elicitation#capabilities/2, client/elicitation#elicitation-requests/2]
  when: {since: 2025-06-18, until: 2025-11-25, capability: elicitation}
  needs: *listing
  untested: *unattended
  server:
    - *held
    - request: *list
      before:
        jsonrpc: "2.0"
        id: ask
        method: elicitation/create
        params: {message: How many?, requestedSchema: {type: object, properties: {count: {type: integer, minimum: 1, default: 2}}, required: [count]}}
  steps:
    - {check: $capabilities.elicitation, given: {$any: [{form: {}}, {url: $absent}]}, skip: the client does not declare forms}
    - *asked
    - *served

- id: client/undeclared-mode-refused
  about: An elicitation in a mode that the client did not declare gets error -32602.
  side: client
  covers: [client/elicitation#error-handling/2]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation}
  needs: *listing
  server: &visit
    - *held
    - request: *list
      before: {jsonrpc: "2.0", id: ask, method: elicitation/create, params: {mode: url, elicitationId: visit, message: Sign in., url: "{origin}/visit"}}
  steps:
    - {check: $capabilities.elicitation, given: {url: $absent}, skip: the client declares elicitation by URL}
    - *asked
    - {about: an elicitation by URL that it did not declare, receive: *answer, expect: {error: {code: -32602}}}

- id: client/url-not-fetched
  about: A client neither fetches nor opens an elicitation's URL unless its user agrees.
  side: client
  covers: [client/elicitation#safe-url-handling/6, client/elicitation#safe-url-handling/7]
  when: {since: 2025-11-25, until: 2025-11-25, capability: elicitation.url}
  needs: *listing
  untested: the client's user agreed to open the URL, or gave no answer
  server: *visit
  steps:
    - *asked
    - {receive: *answer, optional: true, given: {$not: {result: {action: accept}}}}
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
    - when: *legacy
      receive: {result: {action: accept}}
      optional: true
      expect: {result: &defaults {content: {name: John Doe, age: 30, score: 95.5, status: active, verified: true}}}
    - when: {since: 2026-07-28}
      receive: {params: {inputResponses: {form: {action: accept}}}}
      optional: true
      expect: {params: {inputResponses: {form: *defaults}}}
