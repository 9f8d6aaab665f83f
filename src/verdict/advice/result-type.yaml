result-type/known:
  layer: protocol
  impact: Clients reject the result as invalid.
  fix: Use `complete` or `input_required`, or a value of an extension that the client declared.
result-type/present:
  layer: protocol
  impact: Strict clients reject the result.
  fix: 'Add `"resultType": "complete"` to every finished result.'
