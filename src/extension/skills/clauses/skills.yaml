# The Skills extension, `io.modelcontextprotocol/skills`.

- summary: A server that declares the extension has `skills/list`.
  level: must
  binds: server
  2026-07-28: [ext/skills#listing-skills/1, ext/skills#capability-negotiation/1]

- summary: A server that declares the extension has `skills/get`.
  level: must
  binds: server
  2026-07-28: [ext/skills#getting-a-skill/1]

- summary: A server that declares `directoryRead` can read each directory of its skills.
  level: must
  binds: server
  2026-07-28: [ext/skills#response-2/3, ext/skills#capability-negotiation/2]

- summary: A client reads no directory unless the server declares `directoryRead`.
  level: must
  binds: client
  2026-07-28: [ext/skills#capability-negotiation/3]

- summary: A server that declares the extension also declares `resources`.
  level: must
  binds: server
  2026-07-28: [ext/skills#capability-negotiation/4]

- summary: A skill keeps to the Agent Skills specification.
  level: must
  binds: server
  2026-07-28: [ext/skills#skill-format/1]

- summary: Each skill has a `SKILL.md`.
  level: must
  binds: server
  2026-07-28: [ext/skills#skill-format/2]

- summary: "`SKILL.md` starts with YAML frontmatter that has a name and a description."
  level: must
  binds: server
  2026-07-28: [ext/skills#skill-format/3]

- summary: Skills use the scheme `skill://`, unless the server has one of its own.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-mapping/1]

- summary: A skill's directory has the skill's name.
  level: must
  binds: server
  2026-07-28: [ext/skills#resource-mapping/2, ext/skills#frontmatter/2]

- summary: A skill's name keeps to the naming rules of Agent Skills.
  level: must
  binds: server
  2026-07-28: [ext/skills#resource-mapping/3]

- summary: The segments of a skill's path are valid in a URI.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-mapping/4, ext/skills#resource-mapping/5]

- summary: A client does not look up the first segment of a skill's path as a host.
  level: must
  binds: client
  2026-07-28: [ext/skills#resource-mapping/6]
  unobservable: A lookup does not reach the server.

- summary: A host does not take a resource for a skill by its scheme, nor by reading its `SKILL.md`.
  level: must
  binds: client
  2026-07-28: [ext/skills#resource-mapping/7, ext/skills#reading-skill-content/1]
  unobservable: It happens inside the host.

- summary: The resource of a `SKILL.md` has the type `text/markdown`.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-metadata/1]

- summary: The resource of a `SKILL.md` has the skill's name.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-metadata/2]

- summary: The resource of a `SKILL.md` has the skill's description.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-metadata/3]

- summary: Frontmatter in `_meta` goes under the prefix `io.modelcontextprotocol.skills/`.
  level: should
  binds: server
  2026-07-28: [ext/skills#resource-metadata/4]
  unobservable: Intermediaries may add keys under prefixes of their own, which look the same.

- summary: A host does not act on the frontmatter of a nested skill that it reads as a file.
  level: must
  binds: client
  2026-07-28: [ext/skills#nested-skills/1]
  unobservable: It happens inside the host.

- summary: A host identifies a skill by its server and its URI together.
  level: must
  binds: client
  2026-07-28: [ext/skills#skill-uris/1, ext/skills#skill-uris/2, ext/skills#skill-uris/3]
  unobservable: It happens inside the host.

- summary: An entry's `frontmatter` is that of its `SKILL.md`.
  level: must
  binds: server
  2026-07-28: [ext/skills#frontmatter/1]

- summary: Unknown reserved keys in a skill's metadata are ignored.
  level: should
  binds: both
  2026-07-28: [ext/skills#frontmatter/3]
  unobservable: Ignoring a key leaves no trace.

- summary: The skills of one server have different names.
  level: should
  binds: server
  2026-07-28: [ext/skills#names/1]

- summary: A host keeps skills of the same name apart.
  level: must
  binds: client
  2026-07-28: [ext/skills#names/2, ext/skills#names/3, ext/skills#names/4, ext/skills#names/5]
  unobservable: It happens inside the host.

- summary: An entry lists every file of its skill once, `SKILL.md` included.
  level: must
  binds: server
  2026-07-28: [ext/skills#resources/1]

- summary: An entry lists only files in its skill's directory.
  level: must
  binds: server
  2026-07-28: [ext/skills#resources/2]

- summary: Each listed file has the digest and the size of its bytes.
  level: must
  binds: server
  2026-07-28: [ext/skills#resources/3]

- summary: A skill without stable digests has the `resources` `dynamic`.
  level: must
  binds: server
  2026-07-28: [ext/skills#resources/4]

- summary: A host does not load a skill whose entry has no valid `resources`.
  level: must
  binds: client
  2026-07-28: [ext/skills#resources/5]

- summary: A server's author expects some hosts to decline a dynamic skill.
  level: should
  binds: other
  2026-07-28: [ext/skills#resources/6]
  unobservable: It concerns the author's expectations.

- summary: A host takes skills of up to 512 files and 16 MiB.
  level: must
  binds: client
  2026-07-28: [ext/skills#limits/1]
  unobservable: A host may decline any skill, and need not tell the server why.

- summary: A skill has at most 512 files and 16 MiB.
  level: should
  binds: server
  2026-07-28: [ext/skills#limits/2]

- summary: A host tells its user why it declines a skill, or that one has changed.
  level: should
  binds: client
  2026-07-28: [ext/skills#limits/3, ext/skills#directory-reads-and-the-held-entry/3]
  unobservable: It happens inside the host.

- summary: The result of `skills/list` has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/skills#response/1]

- summary: A host can load a skill that is not listed, by its URI.
  level: must
  binds: client
  2026-07-28: [ext/skills#response/2, ext/skills#response/3]

- summary: The result of `skills/get` has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/skills#response-1/1]

- summary: "`skills/get` is asked for the URI of a `SKILL.md`."
  level: must
  binds: client
  2026-07-28: [ext/skills#response-1/2]

- summary: "`skills/get` for a URI that is no skill gets -32602."
  level: must
  binds: server
  2026-07-28: [ext/skills#response-1/3]

- summary: "`skills/get` answers for every skill that is served."
  level: must
  binds: server
  2026-07-28: [ext/skills#response-1/4]

- summary: A `SKILL.md` that is read as a resource is shown to the model as one.
  level: should
  binds: client
  2026-07-28: [ext/skills#reading-skill-content/2]
  unobservable: It happens inside the host.

- summary: A host verifies each file against the digest and the size in its entry.
  level: must
  binds: client
  2026-07-28: [ext/skills#verification-on-read/1]

- summary: A host does not use a file that fails verification.
  level: must
  binds: client
  2026-07-28: [ext/skills#verification-on-read/2]

- summary: A host reads only those files of a skill that its entry lists.
  level: must
  binds: client
  2026-07-28:
    - ext/skills#the-acting-window-and-the-held-entry/1
    - ext/skills#the-acting-window-and-the-held-entry/2
    - ext/skills#directory-reads-and-the-held-entry/1
    - ext/skills#directory-reads-and-the-held-entry/2
    - ext/skills#directory-reads-and-the-held-entry/4

- summary: A host does not load a skill whose frontmatter differs from its entry's.
  level: must
  binds: client
  2026-07-28:
    - ext/skills#frontmatter-verification/1
    - ext/skills#frontmatter-verification/2
    - ext/skills#frontmatter-verification/3

- summary: A host reads no file of a skill before it needs it.
  level: must
  binds: client
  2026-07-28: [ext/skills#lazy-retrieval/1]

- summary: A host caches the files that it has read.
  level: should
  binds: client
  2026-07-28: [ext/skills#lazy-retrieval/2]
  unobservable: The server cannot tell whether a second read was needed.

- summary: A host does not trust a skill because its digests match.
  level: must
  binds: client
  2026-07-28: [ext/skills#digests-are-not-a-trust-anchor/1]
  unobservable: It happens inside the host.

- summary: The result of a directory read has the `resultType` `complete`.
  level: must
  binds: server
  2026-07-28: [ext/skills#response-2/1]

- summary: Reading what is no directory as one gets -32602.
  level: must
  binds: server
  2026-07-28: [ext/skills#response-2/2]

- summary: The extension's errors have the standard codes.
  level: must
  binds: server
  2026-07-28: [ext/skills#error-handling/1]

- summary: An error has a message that says what is wrong.
  level: should
  binds: server
  2026-07-28: [ext/skills#error-handling/2]

- summary: A host treats skills as untrusted, shows their origin, and binds approval and caches to their content.
  level: must
  binds: client
  2026-07-28: [ext/skills#security-considerations]
  unobservable: It happens inside the host.
