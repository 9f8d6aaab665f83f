//! URI templates (RFC 6570), as resource templates use them.

use iri_string::spec::UriSpec;
use iri_string::template::simple_context::SimpleContext;
use percent_encoding::percent_decode_str;

use super::format::{Format, NOWHERE};
use super::random::Random;
use super::text;
use crate::spec;

/// Schemes whose authority is a host. In others, such as `note://{id}`, it is just a name.
const NETWORK_SCHEMES: [&str; 8] = ["http", "https", "ws", "wss", "ftp", "sftp", "ssh", "git"];
/// What an expansion would have escaped, or never have written.
const DAMAGE: &str =
    "% %% %2 %zz %G0 %u00e9 %00 %0A %2F %2f %25 %2525 %ff %C3 %C0%80 %ED%A0%80 + . ... %2e / // ? # ; : [ { {a} é";

/// The URI with every variable set to `value`. `None` if the template is malformed.
pub fn expand(uri_template: &str, value: &str) -> Option<String> {
    expand_with(uri_template, |_| Some(value.to_owned()))
}

/// The names of the variables in order, each once. Empty if the template is malformed.
pub fn template_variables(uri_template: &str) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let template = spec::uri_template(uri_template);
    let variables = template.iter().flat_map(|template| template.variables());
    variables.map(|name| name.as_str()).filter(|name| seen.insert(*name)).map(String::from).collect()
}

/// `value` gives each variable its text, or leaves it undefined.
pub(super) fn expand_with(uri_template: &str, mut value: impl FnMut(&str) -> Option<String>) -> Option<String> {
    let mut context = SimpleContext::new();
    for name in template_variables(uri_template) {
        if let Some(value) = value(&name) {
            context.insert(name, value);
        }
    }
    Some(spec::uri_template(uri_template)?.expand::<UriSpec, _>(&context).ok()?.to_string())
}

/// A legal expansion with odd values, or one that has been damaged since.
pub fn odd_uri(uri_template: &str, random: &mut Random) -> String {
    const MARK: &str = "MCPROOFMARK";
    let (scheme, rest) = uri_template.split_once(':').unwrap_or(("file", ""));
    let is = |name: &&str| scheme.eq_ignore_ascii_case(name);
    let authority = rest.trim_start_matches('/').split('/').next().filter(|_| NETWORK_SCHEMES.iter().any(is));
    let hosts = template_variables(authority.and_then(|text| text.split("{?").next()).unwrap_or_default());
    let mut opens_path = is(&"file");
    let expanded = expand_with(uri_template, |name| {
        let odd = random.odd();
        let filler = if odd { text::odd(random) } else { text::ordinary(random).to_owned() };
        let format = match Format::suggested_by(name) {
            _ if hosts.iter().any(|host| host == name) => Some(Format::Hostname),
            _ if std::mem::take(&mut opens_path) => Some(Format::Path),
            format => format.filter(|format| format.is_sensitive() || random.percent(60)),
        };
        let value = match format {
            Some(Format::Path) => format!("{NOWHERE}{filler}"),
            Some(format @ (Format::Hostname | Format::Ipv4 | Format::Command)) => {
                return Some(format.draw(&filler, odd, random));
            }
            Some(format) => format.draw(&filler, odd, random),
            None if random.percent(5) => return None,
            None if random.percent(15) => return Some(MARK.to_owned()),
            None => filler,
        };
        Some(if random.percent(25) { value + MARK } else { value })
    });
    let damage = if random.percent(80) { random.word(DAMAGE) } else { text::fragment(random) };
    let mut uri = expanded.unwrap_or_else(|| uri_template.to_owned()).replace(MARK, damage);
    if random.percent(15) {
        uri += random.word("/ ? # ?a=1&a=2 ?% #% /% /%zz // /.");
    }
    let climbs = percent_decode_str(&uri).decode_utf8_lossy().split(['/', '\\', '?', '#']).any(|part| part == "..");
    if climbs { expand(uri_template, &format!("{NOWHERE}.invalid")).unwrap_or_default() } else { uri }
}
