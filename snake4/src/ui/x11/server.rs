//! An open connection to an X server.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Screen, Window};
use x11rb::rust_connection::RustConnection;

/// The connection, and the number of the screen that the display name chose.
pub struct Server {
    pub(super) connection: RustConnection,
    pub(super) screen: usize,
}

impl Server {
    pub(super) fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen]
    }

    /// The resources that `xrdb` has loaded, if any: those for all screens, and those for this one.
    pub(super) fn resources(&self) -> Result<[Option<Vec<u8>>; 2], ReplyError> {
        let connection = &self.connection;
        let first_root = connection.setup().roots[0].root;
        let screen_resources = connection
            .intern_atom(false, b"SCREEN_RESOURCES")?
            .reply()?;
        Ok([
            self.text_property(first_root, AtomEnum::RESOURCE_MANAGER.into())?,
            self.text_property(self.screen().root, screen_resources.atom)?,
        ])
    }

    fn text_property(&self, window: Window, name: Atom) -> Result<Option<Vec<u8>>, ReplyError> {
        let reply = self
            .connection
            .get_property(false, window, name, AtomEnum::STRING, 0, 1 << 24)?
            .reply()?;
        Ok((reply.type_ != x11rb::NONE).then_some(reply.value))
    }
}
