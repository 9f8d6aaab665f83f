//! Servers as they are deployed: behind TLS, proxies and gateways, and on socket files.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::Arc;

use bytes::Bytes;
use compression_codecs::core::Level;
use compression_codecs::core::util::{PartialBuffer, WriteBuffer};
use compression_codecs::{EncodeV2, GzipEncoder};
use http::{HeaderMap, Request, Response, StatusCode, Version};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper_util::client::legacy::Client;
use hyper_util::rt::{TokioExecutor, TokioIo};
use mcproof::internals::transport::ReservedPort;
use mcproof::internals::transport::listen::{self, Listener};
use mcproof::internals::verdict::Outcome;
use mcproof::internals::wire::{Challenge, Inflater};
use mcproof::mock::Mock;
use proptest::prelude::*;
use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::WebPkiClientVerifier;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::harness::{Checked, MCPROOF, mcproof};

const CASES: &str = "ids/zero,lists/answered,sessions/ended";

/// Gives the compressed bytes that each part adds, flushed as a server does after each event.
pub fn gzip(parts: &[&[u8]]) -> Vec<Vec<u8>> {
    let mut encoder = GzipEncoder::new(Level::Default.into());
    let compress = |(at, part): (usize, &&[u8])| {
        let mut room = vec![0; part.len() * 2 + 200];
        let mut output = WriteBuffer::new_initialized(&mut room);
        let mut input = PartialBuffer::new(*part);
        while !input.unwritten().is_empty() {
            encoder.encode(&mut input, &mut output).unwrap();
        }
        if at + 1 == parts.len() { encoder.finish(&mut output) } else { encoder.flush(&mut output) }.unwrap();
        output.written().to_vec()
    };
    parts.iter().enumerate().map(compress).collect()
}

async fn listen<F: Future<Output: Send> + Send + 'static>(
    serve: impl Fn(TcpStream) -> F + Send + 'static,
) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(serve(stream));
        }
    });
    address
}

/// The reference server behind a gateway that speaks only HTTP/2, wants a client certificate, compresses each body, and
/// finds a session only by its cookie. Its certificate is self-signed and marked as an authority, as OpenSSL makes it.
struct Deployment {
    folder: TempDir,
    gateway: SocketAddr,
    _server: tokio::process::Child,
}

impl Deployment {
    async fn start() -> Self {
        let mut server = tokio::process::Command::new(MCPROOF);
        server.args(["serve", "--listen", "http://127.0.0.1:0/mcp"]).stderr(std::process::Stdio::piped());
        let mut server = server.kill_on_drop(true).spawn().unwrap();
        let line = BufReader::new(server.stderr.as_mut().unwrap()).lines().next_line().await.unwrap().unwrap();
        let upstream: http::Uri = line[line.find("http://").unwrap()..].parse().unwrap();

        let folder = TempDir::new().unwrap();
        let save = |name: &str, pem: String| std::fs::write(folder.path().join(name), pem).unwrap();
        let key = KeyPair::generate().unwrap();
        let mut params = CertificateParams::new(["mcp.test".to_owned(), "127.0.0.1".to_owned()]).unwrap();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let own = params.self_signed(&key).unwrap();
        let user = rcgen::generate_simple_self_signed(["user".to_owned()]).unwrap();
        save("server.pem", format!("\u{feff}A comment\r\n{}", own.pem().replace('\n', "\r\n")));
        save("user.pem", user.cert.pem());
        save("user.key", user.signing_key.serialize_pem());
        save("other.key", key.serialize_pem());

        #[expect(deprecated, reason = "the provider that the product uses")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let mut users = rustls::RootCertStore::empty();
        users.add(user.cert.der().clone()).unwrap();
        let users = WebPkiClientVerifier::builder_with_provider(users.into(), provider.clone()).build().unwrap();
        let builder =
            rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let key = PrivateKeyDer::try_from(key.serialize_der()).unwrap();
        let mut config =
            builder.with_client_cert_verifier(users).with_single_cert(vec![own.der().clone()], key).unwrap();
        config.alpn_protocols = vec![b"h2".into()];
        let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config));
        let gateway = listen(move |stream| {
            let (acceptor, upstream) = (acceptor.clone(), upstream.clone());
            async move {
                let stream = TokioIo::new(acceptor.accept(stream).await.ok()?);
                let service = service_fn(move |request| forward(request, upstream.clone()));
                hyper::server::conn::http2::Builder::new(TokioExecutor::new())
                    .serve_connection(stream, service)
                    .await
                    .ok()
            }
        });
        Self { folder, gateway: gateway.await, _server: server }
    }

    fn command(&self) -> tokio::process::Command {
        let mut command = tokio::process::Command::from(mcproof());
        for name in ["https_proxy", "all_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.args(["server", "--json", "-", "--only", CASES]).current_dir(&self.folder);
        command
    }
}

