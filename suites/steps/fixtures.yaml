# The named steps of cases for the official fixtures.

require-fixture:
  about: Skips the case, or this item of it, unless the server lists the official fixture with this `name` or URI.
  with: [name]
  steps:
    - {check: $fixtures, given: {$some: $name}, skip: the server does not list the official fixture for it}

call-fixture:
  about: Calls the fixture with this `name`, if it is listed, with further `meta`. It must succeed.
  with: [name, meta]
  steps:
    - {do: require-fixture, with: {name: $name}}
    - request: {method: tools/call, params: {name: $name, arguments: {}}}
      meta: $meta
      about: ${name}
      as: it
      wanted: it to succeed
      expect: {result: {isError: {$not: true}}}

get-fixture:
  about: Gets the prompt with this `name`, if it is listed. The reply has the blocks of its messages as `content`.
  with: [name, arguments]
  steps:
    - {do: require-fixture, with: {name: $name}}
    - request: {method: prompts/get, params: {name: $name, arguments: $arguments}}
      about: ${name}
      as: got
      expect: {result: {messages: {$length: {$min: 1}, $each: {role: user}}}}
    - {check: {content: $got.result.messages.*.content}, as: it}

connect-to-be-asked:
  about: Connects as another legacy client. Over HTTP, only a session lets a server know what it may ask that client.
  steps:
    - {connect: {}, as: it}
    - {when: {transport: http}, check: $it.headers.mcp-session-id, given: $present, skip: the server has no sessions}

call-asking-fixture:
  about: >-
    Calls a legacy fixture that `asks` the client, and gives it this `answer`, or else the usual one. The reply has the
    `result`, and the parameters of the server's request as `question`.
  with: [name, arguments, asks, answer]
  steps:
    - {do: require-fixture, with: {name: $name}}
    - {check: {}, as: scripted}
    - {if: {answer: $present}, check: {"${asks}": {result: $answer}}, as: scripted}
    - request: {method: tools/call, params: {name: $name, arguments: $arguments}}
      respond: $scripted
      about: ${name}
      as: call
      wanted: it to succeed
      expect: {result: {isError: {$not: true}}}
    - {check: $call.requests.*.method, about: "what ${name} asks the client for", expect: {$some: $asks}}
    - {pick: $call.requests, where: {method: $asks}, as: request}
    - {check: {result: $call.result, question: $request.params}, as: it}

call-eliciting-fixture:
  about: Accepts the form of a legacy fixture, and then declines it. The results must differ. The reply is the first.
  with: [name, arguments]
  steps:
    - {do: call-asking-fixture, with: {name: $name, arguments: $arguments, asks: elicitation/create}, as: it}
    - request: {method: tools/call, params: {name: $name, arguments: $arguments}}
      respond: {elicitation/create: {result: {action: decline}}}
      about: ${name}, whose form was declined,
      wanted: other content than when it is accepted
      expect: {result: {$not: {content: {$equals: $it.result.content}}}}

answer-round:
  about: >-
    Sends the `request` of a fixture that `asks` once, and retries with this `answer`. It must complete. The reply has
    the `result`, and the `key` of the input request.
  with: [request, asks, answer]
  steps:
    - request: $request
      about: ${request.params.name}
      as: asked
      wanted: an input_required result
      expect: {result: {resultType: input_required}}
    - {check: $asked.result.inputRequests.*.method, about: "what ${request.params.name} asks for", expect: [$asks]}
    - {pick: $asked.result.inputRequests, as: question}
    - retry: asked
      params: {inputResponses: {"${question.key}": $answer}}
      about: ${request.params.name}, with its question answered,
      as: done
      wanted: it to complete
      expect: {result: {resultType: {$not: input_required}, isError: {$not: true}}}
    - {check: {result: $done.result, key: $question.key}, as: it}

expect-text:
  about: Expects a text `holding` a regular expression in the `result` `of` a fixture. `wanted` says what that stands for.
  with: [of, result, holding, wanted]
  steps:
    - check: {content: $result.content}
      about: ${of}, which returns ${wanted},
      wanted: a text block with that
      expect: {content: {$some: {type: text, text: {$regex: $holding}}}}

expect-image:
  about: Expects a PNG among the `blocks` `of` a fixture.
  with: [of, blocks]
  steps:
    - {check: $blocks.*.type, about: "the content of ${of}", expect: {$some: image}}
    - pick: $blocks
      where: {type: image}
      about: the image of ${of}
      wanted: the type image/png, and a PNG in Base64
      expect: {mimeType: image/png, data: {$regex: ^iVBORw0KGg}}

expect-embedded:
  about: Expects an embedded text resource among the `blocks` `of` a fixture.
  with: [of, blocks]
  steps:
    - {check: $blocks.*.type, about: "the content of ${of}", expect: {$some: resource}}
    - pick: $blocks
      where: {type: resource}
      about: the content of ${of}
      expect: {resource: {uri: $present, mimeType: $present, text: {$length: {$min: 1}}}}
