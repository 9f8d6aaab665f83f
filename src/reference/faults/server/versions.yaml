# For the cases on versions, discovery, required metadata and the handshake.

- {name: versions/unsupported-first, about: Serves any version., waive: version-check}
- name: versions/no-discovery-needed
  about: Refuses every request until it has been discovered.
  until: {method: server/discover}
  request: {id: $present}
  answer: &refusal {error: {code: -32600, message: Refused}}
- name: versions/unsupported-later
  about: Checks the version only until the first good request.
  since: &current {params: {_meta: {io.modelcontextprotocol/protocolVersion: "2026-07-28"}}}
  waive: version-check
- {name: versions/unsupported-on-every-method, about: Serves prompts/get in any version., request: {method: prompts/get}, waive: version-check}
- name: versions/unsupported-on-slow-method
  about: Serves prompts/get in any version, and slowly.
  proves: versions/unsupported-on-every-method
  request: {method: prompts/get}
  waive: version-check
  delay: 300
- name: versions/retry-is-served
  about: Refuses everything after one unsupported version.
  since: {params: {_meta: {io.modelcontextprotocol/protocolVersion: {$type: string, $not: "2026-07-28"}}}}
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
  request: {params: {_meta: {io.modelcontextprotocol/clientCapabilities: $present}}}
  waive: required-meta
- name: meta/client-info-optional
  about: Demands clientInfo.
  request: {params: {_meta: {io.modelcontextprotocol/clientInfo: $absent}}}
  answer: *refusal
- name: meta/unknown-capabilities
  about: Refuses capabilities that it does not know.
  level: should
  request: &unknown-capability
    params:
      _meta:
        io.modelcontextprotocol/clientCapabilities:
          $type: object
          $not: {$fits: {propertyNames: {enum: [roots, sampling, elicitation, extensions, experimental]}}}
  answer: *refusal

- name: meta/unknown-capabilities-crash
  about: Exits on capabilities that it does not know.
  proves: meta/unknown-capabilities
  request: *unknown-capability
  exit: 1

- {name: lifecycle/version-agreed, about: Answers initialize with no real version., request: {method: initialize}, set: {result.protocolVersion: "1.0"}}
- name: lifecycle/any-version
  about: Agrees to any version.
  proves: [lifecycle/future-version, lifecycle/other-versions]
  request: {method: initialize}
  set: {result.protocolVersion: $request.params.protocolVersion}
- name: lifecycle/oldest-offered
  about: Offers its oldest version for one that it lacks.
  level: should
  proves: lifecycle/future-version
  request: {method: initialize, params: {protocolVersion: {$not: $message.result.protocolVersion}}}
  set: {result.protocolVersion: "2024-11-05"}
- {name: ping/refused, about: Refuses pings., proves: ping/answered, request: {method: ping}, answer: *refusal}
- name: lifecycle/ping-before-initialize
  about: Exits on a ping that comes before the handshake.
  until: {method: initialize}
  request: {method: ping}
  exit: 1
- name: lifecycle/early-ping-refused
  about: Refuses a ping that comes before the handshake.
  proves: lifecycle/ping-before-initialize
  level: should
  until: {method: initialize}
  request: {method: ping}
  answer: *refusal
- name: lifecycle/request-before-initialize
  about: Exits on a tools/list that comes before the handshake.
  until: {method: initialize}
  request: {method: tools/list}
  exit: 1
- name: lifecycle/malformed-initialize
  about: Exits on an initialize without params.
  request: {method: initialize, params: $absent}
  exit: 1
- {name: lifecycle/stateless-opening, about: Exits on server/discover., request: {method: server/discover}, exit: 1}
