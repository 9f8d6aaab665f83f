//! All the randomness of one source.

use fastrand::Rng;

use crate::generate::Generator;

#[derive(Default)]
pub struct Random {
    pub rng: Rng,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed) }
    }

    pub fn draw<T>(&mut self, generator: &Generator<T>) -> T {
        generator.draw(self.rng.u64(..))
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        self.rng.choice(options)
    }

    pub fn percent(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }
}
