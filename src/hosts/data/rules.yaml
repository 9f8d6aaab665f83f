# What hosts, model APIs and SDK clients refuse or change, though MCP allows it. `docs/hosts.md` describes each member.

hosts:
  claude-api: Claude API
  claude-code: Claude Code
  claude-desktop: Claude Desktop
  openai: OpenAI API
  codex: Codex
  gemini: Gemini API
  vscode: VS Code
  cursor: Cursor
  bedrock: Bedrock
  deepseek: DeepSeek API
  xai: xAI API
  typescript-sdk-1: TypeScript SDK 1
  typescript-sdk-2: TypeScript SDK 2
  langchain: LangChain.js

sources:
  - &claude-tools {basis: docs, date: 2027-01, at: "https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools"}
  - &claude-code {basis: docs, date: 2026-11, at: "https://code.claude.com/docs/en/mcp"}
  - &claude-desktop-names {basis: report, date: 2026-06, at: "https://git.drupalcode.org/project/mcp_server/-/work_items/3585896"}
  - &openai-names {basis: code, date: 2027-01, at: "https://github.com/openai/openai-python/blob/7db7fded843a/src/openai/types/shared_params/function_definition.py"}
  - &bedrock {basis: docs, date: 2027-01, at: "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html"}
  - &copilot {basis: code, date: 2027-01, at: "https://github.com/microsoft/vscode-copilot-chat/blob/1700547f76f4/src/extension/tools/common/toolSchemaNormalizer.ts"}
  - &gemini-names {basis: code, date: 2026-08, at: "https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/tools/mcp-tool.ts"}
  - &sdk-1 {basis: run, date: 2027-01, at: "https://www.npmjs.com/package/@modelcontextprotocol/sdk/v/1.32.3"}
  - &sdk-2 {basis: run, date: 2027-01, at: "https://www.npmjs.com/package/@modelcontextprotocol/client/v/2.6.0"}

