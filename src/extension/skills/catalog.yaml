# What the reference server declares of Skills. `server.rs` has the skills themselves.

capabilities:
  extensions: {io.modelcontextprotocol/skills: {directoryRead: true}}

params:
  skills/get: {uri: {$type: string}}
  resources/directory/read: {uri: {$type: string}}
