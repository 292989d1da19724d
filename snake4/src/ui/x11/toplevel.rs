//! Creates the top-level window, and sets the properties that a window manager reads.

use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use common::direction::Direction;
use common::text::decode;
use embedded_graphics::prelude::*;
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::properties::{
    WmHints, WmHintsState, WmSizeHints, WmSizeHintsSpecification as Specified,
};
use x11rb::protocol::xproto::{
    self, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::art::{Art, SIDE};
use super::geometry::{Geometry, Placement};
use super::resources::{CLASS, Resources};
use super::server::Server;
use super::theme::warn_ignoring;
use super::{work_area, zoom};
use crate::game::{FruitKind, Ripeness, Sight};

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        WM_PROTOCOLS,
        WM_DELETE_WINDOW,
        UTF8_STRING,
        _NET_WM_NAME,
        _NET_WM_ICON_NAME,
        _NET_WM_ICON,
    }
}

/// The window as the X server knows it.
pub struct TopLevel {
    pub id: xproto::Window,
    pub atoms: Atoms,
    pub starting_size: Size,
}

impl TopLevel {
    /// Creates and maps the window. `natural` is the picture's size before scaling, and `colours`
    /// holds the pixel values of the background and the border.
    pub fn create(
        server: &Server,
        resources: &Resources,
        natural: Size,
        colours: CreateWindowAux,
        art: &Art,
    ) -> Result<Self, ReplyOrIdError> {
        let (connection, screen) = (&server.connection, server.screen());
        let atoms = Atoms::new(connection)?;
        let geometry = setting(
            resources.window("geometry", "Geometry"),
            "geometry",
            Geometry::parse,
        );
        let border = setting(
            resources.window("borderWidth", "BorderWidth"),
            "border width",
            parse_border_width,
        );
        let scale = resources.starting_scale();
        let mut default = work_area::room(server, scale)?;
        let inside = (default.size).saturating_sub(Size::new_equal(2 * u32::from(border)));
        default.size = zoom::largest_size(natural, scale, inside);
        let placement = geometry.place(
            default,
            border,
            (screen.width_in_pixels, screen.height_in_pixels),
        );

        let events = EventMask::EXPOSURE
            | EventMask::STRUCTURE_NOTIFY
            | EventMask::FOCUS_CHANGE
            | EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::POINTER_MOTION
            | EventMask::ENTER_WINDOW
            | EventMask::LEAVE_WINDOW;
        // Each connection gets the same ids. A window manager that is still letting go of the window
        // before this one, as after a retry, would resize a new window that had its id.
        static OPENED: AtomicU8 = AtomicU8::new(0);
        for _ in 0..OPENED.fetch_add(1, Relaxed) {
            connection.generate_id()?;
        }
        let id = connection.generate_id()?;
        connection.create_window(
            screen.root_depth,
            id,
            screen.root,
            placement.x,
            placement.y,
            placement.width,
            placement.height,
            border,
            WindowClass::INPUT_OUTPUT,
            screen.root_visual,
            &colours.event_mask(events),
        )?;

        let window = Self {
            id,
            atoms: atoms.reply()?,
            starting_size: Size::new(placement.width.into(), placement.height.into()),
        };
        window.set_names(connection, resources)?;
        let smallest = zoom::smallest_size(natural);
        size_hints(geometry, placement, smallest).set_normal_hints(connection, id)?;
        let state = if resources.is_iconic() {
            WmHintsState::Iconic
        } else {
            WmHintsState::Normal
        };
        WmHints {
            input: Some(true),
            initial_state: Some(state),
            ..WmHints::new()
        }
        .set(connection, id)?;
        let set = |property: xproto::Atom, kind: AtomEnum, values: &[u32]| {
            connection.change_property32(PropMode::REPLACE, id, property, kind, values)
        };
        let atoms = &window.atoms;
        set(
            atoms.WM_PROTOCOLS,
            AtomEnum::ATOM,
            &[atoms.WM_DELETE_WINDOW],
        )?;
        set(atoms._NET_WM_ICON, AtomEnum::CARDINAL, &icon(art))?;
        connection.map_window(id)?;
        connection.flush()?;
        Ok(window)
    }

