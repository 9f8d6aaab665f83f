use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStdout, Output, Stdio};

use mcproof::internals::verdict::{Outcome, Run};
use mcproof::internals::wire::Side;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{findings, initialize, initialized, lanes, modern, request, saved, terminate};
use crate::harness::{MCPROOF, judge, mcproof};

const TOKEN: &str = "hunter2-of-the-north";

struct Watched {
    child: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Watched {
    fn start(command: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut watch = mcproof();
        watch.args(["watch", "--json", "run.json", "--save-trace", "trace", "--"]).args(command);
        watch.current_dir(&folder).env("API_TOKEN", TOKEN);
        let mut child = watch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child, folder }
    }

    /// Sends each message, and waits for the answer to each request.
    fn talk(serve: &[&str], messages: &[Value]) -> Self {
        let mut watched = Self::start(&[&[MCPROOF, "serve"], serve].concat());
        for message in messages {
            writeln!(watched.child.stdin.as_ref().unwrap(), "{message}").unwrap();
            if message.get("id").is_some() {
                assert_ne!(watched.replies.read_line(&mut String::new()).unwrap(), 0);
            }
        }
        watched
    }

    /// Writes the input while it reads the output, so that neither pipe fills.
    fn pass(mut self, input: &[u8]) -> (Output, Run, TempDir) {
        let (mut stdin, mut stdout) = (self.child.stdin.take().unwrap(), Vec::new());
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input).unwrap());
            self.replies.read_to_end(&mut stdout).unwrap();
        });
        let output = Output { stdout, ..self.child.wait_with_output().unwrap() };
        (output, saved(&self.folder.path().join("run.json")), self.folder)
    }

    fn end(self) -> Run {
        self.pass(b"").1
    }
}

#[test]
fn bytes_stderr_the_end_of_input_and_the_status_pass_unchanged() {
    let noise: Vec<u8> = b"\xef\xbb\xbf{ \"a\":1.0 }\r\n\n\xff\0"
        .iter()
        .copied()
        .chain((0..300_000u32).map(|n| (n % 251) as u8))
        .collect();
    let (output, ..) = Watched::start(&["sh", "-c", "echo hello >&2; cat; printf bye; exit 7"]).pass(&noise);
    assert!(output.stdout == [&noise[..], b"bye"].concat());
    assert!(output.stderr.starts_with(b"hello\n"));
    assert_eq!(output.status.code(), Some(7));
}

#[test]
fn a_message_past_the_limit_stops_only_the_judging() {
    let huge = vec![b'x'; mcproof::internals::wire::MAX_MESSAGE_BYTES + 1];
    let (output, run, _) = Watched::start(&["wc", "-c"]).pass(&huge);
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), huge.len().to_string());
    assert!(run.no_verdict.unwrap().contains("larger than mcproof's limit"));
}

#[test]
fn the_revision_is_learned_from_the_traffic() {
    let after_a_probe =
        [modern(9, "server/discover"), initialize("2025-11-25"), initialized(), request(1, "tools/list")];
    let sessions = [
        (&[][..], &[modern(1, "server/discover"), modern(2, "tools/list")][..], "2026-07-28 stdio"),
        (&[], &[initialize("2025-06-18"), initialized(), request(1, "ping")], "2025-06-18 stdio"),
        (&["--revision", "2025-03-26"], &after_a_probe, "2025-03-26 stdio"),
    ];
    for (serve, messages, lane) in sessions {
        let run = Watched::talk(serve, messages).end();
        assert_eq!((findings(&run), lanes(&run)), (vec![], vec![lane.to_owned()]));
        for side in [Side::Client, Side::Server] {
            assert!(run.results.iter().any(|verdict| verdict.side == side && verdict.outcome == Outcome::Pass));
        }
        assert!(run.partial && run.target.name.is_some());
    }
}

