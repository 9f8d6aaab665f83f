apps/view-exists:
  layer: application
  impact: The host shows an error in place of the view.
  fix: Register a resource under exactly the URI in the tool's `_meta.ui.resourceUri`.
apps/text-fallback:
  layer: application
  impact: In a host without views, the user and the model learn nothing from the call.
  fix: Return a text block that says what the view would show.
apps/uri-scheme:
  layer: application
  impact: The host does not show the view.
  fix: Serve the view as a resource whose URI starts with `ui://`.
apps/visibility-valid:
  layer: application
  impact: The host may hide the tool, or offer it to the wrong caller.
  fix: Make `visibility` a list of `model`, `app` or both, or leave it out.
apps/flat-key:
  layer: application
  impact: Hosts that have dropped the deprecated key show no view.
  fix: Set `_meta.ui.resourceUri`.
apps/listed-type:
  layer: application
  impact: A host that goes by the list does not take the resource for a view.
  fix: List it with the MIME type `text/html;profile=mcp-app`.
apps/contents-type:
  layer: application
  impact: The host refuses to show the view.
  fix: Give its contents exactly the MIME type `text/html;profile=mcp-app`.
apps/contents-html:
  layer: application
  impact: The user sees plain text, or a broken page.
  fix: Return the whole document, starting with `<!DOCTYPE html>`.
apps/settings-valid:
  layer: application
  impact: The host may ignore the settings, and block the view's requests.
  fix: Give origins as lists of strings, each permission as an object, `domain` as a string and `prefersBorder` as a boolean.
apps/result-has-content:
  layer: application
  impact: The model does not learn what the user sees.
  fix: Put a summary in `content`, beside the `structuredContent` for the view.
