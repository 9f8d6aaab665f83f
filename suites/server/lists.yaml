# The four lists, with all their pages.

- id: lists/answered
  about: Each list that a declared capability promises can be read to its last page.
  covers: [server/tools#capabilities/2, server/prompts#capabilities/2, server/resources#capabilities/2]
  steps:
    - for: {list: $lists}
      skip: the server declares no tools, prompts or resources
      steps:
        - request: {method: $list.method}
          pages: true
          as: last
        # Nothing obliges a server with resources to have templates.
        - if: {list.key: resourceTemplates}
          check: $last.error.code
          given: {$not: -32601}
        - check: $last
          about: ${list.method}
          expect: {error: $absent, result: {}}
