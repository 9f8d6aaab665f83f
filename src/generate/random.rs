//! The source of every choice that the builder makes. Rates are drawn once for a whole value, so that some values
//! are odd in one place only, and so get past a server's first checks, while others are odd everywhere.

use fastrand::Rng;

pub struct Random {
    pub rng: Rng,
    /// Always takes the first and simplest option.
    pub plain: bool,
    /// Percent of choices that go to a boundary.
    oddness: u8,
    /// Percent of optional members that are present.
    fullness: u8,
}

impl Random {
    /// Attempt 0 is the plainest value. Later ones vary it, for schemas that reject that one.
    pub fn attempt(attempt: u64, full: bool) -> Self {
        let fullness = match (full, attempt) {
            (true, 0..16) => 100,
            (true, _) => 70,
            (false, 0..16) => 0,
            (false, _) => 30,
        };
        Self { rng: Rng::with_seed(attempt), plain: attempt == 0, oddness: 0, fullness }
    }

    pub fn for_fuzzing(seed: u64) -> Self {
        let mut random = Self::mostly_ordinary(seed);
        random.oddness = random.pick(&[15, 35, 60, 60, 90]);
        random.fullness = random.pick(&[10, 50, 50, 80, 100]);
        random
    }

    /// For a value that is mostly ordinary and mostly complete.
    pub fn mostly_ordinary(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), plain: false, oddness: 5, fullness: 70 }
    }

    pub fn percent(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    pub fn is_for_fuzzing(&self) -> bool {
        self.oddness > 0
    }

    pub fn odd(&mut self) -> bool {
        self.percent(self.oddness)
    }

    pub fn optional(&mut self) -> bool {
        self.percent(self.fullness)
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: usize) -> usize {
        if self.plain { 0 } else { self.rng.usize(..=most) }
    }

    pub fn choose<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.up_to(options.len().saturating_sub(1)))
    }

    /// One of some words that are separated by spaces.
    pub fn word(&mut self, options: &'static str) -> &'static str {
        let mut words = options.split_ascii_whitespace();
        words.nth(self.up_to(words.clone().count().saturating_sub(1))).unwrap_or_default()
    }

    pub fn pick<T: Copy + Default>(&mut self, options: &[T]) -> T {
        self.choose(options).copied().unwrap_or_default()
    }
}
