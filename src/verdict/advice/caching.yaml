caching/hints-present:
  layer: protocol
  impact: Strict clients reject the result, and the others cannot cache it.
  fix: Add `ttlMs` and `cacheScope` to the result; 0 and `private` are always safe.
caching/no-hints-on-interim:
  layer: protocol
  impact: A client may cache the question in place of the answer.
  fix: Leave `ttlMs` and `cacheScope` out of an `input_required` result.
caching/scope-same-on-all-pages:
  layer: application
  impact: A shared cache can keep some pages of a private list and show them to others.
  fix: Choose `cacheScope` once for the list, and put it on every page.
caching/ttl-valid:
  layer: application
  impact: Clients reject the result, or do not cache it.
  fix: Give `ttlMs` as an integer of 0 or more.
