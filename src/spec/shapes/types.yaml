# The shape of every MCP message: a shorthand for the part of JSON Schema that the protocol uses.
#
#   {a: T, b?: T}   an object; `b` is optional, and members that are not named may be anything
#   others: T       ...unless this gives them a type
#   extends: A B    takes over the members of A and B that the object does not name itself
#   [T] or T[]      an array; T[9] holds nine items at most
#   A | B           a union
#   =word           exactly that string
#   count           an integer from 0
#   fraction        a number from 0 to 1
#
# `since R` or `until R`, both inclusive, limits a type, a member or a branch of a union to some revisions. A type that
# a revision lacks drops out of its unions and `extends`. The answer to `XRequest` is `XResult`, or else `EmptyResult`.

# JSON-RPC. The types of single methods, further down, leave the envelope to these.
JSONRPCMessage: >-
  JSONRPCRequest | JSONRPCNotification | JSONRPCResponse | JSONRPCError | JSONRPCBatchRequest | JSONRPCBatchResponse
JSONRPCBatchRequest since 2025-03-26 until 2025-03-26: [JSONRPCRequest | JSONRPCNotification]
JSONRPCBatchResponse since 2025-03-26 until 2025-03-26: [JSONRPCResponse | JSONRPCError]
JSONRPCRequest:
  extends: JSONRPCNotification
  id: RequestId
  params? until 2025-06-18: {extends: RequestParams}
JSONRPCNotification:
  jsonrpc: =2.0
  method: string
  params? until 2025-06-18: {extends: NotificationParams}
  params? since 2025-11-25: object
JSONRPCResponse until 2025-06-18: {jsonrpc: =2.0, id: RequestId, result: Result}
JSONRPCResponse since 2025-11-25: JSONRPCResultResponse | JSONRPCErrorResponse
JSONRPCResultResponse since 2025-11-25: {jsonrpc: =2.0, id: RequestId, result: Result}
JSONRPCError until 2025-06-18: {jsonrpc: =2.0, id: RequestId, error: {extends: Error}}
JSONRPCErrorResponse since 2025-11-25: {jsonrpc: =2.0, id?: RequestId, error: Error}
RequestId: string | integer
Error: {code: integer, message: string}
URLElicitationRequiredError since 2025-11-25 until 2025-11-25:
  error: {extends: Error, data: {elicitations: [ElicitRequestURLParams]}}
MissingRequiredClientCapabilityError since 2026-07-28:
  error: {extends: Error, data: {requiredCapabilities: ClientCapabilities}}
UnsupportedProtocolVersionError since 2026-07-28:
  error: {extends: Error, data: {supported: [string], requested: string}}

# Who may send what
ClientRequest: >-
  InitializeRequest | PingRequest | DiscoverRequest | SubscriptionsListenRequest | ListToolsRequest | CallToolRequest
  | ListPromptsRequest | GetPromptRequest | ListResourcesRequest | ListResourceTemplatesRequest | ReadResourceRequest
  | SubscribeRequest | UnsubscribeRequest | CompleteRequest | SetLevelRequest
ClientNotification: >-
  InitializedNotification | CancelledNotification | RootsListChangedNotification
  | ProgressNotification until 2025-11-25
ServerRequest until 2025-11-25: >-
  PingRequest | CreateMessageRequest | ListRootsRequest | ElicitRequest
ServerNotification: >-
  CancelledNotification | ProgressNotification | LoggingMessageNotification | ToolListChangedNotification
  | PromptListChangedNotification | ResourceListChangedNotification | ResourceUpdatedNotification
  | SubscriptionsAcknowledgedNotification | ElicitationCompleteNotification

# What many types share
RequestParams:
  _meta? until 2025-11-25: {progressToken?: ProgressToken}
  _meta since 2026-07-28: RequestMetaObject
RequestMetaObject since 2026-07-28:
  io.modelcontextprotocol/protocolVersion: string
  io.modelcontextprotocol/clientCapabilities: ClientCapabilities
  io.modelcontextprotocol/clientInfo?: Implementation
  io.modelcontextprotocol/logLevel?: LoggingLevel
  progressToken?: ProgressToken
