# Faults in tools with views, and in the views.

- name: apps/view-exists
  about: Does not have the view that its tool names.
  request: {method: resources/read, params: {uri: {$regex: clock}}}
  answer: {error: {code: -32602, message: No such resource}}

- name: apps/text-fallback
  about: Has a tool with a view that returns only a link to it.
  request: {params: {name: show_clock}}
  set: {result.content: [{type: resource_link, uri: "ui://clock/view", name: clock-view}]}

- name: apps/uri-scheme
  about: Names a web page as a tool's view.
  case: apps/view-exists
  request: {method: tools/list}
  set: {result.tools.*._meta.ui.resourceUri: "https://clock.invalid/view"}

- name: apps/visibility-valid
  about: Makes a tool visible to an audience that does not exist.
  case: apps/view-exists
  request: {method: tools/list}
  set: {result.tools.*._meta.ui.visibility: [model, user]}

- name: apps/flat-key
  about: Names a view only under the deprecated key.
  case: apps/view-exists
  request: {method: tools/list}
  edit: {'"ui":\{"resourceUri":("[^"]*"),': '"ui/resourceUri":${1},"ui":{'}

- name: apps/listed-type
  about: Lists its view as plain HTML.
  case: apps/view-exists
  request: {method: resources/list}
  edit: {;profile=mcp-app: ""}

- name: apps/contents-type
  about: Serves its view as plain HTML.
  case: apps/view-exists
  request: {method: resources/read}
  edit: {;profile=mcp-app: ""}

- name: apps/contents-type-spelling
  about: Puts a space in the MIME type of its view.
  proves: apps/contents-type
  level: should
  case: apps/view-exists
  request: {method: resources/read}
  edit: {;profile=mcp-app: "; profile=mcp-app"}

- name: apps/contents-html
  about: Serves the path of its view's file in place of the document.
  case: apps/view-exists
  request: {method: resources/read}
  set: {result.contents.0.text: dist/clock.html}

- name: apps/contents-fragment
  about: Serves a fragment of HTML, as a blob.
  proves: apps/contents-html
  level: should
  case: apps/view-exists
  request: {method: resources/read}
  remove: result.contents.0.text
  set: {result.contents.0.blob: PHA+MTI6MDA8L3A+}

- name: apps/settings-valid
  about: Gives one origin where a list of them belongs.
  case: apps/view-exists
  request: {method: resources/read}
  set: {result.contents.0._meta.ui.csp.connectDomains: "https://clock.invalid"}

- name: apps/result-has-content
  about: Has a tool that leaves everything to its view.
  case: apps/view-exists
  request: {params: {name: show_clock}}
  set: {result.content: []}
