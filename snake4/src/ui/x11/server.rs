//! An open connection to an X server.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, GetPropertyReply, Screen, Window};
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
        let text = |root, name| {
            let reply = self.property(root, name, AtomEnum::STRING)?;
            Ok::<_, ReplyError>((reply.type_ != x11rb::NONE).then_some(reply.value))
        };
        Ok([
            text(self.connection.setup().roots[0].root, "RESOURCE_MANAGER")?,
            text(self.screen().root, "SCREEN_RESOURCES")?,
        ])
    }

    /// Reads the property of `window` that has this name and type.
    pub(super) fn property(
        &self,
        window: Window,
        name: &str,
        kind: AtomEnum,
    ) -> Result<GetPropertyReply, ReplyError> {
        let connection = &self.connection;
        let name = connection.intern_atom(false, name.as_bytes())?.reply()?;
        let request = connection.get_property(false, window, name.atom, kind, 0, 1 << 24)?;
        request.reply()
    }
}
