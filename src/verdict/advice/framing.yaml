framing/blank-line:
  layer: protocol
  impact: A stray newline ends the connection.
  fix: Skip empty lines in the read loop.
framing/custom-transport:
  layer: protocol
  impact: Clients on this transport get no results or errors that they can read.
  fix: Carry whole JSON-RPC messages in both directions, unchanged.
framing/joined-writes:
  layer: protocol
  impact: Requests that are sent in quick succession are lost.
  fix: Split the input at newlines, and handle every line of each read.
framing/long-message:
  layer: protocol
  impact: A call with a large argument hangs or kills the server.
  fix: Read lines of any length up to a limit, and answer a longer one with an error.
framing/no-batches:
  layer: protocol
  impact: The peer rejects the array, and all the messages in it are lost.
  fix: Send each message by itself.
framing/no-blank-lines:
  layer: protocol
  impact: Some peers log a parse error for each empty line, or disconnect.
  fix: End each message with exactly one newline.
framing/no-byte-order-mark:
  layer: protocol
  impact: The peer cannot parse the message, which is often the handshake.
  fix: Write UTF-8 without a byte order mark.
framing/only-messages:
  layer: application
  impact: Hosts report parse errors, lose a response or disconnect.
  fix: Send logs, banners and `print` output to stderr, and write each message as one line of JSON.
framing/split-writes:
  layer: protocol
  impact: Large or non-ASCII requests fail at random.
  fix: Buffer the input as bytes until a newline, and only then decode it.
framing/sse-message-events:
  layer: protocol
  impact: Clients ignore the event, so the call hangs.
  fix: Send each JSON-RPC message as an SSE event named `message`.
framing/unicode-separators:
  layer: protocol
  impact: A call fails when its text holds a Unicode line separator, as pasted text may.
  fix: Split the input at `\n` only, not with a function that splits at all line breaks.
framing/unique-members:
  layer: protocol
  impact: Parsers disagree on which value counts, so a gateway and the peer may read different messages.
  fix: Build messages with a JSON serializer, and set each member once.
framing/utf-8:
  layer: protocol
  impact: Text outside ASCII is garbled, or the message is rejected.
  fix: Set the output's encoding to UTF-8, whatever the locale.
framing/white-space:
  layer: protocol
  impact: Clients that end lines with CRLF cannot connect.
  fix: Pass the whole line to the JSON parser, which skips white space.
