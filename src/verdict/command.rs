//! Command lines as a report shows them. What is not known to be harmless becomes a shell variable, `${NAME}`.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Regex, regex};

use super::words::{SOURCE_FILES, compile, is_known, is_name, is_wordlike, last_word, lists, names_a_secret, runs};

/// Programs, and their subcommands, that are followed by the name of another program, a package or an image.
const LAUNCHERS: &str = "bash bun bunx cargo cmd deno dlx docker dotnet env exec go java node npm npx php pipx pnpm podman \
    poetry py python ruby run sh tool tsx uv uvx x yarn";
/// Their options that take no value.
const SWITCHES: &str = "-A -i -it -q -t -y --allow-all --frozen --init --interactive --locked --no-sync --quiet --release \
    --rm --silent --yes";
/// Options whose value is the program.
const PROGRAM_OPTIONS: &str = "-jar -m --bin --example";
/// The last word in the name of an option or a variable that holds a setting.
const SETTING_NAMES: &str = "accept bind encoding env fault format from host lang level listen locale log mode network \
    package platform port profile project protocol python region revision timeout timezone transport type tz variant \
    version with";
/// Values that are a setting under any name.
const SETTINGS: &str = "all auto debug development error false http https info json localhost no none off on production \
    sse stdio streamable-http tcp trace true warn warning websocket yes";
/// Where mcproof fills in an address.
const PLACEHOLDERS: [&str; 5] = ["{port}", "{issuer}", "{url}", "{stdio}", "{sse}"];

/// mcproof's own environment, which a launched target inherits.
pub(super) static INHERITED: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    std::env::vars_os().map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into())).collect()
});

/// A command in one line.
pub fn show_command(words: &[String]) -> String {
    Redactor::default().command(words).join(" ")
}

pub fn show_url(url: &str) -> String {
    Redactor::default().value("url", url)
}

/// mcproof's own arguments, from the verb on.
pub fn show_arguments(words: &[String]) -> Vec<String> {
    let (own, command) = words.split_at(words.iter().position(|word| word == "--").map_or(words.len(), |at| at + 1));
    let mut redactor = Redactor::default();
    let mut shown = Vec::new();
    let mut previous = "";
    for word in own {
        let (option, value) = word.split_once('=').filter(|_| word.starts_with("--")).unwrap_or((previous, word));
        // Its other options take a path, a number or a name.
        let is_free_text = value.contains("://") || value.contains(' ');
        let needs_care = ["--env", "--header", "--url"].contains(&option) || is_free_text;
        let start = &word[..word.len() - value.len()];
        shown.push(if needs_care { start.to_owned() + &redactor.value(option, value) } else { word.clone() });
        previous = word;
    }
    shown.extend(redactor.command(command));
    shown
}

/// Joins what `show_arguments` gave into a line for a shell, which stops at a variable that is not set.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let parts = regex!(r"(?s)(.*?)(?:\$\{([A-Z_][A-Z0-9_]*)\}|$)");
    let quote = |word: &str| {
        let mut quoted = String::new();
        for part in parts.captures_iter(word) {
            let is_plain = part[1].chars().all(|c| c.is_ascii_alphanumeric() || "_-=".contains(c));
            quoted += &if is_plain && !word.is_empty() { part[1].into() } else { shlex::try_quote(&part[1]).ok()? };
            quoted.extend(part.get(2).map(|name| format!("\"${{{}:?}}\"", name.as_str())));
        }
        Some(quoted)
    };
    Some(words.into_iter().map(quote).collect::<Option<Vec<_>>>()?.join(" "))
}

/// What the next operand of a command may be.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Program,
    Subcommand,
    Data,
}

#[derive(Default)]
pub(super) struct Redactor {
    /// Each value that was left out, after the name under which it was given.
    pub hidden: Vec<(String, String)>,
    /// The variables that stand for them.
    variables: Vec<(String, String)>,
}

