//! Connects to the X server that a display name stands for, within a time limit.
//!
//! Any step can block for minutes: looking up a host name, connecting to a host that drops packets,
//! or waiting for a server that accepts the connection and then says nothing. A name lookup cannot
//! be interrupted, so a thread does all the steps, and is abandoned if it takes too long.
//!
//! An abandoned thread runs beside the terminal game, so it must not affect it. It prints nothing
//! and receives no signals. If it does get a connection, it closes it without opening a window.

use std::ffi::OsStr;
use std::os::unix::net::UnixStream;
use std::sync::mpsc;
use std::time::Duration;

use common::error::Result;
use common::process::{background, output};
use x11rb::reexports::x11rb_protocol::parse_display::{ParsedDisplay, parse_display};
use x11rb::reexports::x11rb_protocol::xauth::{Family, get_auth};
use x11rb::rust_connection::{DefaultStream, RustConnection};

use super::server::Server;

/// How long to wait in silence. After that the game falls back to the terminal, if it may.
const SHORT_WAIT: Duration = Duration::from_secs(2);
/// How long to wait in all when only the window will do.
const LONG_WAIT: Duration = Duration::from_secs(20);
/// A display's TCP port is 6000 plus its number, and x11rb does not check that sum.
const LAST_DISPLAY: u16 = u16::MAX - 6000;

/// Connects to `display`. If the caller has no fallback, this waits longer, and says so on stderr.
/// Returns `None` if the name is malformed, no server is there, or the server refuses the
/// connection. It is an error if nothing answers in time.
///
/// Call it before catching signals, so that Ctrl-C ends the wait.
pub fn connect(display: &OsStr, has_fallback: bool) -> Result<Option<Server>> {
    let Some(name) = display.to_str().filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let (owned_name, (sender, receiver)) = (name.to_owned(), mpsc::channel());
    let thread = background::spawn(move || {
        let _ = sender.send(connect_blocking(&owned_name));
    });
    if thread.is_err() {
        // At the limit on threads, a window without a time limit is better than no window.
        return Ok(connect_blocking(name));
    }
    let limit = if has_fallback { SHORT_WAIT } else { LONG_WAIT };
    let (mut answer, seconds) = (receiver.recv_timeout(SHORT_WAIT), limit.as_secs());
    if answer.is_err() && !has_fallback {
        output::warn(format_args!(
            "Display {name} has not answered yet; waiting up to {seconds} seconds."
        ));
        answer = receiver.recv_timeout(LONG_WAIT - SHORT_WAIT);
    }
    Ok(answer.map_err(|_| format!("no answer in {seconds} seconds"))?)
}

fn connect_blocking(name: &str) -> Option<Server> {
    // To Xlib, `unix:0` is local display 0. x11rb would look for a socket file named `0`.
    let name = match name.strip_prefix("unix:") {
        Some(rest) if rest.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("unix/:{rest}")
        }
        _ => name.to_owned(),
    };
    let display = parse_display(Some(&name)).ok()?;
    let connection = if name.starts_with('/') || name.starts_with("unix:") {
        connect_by_path(&display)
    } else {
        connect_by_abstract_socket(&display).or_else(|| connect_by_number(&display))
    };
    Some(Server {
        connection: connection?,
        screen: display.screen.into(),
    })
}

/// Connects to the display's socket in `/tmp/.X11-unix`, or over TCP.
fn connect_by_number(display: &ParsedDisplay) -> Option<RustConnection> {
    if display.display > LAST_DISPLAY {
        return None;
    }
    let mut addresses = display.connect_instruction();
    let stream = addresses.find_map(|address| DefaultStream::connect(&address).ok())?;
    handshake(stream, None, display.display, display.screen)
}

/// Connects to a display that is named by its socket's path, as XQuartz does. x11rb parses such a
/// name, but would then connect to display 0.
fn connect_by_path(display: &ParsedDisplay) -> Option<RustConnection> {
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
fn connect_by_abstract_socket(display: &ParsedDisplay) -> Option<RustConnection> {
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
fn connect_by_abstract_socket(_display: &ParsedDisplay) -> Option<RustConnection> {
    None
}

/// Sets up an X connection on a stream to `address`. It sends the user's cookie for display
/// `number`: the one stored under `label` if there is one, or else the one for that address.
fn handshake(
    (stream, (family, address)): (DefaultStream, (Family, Vec<u8>)),
    label: Option<&str>,
    number: u16,
    screen: u16,
) -> Option<RustConnection> {
    let cookie = |host| get_auth(family, host, number).ok().flatten();
    let (method, secret) = label
        .and_then(|label| cookie(label.as_bytes()))
        .or_else(|| cookie(&address))
        .unwrap_or_default();
    RustConnection::connect_to_stream_with_auth_info(stream, screen.into(), method, secret).ok()
}
