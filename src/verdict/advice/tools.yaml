tools/callable:
  layer: application
  impact: The model is offered a tool that it cannot call.
  fix: Handle every listed tool, and make its `inputSchema` say all that the handler requires.
tools/failure-is-a-result:
  layer: application
  impact: The model does not see why the call failed, so it cannot correct itself.
  fix: 'Catch the failure in the tool, and return its reason as content with `isError: true`.'
tools/header-integer-safe:
  layer: application
  impact: A gateway and the server may read different numbers from the header.
  fix: Bound the integer to 2^53 - 1 on either side of zero, or make it a string.
tools/header-name-valid:
  layer: application
  impact: Clients on HTTP drop the tool from their list.
  fix: Give each `x-mcp-header` a name of letters, digits and hyphens that is unique in any letter case.
tools/header-not-secret:
  layer: application
  impact: The credential ends up in the logs of proxies.
  fix: Remove `x-mcp-header` from that argument.
tools/header-on-primitive:
  layer: application
  impact: Clients on HTTP drop the tool from their list.
  fix: Put `x-mcp-header` only on a property whose type is `string`, `integer` or `boolean`.
tools/header-reachable:
  layer: application
  impact: Clients on HTTP drop the tool from their list.
  fix: Move the marked property out of `items`, `$ref`, `anyOf` and the like, into plain `properties`.
tools/input-schema-valid:
  layer: application
  impact: Hosts drop the tool, and a model's provider may refuse the whole request over it.
  fix: Correct the keyword that the finding names, or name the schema's real dialect in `$schema`.
tools/invalid-arguments:
  layer: application
  impact: The tool acts on a model's wrong arguments, and the model is not told to correct them.
  fix: 'Validate the arguments against `inputSchema` before running, and return what is wrong with `isError: true`.'
tools/malformed-call:
  layer: protocol
  impact: A client's bug looks like a failure of the tool or of the server.
  fix: Answer -32602 when `name` is missing or `arguments` is no object.
tools/name-format:
  layer: application
  impact: Hosts rename or drop the tool, and a model's provider may refuse the request.
  fix: Rename the tool with letters, digits, `_` and `-`, and put the readable name in `title`.
tools/names-case-sensitive:
  layer: application
  impact: A call can avoid a host's rule for the tool by changing the case of its name.
  fix: Look tools up by their exact name.
tools/names-unique:
  layer: application
  impact: Only one of the tools can be called, and some hosts refuse the whole list.
  fix: Rename one of them, or register it only once.
tools/optional-arguments:
  layer: application
  impact: The tool fails when the model gives more or fewer arguments than usual.
  fix: Handle each optional argument, and treat missing `arguments` as an empty object.
tools/order-stable:
  layer: application
  impact: The model's prompt cache misses, which costs users time and money.
  fix: List the tools in a fixed order, such as by name.
tools/output-schema-valid:
  layer: application
  impact: Clients that compile the schema fail on the tool, or on the whole list.
  fix: Correct the keyword that the finding names, or name the schema's real dialect in `$schema`.
tools/recommended-dialect:
  layer: protocol
  impact: Clients that know only JSON Schema 2020-12 may refuse the tool.
  fix: Generate the schema as 2020-12, which is also what a schema without `$schema` means.
tools/structured-content-as-text:
  layer: application
  impact: Hosts that read only `content` do not give the model the data.
  fix: Add a text block with the JSON of `structuredContent`.
tools/structured-content-fits:
  layer: application
  impact: Clients that validate, as the official SDKs do, turn the result into an error.
  fix: Return what `outputSchema` describes, or widen the schema for nulls and missing members.
tools/structured-content-present:
  layer: application
  impact: Clients that validate, as the official SDKs do, turn the result into an error.
  fix: Return `structuredContent` on every path that succeeds, or remove `outputSchema`.
tools/unknown:
  layer: protocol
  impact: Hosts cannot tell a removed tool from one that ran, and do not refresh their list.
  fix: Answer -32602, not a result, for a tool name that you do not have.
tools/hints-hold:
  layer: application
  impact: Hosts run the tool without asking, or run it again, and it changes the user's data.
  fix: Work on a copy of the data, or remove the hint.
tools/no-background-exception:
  layer: application
  impact: The caller is told that all went well, while the work that follows the call is lost.
  fix: Check the input before you start the task, and catch and report what fails inside it.
tools/no-internals-returned:
  layer: application
  impact: Any caller learns how the server is built and where its files are, and the model learns nothing that it can use.
  fix: Log the exception, and return a sentence that says what was wrong with the request.
tools/no-secret-returned:
  layer: application
  impact: The credential reaches the model, its provider and every log of the conversation.
  fix: Leave settings, headers and upstream URLs out of results and errors, and replace the credential.
tools/no-unhandled-exception:
  layer: application
  impact: The call fails on input that the schema allows, and the model is not told what to do instead.
  fix: Handle this input at the line that the finding names, or refuse it with an error that explains why.
tools/schema-is-complete:
  layer: application
  impact: The model follows the schema, and its call is refused all the same.
  fix: Put the rule into `inputSchema`, or at least into the argument's description.
tools/works-in-both-eras:
  layer: application
  impact: The tool is dead for every user whose host speaks that revision.
  fix: Ask the client with an `input_required` result in 2026-07-28, and with a request of your own before it.