impl Redactor {
    pub fn command(&mut self, words: &[String]) -> Vec<String> {
        let syntax = regex!(r"(?s)^(?:(--?[A-Za-z][A-Za-z0-9_.-]*)(?:=(.*))?|--?)$");
        let mut next = Next::Program;
        let mut pending = None;
        let mut shown = Vec::new();
        for word in words {
            // `-pSECRET` is an option with its value.
            let is_option = |name: &str| name.len() <= 3 || is_known(name) || (name.starts_with("--") && is_name(name));
            let option = syntax.captures(word).filter(|found| found.get(1).is_none_or(|name| is_option(name.as_str())));
            let owner = pending.take();
            shown.push(match (option, owner) {
                (Some(found), _) if let Some(value) = found.get(2) => {
                    format!("{}={}", &found[1], self.value(&found[1], value.as_str()))
                }
                (Some(found), _) => {
                    pending = found.get(1).map(|name| name.as_str()).filter(|name| !lists(SWITCHES, name));
                    word.clone()
                }
                (None, Some(option))
                    if next != Next::Program || !(lists(PROGRAM_OPTIONS, option) || is_script(word)) =>
                {
                    self.value(option, word)
                }
                (None, _) => self.operand(word, &mut next),
            });
        }
        shown
    }

    fn operand(&mut self, word: &str, next: &mut Next) -> String {
        let package =
            regex!(r"(?-u)^(npm:|jsr:)?@?[\w./\\-]+(\[[\w,-]+\])?((@|==|:)[\^~]?(v?\d[\w.-]*|latest|next))?$");
        if assignment(word).is_some() {
            return self.value("", word);
        }
        let is_expected = match next {
            Next::Program => package.is_match(word) && is_name(word),
            Next::Subcommand => regex!("^([a-z0-9_][a-z0-9_-]*)?$").is_match(word) && is_wordlike(word),
            Next::Data => false,
        };
        let program = Path::new(word).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let is_launcher = lists(LAUNCHERS, program.trim_end_matches(char::is_numeric)) && !is_script(word);
        *next = match *next {
            Next::Program if is_launcher => Next::Program,
            Next::Program => Next::Subcommand,
            Next::Subcommand if is_known(word) => Next::Subcommand,
            _ => Next::Data,
        };
        if is_expected && !holds_inherited_secret(word) { word.to_owned() } else { self.value("", word) }
    }

    /// The value of an option, a variable or a header. An operand has no name.
    pub fn value(&mut self, name: &str, value: &str) -> String {
        if ["--header", "-H"].contains(&name)
            && let Some((header, rest)) = value.split_once(':').filter(|(header, _)| is_name(header))
        {
            let credential = without_scheme(rest.trim_start());
            return value[..value.len() - credential.len()].to_owned() + &self.value(header, credential);
        }
        let sets_variable = ["", "--env", "-e"].contains(&name);
        if let Some((variable, value)) = assignment(value).filter(|_| sets_variable) {
            return format!("{variable}={}", self.value(variable, value));
        }
        if let Some(url) = self.url(value) {
            return url;
        }
        let is_harmless = match name {
            _ if holds_inherited_secret(value) => false,
            _ if value.is_empty() || PLACEHOLDERS.contains(&value) => true,
            _ if names_a_secret(name) => value.contains('/') && is_path(value),
            // `docker run -e NAME` passes a variable on.
            "-e" | "--env" if is_name(value) && value.chars().all(|c| c.is_ascii_uppercase() || c == '_') => true,
            "-c" if value.contains(' ') => {
                let script: Vec<_> = value.split(' ').map(str::to_owned).collect();
                let mut inner = Self::default();
                let is_harmless = inner.command(&script) == script;
                self.hidden.append(&mut inner.hidden);
                is_harmless
            }
            _ if let Some(socket) = value.strip_prefix("unix:") => match socket.split_once('#') {
                Some((file, target)) => is_path(file) && is_path(target),
                None => is_path(socket),
            },
            _ => is_setting(name, value) || is_path(value),
        };
        if is_harmless { value.to_owned() } else { self.hide(name, value) }
    }

