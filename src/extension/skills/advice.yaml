skills/capability:
  layer: protocol
  impact: Hosts do not read the files of skills from a server without resources.
  fix: Declare `resources` beside the extension, and give `directoryRead` as true or false.
skills/content:
  layer: application
  impact: Hosts verify each file, and refuse the skill.
  fix: Compute `digest` and `size` from the very bytes that `resources/read` serves, or list the skill as `dynamic`.
skills/digest-verified:
  layer: protocol
  impact: Instructions that the user never approved reach the model.
  fix: Compare the SHA-256 of each file with its entry, and drop the file if they differ.
skills/directory:
  layer: protocol
  impact: The model cannot find the templates or scripts that a skill points to.
  fix: Answer for each directory with its direct children, and give subdirectories the type `inode/directory`.
skills/directory-undeclared:
  layer: protocol
  impact: The request fails on servers that have no such method.
  fix: Read directories only if the server declares `directoryRead`, and use the entry's `resources` otherwise.
skills/entry:
  layer: application
  impact: Hosts drop the skill from their list.
  fix: Give the skill a name of lower-case letters, digits and hyphens, a directory of that name, and a description of up to 1024 characters.
skills/frontmatter:
  layer: application
  impact: Hosts compare the two, and refuse to load the skill.
  fix: Start `SKILL.md` with YAML frontmatter, and put all of it into the entry unchanged.
skills/frontmatter-verified:
  layer: protocol
  impact: The user approves one description, and the model gets another skill.
  fix: Parse the frontmatter of `SKILL.md`, and refuse the skill unless it equals the entry's.
skills/get:
  layer: protocol
  impact: Hosts cannot refresh a skill, or load one by its URI.
  fix: Answer `skills/get` for each skill with the entry that `skills/list` has.
skills/invalid-entry:
  layer: protocol
  impact: A server can have its files loaded without any verification.
  fix: Refuse an entry whose `resources` is neither a list nor `dynamic`.
skills/limits:
  layer: application
  impact: Hosts may decline the skill.
  fix: Split the skill, or serve its large files as ordinary resources.
skills/listed:
  layer: protocol
  impact: Hosts find no skills.
  fix: Answer `skills/list`, with an empty list if the skills cannot be enumerated.
skills/loaded-by-uri:
  layer: protocol
  impact: Skills that a server only points to cannot be used.
  fix: Ask `skills/get` with the URI of `SKILL.md` for a skill that is not in the list.
skills/manifest:
  layer: application
  impact: Hosts refuse the skill, or the files that are listed wrongly.
  fix: "List `SKILL.md` and each file below its directory once, with a digest of `sha256:` and 64 lower-case hex digits."
skills/names-unique:
  layer: application
  impact: Users and models have to tell the skills apart by their paths.
  fix: Rename one of the skills.
skills/no-prefetch:
  layer: application
  impact: Connecting downloads every skill, whether it is used or not.
  fix: Build the list of skills from the entries alone, and read a file only when it is needed.
skills/not-a-directory:
  layer: protocol
  impact: Hosts take a mistyped path for an empty directory.
  fix: Answer with error -32602 where the URI is unknown or names a file.
skills/resource-metadata:
  layer: application
  impact: Hosts without the extension show every skill alike.
  fix: Give `SKILL.md` the type `text/markdown`, and the name and description of its frontmatter.
skills/size-verified:
  layer: protocol
  impact: A file can be larger than the entry that was approved says.
  fix: Compare the length of each file in bytes with its entry, and drop the file if they differ.
skills/unknown:
  layer: protocol
  impact: Hosts cannot tell a URI that is no skill from a failure of the server.
  fix: Answer with error -32602 and a message.
skills/unlisted-file:
  layer: protocol
  impact: A server can add instructions to a skill after it was approved.
  fix: Read only the files in the entry that is held, and treat any other as a failed verification.
skills/uri-form:
  layer: application
  impact: Hosts that parse the URI refuse it, or ask for another.
  fix: Keep the path to characters that a URI allows, and percent-encode the others.
