# Schemas embedded in messages.

- summary: JSON Schema 2020-12 is understood, and assumed where `$schema` is absent.
  level: must
  binds: both
  partly: Only the keywords in the schemas at hand are exercised.
  2026-07-28: [basic/index#schema-dialect/1, basic/index#implementation-requirements/1]
  2025-11-25: [basic/index#schema-dialect/1, basic/index#implementation-requirements/1]

- summary: The supported schema dialects are documented.
  level: should
  binds: both
  2026-07-28: [basic/index#schema-dialect/2, basic/index#implementation-requirements/4]
  2025-11-25: [basic/index#schema-dialect/2, basic/index#implementation-requirements/4]
  unobservable: It concerns documentation.

- summary: Schemas are preferably written in the 2020-12 dialect.
  level: should
  binds: both
  2026-07-28: [basic/index#schema-dialect/3]
  2025-11-25: [basic/index#schema-dialect/3]

- summary: A schema is evaluated by the rules of its own dialect.
  level: must
  binds: both
  partly: Arguments that break a schema are tried, but none on which dialects differ.
  2026-07-28: [basic/index#implementation-requirements/2]
  2025-11-25: [basic/index#implementation-requirements/2]

- summary: A schema in an unsupported dialect leads to an error that says so.
  level: must
  binds: both
  2026-07-28: [basic/index#implementation-requirements/3]
  2025-11-25: [basic/index#implementation-requirements/3]

- summary: A schema is well formed in its dialect.
  level: must
  binds: both
  2026-07-28: [basic/index#schema-validation/1]
  2025-11-25: [basic/index#schema-validation/1]

- summary: By default, a `$ref` to a network address is not fetched.
  level: must
  binds: both
  2026-07-28: [basic/index#ref-resolution/1, basic/index#ref-resolution/2]

- summary: An optional mode that fetches `$ref` restricts hosts, time and size, and logs what it fetches.
  level: should
  binds: both
  2026-07-28: [basic/index#ref-resolution/3]
  unobservable: No message turns such a mode on or tells of it, and its list of hosts and its log stay with the peer.

- summary: A schema with an unresolved external `$ref` is refused, not taken to allow everything.
  level: should
  binds: both
  2026-07-28: [basic/index#ref-resolution/4]

- summary: The cost of validating against a schema is bounded.
  level: should
  binds: both
  2026-07-28: [basic/index#composition-keyword-resource-use/1]
