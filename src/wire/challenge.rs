//! The `WWW-Authenticate` header, by which a protected server says what it wants.

use std::collections::BTreeMap;

use http::HeaderMap;
use http::header::WWW_AUTHENTICATE;
use regex::regex;
use serde::Serialize;

use super::header;

/// A challenge for an OAuth token, with its parameters by their names in lower case.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Challenge {
    /// `Bearer`, or that of an extension.
    pub scheme: &'static str,
    #[serde(flatten)]
    pub params: BTreeMap<String, String>,
    /// The words of `scope`.
    pub scopes: Vec<String>,
}

impl Challenge {
    /// Of the well-formed challenges among the headers, the one that reports an error, or else `Bearer` before others.
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let values = headers.get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
        let values: Vec<_> = values.map(without_token68).collect();
        let challenges = values.iter().flat_map(|value| http_auth::ChallengeParser::new(value).map_while(Result::ok));
        let read = |challenge: http_auth::ChallengeRef| {
            let params: BTreeMap<_, _> = challenge
                .params
                .iter()
                .map(|(name, value)| (name.to_ascii_lowercase(), value.to_unescaped()))
                .collect();
            let scopes =
                params.get("scope").iter().flat_map(|scope| scope.split_whitespace()).map(str::to_owned).collect();
            Some(Self { scheme: header::token_scheme(challenge.scheme)?, params, scopes })
        };
        challenges.filter_map(read).min_by_key(|it| (it.param("error").is_none(), it.scheme != header::BEARER))
    }

    pub fn param(&self, name: &str) -> Option<&str> {
        self.params.get(name).map(String::as_str)
    }
}

/// Leaves out each challenge that has a token in place of parameters, such as `Negotiate oYIBCg==`. The parser would stop
/// at it.
fn without_token68(challenges: &str) -> String {
    let items = regex!(r#"(?:"(?:[^"\\]|\\.)*"|[^,])+"#).find_iter(challenges).map(|item| item.as_str().trim());
    let has_token68 = |item: &&str| regex!(r"^[^ =]+ +[A-Za-z0-9._~+/-]+=*$").is_match(item);
    items.filter(|item| !item.is_empty() && !has_token68(item)).collect::<Vec<_>>().join(", ")
}
