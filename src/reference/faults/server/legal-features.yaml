# Behaviour that breaks no rule, and that a check could take for a fault. Several are enabled in one run.

- name: legal/uncancellable
  about: Finishes a call of a session in spite of its cancellation.
  since: {method: initialize}
  waive: cancellation

- name: legal/silent-before-initialize
  about: Ignores all but `initialize` and `ping` until the handshake. For a server of the legacy revisions only.
  until: {method: initialize}
  request: {method: {$type: string, $not: {$any: [initialize, ping]}}}
  ignore: true

- name: legal/no-version-is-legacy
  about: Takes a request without a version for one of a legacy client that has skipped the handshake.
  http: $absent
  request: {method: {$not: server/discover}, params: {$not: {_meta: {io.modelcontextprotocol/protocolVersion: $present}}}}
  message: {error: {code: -32602}}
  until: {method: initialize}
  set: {error.code: -32600}

- name: legal/versions-are-dates
  about: Calls a version that is no date an invalid parameter.
  request: {params: {_meta: {io.modelcontextprotocol/protocolVersion: {$not: {$regex: '^[\d-]+$'}}}}}
  message: {error: {code: -32022}}
  merge: {error: {code: -32602, data: $absent}}

- name: legal/headers-first
  about: Checks the headers of a stateless request before it reads the body.
  http: {method: POST, headers: {mcp-protocol-version: "2026-07-28", mcp-method: $absent}}
  response: {status: 400}
  body: {jsonrpc: "2.0", error: {code: -32020, message: The Mcp-Method header is missing}}

- name: legal/params-as-a-list
  about: Serves a ping whose params are a list.
  request: {method: ping, params: {$type: array}}
  waive: params

- name: legal/notifications-not-implemented
  about: Refuses a notification that it does not know with the status 501.
  request: {id: $absent, method: {$regex: ^notifications/, $not: {$regex: /(initialized|cancelled|progress|roots|tasks)}}}
  response: {status: 202}
  status: 501

- name: legal/long-body-refused
  about: Refuses a long body with a bare status 400.
  line: {$length: {$min: 200000}}
  status: 400
  headers: {content-type: text/plain}
  body: Too long

- name: legal/any-uri
  about: Has a template that fits every URI.
  effects:
    - request: {method: resources/templates/list, params: {$not: {cursor: $present}}}
      set: {result.resourceTemplates.+: {name: anything, uriTemplate: "{scheme}://{+rest}"}}
    - request: {method: resources/read, params: {uri: {$regex: "^[a-z]+://[a-z-]+$", $not: {$regex: "^test:"}}}}
      waive: known-resource
      set: {result.contents: [{uri: $request.params.uri, text: Anything}]}

- name: legal/own-scheme-only
  about: Calls a URI of another scheme than its own an invalid parameter.
  request: {method: resources/read, params: {uri: {$not: {$regex: "^test:"}}}}
  message: {error: {code: -32002}}
  set: {error.code: -32602}

- name: legal/live-lists
  about: Has one more prompt on each page, and another each time.
  request: {method: prompts/list}
  set: {result.prompts.+: {name: "entry_${count}", arguments: [{name: day, required: true}]}}

- name: legal/resources-not-subscribable
  about: Agrees to no subscription to a resource, though it declares that some have them.
  effects:
    - {message: {method: notifications/subscriptions/acknowledged}, remove: params.notifications.resourceSubscriptions}
    - {request: {method: subscriptions/listen}, waive: announce-updates}

- name: legal/rare-formats
  about: Dates a resource to a leap second and by its week, and shows a URL in a form that asks for one.
  effects:
    - request: {method: resources/list}
      set:
        result.resources.0.annotations: {lastModified: "2016-12-31T23:59:60Z"}
        result.resources.1.annotations: {lastModified: 2025-W02-7}
    - request: {params: {name: test_elicitation}}
      message: {method: elicitation/create}
      merge:
        params:
          message: "${request.params.arguments.message}: name your site, such as https://example.invalid"
          requestedSchema: {properties: {site: {type: string, format: uri}}}
