//! Helpers for testing snake4's window on an Xvfb, either without a window manager or under openbox.

use harness::eventually;
use harness::home::Home;
use harness::process::{Finished, Process, Run, latin1};
use harness::xserver::{LARGE, Screenshot, XServer};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, PropMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

// Colours by which the tests recognise things in a screenshot.
pub const SNAKE: u32 = 0x22A83A;
pub const FENCE: u32 = 0x935426;
pub const SPLAT: u32 = 0xE82A2A;
pub const BANNER: u32 = 0x202838;
pub const BUTTON: u32 = 0xBEBEBE;
pub const YELLOW: u32 = 0xFFFF00;

// Keysyms.
pub const HOME: u32 = 0xFF50;
pub const END: u32 = 0xFF57;
pub const ALT_GR: u32 = 0xFE03;
pub const NEXT_LAYOUT: u32 = 0xFE08;
pub const DOWN: u32 = 0xFF54;
pub const PAUSE: u32 = 0xFF13;
pub const ESCAPE: u32 = 0xFF1B;
pub const CAPS_LOCK: u32 = 0xFFE5;
pub const KEYPAD_5: u32 = 0xFFB5;
pub const KEYPAD_DOWN: u32 = 0xFF99;

// The centres of two buttons.
pub const LEVEL_5: (i16, i16) = (236, 582);
pub const QUIT: (i16, i16) = (698, 582);

/// An X server and a scratch home folder.
pub struct Desktop {
    pub server: XServer,
    pub home: Home,
    /// Whether a window manager is running.
    pub managed: bool,
}

/// A running snake4 and its window.
pub struct Game<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    pub window: Window,
}

/// Starts Xvfb with these options. Returns `None` if a tool is missing and the test is skipped.
pub fn without_window_manager(options: &str) -> Option<Desktop> {
    if harness::lacks(&["Xvfb", "openbox", "setxkbmap"]) {
        return None;
    }
    Some(Desktop {
        server: XServer::start(options),
        home: Home::default(),
        managed: false,
    })
}

/// Runs `test` without a window manager, and then under openbox.
pub fn on_both_desktops(test: impl Fn(&Desktop)) {
    for managed in [false, true] {
        let Some(mut desktop) = without_window_manager(LARGE) else {
            return;
        };
        if managed {
            desktop.server.manage(desktop.home.command("openbox"));
        }
        test(&Desktop { managed, ..desktop });
    }
}

impl Desktop {
    /// Starts snake4, and waits only until its window exists.
    pub fn launch(&self, options: &str) -> Game<'_> {
        self.run(&format!("snake4 {options}"))
    }

    /// Like [`Desktop::launch`], for any command line that opens snake4's window.
    pub fn run(&self, line: &str) -> Game<'_> {
        let line = format!("SNAKE4_SEED=1 DISPLAY={} {line}", self.server.display);
        let process = Process::start_piped(&mut self.home.command(&line), "");
        Game {
            desktop: self,
            process,
            window: self.server.game_window(),
        }
    }

    /// Starts snake4, waits for its title screen, and puts the pointer on the board.
    pub fn open(&self, options: &str) -> Game<'_> {
        let game = self.launch(options);
        game.wait_for_title_screen();
        self.server.point_at(game.window, 30, 30);
        game.process.settle();
        game
    }

    /// Loads a keyboard layout, given as the arguments of `setxkbmap`.
    pub fn set_layout(&self, arguments: &str) {
        // The first XTEST key makes the server switch keyboards, which would reset the layout.
        self.server.press('x');
        let line = format!("setxkbmap -display {} {arguments}", self.server.display);
        self.home.command(&line).succeed();
    }

    /// Presses `key` while `modifier` is held down.
    pub fn press_with(&self, modifier: u32, key: impl Into<u32> + Copy) {
        self.server.set_key(modifier, true);
        self.server.press(key);
        self.server.set_key(modifier, false);
    }

    /// Loads resources into the server, as `xrdb` does.
    pub fn set_resources(&self, resources: &str) {
        let XServer {
            connection, root, ..
        } = &self.server;
        let set = connection.change_property8(
            PropMode::REPLACE,
            *root,
            AtomEnum::RESOURCE_MANAGER,
            AtomEnum::STRING,
            resources.as_bytes(),
        );
        set.unwrap().check().unwrap();
    }

    /// Opens a white window on top of the others.
    pub fn cover(&self) -> Window {
        let XServer {
            connection, root, ..
        } = &self.server;
        let (id, look) = (
            connection.generate_id().unwrap(),
            CreateWindowAux::new()
                .background_pixel(0xFFFFFF)
                .override_redirect(1),
        );
        connection
            .create_window(
                0,
                id,
                *root,
                50,
                50,
                1000,
                900,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &look,
            )
            .unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        id
    }
}

impl Game<'_> {
    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Screenshot) -> bool) -> Screenshot {
        self.desktop.server.wait_until(self.window, what, holds)
    }

    pub fn picture(&self) -> Screenshot {
        self.wait_until("a picture", |_| true)
    }

    pub fn click(&self, (x, y): (i16, i16)) {
        self.desktop.server.click(self.window, x, y);
    }

    pub fn wait_for_title_screen(&self) {
        self.wait_until("the fence", |picture| picture.pixels.contains(&FENCE));
    }

    pub fn wait_for_new_snake(&self) {
        self.wait_until("a new snake", |picture| {
            (29..34)
                .map(|x| has_snake(picture, x, 23))
                .eq([false, true, true, true, false])
        });
    }

    /// Steers a new snake into the bottom fence. `key` must be one that turns south.
    pub fn lose_a_life(&self, key: u32) {
        self.wait_for_new_snake();
        self.desktop.server.press(key);
        self.wait_until("a splat on the fence", |picture| {
            cell(picture, 32, 46).contains(&SPLAT)
        });
    }

    pub fn wait_for_pause(&self, paused: bool) {
        self.wait_until("the pause banner to come or go", |picture| {
            picture.pixels.contains(&BANNER) == paused
        });
    }

    /// A property of the window, read as Latin-1.
    pub fn text(&self, property: &str) -> String {
        latin1(&self.desktop.server.property(self.window, property))
    }

    /// Ends the game with SIGTERM.
    pub fn quit(self) -> Finished {
        self.process.signal(libc::SIGTERM);
        self.finish()
    }

    /// Waits until the process has ended and its window is gone.
    pub fn finish(self) -> Finished {
        let (server, finished) = (&self.desktop.server, self.process.finish());
        eventually(|| {
            server
                .property(self.window, "WM_CLASS")
                .is_empty()
                .then_some(())
        })
        .unwrap();
        finished
    }
}

/// The pixels of a cell of the board, in an unscaled window.
pub fn cell(picture: &Screenshot, x: usize, y: usize) -> Vec<u32> {
    picture.part(4 + 12 * x, 4 + 12 * y, 12, 12)
}

pub fn has_snake(picture: &Screenshot, x: usize, y: usize) -> bool {
    cell(picture, x, y)
        .iter()
        .filter(|&&pixel| pixel == SNAKE)
        .count()
        > 20
}

pub fn score_label(picture: &Screenshot) -> Vec<u32> {
    picture.part(423, 573, 125, 19)
}

/// The pixels of a screenshot at twice its width and height.
pub fn doubled(small: &Screenshot) -> Vec<u32> {
    small
        .pixels
        .chunks(small.width)
        .flat_map(|row| [row, row])
        .flatten()
        .flat_map(|&pixel| [pixel; 2])
        .collect()
}
