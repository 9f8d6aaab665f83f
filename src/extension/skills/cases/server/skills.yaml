# The Skills extension. The monitors judge each entry by itself; these cases compare entries with what is served.

- id: skills/listed
  about: A server that declares the extension answers `skills/list`.
  covers: [ext/skills#listing-skills/1, ext/skills#response/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - {request: {method: skills/list}, pages: true, expect: {result: {resultType: complete}}}

- id: skills/names-unique
  about: No two listed skills have the same name.
  covers: [ext/skills#names/1]
  level: should
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - {do: list-skills, as: skills}
    - {check: $skills.items.*.frontmatter.name, about: the list of the skills' names, expect: {$distinct: true}}

- id: skills/get
  about: "`skills/get` gives the entry of each listed skill."
  covers: [ext/skills#getting-a-skill/1, ext/skills#response-1/1, ext/skills#response-1/4]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - {do: list-skills, as: skills}
    - for: {skill: $skills.items}
      limit: 20
      request: {method: skills/get, params: {uri: $skill.uri}}
      about: skills/get for ${skill.uri}
      expect: {result: {resultType: complete, skill: {uri: $skill.uri}}}
      should: {result: {nextCursor: $absent}}

- id: skills/unknown
  about: "`skills/get` for a URI that is no skill gets error -32602."
  covers: [ext/skills#response-1/3, ext/skills#error-handling/1, ext/skills#error-handling/2]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - request: {method: skills/get, params: {uri: "skill://mcproof-no-such-skill/SKILL.md"}}
      about: skills/get for an unknown skill
      expect: {error: {code: -32602}}
      should: {error: {message: {$length: {$min: 1}}}}

- id: skills/content
  about: Each file of a skill can be read, and has the digest and size that the entry gives.
  covers: [ext/skills#resources/3, ext/skills#resources/4, ext/skills#skill-format/2]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  untested: no listed skill has digests
  steps:
    - {do: list-skills, as: skills}
    - for: {skill: $skills.items}
      where: {resources: {$type: array}}
      limit: 20
      steps:
        - for: {file: $skill.resources}
          where: {digest: {$regex: "^sha256:[0-9a-f]{64}$"}, size: {$max: 4194304}}
          limit: 20
          steps:
            - {request: {method: resources/read, params: {uri: $file.uri}}, as: read}
            - {check: {$skill-file: $read.result.contents}, as: served}
            - if: {served: {$not: {digest: $file.digest, size: $file.size}}}
              steps:
                - {do: require-same-skill, with: {skill: $skill}}
                - request: {method: resources/read, params: {uri: $file.uri}}
                  expect: {result: {contents: {$length: {$min: 1}}}}
                - {check: $served.size, about: "the size of ${file.uri} as it is read", expect: $file.size}
                - check: $served.digest
                  about: the digest of ${file.uri} as it is read
                  expect: $file.digest
                  wanted: the digest in its entry

- id: skills/frontmatter
  about: "`SKILL.md` starts with YAML frontmatter, of which its entry has every field unchanged."
  covers: [ext/skills#frontmatter/1, ext/skills#skill-format/3]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - {do: list-skills, as: skills}
    - for: {skill: $skills.items}
      limit: 20
      steps:
        - {request: {method: resources/read, params: {uri: $skill.uri}}, as: read}
        # skills/content reports a listed file that cannot be read.
        - {if: {skill.resources: dynamic}, check: $read.error, about: "the error for ${skill.uri}", expect: $absent}
        - {check: {$skill-file: $read.result.contents}, given: $present}
        - {check: {$skill-differences: [$read.result.contents, $skill.frontmatter]}, as: fields}
        - if: {fields: {$not: []}}
          request: {method: skills/get, params: {uri: $skill.uri}}
          given: {$any: [{error: {}}, {result: {skill: {frontmatter: {$equals: $skill.frontmatter}}}}]}
          untested: the skill changed while it was read
        - {check: $fields, about: "the YAML frontmatter at the start of ${skill.uri}", expect: {$type: array}, wanted: one}
        - check: $fields
          about: the list of fields in which ${skill.uri} differs from the frontmatter in its entry
          expect: []
          wanted: none

- id: skills/resource-metadata
  about: The resource of a `SKILL.md` is Markdown, and has the name and description of its skill.
  covers: [ext/skills#resource-metadata/1, ext/skills#resource-metadata/2, ext/skills#resource-metadata/3]
  level: should
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills}
  steps:
    - {do: list-skills, as: skills}
    - for: {skill: $skills.items}
      limit: 20
      steps:
        - request: {method: resources/read, params: {uri: $skill.uri}}
          given: {result: {}}
          should: {result: {contents: {$each: &markdown {mimeType: {$regex: "(?i)^text/markdown\\b"}}}}}
          wanted: text/markdown
        - if: {resources: {$some: {uri: $skill.uri}}}
          pick: $resources
          where: {uri: $skill.uri}
          about: ${skill.uri} in resources/list
          should: {$all: [*markdown, {name: $skill.frontmatter.name, description: $skill.frontmatter.description}]}

- id: skills/directory
  about: Each directory of a skill can be read, and shows its direct children, with subdirectories as such.
  covers: [ext/skills#response-2/3, ext/skills#response-2/1, ext/skills#capability-negotiation/2]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills.directoryRead}
  steps:
    - {do: list-skills, as: skills}
    - for: {skill: $skills.items}
      limit: 10
      steps:
        - for: {directory: {$skill-directories: $skill}}
          limit: 10
          steps:
            - request: {method: resources/directory/read, params: {uri: $directory.uri}}
              pages: true
              about: resources/directory/read for ${directory.uri}
              as: read
              expect: {result: {resultType: complete}}
            - {do: require-same-skill, with: {skill: $skill}}
            - check: $read.items.*.uri
              about: the listing of ${directory.uri}
              expect: {$not: {$some: $directory.grandchild}}
              wanted: only direct children
            - for: {child: $directory.children}
              limit: 20
              steps:
                - {check: $read.items.*.uri, about: "the listing of ${directory.uri}", expect: {$some: $child.uri}}
                - if: {child.directory: true}
                  pick: $read.items
                  where: {uri: $child.uri}
                  about: the subdirectory ${child.uri}
                  expect: {mimeType: inode/directory}

- id: skills/not-a-directory
  about: Reading a file or an unknown URI as a directory gets error -32602.
  covers: [ext/skills#response-2/2, ext/skills#error-handling/1]
  when: {since: 2026-07-28, capability: extensions.io.modelcontextprotocol/skills.directoryRead}
  steps:
    - subject: an unknown directory
      request: {method: resources/directory/read, params: {uri: "skill://mcproof-no-such-skill"}}
      about: resources/directory/read for an unknown directory
      expect: {error: {code: -32602}}
    - subject: a file
      steps:
        - {do: list-skills, as: skills}
        - request: {method: resources/directory/read, params: {uri: $skills.items.0.uri}}
          about: resources/directory/read for a SKILL.md
          expect: {error: {code: -32602}}
