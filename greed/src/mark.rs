//! How a review shows a mistake on the board, both in its report and in `watch`.

use crate::game::Cell;

/// The marked cells of one mistake.
pub type Marks = Vec<(Cell, Mark)>;

/// What a review shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The player's moves ate it.
    Played,
    /// The better move would have eaten it.
    Better,
    /// The player's moves cut it off.
    CutOff,
}

impl Mark {
    /// The character that stands for the mark, so that it needs no colour.
    pub fn symbol(self) -> char {
        match self {
            Self::Played => 'x',
            Self::Better => 'o',
            Self::CutOff => '#',
        }
    }
}
