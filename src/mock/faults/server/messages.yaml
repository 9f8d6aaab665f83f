# For the cases on ids, unknown methods, malformed input and framing.

- {name: ids/zero, about: Takes the id 0 for none., request: {id: 0}, ignore: true, transport: http}
- {name: ids/negative, about: Refuses negative ids., request: {id: {$max: -1}}, answer: &refusal {error: {code: -32600, message: Refused}}}
- {name: ids/huge, about: Refuses ids past 32 bits., request: {id: {$min: 2147483648}}, answer: *refusal}
- {name: ids/empty-string, about: Refuses an empty id., request: {id: ""}, answer: *refusal}
- {name: ids/digit-string, about: Turns the id "7" into a number., request: {id: "7"}, set: {id: 7}}
- {name: ids/unusual-string, about: Refuses long ids., request: {id: {$type: string, $length: {$min: 256}}}, answer: *refusal}
- {name: ids/kept-in-errors, about: Turns the id of an error into a number., request: {id: "8"}, set: {id: 8}}
- {name: ids/free-after-answer, about: Refuses an id that it has seen., request: {id: used-twice}, from: 2, answer: *refusal}

- {name: messages/unknown-method, about: Gives an unknown method an empty result., waive: known-method}
- name: messages/unknown-method-crash
  about: Exits on an unknown method.
  proves: messages/unknown-method
  request: {method: mcproof/no-such-method}
  exit: 1
- name: messages/unknown-notification
  about: Answers an unknown notification with an error.
  request: {method: notifications/mcproof/no-such-thing}
  rewrite: {id: null}
- name: messages/request-method-without-id
  about: Serves a request that has no id.
  request: {id: $absent, method: server/discover}
  rewrite: {id: null}
  waive: request-id
- name: messages/many-in-flight
  about: Refuses every fifth request.
  request: {method: server/discover}
  every: 5
  answer: {error: {code: -32603, message: Busy}}
- name: messages/vendor-meta
  about: Refuses keys of _meta that it does not know.
  request: {params: {_meta: {plain-name: $present}}}
  answer: *refusal
- {name: messages/params-optional, about: Refuses a ping that has params., request: {method: ping, params: {}}, answer: *refusal}
- name: robustness/survives-the-run
  about: Exits after many pings, so that no one case is to blame.
  case: messages/many-in-flight,ping/answered,messages/params-optional,ids/huge,ids/digit-string,ids/unusual-string
  revision: 2025-11-25
  request: {method: ping}
  from: 19
  exit: 1

- {name: malformed/not-json, about: Stays silent on what is not JSON., waive: parse-error}
- {name: malformed/not-utf8, about: Exits on bytes that are not UTF-8., line: {$regex: "\uFFFD"}, exit: 1}
- {name: malformed/invalid-request, about: Serves any jsonrpc version., waive: jsonrpc-version}
- {name: malformed/invalid-id, about: Serves any id., waive: request-id}
- name: malformed/params-type
  about: Serves a request whose params are a list.
  revision: 2025-11-25
  request: {params: {$type: array}}
  rewrite: {params: {}}
- {name: malformed/odd-json, about: Exits on a number past any float., line: {$regex: "1e999"}, exit: 1}
- {name: malformed/deep-nesting, about: Exits on deep nesting., line: {$regex: '\[{200}'}, exit: 134}
- {name: malformed/stray-response, about: Exits on a response that it did not ask for., request: {id: mcproof-stray-1}, exit: 1}
- {name: batches/served, about: Refuses batches in 2025-03-26., waive: accept-batches}
- {name: batches/empty, about: Ignores an empty batch., line: {$regex: '^\[\]'}, ignore: true}
- {name: batches/survived, about: Exits on a batch., line: {$regex: '^\['}, exit: 1}

- {name: framing/split-writes, about: Cannot read a message that came in parts., request: {id: {$regex: ^split-}}, answer: &unread {error: {code: -32700, message: Parse error}}}
- name: framing/joined-writes
  about: Loses the second message of a write.
  request: {method: server/discover}
  from: 3
  times: 1
  answer: *unread
- {name: framing/white-space, about: Cannot read a line that ends in CR., line: {$regex: '^ \t'}, answer: *unread}
- name: framing/blank-line
  about: Is dead once it has read an empty line.
  line: {$regex: '^\s*$'}
  exit: 1
- {name: framing/unicode-separators, about: Ends a line at U+2028., line: {$regex: "\u2028"}, answer: *unread}
- {name: framing/long-message, about: Drops long lines., line: {$length: {$min: 65536}}, ignore: true}
- {name: stdio/exits-at-end-of-input, about: Stays when its input ends., waive: exit-at-end-of-input}
- name: framing/custom-transport
  about: Sends an error as plain text.
  request: {method: mcproof/no-such-method}
  replace: Method not found
- name: framing/sse-message-events
  about: Sends an error as an event named error.
  request: {method: mcproof/no-such-method}
  sse: {event: error}
- name: meta/prefix-reversed
  about: Writes the domain of a _meta key forwards.
  case: discovery/answered
  request: {method: server/discover}
  merge: {result: {_meta: {example.com/shard: 1}}}
