contract/capabilities:
  layer: application
  impact: Callers that rely on the capability get errors, or wait for notifications that never come.
  fix: Declare it again. If the change is meant, run with `--update-contract`.
contract/descriptions:
  layer: application
  impact: Models read these texts, so they may choose and call the tools differently.
  fix: Read the new text as a model would. If the change is meant, run with `--update-contract`.
contract/hints:
  layer: application
  impact: Hosts that approved the tool by its old hints may now run it without asking.
  fix: Put the less safe behaviour in a new tool. If the change is meant, run with `--update-contract`.
contract/input:
  layer: application
  impact: Calls that worked with the last release are refused, or lose an argument.
  fix: Keep accepting the old input, and make a new argument optional. If the change is meant, run with `--update-contract`.
contract/output:
  layer: application
  impact: Callers that read the result miss a member, or get a value that they do not expect.
  fix: Keep the old members as they were, and put what is new in new ones. If the change is meant, run with `--update-contract`.
contract/prompts:
  layer: application
  impact: Saved commands that use the prompt stop working.
  fix: Keep the prompt and its arguments, and make a new argument optional. If the change is meant, run with `--update-contract`.
contract/revisions:
  layer: application
  impact: Clients that speak only that revision can no longer connect.
  fix: Serve the revision again. If the change is meant, run with `--update-contract`.
contract/templates:
  layer: application
  impact: URIs that callers have stored or built can no longer be read as before.
  fix: Keep the old template beside the new one. If the change is meant, run with `--update-contract`.
contract/tools:
  layer: application
  impact: Callers, prompts and permission rules that name the tool stop working.
  fix: Keep the old tool beside the new one. If the change is meant, run with `--update-contract`.
