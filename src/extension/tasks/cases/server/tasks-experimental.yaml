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
  when: &tasks {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call}
  untested: &no-task no tool that was tried makes a task that suits this check; allow more tools with --call
  steps:
    - for: {call: $tasks}
      steps:
        - request: {$merge: [$call.request, {params: {task: {taskId: mcproof-chosen-id}}}]}
          as: made
          about: ${call.subject}, called as a task,
          given: {result: {isError: {$not: true}}}
          expect: {result: {task: {taskId: {$type: string, $not: mcproof-chosen-id}}}}
        - request: &get {method: tasks/get, params: {taskId: $made.result.task.taskId}}
          about: tasks/get, right after ${call.subject} had made the task,
          expect: {result: {ttl: $present}}
          should: {result: {ttl: {$type: number}}}
        - &tidy
          when: {capability: tasks.cancel}
          request: &cancel {method: tasks/cancel, params: {taskId: $made.result.task.taskId}}

- id: tasks/result-waits
  about: "`tasks/result` is answered once the task has ended, and in agreement with how it ended."
  covers:
    - basic/utilities/tasks#result-retrieval/3
    - basic/utilities/tasks#result-retrieval/4
    - basic/utilities/tasks#task-execution-errors/1
    - basic/utilities/tasks#task-execution-errors/3
    - basic/utilities/tasks#task-cancellation/1
    - basic/utilities/tasks#input-required-status/7
  when: *tasks
  untested: *no-task
  steps:
    - for: {call: $tasks}
      steps:
        - request: $call.request
          meta: {progressToken: "task-of-${call.subject}"}
          as: made
          given: &made {result: {task: {taskId: {$type: string}}}}
        - request: &result {method: tasks/result, params: {taskId: $made.result.task.taskId}}
          background: true
          as: outcome
        - {await: outcome, optional: true, as: waited}
        - request: *get
          as: state
        - if: {waited.silent: true}
          steps:
            - *tidy
            - {check: $waited.silent, given: false}
        - check: $state.result.status
          about: the status of a task of ${call.subject}, after tasks/result was answered,
          given: $present
          expect: {$any: [completed, failed, cancelled]}
        - if: {state.result.status: completed}
          check: $waited.error
          about: the error of tasks/result for a completed task of ${call.subject}
          expect: $absent
        - if: {state.result.status: failed}
          check: $state.result.statusMessage
          about: the statusMessage of the failed task of ${call.subject}
          should: &text {$type: string, $length: {$min: 1}}
        - if: {waited.result: {$any: [$absent, {content: $present}]}}
          request: *result
          about: a second tasks/result for ${call.subject}
          expect:
            $any:
              - result: {content: {$equals: $waited.result.content}}
              - error: {code: $waited.error.code}
          wanted: the same answer as the first
        - when: {capability: tasks.cancel}
          request: *cancel
          about: tasks/cancel for a task that has ended
          expect: {error: {code: -32602}}
        - request: *get

