# The Tasks extension, `io.modelcontextprotocol/tasks`.

- summary: A request that does not declare the extension is never answered with a task.
  level: must
  binds: server
  2026-07-28: [ext/tasks#capability-negotiation/1]

- summary: A client that declares the extension accepts both a task and a plain result.
  level: must
  binds: client
  2026-07-28: [ext/tasks#capability-negotiation/2]

- summary: A task in answer to a method that has none is treated as invalid.
  level: must
  binds: client
  2026-07-28: [ext/tasks#capability-negotiation/3]

- summary: A request that needs a task but does not declare the extension gets -32021, naming it.
  level: must
  binds: server
  2026-07-28: [ext/tasks#capability-negotiation/4]

- summary: Software leaves room for tasks on further methods.
  level: should
  binds: both
  2026-07-28: [ext/tasks#supported-methods/1]
  unobservable: It concerns the design of the code.

- summary: "`CreateTaskResult` has the `resultType` `task`."
  level: must
  binds: server
  2026-07-28: [ext/tasks#polymorphic-results/1]

- summary: No other result has the `resultType` `task`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#polymorphic-results/2]

- summary: Polling keeps to `pollIntervalMs`.
  level: should
  binds: client
  2026-07-28: [ext/tasks#tasks/1, ext/tasks#task-polling/1]

- summary: Only a JSON-RPC error makes a task `failed`; a result with `isError` makes it `completed`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-status/1, ext/tasks#task-execution-errors/3, ext/tasks#task-execution-errors/4]

- summary: "`tasks/get` finds a task as soon as its creation is answered."
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-creation/1, ext/tasks#task-creation/2]

- summary: Rounds of input before a task are finished before the task is created.
  level: should
  binds: server
  2026-07-28: [ext/tasks#task-creation/3]

- summary: A client polls until the task ends or it cancels the task.
  level: should
  binds: client
  2026-07-28: [ext/tasks#task-polling/2]

- summary: A client stores task ids so that it can poll after a restart.
  level: should
  binds: client
  2026-07-28: [ext/tasks#task-polling/3]
  unobservable: Storage is internal, and nothing says when a restarted client has to poll.

- summary: "`tasks/get` answers according to the task's present status."
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/4]

- summary: A running task is reported as `working`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/5]

- summary: A task that waits for input is reported as `input_required`, with `inputRequests`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/6]

- summary: "`inputRequests` holds every request that is still open."
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/7]

- summary: A completed task holds its result in `result`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/8, ext/tasks#task-execution-errors/6]

- summary: A cancelled task is reported as `cancelled`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/9]

- summary: A failed task holds its JSON-RPC error in `error`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/10, ext/tasks#task-execution-errors/2, ext/tasks#task-execution-errors/5]

- summary: The answer to `tasks/get` has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-polling/11]

- summary: A client answers a task's input requests with `tasks/update`.
  level: should
  binds: client
  2026-07-28: [ext/tasks#task-update-requests/1]

- summary: A client keeps following a task after it has sent input.
  level: should
  binds: client
  2026-07-28: [ext/tasks#task-update-requests/2]

- summary: A task's input requests get no more trust than the same requests on their own.
  level: must
  binds: client
  2026-07-28: [ext/tasks#task-update-requests/3, ext/tasks#security-considerations/3]
  unobservable: Trust and consent are matters of the host's user interface.

- summary: A client answers each input request once, however often it sees it.
  level: should
  binds: client
  2026-07-28: [ext/tasks#task-update-requests/4, ext/tasks#task-update-requests/11]

- summary: A key of `inputRequests` stands for one request during the whole life of a task.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-update-requests/5, ext/tasks#task-update-requests/6, ext/tasks#task-update-requests/7]

- summary: "`tasks/update` answers only keys that are open."
  level: must
  binds: client
  2026-07-28: [ext/tasks#task-update-requests/8]

- summary: A successful `tasks/update` gets an empty result.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-update-requests/9]

- summary: Updating or cancelling an unknown task gets -32602.
  level: should
  binds: server
  2026-07-28: [ext/tasks#task-update-requests/10, ext/tasks#task-cancellation/3, ext/tasks#protocol-errors/3]

- summary: Answers under keys that are not open are ignored.
  level: should
  binds: server
  2026-07-28: [ext/tasks#task-update-requests/12]

- summary: The answer to `tasks/update` has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-update-requests/13]

- summary: A task is not cancelled with `notifications/cancelled`.
  level: must
  binds: client
  2026-07-28: [ext/tasks#task-cancellation/1]

- summary: A successful `tasks/cancel` gets an empty result.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-cancellation/2]

- summary: The answer to `tasks/cancel` has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-cancellation/4]

- summary: Listening for tasks without declaring the extension gets -32021.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-status-notifications/1, ext/tasks#protocol-errors/4]

- summary: A task's subscription carries neither progress nor log messages.
  level: must
  binds: server
  2026-07-28: [ext/tasks#task-status-notifications/2]

- summary: Over HTTP, a request about a task has the task's id in `Mcp-Name`.
  level: must
  binds: client
  2026-07-28: [ext/tasks#streamable-http-routing-headers/1]

- summary: Faults in a task request get the standard JSON-RPC errors.
  level: must
  binds: server
  2026-07-28: [ext/tasks#protocol-errors/1]

- summary: "`tasks/get` of an unknown task gets -32602."
  level: must
  binds: server
  2026-07-28: [ext/tasks#protocol-errors/2]

- summary: A task method called without declaring the extension gets -32021.
  level: must
  binds: server
  2026-07-28: [ext/tasks#protocol-errors/5]

- summary: An error about a task explains its cause.
  level: should
  binds: server
  2026-07-28: [ext/tasks#protocol-errors/6]

- summary: A failed task has a `statusMessage`.
  level: should
  binds: server
  2026-07-28: [ext/tasks#task-execution-errors/1]

- summary: Task ids cannot be guessed or counted through.
  level: must
  binds: server
  2026-07-28: [ext/tasks#security-considerations/1]

- summary: Each request about a task is checked for the caller's right to it.
  level: must
  binds: server
  2026-07-28: [ext/tasks#security-considerations/2]
