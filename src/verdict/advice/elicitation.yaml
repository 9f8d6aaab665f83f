elicitation/completion-known:
  layer: application
  impact: The client keeps waiting for its own elicitation, and may learn of another user's.
  fix: Send the completion only to the client that was asked, with the same `elicitationId`.
elicitation/form-asks-no-secret:
  layer: application
  impact: The user's secret passes through the host, its logs and perhaps the model.
  fix: Ask for secrets on a page of your own, with an elicitation in URL mode.
elicitation/form-has-no-links:
  layer: application
  impact: Users follow a link without the checks that hosts apply in URL mode.
  fix: Use an elicitation in URL mode to send the user to a page.
elicitation/form-is-flat:
  layer: application
  impact: Hosts cannot draw the form, so the call fails.
  fix: Flatten `requestedSchema` to strings, numbers, booleans and enums.
elicitation/message-present:
  layer: application
  impact: Users are asked for data without being told why.
  fix: Say in `message` what is needed and what for.
elicitation/mode-declared:
  layer: application
  impact: The host refuses the question, so the call fails.
  fix: Look for `form` or `url` in the client's `elicitation` capability before using that mode.
elicitation/url-holds-no-secret:
  layer: application
  impact: The host, its logs and the browser's history get a credential.
  fix: Keep tokens out of the URL, and have the page sign the user in.
elicitation/url-uses-https:
  layer: application
  impact: What the user types on the page crosses the network in the clear.
  fix: Serve the page over HTTPS.
elicitation/url-valid:
  layer: application
  impact: The host cannot open the page, so the call fails.
  fix: Put an absolute, percent-encoded URL in `url`.