#[test]
fn a_fault_on_each_side_is_reported_live_and_from_the_trace() {
    let mut leak = modern(2, "prompts/list");
    leak["params"]["_meta"]["bad key"] = json!(TOKEN);
    let (_, run, folder) = Watched::talk(&["--fault", "envelope/version"], &[modern(1, "tools/list"), leak]).pass(b"");
    let found = findings(&run);
    assert_eq!(found, [(Side::Server, "envelope/version"), (Side::Client, "meta/key-format")]);

    let path = folder.path().join("trace");
    let trace = std::fs::read_to_string(&path).unwrap();
    assert!(trace.contains("prompts/list") && !trace.contains(TOKEN));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let later = |text: &str| {
        std::fs::write(&path, text).unwrap();
        mcproof().args(["watch", "--from-trace"]).arg(&path).output().unwrap()
    };
    let whole = judge("watch", &["--from-trace", path.to_str().unwrap()]);
    assert_eq!((whole.status, findings(&whole.run)), (1, found));
    let cut = later(&trace[..trace.len() - 9]);
    assert!(cut.status.code() == Some(1) && String::from_utf8_lossy(&cut.stderr).contains("cut off"));
    for (bad, complaint) in
        [(trace.replacen(":1,", ":2,", 1), "has format 2"), (trace.replacen("\n{", "\n[", 1), "line 2")]
    {
        let refused = later(&bad);
        assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains(complaint));
    }
}

#[test]
fn sigterm_reaches_the_server_and_still_leaves_a_report() {
    let script = r#"trap 'exit 5' TERM; echo 'Listening'; while :; do sleep 0.05; done"#;
    let mut watched = Watched::start(&["sh", "-c", script]);
    watched.replies.read_line(&mut String::new()).unwrap();
    terminate(&watched.child);
    let (output, run, _) = watched.pass(b"");
    assert_eq!((output.status.code(), findings(&run)), (Some(5), vec![(Side::Server, "framing/only-messages")]));
}

#[test]
fn no_report_may_go_to_stdout() {
    let output = mcproof().args(["watch", "--json", "-", "--", "cat"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}

#[test]
fn a_server_that_dies_is_reported_live_and_from_the_trace() {
    let mut call = modern(1, "tools/call");
    call["params"]["name"] = "echo".into();
    let answers = r#"head -n 1 | "$0" serve"#;
    let servers = [
        ("read -r _".to_owned(), false, Some("closed the connection before it had answered tools/call of echo")),
        ("read -r _; kill -ABRT $$".to_owned(), false, Some("died (signal: 6")),
        ("cat >/dev/null; exit 3".to_owned(), true, Some("exited with status 3 before it had answered")),
        (format!("{answers}; exit 3"), false, Some("exited with status 3 while it was in use")),
        (answers.to_owned(), false, None),
        ("cat >/dev/null".to_owned(), true, None),
        ("read -r _; kill -TERM $$".to_owned(), false, None),
    ];
    for (script, closes_input, expected) in servers {
        let mut watched = Watched::start(&["sh", "-c", &script, MCPROOF]);
        writeln!(watched.child.stdin.as_ref().unwrap(), "{call}").unwrap();
        let input = watched.child.stdin.take().filter(|_| !closes_input);
        watched.replies.read_to_end(&mut Vec::new()).unwrap();
        drop(input);
        watched.child.wait().unwrap();
        let run = saved(&watched.folder.path().join("run.json"));
        let crash = run.results.iter().find(|verdict| verdict.id == "watch/crash" && verdict.outcome.is_finding());
        assert_eq!(crash.is_some(), expected.is_some(), "{script}: {crash:?}");
        if let Some((crash, expected)) = crash.zip(expected) {
            assert!(crash.outcome == Outcome::Fail && crash.revision.is_modern() && !crash.evidence.is_empty());
            assert!(crash.message.contains(expected), "{}", crash.message);
        }
        let trace = watched.folder.path().join("trace");
        // A trace does not hold the secrets of the server's environment.
        let comparable =
            |run: Run| Vec::from_iter(run.results.into_iter().filter(|it| it.id != "tools/no-secret-returned"));
        assert_eq!(comparable(judge("watch", &["--from-trace", trace.to_str().unwrap()]).run), comparable(run));
    }
}
