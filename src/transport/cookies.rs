//! The cookies of one client at one origin, by which a load balancer keeps it with its replica.

use std::sync::Mutex;

use cookie_store::CookieStore;
use http::header::{COOKIE, SET_COOKIE};
use http::{HeaderMap, HeaderValue};
use url::Url;

/// The least that RFC 6265 asks a client to hold for one domain.
const MAX_COOKIES: usize = 50;
const MAX_COOKIE_BYTES: usize = 4096;

#[derive(Default)]
pub struct Cookies(Mutex<CookieStore>);

impl Cookies {
    /// A cookie that the request has already, from the user, is not replaced.
    pub fn add_to(&self, headers: &mut HeaderMap, url: &Url) {
        let store = self.0.lock().unwrap();
        let mut stored = store.get_request_values(url).peekable();
        if stored.peek().is_none() {
            return;
        }
        let given = headers.get_all(COOKIE).iter().flat_map(|value| value.as_bytes().split(|byte| *byte == b';'));
        let mut pairs: Vec<_> = given.map(|pair| pair.trim_ascii().to_vec()).collect();
        for (name, value) in stored {
            if !pairs.iter().any(|pair| pair.starts_with(format!("{name}=").as_bytes())) {
                pairs.push(format!("{name}={value}").into());
            }
        }
        if let Ok(joined) = HeaderValue::from_bytes(&pairs.join(&b"; "[..])) {
            headers.insert(COOKIE, joined);
        }
    }

    pub fn keep_from(&self, headers: &HeaderMap, url: &Url) {
        let cookies = headers.get_all(SET_COOKIE).iter().filter_map(|value| value.to_str().ok());
        for cookie in cookies.filter(|cookie| cookie.len() <= MAX_COOKIE_BYTES) {
            let mut store = self.0.lock().unwrap();
            if store.iter_any().count() > MAX_COOKIES {
                store.clear();
            }
            _ = store.parse(cookie, url);
        }
    }
}
