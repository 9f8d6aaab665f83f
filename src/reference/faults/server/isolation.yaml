# One client's requests affect another, or leave something behind.

- name: isolation/own-result
  about: Keeps the text of `echo` by the request's id alone, so a later call with that id gets the earlier one's.
  transport: http
  since: &echo {method: tools/call, params: {name: echo}}
  request: {$all: [*echo, {id: $earlier.id}]}
  set: {result.content.0.text: $earlier.params.arguments.text}

- name: isolation/own-progress
  about: Also sends progress to every subscription.
  transport: http
  message: {method: notifications/progress}
  aside: $message

- name: isolation/own-logs
  about: Logs the arguments of each call to every subscription.
  transport: http
  request: {method: tools/call}
  aside: {jsonrpc: "2.0", method: notifications/message, params: {level: info, data: $request.params.arguments}}

- name: isolation/own-cancellation
  about: Takes a call for cancelled if another with its id came before.
  transport: http
  since: {method: tools/call}
  request: {method: tools/call, id: $earlier.id}
  answer: {error: {code: -32800, message: Cancelled}}

- name: isolation/own-subscription
  about: Refuses a subscription whose id any client has used.
  transport: http
  since: {method: subscriptions/listen}
  request: {method: subscriptions/listen, id: $earlier.id}
  answer: {error: {code: -32600, message: That id is taken}}

- name: isolation/tool-does-not-block
  about: Holds up a `server/discover` that follows another request.
  since: {method: $present}
  request: {method: {$all: [server/discover, {$not: $earlier.method}]}}
  delay: 400

- name: isolation/no-leak
  about: Leaves a file open for each request.
  proves: [isolation/no-leak, fuzz/leak]
  request: {id: $present}
  waive: close-files

- name: sessions/get-stream-stays-open
  about: Ends each GET stream at once.
  revision: 2025-11-25
  transport: http
  http: {method: GET}
  body: ""
