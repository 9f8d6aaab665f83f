//! `mcproof server` as a user meets it: bad input, safe defaults, and the end of the process tree.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::Outcome;

#[cfg(unix)]
use crate::harness::MCPROOF;
use crate::harness::{Checked, check, judge, mcproof};

/// Gives every HTTP request the same response, and keeps the requests.
pub fn canned(response: String) -> (String, Arc<Mutex<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, seen) = (format!("http://{}/mcp", listener.local_addr().unwrap()), Arc::<Mutex<String>>::default());
    let log = Arc::clone(&seen);
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = [0; 8192];
            let length = stream.read(&mut request).unwrap_or(0);
            log.lock().unwrap().push_str(&String::from_utf8_lossy(&request[..length]));
            _ = stream.write_all(response.as_bytes());
        }
    });
    (url, seen)
}

fn response(status: &str, headers: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\n{headers}connection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

/// The one message of a run that reached no verdict.
fn no_verdict(checked: Checked) -> String {
    assert_eq!((checked.status, checked.run.results.len()), (3, 0), "{}", checked.text);
    checked.run.no_verdict.unwrap()
}

#[test]
fn a_command_that_does_not_exist_is_named() {
    let message = no_verdict(judge("server", &["--", "mcproof-no-such-command"]));
    insta::assert_snapshot!(message, @"cannot start `mcproof-no-such-command`: there is no such command");
}

#[cfg(unix)]
#[test]
fn a_server_that_exits_at_start_shows_its_stderr() {
    let script = "echo 'no database' >&2; exit 4";
    insta::assert_snapshot!(no_verdict(judge("server", &["--", "sh", "-c", script])), @r"
    the server exited with status 4 before it answered. Its stderr ends with:
    no database
    ");
    let over_http = judge("server", &["--url", "http://127.0.0.1:{port}/", "--", "sh", "-c", script]);
    insta::assert_snapshot!(no_verdict(over_http), @r"
    the server exited with status 4 without listening at the URL. Its stderr ends with:
    no database
    ");
}

#[test]
fn a_refused_connection_is_one_message() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for scheme in ["http", "ws", "tcp"] {
        let message = no_verdict(judge("server", &["--url", &format!("{scheme}://{address}")]));
        assert!(message.starts_with("cannot connect: ") && message.contains("refused"), "{message}");
    }
}

#[test]
fn a_web_page_is_no_endpoint() {
    let (url, _) = canned(response("200 OK", "content-type: text/html\r\n", "<html>Welcome</html>"));
    let message = no_verdict(judge("server", &["--url", &url]));
    insta::assert_snapshot!(message, @"the URL is not an MCP endpoint: initialize got HTTP 200 with text/html");
}

#[test]
fn a_401_asks_for_credentials() {
    let (url, _) = canned(response("401 Unauthorized", "", ""));
    let checked = judge("server", &["--url", &url]);
    assert_eq!(checked.status, 3);
    assert!(checked.run.no_verdict.unwrap().contains("HTTP 401"));
}

#[test]
fn credentials_do_not_follow_a_redirect_to_another_origin() {
    let (elsewhere, seen) = canned(response("200 OK", "", ""));
    let (url, _) = canned(response("307 Temporary Redirect", &format!("location: {elsewhere}\r\n"), ""));
    let message = no_verdict(judge("server", &["--url", &url, "--header", "Authorization: Bearer 0a1b2c3d4e5f"]));
    assert!(message.contains("redirects to another origin"), "{message}");
    assert_eq!(*seen.lock().unwrap(), "");
}

#[test]
fn bad_usage_is_status_2() {
    for (arguments, words) in [
        (&["server"][..], "no target"),
        (&["server", "--url", "localhost:3000"], "is not a URL"),
        (&["server", "--url", "http://127.0.0.1:{port}"], "needs a command"),
        (&["server", "--only", "no/such-check", "--", "true"], "no check matches"),
        (&["server", "--revision", "2025-01-01", "--", "true"], "is not one of the revisions"),
        (&["server", "--suite", "no-such-file.yaml", "--", "true"], "cannot read no-such-file.yaml"),
    ] {
        let output = mcproof().args(arguments).output().unwrap();
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && text.contains(words), "{arguments:?}: {text}");
    }
}

#[test]
fn the_eras_that_a_server_speaks_are_found() {
    for (serve, expected) in [
        (&[][..], &["2025-11-25", "2026-07-28"][..]),
        (&["--revision", "2026-07-28"], &["2026-07-28"]),
        (&["--revision", "2025-03-26"], &["2025-03-26"]),
    ] {
        for transport in [Transport::Stdio, Transport::Http] {
            let checked = check(&["--only", "ids/zero"], transport, serve);
            let spoken: std::collections::BTreeSet<_> =
                checked.run.results.iter().map(|v| v.revision.as_str()).collect();
            assert_eq!(Vec::from_iter(spoken), expected, "{}", checked.text);
        }
    }
    let refused = check(&["--revision", "2026-07-28"], Transport::Stdio, &["--revision", "2025-11-25"]);
    assert!(no_verdict(refused).contains("speaks no revision that was tried"));
}

#[test]
fn a_crash_is_put_down_to_the_one_case_that_causes_it() {
    for transport in [Transport::Stdio, Transport::Http] {
        let flags = ["--revision", "2026-07-28", "--only", "ids/*,malformed/*"];
        let checked = check(&flags, transport, &["--fault", "malformed/deep-nesting"]);
        let findings: Vec<_> = checked.findings().map(|verdict| verdict.message.as_str()).collect();
        assert_eq!(findings, ["the server exited with status 134 after a request with params nested 300 deep"]);
        assert_eq!(checked.outcome("malformed/not-json"), Some(Outcome::Pass));
    }
}

#[test]
fn a_server_that_dies_of_a_goodbye_gets_no_other_case_blamed() {
    let flags = ["--revision", "2025-11-25", "--only", "sessions/ended,sessions/ids-differ,sessions/get-stream,ids/*"];
    let checked = check(&flags, Transport::Http, &["--fault", "exit-on-delete"]);
    let blamed: Vec<_> = checked.findings().map(|verdict| verdict.id.as_str()).collect();
    assert_eq!((blamed, checked.outcome("sessions/get-stream")), (vec!["sessions/ended"], Some(Outcome::Pass)));
}

#[test]
fn a_warning_fails_only_a_strict_run() {
    let status = |strict: &[&str]| {
        let flags = [&["--only", "pagination/invalid-cursor"], strict].concat();
        check(&flags, Transport::Stdio, &["--fault", "pagination/invalid-cursor"]).status
    };
    assert_eq!((status(&[]), status(&["--strict"])), (0, 1));
}

#[cfg(unix)]
mod processes {
    use std::path::Path;
    use std::time::Duration;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;

    fn eventually(mut holds: impl FnMut() -> bool) -> bool {
        (0..1000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1)
    }

    fn lines(path: &Path) -> Vec<String> {
        std::fs::read_to_string(path).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// An orphan that nobody reaps still has its id.
    fn is_gone(pid: &str) -> bool {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        matches!(state.trim_ascii().first(), None | Some(b'Z'))
    }

    #[test]
    fn a_check_starts_three_processes_an_era_and_leaves_no_descendant() {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let script = r#"(trap '' TERM; exec sleep 600) >/dev/null 2>&1 & echo $! >> "$0"; exec "$1" serve"#;
        let checked = judge(
            "server",
            &[
                "--call",
                "echo",
                "--skip",
                "mrtr/*,input/*,fixtures/*,apps/*",
                "--",
                "sh",
                "-c",
                script,
                pids.path().to_str().unwrap(),
                MCPROOF,
            ],
        );
        assert_eq!(checked.status, 0, "{}", checked.text);
        let started = lines(pids.path());
        assert!((2..=6).contains(&started.len()), "{started:?}");
        assert!(eventually(|| started.iter().all(|pid| is_gone(pid))));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_descendant_that_leaves_the_process_group_is_ended_too() {
        let pids = tempfile::NamedTempFile::new().unwrap();
        let script = r#"setsid sleep 600 >/dev/null 2>&1 & echo $! >> "$0"; exec "$1" serve"#;
        let target = ["--", "sh", "-c", script, pids.path().to_str().unwrap(), MCPROOF];
        assert_eq!(judge("server", &[&["--only", "ids/zero"][..], &target].concat()).status, 0);
        let started = lines(pids.path());
        assert!(!started.is_empty() && eventually(|| started.iter().all(|pid| is_gone(pid))));
    }

    #[test]
    fn a_server_that_turns_hostile_after_its_opening_gets_one_finding_at_most() {
        let opening = r#"read -r _; echo '{"jsonrpc":"2.0","id":1000,"result":{"protocolVersion":"2025-11-25","capabilities":{},"serverInfo":{"name":"a","version":"1"}}}'"#;
        let hung = &["the server stopped answering right after it was opened"][..];
        for (behaviour, expected) in [
            ("trap '' TERM; sleep 600", hung),
            ("while sleep 1; do printf ' '; done", hung),
            ("exec yes >&2", &["the server closed its output right after it was opened"]),
        ] {
            let script = format!("{opening}; {behaviour}");
            let flags = ["--revision", "2025-11-25", "--timeout", "2s", "--", "sh", "-c", &script];
            let checked = judge("server", &flags);
            let findings: Vec<_> = checked.findings().map(|verdict| verdict.message.as_str()).collect();
            assert_eq!(findings, expected, "{}", checked.text);
        }
    }

    #[test]
    fn a_process_that_dies_of_its_first_request_but_exits_only_at_the_next_line_has_crashed() {
        let script = r#"read -r first; case $first in *2099*) read -r _; exit 7;; esac
            (printf '%s\n' "$first"; exec cat) | "$0" serve"#;
        let flags = ["--revision", "2025-11-25", "--only", "lifecycle/future-version", "--timeout", "60s"];
        let checked = judge("server", &[&flags[..], &["--", "sh", "-c", script, MCPROOF]].concat());
        let [finding] = &Vec::from_iter(checked.findings())[..] else { panic!("{}", checked.text) };
        assert!(finding.message.contains("exited with status 7"), "{}", checked.text);
    }

    #[test]
    fn an_endless_line_is_no_pass() {
        let script = r#"head -n 1 | "$0" serve; exec cat /dev/zero"#;
        let checked =
            judge("server", &["--revision", "2025-11-25", "--timeout", "60s", "--", "sh", "-c", script, MCPROOF]);
        assert!(checked.status == 3 && checked.text.contains("limit"), "{}", checked.text);
    }

    #[test]
    fn an_interrupt_ends_the_tree_and_still_reports() {
        for signal in [Signal::SIGINT, Signal::SIGTERM] {
            let pids = tempfile::NamedTempFile::new().unwrap();
            let mut command = mcproof();
            command
                .args(["server", "--json", "-", "--", "sh", "-c", r#"sleep 600 & echo $! >> "$0"; wait"#])
                .arg(pids.path());
            let child =
                command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
            assert!(eventually(|| lines(pids.path()).len() == 2));
            kill(Pid::from_raw(child.id() as i32), signal).unwrap();
            assert_eq!(no_verdict(Checked::of(child.wait_with_output().unwrap())), "interrupted");
            assert!(eventually(|| lines(pids.path()).iter().all(|pid| is_gone(pid))));
        }
    }

    #[test]
    fn only_permitted_tools_are_called() {
        let sent = |policy: &[&str]| {
            let log = tempfile::NamedTempFile::new().unwrap();
            let target = ["--", "sh", "-c", r#"tee -a "$0" | "$1" serve"#, log.path().to_str().unwrap(), MCPROOF];
            let checked =
                judge("server", &[&["--only", "tools/*", "--revision", "2026-07-28"], policy, &target].concat());
            let sent = std::fs::read_to_string(log.path()).unwrap();
            let left_alone = checked.run.tools_left_alone.contains(&"erase_records".to_owned());
            (sent.contains(r#""echo""#), sent.contains("erase_records"), left_alone)
        };
        assert_eq!(sent(&[]), (true, false, true));
        assert_eq!(sent(&["--call", "none"]), (false, false, true));
        assert_eq!(sent(&["--call", "erase_*"]), (false, true, false));
    }
}

/// The platform's roots can be chosen by a variable only on Linux.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn tls_is_spoken_and_verified() {
    use tokio::io::AsyncBufReadExt;
    use tokio_rustls::rustls::{self, pki_types::PrivateKeyDer};

    let mut server = tokio::process::Command::new(MCPROOF);
    server
        .args(["serve", "--listen", "http://127.0.0.1:0/mcp"])
        .stderr(std::process::Stdio::piped())
        .kill_on_drop(true);
    let mut server = server.spawn().unwrap();
    let mut stderr = tokio::io::BufReader::new(server.stderr.take().unwrap()).lines();
    let line = stderr.next_line().await.unwrap().unwrap();
    let plain = line.split("http://").nth(1).unwrap().trim_end_matches("/mcp").to_owned();

    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivateKeyDer::try_from(identity.signing_key.serialize_der()).unwrap();
    #[expect(deprecated, reason = "the provider that the product uses")]
    let builder = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![identity.cert.der().clone()], key).unwrap();
    let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}/mcp", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (acceptor, plain) = (acceptor.clone(), plain.clone());
            tokio::spawn(async move {
                let (mut outer, mut inner) =
                    (acceptor.accept(stream).await?, tokio::net::TcpStream::connect(plain).await?);
                tokio::io::copy_bidirectional(&mut outer, &mut inner).await
            });
        }
    });

    let run = async |root: String| {
        let roots = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&roots, root).unwrap();
        let mut command = tokio::process::Command::from(mcproof());
        command.args(["server", "--json", "-", "--only", "ids/*", "--url", &url]).env("SSL_CERT_FILE", roots.path());
        Checked::of(command.output().await.unwrap())
    };
    assert_eq!(run(identity.cert.pem()).await.status, 0);
    let stranger = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    assert!(no_verdict(run(stranger.cert.pem()).await).contains("certificate"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_that_cannot_run_beside_itself_is_checked_in_both_eras_all_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"exec flock --nonblock --no-fork "$0/lock" "$1" serve"#;
    let only = "ids/zero,messages/unknown-method,lifecycle/future-version";
    let checked =
        judge("server", &["--only", only, "--", "sh", "-c", script, folder.path().to_str().unwrap(), MCPROOF]);
    assert_eq!((checked.status, checked.findings().count()), (0, 0), "{}", checked.text);
    let passed = checked.run.results.iter().filter(|verdict| verdict.outcome == Outcome::Pass);
    assert_eq!(passed.filter(|verdict| verdict.id == "messages/unknown-method").count(), 2, "{}", checked.text);
}
