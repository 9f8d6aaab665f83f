# Faults in how the reference client uses tasks.

- name: client/task-poll-interval
  about: Polls at its own pace.
  waive: poll-interval

- name: client/task-input
  about: Overlooks a task's input requests.
  waive: task-input

- name: client/task-open-keys
  about: Answers what a task has not asked.
  message: {method: tasks/update}
  set: {params.inputResponses.other: {action: decline}}

- name: client/task-input-once
  about: Answers an input request each time that it sees it.
  waive: answer-once

- name: client/task-not-cancelled-as-request
  about: Cancels the request that made a task.
  message: {method: tasks/cancel}
  before: {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: $earlier.id}}
  since: {result: {resultType: task}}

- name: client/task-messages-on-any-stream
  about: Ignores a task's requests.
  request: {params: {_meta: {io.modelcontextprotocol/related-task: {}}}}
  ignore: true

- name: client/legacy-task-followed
  about: Goes on polling a task that has ended.
  waive: task-end

- name: client/legacy-task-poll-interval
  about: Polls a task of 2025-11-25 at its own pace.
  waive: poll-interval

- name: client/legacy-task-input
  about: Goes on polling a task that needs input.
  waive: task-input

- name: client/legacy-task-not-cancelled-as-request
  about: Cancels the call of a tool that has become a task.
  message: {method: tools/call, params: {task: $present}}
  after: {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: $message.id}}

- name: client/task-allowed
  about: Calls every tool as a task.
  message: {method: tools/call}
  set: {params.task: {}}

- name: client/task-required
  about: Calls no tool as a task.
  transport: http
  case: client/task-messages-on-any-stream
  message: {method: tools/call}
  remove: params.task

- name: client/http-task-header
  about: Leaves out the task's id.
  proves: client/http-name-header
  case: client/task-followed
  message: {method: tasks/get}
  headers: {mcp-name: $absent}
