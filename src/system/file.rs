//! The files that users keep. A reader sees the old content or the new, and never a part.

use std::borrow::Cow;
use std::fs::{self, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

use super::blocking::interruptible;

const MAX_BYTES: u64 = 64 << 20;

/// A user's text file as UTF-8. A byte order mark selects UTF-16, as Windows PowerShell writes it, and is dropped.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(fs::File::open(path)?))
}

/// The whole text of a user's file.
pub fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| io::Error::other("it is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8"))
}

/// JSON as people edit it, with comments and trailing commas. The error does not quote the text, which may hold
/// credentials.
pub fn parse_json(text: &str) -> anyhow::Result<serde_json::Value> {
    let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
    jsonc_parser::parse_to_serde_value(text, &options).map_err(|error| anyhow::anyhow!("{error}"))
}

/// A file that is built into the binary: its name and its content.
pub type Embedded = (Cow<'static, str>, Cow<'static, [u8]>);

/// The YAML files in one folder of an embedded tree, in the order of their names.
pub fn embedded<Tree: rust_embed::Embed>(folder: impl ToString) -> Vec<Embedded> {
    let folder = folder.to_string();
    let names = Tree::iter().filter(|name| name.starts_with(&folder) && name.ends_with(".yaml"));
    let mut files: Vec<_> = names.filter_map(|name| Some((name.clone(), Tree::get(&name)?.data))).collect();
    files.sort();
    files
}

pub fn write(path: &Path, content: &str) -> io::Result<()> {
    if is_stream(path) {
        let path = path.to_owned();
        let content = content.to_owned();
        return interruptible(move || OpenOptions::new().append(true).open(path)?.write_all(content.as_bytes()));
    }
    let (mut temporary, path) = temporary(path)?;
    temporary.write_all(content.as_bytes())?;
    // Some file systems tell only now that they are full.
    temporary.as_file().sync_data()?;
    temporary.persist(path)?;
    Ok(())
}

/// Fails where `write` would, and leaves nothing behind.
pub fn check(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { temporary(path).map(drop) }
}

/// A device, a pipe or an open descriptor, which has to be written in place.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|special| path.starts_with(special))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// An empty file beside the one that `path` leads to, and that one.
fn temporary(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if path.is_dir() || path.to_string_lossy().ends_with('/') {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    // Made like any other file, because a temporary one is for its owner alone.
    let temporary = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok((temporary, path))
}
