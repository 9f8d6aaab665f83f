//! What a server may ask of the user, in a form or through a URL.

use url::{Host, Url};

use super::capabilities::declared_by_client;
use crate::monitor::bounded_map::Key;
use crate::monitor::formats::names_a_secret;
use crate::monitor::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::must("elicitation/message-present", "An elicitation tells the user why it is needed.")
        .covers(&["client/elicitation#elicitation-requests/1"])
        .since(Revision::V2025_06_18)
        .on(Topic::InputRequest, |cx| {
            mode(cx)?;
            require(cx.value["params"]["message"].is_string(), || {
                "asks for an elicitation without a message".at("/params/message")
            })
        }),
    Rule::must("elicitation/mode-declared", "A server uses only the modes of elicitation that the client declared.")
        .covers(&["client/elicitation#capabilities/3"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let mode = mode(cx)?;
            let modes = declared_by_client(cx)?["elicitation"].as_object()?;
            // A client that names no mode takes forms.
            require(modes.contains_key(mode) || (mode == "form" && !modes.contains_key("url")), || {
                format!("asks for an elicitation in {mode} mode, which the client did not declare")
            })
        }),
    Rule::must("elicitation/form-is-flat", "A form has only strings, numbers, booleans and choices among strings.")
        .covers(&["client/elicitation#form-mode-elicitation-requests/1", "schema#PrimitiveSchemaDefinition"])
        .since(Revision::V2025_06_18)
        .on(Topic::InputRequest, |cx| {
            let is_nested =
                |(_, field): &(&str, &Value)| field["type"] == "object" || field["items"]["type"] == "object";
            forbid(fields(cx)?.find(is_nested), |(name, _)| of_field(name, "is nested"))
        }),
    Rule::should("elicitation/form-asks-no-secret", "A form asks for no password, key, token or card number.")
        .covers(&[
            "client/elicitation#user-interaction-model/1",
            "client/elicitation#user-interaction-model/2",
            "client/elicitation#form-mode-security/1",
        ])
        .grading("This is forbidden, but what a field is for can only be told from its name, so this warns.")
        .since(Revision::V2025_06_18)
        .on(Topic::InputRequest, |cx| {
            let is_secret = |(name, field): &(&str, &Value)| field["type"] == "string" && names_a_secret(name);
            forbid(fields(cx)?.find(is_secret), |(name, _)| of_field(name, "is named like a credential"))
        }),
    Rule::should("elicitation/form-has-no-links", "A form holds no link for the user to follow.")
        .covers(&["client/elicitation#safe-url-handling/3"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let links = |text: &str| text.contains("https://") || text.contains("http://");
            // A form that asks for a URL may show one as an example.
            given(!cx.was_supplied(links) && !fields(cx)?.any(|(_, field)| field["format"] == "uri"))?;
            let mut texts = fields(cx)?.map(|(_, field)| &field["title"]);
            let has_link = texts.any(|text| has_text(text, &links)) || has_text(&cx.value["params"]["message"], &links);
            require(!has_link, || "asks for a form that holds a link, which belongs in URL mode".at("/params/message"))
        }),
    Rule::must("elicitation/url-valid", "An elicitation in URL mode has a valid URL.")
        .covers(&[
            "client/elicitation#url-mode-elicitation-requests/1",
            "client/elicitation#url-mode-elicitation-requests/2",
        ])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| require(Url::parse(url(cx)?).is_ok(), || of_url("is no valid URL"))),
    Rule::should("elicitation/url-uses-https", "An elicitation's URL uses HTTPS, unless it leads to this machine.")
        .covers(&["client/elicitation#safe-url-handling/4"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let url = Url::parse(url(cx)?).ok()?;
            let is_local = match url.host() {
                Some(Host::Domain(name)) => name.rsplit('.').next() == Some("localhost"),
                Some(Host::Ipv4(address)) => address.is_loopback(),
                Some(Host::Ipv6(address)) => address.is_loopback(),
                None => false,
            };
            require(url.scheme() == "https" || is_local, || of_url("does not use HTTPS"))
        }),
    Rule::should("elicitation/url-holds-no-secret", "An elicitation's URL holds no credential.")
        .covers(&["client/elicitation#safe-url-handling/1", "client/elicitation#safe-url-handling/2"])
        .grading("This is forbidden, but a credential can only be told by its place or its name, so this warns.")
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let url = Url::parse(url(cx)?).ok()?;
            let has_secret = url.password().is_some() || url.query_pairs().any(|(name, _)| names_a_secret(&name));
            // The URL is not marked as the part at fault, or the evidence would quote it whole.
            require(!has_secret, || "asks for an elicitation whose url holds a credential")
        }),
    Rule::must("elicitation/completion-known", "An elicitation that is reported complete was asked of this client.")
        .covers(&[
            "client/elicitation#completion-notifications-for-url-mode-elicitation/1",
            "client/elicitation#completion-notifications-for-url-mode-elicitation/2",
        ])
        .since(Revision::V2025_11_25)
        .legacy()
        .on(Topic::Notification, |cx| {
            let id = cx.params().get("elicitationId").filter(|_| cx.method == "notifications/elicitation/complete")?;
            let asked = &cx.session?.elicitations;
            require(asked.contains(Key::of(id)) || asked.may_have_forgotten(Key::of(id)), || {
                "has an elicitationId that this client was never sent".at("/params/elicitationId")
            })
        }),
];

fn mode(cx: &Context) -> Option<&'static str> {
    given(cx.value["method"] == "elicitation/create")?;
    cx.value["params"].get("mode").map_or(Some("form"), |mode| ["form", "url"].into_iter().find(|known| mode == known))
}

fn fields<'a>(cx: &Context<'a>) -> Option<impl Iterator<Item = (&'a str, &'a Value)>> {
    (mode(cx)? == "form").then(|| members(&cx.value["params"]["requestedSchema"]["properties"]))
}

fn of_field(name: &str, problem: &str) -> Violation {
    format!("asks for a form whose field `{}` {problem}", brief(name))
        .at(format!("/params/requestedSchema/properties{}", pointer_step(name)))
}

fn url<'a>(cx: &Context<'a>) -> Option<&'a str> {
    let url = cx.value["params"]["url"].as_str().filter(|_| mode(cx) == Some("url"))?;
    let is_repeated = cx.was_supplied(|sent| sent == url);
    (!is_repeated).then_some(url)
}

fn of_url(problem: &str) -> Violation {
    format!("asks for an elicitation whose url {problem}").at("/params/url")
}
