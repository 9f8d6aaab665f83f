//! Numbers within the bounds of a schema: small ones, and those at which programs break.

use std::ops::RangeInclusive;

use serde_json::{Number, Value};

use super::branch::Keywords;
use super::random::Random;

/// Widths of integer types, and of the integers that floats hold exactly.
const BITS: [u32; 12] = [7, 8, 10, 15, 16, 24, 31, 31, 32, 53, 63, 64];
const ROUND: [i128; 16] =
    [10, 12, 13, 24, 42, 50, 60, 64, 100, 365, 1000, 3600, 10_000, 86_400, 1_000_000, 253_402_300_800];
const FLOATS: [f64; 18] = [
    0.0,
    0.1,
    0.5,
    1.0,
    1.005,
    2.5,
    0.1 + 0.2,
    1.0 / 3.0,
    1.0 - f64::EPSILON,
    1e-7,
    1e-300,
    5e-324,
    f64::MIN_POSITIVE,
    1e16,
    1e21,
    3.5e38,
    1e200,
    f64::MAX,
];

/// Inclusive. Integers are kept apart because a float cannot tell the largest of them from their neighbours.
pub struct Bounds {
    integers: RangeInclusive<i128>,
    floats: RangeInclusive<f64>,
    step: Option<f64>,
}

impl Bounds {
    pub fn read(branch: &[&Keywords]) -> Self {
        let (low, low_float) = upper_bound(branch, "minimum", "exclusiveMinimum", -1);
        let (high, high_float) = upper_bound(branch, "maximum", "exclusiveMaximum", 1);
        let steps = branch.iter().filter_map(|keywords| keywords.get("multipleOf")?.as_f64());
        let common = |a: f64, b: f64| [a, b].into_iter().find(|n| n % a == 0.0 && n % b == 0.0).unwrap_or(a * b);
        Self {
            integers: (-low).max(i64::MIN.into())..=high.min(u64::MAX.into()),
            floats: -low_float..=high_float,
            step: steps.filter(|step| *step > 0.0).reduce(common),
        }
    }

    pub fn admits(&self, number: &Number) -> bool {
        let float = number.as_f64().unwrap_or_default();
        let within = number.as_i128().map_or(self.floats.contains(&float), |n| self.integers.contains(&n));
        within && self.step.is_none_or(|step| (float / step - (float / step).round()).abs() < 1e-9)
    }

    /// The nearest whole numbers below the minimum and above the maximum.
    pub fn outside(&self) -> [Option<Value>; 2] {
        let step = self.step.filter(|step| step.fract() == 0.0).map_or(1, |step| step as i128);
        let (low, high) = (*self.integers.start(), *self.integers.end());
        let below = (low - 1).div_euclid(step).saturating_mul(step);
        let above = (high.div_euclid(step) + 1).saturating_mul(step);
        [below, above].map(|n| Number::from_i128(n).map(Value::Number))
    }

    pub fn draw(&self, whole: bool, random: &mut Random) -> Option<Value> {
        let fits =
            |number: &Number| self.admits(number) && (!whole || number.as_f64().is_some_and(|n| n.fract() == 0.0));
        let odd = random.odd();
        let attempt = |n: usize| match (odd && n < 8, whole) {
            (true, true) => self.odd_integer(random),
            (true, false) => self.odd_float(random),
            (false, _) => self.ordinary(whole, n, random),
        };
        (0..24).filter_map(attempt).find(fits).map(Value::Number)
    }

    fn ordinary(&self, whole: bool, attempt: usize, random: &mut Random) -> Option<Number> {
        let (low, high) = (*self.integers.start(), *self.integers.end());
        let spread = random.pick(&[3, 10, 100]);
        let offset = random.up_to(spread) + if random.plain { attempt } else { 0 };
        if self.step.is_none() && whole {
            let start = 1.min(high - offset as i128).max(low);
            return Number::from_i128(start + offset as i128 % (high - start + 1).max(1));
        }
        let (low, high) = (*self.floats.start(), *self.floats.end());
        let Some(step) = self.step else {
            let start = 0f64.min(high - 1.0).max(low);
            return Number::from_f64(start + (high - start).min(100.0) * (offset % 7 + 4) as f64 / 10.0);
        };
        let (first, last) = ((low / step).ceil(), (high / step).floor());
        let start = 1f64.min(last).max(first);
        multiple(start + offset as f64 % (last - start + 1.0), step)
    }

    fn odd_integer(&self, random: &mut Random) -> Option<Number> {
        let (low, high) = (*self.integers.start(), *self.integers.end());
        let (near, sign) = (random.pick(&[-1, 0, 0, 1]), random.pick(&[1, 1, -1]));
        let integer = match random.up_to(15) {
            0..=2 => 0,
            3 | 4 => sign,
            5 | 6 => low + near.max(0),
            7 | 8 => high + near.min(0),
            9..=11 => sign * (1 << random.pick(&BITS)) + near,
            12 => sign * random.pick(&ROUND) + near,
            13 => random.rng.i128(-20..=20),
            14 if low <= high => random.rng.i128(low..=high),
            _ => sign * i128::from(random.rng.u64(..) >> random.up_to(63)),
        };
        match self.step {
            Some(step) => multiple((integer as f64 / step).trunc(), step),
            // JSON Schema counts 1.0 as an integer, which surprises many programs.
            None if random.percent(8) => {
                Number::from_f64(if integer == 0 { 0.0 * sign as f64 } else { integer as f64 })
            }
            None => Number::from_i128(integer),
        }
    }

    fn odd_float(&self, random: &mut Random) -> Option<Number> {
        let (low, high) = (*self.floats.start(), *self.floats.end());
        let float = match random.up_to(7) {
            0 => random.pick(&[low, low, low.next_up(), high, high, high.next_down()]),
            1 => (low / 2.0 + high / 2.0) + (high / 2.0 - low / 2.0) * (random.rng.f64() * 2.0 - 1.0),
            2 => (random.rng.f64() - 0.5) * 10f64.powi(random.rng.i32(-8..20)),
            _ => random.pick(&FLOATS) * random.pick(&[1.0, -1.0]),
        };
        self.step.map_or(Number::from_f64(float), |step| multiple((float / step).trunc(), step))
    }
}

/// The tightest bound on `sign` times the value, for integers and for floats.
fn upper_bound(branch: &[&Keywords], inclusive: &str, exclusive: &str, sign: i8) -> (i128, f64) {
    const FAR: i128 = 1 << 70;
    let (mut integer, mut float) = (FAR, f64::MAX);
    for keywords in branch {
        // In draft 4, the exclusive keyword is a flag on the inclusive one.
        let flagged = keywords.get(exclusive).is_some_and(|flag| flag == true);
        for (key, open) in [(inclusive, flagged), (exclusive, true)] {
            let Some(Value::Number(number)) = keywords.get(key) else { continue };
            let bound = number.as_f64().unwrap_or_default() * f64::from(sign);
            let floor = number.as_i128().map_or(bound.floor() as i128, |n| n * i128::from(sign)).clamp(-FAR, FAR);
            integer = integer.min(floor - i128::from(open && bound.fract() == 0.0));
            float = float.min(if open { bound.next_down() } else { bound });
        }
    }
    (integer, float)
}

fn multiple(count: f64, step: f64) -> Option<Number> {
    // Dividing gives 0.3 where multiplying gives 0.30000000000000004.
    let value = if step < 1.0 && step.recip().fract() == 0.0 { count / step.recip() } else { count * step };
    if value.fract() == 0.0 && value.abs() < 9e15 { Some((value as i64).into()) } else { Number::from_f64(value) }
}
