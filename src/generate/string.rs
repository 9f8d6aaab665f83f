//! Strings that fit the length, format and patterns of a schema.

use super::format::Format;
use super::random::Random;
use super::safety::is_harmless_text;
use super::shape::Shape;
use super::text::{MAX_LENGTH, joins_harmlessly, long, odd, ordinary, resize};

/// Text that fits the shape. `suggested` is the format that the member's name hints at.
pub fn draw(shape: &Shape, suggested: Option<Format>, random: &mut Random) -> Option<String> {
    let (min, max) = (*shape.length.start(), MAX_LENGTH.min(*shape.length.end()));
    if min > max {
        return None;
    }
    let binding = shape.format.or(suggested.filter(|format| format.is_sensitive()));
    let format = binding.or(suggested.filter(|_| !random.odd()));
    let fits = |text: &String| shape.admits_text(text);
    let attempted = (0..4).find_map(|_| attempt(shape, format, min, max, random).filter(fits));
    let usual = || format?.ordinary().map(String::from).find(fits);
    // A pattern says more about its own edges than text that happens to match it.
    let prefer_sample = format.is_none() && !random.plain && random.percent(80);
    let mut sampled = || {
        (0..12).find_map(|round| {
            random.plain &= round == 0;
            let odd = random.odd();
            let length = if odd { odd_length(min, max, random) } else { max.min(min.max(1) + random.up_to(8)) };
            let mut text = random.choose(&shape.patterns)?.sample(length, odd, random);
            text.extend(std::iter::repeat_n('a', min.saturating_sub(text.chars().count())));
            Some(text).filter(|text| fits(text) && is_harmless_text(text, binding))
        })
    };
    let found = if prefer_sample { sampled().or(attempted) } else { attempted.or_else(usual).or_else(sampled) };
    // For a pattern that only matches hosts, addresses or paths.
    let sensitive = [Format::Uri, Format::Hostname, Format::Email, Format::Path, Format::Ipv6];
    let fallbacks = sensitive.into_iter().filter(|_| binding.is_none()).flat_map(Format::ordinary);
    found.or_else(|| fallbacks.map(String::from).find(fits))
}

fn odd_length(min: usize, max: usize, random: &mut Random) -> usize {
    let (long, stated) = (long(random), max < MAX_LENGTH);
    let top = if stated { max } else { long };
    random.pick(&[min, min, min + 1, top, top, top.saturating_sub(1), long, min + 4]).clamp(min, max)
}

fn attempt(shape: &Shape, format: Option<Format>, min: usize, max: usize, random: &mut Random) -> Option<String> {
    let is_odd = random.odd();
    let text = if is_odd { odd(random) } else { ordinary(random).to_owned() };
    let at_limit = is_odd && shape.length != (0..=usize::MAX) && random.percent(40);
    let natural = text.chars().count();
    let length = if at_limit { odd_length(min, max, random) } else { natural.clamp(min, max) };
    match format {
        Some(format) if random.plain && min < 10 => format.ordinary().next().map(String::from),
        // Only the member's name suggests the format, so the schema allows any text.
        Some(format) if is_odd && shape.format.is_none() && format.is_sensitive() && random.percent(40) => {
            random.choose(format.ill_formed()).map(|text| text.to_string())
        }
        Some(format) => Some(format.draw(&resize(&text, length), is_odd, random)),
        None if length == natural => Some(text),
        None => Some(resize(&text, length)).filter(|text| joins_harmlessly(text)),
    }
}
