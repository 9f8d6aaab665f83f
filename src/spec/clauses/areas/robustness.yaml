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
