# Faults in finding the era and in the handshake. `request` selects what comes in, and `message` what goes out.

- name: client/discovers-first
  about: Sends its requests without probing.
  waive: probe

- name: client/stays-modern
  about: Opens a handshake whatever server/discover gave.
  proves: [client/stays-modern, client/modern-error-is-modern, client/capability-error-is-modern]
  waive: stay-modern

- name: client/version-retry
  about: Overlooks the versions that error -32022 lists.
  waive: version-retry

- name: client/version-chosen
  about: Takes the first version that server/discover lists.
  since: {result: {supportedVersions: $present}}
  message: {method: tools/list}
  set: {params._meta.io.modelcontextprotocol/protocolVersion: $earlier.result.supportedVersions.0}

- name: client/falls-back
  about: Gives up on error -32601, and falls back on any other.
  request: {error: {code: -32601}}
  exit: 1

- name: client/initialize-id-unused
  about: Starts its ids anew after the handshake.
  since: {result: {capabilities: $present}}
  message: {method: tools/call}
  before: {jsonrpc: "2.0", id: $earlier.id, method: ping}

- name: client/keeps-to-revision
  about: Sends a method of the stateless revisions in a session.
  revision: 2025-11-25
  message: {method: tools/call}
  before: {jsonrpc: "2.0", id: listen, method: subscriptions/listen, params: {notifications: {}}}

- name: client/era-remembered
  about: Probes again after the handshake.
  waive: remember-era

- name: client/fallback-by-code
  about: Falls back on errors -32600 and -32601 only.
  proves: [client/falls-back-on-invalid-params, client/falls-back-on-own-code]
  waive: fall-back-any-code

- name: client/fallback-needs-answer
  about: Gives up on a server that does not answer server/discover.
  proves: [client/falls-back-on-silence, client/falls-back-on-bare-400]
  waive: fall-back-unanswered

- name: client/initialized-follows
  about: Leaves out notifications/initialized.
  message: {method: notifications/initialized}
  drop: true

- name: client/asks-for-newest
  about: Asks for an older version than it has.
  message: {method: initialize}
  set: {params.protocolVersion: 2025-06-18}

- name: client/unknown-version-refused
  about: Takes any version for the one that it asked for.
  waive: version-check

- name: client/handshake-first
  about: Sends its requests without a handshake.
  waive: handshake

- name: client/no-early-requests
  about: Asks for the prompts in the same breath as initialize.
  message: {method: initialize}
  after: {jsonrpc: "2.0", id: early, method: prompts/list}

- name: client/initialize-alone
  about: Sends initialize in a batch first.
  message: {method: initialize}
  before: [[$message]]

- name: client/initialize-not-cancelled
  about: Cancels initialize when its time is up.
  waive: keep-initialize

- name: client/request-meta
  about: Leaves its capabilities out of _meta.
  message: {method: tools/list}
  remove: params._meta.io.modelcontextprotocol/clientCapabilities

- name: client/client-info
  about: Does not name itself.
  message: {method: $present}
  remove: params._meta.io.modelcontextprotocol/clientInfo

- name: client/server-request-unanswered
  about: Answers a server's request, which the stateless revisions do not allow.
  since: {id: $present, method: ping}
  message: {method: $present}
  times: 1
  before: {jsonrpc: "2.0", id: $earlier.id, result: {}}

- name: client/no-responses
  about: Sends a response.
  message: {method: tools/list}
  before: {jsonrpc: "2.0", id: 1, result: {}}
