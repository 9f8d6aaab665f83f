# Faults in the tasks of 2025-11-25, for cases/server/tasks-experimental.yaml.

- name: tasks/created
  about: Runs a tool at once, though it allows the task that was asked for.
  waive: task-creation

- name: tasks/result-waits
  about: Fails tasks/result at once if the task has not ended.
  waive: task-result-waits

- name: tasks/cancels-ended
  about: Cancels a task that has ended.
  proves: tasks/result-waits
  waive: task-terminal

- name: tasks/error-repeated
  about: Turns the JSON-RPC error of a task into a tool error.
  request: {method: tasks/result}
  message: {error: {code: -32603}}
  merge: {error: $absent, result: {content: [], isError: true}}

- name: tasks/answers-at-once
  about: Goes on with a cancelled task, and gives its result.
  request: {method: tasks/result}
  answer: {result: {content: []}}

- name: tasks/cancelled
  about: Acknowledges tasks/cancel, and lets the task run.
  waive: task-cancel

- name: tasks/input-related
  about: Does not name the task in a request that it makes for it.
  message: {method: elicitation/create}
  remove: params._meta

- name: tasks/id-decides
  about: Finds no task if _meta names another one than the taskId.
  request: {method: tasks/get, params: {_meta: {io.modelcontextprotocol/related-task: {taskId: {$not: $request.params.taskId}}}}}
  answer: {error: {code: -32602, message: Task not found}}

- name: tasks/polled-plainly
  about: Answers tasks/get with an event stream.
  request: {method: tasks/get}
  sse: {event: message}

- name: tasks/listed
  about: Lists no tasks.
  request: {method: tasks/list}
  set: {result.tasks: []}

- name: tasks/invalid-cursor
  about: Gives the first page of tasks for an invalid cursor.
  waive: cursor

- name: tasks/list-is-private
  about: Shows every session the tasks of all others.
  waive: task-owner

- name: tasks/support-unchecked
  about: Runs each tool as it is called, whatever its taskSupport.
  proves: [tasks/support-required, tasks/support-forbidden]
  waive: task-support

- name: tasks/ignored-if-undeclared
  about: Refuses a request for a prompt that asks for a task.
  request: {method: prompts/get, params: {task: {}}}
  answer: {error: {code: -32603, message: Prompts have no tasks}}

- name: tasks/kept-for-ever
  about: Gives every task an unlimited ttl.
  level: should
  proves: tasks/created
  request: {method: tasks/get}
  set: {result.ttl: null}

- name: tasks/polled-as-text
  about: Answers tasks/get as text/plain.
  proves: http/request-content-type
  case: tasks/polled-plainly
  revision: 2025-11-25
  request: {method: tasks/get}
  headers: {content-type: text/plain}

- name: input/task-without-capability
  about: Asks for a task from a client that declared none.
  proves: input/answers-handled
  message: {method: sampling/createMessage}
  set: {params.task: {ttl: 1000}}
