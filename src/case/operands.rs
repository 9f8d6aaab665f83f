//! What the actions `raw`, `connect`, `mint` and `fetch` take.

use schemars::JsonSchema;
use serde::Deserialize;

use super::expression::Template;
use crate::generate::Choice;

/// A piece of a `raw` step. Give one of `text`, `hex` and `request`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Chunk {
    pub text: Option<Template>,
    /// Bytes, as pairs of hexadecimal digits.
    pub hex: Option<String>,
    /// A request in its envelope. Within it, `<hex:ff>` stands for those bytes.
    pub request: Option<Template>,
    /// Repeats the piece.
    pub times: Option<usize>,
    /// Writes the piece in this many parts.
    pub parts: Option<usize>,
}

impl Chunk {
    pub fn unhex(digits: &str) -> Option<Vec<u8>> {
        let pair = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok().filter(|_| pair.len() == 2)?, 16).ok();
        digits.as_bytes().chunks(2).map(pair).collect()
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Connect {
    /// What the client declares. All capabilities unless given.
    pub capabilities: Option<Template>,
    /// `false` leaves out `initialize` or `server/discover`.
    pub open: Option<bool>,
    /// `false` leaves out the GET stream that a legacy HTTP client keeps open.
    pub listen: Option<bool>,
    /// Over HTTP+SSE, opens no stream, so that `http` steps can address its URL. The monitors do not judge them.
    pub bare: bool,
    /// How the server's own requests are answered.
    pub input: Choice,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mint {
    /// Laid over the claims of a good token.
    pub claims: Option<Template>,
    pub signature: Signature,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Signature {
    #[default]
    Genuine,
    /// By another key, under the genuine key's id.
    Foreign,
    /// With `alg: none`.
    None,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fetch {
    pub url: Template,
    pub query: Option<Template>,
    /// Makes it a POST of this form.
    pub form: Option<Template>,
}
