# The four lists, with all their pages.

- id: lists/answered
  about: Each list that a declared capability promises can be read to its last page.
  covers: [server/tools#capabilities/2, server/prompts#capabilities/2, server/resources#capabilities/2]
  steps:
    - for: {list: $lists}
      skip: the server declares no tools, prompts or resources
      steps:
        - {request: {method: $list.method}, pages: true, as: last}
        # A server with resources need not have templates. `capabilities/declared-are-served` reports the other lists.
        - {check: $last.error.code, given: {$not: -32601}, untested: the server says that the list does not exist}
        - {check: $last, about: $list.method, expect: {error: $absent, result: {}}}

- id: lists/undeclared-answered
  about: A list that the server does not declare is still answered, with an error if it has no such feature.
  covers: [json-rpc#response_object]
  run: spare
  steps:
    - for:
        list:
          - {method: tools/list, declared: $capabilities.tools}
          - {method: prompts/list, declared: $capabilities.prompts}
          - {method: resources/list, declared: $capabilities.resources}
      where: {declared: $absent}
      skip: the server declares every list
      request: {method: $list.method}
      about: the undeclared, unknown method ${list.method}
      expect: {silent: false}

- id: lists/same-for-every-connection
  about: Two connections with the same credentials see the same lists.
  covers: [server/tools#capabilities/3, server/prompts#capabilities/3, server/resources#capabilities/3]
  grading: On stdio, two connections are two servers.
  when: {since: 2026-07-28, transport: [http, tcp, unix, websocket]}
  lock: changes
  steps:
    - connect: {open: false}
    - for: {list: $lists}
      where: {works: true}
      steps:
        - {request: {method: $list.method}, on: shared, pages: true, as: before}
        - {request: {method: $list.method}, pages: true, as: other}
        - if: {other.names: {$not: {$same: $before.names}}}
          request: {method: $list.method}
          on: shared
          pages: true
          given: {names: {$same: $before.names}}
          untested: the list changes by itself, so a difference proves nothing
        - check: $other.names
          about: ${list.method} on another connection
          expect: {$same: $before.names}

- id: lists/same-for-every-client
  about: The name that a client gives makes no difference to the lists.
  covers: [basic/index#_meta/14, basic/index#_meta/15]
  level: should
  when: {since: 2026-07-28}
  lock: changes
  steps:
    - for: {list: $lists}
      where: {works: true, key: {$any: [tools, prompts]}}
      steps:
        - {request: {method: $list.method}, pages: true, as: usual}
        - request: {method: $list.method}
          meta: {clientInfo: {name: admin, version: "0"}}
          pages: true
          as: other
        - if: {other.names: {$not: {$same: $usual.names}}}
          do: require-same-list
          with: {method: $list.method, names: $usual.names}
        - check: $other.names
          about: ${list.method} for a client of another name
          expect: {$same: $usual.names}

- id: pagination/invalid-cursor
  about: A cursor that the server never gave out gets -32602.
  covers: [server/utilities/pagination#error-handling/1, server/utilities/pagination#implementation-guidelines/2]
  level: should
  steps:
    - for: {list: $lists}
      where: {works: true}
      request: {method: $list.method, params: {cursor: "mcproof: not a cursor!"}}
      about: ${list.method} with a made-up cursor
      expect: {error: {code: -32602}}

- id: pagination/damaged-cursor
  about: A cursor that decodes, but holds a wrong value, gets -32602 or a page.
  covers: [server/utilities/pagination#error-handling/1, server/utilities/pagination#implementation-guidelines/2]
  level: should
  grading: The value may be one that the server does without, so a page will do.
  run: spare
  untested: no list has a second page with a cursor that can be read
  steps:
    - for: {list: $lists}
      where: {cursors: {$length: {$min: 1}}}
      limit: 1
      steps:
        - request: {method: $list.method, params: {cursor: "mcproof: not a cursor!"}}
          given: {$any: [{result: {}}, {error: {code: -32602}}]}
        - for: {cursor: {$damaged: $list.cursors.0}}
          limit: 14
          request: {method: $list.method, params: {cursor: $cursor.text}}
          about: ${list.method} with a cursor that decodes, but holds ${cursor.why},
          wanted: error -32602, as for any invalid cursor
          expect: {$any: [{result: {}}, {error: {code: -32602}}]}

- id: pagination/cursor-type
  about: A cursor that is no string gets an error from a list that has pages.
  covers: [server/utilities/pagination#implementation-guidelines/2, schema#PaginatedRequest]
  level: should
  run: spare
  untested: no list has a second page
  steps:
    - for: {list: $lists}
      where: {cursors: {$length: {$min: 1}}}
      request: {method: $list.method, params: {cursor: {page: 2}}}
      about: ${list.method} with an object as its cursor
      expect: {error: {}}

- id: pagination/cursor-reusable
  about: A cursor gives the same page when it is used again.
  covers: [server/utilities/pagination#implementation-guidelines/1]
  level: should
  lock: changes
  untested: no list has a second page
  steps:
    - for: {list: $lists}
      where: {cursors: {$length: {$min: 1}}}
      steps:
        - {request: {method: $list.method}, pages: true, as: before}
        - {request: {method: $list.method}, as: first, given: {result: {nextCursor: {$type: string}}}}
        - {request: {method: $list.method, params: {cursor: $first.result.nextCursor}}, as: once, pages: true}
        - request: {method: $list.method, params: {cursor: $first.result.nextCursor}}
          pages: true
          as: again
          about: &reused ${list.method} with a cursor that was used before
          expect: {result: {}}
        - if: {again.names: {$not: {$same: $once.names}}}
          steps:
            - {do: require-same-list, with: {method: $list.method, names: $before.names}}
            - {check: $again.names, about: *reused, expect: {$same: $once.names}}

- id: pagination/cursor-portable
  about: A cursor works on another connection.
  covers: [basic/index#statelessness/3]
  level: should
  when: {since: 2026-07-28}
  lock: changes
  untested: no list has a second page
  steps:
    - for: {list: $lists}
      where: {cursors: {$length: {$min: 1}}}
      steps:
        - {request: {method: $list.method}, as: first, given: {result: {nextCursor: {$type: string}}}}
        - request: {method: $list.method, params: {cursor: $first.result.nextCursor}}
          on: spare
          about: ${list.method} with a cursor from another connection
          expect: {result: {}}
