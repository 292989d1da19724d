//! The X11 front end.
//!
//! `board`, `title` and `bar` draw on a `canvas` in memory, always at the same size. `painter` then
//! sends the changed parts, and a game's changed cells, to the X server, scaled to fit the window.

mod art;
mod bar;
mod board;
mod canvas;
mod connect;
mod font;
mod geometry;
mod keyboard;
mod layout;
mod painter;
mod panel;
mod pixels;
mod resource_files;
mod resources;
mod server;
mod status;
mod theme;
mod title;
mod toplevel;
mod work_area;
mod zoom;

use std::fmt::Display;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use common::error::{Error, Result, reason};
use common::process::signals::{Signal, Signals, Wake};
use common::process::{environment, output};
use common::terminal::event;
use embedded_graphics::prelude::Size;
use embedded_graphics::primitives::Rectangle;
use replay::{Control, Ending};
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{CreateWindowAux, KeyPressEvent, NotifyMode};

pub use connect::connect;
#[cfg(any(test, fuzzing))]
pub use geometry::Geometry;
pub use resources::Resources;
pub use server::Server;

use crate::app::Command;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;
use art::Art;
use bar::Bar;
use board::Board;
use canvas::Canvas;
use keyboard::Keyboard;
use painter::Painter;
use pixels::PixelValues;
use resources::WidgetName;
use status::StatusLine;
use theme::{Colours, Theme};
use toplevel::TopLevel;
use zoom::Zoom;

const LEFT_BUTTON: u8 = 1;
/// The desktop grabs the keyboard for a moment when a key of its own is pressed, such as a volume key.
/// A longer grab, as for a menu or a screen lock, counts as losing the focus.
const LONGEST_GRAB: Duration = Duration::from_millis(500);

const BOARD: WidgetName = WidgetName {
    name: "board",
    alias: "board",
    class: "Core",
};

/// What the user did. Keys are left undecoded, because they mean one thing in a game and another
/// in a replay.
enum UserInput {
    Key(KeyPressEvent),
    Command(Command),
}

/// The game's window, with its connection to the X server.
pub struct Window<'a> {
    server: Server,
    signals: &'a mut Signals,
    top_level: TopLevel,
    keyboard: Keyboard,
    painter: Painter,
    canvas: Canvas,
    art: Art,
    board: Board,
    bar: Bar,
    /// Only the windows of the replay program have any.
    status_lines: Vec<StatusLine>,
    /// Whether the first Expose event has come. The server would discard anything drawn before it.
    exposed: bool,
    /// When another program grabbed the keyboard, if it still has it and the game has not been told.
    grabbed_at: Option<Instant>,
}

impl<'a> Window<'a> {
    /// Creates and maps the window. The error is a message for the user.
    pub fn open(
        server: Server,
        x_options: &XOptions,
        status_lines: usize,
        signals: &'a mut Signals,
    ) -> Result<Self> {
        signals.watch_connection(server.connection.stream().as_fd())?;
        Self::create(server, x_options, status_lines, signals)
            .map_err(|error| format!("Error: Can't open the window: {}", reason(error)).into())
    }

    fn create(
        server: Server,
        x_options: &XOptions,
        status_lines: usize,
        signals: &'a mut Signals,
    ) -> Result<Self, ReplyOrIdError> {
        let user_resources = resource_files::load_all(server.resources()?);
        let resources = Resources::new(
            x_options,
            &user_resources,
            environment::variable("RESOURCE_NAME"),
        );
        let mut theme = Theme::new(&server, &resources);
        let frame = theme.colours(None, Colours::LABEL);
        let board_background = theme.colours(Some(BOARD), Colours::LABEL).background;
        let art = Art::load();
        let bar = Bar::new(&mut theme);
        let mut size = bar.window_size();
        let add_line = |_| {
            let line = StatusLine::new(size, frame);
            size.height += StatusLine::HEIGHT;
            line
        };
        let status_lines = (0..status_lines).map(add_line).collect();
        let keyboard = Keyboard::load(&server.connection)?;
        let mut pixels = PixelValues::of(&server);
        let colours = CreateWindowAux::new()
            .background_pixel(pixels.value(&server, frame.background)?)
            .border_pixel(pixels.value(&server, frame.border)?);
        let top_level = TopLevel::create(&server, &resources, size, colours, &art)?;
        let zoom = Zoom::fitting(size, top_level.starting_size);
        let painter = Painter::new(&server, top_level.id, pixels, board_background, zoom)?;
        let mut canvas = Canvas::new(size, frame.background);
        let board = Board::new(&mut canvas, board_background);
        Ok(Self {
            server,
            signals,
            top_level,
            keyboard,
            painter,
            canvas,
            art,
            board,
            bar,
            status_lines,
            exposed: false,
            grabbed_at: None,
        })
    }

    fn point_at(&mut self, x: i16, y: i16) {
        self.bar
            .point_at(Some(self.painter.zoom.on_canvas(x.into(), y.into())));
    }

    /// Waits for the user. Returns `None` at the deadline, or when the window may need redrawing.
    fn wait_for(&mut self, playing: bool, deadline: Option<Instant>) -> Result<Option<UserInput>> {
        match self.next_input(playing, deadline) {
            // The watchdog closed the connection, so that a stuck server cannot delay the signal.
            Err(_) if self.signals.is_ending() => {
                Ok(Some(UserInput::Command(Command::Leave(Ending::Signal))))
            }
            input => input.map_err(lost),
        }
    }

