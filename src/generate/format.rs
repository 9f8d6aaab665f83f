//! Text of a known `format`, or of the kind that a member's name suggests: ordinary, and at the edges.

use base64::Engine;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::random::Random;

/// A folder that exists nowhere.
pub const NOWHERE: &str = "mcproof-nowhere";
/// A program that exists nowhere.
pub const NOTHING: &str = "mcproof-nothing";

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    Date,
    Time,
    DateTime,
    Duration,
    TimeZone,
    #[strum(serialize = "uuid", serialize = "uuid4", serialize = "guid")]
    Uuid,
    Regex,
    JsonPointer,
    RelativeJsonPointer,
    #[strum(serialize = "byte", serialize = "base64")]
    Base64,
    #[strum(serialize = "email", serialize = "idn-email")]
    Email,
    #[strum(serialize = "hostname", serialize = "idn-hostname")]
    Hostname,
    Ipv4,
    Ipv6,
    #[strum(serialize = "uri", serialize = "uri-reference", serialize = "uri-template", serialize = "url")]
    #[strum(serialize = "iri", serialize = "iri-reference")]
    Uri,
    #[strum(serialize = "path", serialize = "file-path", serialize = "directory-path")]
    Path,
    Command,
}

const DATES: &str = "2024-02-29 2000-02-29 1900-02-28 2023-02-28 2024-03-01 0001-01-01 9999-12-31 1970-01-01 \
    1969-12-31 2038-01-19 2038-01-20 1999-12-31 2000-01-01 2024-12-31 2025-01-01 2024-01-31 2021-01-03 1582-10-10 \
    0999-12-31 1899-12-31 2100-03-01 2024-03-10 2024-11-03";
const TIMES: &str = "00:00:00 23:59:59 12:00:00 02:30:00 03:14:08 23:59:59.999 00:00:00.000000001 12:00:00.5";
const OFFSETS: &str = "Z Z Z +00:00 -00:00 +14:00 -12:00 +05:45 -03:30 +23:59 -23:59";

