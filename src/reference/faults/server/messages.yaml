# For the cases on ids, unknown methods, malformed input and framing.

- {name: ids/zero, about: Takes the id 0 for none., request: {id: 0}, ignore: true, transport: http}
- {name: ids/negative, about: Refuses negative ids., request: {id: {$max: -1}}, answer: &refusal {error: {code: -32600, message: Refused}}}
- {name: ids/huge, about: Refuses ids past 32 bits., request: {id: {$min: 2147483648}}, answer: *refusal}
- {name: ids/empty-string, about: Refuses an empty id., request: {id: ""}, answer: *refusal}
- {name: ids/digit-string, about: Refuses a string id of digits., request: {id: {$regex: '^\d+$'}}, answer: *refusal}
- name: ids/digits-become-a-number
  about: Turns an id of digits into a number.
  proves: envelope/id-matches
  case: ids/digit-string
  edit: &as-number {'"id":"([1-9]\d*)"': '"id":${1}'}
- name: ids/huge-as-float
  about: Writes an id past 32 bits with a fraction.
  proves: ids/huge
  edit: {'"id":(\d{10}),': '"id":${1}.0,'}
- {name: ids/unusual-string, about: Refuses long ids., request: {id: {$type: string, $length: {$min: 256}}}, answer: *refusal}
- name: ids/kept-in-errors
  about: Takes the id 0 for none when it refuses a version.
  transport: http
  message: {id: 0, error: {code: -32022}}
  set: {id: null}
- name: ids/error-id-becomes-a-number
  about: Turns the id of an error into a number.
  proves: envelope/id-matches
  case: ids/kept-in-errors
  message: {error: $present}
  edit: *as-number
- name: ids/free-after-answer
  about: Refuses a request that has the same string id as the one before.
  since: {id: {$type: string}}
  request: {id: $earlier.id}
  answer: *refusal

- {name: messages/unknown-method, about: Gives an unknown method an empty result., waive: known-method}
- name: messages/unknown-method-crash
  about: Exits on an unknown method.
  proves: messages/unknown-method
  message: {error: {code: -32601}}
  drop: true
  exit: 1
- name: messages/unknown-notification
  about: Answers an unknown notification with an error.
  request: {id: $absent, method: {$regex: ^notifications/, $not: {$regex: /(initialized|cancelled|progress|roots|tasks)}}}
  answer: {id: null, error: {code: -32601, message: Method not found}}
- name: messages/request-method-without-id
  about: Serves a request that has no id.
  request: {id: $absent, method: {$type: string, $not: {$regex: ^notifications/}}}
  answer: {id: null, result: {}}
- name: messages/many-in-flight
  about: Refuses every fifth request.
  request: {method: server/discover}
  every: 5
  answer: {error: {code: -32600, message: Invalid request}}
- name: messages/vendor-meta
  about: Refuses keys of _meta that it does not know.
  request: {params: {_meta: {$type: object, $not: {$fits: {propertyNames: {pattern: ^io.modelcontextprotocol/|^progressToken}}}}}}
  answer: *refusal
- {name: messages/params-optional, about: Refuses a ping that has params., request: {method: ping, params: {}}, answer: *refusal}
- name: robustness/survives-the-run
  about: Exits after many pings, so that no one case is to blame.
  case: messages/many-in-flight,ping/answered,messages/params-optional,ids/huge,ids/digit-string,ids/unusual-string
  revision: 2025-11-25
  request: {method: ping}
  from: 19
  exit: 1

- {name: malformed/not-json, about: Stays silent on what is not JSON., waive: parse-error, level: should}
- {name: malformed/not-json-served, about: Gives what is not JSON a result., proves: malformed/not-json, request: $absent, answer: {id: null, result: {}}}
- {name: malformed/not-utf8, about: Exits on bytes that are not UTF-8., line: {$regex: "\uFFFD"}, exit: 1}
- {name: malformed/invalid-request, about: Serves any jsonrpc version., waive: jsonrpc-version}
- {name: malformed/invalid-id, about: Serves any id., waive: request-id}
- name: malformed/null-id-accepted
  about: Accepts a request whose id is null as a notification.
  proves: malformed/invalid-id
  transport: http
  request: {id: null}
  status: 202
  body: ""
- name: malformed/answered-under-its-id
  about: Drops a request whose _meta is no object.
  request: {params: {_meta: {$type: string}}}
  ignore: true
- name: malformed/no-invented-id
  about: Gives a parse error an id of its own.
  line: {$regex: '^[^{\[]'}
  body: {jsonrpc: "2.0", id: 0, error: {code: -32700, message: Parse error}}
- name: malformed/wrong-parameters
  about: Exits on a URI that is a list.
  request: {params: {uri: {$type: array}}}
  exit: 1
- name: malformed/params-type
  about: Serves a request whose params are a string.
  revision: 2025-11-25
  request: {params: {$type: string}}
  waive: params
- {name: malformed/odd-json, about: Exits on a number past any float., line: {$regex: '[:,\[]-?[\d.]+[eE]\+?\d{3}'}, exit: 1}
- {name: malformed/deep-nesting, about: Exits on deep nesting., line: {$regex: &deep '\}{200}'}, exit: 134}
- {name: malformed/deep-dropped, about: Drops a deeply nested request., proves: malformed/deep-nesting, level: should, line: {$regex: *deep}, ignore: true}
- {name: malformed/stray-response, about: Exits on any response., request: {id: $present, method: $absent}, exit: 1}
- {name: batches/served, about: Refuses batches in 2025-03-26., waive: accept-batches}
- {name: batches/empty, about: Ignores an empty batch., line: {$regex: '^\[\]'}, ignore: true, level: should}
- {name: batches/empty-served, about: Gives an empty batch a result., proves: batches/empty, request: [], answer: {id: null, result: {}}}
- {name: batches/survived, about: Exits on a batch., line: {$regex: '^\['}, exit: 1}

- name: framing/split-writes
  about: Takes each read for one message.
  waive: line-buffer
- name: framing/joined-writes
  about: Cannot tell the messages of one read apart.
  waive: line-buffer
- name: framing/white-space
  about: Cannot read a line that has white space at either end.
  line: {$regex: '^\s|\s$'}
  answer: &unread {error: {code: -32700, message: Parse error}}
- name: framing/blank-line
  about: Is dead once it has read an empty line.
  line: {$regex: '^\s*$'}
  exit: 1
- {name: framing/unicode-separators, about: Ends a line at U+2028., line: {$regex: "\u2028"}, answer: *unread}
- {name: framing/long-message, about: Drops long lines., line: {$length: {$min: 65536}}, ignore: true, level: should}
- {name: framing/long-message-crash, about: Exits on a long line., proves: framing/long-message, line: {$length: {$min: 65536}}, exit: 1}
- {name: stdio/exits-at-end-of-input, about: Stays when its input ends., waive: exit-at-end-of-input}
- name: framing/custom-transport
  about: Sends an error as plain text.
  message: {error: $present}
  replace: Method not found
- name: framing/sse-message-events
  about: Sends an error as an event named error.
  message: {error: $present}
  sse: {event: error}
- name: meta/prefix-reversed
  about: Writes the domain of a _meta key forwards.
  case: discovery/answered
  request: {method: server/discover}
  merge: {result: {_meta: {example.com/shard: 1}}}