NotificationParams:
  _meta? until 2025-11-25: object
  _meta? since 2026-07-28: NotificationMetaObject
NotificationMetaObject since 2026-07-28: {io.modelcontextprotocol/subscriptionId?: RequestId}
Result:
  _meta? until 2025-11-25: object
  _meta? since 2026-07-28: ResultMetaObject
  resultType since 2026-07-28: string
ResultMetaObject since 2026-07-28: {io.modelcontextprotocol/serverInfo?: Implementation}
EmptyResult: {extends: Result}
CacheableResult since 2026-07-28: {extends: Result, ttlMs: count, cacheScope: =public | =private}
PaginatedRequest:
  method: string
  params? until 2025-11-25: {extends: RequestParams, cursor?: string}
  params since 2026-07-28: {extends: RequestParams, cursor?: string}
PaginatedResult: {extends: Result, nextCursor?: string}
BaseMetadata: {name: string, title? since 2025-06-18: string}
Icons since 2025-11-25: {icons?: [Icon]}
Icon since 2025-11-25: {src: string, mimeType?: string, sizes?: [string], theme?: =light | =dark}
Role: =user | =assistant
# These four have no official name.
WithMeta since 2025-06-18: {_meta?: object}
Labelled: {title?: string, description?: string}
PlainNotification: {params?: {extends: NotificationParams}}
ServerRequestParams until 2025-11-25: {extends: RequestParams}

# Lifecycle
InitializeRequest until 2025-11-25:
  method: =initialize
  params: {extends: RequestParams, protocolVersion: string, capabilities: ClientCapabilities, clientInfo: Implementation}
InitializeResult until 2025-11-25:
  extends: Result
  protocolVersion: string
  capabilities: ServerCapabilities
  serverInfo: Implementation
  instructions?: string
InitializedNotification until 2025-11-25: {extends: PlainNotification, method: =notifications/initialized}
PingRequest until 2025-11-25: {method: =ping, params?: {extends: RequestParams}}
DiscoverRequest since 2026-07-28: {method: =server/discover, params: RequestParams}
DiscoverResult since 2026-07-28:
  {extends: CacheableResult, supportedVersions: [string], capabilities: ServerCapabilities, instructions?: string}
Implementation:
  extends: BaseMetadata Icons
  version: string
  description? since 2025-11-25: string
  websiteUrl? since 2025-11-25: string
ClientCapabilities:
  experimental?: {others: object}
  extensions? since 2026-07-28: {others: object}
  roots?: {listChanged? until 2025-11-25: boolean}
  sampling?: {context? since 2025-11-25: object, tools? since 2025-11-25: object}
  elicitation? since 2025-06-18: {form? since 2025-11-25: object, url? since 2025-11-25: object}
  tasks? since 2025-11-25 until 2025-11-25:
    {list?: object, cancel?: object, requests?: {sampling?: {createMessage?: object}, elicitation?: {create?: object}}}
ServerCapabilities:
  experimental?: {others: object}
  extensions? since 2026-07-28: {others: object}
  logging?: object
  completions? since 2025-03-26: object
  tools?: {listChanged?: boolean}
  prompts?: {listChanged?: boolean}
  resources?: {listChanged?: boolean, subscribe?: boolean}
  tasks? since 2025-11-25 until 2025-11-25: {list?: object, cancel?: object, requests?: {tools?: {call?: object}}}

# Content
ContentBlock since 2025-06-18: TextContent | ImageContent | AudioContent | ResourceLink | EmbeddedResource
Annotated:
  annotations? until 2024-11-05: {extends: Annotations}
  annotations? since 2025-03-26: Annotations
Annotations: {audience?: [Role], priority?: fraction, lastModified? since 2025-06-18: string}
TextContent: {extends: Annotated WithMeta, type: =text, text: string}
ImageContent: {extends: Annotated WithMeta, type: =image, data: string, mimeType: string}
AudioContent since 2025-03-26: {extends: ImageContent, type: =audio}
ResourceLink since 2025-06-18: {extends: Resource, type: =resource_link}
EmbeddedResource: {extends: Annotated WithMeta, type: =resource, resource: TextResourceContents | BlobResourceContents}

