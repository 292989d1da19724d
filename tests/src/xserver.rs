//! Starts an Xvfb for one test, sends it key and pointer events, and takes screenshots.

use std::io::{BufRead, BufReader};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, ImageFormat, MapState, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::{DefaultStream, RustConnection};

use crate::eventually;
use crate::process::Process;

/// Xvfb's options for a screen that holds snake4's window at twice its size.
pub const LARGE: &str = "-screen 0 1600x1300x24";

/// A running Xvfb, which is stopped when this is dropped.
pub struct XServer {
    /// The value for `DISPLAY`, such as `:1`.
    pub display: String,
    /// The test's own connection.
    pub connection: RustConnection,
    /// The root window.
    pub root: Window,
    /// The Xvfb process.
    pub process: Process,
    window_manager: Option<Process>,
}

/// The contents of a window.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    /// The number of pixels in a row.
    pub width: usize,
    /// The pixels as `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

impl Screenshot {
    /// One pixel.
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The pixels of a rectangle, row by row.
    pub fn part(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u32> {
        (y..y + height)
            .flat_map(|y| (x..x + width).map(move |x| self.at(x, y)))
            .collect()
    }
}

impl XServer {
    /// Starts Xvfb on a free display number. `options` are separated by single spaces.
    pub fn start(options: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"])
            .args(options.split(' '));
        let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(
            ":{}",
            number.trim().parse::<u16>().expect("Xvfb should start")
        );
        // The abstract socket exists even with `-nolisten unix`.
        let name =
            SocketAddr::from_abstract_name(format!("/tmp/.X11-unix/X{}", &display[1..])).unwrap();
        let (stream, _) =
            DefaultStream::from_unix_stream(UnixStream::connect_addr(&name).unwrap()).unwrap();
        let connection = RustConnection::connect_to_stream(stream, 0).unwrap();
        let root = connection.setup().roots[0].root;
        Self {
            display,
            connection,
            root,
            process,
            window_manager: None,
        }
    }

    /// Starts the window manager with the command `openbox`, and waits until it is ready.
    pub fn manage(&mut self, mut openbox: Command) {
        self.window_manager = Some(Process::start(
            openbox
                .env("DISPLAY", &self.display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        ));
        eventually(|| self.numbers(self.root, "_NET_SUPPORTING_WM_CHECK").pop())
            .expect("openbox should start");
        self.window_manager.as_ref().unwrap().settle();
    }

    /// The atom with this name.
    pub fn atom(&self, name: &str) -> xproto::Atom {
        self.connection
            .intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    }

    /// The bytes of a property. They are empty if the property or the window does not exist.
    pub fn property(&self, window: Window, name: &str) -> Vec<u8> {
        let cookie =
            self.connection
                .get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1 << 20);
        cookie
            .unwrap()
            .reply()
            .map(|reply| reply.value)
            .unwrap_or_default()
    }

    /// A property that holds 32-bit numbers.
    pub fn numbers(&self, window: Window, name: &str) -> Vec<u32> {
        self.property(window, name)
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_ne_bytes)
            .collect()
    }

    /// Waits for a window of class `Snake4`, which need not be mapped.
    pub fn game_window(&self) -> Window {
        eventually(|| self.search(self.root)).expect("snake4 should open a window")
    }

    fn search(&self, window: Window) -> Option<Window> {
        if self.property(window, "WM_CLASS").ends_with(b"\0Snake4\0") {
            return Some(window);
        }
        let children = self
            .connection
            .query_tree(window)
            .unwrap()
            .reply()
            .ok()?
            .children;
        children.into_iter().find_map(|child| self.search(child))
    }

    /// Whether the window and all its ancestors are mapped.
    pub fn is_viewable(&self, window: Window) -> bool {
        self.connection
            .get_window_attributes(window)
            .unwrap()
            .reply()
            .unwrap()
            .map_state
            == MapState::VIEWABLE
    }

    /// The window's position, size and border width.
    pub fn geometry(&self, window: Window) -> xproto::GetGeometryReply {
        self.connection
            .get_geometry(window)
            .unwrap()
            .reply()
            .unwrap()
    }

