//! Which view of the board suits a terminal, and where it goes.

use common::screen::Size;

use crate::game::{HEIGHT, WIDTH};

pub const SMALLEST: Size = Size {
    rows: 16,
    columns: 40,
};
const WHOLE_WIDE: Size = Size {
    rows: HEIGHT + 1,
    columns: 2 * WIDTH,
};
const HALF_BLOCKS: Size = Size {
    rows: HEIGHT.div_ceil(2),
    columns: 80,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// Two columns a cell, with a status row below; scrolling if the board does not fit.
    Wide { utf8: bool, colour: bool },
    /// Two cells to a character, with a panel beside them.
    HalfBlocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub cells: Cells,
    /// The top left corner on the screen.
    pub row: usize,
    pub column: usize,
    /// With the status row or the panel.
    pub size: Size,
}

impl View {
    /// `None` if the terminal is too small for any.
    pub fn fitting(terminal: Size, utf8: bool, colour: bool) -> Option<Self> {
        let (cells, most) =
            match utf8 && colour && terminal.holds(HALF_BLOCKS) && !terminal.holds(WHOLE_WIDE) {
                true => (Cells::HalfBlocks, HALF_BLOCKS),
                false => (Cells::Wide { utf8, colour }, WHOLE_WIDE),
            };
        let size = Size {
            rows: terminal.rows.min(most.rows),
            columns: terminal.columns.min(most.columns),
        };
        let (row, column) = (
            (terminal.rows - size.rows) / 2,
            (terminal.columns - size.columns) / 2,
        );
        terminal.holds(SMALLEST).then_some(Self {
            cells,
            row,
            column,
            size,
        })
    }

    /// How many tiles the board takes.
    pub fn tiles(self) -> Size {
        match self.cells {
            Cells::Wide { .. } => Size {
                rows: self.size.rows - 1,
                columns: self.size.columns / 2,
            },
            Cells::HalfBlocks => Size {
                rows: self.size.rows,
                columns: WIDTH,
            },
        }
    }

    pub fn tile_width(self) -> usize {
        match self.cells {
            Cells::Wide { .. } => 2,
            Cells::HalfBlocks => 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_view_starts_at_its_size() {
        let tiles = |columns, rows, utf8| {
            View::fitting(Size { rows, columns }, utf8, true)
                .map(|view| (view.tiles().columns, view.tiles().rows))
        };
        assert_eq!(tiles(122, 48, true), Some((61, 47)));
        assert_eq!(tiles(121, 48, true), Some((61, 24)));
        assert_eq!(tiles(80, 24, true), Some((61, 24)));
        assert_eq!(tiles(80, 24, false), Some((40, 23)));
        assert_eq!(tiles(79, 24, true), Some((39, 23)));
        assert_eq!(tiles(40, 16, true), Some((20, 15)));
        assert_eq!([tiles(39, 16, true), tiles(40, 15, true)], [None, None]);
    }
}
