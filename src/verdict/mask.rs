//! Keeps credentials out of everything that mcproof writes.

use std::sync::{Arc, Mutex};

/// The secrets of a run. Clones share them, so that one learned on the way is masked everywhere.
#[derive(Debug, Clone, Default)]
pub struct Secrets(Arc<Mutex<Vec<String>>>);

impl Secrets {
    pub fn add(&self, secret: &str) {
        self.0.lock().unwrap().push(secret.to_owned());
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.lock().unwrap().iter().fold(text.to_owned(), |text, secret| text.replace(secret, "***"))
    }
}
