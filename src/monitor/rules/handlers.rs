//! What tools, prompts and resources do: the author's own code, and not the SDK's.

use regex::regex;

use crate::monitor::handlers::{Answer, Failure, wording};
use crate::monitor::prelude::*;
use crate::verdict::exception::{self, Exception};
use crate::verdict::{Evidence, harmless, stderr, subject};
use crate::wire::{Members, Side};

/// Only a campaign sends the calls that this rule needs.
pub const HINTS_HOLD: &str = "tools/hints-hold";

pub static RULES: &[Rule] = &[
    Rule::must("tools/no-unhandled-exception", "No valid request ends in an exception that the code does not handle.")
        .covers(&["robustness#exception"])
        .grading(
            "It fails on a stack trace in the log that belongs to the call, or on a runtime's own words in the error. It \
             warns where an author might have written the same words, and of an internal error that only some arguments \
             cause. An exception that is raised on purpose, and whose message the SDK hides, is a note.",
        )
        .on(Topic::Response, |cx| with_answer(cx, unhandled)),
    Rule::must("tools/no-background-exception", "No task or thread of the server dies of an exception.")
        .covers(&["robustness#exception"])
        .grading("It is read from the standard error of a server that mcproof has launched.")
        .without_revision_too()
        .on(Topic::Log, |cx| {
            let outlived = &cx.conversation.handlers.borrow().outlived;
            // A server that has answered nothing has shown nothing.
            given(!outlived.is_empty() || !cx.conversation.served_until.is_zero())?;
            forbid_each(outlived.iter().map(in_background))
        }),
    Rule::should("tools/no-internals-returned", "A caller is shown no stack trace, and no path on the server.")
        .covers(&["robustness#internals"])
        .grading("A trace counts only if it is of this call. A path does not if the tool is about files.")
        .on(Topic::Response, |cx| with_answer(cx, internals)),
    Rule::must("tools/no-secret-returned", "No result or error holds a credential that the server was given.")
        .covers(&["server/tools#security-considerations/4"])
        .grading("These are the request's bearer token, and the variables, options and headers whose names say so.")
        .on(Topic::Response, |cx| with_answer(cx, secret)),
    Rule::should(HINTS_HOLD, "A read-only tool changes nothing, and an idempotent one nothing when it is called again.")
        .covers(&["robustness#hints"])
        .grading("It takes another tool whose result is the same twice before the call, and another twice after it.")
        .on(Topic::Response, |cx| with_answer(cx, hints)),
    Rule::note("tools/schema-is-complete", "A tool does not call arguments invalid that fit its own schema.")
        .covers(&["robustness#schema"])
        .grading("A model knows only the schema, so what that leaves out costs it a failed call.")
        .on(Topic::Response, |cx| with_answer(cx, complete_schema)),
];

fn with_answer(cx: &Context, test: fn(&Context, &Answer) -> RuleResult) -> RuleResult {
    test(cx, cx.conversation.handlers.borrow().answer.as_ref()?)
}

/// Where the text of an error is.
fn pointer(failure: &Failure) -> &'static str {
    if failure.code.is_some() { "/error/message" } else { "/result/content/0/text" }
}

/// The listed item that was asked for. A URI counts as its template.
fn item(cx: &Context) -> Option<String> {
    cx.conversation.listed.subject(crate::monitor::listed::Item::named_by(cx.call?.message())?, false)
}

fn unhandled(cx: &Context, answer: &Answer) -> RuleResult {
    let Some(failure) = &answer.failure else { return PASS };
    given(failure.is_valid)?;
    if !failure.may_be_exception() {
        return PASS;
    }
    let violation = match &failure.exception {
        Some(exception) if wording::is_about_environment(exception) => None,
        Some(exception) if is_deliberate(exception.unwrapped()) => hidden(failure, exception.unwrapped()),
        Some(exception) if is_unhandled(cx, failure, exception) => Some(logged(exception.unwrapped())),
        _ => worded(cx, answer, failure),
    };
    let Some(violation) = violation else { return PASS };
    let item = item(cx)?;
    fail(Violation { subject: violation.subject.clone().or(Some(item)), ..violation.at(pointer(failure)) })
}

fn is_deliberate(exception: &Exception) -> bool {
    exception.own_frame().is_some_and(|own| Some(own) == exception.frames.first() && own.source.starts_with("raise "))
}

