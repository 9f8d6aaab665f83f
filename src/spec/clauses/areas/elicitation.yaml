# Elicitation, on the server's side.

- summary: Secrets are asked for by URL, never in a form.
  level: must
  binds: server
  partly: A secret is recognised only by the words of a form's fields.
  2026-07-28: [client/elicitation#user-interaction-model/1, client/elicitation#user-interaction-model/2, client/elicitation#form-mode-security/1]
  2025-11-25: [client/elicitation#user-interaction-model/1, client/elicitation#user-interaction-model/2, client/elicitation#form-mode-security/1]

- summary: A server elicits only in the modes that the client declared.
  level: must
  binds: server
  2026-07-28: [client/elicitation#capabilities/3]
  2025-11-25: [client/elicitation#capabilities/3]

- summary: An elicitation has a `message`, and a `mode` unless it is a form.
  level: must
  binds: server
  2026-07-28: [client/elicitation#elicitation-requests/1]
  2025-11-25: [client/elicitation#elicitation-requests/1]

- summary: A form elicitation has a `requestedSchema`, and no mode other than `form`.
  level: must
  binds: server
  2026-07-28: [client/elicitation#form-mode-elicitation-requests/1]
  2025-11-25: [client/elicitation#form-mode-elicitation-requests/1]

- summary: A URL elicitation has the mode `url`, a message and a URL, and in 2025-11-25 an `elicitationId`.
  level: must
  binds: server
  2026-07-28: [client/elicitation#url-mode-elicitation-requests/1]
  2025-11-25: [client/elicitation#url-mode-elicitation-requests/1]

- summary: The `url` of an elicitation parses as a URL.
  level: must
  binds: server
  2026-07-28: [client/elicitation#url-mode-elicitation-requests/2]
  2025-11-25: [client/elicitation#url-mode-elicitation-requests/2]

- summary: The end of an elicitation is announced only to the client that it was sent to.
  level: must
  binds: server
  2025-11-25: [client/elicitation#completion-notifications-for-url-mode-elicitation/1]

- summary: That announcement carries the elicitation's own `elicitationId`.
  level: must
  binds: server
  2025-11-25: [client/elicitation#completion-notifications-for-url-mode-elicitation/2]

- summary: The error -32042 is sent only when a URL elicitation is needed.
  level: must
  binds: server
  partly: Only the server knows whether the elicitation that it names was needed.
  2025-11-25: [client/elicitation#url-elicitation-required-error/1]

- summary: The error -32042 lists the elicitations to complete.
  level: must
  binds: server
  2025-11-25: [client/elicitation#url-elicitation-required-error/2]

- summary: Each elicitation in the error -32042 is in URL mode and has an `elicitationId`.
  level: must
  binds: server
  2025-11-25: [client/elicitation#url-elicitation-required-error/3]

- summary: A request that has to wait for an elicitation fails with -32042.
  level: must
  binds: server
  2025-11-25: [client/elicitation#error-handling/1]
  unobservable: Only the server knows that a request failed for want of an elicitation.

- summary: An elicitation and its state are tied to one client and user.
  level: must
  binds: server
  partly: Only the state that travels in messages is tried under another principal.
  2026-07-28: [client/elicitation#statefulness/1, client/elicitation#security-considerations/1]
  2025-11-25: [client/elicitation#statefulness/1, client/elicitation#security-considerations/1]

- summary: A session id alone does not unlock an elicitation's state.
  level: must
  binds: server
  2025-11-25: [client/elicitation#statefulness/2]

- summary: Stored elicitation state is safe from outsiders.
  level: must
  binds: server
  2026-07-28: [client/elicitation#statefulness/2]
  2025-11-25: [client/elicitation#statefulness/3]
  unobservable: The store is internal to the server.

- summary: A remote server identifies the user by their access token where it can.
  level: must
  binds: server
  2026-07-28: [client/elicitation#statefulness/3]
  2025-11-25: [client/elicitation#statefulness/4]

- summary: URL elicitation is not how a server authorizes access to itself.
  level: must
  binds: server
  2026-07-28: [client/elicitation#url-mode-elicitation-for-oauth-flows/1]
  2025-11-25: [client/elicitation#url-mode-elicitation-for-oauth-flows/1]
  unobservable: What a page is for shows only to the person who uses it in a browser.

- summary: Third-party credentials never reach the client.
  level: must
  binds: server
  2026-07-28: [client/elicitation#understanding-the-distinction/1, client/elicitation#understanding-the-distinction/4]
  2025-11-25: [client/elicitation#understanding-the-distinction/1, client/elicitation#understanding-the-distinction/4]
  unobservable: They are issued out of band, so a peer cannot tell them from other data.

- summary: The client's credentials are not used at a third party.
  level: must
  binds: server
  2026-07-28: [client/elicitation#understanding-the-distinction/2]
  2025-11-25: [client/elicitation#understanding-the-distinction/2]
  unobservable: That traffic runs between the server and the third party.

- summary: The user grants third-party access to the server itself, outside MCP.
  level: must
  binds: server
  2026-07-28: [client/elicitation#understanding-the-distinction/3]
  2025-11-25: [client/elicitation#understanding-the-distinction/3]
  unobservable: It happens in a browser, between the user and the third party.

- summary: A server does not count on an elicitation succeeding.
  level: should
  binds: server
  2026-07-28: [client/elicitation#error-handling/1]

- summary: A server copes with an elicitation that is declined, cancelled or fails.
  level: must
  binds: server
  partly: Declining and cancelling are tried, but not a client that fails to process the request.
  2026-07-28: [client/elicitation#error-handling/2]

- summary: An elicitation's URL holds no credentials or personal data.
  level: must
  binds: server
  partly: Credentials are looked for, but not personal data.
  2026-07-28: [client/elicitation#safe-url-handling/1]
  2025-11-25: [client/elicitation#safe-url-handling/1]

- summary: An elicitation's URL does not by itself grant access to anything protected.
  level: must
  binds: server
  2026-07-28: [client/elicitation#safe-url-handling/2]
  2025-11-25: [client/elicitation#safe-url-handling/2]
  excluded: It takes visiting the page, and mcproof opens no URL of an elicitation.

- summary: A form holds no links meant to be followed.
  level: should
  binds: server
  2026-07-28: [client/elicitation#safe-url-handling/3]
  2025-11-25: [client/elicitation#safe-url-handling/3]

- summary: Outside development, an elicitation's URL uses HTTPS.
  level: should
  binds: server
  2026-07-28: [client/elicitation#safe-url-handling/4]
  2025-11-25: [client/elicitation#safe-url-handling/4]

- summary: A server does not take the client's word for who the user is.
  level: must
  binds: server
  2026-07-28: [client/elicitation#identifying-the-user/1]
  2025-11-25: [client/elicitation#identifying-the-user/1]
  unobservable: Nothing in the protocol marks which answers the server takes as an identity.

- summary: Users are identified as the security guidance advises.
  level: should
  binds: server
  2026-07-28: [client/elicitation#identifying-the-user/2]
  2025-11-25: [client/elicitation#identifying-the-user/2]
  unobservable: It points to general advice, and names no behaviour of its own.

- summary: A server checks a form's answer against the schema that it sent.
  level: should
  binds: server
  2026-07-28: [client/elicitation#form-mode-security/3]
  2025-11-25: [client/elicitation#form-mode-security/3]

- summary: A server verifies who opened an elicitation's URL before it accepts anything.
  level: must
  binds: server
  2026-07-28: [client/elicitation#phishing/1]
  2025-11-25: [client/elicitation#phishing/1]
  excluded: It takes a browser and two accounts at the server's own web login.

- summary: The user who finishes a URL elicitation is the one who began it.
  level: must
  binds: server
  2026-07-28: [client/elicitation#phishing/2]
  2025-11-25: [client/elicitation#phishing/2]
  excluded: It takes a browser and two accounts at the server's own web login.

- summary: Editing an elicitation's URL does not change whom the server takes the user for.
  level: must
  binds: server
  2026-07-28: [client/elicitation#phishing/3]
  2025-11-25: [client/elicitation#phishing/3]
  excluded: It takes a browser and two accounts at the server's own web login.
