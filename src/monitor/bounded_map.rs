//! A map of bounded weight, which knows what it may have forgotten.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use foldhash::{fast, quality};

/// Stands for a value that a peer chose, at a fixed size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        Self(quality::FixedState::default().hash_one(value))
    }

    /// The word and the bit that stand for the key among the forgotten ones.
    fn bit(self) -> (usize, u64) {
        ((self.0 >> 6) as usize % FORGOTTEN_WORDS, 1 << (self.0 % 64))
    }
}

const FORGOTTEN_WORDS: usize = 1 << 14;

/// Holds two generations of at most `BUDGET` each, and drops the older when the newer is full.
#[derive(Debug)]
pub struct BoundedMap<V, const BUDGET: usize> {
    newer: HashMap<Key, (V, usize), fast::RandomState>,
    older: HashMap<Key, (V, usize), fast::RandomState>,
    weight: usize,
    /// A Bloom filter, allocated when first needed.
    forgotten: Vec<u64>,
}

impl<V, const BUDGET: usize> Default for BoundedMap<V, BUDGET> {
    fn default() -> Self {
        Self { newer: HashMap::default(), older: HashMap::default(), weight: 0, forgotten: Vec::new() }
    }
}

impl<V, const BUDGET: usize> BoundedMap<V, BUDGET> {
    pub fn get(&self, key: Key) -> Option<&V> {
        self.newer.get(&key).or_else(|| self.older.get(&key)).map(|(value, _)| value)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut V> {
        self.newer.get_mut(&key).or_else(|| self.older.get_mut(&key)).map(|(value, _)| value)
    }

    pub fn contains(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    /// False only if the key was never dropped for lack of room.
    pub fn may_have_forgotten(&self, key: Key) -> bool {
        let (word, bit) = key.bit();
        self.forgotten.get(word).is_some_and(|word| word & bit != 0)
    }

    pub fn insert(&mut self, key: Key, value: V) {
        self.insert_weighing(key, value, 1);
    }

    pub fn insert_weighing(&mut self, key: Key, value: V, weight: usize) {
        self.remove(key);
        if self.weight + weight > BUDGET {
            self.forgotten.resize(FORGOTTEN_WORDS, 0);
            for (word, bit) in self.older.drain().map(|(key, _)| key.bit()) {
                self.forgotten[word] |= bit;
            }
            std::mem::swap(&mut self.newer, &mut self.older);
            self.weight = 0;
        }
        self.weight += weight;
        self.newer.insert(key, (value, weight));
    }

    pub fn remove(&mut self, key: Key) -> Option<V> {
        let newer = self.newer.remove(&key).inspect(|(_, weight)| self.weight -= weight);
        newer.or_else(|| self.older.remove(&key)).map(|(value, _)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.newer.is_empty() && self.older.is_empty()
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.newer.values().chain(self.older.values()).map(|(value, _)| value)
    }
}