fn is_unhandled(cx: &Context, failure: &Failure, logged: &Exception) -> bool {
    let exception = logged.unwrapped();
    let Some(own) = exception.own_frame() else {
        // The SDK could not use what the tool returned.
        return cx.method == "tools/call" && logged.heading.contains("unexpected exception");
    };
    // Only Python shows where an exception was caught: that is the outermost frame.
    let is_python = own.file.ends_with(".py");
    if is_python && exception.frames.last().is_some_and(|catcher| catcher.is_framework()) {
        let innermost = exception.frames.first().filter(|frame| !frame.is_framework()).unwrap_or(own);
        // Another package may fail for want of something that this machine lacks.
        return innermost.package() == own.package() || wording::is_mistake(exception) || failure.works_otherwise;
    }
    // Otherwise the author may have caught it, logged it and explained it.
    let line = failure.first_line();
    let is_bare = wording::unwrapped(line).trim_start_matches(&*format!("{}: ", exception.kind)) == exception.text;
    wording::is_mistake(exception) && (wording::says_nothing(line) || is_bare || exception.kind == "panic")
}

/// There is one finding for each kind of exception in each function. A line's number would outdate a baseline.
fn logged(exception: &Exception) -> Violation {
    let kind = kind(exception);
    let own = exception.own_frame();
    let place = own.map_or("in what it returned".to_owned(), |frame| format!("at {}", frame.place()));
    let function = own.filter(|frame| !frame.function.is_empty() && !frame.function.contains('<'));
    Violation {
        subject: function.map(|frame| subject(&format!("{kind} in {}", frame.function))),
        log: log(exception),
        ..format!("comes from an unhandled {kind} {place}").into()
    }
}

fn hidden(failure: &Failure, exception: &Exception) -> Option<Violation> {
    given(wording::says_nothing(failure.first_line()))?;
    let problem = format!(
        "hides the message of the {} that is raised at {}; raise the SDK's own kind of error to pass it on",
        kind(exception),
        exception.own_frame()?.place()
    );
    Some(Violation { log: log(exception), ..problem.lowered_if(true, Level::Note) })
}

fn worded(cx: &Context, answer: &Answer, failure: &Failure) -> Option<Violation> {
    let line = failure.first_line();
    given(!answer.definition.as_ref().is_some_and(|definition| definition.runs_code()))?;
    if let Some(words) = wording::of_exception(line) {
        // Python shows a missing key as just that key, so there the input is no echo.
        let is_key = words.starts_with('\'') && words.ends_with('\'');
        let is_echo = if is_key { line == words } else { cx.was_supplied(|text| text.contains(words)) };
        let is_setting = is_key && words.len() > 5 && !words.contains(char::is_lowercase) && !failure.works_otherwise;
        given(!is_echo && !is_setting)?;
        let words = if is_key { "a KeyError".to_owned() } else { format!("\"{}\"", harmless(brief(words).trim())) };
        return Some(format!("comes from an unhandled exception: it has the runtime's own words, {words}").into());
    }
    // Without such a sign, it may be a setting that is wrong, or an upstream that is down.
    let is_address = |(name, value): (&str, &Value)| {
        regex!("(?i-u)url|uri|link|href").is_match(name)
            && value.as_str().is_some_and(|it| url::Url::parse(it).is_err())
    };
    let has_bad_address =
        || members(cx.call.map_or(&Value::Null, |call| call.params().at("arguments"))).any(is_address);
    let problem = if wording::may_be_of_exception(line) && (failure.works_otherwise || has_bad_address()) {
        format!(
            "seems to come from an unhandled exception: it is only \"{}\", as the runtime says it",
            wording::unwrapped(line)
        )
    } else {
        given(failure.works_otherwise && failure.exception.is_none() && wording::says_nothing(line))?;
        given(cx.method != "resources/read")?;
        "is an internal error that explains nothing, though other arguments work".to_owned()
    };
    Some(problem.lowered_if(true, Level::Should))
}

fn in_background(logged: &Exception) -> Violation {
    let exception = logged.unwrapped();
    let frame = exception.own_frame().cloned().unwrap_or_default();
    let place = frame.place();
    let function =
        if frame.function.is_empty() { place.split(':').next().unwrap_or_default() } else { &frame.function };
    let problem = format!("The server logged an unhandled {} in the background, at {place}", kind(exception));
    Violation {
        log: log(exception),
        stands_alone: true,
        ..problem.about(subject(&format!("{} in {function}", kind(exception))))
    }
}

/// The name of its type, unless that line of the trace held something else.
fn kind(exception: &Exception) -> &str {
    let name = exception.kind.rsplit('.').next().unwrap_or_default();
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic()) { name } else { "exception" }
}

fn log(exception: &Exception) -> Vec<Evidence> {
    stderr::labelled(exception.lines()).into_iter().map(|text| Evidence { from: Side::Server, text }).collect()
}

