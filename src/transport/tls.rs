//! Whom mcproof trusts over TLS, how it identifies itself, and what to do about a failure.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{ResolvesClientCert, verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::CertifiedKey;
use rustls::{AlertDescription, CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

use crate::system::file;

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere with only a C compiler")]
static PROVIDER: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| rustls::crypto::ring::default_provider().into());

/// The TLS settings of one target. By default it trusts the system's roots, and has no certificate of its own.
#[derive(Debug, Clone, Default)]
pub struct Tls {
    trusted: Vec<CertificateDer<'static>>,
    identity: Arc<Identity>,
    /// Loading the system's roots is slow, so it happens once, and only for a server that needs them.
    config: Arc<OnceLock<Result<ClientConfig, rustls::Error>>>,
}

impl Tls {
    /// Reads PEM files: further certificates to trust, and a client certificate, whose key may be in the same file.
    pub fn load(trusted: Option<&Path>, certificate: Option<&Path>, key: Option<&Path>) -> Result<Self> {
        let trusted = trusted.map(|path| certificates(path, &read(path)?)).transpose()?.unwrap_or_default();
        let key = certificate.map(|certificate| certified_key(certificate, key)).transpose()?.map(Arc::new);
        Ok(Self { trusted, identity: Arc::new(Identity { key, ..Identity::default() }), ..Self::default() })
    }

    /// Offers these protocols by ALPN.
    pub(super) fn config(&self, protocols: &[&str]) -> Result<Arc<ClientConfig>> {
        let load = || {
            let system =
                rustls_platform_verifier::Verifier::new_with_extra_roots(self.trusted.clone(), PROVIDER.clone())?;
            let verifier = Arc::new(Verifier { system, trusted: self.trusted.clone() });
            let builder =
                ClientConfig::builder_with_provider(PROVIDER.clone()).with_safe_default_protocol_versions()?;
            let builder = builder.dangerous().with_custom_certificate_verifier(verifier);
            Ok(builder.with_client_cert_resolver(self.identity.clone()))
        };
        let mut config = (self.config.get_or_init(load).clone())
            .map_err(|error| anyhow!("cannot load the roots for TLS: {error}; name one with --cacert"))?;
        config.alpn_protocols = protocols.iter().map(|name| name.as_bytes().to_vec()).collect();
        Ok(Arc::new(config))
    }

    /// A server that dislikes a client's certificate may only close the connection, or answer with a plain 400.
    pub(super) fn hint(&self) -> Option<&'static str> {
        self.identity.was_asked.load(Ordering::Relaxed).then_some(match self.identity.key {
            None => "the server asked for a TLS client certificate; give one with --cert and --key",
            Some(_) => "the server asked for a TLS client certificate, and may not accept the one of --cert",
        })
    }
}

fn read(path: &Path) -> Result<String> {
    file::read(path).with_context(|| format!("cannot read `{}` as a PEM file", path.display()))
}

fn certificates(path: &Path, pem: &str) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<Vec<_>, _>>();
    let found = found.ok().with_context(|| format!("`{}` is not well-formed PEM", path.display()))?;
    ensure!(!found.is_empty(), "`{}` holds no certificate in PEM", path.display());
    Ok(found)
}

/// No error quotes the files, since one holds a key.
fn certified_key(certificate: &Path, key: Option<&Path>) -> Result<CertifiedKey> {
    let mut pem = read(certificate)?;
    let chain = certificates(certificate, &pem)?;
    if let Some(key) = key {
        pem = read(key)?;
    }
    let name = key.unwrap_or(certificate).display();
    ensure!(!pem.contains("ENCRYPTED"), "the key in `{name}` is encrypted; decrypt it, as with `openssl pkey`");
    let Ok(key) = PrivateKeyDer::from_pem_slice(pem.as_bytes()) else {
        bail!("`{name}` holds no private key in PEM; name its file with --key");
    };
    let key = PROVIDER.key_provider.load_private_key(key).with_context(|| format!("cannot use the key in `{name}`"))?;
    let certified = CertifiedKey::new(chain, key);
    // Any other error is of a certificate that rustls cannot read, such as one of version 1, which servers do accept.
    let is_mismatch = matches!(certified.keys_match(), Err(rustls::Error::InconsistentKeys(_)));
    ensure!(!is_mismatch, "the key in `{name}` does not belong to the certificate in `{}`", certificate.display());
    Ok(certified)
}

#[derive(Default)]
struct Identity {
    key: Option<Arc<CertifiedKey>>,
    was_asked: AtomicBool,
}

impl std::fmt::Debug for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Identity")
    }
}

impl ResolvesClientCert for Identity {
    fn resolve(&self, _: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.was_asked.store(true, Ordering::Relaxed);
        self.key.clone()
    }

    fn has_certs(&self) -> bool {
        self.key.is_some()
    }
}

/// Also accepts a server's own certificate if the user named it. OpenSSL marks a self-signed one as an authority, which
/// the usual rules refuse as a server's.
#[derive(Debug)]
struct Verifier {
    system: rustls_platform_verifier::Verifier,
    trusted: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        use CertificateError::*;
        if !self.trusted.contains(own) {
            return self.system.verify_server_cert(own, intermediates, name, ocsp, now);
        }
        let parsed = ParsedCertificate::try_from(own)?;
        // The dates are checked before any issuer is looked for.
        let dates = verify_server_cert_signed_by_trust_anchor(&parsed, &RootCertStore::empty(), &[], now, &[]);
        if let Err(rustls::Error::InvalidCertificate(Expired | ExpiredContext { .. } | NotValidYetContext { .. })) =
            dates
        {
            dates?;
        }
        match verify_server_name(&parsed, name) {
            // It has only a common name, as `openssl req -x509` makes it by default.
            Err(rustls::Error::InvalidCertificate(NotValidForNameContext { presented, .. }))
                if presented.is_empty() => {}
            outcome => outcome?,
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.system.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.system.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}

/// Says why a handshake failed, and what helps.
pub(super) fn explain(error: &std::io::Error) -> String {
    use CertificateError::*;
    use rustls::Error::{AlertReceived, InvalidCertificate, InvalidMessage, PeerIncompatible};
    let cause = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(InvalidCertificate(NotValidForName | NotValidForNameContext { .. })) => {
            format!("{error}; put one of its names in the URL")
        }
        Some(InvalidCertificate(Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. })) => {
            format!("{error}; renew the certificate, or correct this machine's clock")
        }
        Some(InvalidCertificate(why)) => {
            format!(
                "the certificate is not trusted ({why}); name its authority, or itself if self-signed, with --cacert"
            )
        }
        Some(InvalidMessage(_)) => "the answer is not TLS; the URL may need http:// or ws://".to_owned(),
        Some(PeerIncompatible(_) | AlertReceived(AlertDescription::ProtocolVersion)) => {
            format!("{error}; mcproof speaks TLS 1.2 and 1.3")
        }
        _ => error.to_string(),
    };
    format!("TLS failed: {cause}")
}
