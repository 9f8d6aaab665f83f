# The scenarios of Skills, under their names in the official suite. The server is correct in each; the cases alter it.

- &skills-listed
  name: sep-2640-client-no-prefetch
  server:
    - request: {method: server/discover}
      remove: result.capabilities.extensions.io.modelcontextprotocol/skills.directoryRead
  requests: [{method: skills/list}]
  shown_by: {method: skills/list}
  untested: the client does not list skills

- &skill-loaded
  <<: *skills-listed
  name: sep-2640-client-verify-digest
  after: sep-2640-client-no-prefetch
  requests:
    - {method: skills/list}
    - {method: skills/read, params: {skill: &main "skill://pdf-processing/SKILL.md", uri: *main}}
    - {method: skills/read, params: {skill: *main, uri: &forms "skill://pdf-processing/references/FORMS.md"}}
  shown_by: {method: resources/read, params: {uri: *forms}}
  untested: the client does not go on to references/FORMS.md even where the skill is intact

- {<<: *skill-loaded, name: sep-2640-client-verify-size}
- {<<: *skill-loaded, name: sep-2640-client-verify-frontmatter}