fn internals(cx: &Context, answer: &Answer) -> RuleResult {
    /// A success that shows an exception opens with it.
    const START: usize = 400;
    let (text, at) = match &answer.failure {
        Some(failure) => (&*failure.text, pointer(failure)),
        None => (cx.value.at("result").at("content")[0].at("text").as_str()?, "/result/content/0/text"),
    };
    let start = &text.as_bytes()[..if answer.failure.is_some() { text.len() } else { text.len().min(START) }];
    let name = answer.definition.as_ref().map_or("", |definition| &definition.name);
    let has_lines = memchr::memchr(b'\n', start).is_some();
    if has_lines
        && ["Traceback (", "  at ", "\tat ", "goroutine "]
            .iter()
            .any(|it| memchr::memmem::find(start, it.as_bytes()).is_some())
    {
        // Any other trace may be data, such as a stored log.
        let is_of_call = |frame: &exception::StackFrame| {
            (!name.is_empty() && frame.function == name)
                || (answer.failure.is_some()
                    && ["modelcontextprotocol", "/mcp/", "/fastmcp/"].iter().any(|sdk| {
                        frame.is_framework()
                            && (frame.file.contains(sdk) || frame.function.to_lowercase().contains(sdk))
                    }))
        };
        let (found, _) = exception::read(&crate::verdict::shorten(text, 1 << 14));
        let mut frames = found.iter().flat_map(Exception::chain).flat_map(|exception| &exception.frames);
        if frames.any(|frame| is_of_call(frame) && !cx.was_supplied(|text| text.contains(&frame.file))) {
            return fail("shows the caller a stack trace".at(at).about(item(cx)?));
        }
    }
    // Only the system's own error counts. A path in an author's sentence is there on purpose.
    let system = regex!(r#"(?:\bE[A-Z]{4,11}: [a-z ]+, [a-z]+|\[Errno [0-9]+\] [A-Za-z ]+:) '((?:/|[A-Z]:\\)[^']+)'"#);
    let has_error = answer.failure.is_some() && text.contains(" '");
    let path = has_error.then(|| system.captures(text)).flatten();
    let is_about_files =
        || answer.definition.as_ref().is_none_or(|it| it.takes_paths()) && cx.method != "resources/read";
    let is_echo = |path: &str| cx.was_supplied(|text| text.contains(path) || text.starts_with("file:"));
    match path.filter(|found| !is_about_files() && !is_echo(&found[1])) {
        Some(_) => fail("shows the caller a path on the server, in the system's own error".at(at).about(item(cx)?)),
        None => PASS,
    }
}

fn secret(cx: &Context, _: &Answer) -> RuleResult {
    let bytes = &cx.frame()?.bytes;
    let token =
        cx.stream.and_then(|stream| stream.header(http::header::AUTHORIZATION.as_str())?.strip_prefix("Bearer "));
    let token = token.filter(|token| token.len() >= 12);
    let secrets = &cx.conversation.handlers.borrow().usage.secrets;
    given(token.is_some() || secrets.has_given())?;
    let echoed = token.filter(|token| memchr::memmem::find(bytes, token.as_bytes()).is_some());
    let found = echoed.map(|token| ("the request's bearer token".to_owned(), token.to_owned()));
    let found = found.or_else(|| secrets.given_in(bytes).map(|(name, value)| (format!("the value of {name}"), value)));
    forbid(found.filter(|(_, value)| !cx.was_supplied(|text| text.contains(value))), |(what, _)| Violation {
        subject: item(cx),
        ..format!("holds a secret: {what}").into()
    })
}

fn hints(_: &Context, answer: &Answer) -> RuleResult {
    let effect = answer.effect.as_ref()?;
    require(!effect.is_visible, || {
        let name = &effect.tool.name;
        let (call, hint) =
            if effect.tool.is_read_only { ("a", "readOnlyHint") } else { ("a second", "idempotentHint") };
        format!("changed with {call} call of `{}`, though that tool declares {hint}", brief(name))
            .about(subject(name))
            .after(Some(&effect.call))
    })
}

fn complete_schema(cx: &Context, answer: &Answer) -> RuleResult {
    let tool = answer.definition.as_ref().filter(|_| cx.method == "tools/call")?;
    let Some(failure) = &answer.failure else { return PASS };
    given(failure.is_valid && cx.call?.params().get("inputResponses").is_none())?;
    let invalid = regex!(r"(?i-u)validation error|invalid (argument|param|input)|(is|are) required|missing required");
    require(!invalid.is_match(failure.first_line()) || failure.text.starts_with("Output") || tool.has_format(), || {
        "refuses as invalid what fits the tool's inputSchema".at(pointer(failure))
    })
}