# Tools
ListToolsRequest: {extends: PaginatedRequest, method: =tools/list}
ListToolsResult: {extends: PaginatedResult CacheableResult, tools: [Tool]}
Tool:
  extends: BaseMetadata Icons WithMeta
  description?: string
  inputSchema: &object-schema
    type: =object
    $schema? since 2025-11-25: string
    properties? until 2025-11-25: {others: object}
    required? until 2025-11-25: [string]
  outputSchema? since 2025-06-18 until 2025-11-25: *object-schema
  outputSchema? since 2026-07-28: {$schema?: string}
  annotations? since 2025-03-26: ToolAnnotations
  execution? since 2025-11-25 until 2025-11-25: ToolExecution
ToolAnnotations since 2025-03-26:
  {title?: string, readOnlyHint?: boolean, destructiveHint?: boolean, idempotentHint?: boolean, openWorldHint?: boolean}
ToolExecution since 2025-11-25 until 2025-11-25: {taskSupport?: =forbidden | =optional | =required}
CallToolRequest:
  method: =tools/call
  params: {extends: RequestParams InputResponseRequestParams, name: string, arguments?: object}
CallToolResult:
  extends: Result
  content until 2025-03-26: [TextContent | ImageContent | AudioContent | EmbeddedResource]
  content since 2025-06-18: [ContentBlock]
  structuredContent? since 2025-06-18 until 2025-11-25: object
  isError?: boolean
ToolListChangedNotification: {extends: PlainNotification, method: =notifications/tools/list_changed}

# Prompts
ListPromptsRequest: {extends: PaginatedRequest, method: =prompts/list}
ListPromptsResult: {extends: PaginatedResult CacheableResult, prompts: [Prompt]}
Prompt: {extends: BaseMetadata Icons WithMeta, description?: string, arguments?: [PromptArgument]}
PromptArgument: {extends: BaseMetadata, description?: string, required?: boolean}
GetPromptRequest:
  method: =prompts/get
  params: {extends: RequestParams InputResponseRequestParams, name: string, arguments?: {others: string}}
GetPromptResult: {extends: Result, messages: [PromptMessage], description?: string}
PromptMessage:
  role: Role
  content until 2025-03-26: TextContent | ImageContent | AudioContent | EmbeddedResource
  content since 2025-06-18: ContentBlock
PromptListChangedNotification: {extends: PlainNotification, method: =notifications/prompts/list_changed}

# Resources
ListResourcesRequest: {extends: PaginatedRequest, method: =resources/list}
ListResourcesResult: {extends: PaginatedResult CacheableResult, resources: [Resource]}
Resource:
  {extends: BaseMetadata Icons Annotated WithMeta, uri: string, description?: string, mimeType?: string, size?: integer}
ListResourceTemplatesRequest: {extends: PaginatedRequest, method: =resources/templates/list}
ListResourceTemplatesResult: {extends: PaginatedResult CacheableResult, resourceTemplates: [ResourceTemplate]}
ResourceTemplate:
  {extends: BaseMetadata Icons Annotated WithMeta, uriTemplate: string, description?: string, mimeType?: string}
ReadResourceRequest: {method: =resources/read, params: {extends: RequestParams InputResponseRequestParams, uri: string}}
ReadResourceResult: {extends: Result CacheableResult, contents: [TextResourceContents | BlobResourceContents]}
ResourceContents: {extends: WithMeta, uri: string, mimeType?: string}
TextResourceContents: {extends: ResourceContents, text: string}
BlobResourceContents: {extends: ResourceContents, blob: string}
SubscribeRequest until 2025-11-25: {method: =resources/subscribe, params: {extends: RequestParams, uri: string}}
UnsubscribeRequest until 2025-11-25: {extends: SubscribeRequest, method: =resources/unsubscribe}
ResourceListChangedNotification: {extends: PlainNotification, method: =notifications/resources/list_changed}
ResourceUpdatedNotification:
  {method: =notifications/resources/updated, params: {extends: NotificationParams, uri: string}}

