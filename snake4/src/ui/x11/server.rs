//! The connection to an X server.

use std::ffi::OsStr;
use std::io;
use std::os::unix::net::UnixStream;

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Screen, Window};
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::reexports::x11rb_protocol::xauth::get_auth;
use x11rb::rust_connection::{DefaultStream, RustConnection};

pub struct Server {
    pub(super) connection: RustConnection,
    screen: usize,
}

impl Server {
    pub fn connect(display: &OsStr) -> Option<Self> {
        let name = display.to_str().filter(|name| !name.is_empty())?;
        // To Xlib `unix:0` is the local socket; x11rb would look for a file of that name.
        let name = match name.strip_prefix("unix:") {
            Some(rest) if rest.starts_with(|first: char| first.is_ascii_digit()) => {
                format!("unix/:{rest}")
            }
            _ => name.to_owned(),
        };
        Self::connect_abstractly(&name).or_else(|| {
            let (connection, screen) = RustConnection::connect(Some(&name)).ok()?;
            Some(Self { connection, screen })
        })
    }

    /// Xlib tries Linux's abstract socket first, which in a container may be the only one. x11rb never does.
    fn connect_abstractly(name: &str) -> Option<Self> {
        let display = parse_display(Some(name)).ok()?;
        if !display.host.is_empty() || display.protocol.is_some_and(|protocol| protocol != "unix") {
            return None;
        }
        let socket = abstract_socket(&format!("/tmp/.X11-unix/X{}", display.display)).ok()?;
        let (stream, (family, address)) = DefaultStream::from_unix_stream(socket).ok()?;
        let (method, secret) = get_auth(family, &address, display.display)
            .ok()
            .flatten()
            .unwrap_or_default();
        let screen = display.screen.into();
        let connection =
            RustConnection::connect_to_stream_with_auth_info(stream, screen, method, secret)
                .ok()?;
        Some(Self { connection, screen })
    }

    pub(super) fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen]
    }

    /// What `xrdb` has loaded for all screens, if it has run, and for this one.
    pub(super) fn resources(&self) -> Result<[Option<Vec<u8>>; 2], ReplyError> {
        let connection = &self.connection;
        let per_screen = connection
            .intern_atom(false, b"SCREEN_RESOURCES")?
            .reply()?
            .atom;
        let text = |window: Window, property: Atom| {
            let reply = connection
                .get_property(false, window, property, AtomEnum::STRING, 0, 1 << 24)?
                .reply()?;
            Ok::<_, ReplyError>((reply.type_ != x11rb::NONE).then_some(reply.value))
        };
        Ok([
            text(
                connection.setup().roots[0].root,
                AtomEnum::RESOURCE_MANAGER.into(),
            )?,
            text(self.screen().root, per_screen)?,
        ])
    }
}

#[cfg(target_os = "linux")]
fn abstract_socket(name: &str) -> io::Result<UnixStream> {
    use std::os::linux::net::SocketAddrExt;
    UnixStream::connect_addr(&std::os::unix::net::SocketAddr::from_abstract_name(name)?)
}

#[cfg(not(target_os = "linux"))]
fn abstract_socket(_name: &str) -> io::Result<UnixStream> {
    Err(io::ErrorKind::Unsupported.into())
}
