hosts/name-characters:
  layer: application
  impact: One such name stops every chat in which the server is switched on.
  fix: Use only ASCII letters, digits, `_` and `-`.
hosts/name-length:
  layer: application
  impact: Every chat fails, or the tool is missing from it.
  fix: Keep it to about 40 characters, since many hosts put the server's name before it.
hosts/description-empty:
  layer: application
  impact: One empty description stops every chat in which the server is switched on.
  fix: Say what the tool does.
hosts/description-length:
  layer: application
  impact: The model never reads the end of the description.
  fix: Keep it to 2,048 characters, with what matters most first.
hosts/instructions-length:
  layer: application
  impact: The model never reads the end of the instructions.
  fix: Keep them to 2,048 characters, with what matters most first.
hosts/argument-name:
  layer: application
  impact: Every chat fails, or the tool is missing from it.
  fix: Use 1 to 64 ASCII letters, digits, `_`, `.` and `-`.
hosts/root-combinator:
  layer: application
  impact: Every chat fails, or the model is not told which arguments go together.
  fix: List every argument in `properties`, say in the description which go together, and check that in the tool.
hosts/root-properties:
  layer: application
  impact: A host that passes the schema on as it is has every chat fail.
  fix: "Add `\"properties\": {}`."
hosts/array-items:
  layer: application
  impact: One such array stops every chat in which the server is switched on.
  fix: Give the array an `items` with a `type`.
hosts/tuple-items:
  layer: application
  impact: Every chat fails, or the model puts the items in any order.
  fix: Use one schema for all items, with `minItems` and `maxItems`, or an object with a member for each.
hosts/output-tuple:
  layer: application
  impact: The client throws an error in the place of a correct result.
  fix: Leave out `items` beside `prefixItems`, and limit the length with `maxItems`.
hosts/boolean-schema:
  layer: application
  impact: Users get none of the tools, or the model sends only strings for it.
  fix: Give the property a schema with a `type`.
hosts/required-undefined:
  layer: application
  impact: The model leaves out an argument that the tool needs.
  fix: Define the property, or take it out of `required`.
hosts/argument-reference:
  layer: application
  impact: The tool gets text or null in the place of the value, and the call fails.
  fix: Write the definition in its place.
hosts/output-reference:
  layer: application
  impact: Users lose this tool, or all of them.
  fix: Put the definition in `$defs`.
hosts/output-nullable:
  layer: application
  impact: Users lose this tool, or all of them.
  fix: "Use `anyOf` with `{\"type\": \"null\"}`."
hosts/output-dialect:
  layer: application
  impact: The tool is listed, but the client refuses to call it.
  fix: Leave out `$schema`, and write the schema in 2020-12.
hosts/pattern-lookaround:
  layer: application
  impact: One such pattern stops every chat in which the server is switched on.
  fix: Use a simpler pattern or a `format`, and check the rest in the tool.
hosts/pattern-bracket:
  layer: application
  impact: One such pattern stops every chat in which the server is switched on.
  fix: Escape it as `\[`.
hosts/pattern-unicode:
  layer: application
  impact: Users lose this tool, or all of them.
  fix: Escape only the characters that have a meaning, put `-` last in a class, and use only JavaScript's syntax.
hosts/enum-strings:
  layer: application
  impact: A host that passes the schema on as it is has every chat fail.
  fix: Use strings, or a `minimum` and a `maximum`.
hosts/type-list:
  layer: application
  impact: A host that passes the schema on as it is has every chat fail.
  fix: Use `anyOf` with a schema for each type.
hosts/type-missing:
  layer: application
  impact: A host that passes the schema on as it is has every chat fail.
  fix: Give it a `type`, or an `anyOf` of types.
hosts/keywords:
  layer: application
  impact: A host that passes the schema on as it is has every chat fail.
  fix: Use `minimum`, `maximum` and `enum` where they can say the same, and check the rest in the tool.
hosts/reference-siblings:
  layer: application
  impact: One such `$ref` stops every chat in which the server is switched on.
  fix: Write the definition in its place.
hosts/tool-count:
  layer: application
  impact: Every chat fails, or some tools are missing from it.
  fix: Merge tools, or let users choose a set of them. The tools of all of a user's servers count together.
hosts/result-length:
  layer: application
  impact: The model has to read the result from a file, in further steps.
  fix: Return a page at a time, or raise the limit with `anthropic/maxResultSizeChars` in the tool's `_meta`.
hosts/error-fits-output:
  layer: application
  impact: The model sees a validation error in the place of the reason why the tool failed.
  fix: Leave `structuredContent` out of errors.
hosts/start-time:
  layer: application
  impact: The host reports a failed server, and offers none of its tools.
  fix: Answer first, and do the slow work afterwards or on first use.
hosts/legacy-revision:
  layer: application
  impact: Hosts that are built on such a client cannot use the server at all.
  fix: Serve 2025-11-25 too.
