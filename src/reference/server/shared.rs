//! The state that all connections to the server share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use super::changes::Changes;
use crate::reference::locked;
use crate::spec::Revision;

pub struct Server {
    revisions: Vec<Revision>,
    pub(super) connections: AtomicUsize,
    pub(crate) changes: Changes,
    extension_states: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Server {
    /// A server of these revisions, or of all if none is named.
    pub fn new(revisions: &[Revision]) -> Arc<Self> {
        let revisions = Revision::ALL.into_iter().rev().filter(|r| revisions.is_empty() || revisions.contains(r));
        Arc::new(Self {
            revisions: revisions.collect(),
            connections: 0.into(),
            changes: <_>::default(),
            extension_states: <_>::default(),
        })
    }

    /// The state that an extension keeps for the whole server, made on first use.
    pub(crate) fn extension_state<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut states = locked(&self.extension_states);
        let state = states.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(state).downcast().expect("it is stored under its type")
    }

    /// The stateless revisions that it speaks, newest first.
    pub fn modern(&self) -> Vec<Revision> {
        self.revisions.iter().copied().filter(|revision| revision.is_modern()).collect()
    }

    /// The revisions that it speaks after `initialize`, newest first.
    pub fn legacy(&self) -> Vec<Revision> {
        self.revisions.iter().copied().filter(|revision| !revision.is_modern()).collect()
    }
}