# Subscriptions
SubscriptionsListenRequest since 2026-07-28:
  {method: =subscriptions/listen, params: {extends: RequestParams, notifications: SubscriptionFilter}}
SubscriptionsListenResult since 2026-07-28:
  {extends: Result, _meta: {extends: ResultMetaObject, io.modelcontextprotocol/subscriptionId: RequestId}}
SubscriptionsAcknowledgedNotification since 2026-07-28:
  method: =notifications/subscriptions/acknowledged
  params: {extends: NotificationParams, notifications: SubscriptionFilter}
SubscriptionFilter since 2026-07-28:
  toolsListChanged?: boolean
  promptsListChanged?: boolean
  resourcesListChanged?: boolean
  resourceSubscriptions?: [string]

# Completion, logging, progress and cancellation
CompleteRequest:
  method: =completion/complete
  params:
    extends: RequestParams
    ref: PromptReference | ResourceReference | ResourceTemplateReference
    argument: {name: string, value: string}
    context? since 2025-06-18: {arguments?: {others: string}}
PromptReference: {extends: BaseMetadata, type: =ref/prompt}
ResourceReference until 2025-03-26: {type: =ref/resource, uri: string}
ResourceTemplateReference since 2025-06-18: {type: =ref/resource, uri: string}
CompleteResult:
  extends: Result
  completion:
    values until 2025-11-25: [string]
    values since 2026-07-28: string[100]
    total?: integer
    hasMore?: boolean
LoggingLevel: =debug | =info | =notice | =warning | =error | =critical | =alert | =emergency
SetLevelRequest until 2025-11-25: {method: =logging/setLevel, params: {extends: RequestParams, level: LoggingLevel}}
LoggingMessageNotification:
  {method: =notifications/message, params: {extends: NotificationParams, level: LoggingLevel, data: any, logger?: string}}
ProgressToken: string | integer
ProgressNotification:
  method: =notifications/progress
  params:
    extends: NotificationParams
    progressToken: ProgressToken
    progress: number
    total?: number
    message? since 2025-03-26: string
CancelledNotification:
  method: =notifications/cancelled
  params:
    extends: NotificationParams
    requestId until 2025-06-18: RequestId
    requestId? since 2025-11-25 until 2025-11-25: RequestId
    requestId since 2026-07-28: RequestId
    reason?: string

# Multi round-trip requests
InputRequiredResult since 2026-07-28: {extends: Result, inputRequests?: InputRequests, requestState?: string}
InputResponseRequestParams since 2026-07-28:
  {extends: RequestParams, inputResponses?: InputResponses, requestState?: string}
InputRequests since 2026-07-28: {others: InputRequest}
InputRequest since 2026-07-28: CreateMessageRequest | ListRootsRequest | ElicitRequest
InputResponses since 2026-07-28: {others: InputResponse}
InputResponse since 2026-07-28: CreateMessageResult | ListRootsResult | ElicitResult

# Sampling
CreateMessageRequest:
  method: =sampling/createMessage
  params:
    extends: ServerRequestParams
    messages: [SamplingMessage]
    maxTokens: integer
    modelPreferences?: ModelPreferences
    systemPrompt?: string
    includeContext?: =none | =thisServer | =allServers
    temperature?: number
    stopSequences?: [string]
    metadata?: object
    tools? since 2025-11-25: [Tool]
    toolChoice? since 2025-11-25: ToolChoice
CreateMessageResult: {extends: SamplingMessage, model: string, stopReason?: string, _meta?: object}
SamplingMessage:
  role: Role
  content until 2025-06-18: TextContent | ImageContent | AudioContent
  content since 2025-11-25: SamplingMessageContentBlock | SamplingMessageContentBlock[]
  _meta? since 2025-11-25: object
SamplingMessageContentBlock since 2025-11-25:
  TextContent | ImageContent | AudioContent | ToolUseContent | ToolResultContent
