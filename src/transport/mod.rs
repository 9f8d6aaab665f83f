//! Moves bytes: owns processes, dials and listens. What crosses the wire is reported to a [`Tap`].

mod host;
mod http;
mod lines;
mod link;
pub mod listen;
mod pace;
mod process;
pub mod spelling;
mod stdio;
mod tap;
mod target;
mod websocket;

pub use self::http::{HttpClient, tls};
pub use host::{Headers, Host, STARTUP_LIMIT};
pub use link::{Link, Parcel};
pub use pace::Pace;
pub use process::{Launch, Process};
pub use stdio::Shutdown;
pub use tap::Tap;
pub use target::{Address, InProcess, Target, ToolFilter};