    fn set_names(
        &self,
        connection: &RustConnection,
        resources: &Resources,
    ) -> Result<(), ConnectionError> {
        let set = |property: xproto::Atom, kind: xproto::Atom, value: &[u8]| {
            connection
                .change_property8(PropMode::REPLACE, self.id, property, kind, value)
                .map(drop)
        };
        let (string, utf8) = (AtomEnum::STRING.into(), self.atoms.UTF8_STRING);
        let icon_name = resources
            .window("iconName", "IconName")
            .unwrap_or(&resources.name);
        let title = resources.window("title", "Title").unwrap_or(icon_name);
        for (icccm_property, ewmh_property, name) in [
            (AtomEnum::WM_NAME, self.atoms._NET_WM_NAME, title),
            (
                AtomEnum::WM_ICON_NAME,
                self.atoms._NET_WM_ICON_NAME,
                icon_name,
            ),
        ] {
            let name = decode(name);
            // The type STRING means Latin-1. Xlib also understands UTF8_STRING in these properties.
            match to_latin1(&name) {
                Some(latin1) => set(icccm_property.into(), string, &latin1)?,
                None => set(icccm_property.into(), utf8, name.as_bytes())?,
            }
            set(ewmh_property, utf8, name.as_bytes())?;
        }
        // Xlib accepts no type but STRING here, so a name outside Latin-1 can only keep its bytes.
        let instance = to_latin1(&decode(&resources.name));
        let instance = instance.as_ref().unwrap_or(&resources.name);
        set(
            AtomEnum::WM_CLASS.into(),
            string,
            &[instance, &b"\0"[..], CLASS.as_bytes(), b"\0"].concat(),
        )?;
        set(
            AtomEnum::WM_CLIENT_MACHINE.into(),
            string,
            &gethostname::gethostname().into_vec(),
        )?;
        // A session manager runs this again, so the arguments keep their exact bytes.
        let command =
            std::env::args_os().flat_map(|argument| argument.into_vec().into_iter().chain([0]));
        set(
            AtomEnum::WM_COMMAND.into(),
            string,
            &command.collect::<Vec<u8>>(),
        )
    }
}

/// Returns `None` if `text` has a character that Latin-1 lacks.
fn to_latin1(text: &str) -> Option<Vec<u8>> {
    text.chars()
        .map(|character| character.try_into().ok())
        .collect()
}

/// Parses a resource's value. Returns the default if it is unset or, with a warning, if it is bad.
fn setting<T: Default>(value: Option<&[u8]>, what: &str, parse: fn(&str) -> Option<T>) -> T {
    let Some(value) = value else {
        return T::default();
    };
    str::from_utf8(value)
        .ok()
        .and_then(parse)
        .unwrap_or_else(|| {
            warn_ignoring(what, value);
            T::default()
        })
}

fn parse_border_width(text: &str) -> Option<u16> {
    text.trim().parse().ok().filter(|&width| width <= 1000)
}

fn size_hints(geometry: Geometry, placement: Placement, smallest: Size) -> WmSizeHints {
    let (width, height) = (placement.width.into(), placement.height.into());
    let source = if geometry.has_size() {
        Specified::UserSpecified
    } else {
        Specified::ProgramSpecified
    };
    WmSizeHints {
        position: geometry.has_position().then_some((
            Specified::UserSpecified,
            placement.x.into(),
            placement.y.into(),
        )),
        size: Some((source, width, height)),
        min_size: Some((
            width.min(smallest.width as i32),
            height.min(smallest.height as i32),
        )),
        win_gravity: Some(placement.gravity),
        ..WmSizeHints::new()
    }
}

/// The icon, a snake beside a strawberry, as `_NET_WM_ICON` holds it: width, height, then ARGB pixels.
fn icon(art: &Art) -> Vec<u32> {
    use Direction::{East, North, West};
    const ZOOM: usize = 2;
    const WIDTH: usize = 2 * SIDE * ZOOM;
    let fruit = Sight::Fruit(FruitKind::Strawberry, Ripeness::Fresh);
    let sights = [
        (0, 0, Sight::Head(North)),
        (1, 0, fruit),
        (0, 1, Sight::Body(North, East)),
        (1, 1, Sight::Tail(West)),
    ];
    let mut pixels = vec![0; WIDTH * WIDTH];
    for (column, row, sight) in sights {
        for (point, colour) in art.sprite(sight).iter().flat_map(|sprite| sprite.pixels()) {
            let (x, y) = (
                (column * SIDE + point.x as usize) * ZOOM,
                (row * SIDE + point.y as usize) * ZOOM,
            );
            for line in pixels.chunks_mut(WIDTH).skip(y).take(ZOOM) {
                line[x..x + ZOOM].fill(0xFF00_0000 | colour.into_storage());
            }
        }
    }
    [vec![WIDTH as u32; 2], pixels].concat()
}
