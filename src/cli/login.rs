//! The arguments for logging in to a protected server. None of them takes a secret itself.

use std::ffi::OsStr;

use clap::error::ErrorKind;

use crate::oauth::jwt::Key;
use crate::oauth::{Identity, Login};

#[derive(clap::Args)]
#[command(next_help_heading = "Authorization")]
#[command(group = clap::ArgGroup::new("user_or_secret").args(["login", "client_secret_env"]).multiple(true))]
pub struct LoginArgs {
    /// The environment variable that holds a bearer token
    #[arg(long, value_name = "NAME", value_parser = Variable, conflicts_with_all = ["login", "client_id"])]
    token_env: Option<String>,
    /// Log in with the browser, and take the answer at this loopback address [default: a free port]
    #[arg(long, value_name = "REDIRECT_URI", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "http://127.0.0.1:0/callback")]
    login: Option<String>,
    /// A client that is registered already, or the URL of its metadata document
    #[arg(long, value_name = "ID", requires = "user_or_secret")]
    client_id: Option<String>,
    /// The environment variable that holds its secret. Without --login, the grant is client credentials
    #[arg(long, value_name = "NAME", value_parser = Variable, requires_all = ["client_id", "issuer"])]
    client_secret_env: Option<String>,
    /// The authorization server to trust, wherever it is. The secret goes to no other
    #[arg(long, value_name = "URL", value_parser = issuer)]
    issuer: Option<String>,
    /// A scope to ask for, instead of those that the server suggests (may be repeated)
    #[arg(long, value_delimiter = ' ')]
    scope: Vec<String>,
    /// An RSA or P-256 key in PEM, to sign the tokens of {issuer} and DPoP proofs [default: a new P-256 key]
    #[arg(long, value_name = "FILE", value_parser = key)]
    signing_key: Option<Key>,
}

impl LoginArgs {
    pub fn login(&self) -> Login {
        let identity = Identity {
            client_id: self.client_id.clone(),
            secret: self.client_secret_env.clone(),
            issuer: self.issuer.clone(),
            redirect_uri: self.login.clone(),
            scopes: self.scope.clone(),
            ..Identity::default()
        };
        Login { token: self.token_env.clone(), identity, signing_key: self.signing_key.clone() }
    }
}

fn key(path: &str) -> anyhow::Result<Key> {
    Key::from_pem(&crate::system::file::read(path.as_ref())?)
}

fn issuer(url: &str) -> Result<String, crate::oauth::FetchError> {
    crate::oauth::discovery::absolute(url).map(|_| url.to_owned())
}

/// Reads the variable that an argument names. Its error does not quote the name, which may be the secret by mistake.
#[derive(Clone)]
struct Variable;

impl clap::builder::TypedValueParser for Variable {
    type Value = String;

    fn parse_ref(&self, _: &clap::Command, flag: Option<&clap::Arg>, name: &OsStr) -> Result<String, clap::Error> {
        let value = std::env::var(name).unwrap_or_default();
        let value = value.trim().trim_start_matches("Bearer ");
        let flag = flag.and_then(clap::Arg::get_long).unwrap_or_default();
        let unset = format!("--{flag} takes the name of an environment variable, and that one is unset or empty\n");
        (!value.is_empty()).then(|| value.to_owned()).ok_or(clap::Error::raw(ErrorKind::InvalidValue, unset))
    }
}
