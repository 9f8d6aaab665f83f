# Faults that only some input reaches.

- name: crash-on-emoji
  about: Exits when `echo` is given a character outside the Basic Multilingual Plane.
  proves: fuzz/crash
  request: {method: tools/call, params: {name: echo, arguments: {text: {$regex: '[\x{10000}-\x{10ffff}]'}}}}
  exit: 70

- name: crash-on-byte-order-mark
  about: Exits when its input starts with a byte order mark.
  proves: fuzz/crash
  line: {$regex: '^\x{feff}'}
  exit: 70

- name: crash-on-unsubscribe
  about: Exits when a resource is unsubscribed from, once any has been subscribed to.
  proves: fuzz/crash
  since: {method: resources/subscribe}
  request: {method: resources/unsubscribe}
  exit: 70

- name: hang-on-negative-id
  about: Stops answering after a request whose id is negative.
  proves: fuzz/hang
  request: {id: {$max: -1}, method: $present}
  hang: true

- name: silent-on-empty-cursor
  about: Leaves a list request with an empty cursor unanswered.
  proves: fuzz/unanswered
  request: {params: {cursor: ""}}
  ignore: true

- name: crash-on-long-list-in-uri
  about: Exits on a URI that has many items for one variable of a template.
  proves: fuzz/crash
  request: {method: resources/read, params: {uri: {$regex: '/([^/,]+,){100}[^/]+/data'}}}
  exit: 70

- name: crash-on-negative-cursor
  about: Exits on a cursor that decodes to a negative place in the list of tools.
  proves: fuzz/crash
  request: {method: tools/list, params: {cursor: dG9vbHMgZnJvbSAtMQ==}}
  exit: 70
