input/answers-handled:
  layer: application
  impact: A declined or faulty answer breaks the call, or is acted on as a real one.
  fix: Check the answer's `action` and shape before using its content, and handle an error in its place.
input/capabilities-all-named:
  layer: application
  impact: A client that adds what the error named is refused again.
  fix: List every capability that the round needs in `data.requiredCapabilities`.
input/capabilities-per-request:
  layer: protocol
  impact: A client is asked for input that only an earlier request, perhaps of another client, could give.
  fix: Read the capabilities from each request's `_meta`, and store none.
input/capability-missing:
  layer: application
  impact: The host cannot tell the user which feature the tool needs.
  fix: Answer -32021 with `data.requiredCapabilities` when the request lacks one.
input/plain-elicitation-means-forms:
  layer: protocol
  impact: 'Hosts that declare `elicitation: {}` are refused forms that they could show.'
  fix: 'Treat an empty `elicitation` capability as `{"form": {}}`.'
input/plain-session:
  layer: protocol
  impact: Older hosts lose the server when their folders change, or are refused forms that they could show.
  fix: Accept `notifications/roots/list_changed`, and treat an empty `elicitation` capability as one for forms.
input/session-lacks-capability:
  layer: application
  impact: The call hangs in hosts that lack the feature.
  fix: Look at the session's capabilities before asking, and return a result or an error without it.
input/url-error-has-cause:
  layer: application
  impact: The user is told to complete a step, and given no page for it.
  fix: Put at least one elicitation in URL mode in the error's `data.elicitations`.
