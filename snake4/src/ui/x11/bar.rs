//! The bar under the board: the level chooser, the figures and the Quit button.

use std::rc::Rc;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::canvas::{Canvas, Colour, area};
use super::font::Font;
use super::layout::{self, MARGIN};
use super::resources::WidgetName;
use super::theme::{Colours, Theme};
use crate::app::Command;
use crate::game::Level;
use crate::ui::Scene;

const BORDER: i32 = 1;
const PADDING: Point = Point::new(4, 2);

/// A label or a button in the bar.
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
    /// Every item, from left to right.
    fn all() -> Vec<Self> {
        let mut items = vec![Self::Chooser];
        items.extend((1..=5).filter_map(Level::new).map(Self::Start));
        items.extend([
            Self::Level,
            Self::Lives,
            Self::Score,
            Self::High,
            Self::Quit,
        ]);
        items
    }

    /// The figure that the item shows, or 0 if it has none.
    fn value(self, scene: Scene) -> i64 {
        match (self, scene.latest_game) {
            (Self::Level, Some(game)) => game.level().number() as i64,
            (Self::Lives, Some(game)) => game.lives().into(),
            (Self::Score, Some(game)) => game.score(),
            (Self::High, _) => scene.standings.high,
            _ => 0,
        }
    }

    fn text(self, value: i64) -> String {
        match self {
            Self::Chooser => "Choose level:".to_owned(),
            Self::Start(level) => level.number().to_string(),
            Self::Level => format!("Level: {value}"),
            Self::Lives => format!("Lives: {value}"),
            Self::Score => format!("Score:{value:7}"),
            Self::High => format!("High:{value:7}"),
            Self::Quit => "Quit".to_owned(),
        }
    }

    /// The item's name in X resources, which is the original's, and its default colours.
    fn resource(self) -> (WidgetName<'static>, Colours) {
        let named = |name, alias, class| WidgetName { name, alias, class };
        let label = |name| (named(name, "label", "Label"), Colours::LABEL);
        let button = |name| (named(name, "button", "Command"), Colours::BUTTON);
        match self {
            Self::Chooser => label("chooseLevel"),
            Self::Start(level) => button(["1", "2", "3", "4", "5"][level.number() - 1]),
            Self::Level => label("level"),
            Self::Lives => label("round"),
            Self::Score => (named("score", "score", "Label"), Colours::SCORE),
            Self::High => label("highscore"),
            Self::Quit => button("quit"),
        }
    }

    /// An item that is not active is greyed out and ignores clicks.
    fn is_active(self, playing: bool) -> bool {
        match self {
            Self::Chooser | Self::Start(_) => !playing,
            Self::Level | Self::Lives | Self::Score | Self::High => playing,
            Self::Quit => true,
        }
    }

    /// What a click on the item does. `None` for a label.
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

/// An item with its place and appearance.
struct Widget {
    item: Item,
    /// Includes the border.
    area: Rectangle,
    colours: Colours,
    font: Rc<Font>,
    /// The value and the state that were drawn last.
    shown: Option<(i64, State)>,
}

/// The bar's widgets, and what the pointer is doing to them.
pub struct Bar {
    widgets: Vec<Widget>,
    window_size: Size,
    hovered: Option<Item>,
    pressed: Option<Item>,
}

impl Bar {
    /// Lays out the bar. As in the original, each widget is as large as its font requires.
    pub fn new(theme: &mut Theme) -> Self {
        let board = layout::whole_board();
        let below_board = board.top_left + board.size + Point::new(MARGIN, MARGIN);
        let (mut x, mut tallest) = (MARGIN, 0);
        let mut widgets = Vec::new();
        for item in Item::all() {
            let (name, default_colours) = item.resource();
            let font = theme.font(name);
            // Digits will replace the spaces, and are wider in a proportional font.
            let widest_text = item.text(0).replace(' ', "0");
            let width = font.width(&widest_text) + 2 * (PADDING.x + BORDER);
            let height = font.height() + 2 * (PADDING.y + BORDER);
            widgets.push(Widget {
                item,
                area: area(x, below_board.y, width, height),
                colours: theme.colours(Some(name), default_colours),
                font,
                shown: None,
            });
            x += width + MARGIN;
            tallest = tallest.max(height);
        }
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

    /// The unscaled size of a window that holds the board and this bar.
    pub fn window_size(&self) -> Size {
        self.window_size
    }

    /// Notes where on the canvas the pointer is. `None` means that it has left the window.
    pub fn point_at(&mut self, pointer: Option<Point>) {
        let under = |point| {
            self.widgets
                .iter()
                .find(|widget| widget.area.contains(point))
        };
        self.hovered = pointer
            .and_then(under)
            .map(|widget| widget.item)
            .filter(|item| item.command().is_some());
    }

    /// Handles a press of the left mouse button.
    pub fn press(&mut self, playing: bool) {
        self.pressed = self.hovered.filter(|item| item.is_active(playing));
    }

    /// Handles a release of the left mouse button. Returns the widget's command if the press was
    /// on the same widget.
    pub fn release(&mut self) -> Option<Command> {
        let pressed = self.pressed.take()?;
        if self.hovered != Some(pressed) {
            return None;
        }
        pressed.command()
    }

    /// Draws the widgets that have changed.
    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        // After a resumed game no level can be chosen, so the bar stays as it was in play.
        let playing = scene.game.is_some() || scene.standings.is_resumed;
        for widget in &mut self.widgets {
            let state = if !widget.item.is_active(playing) {
                State::Greyed
            } else if self.hovered != Some(widget.item) {
                State::Plain
            } else if self.pressed != Some(widget.item) {
                State::Hovered
            } else {
                State::Pressed
            };
            let value = widget.item.value(scene);
            if widget.shown != Some((value, state)) {
                widget.draw(canvas, &widget.item.text(value), state);
                widget.shown = Some((value, state));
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
        let (foreground, background, border) = match state {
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
        canvas.fill(inside, background);
        if state == State::Hovered {
            canvas.fill(inside, foreground);
            canvas.fill(inside.offset(-2), background);
        }
        // Text that is too long is cut from the left, so a large number keeps all its digits.
        while font.width(text) > inside.size.width as i32 - 2 * PADDING.x && text.len() > 1 {
            text = &text[1..];
        }
        font.write(canvas, inside.top_left + PADDING, text, foreground);
    }
}

/// An even mix of two colours.
fn halfway(one: Colour, other: Colour) -> Colour {
    Colour::new(
        one.r().midpoint(other.r()),
        one.g().midpoint(other.g()),
        one.b().midpoint(other.b()),
    )
}
