//! The X11 front end. Everything is drawn on a canvas at its natural size, and scaled on the way out.

mod art;
mod bar;
mod board;
mod canvas;
mod font;
mod geometry;
mod keyboard;
mod layout;
mod painter;
mod pixels;
mod resource_files;
mod resources;
mod server;
mod theme;
mod title;
mod toplevel;
mod zoom;

use std::fmt::Display;
use std::os::fd::AsFd;
use std::time::Instant;

use common::input::{self, Input};
use common::recording::Ending;
use common::signals::{Signal, Signals, Wake};
use common::{environment, output};
use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{CreateWindowAux, KeyPressEvent, NotifyDetail, NotifyMode};

#[cfg(any(test, fuzzing))]
pub use geometry::Geometry;
pub use resources::Resources;
pub use server::Server;

use crate::app::Command;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;
use bar::Bar;
use board::Board;
use canvas::Canvas;
use keyboard::Keyboard;
use painter::Painter;
use pixels::Pixels;
use resources::Widget;
use theme::{Colours, Theme};
use toplevel::TopLevel;
use zoom::Zoom;

const LEFT_BUTTON: u8 = 1;

const BOARD: Widget = Widget {
    name: "board",
    alias: "board",
    class: "Core",
};

/// A key means one thing to a player and another to a watcher; everything else is the same to both.
enum Happening {
    Key(KeyPressEvent),
    Command(Command),
}

pub struct Window<'a> {
    server: Server,
    signals: &'a mut Signals,
    top_level: TopLevel,
    keyboard: Keyboard,
    painter: Painter,
    canvas: Canvas,
    board: Board,
    bar: Bar,
    /// Until then nothing is sent, because it would only have to be sent again.
    exposed: bool,
}

impl<'a> Window<'a> {
    pub fn open(
        server: Server,
        x_options: &XOptions,
        signals: &'a mut Signals,
    ) -> Result<Self, String> {
        signals.watch_connection(server.connection.stream().as_fd())?;
        Self::create(server, x_options, signals)
            .map_err(|error| format!("Error: Can't open the window: {error}"))
    }

    fn create(
        server: Server,
        x_options: &XOptions,
        signals: &'a mut Signals,
    ) -> Result<Self, ReplyOrIdError> {
        let users = resource_files::gather(server.resources()?);
        let resources = Resources::new(x_options, &users, environment::variable("RESOURCE_NAME"));
        let mut theme = Theme::new(&server, &resources);
        let [frame, ground] =
            [None, Some(BOARD)].map(|widget| theme.colours(widget, Colours::LABEL));
        let (board, bar) = (Board::new(ground.background), Bar::new(&mut theme));
        let keyboard = Keyboard::load(&server.connection)?;
        let mut pixels = Pixels::of(&server);
        let colours = CreateWindowAux::new()
            .background_pixel(pixels.value(&server, frame.background)?)
            .border_pixel(pixels.value(&server, frame.border)?);
        let top_level =
            TopLevel::create(&server, &resources, bar.window_size(), colours, &board.art)?;
        let painter = Painter::new(&server, top_level.id, pixels, ground.background)?;
        let canvas = Canvas::new(bar.window_size(), frame.background);
        Ok(Self {
            server,
            signals,
            top_level,
            keyboard,
            painter,
            canvas,
            board,
            bar,
            exposed: false,
        })
    }

    fn zoom(&self) -> Zoom {
        Zoom::fitting(self.canvas.size(), self.top_level.size)
    }

    fn point_at(&mut self, x: i16, y: i16) {
        self.bar
            .point_at(Some(self.zoom().on_canvas(x.into(), y.into())));
    }

    fn wait_for(
        &mut self,
        playing: bool,
        deadline: Option<Instant>,
    ) -> Result<Option<Happening>, String> {
        match self.next_happening(playing, deadline) {
            Err(_) if self.signals.is_ending() => {
                Ok(Some(Happening::Command(Command::Leave(Ending::Signal))))
            }
            happening => happening.map_err(lost),
        }
    }

