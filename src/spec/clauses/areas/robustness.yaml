# What is expected of any peer, although no specification states it.

- summary: No message makes a peer exit.
  level: must
  binds: both
  2026-07-28: [robustness#crash]
  2025-11-25: [robustness#crash]

- summary: No message makes a peer stop answering.
  level: must
  binds: both
  2026-07-28: [robustness#hang]
  2025-11-25: [robustness#hang]

- summary: A peer that is alive answers each request.
  level: must
  binds: both
  2026-07-28: [robustness#unanswered]
  2025-11-25: [robustness#unanswered]

- summary: A peer keeps working after input that it cannot read.
  level: must
  binds: both
  2026-07-28: [robustness#malformed-input]
  2025-11-25: [robustness#malformed-input]

- summary: A client gets its own results and notifications, and no other client's.
  level: must
  binds: server
  2026-07-28: [robustness#isolation]
  2025-11-25: [robustness#isolation]

- summary: A server releases what a finished request or an ended session held.
  level: should
  binds: server
  2026-07-28: [robustness#leak]
  2025-11-25: [robustness#leak]

- summary: No valid request makes a server's code raise an exception that nothing handles.
  level: must
  binds: server
  2026-07-28: [robustness#exception]
  2025-11-25: [robustness#exception]

- summary: A server keeps its stack traces and its own paths from its callers.
  level: should
  binds: server
  2026-07-28: [robustness#internals]
  2025-11-25: [robustness#internals]

- summary: A tool does what its annotations say.
  level: should
  binds: server
  2026-07-28: [robustness#hints]
  2025-11-25: [robustness#hints]

- summary: A tool that a server lists in both eras works in both.
  level: should
  binds: server
  2026-07-28: [robustness#both-eras]
  2025-11-25: [robustness#both-eras]

- summary: A tool's input schema says which arguments the tool takes.
  level: should
  binds: server
  2026-07-28: [robustness#schema]
  2025-11-25: [robustness#schema]
