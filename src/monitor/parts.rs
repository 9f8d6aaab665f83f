//! Takes a message apart, so that a rule about one kind of part meets it wherever it occurs.

use super::conversation::tasks;
use super::json::{items, members, one_or_many};
use super::recent::Key;
use super::seen::{Seen, Topic};
use crate::spec::{List, meta};
use crate::wire::{Flaw, Kind, Members, Side};

pub type Visit<'v, 'a> = &'v mut dyn FnMut(Topic, &Seen<'a>);

/// Shows the message, and then each of its parts.
pub fn each<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Message, seen);
    if seen.event.from == Side::Client && seen.stream.is_some() {
        visit(Topic::HttpRequest, seen);
    }
    if seen.frame().is_some_and(|frame| frame.flaws.contains(&Flaw::TooDeep)) {
        return;
    }
    match seen.message.kind() {
        Kind::Request => {
            visit(Topic::Request, seen);
            decorations(&seen.part(seen.params()), visit);
            if seen.event.from == Side::Server && !seen.is_modern() {
                ask(seen, visit);
            }
        }
        Kind::Notification => {
            visit(Topic::Notification, seen);
            decorations(&seen.part(seen.params()), visit);
        }
        Kind::Response => {
            visit(Topic::Response, seen);
            if let Some(error) = seen.message.error() {
                visit(Topic::Error, &seen.part(error));
            } else if let Some(value) = seen.message.result().filter(|_| seen.call.is_some()) {
                result(&seen.part(value), visit);
            }
        }
        Kind::Other => {}
    }
    for state in tasks::reported(seen.message, seen.call) {
        visit(Topic::Task, &seen.part(state));
        members(state.at("inputRequests")).for_each(|(_, request)| ask(&seen.part(request), visit));
        if state.at("result").is_object() {
            task_output(&seen.part(state.at("result")), Key::of(state.at("taskId")), visit);
        }
    }
    visit(Topic::Shape, seen);
}

fn result<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    let (result, Some(call)) = (seen.value, seen.call) else { return };
    visit(Topic::Result, seen);
    decorations(seen, visit);
    let named = Seen { name: call.params().at("name").as_str(), ..*seen };
    if seen.is_modern() && result.at("resultType") == "input_required" {
        members(result.at("inputRequests")).for_each(|(_, request)| ask(&named.part(request), visit));
    }
    if !seen.is_complete() {
        return;
    }
    match seen.method {
        "initialize" | "server/discover" => {
            visit(Topic::Capabilities, &seen.part(result.at("capabilities")));
            decorations(
                &seen.part(result.member("serverInfo").unwrap_or(result.at("_meta").at(meta::SERVER_INFO))),
                visit,
            );
        }
        "tools/call" => output(&named, visit),
        "tasks/result" => task_output(seen, Key::of(call.params().at("taskId")), visit),
        "prompts/get" => {
            items(result.at("messages")).iter().for_each(|said| content(&named.part(said.at("content")), visit))
        }
        "resources/read" => items(result.at("contents")).iter().for_each(|item| contents(&seen.part(item), visit)),
        method => {
            let Some(list) = List::of(method) else { return };
            visit(Topic::Page, seen);
            for item in items(&result[list.key]) {
                let seen = Seen { name: item[list.identity].as_str(), ..seen.part(item) };
                visit(Topic::Item, &seen);
                decorations(&seen, visit);
            }
        }
    }
}

fn task_output<'a>(seen: &Seen<'a>, task: Key, visit: Visit<'_, 'a>) {
    if let Some(tool) = seen.conversation.tasks.get(task).and_then(|task| task.tool.as_deref()) {
        output(&Seen { name: Some(tool), ..*seen }, visit);
    }
}

fn output<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Output, seen);
    items(seen.value.at("content")).iter().for_each(|block| content(&seen.part(block), visit));
}

fn ask<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Ask, seen);
    let blocks = items(seen.value.at("params").at("messages")).iter().flat_map(|said| one_or_many(said.at("content")));
    blocks.for_each(|block| content(&seen.part(block), visit));
}

fn content<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Content, seen);
    decorations(seen, visit);
    if seen.value.at("type") == "resource" && seen.value.at("resource").is_object() {
        contents(&seen.part(seen.value.at("resource")), visit);
    }
}

fn contents<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    visit(Topic::Contents, seen);
    decorations(seen, visit);
}

/// What nearly any object may carry.
fn decorations<'a>(seen: &Seen<'a>, visit: Visit<'_, 'a>) {
    if let Some(meta) = seen.value.member("_meta") {
        visit(Topic::Meta, &seen.part(meta));
    }
    items(seen.value.at("icons")).iter().for_each(|icon| visit(Topic::Icon, &seen.part(icon)));
}
