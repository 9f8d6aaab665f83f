# For the cases on versions, discovery, required metadata and the handshake.

- {name: versions/unsupported-first, about: Serves any version., waive: version-check}
- name: versions/no-discovery-needed
  about: Refuses a list to a client that has declared nothing, as if it had to be discovered first.
  transport: http
  request: {method: tools/list, params: {_meta: {io.modelcontextprotocol/clientCapabilities: {$length: 0}}}}
  answer: &refusal {error: {code: -32600, message: Refused}}
- name: versions/unsupported-later
  about: Checks the version only until the first good request.
  since: &current {params: {_meta: {io.modelcontextprotocol/protocolVersion: "2026-07-28"}}}
  waive: version-check
- {name: versions/unsupported-on-every-method, about: Serves prompts/get in any version., request: {method: prompts/get}, waive: version-check}
- name: versions/retry-is-served
  about: Refuses everything after one unsupported version.
  since: {params: {_meta: {io.modelcontextprotocol/protocolVersion: "2098-01-01"}}}
  request: *current
  answer: *refusal
- name: versions/advertised-are-served
  about: Advertises a version that it lacks.
  request: {method: server/discover}
  set: {result.supportedVersions.+: "2027-06-01"}
- name: versions/unadvertised-are-refused
  about: Serves versions that it does not advertise.
  waive: version-check
  request: {method: server/discover}
  set: {result.supportedVersions: ["2026-07-28"]}
- {name: versions/initialize-refusal-names-versions, about: Refuses initialize without a hint., request: {method: initialize}, answer: *refusal}
- name: versions/removed-methods
  about: Serves the methods of other revisions.
  waive: era-methods
- name: discovery/answered
  about: Lacks server/discover.
  request: {method: server/discover}
  answer: {error: {code: -32601, message: Method not found}}

- {name: meta/required-fields, about: Serves requests that lack a required field of _meta., waive: required-meta}
- name: meta/required
  about: Serves a request without _meta as a stateless one.
  request: {method: tools/list, params: $absent}
  answer: {result: {resultType: complete, tools: [], ttlMs: 0, cacheScope: public}}
- name: meta/field-types
  about: Takes any clientCapabilities.
  request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: all}}}
  rewrite: {params._meta.io.modelcontextprotocol/clientCapabilities: {}}
- name: meta/client-info-optional
  about: Demands clientInfo.
  request: {params: {_meta: {io.modelcontextprotocol/clientInfo: $absent}}}
  answer: *refusal
- name: meta/unknown-capabilities
  about: Refuses capabilities that it does not know.
  request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: {unknown: {}}}}}
  answer: *refusal

- {name: lifecycle/version-agreed, about: Answers initialize with no real version., request: {method: initialize}, set: {result.protocolVersion: "1.0"}}
- name: lifecycle/any-version
  about: Agrees to any version.
  proves: [lifecycle/future-version, lifecycle/other-versions]
  request: {method: initialize}
  set: {result.protocolVersion: $request.params.protocolVersion}
- name: lifecycle/oldest-offered
  about: Offers its oldest version for one that it lacks.
  proves: lifecycle/future-version
  request: {method: initialize, params: {protocolVersion: "2099-12-31"}}
  set: {result.protocolVersion: "2024-11-05"}
- {name: ping/refused, about: Refuses pings., proves: [ping/answered, lifecycle/ping-before-initialize], request: {method: ping}, answer: *refusal}
- name: lifecycle/request-before-initialize
  about: Exits on a tools/list that has no metadata, as one before the handshake has none.
  request: {method: tools/list, params: $absent}
  exit: 1
- name: lifecycle/malformed-initialize
  about: Exits on an initialize without params.
  request: {method: initialize, params: $absent}
  exit: 1
- {name: lifecycle/stateless-opening, about: Exits on server/discover., request: {method: server/discover}, exit: 1}
