//! Takes a message apart, so that a rule about one kind of part gets it wherever it occurs.

use super::context::{Context, Topic};
use super::json::{items, members, one_or_many};
use crate::extension;
use crate::spec::{List, meta};
use crate::wire::{Flaw, Kind, Members, Side};

pub type Visit<'v, 'a> = &'v mut dyn FnMut(Topic, &Context<'a>);

/// Visits the message, and then each of its parts.
pub fn each<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Message, cx);
    if cx.event.from == Side::Client && cx.stream.is_some() {
        visit(Topic::HttpRequest, cx);
    }
    if cx.frame().is_some_and(|frame| frame.flaws.contains(&Flaw::TooDeep)) {
        return;
    }
    match cx.message.kind() {
        Kind::Request => {
            visit(Topic::Request, cx);
            meta_and_icons(&cx.part(cx.params()), visit);
            if cx.event.from == Side::Server && !cx.is_modern() {
                input_request(cx, visit);
            }
        }
        Kind::Notification => {
            visit(Topic::Notification, cx);
            meta_and_icons(&cx.part(cx.params()), visit);
        }
        Kind::Response => {
            visit(Topic::Response, cx);
            if let Some(error) = cx.message.error() {
                visit(Topic::Error, &cx.part(error));
            } else if let Some(value) = cx.message.result().filter(|_| cx.call.is_some()) {
                result(&cx.part(value), visit);
            }
        }
        Kind::Other => {}
    }
    for extension in extension::ALL {
        extension.visit_parts(cx, visit);
    }
    visit(Topic::Shape, cx);
}

fn result<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    let (result, Some(call)) = (cx.value, cx.call) else { return };
    visit(Topic::Result, cx);
    meta_and_icons(cx, visit);
    let named = Context { name: call.params().at("name").as_str(), ..*cx };
    if cx.is_modern() && result.at("resultType") == "input_required" {
        for (_, request) in members(result.at("inputRequests")) {
            input_request(&named.part(request), visit);
        }
    }
    if !cx.is_complete() {
        return;
    }
    match cx.method {
        "initialize" | "server/discover" => {
            visit(Topic::Capabilities, &cx.part(result.at("capabilities")));
            let identity = result.member("serverInfo").unwrap_or(result.at("_meta").at(meta::SERVER_INFO));
            meta_and_icons(&cx.part(identity), visit);
        }
        "tools/call" => tool_result(&named, visit),
        "prompts/get" => {
            for message in items(result.at("messages")) {
                content(&named.part(message.at("content")), visit);
            }
        }
        "resources/read" => {
            for item in items(result.at("contents")) {
                contents(&cx.part(item), visit);
            }
        }
        method => {
            let Some(list) = List::of(method) else { return };
            visit(Topic::Page, cx);
            for item in items(&result[list.key]) {
                let cx = Context { name: item[list.identity].as_str(), ..cx.part(item) };
                visit(Topic::Item, &cx);
                meta_and_icons(&cx, visit);
            }
        }
    }
}

pub fn tool_result<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::ToolResult, cx);
    for block in items(cx.value.at("content")) {
        content(&cx.part(block), visit);
    }
}

pub fn input_request<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::InputRequest, cx);
    let blocks =
        items(cx.value.at("params").at("messages")).iter().flat_map(|message| one_or_many(message.at("content")));
    for block in blocks {
        content(&cx.part(block), visit);
    }
}

fn content<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Content, cx);
    meta_and_icons(cx, visit);
    if cx.value.at("type") == "resource" && cx.value.at("resource").is_object() {
        contents(&cx.part(cx.value.at("resource")), visit);
    }
}

fn contents<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::ResourceContents, cx);
    meta_and_icons(cx, visit);
}

/// What nearly any object may carry.
fn meta_and_icons<'a>(cx: &Context<'a>, visit: Visit<'_, 'a>) {
    if let Some(meta) = cx.value.member("_meta") {
        visit(Topic::Meta, &cx.part(meta));
    }
    for icon in items(cx.value.at("icons")) {
        visit(Topic::Icon, &cx.part(icon));
    }
}
