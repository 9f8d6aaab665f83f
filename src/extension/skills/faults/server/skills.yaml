# Faults in how the reference server offers skills.

- name: skills/capability
  about: Declares skills without resources.
  case: skills/listed
  request: {method: server/discover}
  remove: result.capabilities.resources

- name: skills/listed
  about: Lacks skills/list.
  request: {method: skills/list}
  answer: {error: {code: -32601, message: Method not found}}

- name: skills/entry
  about: Names a skill unlike its directory.
  case: skills/listed
  request: {method: skills/list}
  set: {result.skills.0.frontmatter.name: other}

- name: skills/name-in-capitals
  about: Has a skill whose name starts with a capital.
  proves: skills/entry
  case: skills/listed
  request: {method: skills/list}
  set: {result.skills.0.frontmatter.name: Forms, result.skills.0.uri: "skill://Forms/SKILL.md"}

- name: skills/manifest
  about: Leaves SKILL.md out of a skill's files.
  case: skills/listed
  request: {method: skills/list}
  remove: result.skills.0.resources.0

- name: skills/file-outside
  about: Lists a file above a skill's directory.
  proves: skills/manifest
  case: skills/listed
  request: {method: skills/list}
  set: {result.skills.0.resources.1.uri: "skill://pdf-processing/../other.md"}

- name: skills/limits
  about: Has a skill of 20 MB.
  case: skills/listed
  request: {method: skills/list}
  set: {result.skills.0.resources.1.size: 20000000}

- name: skills/uri-form
  about: Has a space in the path of a skill.
  case: skills/listed
  request: {method: skills/list}
  edit: {"skill://team/": "skill://our team/"}

- name: skills/names-unique
  about: Gives all skills one name.
  request: {method: skills/list}
  set: {result.skills.*.frontmatter.name: status}

- name: skills/get
  about: Lacks skills/get.
  request: {method: skills/get}
  answer: {error: {code: -32601, message: Method not found}}

- name: skills/unknown
  about: Refuses an unknown skill with an internal error.
  request: {method: skills/get}
  set: {error.code: -32603}

- name: skills/content
  about: Serves a file that changed after its digest was made.
  request: {method: resources/read}
  edit: {Leave a field: Leave a blank}

- name: skills/size-in-characters
  about: Counts a file's characters as its size.
  proves: skills/content
  request: {method: {$regex: ^skills/}}
  edit: {'"size":51': '"size":49'}

- name: skills/frontmatter
  about: Leaves fields of the frontmatter out of its entries.
  request: {method: {$regex: ^skills/}}
  remove: [result.skills.*.frontmatter.metadata, result.skill.frontmatter.metadata]

- name: skills/no-frontmatter
  about: Serves SKILL.md without its frontmatter.
  proves: skills/frontmatter
  request: {method: resources/read}
  set: {result.contents.0.text: All is well.}

- name: skills/resource-metadata
  about: Serves SKILL.md as plain text.
  request: {method: resources/read}
  set: {result.contents.0.mimeType: text/plain}

- name: skills/listed-by-file-name
  about: Lists a SKILL.md under the name of its file.
  proves: skills/resource-metadata
  request: {method: resources/list}
  set: {result.resources.+: {uri: "skill://status/SKILL.md", name: SKILL.md, mimeType: text/markdown}}

- name: skills/directory
  about: Shows subdirectories as files.
  request: {method: resources/directory/read}
  remove: result.resources.*.mimeType

- name: skills/directory-first-page
  about: Shows only the first children of a directory.
  proves: skills/directory
  request: {method: resources/directory/read}
  remove: result.nextCursor

- name: skills/directory-recursive
  about: Shows the files of subdirectories too.
  proves: skills/directory
  request: {method: resources/directory/read}
  set: {result.resources.+: {uri: "skill://pdf-processing/references/FORMS.md", name: FORMS.md}}

- name: skills/not-a-directory
  about: Takes anything for an empty directory.
  request: {method: resources/directory/read}
  answer: {result: {resultType: complete, resources: []}}
