- name: cancellation/unknown-request
  about: Exits on any cancellation.
  proves: [cancellation/unknown-request, cancellation/finished-request, cancellation/at-once]
  request: {method: notifications/cancelled}
  exit: 1

- name: cancellation/malformed
  about: Answers a cancellation that has no requestId with an error.
  request: {method: notifications/cancelled, params: {requestId: $absent}}
  rewrite: {jsonrpc: none}

- name: cancellation/in-flight
  about: Answers a cancelled call with an error.
  effects:
    - waive: cancellation
    - request: {params: {_meta: {progressToken: {$regex: ^cancelled-}}}}
      merge: {result: $absent, error: {code: -32603, message: Interrupted}}
