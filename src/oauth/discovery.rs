//! Where a protected server and its authorization servers publish their metadata.

use url::Url;

use super::{Miss, Page, Web};

pub const RESOURCE: &str = "/.well-known/oauth-protected-resource";
pub const OAUTH: &str = "/.well-known/oauth-authorization-server";
pub const OPENID: &str = "/.well-known/openid-configuration";

/// A server's URL as a resource identifier: without credentials, query, or a slash that stands for no path.
pub fn canonical(server: &Url) -> String {
    let path = Some(server.path()).filter(|path| *path != "/").unwrap_or_default();
    format!("{}{path}", server.origin().ascii_serialization())
}

/// Whether a resource identifier stands for this server: it is the server's URL, or a path above it.
pub fn covers(resource: &str, server: &Url) -> bool {
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    Url::parse(resource).is_ok_and(|url| url.origin() == server.origin() && folder(server).starts_with(&folder(&url)))
}

/// The well-known places of Protected Resource Metadata, in the order to try them.
pub fn resource_urls(server: &Url) -> Vec<Url> {
    let (path, trimmed) = (server.path(), server.path().trim_end_matches('/'));
    let paths = [trimmed, if trimmed.is_empty() { "" } else { path }, ""];
    on_origin(server, paths.map(|path| format!("{RESOURCE}{path}")))
}

/// The well-known places of an authorization server's metadata, in the order to try them.
pub fn issuer_urls(issuer: &Url) -> Vec<Url> {
    let path = issuer.path().trim_end_matches('/');
    on_origin(issuer, [format!("{OAUTH}{path}"), format!("{OPENID}{path}"), format!("{path}{OPENID}")])
}

fn on_origin(base: &Url, paths: [String; 3]) -> Vec<Url> {
    let origin = base.origin().ascii_serialization();
    let mut urls: Vec<_> = paths.iter().filter_map(|path| Url::parse(&format!("{origin}{path}")).ok()).collect();
    urls.dedup();
    urls
}

/// The first of these places that has a JSON object. It is `Absent` only if every one of them said so.
pub async fn first(web: &Web, urls: &[Url]) -> Result<Page, Miss> {
    let (mut answers, mut doubt) = (Vec::new(), None);
    for url in urls {
        let page = match web.get(url).await {
            Ok(page) if page.status.is_success() && page.json.is_object() => return Ok(page),
            Ok(page) => page,
            // A place that sends every visitor to a login page is no reason to leave the others untried.
            Err(miss @ Miss::Barred(_)) => {
                doubt = Some(miss);
                continue;
            }
            Err(miss) => return Err(miss),
        };
        let body = if page.status.is_success() { " with no JSON object" } else { "" };
        let answer = format!("{url} got HTTP {}{body}", page.status.as_u16());
        if page.status.is_server_error() || page.status == http::StatusCode::TOO_MANY_REQUESTS {
            doubt = Some(Miss::Unreachable(answer.clone()));
        }
        answers.push(answer);
    }
    Err(doubt.unwrap_or(Miss::Absent(answers.join(", and "))))
}

/// Protected Resource Metadata, from the URL that a challenge announced or else from the well-known places.
pub async fn resource(web: &Web, server: &Url, announced: Option<&str>) -> Result<Page, Miss> {
    match announced {
        Some(url) => first(web, &[absolute(url)?]).await,
        None => first(web, &resource_urls(server)).await,
    }
}

pub fn absolute(url: &str) -> Result<Url, Miss> {
    let parsed = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    parsed.ok_or_else(|| Miss::Absent(format!("`{url}` is no absolute HTTP URL")))
}
