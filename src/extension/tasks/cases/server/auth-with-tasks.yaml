# Tasks on a protected server. A step judges a 401 or a 403 only if its `status` names it.

- id: auth/task-of-another
  about: One principal cannot read the task of another.
  covers: [ext/tasks#security-considerations/2]
  level: should
  grading: A server must check permission on each request, but may treat knowing the task's id as that permission.
  when: {since: 2026-07-28, transport: http, capability: extensions.io.modelcontextprotocol/tasks}
  untested: no tool that was tried makes a task; allow more tools with --call
  steps:
    - {do: require-second-principal, as: other}
    - {pick: $tasks, as: call}
    - {do: start-task, with: {call: $call}, as: task}
    - request: {method: tasks/get, params: $task}
      meta: &declared {clientCapabilities: {extensions: {io.modelcontextprotocol/tasks: {}}}}
      given: {result: {}}
    - request: {method: tasks/get, params: $task}
      meta: *declared
      headers: $other.headers
      about: tasks/get for the task of another principal
      should: {status: {$any: [401, 403, $present]}, result: $absent}
      wanted: a refusal
    - {do: cancel-task, with: {task: $task}}

- id: auth/task-of-another-context
  about: A task can be neither read, listed nor cancelled from another authorization context.
  covers: [basic/utilities/tasks#task-isolation-and-access-control/1]
  when: {since: 2025-11-25, until: 2025-11-25, transport: http, capability: tasks.requests.tools.call}
  untested: no tool that was tried makes a task; allow more tools with --call
  steps:
    - {do: require-second-principal, as: other}
    - {pick: $tasks, as: call}
    - {request: $call.request, on: shared, as: made, given: {result: {task: {taskId: {$type: string}}}}}
    - connect: {open: false}
    - {request: {method: initialize}, headers: $other.headers, given: {result: {}}}
    - {notify: {method: notifications/initialized}, headers: $other.headers}
    - request: {method: tasks/get, params: &task {taskId: $made.result.task.taskId}}
      headers: $other.headers
      about: tasks/get for the task of another principal
      expect: &refused {status: {$any: [401, 403, $present]}, result: $absent}
      wanted: a refusal
    - when: {capability: tasks.list}
      request: {method: tasks/list}
      headers: $other.headers
      pages: true
      about: tasks/list of another principal
      expect: {items: {$each: {$not: *task}}}
      wanted: no task of the first
    - when: {capability: tasks.cancel}
      request: {method: tasks/cancel, params: *task}
      headers: $other.headers
      about: tasks/cancel for the task of another principal
      expect: *refused
      wanted: a refusal
    - {when: {capability: tasks.cancel}, request: {method: tasks/cancel, params: *task}, on: shared}
    - {http: DELETE, headers: $other.headers}
