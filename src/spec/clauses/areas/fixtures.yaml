# What an SDK promises by keeping the fixtures of the official conformance suite.

- summary: A tool, prompt or resource that is listed as an official fixture does what that suite describes.
  level: must
  binds: server
  2026-07-28: [fixtures#server]
  2025-11-25: [fixtures#server]

- summary: A client that runs a scenario of the official suite does what that suite describes.
  level: must
  binds: client
  2026-07-28: [fixtures#client]
  2025-11-25: [fixtures#client]
