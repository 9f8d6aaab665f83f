//! What a client's requests must be like over Streamable HTTP.

use std::borrow::Cow;

use http::{HeaderMap, Method};

use super::client::{is_probe, is_stateless_request};
use crate::extension;
use crate::monitor::bounded_map::Key;
use crate::monitor::conversation::client_view::Handshake;
use crate::monitor::prelude::*;
use crate::wire::{Body, Kind, RequestHead, header};

pub static RULES: &[Rule] = &[
    Rule::must("client/http-post", "Each message travels in a POST.")
        .covers(&["basic/transports/streamable-http#sending-messages/1"])
        .on(Topic::HttpRequest, |cx| {
            let head = request(cx).filter(|_| cx.message.kind() != Kind::Other)?;
            require(head.method == Method::POST, || format!("came in a {}", brief(head.method.as_str())))
        }),
    Rule::must("client/http-accept", "A POST accepts both `application/json` and `text/event-stream`.")
        .covers(&["basic/transports/streamable-http#sending-messages/3"])
        .on(Topic::HttpRequest, |cx| {
            accepts(request(cx).filter(|head| head.method == Method::POST)?, &[header::JSON, header::EVENT_STREAM])
        }),
    Rule::must("client/http-get-accept", "A GET accepts `text/event-stream`.")
        .covers(&["basic/transports#listening-for-messages-from-the-server/1"])
        .legacy()
        .on(Topic::HttpRequest, |cx| {
            given(matches!(cx.conversation.client_view.handshake, Handshake::Done { .. }))?;
            accepts(request(cx).filter(|head| head.method == Method::GET)?, &[header::EVENT_STREAM])
        }),
    Rule::must("oauth/token-in-query", "An access token never appears in a query string.")
        .covers(&["basic/authorization/index#token-requirements/4"])
        .since(Revision::V2025_03_26)
        .on(Topic::HttpRequest, |cx| {
            let head = request(cx)?;
            let query = head.target.split_once('?').unwrap_or_default().1;
            let token = header::token(&head.headers).map(|(_, token)| token);
            let is_token = |(name, value): (Cow<str>, Cow<str>)| name == "access_token" || Some(&*value) == token;
            let in_query = url::form_urlencoded::parse(query.as_bytes()).any(is_token);
            given(in_query || token.is_some())?;
            require(!in_query, || "has an access token in its query")
        }),
    Rule::must("client/http-session-id", "A session id that the server gave is sent with every later request.")
        .covers(&["basic/transports#session-management/4"])
        .legacy()
        .on(Topic::HttpRequest, |cx| {
            given(matches!(cx.conversation.client_view.handshake, Handshake::Done { has_session: true, .. }))?;
            if !within_session(cx)?.headers.contains_key(header::SESSION_ID) {
                return fail("has no Mcp-Session-Id header");
            }
            let given_ids = &cx.conversation.client_view.session_ids;
            let id = Key::of(request(cx)?.headers.get(header::SESSION_ID)?);
            given(!given_ids.may_have_forgotten(id))?;
            require(given_ids.contains(id), || "has an Mcp-Session-Id other than the one that the server gave")
        }),
    Rule::must("client/http-agreed-version", "After the handshake, requests name the agreed version in a header.")
        .covers(&[
            "2025-11-25:basic/transports#protocol-version-header/1",
            "2025-11-25:basic/transports#protocol-version-header/2",
        ])
        .grading("The header must be there. That it names the agreed version is only advised, so another one warns.")
        .since(Revision::V2025_06_18)
        .legacy()
        .on(Topic::HttpRequest, |cx| {
            let Handshake::Done { revision: Some(agreed), .. } = cx.conversation.client_view.handshake else {
                return None;
            };
            // A client may end a session just because it lacks that version.
            let has_accepted = cx.conversation.client_view.has_sent_initialized;
            let head = within_session(cx).filter(|head| head.method != Method::DELETE || has_accepted)?;
            given(agreed >= Revision::V2025_06_18)?;
            match header::text(&head.headers, header::PROTOCOL_VERSION) {
                None => fail("has no MCP-Protocol-Version header"),
                Some(named) => require(named == agreed.as_str(), || {
                    format!("names the version {} in its header, though {agreed} was agreed on", brief(named))
                        .lowered_if(true, Level::Should)
                }),
            }
        }),
    Rule::must("client/http-version-header", "Each request has the version of its body in `MCP-Protocol-Version`.")
        .covers(&[
            "basic/transports/streamable-http#protocol-version-header/1",
            "basic/transports/streamable-http#protocol-version-header/2",
            "basic/transports/streamable-http#sending-messages/4",
        ])
        .modern()
        .on(Topic::HttpRequest, |cx| {
            mirrors(stateless(cx)?, header::PROTOCOL_VERSION, Some(cx.message.meta()[meta::PROTOCOL_VERSION].as_str()?))
        }),
    Rule::must("client/http-method-header", "Each request has its method in `Mcp-Method`.")
        .covers(&[
            "basic/transports/streamable-http#standard-request-headers/1",
            "basic/transports/streamable-http#sending-messages/4",
        ])
        .modern()
        .on(Topic::HttpRequest, |cx| mirrors(stateless(cx)?, header::METHOD, Some(cx.method))),
    Rule::must("client/http-name-header", "A request about a tool, prompt, resource or task names that in `Mcp-Name`.")
        .covers(&[
            "basic/transports/streamable-http#standard-request-headers/1",
            "basic/transports/streamable-http#standard-request-headers/2",
            "basic/transports/streamable-http#sending-messages/4",
            "ext/tasks#streamable-http-routing-headers/1",
        ])
        .modern()
        .on(Topic::HttpRequest, |cx| mirrors(stateless(cx)?, header::NAME, Some(extension::header_name(cx.message)?))),
    Rule::must("client/http-param-headers", "Each argument marked with `x-mcp-header` is mirrored, encoded as needed.")
        .covers(&[
            "basic/transports/streamable-http#custom-headers-from-tool-parameters/1",
            "basic/transports/streamable-http#client-behavior/3",
            "basic/transports/streamable-http#value-encoding/1",
            "basic/transports/streamable-http#value-encoding/2",
            "basic/transports/streamable-http#value-encoding/4",
            "basic/transports/streamable-http#value-encoding/7",
        ])
        .modern()
        .on(Topic::HttpRequest, |cx| parameters(cx, true)),
    Rule::must("client/http-param-omitted", "An argument that is null or absent is not mirrored.")
        .covers(&[
            "basic/transports/streamable-http#server-behavior-for-custom-headers/7",
            "basic/transports/streamable-http#server-behavior-for-custom-headers/9",
        ])
        .modern()
        .on(Topic::HttpRequest, |cx| parameters(cx, false)),
];

