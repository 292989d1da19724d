//! Which view of the board suits a terminal, and where it goes.

use common::screen::Size;

use super::look::Look;
use crate::game::{HEIGHT, WIDTH};

pub const SMALLEST: Size = Size {
    rows: 16,
    columns: 40,
};
const PANEL_WIDTH: usize = 19;
/// Without the fence above and below, for which the terminal's own edge can stand.
pub const FIELD_HEIGHT: usize = HEIGHT - 2;

const WIDE_WITH_PANEL: Size = Size {
    rows: FIELD_HEIGHT,
    columns: 2 * WIDTH + PANEL_WIDTH + 1,
};
const WIDE_WITH_ROW: Size = Size {
    rows: FIELD_HEIGHT + 1,
    columns: 2 * WIDTH,
};
const HALF_BLOCKS: Size = Size {
    rows: FIELD_HEIGHT.div_ceil(2),
    columns: WIDTH + PANEL_WIDTH,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// Two columns a cell, scrolling if the field does not fit.
    Wide,
    /// Two cells to a character.
    HalfBlocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub look: Look,
    pub cells: Cells,
    /// Whether the figures are beside the board, and not in a row under it.
    pub has_panel: bool,
    /// The top left corner on the screen.
    pub row: usize,
    pub column: usize,
    /// With the status row or the panel.
    pub size: Size,
}

impl View {
    /// `None` if the terminal is too small for any.
    pub fn fitting(terminal: Size, look: Look) -> Option<Self> {
        let blocks_fit = look.may_use_blocks && terminal.holds(HALF_BLOCKS);
        let wide_fits = terminal.holds(WIDE_WITH_PANEL) || terminal.holds(WIDE_WITH_ROW);
        let (cells, has_panel, rows, columns) = if blocks_fit && (look.prefers_blocks || !wide_fits)
        {
            (
                Cells::HalfBlocks,
                true,
                HEIGHT.div_ceil(2),
                HALF_BLOCKS.columns,
            )
        } else if terminal.columns >= WIDE_WITH_PANEL.columns && terminal.rows >= HALF_BLOCKS.rows {
            (Cells::Wide, true, HEIGHT, WIDE_WITH_PANEL.columns)
        } else {
            (Cells::Wide, false, HEIGHT + 1, WIDE_WITH_ROW.columns)
        };
        let size = Size {
            rows: terminal.rows.min(rows),
            columns: terminal.columns.min(columns),
        };
        terminal.holds(SMALLEST).then_some(Self {
            look,
            cells,
            has_panel,
            row: (terminal.rows - size.rows) / 2,
            column: (terminal.columns - size.columns) / 2,
            size,
        })
    }

    /// How many tiles the board takes.
    pub fn tiles(self) -> Size {
        Size {
            rows: self.size.rows - usize::from(!self.has_panel),
            columns: WIDTH.min(self.size.columns / self.tile_width()),
        }
    }

    pub fn tile_width(self) -> usize {
        match self.cells {
            Cells::Wide => 2,
            Cells::HalfBlocks => 1,
        }
    }

    /// The size that would show the whole board, if this view does not.
    pub fn size_for_whole_board(self) -> Option<Size> {
        let field = Size {
            rows: FIELD_HEIGHT,
            columns: WIDTH,
        };
        let scrolls = self.cells == Cells::Wide && !self.tiles().holds(field);
        scrolls.then_some(if self.look.may_use_blocks {
            HALF_BLOCKS
        } else {
            WIDE_WITH_ROW
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_BLOCKS: Look = Look {
        may_use_blocks: false,
        ..Look::FULL
    };

    #[test]
    fn each_view_starts_at_its_size() {
        let tiles = |columns, rows, look| {
            View::fitting(Size { rows, columns }, look)
                .map(|view| (view.tiles().columns, view.tiles().rows))
        };
        assert_eq!(tiles(122, 48, Look::FULL), Some((61, 47)));
        assert_eq!(tiles(122, 46, Look::FULL), Some((61, 45)));
        assert_eq!(tiles(200, 45, Look::FULL), Some((61, 45)));
        assert_eq!(tiles(121, 48, Look::FULL), Some((61, 24)));
        assert_eq!(tiles(80, 23, Look::FULL), Some((61, 23)));
        assert_eq!(
            tiles(
                200,
                60,
                Look {
                    prefers_blocks: true,
                    ..Look::FULL
                }
            ),
            Some((61, 24))
        );
        assert_eq!(tiles(80, 24, NO_BLOCKS), Some((40, 23)));
        assert_eq!(tiles(79, 24, Look::FULL), Some((39, 23)));
        assert_eq!(tiles(40, 16, Look::FULL), Some((20, 15)));
        assert_eq!(
            [tiles(39, 16, Look::FULL), tiles(40, 15, Look::FULL)],
            [None, None]
        );
    }

    #[test]
    fn the_size_that_is_advised_does_show_the_whole_board() {
        for look in [Look::FULL, NO_BLOCKS] {
            let advised = View::fitting(SMALLEST, look)
                .unwrap()
                .size_for_whole_board()
                .unwrap();
            assert_eq!(
                View::fitting(advised, look).unwrap().size_for_whole_board(),
                None
            );
        }
    }
}
