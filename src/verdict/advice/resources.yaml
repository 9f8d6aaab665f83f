resources/blob-base64:
  layer: application
  impact: Hosts reject the resource, or get damaged bytes.
  fix: Put standard Base64 in `blob`, or use `text` for text.
resources/contents-type-valid:
  layer: application
  impact: Hosts cannot tell how to show the contents.
  fix: Write `mimeType` as a type and a subtype, such as `text/plain`.
resources/contents-uri-valid:
  layer: application
  impact: Strict clients reject the contents.
  fix: Give each item of `contents` an absolute, percent-encoded `uri`.
resources/last-modified-format:
  layer: application
  impact: Strict clients reject the whole list over one date.
  fix: Write `lastModified` like `2025-01-12T15:00:58Z`.
resources/listed-type-valid:
  layer: application
  impact: Hosts cannot tell what kind of resource it is.
  fix: Write `mimeType` as a type and a subtype, such as `text/plain`, or leave it out.
resources/listed-uri-valid:
  layer: application
  impact: Strict clients reject the whole list, and others cannot read the resource.
  fix: Give an absolute URI with a scheme, and percent-encode spaces and other special characters.
resources/malformed-read:
  layer: protocol
  impact: A client's mistake gets some contents, or no answer, in place of an error.
  fix: Answer -32602 when `uri` is missing or is no URI.
resources/odd-uris:
  layer: application
  impact: One odd URI hangs or kills the server.
  fix: Validate a template's variables before using them, and catch errors of decoding.
resources/readable:
  layer: application
  impact: A user who attaches a listed resource is told that it does not exist.
  fix: Look resources up by exactly the URI that the list gives.
resources/template-valid:
  layer: application
  impact: Clients cannot expand the template, so its resources are out of reach.
  fix: Write variables as `{name}` with letters, digits and underscores, and close every brace.
resources/text-or-blob:
  layer: application
  impact: Hosts disagree on which of the two to show.
  fix: Set either `text` or `blob` on each item of `contents`.
resources/unknown:
  layer: protocol
  impact: Hosts cannot tell a missing resource from an empty one or from a fault.
  fix: Answer -32602 for a URI that you do not have.
resources/unknown-legacy:
  layer: protocol
  impact: Hosts cannot tell a missing resource from an empty one or from a fault.
  fix: Answer -32002 for a URI that you do not have, in the revisions with a handshake.
resources/unknown-under-template:
  layer: application
  impact: The model takes a missing record for an empty one.
  fix: Raise the error for a missing resource in the template's handler, in place of empty `contents`.
resources/updates-subscribed:
  layer: application
  impact: Clients get updates that they did not ask for, and learn of URIs that others use.
  fix: Keep subscriptions for each client, and notify only the subscribers.
