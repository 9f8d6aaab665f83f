# The experimental tasks of 2025-11-25. `$tasks` has a call with a `task` for each tool that allows one.

- id: tasks/created
  about: A tool that allows tasks answers with one, which can be read and has a `ttl`.
  covers:
    - basic/utilities/tasks#result-retrieval/1
    - basic/utilities/tasks#task-id-requirements/1
    - basic/utilities/tasks#task-id-requirements/2
    - basic/utilities/tasks#ttl-and-resource-management/3
    - basic/utilities/tasks#resource-management/2
  grading: A `ttl` of null is allowed, but keeps the task for ever though a minute was asked for, and warns.
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - request: {$merge: [$call.request, {params: {task: {taskId: mcproof-chosen-id}}}]}
          as: made
          about: ${call.subject}, called as a task,
          given: {result: {isError: {$not: true}}}
          expect: {result: {task: {taskId: {$type: string, $not: mcproof-chosen-id}}}}
        - request: {method: tasks/get, params: {taskId: $made.result.task.taskId}}
          about: tasks/get, right after ${call.subject} had made the task,
          expect: {result: {ttl: $present}}
          should: {result: {ttl: {$type: number}}}
        - {do: cancel-legacy-task, with: {task: {taskId: $made.result.task.taskId}}}

- id: tasks/result-waits
  about: "`tasks/result` is answered once the task has ended, and in agreement with how it ended."
  covers:
    - basic/utilities/tasks#result-retrieval/3
    - basic/utilities/tasks#result-retrieval/4
    - basic/utilities/tasks#task-execution-errors/1
    - basic/utilities/tasks#task-execution-errors/3
    - basic/utilities/tasks#task-cancellation/1
    - basic/utilities/tasks#input-required-status/7
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - {do: start-legacy-task, with: {call: $call, meta: {progressToken: "task-of-${call.subject}"}}, as: task}
        - {request: {method: tasks/result, params: $task}, background: true, as: first}
        - {await: first, optional: true}
        - {if: {first.silent: true}, do: cancel-legacy-task, with: {task: $task}}
        - {if: {first.silent: false}, request: {method: tasks/get, params: $task}, as: state}
        - check: {status: $state.result.status, error: $first.error.code}
          about: the task of ${call.subject}, after tasks/result was answered,
          given: {status: $present}
          expect: {$any: [{status: completed, error: $absent}, {status: {$any: [failed, cancelled]}}]}
          wanted: completed without an error, failed or cancelled
        - {do: expect-status-message, with: {state: $state.result, tool: $call.subject}}
        - if: {first.result: {$any: [$absent, {content: $present}]}}
          request: {method: tasks/result, params: $task}
          about: a second tasks/result for ${call.subject}
          expect: {$any: [{result: {content: {$like: $first.result.content}}}, {error: {code: $first.error.code}}]}
          wanted: the same answer as the first
        - when: {capability: tasks.cancel}
          request: {method: tasks/cancel, params: $task}
          about: tasks/cancel for a task that has ended
          expect: {error: {code: -32602}}
        - request: {method: tasks/get, params: $task}

