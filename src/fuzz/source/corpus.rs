//! Messages that are kept in files: the built-in ones, and the user's.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use serde_json::Value;

use crate::case::template::escaped;
use crate::fuzz::input::Step;
use crate::spec::{Revision, meta};
use crate::wire::{Frame, Kind, Message};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(rust_embed::Embed)]
#[folder = "corpus/messages"]
struct BuiltIn;

pub struct Corpus(Vec<Bytes>);

impl Corpus {
    pub fn load(folders: &[PathBuf]) -> Result<Self> {
        let mut names: Vec<_> = BuiltIn::iter().collect();
        names.sort();
        let mut files: Vec<_> = names.iter().filter_map(|name| Some(BuiltIn::get(name)?.data.to_vec())).collect();
        for folder in folders {
            let entries =
                folder.read_dir().with_context(|| format!("cannot read the corpus `{}`", folder.display()))?;
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
            paths.sort();
            ensure!(!paths.is_empty(), "the corpus `{}` holds no file", folder.display());
            for path in paths {
                let cannot = || format!("cannot read `{}`", path.display());
                let size = path.metadata().with_context(cannot)?.len();
                ensure!(size <= MAX_FILE_BYTES, "{}: it is larger than the limit of 1 MiB", cannot());
                files.push(std::fs::read(&path).with_context(cannot)?);
            }
        }
        Ok(Self(files.into_iter().map(|file| file.strip_suffix(b"\n").unwrap_or(&file).to_vec().into()).collect()))
    }

    /// A well-formed message gets the session's id and envelope. Anything else is sent as it is.
    pub fn steps(&self, revision: Revision) -> Vec<Step> {
        let step = |bytes: &Bytes| match Frame::parse(bytes.clone()) {
            Frame { value: Some(mut message), flaws, .. } if flaws.is_empty() && is_plain(&message) => {
                message.as_object_mut()?.retain(|key, _| key == "method" || key == "params");
                Some(Step::message(escaped(message)))
            }
            _ => Some(Step::raw(bytes.clone())),
        };
        // A second handshake, or a request of the other era, would change what the rest of the session means.
        let modern = [meta::PROTOCOL_VERSION, meta::CLIENT_CAPABILITIES].into_iter().filter(|_| !revision.is_modern());
        let foreign: Vec<_> = modern.chain(["\"initialize\""]).collect();
        let fits = |bytes: &&Bytes| foreign.iter().all(|word| memchr::memmem::find(bytes, word.as_bytes()).is_none());
        self.0.iter().filter(fits).filter_map(step).collect()
    }
}

fn is_plain(message: &Value) -> bool {
    let message = Message(message);
    let is_notification = message.method().is_some_and(|method| method.starts_with("notifications/"));
    crate::monitor::is_well_formed(message)
        && message.kind() == if is_notification { Kind::Notification } else { Kind::Request }
}