    fn next_happening(
        &mut self,
        playing: bool,
        deadline: Option<Instant>,
    ) -> Result<Option<Happening>, ReplyError> {
        let mut handled_any = false;
        loop {
            // The connection may hold events that its socket no longer shows.
            while let Some(event) = self.server.connection.poll_for_event()? {
                if let Some(happening) = self.handle(event, playing)? {
                    return Ok(Some(happening));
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
                Wake::Signal(signal) => return Ok(Some(Happening::Command(leave_for(signal)))),
                Wake::Suspend => {
                    let ending = self.signals.suspend();
                    return Ok(Some(Happening::Command(
                        ending.map_or(Command::Focus(false), leave_for),
                    )));
                }
            }
        }
    }

    fn handle(&mut self, event: Event, playing: bool) -> Result<Option<Happening>, ReplyError> {
        let command = |command: Option<Command>| Ok(command.map(Happening::Command));
        match event {
            Event::Expose(exposed) => {
                let corner = Point::new(exposed.x.into(), exposed.y.into());
                let opposite = corner + Size::new(exposed.width.into(), exposed.height.into());
                let [corner, opposite] =
                    [corner, opposite].map(|point| self.zoom().on_canvas(point.x, point.y));
                self.canvas
                    .resend(Rectangle::with_corners(corner, opposite).offset(2));
                self.exposed = true;
            }
            // The server clears a resized window and exposes all of it.
            Event::ConfigureNotify(now) => {
                self.top_level.size = Size::new(now.width.into(), now.height.into())
            }
            Event::KeyPress(key) => return Ok(Some(Happening::Key(key))),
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
            // A passing grab, as for a volume key, is no loss of the focus.
            Event::FocusOut(focus)
                if focus.mode != NotifyMode::GRAB && focus.detail != NotifyDetail::INFERIOR =>
            {
                return command(Some(Command::Focus(false)));
            }
            Event::FocusIn(_) => return command(Some(Command::Focus(true))),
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

impl FrontEnd for Window<'_> {
    fn show(&mut self, scene: Scene) -> Result<(), String> {
        self.board.draw(&mut self.canvas, scene);
        self.bar.draw(&mut self.canvas, scene);
        if !self.exposed {
            return Ok(());
        }
        let zoom = self.zoom();
        match self.painter.send(&self.server, &mut self.canvas, zoom) {
            // A signal has cut the connection to a stuck server, and the next wait will say so.
            Err(_) if self.signals.is_ending() => Ok(()),
            sent => sent.map_err(lost),
        }
    }

    fn wait(&mut self, scene: Scene, deadline: Instant) -> Result<Option<Command>, String> {
        let playing = scene.game.is_some();
        Ok(self
            .wait_for(playing, Some(deadline))?
            .and_then(|happening| match happening {
                Happening::Key(key) => self.keyboard.press(&key, playing),
                Happening::Command(command) => Some(command),
            }))
    }

    fn wait_for_input(&mut self, deadline: Option<Instant>) -> Result<Input, String> {
        let input = match self.wait_for(true, deadline)? {
            Some(Happening::Key(key)) => self.keyboard.input(&key),
            Some(Happening::Command(Command::Leave(_))) => {
                Some(Input::Event(input::Event::EndOfInput))
            }
            _ => None,
        };
        Ok(input.unwrap_or(Input::Event(input::Event::Timeout)))
    }

    fn announce(&mut self, line: &str) {
        output::print(format!("{line}\n")).unwrap_or_else(output::warn);
    }

    fn is_stalled(&self) -> bool {
        output::would_block(self.server.connection.stream().as_fd())
    }
}

fn leave_for(signal: Signal) -> Command {
    Command::Leave(Ending::by(input::Event::Signal(signal)))
}

fn lost(error: impl Display) -> String {
    format!("Error: lost the connection to the X server: {error}")
}
