content/embedded-needs-resources:
  layer: application
  impact: Hosts cannot read the embedded resource again, or follow its changes.
  fix: Declare `resources` and serve the URI, or return the content as text.
content/last-modified-format:
  layer: application
  impact: Strict clients reject the whole result over the date.
  fix: Write `lastModified` like `2025-01-12T15:00:58Z`.
content/link-uri-valid:
  layer: application
  impact: Hosts reject the result, or cannot open the link.
  fix: Give an absolute URI with a scheme, and percent-encode spaces and other special characters.
content/media-base64:
  layer: application
  impact: Hosts reject the result, or cannot show the image or play the sound.
  fix: Put standard Base64 in `data`, without a `data:` prefix.
content/media-type-valid:
  layer: application
  impact: Hosts and model providers refuse the image or sound.
  fix: Set `mimeType` to the data's real type, such as `image/png` or `audio/wav`.
