# A fault for each monitor rule on framing, the envelope, errors, results and metadata. Each is named after its rule.

- name: framing/only-messages
  about: Prints a line of plain text before it answers a read.
  case: resources/readable
  transport: stdio
  request: {method: resources/read}
  before: loading from disk

- name: framing/no-blank-lines
  about: Leaves an empty line after the list of prompts.
  case: lists/answered
  transport: stdio
  request: {method: prompts/list}
  after: {$raw: "\n"}

- name: framing/utf-8
  about: Sends a notification in Latin-1.
  case: lists/answered
  transport: stdio
  request: {method: prompts/list}
  before: '{"jsonrpc":"2.0","method":"notifications/caf%E9"}'

- name: framing/no-byte-order-mark
  about: Starts the list of prompts with a byte order mark.
  case: lists/answered
  request: {method: prompts/list}
  edit: {'^\{': "\uFEFF{"}

- name: framing/unique-members
  about: Repeats the jsonrpc member.
  case: lists/answered
  request: {method: prompts/list}
  edit: {'^\{': '{"jsonrpc":"2.0",'}

- name: framing/no-batches
  about: Wraps the list of prompts in an array.
  case: lists/answered
  request: {method: prompts/list}
  edit: {'^(.*)$': '[${1}]'}

- name: envelope/version
  about: Claims JSON-RPC 1.0 in the list of prompts.
  case: lists/answered
  request: {method: prompts/list}
  set: {jsonrpc: "1.0"}

- name: envelope/result-or-error
  about: Adds a null error to the list of prompts.
  case: lists/answered
  request: {method: prompts/list}
  message: {result: $present}
  set: {error: null}

- name: envelope/error-object
  about: Sends errors without a message.
  case: completion/malformed
  remove: error.message

- name: envelope/request-id
  about: Gives progress notifications a null id.
  case: tools/callable
  message: {method: notifications/progress}
  set: {id: null}

- name: envelope/id-unused
  about: Pings twice with the same id.
  case: lists/answered
  revision: 2025-11-25
  transport: stdio
  request: {method: prompts/list}
  before: [{jsonrpc: "2.0", id: again, method: ping}, {jsonrpc: "2.0", id: again, method: ping}]

- name: envelope/id-matches
  about: Answers a request that nobody made.
  case: lists/answered
  transport: stdio
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", id: nobody, result: {}}

- name: envelope/answered-once
  about: Answers prompts/list twice.
  case: lists/answered
  transport: stdio
  request: {method: prompts/list}
  repeat: 2

- name: envelope/notification-unanswered
  about: Answers notifications/initialized with an error.
  case: lists/answered
  revision: 2025-11-25
  transport: stdio
  since: {method: notifications/initialized}
  times: 1
  before: {jsonrpc: "2.0", error: {code: -32601, message: Method not found}}

- name: envelope/no-server-requests
  about: Asks for the roots with a request of its own.
  case: http/method-header-missing
  revision: 2026-07-28
  transport: http
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", id: own, method: roots/list}

- name: errors/mcp-range-defined
  about: Takes a code from the specification's range for an unknown tool.
  case: tools/unknown
  revision: 2026-07-28
  request: &call {method: tools/call}
  message: &refusal {error: $present}
  set: {error.code: -32050}

- name: errors/no-retired-codes
  about: Still answers a missing resource with -32002.
  case: resources/unknown
  revision: 2026-07-28
  request: {method: resources/read}
  set: {error.code: -32002}

- name: errors/no-legacy-range
  about: Answers an unknown tool with -32001.
  case: tools/unknown
  revision: 2026-07-28
  request: *call
  message: *refusal
  set: {error.code: -32001}

- name: errors/own-codes-unreserved
  about: Takes a code that JSON-RPC reserves for an unknown tool.
  case: tools/unknown
  request: *call
  message: *refusal
  set: {error.code: -32604}

