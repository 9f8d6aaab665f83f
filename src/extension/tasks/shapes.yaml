# The types of Tasks: experimental in 2025-11-25, and the extension after that. `spec/shapes/types.yaml` has the notation.

# What the core types gain
ClientRequest: GetTaskRequest | GetTaskPayloadRequest | UpdateTaskRequest | CancelTaskRequest | ListTasksRequest
ClientNotification: TaskStatusNotification until 2025-11-25
ServerRequest until 2025-11-25: GetTaskRequest | GetTaskPayloadRequest | CancelTaskRequest | ListTasksRequest
ServerNotification: TaskStatusNotification
SubscriptionFilter since 2026-07-28: {taskIds?: [string]}
CallToolRequest: {params: {task? since 2025-11-25 until 2025-11-25: TaskMetadata}}
ServerRequestParams until 2025-11-25: {task? since 2025-11-25: TaskMetadata}

Task since 2025-11-25:
  taskId: string
  status: TaskStatus
  statusMessage?: string
  createdAt: string
  lastUpdatedAt: string
  ttl until 2025-11-25: number | null
  pollInterval? until 2025-11-25: number
  ttlMs since 2026-07-28: integer | null
  pollIntervalMs? since 2026-07-28: integer
TaskStatus since 2025-11-25: =working | =input_required | =completed | =failed | =cancelled
GetTaskRequest since 2025-11-25:
  method: =tasks/get
  params until 2025-11-25: {taskId: string}
  params since 2026-07-28: {extends: RequestParams, taskId: string}
CancelTaskRequest since 2025-11-25: {extends: GetTaskRequest, method: =tasks/cancel}

TaskAugmentedRequestParams since 2025-11-25 until 2025-11-25: {extends: RequestParams, task?: TaskMetadata}
TaskMetadata since 2025-11-25 until 2025-11-25: {ttl?: number}
RelatedTaskMetadata since 2025-11-25 until 2025-11-25: {taskId: string}
CreateTaskResult since 2025-11-25 until 2025-11-25: {extends: Result, task: Task}
GetTaskResult since 2025-11-25 until 2025-11-25: {extends: Task Result}
CancelTaskResult since 2025-11-25 until 2025-11-25: {extends: Task Result}
GetTaskPayloadRequest since 2025-11-25 until 2025-11-25: {extends: GetTaskRequest, method: =tasks/result}
GetTaskPayloadResult since 2025-11-25 until 2025-11-25: {extends: Result}
ListTasksRequest since 2025-11-25 until 2025-11-25: {extends: PaginatedRequest, method: =tasks/list}
ListTasksResult since 2025-11-25 until 2025-11-25: {extends: PaginatedResult, tasks: [Task]}
TaskStatusNotification since 2025-11-25 until 2025-11-25:
  {method: =notifications/tasks/status, params: {extends: Task NotificationParams}}

CreateTaskResult since 2026-07-28: {extends: Task Result, resultType: =task}
DetailedTask since 2026-07-28: WorkingTask | InputRequiredTask | CompletedTask | FailedTask | CancelledTask
WorkingTask since 2026-07-28: {extends: Task, status: =working}
InputRequiredTask since 2026-07-28: {extends: Task, status: =input_required, inputRequests: InputRequests}
CompletedTask since 2026-07-28: {extends: Task, status: =completed, result: object}
FailedTask since 2026-07-28: {extends: Task, status: =failed, error: Error}
CancelledTask since 2026-07-28: {extends: Task, status: =cancelled}
GetTaskResult since 2026-07-28: {extends: DetailedTask Result, resultType: =complete}
UpdateTaskRequest since 2026-07-28:
  {method: =tasks/update, params: {extends: RequestParams, taskId: string, inputResponses: InputResponses}}
UpdateTaskResult since 2026-07-28: {extends: Result, resultType: =complete}
CancelTaskResult since 2026-07-28: {extends: Result, resultType: =complete}
TaskStatusNotification since 2026-07-28:
  {method: =notifications/tasks, params: {extends: DetailedTask NotificationParams}}
TaskSubscriptionNotifications since 2026-07-28: {taskIds?: [string]}
