# A fault for each rule on a server's tasks, named after its rule.

- name: tasks/only-if-wanted
  about: Answers with a task where the client did not allow one.
  case: tools/callable
  waive: task-opt-in

- name: tasks/declared
  about: Creates tasks without declaring them.
  case: tasks/ignored-if-undeclared
  revision: 2025-11-25
  request: {method: initialize}
  remove: result.capabilities.tasks.requests

- name: tasks/id-unique
  about: Gives every task the same id.
  case: tasks/created
  revision: 2025-11-25
  set: {result.task.taskId: the-one-and-only-task}

- name: tasks/id-unguessable
  about: Numbers its tasks.
  case: tasks/answers-at-once
  revision: 2025-11-25
  set: {result.task.taskId: "task-${count}"}

- name: tasks/id-matches
  about: Answers tasks/get about another task.
  case: tasks/cancel-acknowledged
  request: {method: tasks/get}
  set: {result.taskId: another-task-altogether}

- name: tasks/timestamps-valid
  about: Dates a task in seconds.
  case: tasks/cancel-acknowledged
  request: {method: tasks/get}
  set: {result.createdAt: "1767225600"}

- name: tasks/end-is-final
  about: Reports an ended task as working on every other poll.
  case: tasks/polled
  request: {method: tasks/get}
  message: {result: {status: {$any: [completed, cancelled, failed]}}}
  from: 2
  every: 2
  set: {result.status: working}

- name: tasks/begins-working
  about: Creates tasks that are already complete.
  case: tasks/answers-at-once
  revision: 2025-11-25
  set: {result.task.status: completed}

- name: tasks/cancel-takes-effect
  about: Answers tasks/cancel with a task that is still working.
  case: tasks/answers-at-once
  revision: 2025-11-25
  request: {method: tasks/cancel}
  set: {result.status: working}

- name: tasks/result-names-task
  about: Does not name the task in its result.
  case: tasks/input-related
  revision: 2025-11-25
  request: {method: tasks/result}
  remove: result._meta

- name: tasks/state-names-task-once
  about: Names the task in the _meta of tasks/get too.
  case: tasks/cancelled
  revision: 2025-11-25
  request: {method: tasks/get}
  set: {result._meta: {io.modelcontextprotocol/related-task: {taskId: $request.params.taskId}}}

- name: tasks/status-has-payload
  about: Reports a task complete without its result.
  case: tasks/polled
  revision: 2026-07-28
  request: {method: tasks/get}
  remove: result.result

- name: tasks/methods-complete
  about: Answers tasks/get with the resultType of a new task.
  case: tasks/cancel-acknowledged
  revision: 2026-07-28
  request: {method: tasks/get}
  set: {result.resultType: task}

- name: tasks/acknowledged-empty
  about: Answers tasks/cancel with a status.
  case: tasks/cancel-acknowledged
  revision: 2026-07-28
  request: {method: tasks/cancel}
  set: {result.status: cancelled}

- name: tasks/input-keys-unique
  about: Asks something else under the same key on each poll.
  case: tasks/polled
  revision: 2026-07-28
  request: {method: tasks/get}
  set: {result.inputRequests.*.params.message: "Question ${count}"}