ToolUseContent since 2025-11-25: {extends: WithMeta, type: =tool_use, id: string, name: string, input: object}
ToolResultContent since 2025-11-25:
  extends: WithMeta
  type: =tool_result
  toolUseId: string
  content: [ContentBlock]
  structuredContent? until 2025-11-25: object
  isError?: boolean
ToolChoice since 2025-11-25: {mode?: =auto | =required | =none}
ModelPreferences: {hints?: [ModelHint], costPriority?: fraction, speedPriority?: fraction, intelligencePriority?: fraction}
ModelHint: {name?: string}

# Roots
ListRootsRequest:
  method: =roots/list
  params? until 2025-11-25: {extends: RequestParams}
  params? since 2026-07-28: {extends: WithMeta}
ListRootsResult: {roots: [Root], _meta? until 2025-11-25: object}
Root: {extends: WithMeta, uri: string, name?: string}
RootsListChangedNotification until 2025-11-25: {extends: PlainNotification, method: =notifications/roots/list_changed}

# Elicitation
ElicitRequest since 2025-06-18:
  method: =elicitation/create
  params until 2025-06-18: {extends: ElicitRequestFormParams}
  params since 2025-11-25: ElicitRequestParams
ElicitRequestParams since 2025-11-25: ElicitRequestFormParams | ElicitRequestURLParams
ElicitRequestFormParams since 2025-06-18:
  extends: ServerRequestParams
  mode? since 2025-11-25: =form
  message: string
  requestedSchema:
    type: =object
    properties: {others: PrimitiveSchemaDefinition}
    required?: [string]
    $schema? since 2025-11-25: string
ElicitRequestURLParams since 2025-11-25:
  {extends: ServerRequestParams, mode: =url, message: string, url: string, elicitationId until 2025-11-25: string}
ElicitResult since 2025-06-18:
  action: =accept | =decline | =cancel
  content?:
    others: string | number | boolean | string[] since 2025-11-25
  _meta? until 2025-11-25: object
ElicitationCompleteNotification since 2025-11-25 until 2025-11-25:
  {method: =notifications/elicitation/complete, params: {elicitationId: string}}
PrimitiveSchemaDefinition since 2025-06-18: StringSchema | NumberSchema | BooleanSchema | EnumSchema
StringSchema since 2025-06-18:
  extends: Labelled
  type: =string
  minLength?: integer
  maxLength?: integer
  format?: =email | =uri | =date | =date-time
  default? since 2025-11-25: string
NumberSchema since 2025-06-18:
  {extends: Labelled, type: =number | =integer, minimum?: number, maximum?: number, default? since 2025-11-25: number}
BooleanSchema since 2025-06-18: {extends: Labelled, type: =boolean, default?: boolean}
EnumSchema since 2025-06-18 until 2025-06-18: {extends: Labelled, type: =string, enum: [string], enumNames?: [string]}
EnumSchema since 2025-11-25: SingleSelectEnumSchema | MultiSelectEnumSchema | LegacyTitledEnumSchema
SingleSelectEnumSchema since 2025-11-25: UntitledSingleSelectEnumSchema | TitledSingleSelectEnumSchema
MultiSelectEnumSchema since 2025-11-25: UntitledMultiSelectEnumSchema | TitledMultiSelectEnumSchema
UntitledSingleSelectEnumSchema since 2025-11-25: {extends: Labelled, type: =string, enum: [string], default?: string}
LegacyTitledEnumSchema since 2025-11-25: {extends: UntitledSingleSelectEnumSchema, enumNames?: [string]}
TitledSingleSelectEnumSchema since 2025-11-25:
  {extends: Labelled, type: =string, oneOf: [{const: string, title: string}], default?: string}
UntitledMultiSelectEnumSchema since 2025-11-25:
  extends: Labelled
  type: =array
  items: {type: =string, enum: [string]}
  minItems?: integer
  maxItems?: integer
  default?: [string]
TitledMultiSelectEnumSchema since 2025-11-25:
  {extends: UntitledMultiSelectEnumSchema, items: {anyOf: [{const: string, title: string}]}}
