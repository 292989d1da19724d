//! The bar under the board: the level chooser, the figures and the Quit button.

use std::rc::Rc;

use embedded_graphics::mono_font::iso_8859_1::FONT_6X10;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use replay::Caption;

use super::canvas::{Canvas, Colour, area};
use super::font::Font;
use super::layout::{self, MARGIN};
use super::resources;
use super::theme::{Colours, Theme};
use crate::app::Command;
use crate::game::Level;
use crate::ui::{Figures, Scene};

const BORDER: i32 = 1;
const PADDING: Point = Point::new(4, 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Chooser,
    Start(Level),
    Level,
    Lives,
    Score,
    High,
    Quit,
}

impl Item {
    fn text(self, figures: Figures, high: i64) -> String {
        match self {
            Self::Chooser => "Choose level:".to_owned(),
            Self::Start(level) => level.number().to_string(),
            Self::Level => format!("Level: {}", figures.level),
            Self::Lives => format!("Lives: {}", figures.lives),
            Self::Score => format!("Score:{:7}", figures.score),
            Self::High => format!("High:{high:7}"),
            Self::Quit => "Quit".to_owned(),
        }
    }

    /// By the original's name for it.
    fn resource(self) -> (resources::Widget<'static>, Colours) {
        let named = |name: &'static str, alias: &'static str, class: &'static str| {
            resources::Widget { name, alias, class }
        };
        let label = |name: &'static str| (named(name, "label", "Label"), Colours::LABEL);
        let button = |name: &'static str| (named(name, "button", "Command"), Colours::BUTTON);
        match self {
            Self::Chooser => label("chooseLevel"),
            Self::Start(level) => button(&"12345"[level.number() - 1..level.number()]),
            Self::Level => label("level"),
            Self::Lives => label("round"),
            Self::Score => (named("score", "score", "Label"), Colours::SCORE),
            Self::High => label("highscore"),
            Self::Quit => button("quit"),
        }
    }

    fn is_active(self, playing: bool) -> bool {
        match self {
            Self::Chooser | Self::Start(_) => !playing,
            Self::Level | Self::Lives | Self::Score | Self::High => playing,
            Self::Quit => true,
        }
    }

    fn command(self) -> Option<Command> {
        match self {
            Self::Start(level) => Some(Command::Start(level)),
            Self::Quit => Some(Command::QUIT),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Greyed,
    Plain,
    Hovered,
    Pressed,
}

struct Widget {
    item: Item,
    /// With the border.
    area: Rectangle,
    colours: Colours,
    font: Rc<Font>,
    shown: Option<(String, State)>,
}

pub struct Bar {
    widgets: Vec<Widget>,
    window_size: Size,
    hovered: Option<Item>,
    pressed: Option<Item>,
}

impl Bar {
    /// The font decides the size of everything, as in the original.
    pub fn new(theme: &mut Theme) -> Self {
        let levels = (1..=5).filter_map(Level::new).map(Item::Start);
        let items = [Item::Chooser].into_iter().chain(levels).chain([
            Item::Level,
            Item::Lives,
            Item::Score,
            Item::High,
            Item::Quit,
        ]);
        let below_board = layout::whole_board().top_left
            + layout::whole_board().size
            + Point::new(MARGIN, MARGIN);
        let (mut x, mut tallest) = (MARGIN, 0);
        let widget = |item: Item| {
            let (resource, usual) = item.resource();
            let (font, colours) = (theme.font(resource), theme.colours(Some(resource), usual));
            let height = font.height() + 2 * (PADDING.y + BORDER);
            tallest = tallest.max(height);
            // Zeros for blanks, which are narrower in a proportional font.
            let width = font.width(&item.text(Figures::default(), 0).replace(' ', "0"))
                + 2 * (PADDING.x + BORDER);
            let area = area(x, below_board.y, width, height);
            x += width + MARGIN;
            Widget {
                item,
                area,
                colours,
                font,
                shown: None,
            }
        };
        let widgets = items.map(widget).collect();
        let window_size = Size::new(
            x.max(below_board.x) as u32,
            (below_board.y + tallest + MARGIN) as u32,
        );
        Self {
            widgets,
            window_size,
            hovered: None,
            pressed: None,
        }
    }

    /// What the board and the bar need together.
    pub fn window_size(&self) -> Size {
        self.window_size
    }

    /// `None` when the pointer has left the window.
    pub fn point_at(&mut self, pointer: Option<Point>) {
        let under = |point: Point| {
            self.widgets
                .iter()
                .find(|widget| widget.area.contains(point))
        };
        self.hovered = pointer
            .and_then(under)
            .map(|widget| widget.item)
            .filter(|item| item.command().is_some());
    }

    pub fn press(&mut self, playing: bool) {
        self.pressed = self.hovered.filter(|item| item.is_active(playing));
    }

    /// A click is a press and a release on the same button.
    pub fn release(&mut self) -> Option<Command> {
        self.pressed
            .take()
            .filter(|&item| self.hovered == Some(item))?
            .command()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        // A watcher has no use for the level chooser, and gets the caption in its place.
        let is_covered =
            |widget: &&mut Widget| scene.caption.is_some() && !widget.item.is_active(true);
        let (covered, others): (Vec<&mut Widget>, Vec<&mut Widget>) =
            self.widgets.iter_mut().partition(is_covered);
        if let (Some(caption), [first, .., last]) = (scene.caption, &covered[..]) {
            let end = last.area.bottom_right().unwrap_or_default();
            draw_caption(
                canvas,
                Rectangle::with_corners(first.area.top_left, end),
                first.colours,
                caption,
            );
        }
        for widget in others {
            let is = |other: Option<Item>| other == Some(widget.item);
            let state = match (
                widget.item.is_active(scene.game.is_some()),
                is(self.hovered),
                is(self.pressed),
            ) {
                (false, ..) => State::Greyed,
                (true, false, _) => State::Plain,
                (true, true, false) => State::Hovered,
                (true, true, true) => State::Pressed,
            };
            let look = (widget.item.text(scene.figures, scene.standings.high), state);
            if widget.shown.as_ref() != Some(&look) {
                widget.draw(canvas, &look.0, state);
                widget.shown = Some(look);
            }
        }
    }
}

impl Widget {
    fn draw(&self, canvas: &mut Canvas, mut text: &str, state: State) {
        let font = &self.font;
        let Colours {
            foreground,
            background,
            border,
        } = self.colours;
        let (ink, ground, border) = match state {
            State::Greyed => (
                halfway(foreground, background),
                background,
                halfway(border, background),
            ),
            State::Plain | State::Hovered => (foreground, background, border),
            State::Pressed => (background, foreground, border),
        };
        let inside = self.area.offset(-BORDER);
        canvas.clear(self.area, border);
        canvas.fill(inside, ground);
        if state == State::Hovered {
            canvas.fill(inside, ink);
            canvas.fill(inside.offset(-2), ground);
        }
        // A number too long for its place pushes out the label, not its own digits.
        while font.width(text) > inside.size.width as i32 - 2 * PADDING.x && text.len() > 1 {
            text = &text[1..];
        }
        font.write(canvas, inside.top_left + PADDING, text, ink);
    }
}

fn draw_caption(canvas: &mut Canvas, place: Rectangle, colours: Colours, caption: &Caption) {
    let keys = Caption::KEYS.map(|(_, keys)| keys).join("  ");
    let room = (place.size.width / FONT_6X10.character_size.width) as usize;
    canvas.clear(place, colours.background);
    for (y, line, ink) in [
        (0, caption.line(0), colours.foreground),
        (11, keys, halfway(colours.foreground, colours.border)),
    ] {
        canvas.write(
            place.top_left + Point::new(0, y),
            &format!("{line:.room$}"),
            &FONT_6X10,
            ink,
        );
    }
}

fn halfway(one: Colour, other: Colour) -> Colour {
    Colour::new(
        one.r().midpoint(other.r()),
        one.g().midpoint(other.g()),
        one.b().midpoint(other.b()),
    )
}