fn request<'a>(cx: &Context<'a>) -> Option<&'a RequestHead> {
    match &cx.event.body {
        Body::Request(head) => Some(head),
        _ => cx.stream?.request.as_deref(),
    }
}

fn within_session<'a>(cx: &Context<'a>) -> Option<&'a RequestHead> {
    let is_mcp = |head: &&RequestHead| [Method::POST, Method::GET, Method::DELETE].contains(&head.method);
    request(cx).filter(is_mcp).filter(|_| cx.method != "initialize" && !is_probe(cx))
}

fn stateless<'a>(cx: &Context<'a>) -> Option<&'a HeaderMap> {
    request(cx).filter(|_| is_stateless_request(cx)).map(|head| &head.headers)
}

fn accepts(head: &RequestHead, types: &[&str]) -> RuleResult {
    let ranges: Vec<mime::Mime> = header::list(&head.headers, "accept").flat_map(str::parse).collect();
    let lists_type = |wanted: &str| ranges.iter().any(|range| range.essence_str() == wanted);
    forbid(types.iter().find(|wanted| !lists_type(wanted)), |missing| {
        format!("does not list {missing} in its Accept header")
    })
}

/// Passes if the header stands for `value`, or is absent as that is.
fn mirrors(headers: &HeaderMap, name: &str, value: Option<&str>) -> RuleResult {
    let (Some(given), Some(value)) = (headers.get(name), value) else {
        return require(headers.contains_key(name) == value.is_some(), || match value {
            Some(_) => format!("has no {name} header"),
            None => format!("has a {name} header, though the argument is null or absent"),
        });
    };
    let may_be_wrapped = name == header::NAME || name.starts_with(header::PARAM_PREFIX);
    let text = if may_be_wrapped { header::decode(given.as_bytes()) } else { given.to_str().ok().map(Into::into) };
    let is_same_number =
        |text: &str| text.parse::<i64>().is_ok_and(|whole| value.parse() == Ok(whole as f64) && value.contains('.'));
    require(text.as_deref().is_some_and(|text| text == value || is_same_number(text)), || {
        let problem =
            if text.is_some() { "does not stand for the value in the body" } else { "is not validly encoded" };
        format!("has a {name} header that {problem}")
    })
}

/// Judges the marked parameters that have a value in the call, or those that have none.
fn parameters(cx: &Context, with_value: bool) -> RuleResult {
    let headers = stateless(cx)?;
    let name = cx.message.subject().filter(|_| cx.method == "tools/call")?;
    let schema =
        Some(&cx.conversation.client_view.tool(name)?["inputSchema"]).filter(|it| header::is_mirrorable(it))?;
    let arguments = &cx.params()["arguments"];
    let results = header::mirrored(schema).into_iter().filter_map(|parameter| {
        let value = parameter.value(arguments);
        let is_null = parameter.path.iter().fold(arguments, |value, key| &value[key]).is_null();
        given(if with_value { value.is_some() } else { is_null })?;
        mirrors(headers, &parameter.header, value.as_deref())
    });
    results.reduce(Result::and)
}