- id: tasks/error-repeated
  about: "`tasks/result` gives the JSON-RPC error that the work ended in."
  covers: [basic/utilities/tasks#task-execution-errors/2]
  when: *tasks
  untested: &no-fixture the server lacks the official fixtures for tasks, such as failing_job
  steps:
    - for: {call: $tasks}
      where: {subject: protocol_error_job}
      steps:
        - &create {request: $call.request, as: made, given: *made}
        - request: *result
          about: tasks/result for protocol_error_job
          expect: {error: {}}

- id: tasks/answers-at-once
  about: A task is handed out before its work is done, and stops when it is cancelled.
  covers: [basic/utilities/tasks#result-retrieval/2, basic/utilities/tasks#task-cancellation/2]
  level: should
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.cancel}
  untested: *no-fixture
  steps:
    - for: {call: $tasks}
      where: {subject: slow_compute}
      steps:
        - request: {$merge: [$call.request, {params: {arguments: {seconds: 60}}}]}
          background: true
          as: pending
        - receive: {id: $present, method: $absent}
          from: pending
          within: 5s
          as: made
          about: slow_compute, asked to work for a minute as a task,
          expect: {silent: false}
          wanted: a task within five seconds
        - {request: *cancel, given: {result: {}}}
        - {request: *result, background: true, as: outcome}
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
  untested: *no-task
  steps:
    - for: {call: $tasks}
      steps:
        - *create
        - {request: *cancel, as: cancelled}
        - request: *get
          as: state
          given: {result: {status: {$not: {$any: [completed, failed]}}}}
        - check: {error: $cancelled.error, status: $state.result.status}
          about: a running task of ${call.subject}, after tasks/cancel
          expect: {error: $absent, status: cancelled}

- id: tasks/input-related
  about: A task that needs input says so, and names itself in its requests.
  covers: [basic/utilities/tasks#input-required-status/4, basic/utilities/tasks#input-required-status/5]
  when: *tasks
  untested: *no-fixture
  steps:
    - for: {call: $tasks}
      where: {subject: confirm_delete}
      steps:
        # No other call may ask on this connection meanwhile.
        - connect: {}
        - *create
        - request: *get
          until: &waiting {result: {status: {$not: working}}}
          about: tasks/get for confirm_delete, which needs a confirmation,
          should: *waiting
        - request: *result
          respond: {}
          about: tasks/result for confirm_delete
          given: {requests: {$some: {method: elicitation/create}}}
          expect:
            requests:
              $each:
                $any:
                  - method: ping
                  - params: {_meta: {io.modelcontextprotocol/related-task: {taskId: $made.result.task.taskId}}}
          wanted: a request that names its task under io.modelcontextprotocol/related-task

- id: tasks/id-decides
  about: The `taskId` parameter decides which task is meant, whatever `_meta` says.
  covers: [basic/utilities/tasks#associating-task-related-messages/5]
  when: *tasks
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 1
      steps:
        - *create
        - request: *get
          meta: {io.modelcontextprotocol/related-task: {taskId: mcproof-no-such-task}}
          about: tasks/get with another task in _meta
          expect: {result: {}}
        - *tidy

- id: tasks/polled-plainly
  about: "`tasks/get` is answered with JSON, not with an event stream."
  covers: [basic/utilities/tasks#input-required-status/2]
  level: should
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.requests.tools.call, transport: http}
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 1
      steps:
        - *create
        - request: *get
          given: {result: {}}
          should: {headers: {content-type: {$not: {$regex: (?i)^text/event-stream}}}}
          wanted: JSON
        - *tidy

- id: tasks/listed
  about: A task that can be read is on some page of `tasks/list`.
  covers: [basic/utilities/tasks#task-listing/2, basic/utilities/tasks#task-listing/4]
  when: &listing {since: 2025-11-25, until: 2025-11-25, capability: tasks.list}
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 1
      steps:
        - *create
        - {request: {method: tasks/list}, pages: true, as: listed}
        - {request: *get, given: {result: {}}}
        - *tidy
        - check: $listed.items.*.taskId
          about: the ids in tasks/list
          expect: {$some: $made.result.task.taskId}
          wanted: the id of a task that tasks/get finds

- id: tasks/invalid-cursor
  about: A made-up cursor for `tasks/list` gets error -32602.
  covers: [basic/utilities/tasks#protocol-errors/1]
  when: *listing
  steps:
    - request: {method: tasks/list, params: {cursor: mcproof-no-such-cursor}}
      about: tasks/list with a made-up cursor
      expect: {error: {code: -32602}}

- id: tasks/list-is-private
  about: A new session without credentials does not find the tasks of another in `tasks/list`.
  covers: [basic/utilities/tasks#task-isolation-and-access-control/4, basic/utilities/tasks#task-isolation-and-access-control/6]
  level: should
  grading: A server may know its callers by other means than the Authorization header, so this warns.
  when: {since: 2025-11-25, until: 2025-11-25, capability: tasks.list, transport: http}
  untested: *no-task
  steps:
    - for: {call: $tasks}
      limit: 1
      steps:
        - *create
        - connect: {listen: false}
        - request: {method: tasks/list}
          headers: {Authorization: $absent}
          pages: true
          about: tasks/list in another session
          should: {items: {$each: {taskId: {$not: $made.result.task.taskId}}}}
          wanted: no task of the first session
        - {when: {capability: tasks.cancel}, request: *cancel, on: shared}

- id: tasks/unknown-task
  about: A request about a task that does not exist gets error -32602.
  covers: [basic/utilities/tasks#protocol-errors/1, basic/utilities/tasks#protocol-errors/2]
  when: *tasks
  steps:
    - for: {method: [tasks/get, tasks/result]}
      request: {method: $method, params: {taskId: mcproof-no-such-task}}
      about: ${method} for an unknown task
      expect: {error: {code: -32602}}
      should: {error: {message: *text}}
    - when: {capability: tasks.cancel}
      request: {method: tasks/cancel, params: {taskId: mcproof-no-such-task}}
      about: tasks/cancel for an unknown task
      expect: {error: {code: -32602}}

- id: tasks/support-required
  about: A tool that requires a task refuses a plain call with error -32601.
  covers: [basic/utilities/tasks#tool-level-negotiation/5]
  grading: The same page also allows -32600 for this.
  when: *tasks
  untested: *no-task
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
  when: *tasks
  untested: no tool that was tried works without a task; allow more tools with --call
  steps:
    - for: {call: $calls}
      where: {method: tools/call, works: true, item: {execution: {$not: {taskSupport: {$any: [optional, required]}}}}}
      limit: 1
      request: &as-task {$merge: [$call.request, {params: {task: {ttl: 60000}}}]}
      about: ${call.subject}, called as a task though it allows none,
      expect: {error: {code: -32601}}

- id: tasks/ignored-if-undeclared
  about: A request for which the server declared no tasks is served as usual, though it asks for one.
  covers: [basic/utilities/tasks#task-support-and-handling/1]
  when: {since: 2025-11-25, until: 2025-11-25}
  untested: no tool, prompt or resource that was tried works; allow more tools with --call
  steps:
    - for: {method: [tools/call, prompts/get, resources/read]}
      if: {capabilities.tasks.requests.tools.call: $absent}
      steps:
        - &served
          for: {call: $calls}
          where: {method: $method, works: true}
          limit: 1
          request: *as-task
          about: ${method} with a task, for which the server declared no support,
          expect: {result: {}}
    - for: {method: [prompts/get, resources/read]}
      if: {capabilities.tasks.requests.tools.call: {}}
      steps: [*served]
    - for: {call: $calls}
      if: {capabilities.tasks.requests.tools.call: $absent}
      where: {works: true, item: {execution: {taskSupport: optional}}}
      limit: 1
      request: *as-task
      about: ${call.subject} with a task, for which the server declared no support,
      expect: {result: {}}
