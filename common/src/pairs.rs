//! Turns styles into curses's attributes, making colour pairs as they are needed.

use pancurses::{A_BOLD, A_NORMAL, A_STANDOUT, COLOR_PAIR, chtype};

use crate::style::{Colour, Style};

pub struct Pairs {
    /// How many numbered colours the terminal has.
    pub palette: i32,
    /// Foreground and background of each pair made so far, by its number.
    made: Vec<(Colour, Colour)>,
}

impl Pairs {
    /// Curses must have started.
    pub fn start() -> Self {
        if pancurses::has_colors() {
            pancurses::start_color();
        }
        Self {
            palette: match pancurses::COLORS() {
                // Direct colour: from 8 up, a number is red, green and blue, and 9 is all but black.
                257.. => 8,
                colours => colours,
            },
            made: vec![(Colour::WHITE, Colour::BLACK)],
        }
    }

    pub fn attributes(&mut self, style: Style) -> chtype {
        let style = if self.palette < 16 {
            style.in_eight_colours()
        } else {
            style
        };
        let bold = if style.bold { A_BOLD } else { A_NORMAL };
        let standout = if style.standout { A_STANDOUT } else { A_NORMAL };
        // `COLOR_PAIR` holds 8 bits, which is enough for every pair of 16 colours.
        let pair = if self.palette >= 8 {
            self.number(style.foreground, style.background)
        } else {
            0
        };
        bold | standout | COLOR_PAIR(pair as chtype)
    }

    fn number(&mut self, foreground: Colour, background: Colour) -> i16 {
        let known = self
            .made
            .iter()
            .position(|&pair| pair == (foreground, background));
        let number = known.unwrap_or(self.made.len()) as i16;
        if known.is_none() {
            pancurses::init_pair(number, foreground.0.into(), background.0.into());
            self.made.push((foreground, background));
        }
        number
    }
}
