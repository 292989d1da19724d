//! Finds the part of the screen in which a new window can be seen whole.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::RequestConnection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xinerama::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, EventMask};

use super::canvas::area;
use super::server::Server;

/// What a thin title bar and frame add to a window, at 96 dpi. A window manager with a thicker frame
/// shrinks the window further by itself.
const FRAME: Size = Size::new(2, 24);

/// The room for the inside of a window on the monitor that has the pointer. It leaves out the desktop's
/// panels and, if there is a window manager, its frame. `scale` is the desktop's scale factor.
pub fn room(server: &Server, scale: u32) -> Result<Rectangle, ReplyError> {
    let monitor = monitor_with_pointer(server)?;
    // Some desktops publish the work area of only one monitor.
    let mut room = (work_area(server)?.map(|area| area.intersection(&monitor)))
        .filter(|room| !room.is_zero_sized())
        .unwrap_or(monitor);
    if has_window_manager(server)? {
        room.size = room.size.saturating_sub(FRAME * scale);
    }
    Ok(room)
}

/// A window manager is the client that selects `SubstructureRedirect` on the root window.
fn has_window_manager(server: &Server) -> Result<bool, ReplyError> {
    let root = (server.connection).get_window_attributes(server.screen().root)?;
    Ok((root.reply()?.all_event_masks).contains(EventMask::SUBSTRUCTURE_REDIRECT))
}

/// The whole screen counts as the monitor if the server does not list any.
fn monitor_with_pointer(server: &Server) -> Result<Rectangle, ReplyError> {
    let (connection, screen) = (&server.connection, server.screen());
    let pointer = connection.query_pointer(screen.root)?.reply()?;
    let monitors = match connection.extension_information(xinerama::X11_EXTENSION_NAME)? {
        Some(_) => connection.xinerama_query_screens()?.reply()?.screen_info,
        None => Vec::new(),
    };
    let rectangle = |x: i16, y: i16, width: u16, height: u16| {
        area(x.into(), y.into(), width.into(), height.into())
    };
    let whole = rectangle(0, 0, screen.width_in_pixels, screen.height_in_pixels);
    let pointer = Point::new(pointer.root_x.into(), pointer.root_y.into());
    Ok((monitors.iter())
        .map(|monitor| rectangle(monitor.x_org, monitor.y_org, monitor.width, monitor.height))
        .find(|monitor| monitor.contains(pointer))
        .unwrap_or(whole))
}

/// The current desktop without its panels, if the window manager says what that is.
fn work_area(server: &Server) -> Result<Option<Rectangle>, ReplyError> {
    let numbers = |name| {
        let reply = server.property(server.screen().root, name, AtomEnum::CARDINAL)?;
        Ok::<_, ReplyError>(Vec::from_iter(reply.value32().into_iter().flatten()))
    };
    let desktop = numbers("_NET_CURRENT_DESKTOP")?.pop().unwrap_or(0);
    let areas = numbers("_NET_WORKAREA")?;
    // X's coordinates have 16 bits, and larger numbers would overflow.
    let coordinate = |number: u32| i32::from(number as i16);
    let Some(&[x, y, width, height]) = areas.as_chunks().0.get(desktop as usize) else {
        return Ok(None);
    };
    let [x, y, width, height] = [x, y, width, height].map(coordinate);
    Ok(Some(area(x, y, width, height)))
}