async fn forward(mut request: Request<Incoming>, upstream: http::Uri) -> anyhow::Result<Response<Full<Bytes>>> {
    let refusal = |status: StatusCode| Ok(Response::builder().status(status).body(Full::default())?);
    let headers = request.headers();
    if headers.contains_key("mcp-session-id") && headers.get("cookie").is_none_or(|cookie| cookie != "replica=1") {
        return refusal(StatusCode::BAD_GATEWAY);
    } else if request.method() == "GET" {
        return refusal(StatusCode::METHOD_NOT_ALLOWED);
    }
    *request.uri_mut() = upstream;
    *request.version_mut() = Version::HTTP_11;
    let (mut head, body) = Client::builder(TokioExecutor::new()).build_http().request(request).await?.into_parts();
    let mut body = body.collect().await?.to_bytes();
    if !body.is_empty() {
        body = gzip(&[&body]).concat().into();
        head.headers.remove("content-length");
        head.headers.insert("content-encoding", "gzip".parse()?);
    }
    head.headers.insert("set-cookie", "replica=1; Path=/; Secure; HttpOnly".parse()?);
    Ok(Response::from_parts(head, Full::new(body)))
}

/// A proxy that knows only `mcp.test`, and only the user `me` with the password `p@ss`.
async fn start_proxy(gateway: SocketAddr) -> SocketAddr {
    listen(move |stream| async move {
        let mut stream = BufReader::new(stream);
        let mut head = String::new();
        while stream.read_line(&mut head).await? > 2 {}
        if !(head.starts_with("CONNECT mcp.test:443 ") && head.contains("Basic bWU6cEBzcw==")) {
            return stream.write_all(b"HTTP/1.1 407 No\r\n\r\n").await;
        }
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
        tokio::io::copy_bidirectional(&mut stream, &mut TcpStream::connect(gateway).await?).await.map(drop)
    })
    .await
}

async fn run(command: &mut tokio::process::Command) -> Checked {
    Checked::of(command.output().await.unwrap())
}

#[track_caller]
fn assert_passes(checked: &Checked) {
    assert_eq!((checked.status, checked.findings().count()), (0, 0), "{}", checked.text);
    assert_eq!(checked.outcome("sessions/ended"), Some(Outcome::Pass), "{}", checked.text);
}

#[tokio::test]
async fn a_gateway_is_reached_through_a_proxy_with_the_settings_of_a_project() {
    let deployment = Deployment::start().await;
    let proxy = start_proxy(deployment.gateway).await;
    let project =
        "cacert = 'server.pem'\n[targets.it]\nurl = 'https://mcp.test/mcp'\ncert = 'user.pem'\nkey = 'user.key'";
    std::fs::write(deployment.folder.path().join("mcproof.toml"), project).unwrap();
    assert_passes(&run(deployment.command().env("HTTPS_PROXY", format!("http://me:p%40ss@{proxy}"))).await);

    let refused = run(deployment.command().env("ALL_PROXY", format!("http://me:wrong-word@{proxy}"))).await;
    assert!(
        refused.text.contains("proxy authorization required") && !refused.text.contains("wrong-word"),
        "{}",
        refused.text
    );

    // This proxy would refuse the address.
    let local = format!("https://{}/mcp", deployment.gateway);
    let flags = ["--url", &local, "--cacert", "server.pem", "--cert", "user.pem", "--key", "user.key"];
    assert_passes(&run(deployment.command().args(flags).env("HTTPS_PROXY", proxy.to_string())).await);
}

