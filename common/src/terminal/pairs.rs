//! Turns styles into curses attributes, and allocates colour pairs as they are needed.

use pancurses::{A_BOLD, A_NORMAL, A_STANDOUT, COLOR_PAIR, chtype};

use super::style::{Colour, Style};
use super::terminfo;

pub struct Pairs {
    /// How many numbered colours the terminal has.
    pub palette: usize,
    /// The foreground and background of each pair allocated so far, indexed by its number.
    made: Vec<[u8; 2]>,
}

impl Pairs {
    /// Curses must have started.
    pub fn start() -> Self {
        let has_colours = pancurses::has_colors() && pancurses::start_color() == pancurses::OK;
        let palette = match terminfo::number("colors") {
            _ if !has_colours => 0,
            // On a direct-colour terminal, numbers from 8 up are RGB values, so 9 is nearly black.
            257.. => 8,
            colours => colours,
        };
        Self {
            palette,
            made: vec![[Colour::WHITE, Colour::BLACK].map(|colour| colour.among(8))],
        }
    }

    pub fn attributes(&mut self, style: Style) -> chtype {
        let is_bold = style.bold || (self.palette < 16 && style.foreground.is_bright());
        let bold = if is_bold { A_BOLD } else { A_NORMAL };
        let standout = if style.standout { A_STANDOUT } else { A_NORMAL };
        let pair = match self.palette {
            8.. => self.number(
                [style.foreground, style.background].map(|colour| colour.among(self.palette)),
            ),
            _ => 0,
        };
        bold | standout | COLOR_PAIR(pair as chtype)
    }

    /// The number of a colour pair. When no more can be allocated, the background may be wrong.
    fn number(&mut self, pair @ [foreground, background]: [u8; 2]) -> usize {
        /// `COLOR_PAIR` holds 8 bits.
        const MOST: usize = 256;
        if let Some(known) = self.made.iter().position(|&made| made == pair) {
            return known;
        }
        if self.made.len() == MOST {
            return self
                .made
                .iter()
                .position(|made| made[0] == foreground)
                .unwrap_or(0);
        }
        pancurses::init_pair(self.made.len() as i16, foreground.into(), background.into());
        self.made.push(pair);
        self.made.len() - 1
    }
}
