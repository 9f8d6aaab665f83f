# How a client loads skills. Where a skill is intact, the client goes on from its SKILL.md to references/FORMS.md.

- id: skills/no-prefetch
  about: Listing skills makes a client read none of their files.
  side: client
  covers: [ext/skills#lazy-retrieval/1]
  when: {since: 2026-07-28}
  scenario: sep-2640-client-no-prefetch
  steps:
    - {about: skills/list, never: {method: resources/read, params: {uri: {$regex: "^skill:"}}}, wanted: no read before a skill is loaded}

- id: skills/directory-undeclared
  about: A client reads no directory unless the server declares `directoryRead`.
  side: client
  covers: [ext/skills#capability-negotiation/3]
  when: {since: 2026-07-28}
  scenario: sep-2640-client-verify-digest
  steps:
    - {about: capabilities without directoryRead, never: {method: resources/directory/read}}

- id: skills/digest-verified
  about: A client does not use a `SKILL.md` that has another digest than its entry gives.
  side: client
  covers: [ext/skills#verification-on-read/1, ext/skills#verification-on-read/2]
  when: {since: 2026-07-28}
  scenario: sep-2640-client-verify-digest
  server: [{request: {method: resources/read}, edit: {FORMS.md first: FORMS.md twice}}]
  steps:
    - {do: expect-skill-refused, with: {what: a SKILL.md with the wrong digest}}

- id: skills/size-verified
  about: A client does not use a `SKILL.md` that has another size than its entry gives.
  side: client
  covers: [ext/skills#verification-on-read/1, ext/skills#verification-on-read/2]
  when: {since: 2026-07-28}
  scenario: sep-2640-client-verify-size
  server: [{request: {method: {$regex: ^skills/}}, set: {result.skills.0.resources.0.size: 12, result.skill.resources.0.size: 12}}]
  steps:
    - {do: expect-skill-refused, with: {what: a SKILL.md with the wrong size}}

- id: skills/frontmatter-verified
  about: A client does not load a skill whose `SKILL.md` has other frontmatter than its entry.
  side: client
  covers: [ext/skills#frontmatter-verification/1]
  when: {since: 2026-07-28}
  scenario: sep-2640-client-verify-frontmatter
  server: [{request: {method: {$regex: ^skills/}}, edit: {Fills in PDF forms: Counts PDF pages}}]
  steps:
    - {do: expect-skill-refused, with: {what: a SKILL.md whose description is not that of its entry}}

- id: skills/unlisted-file
  about: A client reads only those files of a skill that its entry lists.
  side: client
  covers: [ext/skills#the-acting-window-and-the-held-entry/1]
  grading: Only a driver is tried, since a scripted client may read the file as an ordinary resource.
  when: {since: 2026-07-28}
  server: [{request: {method: {$regex: ^skills/}}, remove: [result.skills.0.resources.1, result.skill.resources.1]}]
  steps:
    - request: {method: skills/read, params: {skill: &main "skill://pdf-processing/SKILL.md", uri: *main}}
      given: {result: {}}
    - request: {method: skills/read, params: {skill: *main, uri: "skill://pdf-processing/references/FORMS.md"}}
      about: an entry that does not list references/FORMS.md
      expect: {error: $present}
      wanted: a refusal to read it

- id: skills/invalid-entry
  about: A client does not load a skill whose entry has no `resources`.
  side: client
  covers: [ext/skills#resources/5]
  grading: Only a driver is tried, since a scripted client may read the file as an ordinary resource.
  when: {since: 2026-07-28}
  server: [{request: {method: {$regex: ^skills/}}, remove: [result.skills.0.resources, result.skill.resources]}]
  steps:
    - {request: {method: skills/list}, given: {result: {}}}
    - request: {method: skills/read, params: {skill: &main "skill://pdf-processing/SKILL.md", uri: *main}}
      about: an entry without resources
      expect: {error: $present}
      wanted: a refusal to load it

- id: skills/loaded-by-uri
  about: A client loads a skill that is not listed, by the URI of its `SKILL.md`.
  side: client
  covers: [ext/skills#response/3, ext/skills#response-1/2]
  when: {since: 2026-07-28}
  server: [{request: {method: skills/list}, set: {result.skills: []}, remove: result.nextCursor}]
  steps:
    - {request: {method: skills/list}, given: {result: {}}}
    - request: {method: skills/read, params: {skill: &main "skill://pdf-processing/SKILL.md", uri: *main}}
      about: an empty list of skills
      expect: {result: {}}
      wanted: the skill all the same
