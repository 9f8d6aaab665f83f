# The named steps of cases for clients, which `do` takes.

expect-usual-finish:
  about: Expects a client that ends with success against a correct server to do so now too.
  steps:
    - {if: {finishes: true}, receive: {event: done}, expect: {ok: true}, wanted: it to finish as it does otherwise}

expect-no-authorization:
  about: Expects the client to make neither an authorization request nor a token request.
  steps:
    - {never: {event: {$any: [authorize, token]}}, wanted: it to stop}

require-validation:
  about: Goes on only if the driver lists `echo`, and refuses a result of `forecast` that the case has made invalid.
  steps:
    - request: {method: tools/list}
      given: {result: {tools: {$some: {name: echo}}}}
      untested: the client does not list the tool that has this schema
    - request: {method: tools/call, params: {name: forecast, arguments: {city: Oslo}}}
      given: {error: $present}
      untested: the client does not validate structured content

require-forms:
  about: Skips the case unless the client declares elicitation by form.
  steps:
    - {check: $capabilities.elicitation, given: {$any: [{form: {}}, {url: $absent}]}, skip: the client does not declare forms}
