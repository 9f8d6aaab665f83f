- name: cancellation/unknown-request
  about: Exits on any cancellation.
  proves: [cancellation/unknown-request, cancellation/finished-request, cancellation/at-once]
  level: must
  request: {method: notifications/cancelled}
  exit: 1

- name: cancellation/answered
  about: Answers any cancellation with an error.
  proves: [cancellation/unknown-request, cancellation/finished-request]
  request: {method: notifications/cancelled}
  answer: &invalid {error: {code: -32602, message: There is no such request}}

- name: cancellation/malformed
  about: Answers a cancellation that has no requestId with an error.
  request: {method: notifications/cancelled, params: {requestId: $absent}}
  answer: *invalid

- name: cancellation/in-flight
  about: Answers a cancelled call with an error.
  waive: silent-cancellation

- name: cancellation/odd-ids
  about: Takes a cancellation of the id 0 for one that names no request.
  revision: 2025-11-25
  request: {params: {requestId: 0}}
  waive: cancellation

- name: ids/confused
  about: Files a running request under the digits of its id, where the next with those digits displaces it.
  proves: [ids/look-alike-in-flight, ids/duplicate-in-flight, cancellation/look-alike-id]
  waive: distinct-ids