- id: tasks/error-repeated
  about: "`tasks/result` gives the JSON-RPC error that the work ended in."
  covers: [basic/utilities/tasks#task-execution-errors/2]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - {pick: $tasks, where: {subject: protocol_error_job}, as: call}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - {request: {method: tasks/result, params: $task}, about: tasks/result for protocol_error_job, expect: {error: {}}}

- id: tasks/answers-at-once
  about: A task is handed out before its work is done, and stops when it is cancelled.
  covers: [basic/utilities/tasks#result-retrieval/2, basic/utilities/tasks#task-cancellation/2]
  level: should
  grading: An answer counts as late only once the server has answered requests that were sent after it.
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.cancel}
  untested: the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - {pick: $tasks, where: {subject: slow_compute}, as: call}
    - {request: {$merge: [$call.request, {params: {arguments: {seconds: 60}}}]}, background: true, as: pending}
    - {do: start-legacy-task, with: {call: {$merge: [$call, {request: {params: {arguments: {seconds: 1}}}}]}}, as: short}
    - {do: cancel-legacy-task, with: {task: $short}}
    - receive: {id: $present, method: $absent}
      from: pending
      within: 5s
      as: made
      about: slow_compute, asked to work for a minute as a task,
      expect: {silent: false}
      wanted: a task, as a later call for a second of work got
    - {request: {method: tasks/cancel, params: {taskId: $made.result.task.taskId}}, given: {result: {}}}
    - {request: {method: tasks/result, params: {taskId: $made.result.task.taskId}}, background: true, as: outcome}
    - {request: {method: tasks/get, params: $short}}
    - {request: {method: tasks/get, params: {taskId: $made.result.task.taskId}}}
    - receive: {id: $present, method: $absent}
      from: outcome
      within: 5s
      about: tasks/result for a cancelled task
      expect: {$any: [{error: {}}, {result: {isError: true}}]}
      wanted: a failure, since the work was stopped

- id: tasks/cancelled
  about: A running task can be cancelled.
  covers: [basic/utilities/tasks#task-cancellation/3]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.cancel}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - {do: start-legacy-task, with: {call: $call}, as: task}
        - {request: {method: tasks/cancel, params: $task}, as: cancelled}
        - request: {method: tasks/get, params: $task}
          as: state
          given: {result: {status: {$not: {$any: [completed, failed]}}}}
        - check: {error: $cancelled.error, status: $state.result.status}
          about: a running task of ${call.subject}, after tasks/cancel
          expect: {error: $absent, status: cancelled}

- id: tasks/input-related
  about: A task that needs input says so, and names itself in its requests.
  covers: [basic/utilities/tasks#input-required-status/4, basic/utilities/tasks#input-required-status/5]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - {pick: $tasks, where: {subject: confirm_delete}, as: call}
    # On a connection of its own, every request from the server belongs to this task.
    - connect: {}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - request: {method: tasks/get, params: $task}
      until: {result: {status: {$not: working}}}
      about: tasks/get for confirm_delete, which needs a confirmation,
      should: {result: {status: {$not: working}}}
    - request: {method: tasks/result, params: $task}
      respond: {}
      about: tasks/result for confirm_delete
      given: {requests: {$some: {method: elicitation/create}}}
      expect:
        requests: {$each: {$any: [{method: ping}, {params: {_meta: {io.modelcontextprotocol/related-task: $task}}}]}}
      wanted: a request that names its task under io.modelcontextprotocol/related-task

- id: tasks/id-decides
  about: The `taskId` parameter decides which task is meant, whatever `_meta` says.
  covers: [basic/utilities/tasks#associating-task-related-messages/5]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - request: {method: tasks/get, params: $task}
      meta: {io.modelcontextprotocol/related-task: {taskId: mcproof-no-such-task}}
      about: tasks/get with another task in _meta
      expect: {result: {}}
    - {do: cancel-legacy-task, with: {task: $task}}

- id: tasks/polled-plainly
  about: "`tasks/get` is answered with JSON, not with an event stream."
  covers: [basic/utilities/tasks#input-required-status/2]
  level: should
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call, transport: http}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - request: {method: tasks/get, params: $task}
      given: {result: {}}
      should: {headers: {content-type: {$not: {$regex: (?i)^text/event-stream}}}}
      wanted: JSON
    - {do: cancel-legacy-task, with: {task: $task}}

- id: tasks/listed
  about: A task that can be read is on some page of `tasks/list`.
  covers: [basic/utilities/tasks#task-listing/2, basic/utilities/tasks#task-listing/4]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.list}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - {request: {method: tasks/list}, pages: true, as: listed}
    - {request: {method: tasks/get, params: $task}, given: {result: {}}}
    - {do: cancel-legacy-task, with: {task: $task}}
    - check: $listed.items.*.taskId
      about: the ids in tasks/list
      expect: {$some: $task.taskId}
      wanted: the id of a task that tasks/get finds

- id: tasks/invalid-cursor
  about: A made-up cursor for `tasks/list` gets error -32602.
  covers: [basic/utilities/tasks#protocol-errors/1]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.list}
  steps:
    - request: {method: tasks/list, params: {cursor: mcproof-no-such-cursor}}
      about: tasks/list with a made-up cursor
      expect: {error: {code: -32602}}

- id: tasks/list-is-private
  about: A new session without credentials does not find the tasks of another in `tasks/list`.
  covers:
    - basic/utilities/tasks#task-isolation-and-access-control/4
    - basic/utilities/tasks#task-isolation-and-access-control/6
  level: should
  grading: A server may know its callers by other means than the Authorization header, so this warns.
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.list, transport: http}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - {pick: $tasks, as: call}
    - {do: start-legacy-task, with: {call: $call}, as: task}
    - connect: {listen: false}
    - request: {method: tasks/list}
      headers: {Authorization: $absent}
      pages: true
      about: tasks/list in another session
      should: {items: {$each: {taskId: {$not: $task.taskId}}}}
      wanted: no task of the first session
    - {when: {capability: tasks.cancel}, request: {method: tasks/cancel, params: $task}, on: shared}

- id: tasks/unknown-task
  about: A request about a task that does not exist gets error -32602.
  covers: [basic/utilities/tasks#protocol-errors/1, basic/utilities/tasks#protocol-errors/2]
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  steps:
    - for: {method: [tasks/get, tasks/result]}
      request: {method: $method, params: {taskId: mcproof-no-such-task}}
      about: ${method} for an unknown task
      expect: {error: {code: -32602}}
      should: {error: {message: {$type: string, $length: {$min: 1}}}}
    - when: {capability: tasks.cancel}
      request: {method: tasks/cancel, params: {taskId: mcproof-no-such-task}}
      about: tasks/cancel for an unknown task
      expect: {error: {code: -32602}}

- id: tasks/support-required
  about: A tool that requires a task refuses a plain call with error -32601.
  covers: [basic/utilities/tasks#tool-level-negotiation/5]
  grading: The same page of the specification also allows -32600 for this.
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      where: {item: {execution: {taskSupport: required}}}
      request: {$merge: [$call.request, {params: {task: $absent}}]}
      about: a plain call of ${call.subject}, which requires a task,
      expect: {error: {code: {$any: [-32601, -32600]}}}

- id: tasks/support-forbidden
  about: A tool that allows no task refuses one with error -32601.
  covers: [basic/utilities/tasks#tool-level-negotiation/3]
  level: should
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: no tool that was tried works without a task; allow more tools with --call
  steps:
    - pick: $calls
      where: {method: tools/call, works: true, item: {execution: {$not: {taskSupport: {$any: [optional, required]}}}}}
      as: call
    - request: {$merge: [$call.request, {params: {task: {ttl: 60000}}}]}
      about: ${call.subject}, called as a task though it allows none,
      expect: {error: {code: -32601}}

- id: tasks/ignored-if-undeclared
  about: A request for which the server declared no tasks is served as usual, though it asks for one.
  covers: [basic/utilities/tasks#task-support-and-handling/1]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: no tool, prompt or resource that was tried works; allow more tools with --call
  steps:
    - for: {method: [tools/call, prompts/get, resources/read]}
      steps:
        - {if: {method: tools/call}, check: $capabilities.tasks.requests.tools.call, given: $absent}
        - {pick: $calls, where: {method: $method, works: true}, as: call}
        - request: {$merge: [$call.request, {params: {task: {ttl: 60000}}}]}
          about: ${method} with a task, for which the server declared no support,
          expect: {result: {}}
    # A tool's own taskSupport does not count without the capability.
    - for: {call: $calls}
      where: {works: true, item: {execution: {taskSupport: optional}}}
      limit: 1
      if: {capabilities.tasks.requests.tools.call: $absent}
      request: {$merge: [$call.request, {params: {task: {ttl: 60000}}}]}
      about: ${call.subject} with a task, for which the server declared no support,
      expect: {result: {}}
