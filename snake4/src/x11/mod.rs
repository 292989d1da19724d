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

use common::signals::{Signals, Wake};
use common::{environment, output};
use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{CreateWindowAux, NotifyDetail, NotifyMode};

#[cfg(any(test, fuzzing))]
pub use geometry::Geometry;
pub use resources::Resources;
pub use server::Server;

use crate::app::{App, Command};
use crate::session::FrontEnd;
use crate::standings::Standings;
use crate::toolkit::ToolkitOptions;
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
        toolkit: &ToolkitOptions,
        signals: &'a mut Signals,
    ) -> Result<Self, String> {
        signals.watch_connection(server.connection.stream().as_fd())?;
        Self::create(server, toolkit, signals)
            .map_err(|error| format!("Error: Can't open the window: {error}"))
    }

    fn create(
        server: Server,
        toolkit: &ToolkitOptions,
        signals: &'a mut Signals,
    ) -> Result<Self, ReplyOrIdError> {
        let users = resource_files::gather(server.resources()?);
        let resources = Resources::new(toolkit, &users, environment::variable("RESOURCE_NAME"));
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

    fn next_command(
        &mut self,
        app: &App,
        deadline: Instant,
    ) -> Result<Option<Command>, ReplyError> {
        let mut handled_any = false;
        loop {
            // The connection may hold events that its socket no longer shows.
            while let Some(event) = self.server.connection.poll_for_event()? {
                if let Some(command) = self.handle(event, app)? {
                    return Ok(Some(command));
                }
                handled_any = true;
            }
            if handled_any {
                return Ok(None);
            }
            match self
                .signals
                .wait(self.server.connection.stream().as_fd(), Some(deadline))
            {
                Wake::Readable | Wake::Resize => {}
                Wake::Timeout => return Ok(None),
                Wake::Signal(_) => return Ok(Some(Command::Quit)),
                Wake::Suspend => {
                    let ending = self.signals.suspend();
                    return Ok(Some(
                        ending.map_or(Command::Focus(false), |_| Command::Quit),
                    ));
                }
            }
        }
    }

    fn handle(&mut self, event: Event, app: &App) -> Result<Option<Command>, ReplyError> {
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
            Event::KeyPress(key) => return Ok(self.keyboard.press(&key, app.game().is_some())),
            Event::KeyRelease(key) => self.keyboard.release(&key),
            Event::MappingNotify(_) | Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => {
                self.keyboard = Keyboard::load(&self.server.connection)?
            }
            Event::MotionNotify(pointer) => self.point_at(pointer.event_x, pointer.event_y),
            Event::EnterNotify(pointer) => self.point_at(pointer.event_x, pointer.event_y),
            Event::LeaveNotify(_) => self.bar.point_at(None),
            Event::ButtonPress(button) if button.detail == LEFT_BUTTON => {
                self.point_at(button.event_x, button.event_y);
                self.bar.press(app);
            }
            Event::ButtonRelease(button) if button.detail == LEFT_BUTTON => {
                self.point_at(button.event_x, button.event_y);
                return Ok(self.bar.release());
            }
            // A passing grab, as for a volume key, is no loss of the focus.
            Event::FocusOut(focus)
                if focus.mode != NotifyMode::GRAB && focus.detail != NotifyDetail::INFERIOR =>
            {
                return Ok(Some(Command::Focus(false)));
            }
            Event::FocusIn(_) => return Ok(Some(Command::Focus(true))),
            Event::ClientMessage(message) => {
                let atoms = &self.top_level.atoms;
                let is_close = message.type_ == atoms.WM_PROTOCOLS
                    && message.data.as_data32()[0] == atoms.WM_DELETE_WINDOW;
                return Ok(is_close.then_some(Command::Quit));
            }
            Event::DestroyNotify(_) => return Ok(Some(Command::Quit)),
            _ => {}
        }
        Ok(None)
    }
}

impl FrontEnd for Window<'_> {
    fn show(&mut self, app: &App, standings: &Standings) -> Result<(), String> {
        self.board.draw(&mut self.canvas, app, standings);
        self.bar.draw(&mut self.canvas, app, standings.high);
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

    fn wait(&mut self, app: &App, deadline: Instant) -> Result<Option<Command>, String> {
        match self.next_command(app, deadline) {
            Err(_) if self.signals.is_ending() => Ok(Some(Command::Quit)),
            command => command.map_err(lost),
        }
    }

    fn announce(&mut self, line: &str) {
        output::print(format!("{line}\n")).unwrap_or_else(output::warn);
    }

    fn is_stalled(&self) -> bool {
        output::would_block(self.server.connection.stream().as_fd())
    }
}

fn lost(error: impl Display) -> String {
    format!("Error: lost the connection to the X server: {error}")
}
