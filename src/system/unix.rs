//! Processes, signals and sockets on Linux and macOS.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::select_all;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessGroup};
use tokio::net::{UnixListener, UnixStream};
use tokio::process::{Child, Command};
use tokio::signal::unix;

use super::blocking::SIGNALLED;

/// What to start for the first word of a command.
pub fn program(name: &str) -> OsString {
    name.into()
}

/// Makes the process and its descendants end together.
pub fn group(command: &mut CommandWrap) {
    command.wrap(ProcessGroup::leader());
}

/// Asks a group to end.
pub fn terminate(group: &mut dyn ChildWrapper) {
    _ = group.signal(Signal::SIGTERM as i32);
}

/// The status as a shell would give it.
pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default())
}

/// Whether a process died of a signal that asks it to end.
pub fn was_asked_to_end(status: ExitStatus) -> bool {
    Signals::ALL.iter().any(|signal| exit_code(status) == 128 + *signal as i32)
}

/// A shell that ends a process and its descendants if mcproof is killed before it can. Dropping it calls that off.
#[derive(Debug)]
pub struct Watchdog {
    shell: Child,
}

impl Watchdog {
    /// Its input names the process, and ends when mcproof does. It finds the descendants by their process group and, on Linux, by the mark.
    const SCRIPT: &str = r#"
        signal() { kill -s "$1" -- ${id:+"-$id" "$id"} $(grep -ls "$2" /proc/[0-9]*/environ | cut -d / -f 3); }
        read -r id; read -r _; sleep "$2"; signal TERM "$1"; sleep 2; signal KILL "$1"
    "#;

    /// `delay` is the time that the process has to exit by itself, since its input has ended too. It starts before
    /// the process, which is then never unwatched.
    pub fn start(mark: &str, delay: Duration) -> Option<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", Self::SCRIPT, "watchdog", mark, &delay.as_secs().to_string()]);
        shell.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir("/");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it outlives a signal to mcproof's.
        Some(Self { shell: shell.process_group(0).kill_on_drop(true).spawn().ok()? })
    }

    pub fn watch(&self, process: u32) {
        self.shell.stdin.as_ref().inspect(|input| _ = nix::unistd::write(input, format!("{process}\n").as_bytes()));
    }
}

/// Writes an executable that runs a command.
pub fn write_script(folder: &Path, name: &str, words: &[&str]) -> io::Result<PathBuf> {
    let (path, command) = (folder.join(name), shlex::try_join(words.iter().copied()).map_err(io::Error::other)?);
    fs::write(&path, format!("#!/bin/sh\nexec {command}\n"))?;
    fs::set_permissions(&path, PermissionsExt::from_mode(0o700))?;
    Ok(path)
}

/// Leaves the null device in their place, so that closing the files closes the streams.
pub fn take_standard_streams() -> io::Result<(File, File)> {
    let streams = (io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?);
    let null = File::options().read(true).write(true).open("/dev/null")?;
    nix::unistd::dup2_stdin(&null)?;
    nix::unistd::dup2_stdout(&null)?;
    Ok((streams.0.into(), streams.1.into()))
}

/// The requests to end that this process gets. Once it exists, they no longer end it at once.
pub struct Signals(Vec<unix::Signal>);

impl Signals {
    const ALL: [Signal; 4] = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT];

    pub fn new() -> io::Result<Self> {
        for signal in Self::ALL {
            signal_hook::flag::register(signal as i32, Arc::clone(&SIGNALLED))?;
        }
        Self::ALL.iter().map(|signal| unix::signal((*signal as i32).into())).collect::<io::Result<_>>().map(Self)
    }

    pub async fn next(&mut self) -> Request {
        Request(Self::ALL[select_all(self.0.iter_mut().map(|signal| Box::pin(signal.recv()))).await.1])
    }
}

pub struct Request(Signal);

impl Request {
    pub fn pass_on(self, child: &Child) {
        _ = child.id().map(|id| kill(Pid::from_raw(id as i32), self.0));
    }
}

pub async fn dial_socket_file(path: &Path) -> io::Result<UnixStream> {
    UnixStream::connect(path).await
}

#[derive(Debug)]
pub struct SocketFile(UnixListener);

impl SocketFile {
    /// Takes over a socket file that a dead process left behind, but no other file.
    pub async fn bind(path: &Path) -> io::Result<Self> {
        if fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
            && dial_socket_file(path).await.is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
        {
            fs::remove_file(path)?;
        }
        UnixListener::bind(path).map(Self)
    }

    pub async fn accept(&self) -> io::Result<UnixStream> {
        Ok(self.0.accept().await?.0)
    }
}

/// A second handle on a pipe, which tokio has made non-blocking.
pub fn reader_that_never_waits(pipe: &tokio::process::ChildStderr) -> Option<File> {
    pipe.as_fd().try_clone_to_owned().ok().map(File::from)
}
