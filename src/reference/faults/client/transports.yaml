# Faults in framing, headers, streams, sessions and the life of a stdio server.

- name: client/whole-lines
  about: Loses a message that holds U+2028.
  waive: whole-lines

- name: client/long-messages
  about: Cannot read a message of more than 64 KiB.
  line: {$length: {$min: 65537}}
  reject: true

- name: client/ends-server
  about: Leaves its server running.
  waive: end-server

- name: client/stderr-is-no-failure
  about: Gives up on a server that writes to stderr.
  proves: [client/stderr-is-no-failure, client/stderr-drained]
  waive: ignore-stderr

- name: client/closes-input
  about: Kills its server at once.
  waive: close-input

- name: client/end-unnoticed
  about: Goes on waiting when a stream or its server has ended.
  proves: [client/server-exit-noticed, client/stream-end-noticed, client/http-error-noticed]
  waive: notice-end

- name: client/server-restarted
  about: Does not start a server again.
  waive: restart

- name: client/resubscribes
  about: Forgets its subscriptions when it starts a server again.
  waive: resubscribe

- name: client/json-only
  about: Cannot read an event stream.
  proves: [client/event-streams, client/event-stream-syntax, client/event-stream-rare-syntax]
  waive: read-streams

- name: client/json-with-charset
  about: Compares the whole of a content type.
  waive: media-type

- name: client/lost-request-is-new
  about: Sends a request again under the same id.
  message: {method: tools/list}
  repeat: 2

- name: client/streams-reopened
  about: Opens its GET stream again and again.
  proves: [client/no-reconnect-storm, client/no-stream-accepted]
  waive: one-stream

- name: client/delete-refusal-accepted
  about: Exits with an error on any HTTP 405.
  waive: accept-refusal

- name: client/session-id-invented
  about: Sends a session id of its own.
  proves: [client/session-id-opaque, client/no-session-needed, client/http-session-id]
  message: {method: tools/list}
  headers: {mcp-session-id: mine}

- name: client/stream-resumed
  about: Does not resume streams.
  waive: resume

- name: client/retry-field
  about: Resumes at once.
  waive: await-retry

- name: client/resumed-answer
  about: Overlooks the messages of a resumed stream.
  waive: read-resumed

- name: client/session-given-up
  about: Gives up after HTTP 404.
  proves: client/session-renewed
  level: should
  waive: new-session

- name: client/session-kept
  about: Retries in the old session after HTTP 404.
  proves: [client/session-renewed, client/session-not-reused]
  waive: forget-session

- name: client/session-deleted
  about: Leaves its session open.
  waive: end-session

- name: client/sse-endpoint
  about: Posts to the address that is usual, not to the one that it was told.
  waive: told-endpoint

- name: client/http-post
  about: Sends notifications with PUT.
  revision: 2025-11-25
  waive: post

- name: client/http-accept
  about: Accepts only JSON.
  message: {method: tools/list}
  headers: {accept: application/json}

- name: client/http-get-accept
  about: Accepts anything in a GET.
  message: {$type: "null"}
  headers: {accept: "*/*"}

- name: client/http-session-id
  about: Leaves out the session id.
  message: {method: tools/list}
  headers: {mcp-session-id: $absent}

- name: client/http-agreed-version
  about: Leaves out the version header in a session.
  message: {method: tools/list}
  headers: {mcp-protocol-version: $absent}

- name: client/http-other-version
  about: Names another version than was agreed on.
  level: should
  proves: [client/http-agreed-version, client/older-version-followed]
  message: {method: tools/list}
  headers: {mcp-protocol-version: 2025-03-26}

- name: client/http-version-header
  about: Leaves out the version header.
  message: {method: tools/list}
  headers: {mcp-protocol-version: $absent}

- name: client/http-method-header
  about: Names another method in Mcp-Method.
  message: {method: tools/list}
  headers: {mcp-method: prompts/list}

- name: client/http-name-header
  about: Leaves out Mcp-Name.
  proves: [client/http-name-header, client/standard-headers]
  case: client/standard-headers
  message: {method: tools/call}
  headers: {mcp-name: $absent}

- name: client/param-unmirrored
  about: Mirrors no argument.
  proves: [client/http-param-headers, client/custom-headers]
  case: client/custom-headers
  waive: param-headers

- name: client/param-unencoded
  about: Mirrors text beyond ASCII as it is.
  proves: client/http-param-headers
  case: client/custom-headers
  waive: param-encoding

- name: client/param-lookalike
  about: Mirrors a value that looks encoded as it is.
  proves: client/http-param-headers
  case: client/custom-headers
  waive: param-lookalikes

- name: client/param-markers
  about: Writes the markers in upper case.
  proves: client/http-param-headers
  case: client/custom-headers
  waive: param-markers

- name: client/param-boolean
  about: Writes a boolean in upper case.
  proves: client/http-param-headers
  case: client/custom-headers
  waive: param-booleans

- name: client/param-path
  about: Takes a nested value from the top level.
  proves: client/http-param-headers
  case: client/custom-headers
  waive: param-paths

- name: client/http-param-omitted
  about: Mirrors null.
  case: client/custom-headers
  waive: param-nulls

- name: client/header-mismatch-relists
  about: Takes error -32020 for any other.
  waive: relist