    /// Takes a screenshot. Returns `None` while the window is not wholly on the screen.
    pub fn screenshot(&self, window: Window) -> Option<Screenshot> {
        let xproto::GetGeometryReply { width, height, .. } = self.geometry(window);
        let image = self
            .connection
            .get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width, height, !0)
            .unwrap()
            .reply()
            .ok()?;
        let pixels = image
            .data
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u32::from_ne_bytes(bytes) & 0xFF_FFFF);
        Some(Screenshot {
            width: width.into(),
            pixels: pixels.collect(),
        })
    }

    /// The colour of a pixel on an 8-bit screen, looked up in the default colour map.
    pub fn colour_at(&self, window: Window, x: i16, y: i16) -> Option<u32> {
        let image = self
            .connection
            .get_image(ImageFormat::Z_PIXMAP, window, x, y, 1, 1, !0)
            .ok()?
            .reply()
            .ok()?;
        let map = self.connection.setup().roots[0].default_colormap;
        let colour = self
            .connection
            .query_colors(map, &[image.data[0].into()])
            .ok()?
            .reply()
            .ok()?
            .colors[0];
        Some(
            [colour.red, colour.green, colour.blue]
                .into_iter()
                .fold(0, |rgb, part| rgb << 8 | u32::from(part >> 8)),
        )
    }

    /// Waits for a screenshot of which `holds` is true. `what` describes it if the wait fails.
    #[track_caller]
    pub fn wait_until(
        &self,
        window: Window,
        what: &str,
        holds: impl Fn(&Screenshot) -> bool,
    ) -> Screenshot {
        eventually(|| self.screenshot(window).filter(&holds))
            .unwrap_or_else(|| panic!("waited in vain for {what}"))
    }

    /// Moves the pointer to a point in the window.
    pub fn point_at(&self, window: Window, x: i16, y: i16) {
        let place = self
            .connection
            .translate_coordinates(window, self.root, x, y)
            .unwrap()
            .reply()
            .unwrap();
        self.fake(xproto::MOTION_NOTIFY_EVENT, 0, (place.dst_x, place.dst_y));
    }

    /// Presses or releases the left mouse button.
    pub fn set_button(&self, down: bool) {
        let event = if down {
            xproto::BUTTON_PRESS_EVENT
        } else {
            xproto::BUTTON_RELEASE_EVENT
        };
        self.fake(event, 1, (0, 0));
    }

    /// Clicks the left mouse button at a point in the window.
    pub fn click(&self, window: Window, x: i16, y: i16) {
        self.point_at(window, x, y);
        self.set_button(true);
        self.set_button(false);
    }

    /// Presses or releases the key that has `keysym`. It does not add Shift if the keysym needs it.
    pub fn set_key(&self, keysym: impl Into<u32>, down: bool) {
        let (keysym, setup) = (keysym.into(), self.connection.setup());
        let count = setup.max_keycode - setup.min_keycode + 1;
        let mapping = self
            .connection
            .get_keyboard_mapping(setup.min_keycode, count)
            .unwrap()
            .reply()
            .unwrap();
        let mut keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.into());
        let index = keys
            .position(|key| key[..2].contains(&keysym))
            .expect("the keyboard should have the key");
        let event = if down {
            xproto::KEY_PRESS_EVENT
        } else {
            xproto::KEY_RELEASE_EVENT
        };
        self.fake(event, setup.min_keycode + index as u8, (0, 0));
    }

    /// Presses and releases a key.
    pub fn press(&self, keysym: impl Into<u32> + Copy) {
        self.set_key(keysym, true);
        self.set_key(keysym, false);
        // Another press in the same millisecond as this release would look like auto-repeat.
        std::thread::sleep(Duration::from_millis(10));
    }

    /// Presses and releases the key with this code, whatever it types.
    pub fn press_code(&self, code: u8) {
        for event in [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT] {
            self.fake(event, code, (0, 0));
        }
    }

    fn fake(&self, event: u8, detail: u8, (x, y): (i16, i16)) {
        self.connection
            .xtest_fake_input(event, detail, 0, self.root, x, y, 0)
            .unwrap()
            .check()
            .unwrap();
    }
}

impl Drop for XServer {
    /// Sends SIGTERM rather than SIGKILL, so that Xvfb removes its socket.
    fn drop(&mut self) {
        if self.process.status().is_none() {
            self.process.signal(libc::SIGTERM);
            eventually(|| self.process.status());
        }
    }
}