#[tokio::test]
async fn a_failure_of_tls_names_the_flag_that_helps() {
    let deployment = Deployment::start().await;
    for (host, flags, status, advice) in [
        ("127.0.0.1", "--cacert user.pem", 3, "TLS failed: the certificate is not trusted"),
        ("127.0.0.1", "--cacert server.pem", 3, "give one with --cert and --key"),
        ("localhost", "--cacert server.pem", 3, "put one of its names in the URL"),
        ("127.0.0.1", "--cacert user.key", 2, "`user.key` holds no certificate"),
        ("127.0.0.1", "--cert user.pem", 2, "name its file with --key"),
        ("127.0.0.1", "--cert user.pem --key other.key", 2, "does not belong to the certificate"),
    ] {
        let url = format!("https://{host}:{}/mcp", deployment.gateway.port());
        let output = deployment.command().args(["--url", &url]).args(flags.split(' ')).output().await.unwrap();
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && text.contains(advice), "{flags}: {text}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn http_is_spoken_over_a_socket_file() {
    let folder = TempDir::new().unwrap();
    let socket = format!("unix://{}/mcp.sock", folder.path().display());
    let listener = Listener::bind(&socket).await.unwrap();
    let handler = Mock::new(&[], &[]).http_handler("/mcp");
    let check = async |url: String| {
        run(tokio::process::Command::from(mcproof()).args(["server", "--json", "-", "--only", CASES, "--url", &url]))
            .await
    };
    let checks = async {
        assert_passes(&check(format!("{socket}#/mcp")).await);
        let at_root = check(socket.clone()).await;
        assert!(at_root.text.contains("got HTTP 404"), "{}", at_root.text);
    };
    tokio::select! {
        _ = listen::http::serve(listener, move |request| handler(request)) => unreachable!(),
        () = checks => {}
    }
}

fn with(name: &'static str, value: &str) -> HeaderMap {
    HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())])
}

#[test]
fn bearer_is_found_among_other_challenges() {
    for header in [
        r#"Negotiate oYIBCg==, Bearer scope="a, b c=""#,
        r#"Basic realm="x, Bearer y", NTLM, , bearer realm=z, scope = "a, b c=", Negotiate abc"#,
    ] {
        assert_eq!(
            Challenge::of(&with("www-authenticate", header)).unwrap().param("scope"),
            Some("a, b c="),
            "{header}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_was_flushed_is_inflated_at_once_in_small_pieces(
        parts in prop::collection::vec((any::<u8>(), 1..200_000usize), 1..4),
        chunk_size in 1..300usize,
    ) {
        let parts: Vec<_> = parts.into_iter().map(|(byte, length)| vec![byte; length]).collect();
        let compressed = gzip(&parts.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut inflater = Inflater::for_body(&with("content-encoding", "GZIP"));
        // The second time is a further member.
        for (part, compressed) in parts.iter().zip(&compressed).cycle().take(parts.len() * 2) {
            let mut content = Vec::new();
            for mut chunk in compressed.chunks(chunk_size) {
                while let Some(piece) = inflater.next_piece(&mut chunk).unwrap() {
                    prop_assert!(piece.len() <= 32 << 10);
                    content.extend_from_slice(&piece);
                }
            }
            prop_assert!(content == *part);
        }
    }
}

#[test]
fn no_port_is_chosen_twice_and_each_is_left_free_for_the_server() {
    let ports: Vec<_> = (0..200).map(|_| ReservedPort::new().unwrap()).collect();
    let numbers: HashSet<_> = ports.iter().map(|port| port.number).collect();
    assert_eq!(numbers.len(), ports.len());
    for number in numbers {
        std::net::TcpListener::bind(("127.0.0.1", number)).unwrap();
    }
}
