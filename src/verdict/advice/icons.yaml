icons/size-format:
  layer: application
  impact: Hosts cannot choose the icon that fits.
  fix: Write each entry of `sizes` like `48x48`, or as `any`.
icons/source-is-safe:
  layer: application
  impact: Hosts refuse to load the icon.
  fix: Use an `https:` URL or a `data:` URI as `src`.
icons/source-is-uri:
  layer: application
  impact: Hosts cannot load the icon, and strict ones reject what it belongs to.
  fix: Give `src` as an absolute URI, not as a path.
