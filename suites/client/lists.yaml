# Pages, the definitions on them, and changes to them.

- id: client/pages-followed
  about: A client reads a list to its last page.
  side: client
  level: should
  covers: [server/utilities/pagination#implementation-guidelines/4]
  grading: Only a driver is known to want the whole list. Another client may fetch pages as it needs them.
  steps:
    - request: {method: resources/list}
      expect: {result: {resources: {$some: {name: notes}}}}
      wanted: the resources of both pages

- id: client/next-page
  about: A client that lists the tools asks for the page that nextCursor names.
  side: client
  level: note
  grading: A client may fetch pages as it needs them. One that never does loses every tool after the first page.
  needs: [{method: tools/list}]
  depends: [client/pages-followed]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - about: a page with a nextCursor
      receive: {method: tools/list, params: {cursor: $present}}
      wanted: a request for the next page

- id: client/last-page
  about: A page without nextCursor ends the list.
  side: client
  level: should
  covers: [server/utilities/pagination#implementation-guidelines/3]
  needs: [{method: tools/list}]
  together: sparse
  server:
    - request: &any-list {method: {$any: [tools/list, prompts/list, resources/list, resources/templates/list]}}
      remove: result.nextCursor
  steps:
    - {about: a page without nextCursor, never: {<<: *any-list, params: {cursor: $present}}, wanted: no further page}
    - {receive: {method: tools/list}, optional: true}

- id: client/cursor-opaque
  about: A client returns a cursor exactly as it came, and only to the list that gave it.
  side: client
  covers: [server/utilities/pagination#implementation-guidelines/5]
  needs: [&second-page {method: tools/list, params: {cursor: $present}}]
  together: cursors
  server:
    - request:
        method: {$any: [tools/list, prompts/list, resources/list, resources/templates/list]}
        params: {$not: {cursor: $present}}
      set: {result.nextCursor: " ${request.method}+%20=Qué "}
    # Each of these changes if it is read as a number, as JSON or as Base64, or is cut short.
    - {request: {params: {cursor: " tools/list+%20=Qué "}}, set: {result.nextCursor: "0012"}}
    - {request: {params: {cursor: "0012"}}, set: {result.nextCursor: &json "{\"z\": 1.0, \"a\": \"e\u0301\"}"}}
    - {request: {params: {cursor: *json}}, set: {result.nextCursor: &base64 "b2Zmc2V0Pj4-Pz8_Mw=="}}
    - {request: {params: {cursor: *base64}}, set: {result.nextCursor: &long {$repeat: [Long, 600]}}}
    - {request: {params: {cursor: {$any: ["0012", *json, *base64, *long]}}}, set: {result.tools: []}}
  steps:
    - {receive: *second-page, wanted: a request for the next page}
    - for: {list: $paged}
      never:
        method: $list
        params: {cursor: {$not: {$any: [$absent, " ${list}+%20=Qué ", "0012", *json, *base64, *long]}}}
      wanted: its cursor to be exactly what that list gave

- id: client/empty-page
  about: A page of any size, even an empty one, is followed by the page that its cursor names.
  side: client
  covers: [server/utilities/pagination#pagination-model/1]
  needs: [&second-page {method: tools/list, params: {cursor: $present}}]
  together: awkward
  server:
    - request:
        method: {$any: [tools/list, prompts/list, resources/list, resources/templates/list]}
        params: {$not: {cursor: $present}}
      remove: [result.tools.*, result.prompts.*, result.resources.*, result.resourceTemplates.*]
    - {request: *second-page, set: {result.tools.+: {name: add_numbers, inputSchema: {type: object}}}}
  steps:
    - for: {list: $paged}
      about: an empty page with a nextCursor
      receive: {method: $list, params: {cursor: $present}}
      wanted: a request for the next page

- id: client/empty-cursor
  about: An empty cursor does not end the list.
  side: client
  covers: [server/utilities/pagination#implementation-guidelines/6]
  when: {since: 2026-07-28}
  needs: [{method: tools/list, params: {cursor: $present}}]
  together: awkward
  server:
    - request:
        method: {$any: [tools/list, prompts/list, resources/list, resources/templates/list]}
        params: {$not: {cursor: $present}}
      set: {result.nextCursor: ""}
  steps:
    - for: {list: $paged}
      about: 'a page with nextCursor ""'
      receive: {method: $list, params: {cursor: $present}}
      wanted: a request for the next page
      expect: {params: {cursor: ""}}

- id: client/repeated-cursor
  about: A client does not follow a cursor that repeats for ever.
  side: client
  level: note
  grading: The fault is the server's, and a client may set a higher limit than this case waits for.
  needs: [&second-page {method: tools/list, params: {cursor: $present}}]
  server: [{request: {method: tools/list}, set: {result.nextCursor: again, result.ttlMs: 0}}]
  steps:
    - {receive: *second-page, optional: true}
    - about: each page named the same cursor
      never: {method: tools/list, nth: 70}
      wanted: it to stop before the 70th page

- id: client/page-of-unknown-type
  about: A client does not go on from a page whose resultType it does not know.
  side: client
  covers: [basic/index#resulttype/2]
  when: {since: 2026-07-28}
  needs: [&second-page {method: tools/list, params: {cursor: $present}}]
  depends: [client/result-type-unknown]
  server: [{request: {method: tools/list}, set: {result.resultType: postponed}}]
  steps:
    - {receive: {method: tools/list}, optional: true}
    - {about: a page with the resultType "postponed", never: *second-page, wanted: it to take that page for invalid}

- id: client/answered-not-cancelled
  about: A client does not cancel a request whose result it has used.
  side: client
  covers: [basic/patterns/cancellation#behavior-requirements/1]
  needs: [&second-page {method: tools/list, params: {cursor: $present}}]
  steps:
    - {receive: {method: tools/list}, as: first}
    - receive: *second-page
    - about: using the cursor of a page
      never: {method: notifications/cancelled, params: {requestId: $first.id}, connection: $first.connection}
      wanted: no cancellation of the request for that page

- id: client/change-followed
  about: A client that stays connected lists the tools again when it hears that they have changed.
  side: client
  level: note
  grading: The specification only shows this. A client may wait until it needs the list.
  when: {until: 2025-11-25}
  needs: [{method: tools/list}, {event: idle}]
  server:
    - request: &first {method: tools/list, params: {$not: {cursor: $present}}}
      times: 1
      pause: 200
      after: {jsonrpc: "2.0", method: notifications/tools/list_changed}
  steps:
    - {receive: *first, optional: true}
    - {about: notifications/tools/list_changed, receive: *first, wanted: another tools/list}

- id: client/change-invalidates
  about: After list_changed, a client does not serve the list that it had before.
  side: client
  level: should
  covers: [server/utilities/caching#freshness-calculation/1]
  untested: the driver cannot subscribe to changes
  steps:
    - when: {since: 2026-07-28}
      request: {method: subscriptions/listen, params: {notifications: {promptsListChanged: true}}}
      given: {result: $present}
    - request: {method: prompts/list}
    - {request: {method: tools/call, params: {name: test_trigger_prompt_change}}, given: {result: $present}}
    - wait: 200ms
    - about: notifications/prompts/list_changed
      request: {method: prompts/list}
      expect: {result: {prompts: {$some: {name: added_prompt_1}}}}
      wanted: the prompt that was added

- id: client/ref-not-fetched
  about: A client does not fetch what a $ref in a tool's schema names.
  side: client
  covers: [basic/index#ref-resolution/1, server/tools#security-considerations/8]
  when: {since: 2026-07-28}
  needs: [{method: tools/list}]
  together: sparse
  server:
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set:
        result.tools.0.inputSchema.properties.unit: {$$ref: "{origin}/schema.json"}
        result.tools.0.outputSchema: {type: object, properties: {sum: {$$ref: "{origin}/schema.json"}}}
    - {request: {method: tools/call}, set: {result.structuredContent: {sum: 5}}}
  steps:
    - {about: a tool whose schemas refer to a URL, never: {http: {path: /schema.json}}}
    - {receive: {method: tools/list}, optional: true}

- id: client/icon-fetched-safely
  about: A client fetches an icon without cookies, and follows no redirect to another origin.
  side: client
  covers: [basic/index#icons/3, basic/index#icons/4]
  when: {since: 2025-11-25, transport: http}
  needs: [{method: tools/list}]
  untested: the client fetches no icons
  together: sparse
  server:
    - request: {method: tools/list, params: {$not: {cursor: $present}}}
      set: {result.tools.0.icons: [{src: "{origin}/icon.png"}]}
      headers: {set-cookie: "visitor=1; Path=/"}
    - {http: {path: /icon.png}, status: 302, headers: {location: "http://localhost:{port}/elsewhere.png"}}
  steps:
    - {about: an icon that redirects to another origin, never: {http: {path: /elsewhere.png}}}
    - about: a tool with an icon
      receive: {http: {path: /icon.png}}
      optional: true
      expect: {http: {headers: {cookie: $absent}}}

- id: client/invalid-tools-not-called
  about: Over HTTP, a client calls no tool whose x-mcp-header is invalid.
  side: client
  covers: [basic/transports/streamable-http#schema-extension/9]
  when: {since: 2026-07-28, transport: http}
  scenario: http-invalid-tool-headers
  steps:
    - {never: {method: tools/call, params: {name: {$regex: ^invalid_}}}, wanted: it to leave that tool out}
    - if: {called: {$some: test_simple_text}}
      steps:
        - for: {name: [valid_tool, valid_nested, valid_token]}
          about: a list with valid and invalid tools
          receive: {method: tools/call, params: {name: $name}}
          wanted: a call of each valid tool, since it otherwise calls them all
    - {receive: {method: tools/call, params: {name: valid_tool}}, optional: true}

- id: client/invalid-tools-not-listed
  about: Over HTTP, a client leaves each tool whose x-mcp-header is invalid out of its list.
  side: client
  covers: [basic/transports/streamable-http#schema-extension/9]
  when: {since: 2026-07-28, transport: http}
  scenario: http-invalid-tool-headers
  steps:
    - {request: {method: tools/list}, as: listing, expect: {result: $present}, wanted: the valid tool}
    - about: a list with invalid tools
      check: {tools: $listing.result.tools.*.name}
      expect: {tools: [valid_tool, valid_nested, valid_token]}