    fn next_input(
        &mut self,
        playing: bool,
        deadline: Option<Instant>,
    ) -> Result<Option<UserInput>, ReplyError> {
        let mut handled_any = false;
        loop {
            // x11rb may have buffered events already, and polling the socket would not report those.
            while let Some(event) = self.server.connection.poll_for_event()? {
                if let Some(input) = self.handle(event, playing)? {
                    return Ok(Some(input));
                }
                handled_any = true;
            }
            if handled_any {
                return Ok(None);
            }
            match self
                .signals
                .wait(self.server.connection.stream().as_fd(), deadline)
            {
                Wake::Readable | Wake::Resize => {}
                Wake::Timeout => return Ok(None),
                Wake::Signal(signal) => return Ok(Some(UserInput::Command(leave_for(signal)))),
                Wake::Suspend => {
                    // Ctrl-Z pauses the game, just as losing the focus does.
                    let command = match self.signals.suspend() {
                        Some(signal) => leave_for(signal),
                        None => Command::Focus(false),
                    };
                    return Ok(Some(UserInput::Command(command)));
                }
            }
        }
    }

    /// Updates the window's state from one event, and returns the user's input if it holds any.
    fn handle(&mut self, event: Event, playing: bool) -> Result<Option<UserInput>, ReplyError> {
        let command = |command: Option<Command>| Ok(command.map(UserInput::Command));
        match event {
            Event::Expose(exposed) => {
                let (x, y) = (i32::from(exposed.x), i32::from(exposed.y));
                let (width, height) = (i32::from(exposed.width), i32::from(exposed.height));
                let zoom = self.painter.zoom;
                let area = Rectangle::with_corners(
                    zoom.on_canvas(x, y),
                    zoom.on_canvas(x + width, y + height),
                );
                // In a small window, one pixel also shows its neighbours on the canvas.
                self.canvas.damage(area.offset(2));
                self.exposed = true;
            }
            Event::ConfigureNotify(window) => {
                let size = Size::new(window.width.into(), window.height.into());
                self.painter.resize(&self.server, &mut self.canvas, size)?
            }
            Event::KeyPress(key) => return Ok(Some(UserInput::Key(key))),
            Event::KeyRelease(key) => self.keyboard.release(&key),
            Event::MappingNotify(_) | Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                self.keyboard = Keyboard::load(&self.server.connection)?
            }
            Event::MotionNotify(pointer) => self.point_at(pointer.event_x, pointer.event_y),
            Event::EnterNotify(pointer) => self.point_at(pointer.event_x, pointer.event_y),
            Event::LeaveNotify(_) => self.bar.point_at(None),
            Event::ButtonPress(button) if button.detail == LEFT_BUTTON => {
                self.point_at(button.event_x, button.event_y);
                self.bar.press(playing);
            }
            Event::ButtonRelease(button) if button.detail == LEFT_BUTTON => {
                self.point_at(button.event_x, button.event_y);
                return command(self.bar.release());
            }
            Event::FocusOut(focus) => match focus.mode {
                NotifyMode::GRAB => self.grabbed_at = Some(Instant::now()),
                // A window that has the pointer gets this just before it gets the keyboard back.
                NotifyMode::UNGRAB => {}
                _ => return command(Some(Command::Focus(false))),
            },
            Event::FocusIn(focus) if focus.mode != NotifyMode::GRAB => {
                self.grabbed_at = None;
                return command(Some(Command::Focus(true)));
            }
            Event::ClientMessage(message) => {
                let atoms = &self.top_level.atoms;
                let is_close = message.type_ == atoms.WM_PROTOCOLS
                    && message.data.as_data32()[0] == atoms.WM_DELETE_WINDOW;
                return command(is_close.then_some(Command::QUIT));
            }
            Event::DestroyNotify(_) => return command(Some(Command::QUIT)),
            _ => {}
        }
        Ok(None)
    }
}

impl Drop for Window<'_> {
    /// Closes the watchdog's copy of the connection, which would keep the window on the screen.
    fn drop(&mut self) {
        self.signals.unwatch_connection();
    }
}

impl FrontEnd for Window<'_> {
    fn show(&mut self, scene: Scene) -> Result<()> {
        let tiles = self.board.draw(&mut self.canvas, &self.art, scene);
        self.bar.draw(&mut self.canvas, scene);
        status::draw(&mut self.status_lines, &mut self.canvas, scene);
        if !self.exposed {
            return Ok(());
        }
        match (self.painter).send(&self.server, &mut self.canvas, &self.art, tiles) {
            // The watchdog closed the connection after a signal. The next wait reports that signal.
            Err(_) if self.signals.is_ending() => Ok(()),
            sent => sent.map_err(lost),
        }
    }

    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>> {
        let playing = scene.game.is_some();
        Ok(match self.wait_for(playing, Some(deadline))? {
            Some(UserInput::Key(key)) => self.keyboard.press(&key, playing),
            Some(UserInput::Command(command)) => Some(command),
            None => (self.grabbed_at)
                .take_if(|start| start.elapsed() > LONGEST_GRAB)
                .map(|_| Command::Focus(false)),
        })
    }

    fn wait_for_control(&mut self, deadline: Option<Instant>) -> Result<Option<Control>> {
        Ok(match self.wait_for(true, deadline)? {
            Some(UserInput::Key(key)) => self.keyboard.control(&key),
            Some(UserInput::Command(Command::Leave(_))) => Some(Control::Quit),
            _ => None,
        })
    }

    fn announce(&mut self, line: &str) {
        output::print(format!("{line}\n")).unwrap_or_else(output::warn);
    }

    fn is_stalled(&self) -> bool {
        output::would_block(self.server.connection.stream().as_fd())
    }
}

fn leave_for(signal: Signal) -> Command {
    Command::Leave(Ending::by(event::Event::Signal(signal)))
}

fn lost(error: impl Display) -> Error {
    format!(
        "Error: lost the connection to the X server: {}",
        reason(error)
    )
    .into()
}