impl Format {
    /// Reads the last specific word of a name such as `baseUrl`, `file_name` or `hosts`.
    pub fn suggested_by(name: &str) -> Option<Self> {
        let is_one_word = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
        };
        let words = name.as_bytes().chunk_by(is_one_word).rev().filter(|word| word[0].is_ascii_alphabetic());
        let stem = |word: &[u8]| String::from_utf8_lossy(word).to_lowercase().trim_end_matches('s').to_owned();
        let is_vague = |word: &str| matches!(word, "name" | "addre" | "addr" | "list" | "line" | "string" | "str");
        let specific = words.clone().map(stem).find(|word| !is_vague(word));
        Some(match &*specific.or_else(|| words.map(stem).next())? {
            "url" | "uri" | "link" | "href" | "endpoint" | "webhook" | "website" | "proxy" | "baseurl" => Self::Uri,
            "host" | "hostname" | "domain" | "server" | "fqdn" | "addre" | "addr" => Self::Hostname,
            "ip" => Self::Ipv4,
            "email" | "mail" | "recipient" => Self::Email,
            "path" | "file" | "filename" | "filepath" | "dir" | "directory" | "directorie" | "folder" | "cwd"
            | "workdir" => Self::Path,
            "command" | "cmd" | "shell" | "script" | "exec" | "executable" | "program" | "argv" => Self::Command,
            "date" => Self::Date,
            "datetime" | "timestamp" => Self::DateTime,
            "timezone" | "tz" => Self::TimeZone,
            "uuid" | "guid" => Self::Uuid,
            _ => return None,
        })
    }

    /// Whether arbitrary text could point at something real here: as a host, even `0` does.
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Email | Self::Hostname | Self::Ipv4 | Self::Ipv6 | Self::Uri | Self::Path | Self::Command)
    }

    /// The first is the usual one; the others are for schemas that want it shorter or spelled otherwise.
    pub fn ordinary(self) -> impl Iterator<Item = &'static str> {
        let options = match self {
            Self::Date => "2024-01-15",
            Self::Time => "12:30:00Z 12:30:00 12:30",
            Self::DateTime => "2024-01-15T12:30:00Z 2024-01-15T12:30:00.000Z 2024-01-15T12:30:00",
            Self::Duration => "PT1S",
            Self::TimeZone => "UTC Europe/Paris",
            Self::Uuid => "5f0c7a1e-3b9d-4c26-8e41-7d2a9b6c0f13",
            Self::Regex => "example a",
            Self::JsonPointer => "/mcproof-nowhere",
            Self::RelativeJsonPointer => "0",
            Self::Base64 => "ZXhhbXBsZQ== YWJj",
            Self::Email => "user@mcproof.invalid a@a.invalid",
            Self::Hostname => "mcproof.invalid a.invalid 192.0.2.1",
            Self::Ipv4 => "192.0.2.1",
            Self::Ipv6 => "2001:db8::1 2001:0db8:0000:0000:0000:0000:0000:0001",
            Self::Uri => {
                "https://mcproof.invalid/example https://a.invalid http://a.invalid/ wss://a.invalid/ \
                 file:///mcproof-nowhere/example"
            }
            Self::Path => "mcproof-nowhere/example.txt mcproof-nowhere /mcproof-nowhere/example.txt /mcproof-nowhere",
            Self::Command => "mcproof-nothing mcproofnothing",
        };
        options.split_whitespace()
    }

    /// Text that looks like the `legal` value, and is not.
    pub fn malformed(self, legal: &str) -> impl Iterator<Item = String> {
        let options = match self {
            Self::Date => "2023-02-29 2024-02-30 2024-13-01 2024-04-31 0000-00-00 2024-1-5 10000-01-01",
            Self::Time => "24:00:00Z 12:60:00Z 12:30:00 12:30:00+24:00",
            Self::DateTime => "2023-02-29T00:00:00Z 2024-01-15T24:00:00Z 2024-01-15T12:30:00 2024-01-15",
            Self::Duration => "P PT -PT1S",
            Self::Regex => "( [a- *",
            Self::Base64 => "= YQ=",
            Self::Email => "@mcproof.invalid a@@mcproof.invalid",
            Self::Uri => "https://mcproof.invalid/%zz https://mcproof.invalid:port",
            _ => "",
        };
        let cut = legal.char_indices().last().filter(|_| !self.is_sensitive()).map(|(at, _)| &legal[..at]);
        options.split_whitespace().chain(cut).map(String::from)
    }

    /// Text that is no address or path at all, and that names nothing, however it is read. An empty host or path would.
    pub fn ill_formed(self) -> &'static [&'static str] {
        match self {
            Self::Uri => &[
                "mcproof.invalid",
                "mcproof-nowhere/a b",
                "mcproof-nowhere is no address",
                "https://mcproof.invalid:port",
                "https://mcproof.invalid/%zz",
            ],
            Self::Email => {
                &["", NOWHERE, "@mcproof.invalid", "a@@mcproof.invalid", "a@b@mcproof.invalid", "a b@mcproof.invalid"]
            }
            Self::Hostname | Self::Ipv4 | Self::Ipv6 => &["-.invalid", "a..invalid", "a_b.invalid", "é.invalid"],
            Self::Path => &["mcproof-nowhere\0", "mcproof-nowhere/", "mcproof-nowhere\\a", "mcproof-nowhere:*?"],
            _ => &[],
        }
    }

    /// A legal value that differs from draw to draw. `filler` goes where the format has room for any text.
    pub fn draw(self, filler: &str, odd: bool, random: &mut Random) -> String {
        let edge = odd && random.percent(70);
        let rare = edge && random.percent(8);
        let mut one = |options: &'static str| random.word(options);
        let kept = |keep: fn(char) -> bool, most| filler.chars().filter(|c| keep(*c)).take(most).collect::<String>();
        let encoded = || utf8_percent_encode(filler, NON_ALPHANUMERIC);
        match self {
            Self::Date if edge => one(DATES).into(),
            Self::Date => {
                let year = if odd { 1 + random.up_to(9998) } else { 2024 + random.up_to(1) };
                format!("{year:04}-{:02}-{:02}", 1 + random.up_to(11), 1 + random.up_to(27))
            }
            Self::Time if edge => format!("{}{}", one(TIMES), one(OFFSETS)),
            Self::Time => format!("{:02}:{:02}:{:02}Z", random.up_to(23), random.up_to(59), random.up_to(59)),
            Self::DateTime if rare => one("2016-12-31T23:59:60Z 2024-01-15t12:30:00z").into(),
            Self::DateTime => format!("{}T{}", Self::Date.draw("", odd, random), Self::Time.draw("", odd, random)),
            Self::Duration if edge => one("PT0S P0D P1W P1M PT1M PT36H P1Y2M3DT4H5M6S P9999999999Y").into(),
            Self::Duration => format!("PT{}S", 1 + random.up_to(59)),
            Self::TimeZone => {
                one("UTC Europe/Paris Asia/Kathmandu Pacific/Kiritimati America/St_Johns Etc/GMT+12").into()
            }
            Self::Uuid if edge => one("00000000-0000-0000-0000-000000000000 ffffffff-ffff-ffff-ffff-ffffffffffff \
                 5F0C7A1E-3B9D-4C26-8E41-7D2A9B6C0F13 5f0c7a1e-3b9d-1c26-8e41-7d2a9b6c0f13")
            .into(),
            Self::Uuid => format!("{:08x}-3b9d-4c26-8e41-{:012x}", random.rng.u32(..), random.rng.u64(..1 << 48)),
            Self::Regex if edge => one("^$ .* a| (a)(b)? [^a] a{0} (?:) a*? é+").into(),
            Self::Regex => kept(char::is_alphanumeric, 1024),
            Self::JsonPointer => format!("/{NOWHERE}{}", one("0 /0 /- / /~0~1 /01 //a")),
            Self::RelativeJsonPointer => one("0 1 0# 1/a 99/0").into(),
            Self::Base64 => base64::engine::general_purpose::STANDARD.encode(filler),
            Self::Email if edge => format!("{}@mcproof.invalid", one("a a+b a.b.c o'b A 0 _ a%b a=b \"a@b\"")),
            Self::Email => {
                format!("u{}@{}", kept(|c| c.is_ascii_alphanumeric(), 63), Self::Hostname.draw("", odd, random))
            }
            Self::Hostname if edge => {
                one("a.invalid MCPROOF.INVALID a.b.c.d.e.invalid 0.invalid xn--9ca.invalid").into()
            }
            Self::Hostname => format!("h{}.invalid", kept(|c| c.is_ascii_alphanumeric(), 62)),
            Self::Ipv4 if edge => format!("{}.{}", one("192.0.2 198.51.100 203.0.113"), one("0 1 127 128 254 255")),
            Self::Ipv4 => format!("192.0.2.{}", random.up_to(255)),
            Self::Ipv6 if edge => {
                one("2001:db8:: 2001:DB8::A 2001:db8:ffff:ffff:ffff:ffff:ffff:ffff 2001:db8::192.0.2.1").into()
            }
            Self::Ipv6 => format!("2001:db8::{:x}", random.rng.u16(..)),
            Self::Uri if edge => {
                let origin = one("https://mcproof.invalid http://mcproof.invalid:0 https://mcproof.invalid:65535 \
                    HTTPS://MCPROOF.INVALID https://user@mcproof.invalid https://xn--9ca.invalid x-y://a.invalid");
                match one("- / // /a/./ /? /?a= /?a=1&a= /# /a;b=") {
                    "-" => origin.into(),
                    path => format!("{origin}{path}{}", encoded()),
                }
            }
            Self::Uri => format!("https://mcproof.invalid/{}", encoded()),
            Self::Path => format!("{NOWHERE}{}{}", one("/ / / // /./ /a/b/ -"), filler.replace("..", "_")),
            Self::Command => format!("{NOTHING}{}", kept(|c| !is_shell_syntax(c), usize::MAX)),
        }
    }
}

pub fn is_shell_syntax(c: char) -> bool {
    c.is_whitespace() || (c.is_ascii() && !c.is_ascii_alphanumeric() && c != '-' && c != '_')
}
