//! Processes, signals and sockets on Windows. `unix.rs` says what each item is for.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use tokio::net::TcpStream;
use tokio::process::Child;
use tokio::signal::windows::{CtrlC, ctrl_c};

/// `npx` is `npx.cmd`, which only a shell would find by itself.
pub fn program(name: &str) -> OsString {
    which::which(name).map_or_else(|_| name.into(), PathBuf::into_os_string)
}

pub fn group(command: &mut CommandWrap) {
    command.wrap(KillOnDrop).wrap(JobObject);
}

/// Closing its input is the only way to ask.
pub fn terminate(_: &mut dyn ChildWrapper) {}

pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

pub fn was_asked_to_end(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}

/// A job ends with the process that holds it, so none is needed.
#[derive(Debug)]
pub enum Watchdog {}

impl Watchdog {
    pub fn start(_: &str, _: Duration) -> Option<Self> {
        None
    }

    pub fn watch(&self, _: u32) {}
}

pub fn write_script(folder: &Path, name: &str, words: &[&str]) -> io::Result<PathBuf> {
    let path = folder.join(name).with_extension("cmd");
    fs::write(&path, format!("@\"{}\"\r\n", words.join("\" \"").replace('%', "%%")))?;
    Ok(path)
}

pub fn take_standard_streams() -> io::Result<(File, File)> {
    Ok((io::stdin().as_handle().try_clone_to_owned()?.into(), io::stdout().as_handle().try_clone_to_owned()?.into()))
}

pub struct Signals(CtrlC);

impl Signals {
    pub fn new() -> io::Result<Self> {
        ctrl_c().map(Self)
    }

    pub async fn next(&mut self) -> Request {
        self.0.recv().await;
        Request
    }
}

pub struct Request;

impl Request {
    /// The console has sent it to the child too.
    pub fn pass_on(self, _: &Child) {}
}

fn no_socket_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "Unix sockets are not available on Windows")
}

pub async fn dial_socket_file(_: &Path) -> io::Result<TcpStream> {
    Err(no_socket_files())
}

#[derive(Debug)]
pub enum SocketFile {}

impl SocketFile {
    pub async fn bind(_: &Path) -> io::Result<Self> {
        Err(no_socket_files())
    }

    pub async fn accept(&self) -> io::Result<TcpStream> {
        match *self {}
    }
}

/// A read of a pipe always waits here.
pub fn reader_that_never_waits(_: &tokio::process::ChildStderr) -> Option<File> {
    None
}