    /// A URL is not parsed as one: that would refuse `{port}`, and misread a password that holds a `/`.
    fn url(&mut self, text: &str) -> Option<String> {
        static URL: LazyLock<Regex> = LazyLock::new(|| {
            let host = r"([A-Za-z0-9._-]*|\[[0-9a-f:]+\])(:[0-9]{1,5}|:\{port\})?";
            compile(&format!(r"^([a-z][a-z0-9+]*://)(?:([^/?#]*)@)?{host}(/[A-Za-z0-9/._~{{}}-]*)?(?:\?([^@]*))?$"))
        });
        let url = URL.captures(text)?;
        let part = |index| url.get(index).map(|part| part.as_str());
        let mut shown = url[1].to_owned();
        shown.extend(part(2).map(|user| self.hide("url credentials", user) + "@"));
        shown += &if is_name(&url[3]) { url[3].to_owned() } else { self.hide("url host", &url[3]) };
        shown.extend(part(4));
        for segment in part(5).unwrap_or_default().split('/').skip(1) {
            let is_plain = is_known(segment) || (is_wordlike(segment) && segment.len() <= 16);
            shown += &format!("/{}", if is_plain { segment.to_owned() } else { self.hide("url path", segment) });
        }
        for (at, pair) in part(6).into_iter().flat_map(|query| query.split('&')).enumerate() {
            shown.push(if at == 0 { '?' } else { '&' });
            shown += &match pair.split_once('=').filter(|(name, _)| is_wordlike(name)) {
                Some((name, value)) => format!("{name}={}", self.value(name, value)),
                None => self.hide("url query", pair),
            };
        }
        Some(shown)
    }

    /// Takes an inherited variable that already holds the value, or else a name that nothing else has.
    fn hide(&mut self, name: &str, value: &str) -> String {
        self.hidden.push((name.to_owned(), value.to_owned()));
        let words: Vec<_> = runs(name).filter(|word| word.is_ascii()).map(str::to_uppercase).collect();
        let base = Some(words.join("_")).filter(|base| base.len() > 1 && is_variable(base)).unwrap_or("ARG".into());
        let taken: Vec<_> = self.variables.iter().chain(&*INHERITED).collect();
        // A variable of another name holds a short or common value only by chance, as `CI` holds `true`.
        let is_distinctive = value.len() >= 6 && !is_setting("", value);
        let holds_it =
            |(name, held): &&(String, String)| held == value && is_variable(name) && (is_distinctive || *name == base);
        let holder = taken.iter().copied().filter(holds_it).min_by_key(|(name, _)| (*name != base, name));
        let mut names = (1..).map(|n| if n == 1 { base.clone() } else { format!("{base}_{n}") });
        let free = || names.find(|name| taken.iter().all(|(other, _)| other != name));
        let variable = holder.map(|(name, _)| name.clone()).or_else(free).expect("some name is free");
        self.variables.push((variable.clone(), value.to_owned()));
        format!("${{{variable}}}")
    }
}

fn holds_inherited_secret(word: &str) -> bool {
    INHERITED.iter().any(|(name, value)| value.len() >= 6 && word.contains(value) && names_a_secret(name))
}

/// The credential in the value of an `Authorization` header.
pub(super) fn without_scheme(value: &str) -> &str {
    let scheme = value.split_once(' ').filter(|(scheme, _)| lists("basic bearer dpop token", &scheme.to_lowercase()));
    scheme.map_or(value, |(_, credential)| credential.trim_start())
}

fn is_setting(name: &str, value: &str) -> bool {
    let is_number = |digits| value.len() <= digits && value.parse::<u32>().is_ok();
    let has_plain_characters = value.chars().all(|c| c.is_ascii_alphanumeric() || "-_./{}=:".contains(c));
    let has_no_password = value.split_once(':').is_none_or(|(_, port)| port == "{port}" || port.parse::<u16>().is_ok());
    let is_scoped_package = value.starts_with('@') && value.contains('/') && !value.contains(':');
    let is_named = lists(SETTING_NAMES, &last_word(name)) && has_plain_characters && has_no_password;
    lists(SETTINGS, &value.to_lowercase())
        || is_number(3)
        || (is_named && (is_name(value) || is_number(9)))
        || (is_scoped_package && is_name(value))
}

fn is_path(word: &str) -> bool {
    let has_path_characters = word.chars().all(|c| c.is_alphanumeric() || " -_./\\~@{}".contains(c));
    let starts_like_one = ["./", "../", "~/", "/"].iter().any(|start| word.starts_with(start));
    Path::new(word).exists() || (has_path_characters && is_name(word) && (starts_like_one || is_script(word)))
}

fn is_script(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|extension| SOURCE_FILES.split('|').chain(["dll", "jar"]).any(|known| known == extension))
}

/// `NAME=VALUE`, but not a connection string, or Base64 with its padding.
fn assignment(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    let is_padding = value.starts_with('=') || (value.is_empty() && !is_known(name));
    let is_list = value.contains(';') && !is_variable(name);
    (is_variable(&name.to_uppercase()) && is_name(name) && !is_padding && !is_list).then_some((name, value))
}

fn is_variable(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_'))
}
