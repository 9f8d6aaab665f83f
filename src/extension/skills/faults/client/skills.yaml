# Faults in how the reference client loads skills.

- name: skills/no-prefetch
  about: Reads a skill as soon as it lists them.
  message: {method: skills/list}
  before:
    {jsonrpc: "2.0", id: ahead, method: resources/read, params: {uri: "skill://status/SKILL.md", _meta: $message.params._meta}}

- name: skills/directory-undeclared
  about: Reads a skill's directory, whatever the server declares.
  message: {method: skills/list}
  before:
    {jsonrpc: "2.0", id: ahead, method: resources/directory/read, params: {uri: "skill://status", _meta: $message.params._meta}}

- {name: skills/digest-verified, about: Checks no digest., waive: skill-digest}
- {name: skills/size-verified, about: Checks no size., waive: skill-size}
- {name: skills/frontmatter-verified, about: Trusts the frontmatter in an entry., waive: skill-frontmatter}

- name: skills/unlisted-file
  about: Reads any file of a skill.
  proves: [skills/unlisted-file, skills/invalid-entry]
  waive: skill-listed-files

- name: skills/loaded-by-uri
  about: Asks for a skill by its name.
  message: {method: skills/get}
  set: {params.uri: pdf-processing}
