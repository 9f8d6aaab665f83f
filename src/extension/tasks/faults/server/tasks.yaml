# Faults in the Tasks extension, for cases/server/tasks.yaml.

- name: tasks/polled
  about: Does not find a task at the first try.
  request: {method: tasks/get}
  times: 1
  answer: {error: {code: -32602, message: Task not found}}

- name: tasks/failure-kinds
  about: Fails a task whose tool reported an error.
  message: {result: {status: completed, result: {isError: true}}}
  merge: {result: {status: failed, result: $absent, error: {code: -32603, message: The tool failed}}}

- name: tasks/updated
  about: Acknowledges answers, and drops them.
  level: should
  waive: task-update

- name: tasks/requests-forgotten
  about: Shows no open requests after any update, even one that answers none.
  proves: tasks/updated
  since: {method: tasks/update}
  request: {method: tasks/get}
  message: {result: {status: input_required}}
  set: {result.inputRequests: {}}

- name: tasks/cancel-acknowledged
  about: Refuses to cancel a task.
  request: {method: tasks/cancel}
  answer: {error: {code: -32603, message: Tasks run to their end}}

- name: tasks/unknown-id
  about: Gives an empty result for an unknown task.
  proves: [tasks/unknown-id, tasks/unknown-task]
  waive: known-task

- name: tasks/extension-undeclared
  about: Serves the methods of tasks to a client without the extension.
  waive: task-capability

- name: tasks/required-extension-named
  about: Tells a client without the extension that the method does not exist.
  message: {error: {code: -32021}}
  set: {error.code: -32601}

- name: tasks/listened-to
  about: Logs on the subscription to a task.
  message: {method: notifications/subscriptions/acknowledged}
  after:
    jsonrpc: "2.0"
    method: notifications/message
    params: {level: info, data: Still working, _meta: $message.params._meta}

- name: tasks/rounds-come-first
  about: Makes the task before it has asked for what it needs to start.
  waive: task-after-input

- {name: auth/task-of-another, about: Shows a task to anyone., access: issuer, waive: task-principal}

- name: auth/task-of-another-context
  about: Shows a task of 2025-11-25 to anyone.
  access: issuer
  waive: [task-principal, task-owner]

- name: tasks/name-header-checked
  about: Does not compare Mcp-Name with the id of a task.
  request: {method: tasks/get}
  waive: name-header-match