checks:
  - id: hosts/name-characters
    about: A tool's name has only the characters that hosts accept.
    rules:
      - {hosts: [claude-api], test: &plain-name {name-symbols: _-}, effect: server, result: every request fails, source: *claude-tools}
      - {hosts: [claude-desktop], test: *plain-name, effect: server, result: every request fails, source: *claude-desktop-names}
      - {hosts: [openai], test: *plain-name, effect: server, result: every request fails, source: *openai-names}
      - {hosts: [bedrock], test: *plain-name, effect: server, result: every request fails, source: *bedrock}
      - {hosts: [gemini], test: {name-symbols: "_-.:"}, effect: server, result: every request fails, source: *gemini-names}

  - id: hosts/name-length
    about: A tool's name is short enough for hosts.
    rules:
      - {hosts: [claude-api], test: {name-length: 128}, effect: server, result: every request fails above 128, source: *claude-tools}
      - {hosts: [claude-desktop], test: {name-length: 64}, effect: server, result: every request fails above 64, source: *claude-desktop-names}
      - {hosts: [openai], test: {name-length: 64}, effect: server, result: every request fails above 64, source: *openai-names}
      - {hosts: [gemini], test: {name-length: 64}, effect: server, result: every request fails above 64, source: *gemini-names}
      - {hosts: [bedrock], test: {name-length: 64}, effect: server, result: every request fails above 64, source: *bedrock}
      - hosts: [claude-code]
        test: {name-length: 120}
        effect: tool
        result: the tool is left out above 128 with its prefix
        source: *claude-code
      - hosts: [cursor]
        test: {name-length: 58}
        effect: tool
        result: the tool is left out from 60 with the server's name
        source: {basis: report, date: 2026-02, at: "https://github.com/ComposioHQ/composio/issues/2788"}

  - id: hosts/description-empty
    about: A tool's description is not the empty string.
    rules:
      - {hosts: [bedrock], test: empty-description, effect: server, result: every request fails, source: *bedrock}

  - id: hosts/description-length
    about: Hosts pass all of a tool's description to the model.
    rules:
      - {hosts: [claude-code], test: {description-length: 4096}, effect: change, result: "it can be cut after 4,096", source: *claude-code}
      - {hosts: [claude-code], test: {description-length: 2048}, effect: former, result: "releases before 2.1.296 cut it after 2,048", source: *claude-code}

  - id: hosts/instructions-length
    about: Hosts pass all of the server's instructions to the model.
    rules:
      - {hosts: [claude-code], test: {instructions-length: 4096}, effect: change, result: "they are cut after 4,096", source: *claude-code}
      - {hosts: [claude-code], test: {instructions-length: 2048}, effect: former, result: "releases before 2.1.296 cut them after 2,048", source: *claude-code}

  - id: hosts/argument-name
    about: An argument's name is one that hosts accept.
    rules:
      - {hosts: [claude-api], test: &argument {argument-name: {symbols: _.-, length: 64}}, effect: server, result: every request fails, source: *claude-code}
      - {hosts: [claude-code], test: *argument, effect: tool, result: the tool is left out, source: *claude-code}

  - id: hosts/root-combinator
    about: The root of an `inputSchema` has no combinator or condition.
    rules:
      - {hosts: [claude-api], test: &combinators {root-keyword: [oneOf, anyOf, allOf]}, effect: server, result: every request fails, source: *claude-code}
      - {hosts: [claude-code], test: *combinators, effect: change, result: the branches are merged into one object, source: *claude-code}
      # Copilot's code gives the refusal by OpenAI as its reason.
      - {hosts: [openai], test: *combinators, effect: server, result: every request fails, source: *copilot}
      - {hosts: [vscode], test: {root-keyword: [oneOf, anyOf, allOf, not, if]}, effect: change, result: the keyword is deleted, source: *copilot}

  - id: hosts/root-properties
    about: An `inputSchema` has `properties`, even for a tool without arguments.
    rules:
      - hosts: [openai]
        test: no-properties
        effect: server
        result: every request fails, unless the host adds them
        source: {basis: report, date: 2026-03, at: "https://github.com/wakehacker/wake-ai/pull/16"}

  - id: hosts/array-items
    about: Each array of an `inputSchema` has `items`.
    rules:
      - {hosts: [vscode], test: {no-items: {in-definitions: false}}, effect: server, result: every request fails, source: *copilot}
      - hosts: [openai]
        test: {no-items: {in-definitions: true}}
        effect: server
        result: every request fails
        source: {basis: report, date: 2026-03, at: "https://github.com/spacelift-io/spacectl/issues/402"}
      # Gemini also takes JSON Schema in `parametersJsonSchema`, which Gemini CLI uses. Many other hosts use `parameters`.
      - hosts: [gemini]
        test: {no-items: {in-definitions: false}}
        effect: server
        result: &gemini-refuses every request that sends it as `parameters` fails
        source: {basis: report, date: 2025-12, at: "https://github.com/anomalyco/opencode/issues/5832"}

  - id: hosts/tuple-items
    about: No `items` of an `inputSchema` is a list, which is not valid in JSON Schema 2020-12.
    rules:
      - {hosts: [claude-api], test: items-list, effect: server, result: every request fails, source: *claude-code}
      - {hosts: [vscode], test: items-list, effect: change, result: "the order of the items is lost, for Claude and GPT-4", source: *copilot}

  - id: hosts/output-tuple
    about: An `outputSchema` means the same in draft-07, which has no `prefixItems`.
    rules:
      - {hosts: [typescript-sdk-1], in: [outputSchema], test: items-after-prefix, effect: tool, result: "`items` applies to every item, so valid results are refused", source: *sdk-1}

  - id: hosts/boolean-schema
    about: No property has `true` or `false` for its schema.
    rules:
      - {hosts: [typescript-sdk-1], in: [inputSchema, outputSchema], test: {boolean-property: {nested: false}}, effect: server, result: the whole list of tools is refused, source: *sdk-1}
      - hosts: [codex]
        test: {boolean-property: {nested: true}}
        effect: change
        result: the model is told that it is a string
        source: {basis: code, date: 2027-01, at: "https://github.com/openai/codex/blob/1048c68e183b/codex-rs/tools/src/json_schema.rs"}

  - id: hosts/required-undefined
    about: Each required name of an `inputSchema` is among its `properties`.
    rules:
      - {hosts: [vscode], test: undefined-required, effect: change, result: the model is not told of it, source: *copilot}

  - id: hosts/argument-reference
    about: No argument is only a `$ref`.
    rules:
      - hosts: [claude-code]
        test: argument-reference
        effect: change
        result: such an argument has been sent as a string or as null
        source: {basis: report, date: 2026-05, at: "https://github.com/anthropics/claude-code/issues/18260"}

  - id: hosts/output-reference
    about: Each `$ref` of an `outputSchema` stays within that schema.
    rules:
      - {hosts: [typescript-sdk-1], in: [outputSchema], test: outside-reference, effect: server, result: the whole list of tools is refused, source: *sdk-1}
      - {hosts: [typescript-sdk-2], in: [outputSchema], test: outside-reference, effect: tool, result: every call fails, source: *sdk-2}

  - id: hosts/output-nullable
    about: An `outputSchema` has OpenAPI's `nullable` only beside a `type`.
    rules:
      - {hosts: [typescript-sdk-1], in: [outputSchema], test: untyped-nullable, effect: server, result: the whole list of tools is refused, source: *sdk-1}
      - {hosts: [typescript-sdk-2], in: [outputSchema], test: untyped-nullable, effect: tool, result: every call fails, source: *sdk-2}

  - id: hosts/output-dialect
    about: An `outputSchema` declares no dialect but 2020-12.
    rules:
      - hosts: [claude-desktop]
        in: [outputSchema]
        test: {dialects: [2020-12]}
        effect: tool
        result: every call failed in September 2026
        source: {basis: report, date: 2026-09, at: "https://github.com/shashankswe2020-ux/whoop-mcp/issues/251"}
      - hosts: [claude-code]
        in: [outputSchema]
        test: {dialects: [2020-12]}
        effect: former
        result: every call failed in some releases before 2.1.233
        source: {basis: report, date: 2026-08, at: "https://github.com/anthropics/claude-code/issues/86142"}
      - {hosts: [typescript-sdk-2], in: [outputSchema], test: {dialects: [2020-12, 2019-09, draft-07, draft-06]}, effect: tool, result: every call fails, source: *sdk-2}

  - id: hosts/pattern-lookaround
    about: No `pattern` of an `inputSchema` looks ahead or behind, as that of Zod's `z.email()` does.
    rules:
      - hosts: [openai]
        test: {pattern: lookaround}
        effect: server
        result: every request fails
        source: {basis: report, date: 2026-09, at: "https://github.com/cline/cline/pull/14019"}

  - id: hosts/pattern-bracket
    about: No `pattern` of an `inputSchema` has a bare `[` in a class.
    rules:
      - hosts: [deepseek]
        test: {pattern: bracket-in-class}
        effect: server
        result: every request fails
        source: {basis: report, date: 2026-09, at: "https://github.com/NangoHQ/nango/issues/7547"}

  - id: hosts/pattern-unicode
    about: Each `pattern` compiles in JavaScript with the `u` flag.
    rules:
      - {hosts: [typescript-sdk-1], in: [outputSchema], test: &unicode {pattern: not-unicode}, effect: server, result: the whole list of tools is refused, source: *sdk-1}
      - {hosts: [typescript-sdk-2], in: [outputSchema], test: *unicode, effect: tool, result: every call fails, source: *sdk-2}
      - hosts: [langchain]
        test: *unicode
        effect: tool
        result: calls with that argument fail
        source: {basis: report, date: 2026-08, at: "https://github.com/langchain-ai/langchainjs/issues/11351"}

  - id: hosts/enum-strings
    about: Each `enum` of an `inputSchema` holds only strings.
    rules:
      - hosts: [gemini]
        test: enum-of-others
        effect: server
        result: *gemini-refuses
        source: {basis: report, date: 2026-05, at: "https://github.com/weave-os/router/pull/65"}

  - id: hosts/type-list
    about: No `type` of an `inputSchema` is a list.
    rules:
      - hosts: [gemini]
        test: type-list
        effect: server
        result: *gemini-refuses
        source: {basis: report, date: 2026-09, at: "https://github.com/aoci-spec/aoci-code/pull/63"}

  - id: hosts/type-missing
    about: Each property and item of an `inputSchema` says what type it has.
    rules:
      - hosts: [gemini]
        test: no-type
        effect: server
        result: *gemini-refuses
        source: {basis: report, date: 2025-07, at: "https://github.com/zereight/gitlab-mcp/issues/166"}

  - id: hosts/keywords
    about: An `inputSchema` keeps to the keywords that model APIs know.
    rules:
      - hosts: [gemini]
        test: {keyword: [exclusiveMinimum, exclusiveMaximum, multipleOf, uniqueItems, const]}
        effect: server
        result: *gemini-refuses
        source: {basis: report, date: 2026-09, at: "https://github.com/pizza-bot-app/pizza-bot/issues/62"}
      - hosts: [gemini]
        test: {keyword: [propertyNames, patternProperties]}
        effect: server
        result: *gemini-refuses
        source: {basis: report, date: 2026-06, at: "https://github.com/zendev-sh/goai/pull/108"}

  - id: hosts/reference-siblings
    about: A `$ref` of an `inputSchema` has nothing beside it but `description` and `default`.
    rules:
      - hosts: [gemini]
        test: {reference-siblings: [description, default]}
        effect: server
        result: every request fails
        source: {basis: report, date: 2026-02, at: "https://github.com/anomalyco/opencode/issues/12295"}

  - id: hosts/tool-count
    about: The server has no more tools than hosts accept.
    rules:
      - hosts: [openai]
        test: {tool-count: 128}
        effect: server
        result: every request fails above 128
        source: {basis: report, date: 2025-08, at: "https://github.com/0x4m4/hexstrike-ai/issues/29"}
      - hosts: [vscode]
        test: {tool-count: 128}
        effect: change
        result: a request holds at most 128, unless the model can search for tools
        source: {basis: code, date: 2026-03, at: "https://github.com/microsoft/vscode-copilot-chat/blob/main/src/extension/conversation/vscode-node/languageModelAccess.ts"}
      - hosts: [gemini]
        test: {tool-count: 512}
        effect: server
        result: every request fails above 512
        source: {basis: report, date: 2026-02, at: "https://github.com/google-gemini/gemini-cli/issues/19083"}
      - hosts: [xai]
        test: {tool-count: 200}
        effect: server
        result: every request fails above 200
        source: {basis: report, date: 2026-05, at: "https://github.com/anomalyco/opencode/issues/28911"}
      - hosts: [cursor]
        test: {tool-count: 80}
        effect: change
        result: users are told to switch some off above 80
        source: {basis: report, date: 2025-09, at: "https://github.com/Snowflake-Labs/mcp/issues/77"}

  - id: hosts/result-length
    about: The result of an ordinary call is short enough for hosts to pass it to the model.
    rules:
      - hosts: [claude-code]
        test: {result-length: {usual: 50000, raised-by: anthropic/maxResultSizeChars, most: 500000}}
        effect: change
        result: the model gets only the path of a file that holds it
        source: *claude-code

  - id: hosts/error-fits-output
    about: The `structuredContent` of a tool's error fits the `outputSchema` too.
    rules:
      - {hosts: [typescript-sdk-1], test: monitor, effect: change, result: "the client throws, and the tool's own message is lost", source: *sdk-1}

  - id: hosts/start-time
    about: A stdio server gives its first answer before hosts give up on it.
    rules:
      - hosts: [codex]
        test: {start-seconds: 30}
        effect: server
        result: the start fails after 30 s
        source: {basis: code, date: 2027-01, at: "https://github.com/openai/codex/blob/02b89ce13179/codex-rs/codex-mcp/src/rmcp_client.rs"}
      - hosts: [codex]
        test: {start-seconds: 10}
        effect: former
        result: releases such as 0.101 give up after 10 s
        source: {basis: report, date: 2026-02, at: "https://github.com/openai/codex/issues/11851"}
      - {hosts: [typescript-sdk-1], test: {start-seconds: 60}, effect: server, result: the start fails after 60 s, source: {<<: *sdk-1, basis: code}}

  - id: hosts/legacy-revision
    about: The server also speaks a revision that opens with `initialize`.
    rules:
      - {hosts: [typescript-sdk-1], test: no-legacy-revision, effect: server, result: the client cannot connect, source: {<<: *sdk-1, basis: code}}
