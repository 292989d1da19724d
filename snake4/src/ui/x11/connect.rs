//! Connects to the X server that a display name stands for, within a time limit.
//!
//! Any step can block for minutes: looking up a host name, connecting to a host that drops packets,
//! or waiting for a server that accepts the connection and then says nothing. A name lookup cannot
//! be interrupted, so a thread does all the steps, and is abandoned if it takes too long.
//!
//! An abandoned thread runs beside the terminal game, so it must not affect it. It prints nothing
//! and receives no signals. If it does get a connection, it closes it without opening a window.

use std::ffi::OsStr;
use std::io;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use common::output;
use nix::sys::signal::SigSet;
use x11rb::reexports::x11rb_protocol::parse_display::{ParsedDisplay, parse_display};
use x11rb::reexports::x11rb_protocol::xauth::{Family, get_auth};
use x11rb::rust_connection::DefaultStream;

use super::server::Server;
use super::socket::XConnection;

/// How long to wait in silence. After that the game falls back to the terminal, if it may.
const SHORT_WAIT: Duration = Duration::from_secs(2);
/// How long to wait in all when only the window will do.
const LONG_WAIT: Duration = Duration::from_secs(20);
/// A display's TCP port is 6000 plus its number, and x11rb does not check that sum.
const LAST_DISPLAY: u16 = u16::MAX - 6000;

/// Why there is no connection.
pub enum ConnectError {
    /// The name is malformed, no server is there, or the server refused the connection.
    Failed,
    /// Nothing answered in this time.
    TimedOut(Duration),
}

/// Connects to `display`. If the caller has no fallback, this waits longer, and says so on stderr.
///
/// Call it before catching signals, so that Ctrl-C ends the wait.
pub fn connect(display: &OsStr, has_fallback: bool) -> Result<Server, ConnectError> {
    let name = match display.to_str() {
        None | Some("") => return Err(ConnectError::Failed),
        Some(name) => name,
    };
    let Ok(attempt) = Attempt::start(name.to_owned()) else {
        // At the limit on threads, a window without a time limit is better than no window.
        return connect_blocking(name);
    };
    if let Some(result) = attempt.wait(SHORT_WAIT) {
        return result;
    }
    if has_fallback {
        return Err(ConnectError::TimedOut(SHORT_WAIT));
    }
    output::warn(format_args!(
        "Display {name} has not answered yet; waiting up to {} seconds.",
        LONG_WAIT.as_secs()
    ));
    attempt
        .wait(LONG_WAIT - SHORT_WAIT)
        .unwrap_or(Err(ConnectError::TimedOut(LONG_WAIT)))
}

/// The place where the connecting thread leaves its result. A channel would do the same, but would
/// make this set-gid program noticeably larger.
#[derive(Default)]
struct Attempt {
    result: Mutex<Option<Result<Server, ConnectError>>>,
    finished: Condvar,
}

impl Attempt {
    fn start(name: String) -> io::Result<Arc<Self>> {
        let attempt = Arc::new(Self::default());
        let shared = Arc::clone(&attempt);
        thread::Builder::new().spawn(move || {
            // Signals have to interrupt the main thread's system calls. This call cannot fail.
            let _ = SigSet::all().thread_block();
            let result = connect_blocking(&name);
            if let Ok(mut place) = shared.result.lock() {
                *place = Some(result);
            }
            shared.finished.notify_one();
        })?;
        Ok(attempt)
    }

    /// Returns `None` if the thread has not finished within `timeout`.
    fn wait(&self, timeout: Duration) -> Option<Result<Server, ConnectError>> {
        let result = self.result.lock().ok()?;
        let (mut result, _) = self
            .finished
            .wait_timeout_while(result, timeout, |result| result.is_none())
            .ok()?;
        result.take()
    }
}

fn connect_blocking(name: &str) -> Result<Server, ConnectError> {
    // To Xlib, `unix:0` is local display 0. x11rb would look for a socket file named `0`.
    let name = match name.strip_prefix("unix:") {
        Some(rest) if rest.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("unix/:{rest}")
        }
        _ => name.to_owned(),
    };
    let display = parse_display(Some(&name)).map_err(|_| ConnectError::Failed)?;
    let connection = if name.starts_with('/') || name.starts_with("unix:") {
        connect_by_path(&display)
    } else {
        connect_by_abstract_socket(&display).or_else(|| connect_by_number(&display))
    };
    Ok(Server {
        connection: connection.ok_or(ConnectError::Failed)?,
        screen: display.screen.into(),
    })
}

/// Connects to the display's socket in `/tmp/.X11-unix`, or over TCP.
fn connect_by_number(display: &ParsedDisplay) -> Option<XConnection> {
    if display.display > LAST_DISPLAY {
        return None;
    }
    let mut addresses = display.connect_instruction();
    let stream = addresses.find_map(|address| DefaultStream::connect(&address).ok())?;
    handshake(stream, None, display.display, display.screen)
}

/// Connects to a display that is named by its socket's path, as XQuartz does. x11rb parses such a
/// name, but would then connect to display 0.
fn connect_by_path(display: &ParsedDisplay) -> Option<XConnection> {
    let stream = DefaultStream::from_unix_stream(UnixStream::connect(&display.host).ok()?).ok()?;
    let (label, number) = label_and_number(&display.host);
    handshake(stream, label, number, display.screen)
}

/// The host name and the display number under which a socket's cookie may be stored.
///
/// `xauth add` stores the cookie for `/some/folder/org.xquartz:0` as `org.xquartz/unix:0`.
/// A socket named `X5` is that of display 5, and any other counts as display 0, as in libxcb.
fn label_and_number(path: &str) -> (Option<&str>, u16) {
    let file = path.rsplit('/').next().unwrap_or(path);
    let (label, digits) = match file.rsplit_once(':') {
        Some((label, digits)) => (Some(label), digits),
        None => (None, file.strip_prefix('X').unwrap_or_default()),
    };
    (label, digits.parse().unwrap_or(0))
}

/// Connects to a local display's abstract socket, which Xlib tries first and x11rb never does.
/// In a container it may be the only way to reach the server.
#[cfg(target_os = "linux")]
fn connect_by_abstract_socket(display: &ParsedDisplay) -> Option<XConnection> {
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::SocketAddr;

    if !display.host.is_empty() || !matches!(display.protocol.as_deref(), None | Some("unix")) {
        return None;
    }
    let name = format!("/tmp/.X11-unix/X{}", display.display);
    let socket = UnixStream::connect_addr(&SocketAddr::from_abstract_name(name).ok()?).ok()?;
    let stream = DefaultStream::from_unix_stream(socket).ok()?;
    handshake(stream, None, display.display, display.screen)
}

#[cfg(not(target_os = "linux"))]
fn connect_by_abstract_socket(_display: &ParsedDisplay) -> Option<XConnection> {
    None
}

/// Sets up an X connection on a stream to `address`. It sends the user's cookie for display
/// `number`: the one stored under `label` if there is one, or else the one for that address.
fn handshake(
    (stream, (family, address)): (DefaultStream, (Family, Vec<u8>)),
    label: Option<&str>,
    number: u16,
    screen: u16,
) -> Option<XConnection> {
    let cookie = |host: &[u8]| get_auth(family, host, number).ok().flatten();
    let (method, secret) = label
        .and_then(|label| cookie(label.as_bytes()))
        .or_else(|| cookie(&address))
        .unwrap_or_default();
    XConnection::connect_to_stream_with_auth_info(stream.into(), screen.into(), method, secret).ok()
}
