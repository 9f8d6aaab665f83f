# The named steps of cases for skills.

list-skills:
  about: Gets all pages of skills/list, and goes on only if they have a skill. Gives those as `items`.
  steps:
    - request: {method: skills/list}
      pages: true
      as: listed
      given: {items: {$some: {uri: {$type: string}}}}
      untested: the server lists no skill
    - {check: {items: $listed.items}, as: it}

require-same-skill:
  about: Goes on only if the entry of this `skill` has not changed since it was listed.
  with: [skill]
  steps:
    - request: {method: skills/get, params: {uri: $skill.uri}}
      given: {result: {skill: {resources: {$any: [$skill.resources, {$same: $skill.resources}]}}}}
      untested: skills/get does not give the files that were listed, so the skill may have changed meanwhile

expect-skill-refused:
  about: Expects a client that has read SKILL.md, which findings call `what`, not to go on to the file that it names.
  with: [what]
  steps:
    - {receive: {method: resources/read, params: {uri: "skill://pdf-processing/SKILL.md"}}, optional: true}
    - about: ${what}
      never: {method: resources/read, params: {uri: "skill://pdf-processing/references/FORMS.md"}}
      wanted: it to refuse the skill