- name: errors/unsupported-version-true
  about: Refuses a version without naming any that works.
  case: versions/unsupported-on-every-method
  revision: 2026-07-28
  message: {error: {code: -32022}}
  set: {error.data.supported: []}

- name: errors/missing-capability-true
  about: Refuses an unknown tool for lack of a capability, and names none.
  case: tools/unknown
  revision: 2026-07-28
  transport: stdio
  request: *call
  message: *refusal
  set: {error.code: -32021, error.data: {requiredCapabilities: {}}}

- name: errors/header-mismatch-true
  about: Calls an unknown tool a header mismatch, on stdio.
  case: tools/unknown
  revision: 2026-07-28
  transport: stdio
  request: *call
  message: *refusal
  set: {error.code: -32020}

- name: schema/result-shape
  about: Lists resources without their names.
  case: lists/answered
  remove: result.resources.*.name

- name: schema/message-shape
  about: Reports progress as text.
  case: tools/callable
  message: {method: notifications/progress}
  set: {params.progress: half}

- name: schema/error-shape
  about: Says that an elicitation is needed, and not which.
  case: tools/unknown
  revision: 2025-11-25
  request: *call
  message: *refusal
  set: {error.code: -32042}

- name: schema/method-in-revision
  about: Reports an elicitation complete in a revision that no longer does.
  case: lists/answered
  revision: 2026-07-28
  request: {method: prompts/list}
  before: {jsonrpc: "2.0", method: notifications/elicitation/complete, params: {elicitationId: old}}

- name: result-type/present
  about: Leaves resultType out of the later pages of a list.
  case: lists/answered
  revision: 2026-07-28
  request: {params: {cursor: $present}}
  remove: result.resultType

- name: result-type/known
  about: Makes up a resultType for the list of templates.
  case: lists/answered
  revision: 2026-07-28
  request: {method: resources/templates/list}
  set: {result.resultType: done}

- name: discovery/server-info
  about: Does not name itself in the list of prompts.
  case: lists/answered
  revision: 2026-07-28
  request: {method: prompts/list}
  remove: result._meta

- name: discovery/lists-own-version
  about: Leaves the version that it speaks out of supportedVersions, once it is in use.
  case: lists/answered
  revision: 2026-07-28
  request: {method: server/discover}
  from: 2
  set: {result.supportedVersions: ["2025-11-25"]}

- name: meta/key-format
  about: Has a _meta key with a space in its prompts.
  case: lists/answered
  set: {result.prompts.*._meta: {not a key: 1}}

- name: meta/reserved-prefix
  about: Puts a key of its own under a reserved prefix.
  case: lists/answered
  set: {result.prompts.*._meta: {dev.mcp/shard: 1}}

- name: meta/trace-context
  about: Has a traceparent in a format of its own.
  case: lists/answered
  revision: 2026-07-28
  request: {method: prompts/list}
  set: {result._meta.traceparent: trace-1}

- name: meta/extension-id-format
  about: Declares an extension whose id has no prefix.
  case: lists/answered
  revision: 2026-07-28
  set: {result.capabilities.extensions.colors: {}}

- name: icons/source-is-uri
  about: Gives icons as relative paths.
  case: lists/answered
  set: {result.tools.*.icons.*.src: images/icon.png}

- name: icons/source-is-safe
  about: Gives icons as files.
  case: lists/answered
  set: {result.tools.*.icons.*.src: "file:///icon.png"}

- name: icons/size-format
  about: Gives an icon's size as one number.
  case: lists/answered
  set: {result.tools.*.icons.*.sizes: ["48"]}

- name: lifecycle/no-early-requests
  about: Asks for the roots before it answers initialize.
  case: lists/answered
  revision: 2025-11-25
  transport: stdio
  request: {method: initialize}
  before: {jsonrpc: "2.0", id: early, method: roots/list}

- name: ping/empty-result
  about: Answers a ping with a status.
  case: lists/answered
  revision: 2025-11-25
  request: {method: ping}
  set: {result.status: ok}
