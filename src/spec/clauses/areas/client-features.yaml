# Elicitation, roots and sampling, on the client's side.

- summary: The user sees which server is asking.
  level: must
  binds: client
  2026-07-28: [client/elicitation#user-interaction-model/3, client/elicitation#security-considerations/2]
  2025-11-25: [client/elicitation#user-interaction-model/3, client/elicitation#security-considerations/2]
  unobservable: It concerns the user interface.

- summary: The user is offered plain ways to decline and to cancel.
  level: must
  binds: client
  2026-07-28: [client/elicitation#user-interaction-model/4]
  2025-11-25: [client/elicitation#user-interaction-model/4]
  unobservable: It concerns the user interface.

- summary: The user can go over and change a form before it is sent.
  level: must
  binds: client
  2026-07-28: [client/elicitation#user-interaction-model/5]
  2025-11-25: [client/elicitation#user-interaction-model/5]
  unobservable: It concerns the user interface.

- summary: The user sees a URL's host and agrees before going there.
  level: must
  binds: client
  2026-07-28: [client/elicitation#user-interaction-model/6]
  2025-11-25: [client/elicitation#user-interaction-model/6]
  unobservable: It concerns the user interface.

- summary: A client with elicitation declares `elicitation`.
  level: must
  binds: client
  2026-07-28: [client/elicitation#capabilities/1]
  2025-11-25: [client/elicitation#capabilities/1]

- summary: A client that declares elicitation handles forms, URLs or both.
  level: must
  binds: client
  unobservable: In a stateless revision, a client that cannot serve a request only leaves it without a retry, as any client may.
  partly: A client that declares only URL mode is not held to serving it.
  2026-07-28: [client/elicitation#capabilities/2]
  2025-11-25: [client/elicitation#capabilities/2]

- summary: An elicitation without `mode` is handled as a form.
  level: must
  binds: client
  2026-07-28: [client/elicitation#elicitation-requests/2]
  2025-11-25: [client/elicitation#elicitation-requests/2]

- summary: A form's fields start out with their defaults.
  level: should
  binds: client
  2026-07-28: [client/elicitation#requested-schema/1]
  2025-11-25: [client/elicitation#requested-schema/1]

- summary: The user can retry or cancel by hand a request that waits on a URL.
  level: should
  binds: client
  2026-07-28: [client/elicitation#example-request-sensitive-data/1]
  2025-11-25: [client/elicitation#completion-notifications-for-url-mode-elicitation/4]
  unobservable: It concerns the user interface.

- summary: The announced end of an unknown or finished elicitation is ignored.
  level: must
  binds: client
  2025-11-25: [client/elicitation#completion-notifications-for-url-mode-elicitation/3]

- summary: An elicitation in an undeclared mode gets -32602.
  level: must
  binds: client
  2025-11-25: [client/elicitation#error-handling/2]

- summary: The user can approve an elicitation, or decline it at any point.
  level: should
  binds: client
  2026-07-28: [client/elicitation#security-considerations/3, client/elicitation#security-considerations/4]
  2025-11-25: [client/elicitation#security-considerations/3, client/elicitation#security-considerations/4]
  unobservable: It concerns the user interface.

- summary: A client limits the rate of elicitations.
  level: should
  binds: client
  2025-11-25: [client/elicitation#security-considerations/5]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.

- summary: The user can tell what is asked for, and why.
  level: should
  binds: client
  2026-07-28: [client/elicitation#security-considerations/5]
  2025-11-25: [client/elicitation#security-considerations/6]
  unobservable: It concerns the user interface.

- summary: A client guards the user against following a harmful link unawares.
  level: must
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/5]
  2025-11-25: [client/elicitation#safe-url-handling/5]
  unobservable: It concerns the user interface.

- summary: A client fetches nothing from an elicitation's URL by itself.
  level: must
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/6]
  2025-11-25: [client/elicitation#safe-url-handling/6]

- summary: An elicitation's URL is opened only once the user agrees.
  level: must
  binds: client
  partly: A client that accepts is taken to have asked its user.
  2026-07-28: [client/elicitation#safe-url-handling/7]
  2025-11-25: [client/elicitation#safe-url-handling/7]

- summary: The user sees the whole URL before agreeing.
  level: must
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/8]
  2025-11-25: [client/elicitation#safe-url-handling/8]
  unobservable: It concerns the user interface.

- summary: The page opens where neither client nor model can read it.
  level: must
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/9]
  2025-11-25: [client/elicitation#safe-url-handling/9]
  unobservable: It concerns the kind of browser view on the user's device.

- summary: A URL's domain is made to stand out.
  level: should
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/10]
  2025-11-25: [client/elicitation#safe-url-handling/10]
  unobservable: It concerns the user interface.

- summary: The user is warned of a deceptive URL.
  level: should
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/11]
  2025-11-25: [client/elicitation#safe-url-handling/11]
  unobservable: It concerns the user interface.

- summary: Only the `url` of a URL elicitation is shown as a link.
  level: should
  binds: client
  2026-07-28: [client/elicitation#safe-url-handling/12]
  2025-11-25: [client/elicitation#safe-url-handling/12]
  unobservable: It concerns the user interface.

- summary: A form's answer fits the requested schema.
  level: should
  binds: client
  2026-07-28: [client/elicitation#form-mode-security/2]
  2025-11-25: [client/elicitation#form-mode-security/2]

- summary: A client with roots declares `roots`.
  level: must
  binds: client
  2026-07-28: [client/roots#capabilities/1]
  2025-11-25: [client/roots#capabilities/1]

- summary: A client that declares `listChanged` announces changes to its roots.
  level: must
  binds: client
  2025-11-25: [client/roots#root-list-changes/1]

- summary: A root is a `file://` URI.
  level: must
  binds: client
  2026-07-28: [client/roots#root/1]
  2025-11-25: [client/roots#root/1]

- summary: A client without roots answers `roots/list` with -32601, and an internal failure with -32603.
  level: should
  binds: client
  2025-11-25: [client/roots#error-handling/1]

- summary: A client exposes only the roots that it is permitted to, and controls access to them.
  level: must
  binds: client
  2026-07-28: [client/roots#security-considerations/1, client/roots#security-considerations/3]
  2025-11-25: [client/roots#security-considerations/1, client/roots#security-considerations/3]
  unobservable: What is permitted is the user's own policy, which no message states.

- summary: A root's URI has no path traversal in it.
  level: must
  binds: client
  2026-07-28: [client/roots#security-considerations/2]
  2025-11-25: [client/roots#security-considerations/2]

- summary: A client watches whether its roots stay reachable.
  level: must
  binds: client
  2026-07-28: [client/roots#security-considerations/4]
  2025-11-25: [client/roots#security-considerations/4]
  unobservable: The watching is internal, and no message is owed for it.

- summary: A client watches for changes to its roots.
  level: should
  binds: client
  2026-07-28: [client/roots#implementation-guidelines/4]
  2025-11-25: [client/roots#implementation-guidelines/4]
  unobservable: The watching is internal; announcing a change is a requirement of its own.

- summary: The user agrees before roots are shown to a server.
  level: should
  binds: client
  2026-07-28: [client/roots#implementation-guidelines/1]
  2025-11-25: [client/roots#implementation-guidelines/1]
  unobservable: It concerns the user interface.

- summary: The user has a clear way to manage roots.
  level: should
  binds: client
  2026-07-28: [client/roots#implementation-guidelines/2]
  2025-11-25: [client/roots#implementation-guidelines/2]
  unobservable: It concerns the user interface.

- summary: A client exposes only roots that can be reached.
  level: should
  binds: client
  2026-07-28: [client/roots#implementation-guidelines/3]
  2025-11-25: [client/roots#implementation-guidelines/3]
  unobservable: The client may see another file system than its server does, so no probe of a root proves anything.

- summary: A person can approve or deny each sampling request.
  level: should
  binds: client
  2026-07-28: [client/sampling#user-interaction-model/1, client/sampling#security-considerations/1]
  2025-11-25: [client/sampling#user-interaction-model/1, client/sampling#security-considerations/1]
  unobservable: It concerns the user interface.

- summary: The user can review and edit a sampling request, and see its answer before it is sent.
  level: should
  binds: client
  2026-07-28: [client/sampling#user-interaction-model/2, client/sampling#user-interaction-model/3, client/sampling#user-interaction-model/4]
  2025-11-25: [client/sampling#user-interaction-model/2, client/sampling#user-interaction-model/3, client/sampling#user-interaction-model/4]
  unobservable: It concerns the user interface.

- summary: A client that samples with tools declares `sampling.tools`.
  level: must
  binds: client
  2026-07-28: [client/sampling#tools-in-sampling/1]
  2025-11-25: [client/sampling#tools-in-sampling/1]

- summary: A client with sampling declares `sampling`.
  level: must
  binds: client
  2026-07-28: [client/sampling#capabilities/1]
  2025-11-25: [client/sampling#capabilities/1]

- summary: With the tool choice `required`, the answer uses a tool.
  level: must
  binds: client
  2026-07-28: [client/sampling#tool-choice-modes/1]
  2025-11-25: [client/sampling#tool-choice-modes/1]

- summary: With the tool choice `none`, the answer uses no tool.
  level: must
  binds: client
  2026-07-28: [client/sampling#tool-choice-modes/2]
  2025-11-25: [client/sampling#tool-choice-modes/2]

- summary: The messages of one sampling request are not carried into the next.
  level: should
  binds: client
  2026-07-28: [client/sampling#messages/2]
  unobservable: It happens between the client and its model.

- summary: An answer stays within `maxTokens`.
  level: must
  binds: client
  2026-07-28: [client/sampling#sampling-parameters/1]
  excluded: Only a gross excess would show, and asking for one would spend the tokens of a real model.

- summary: Sampling fails with -1 if the user refuses, and with -32602 for missing or mixed tool results.
  level: should
  binds: client
  2025-11-25: [client/sampling#error-handling/1]

- summary: A client heeds the server's hints at a model.
  level: should
  binds: client
  2026-07-28: [client/sampling#security-considerations/3]
  2025-11-25: [client/sampling#security-considerations/3]
  unobservable: Hints are advisory, and the models that a client has are unknown.

- summary: A client limits the rate of sampling.
  level: should
  binds: client
  2026-07-28: [client/sampling#security-considerations/4]
  2025-11-25: [client/sampling#security-considerations/4]
  unobservable: No rate is given, so no bounded burst proves that there is no limit.
