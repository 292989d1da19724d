//! Chooses the layout that suits a terminal's size, and centres it.

use common::size::Size;

use super::appearance::Appearance;
use crate::game::{HEIGHT, WIDTH};

/// The smallest terminal in which the game can be played.
pub const SMALLEST: Size = Size {
    rows: 16,
    columns: 40,
};
const PANEL_WIDTH: usize = 19;
/// The board's height without the top and bottom fence, which are left out if rows are short.
pub const FIELD_HEIGHT: usize = HEIGHT - 2;

// The smallest terminal in which each layout shows the whole field.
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

/// How the board's cells map to characters. Both ways make a cell roughly square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// Each cell is two columns wide. The view scrolls if the field does not fit.
    Wide,
    /// Each character shows two cells, one above the other.
    HalfBlocks,
}

/// The layout of the screen during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub appearance: Appearance,
    pub cells: Cells,
    /// The number of rows under the board. With none, the score is in a panel beside it.
    pub status_rows: usize,
    /// The screen position of the top left corner.
    pub row: usize,
    pub column: usize,
    /// The size in characters, including the status row or the panel.
    pub size: Size,
}

impl View {
    /// The best view for a terminal of this size, or `None` if it is too small for any.
    pub fn fitting(terminal: Size, appearance: Appearance, watching: bool) -> Option<Self> {
        let blocks_fit = appearance.missing_for_blocks().is_empty() && terminal.holds(HALF_BLOCKS);
        let wide_fits = terminal.holds(WIDE_WITH_PANEL) || terminal.holds(WIDE_WITH_ROW);
        let uses_blocks = blocks_fit && (appearance.prefers_blocks || !wide_fits);
        let (cells, status_rows, rows, columns) = if uses_blocks {
            (
                Cells::HalfBlocks,
                0,
                HEIGHT.div_ceil(2),
                HALF_BLOCKS.columns,
            )
        } else if terminal.columns >= WIDE_WITH_PANEL.columns && terminal.rows >= HALF_BLOCKS.rows {
            (Cells::Wide, 0, HEIGHT, WIDE_WITH_PANEL.columns)
        } else if watching && terminal.columns < WIDE_WITH_ROW.columns {
            // The state of the playback needs a row of its own.
            (Cells::Wide, 2, HEIGHT + 2, WIDE_WITH_ROW.columns)
        } else {
            (Cells::Wide, 1, HEIGHT + 1, WIDE_WITH_ROW.columns)
        };
        let size = Size {
            rows: terminal.rows.min(rows),
            columns: terminal.columns.min(columns),
        };
        terminal.holds(SMALLEST).then_some(Self {
            appearance,
            cells,
            status_rows,
            row: (terminal.rows - size.rows) / 2,
            column: (terminal.columns - size.columns) / 2,
            size,
        })
    }

    /// The size of the visible part of the board, in tiles.
    pub fn tiles(self) -> Size {
        Size {
            rows: self.size.rows - self.status_rows,
            columns: WIDTH.min(self.size.columns / self.tile_width()),
        }
    }

    /// The number of columns in one tile.
    pub fn tile_width(self) -> usize {
        match self.cells {
            Cells::Wide => 2,
            Cells::HalfBlocks => 1,
        }
    }

    /// Whether only a part of the field is visible at a time.
    pub fn scrolls(self) -> bool {
        let field = Size {
            rows: FIELD_HEIGHT,
            columns: WIDTH,
        };
        self.cells == Cells::Wide && !self.tiles().holds(field)
    }

    /// If this view scrolls, returns a sentence that says why, and what would show the whole board.
    pub fn advice(self) -> Option<String> {
        if !self.scrolls() {
            return None;
        }
        let [small, large] =
            [HALF_BLOCKS, WIDE_WITH_ROW].map(|size| format!("{}x{}", size.columns, size.rows));
        let missing = self.appearance.missing_for_blocks().join(" and ");
        Some(if missing.is_empty() {
            format!("{small} would show the whole board.")
        } else if self.size.holds(HALF_BLOCKS) {
            format!("To show the whole board, use {missing}, or else a {large} terminal.")
        } else {
            format!("{small} with {missing}, or else {large}, would show the whole board.")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_BLOCKS: Appearance = Appearance {
        allows_blocks: false,
        ..Appearance::FULL
    };

    #[test]
    fn each_view_starts_at_its_size() {
        let tiles = |columns, rows, appearance| {
            View::fitting(Size { rows, columns }, appearance, false)
                .map(|view| (view.tiles().columns, view.tiles().rows))
        };
        assert_eq!(tiles(122, 48, Appearance::FULL), Some((61, 47)));
        assert_eq!(tiles(122, 46, Appearance::FULL), Some((61, 45)));
        assert_eq!(tiles(200, 45, Appearance::FULL), Some((61, 45)));
        assert_eq!(tiles(121, 48, Appearance::FULL), Some((61, 24)));
        assert_eq!(tiles(80, 23, Appearance::FULL), Some((61, 23)));
        assert_eq!(
            tiles(
                200,
                60,
                Appearance {
                    prefers_blocks: true,
                    ..Appearance::FULL
                }
            ),
            Some((61, 24))
        );
        assert_eq!(tiles(80, 24, NO_BLOCKS), Some((40, 23)));
        assert_eq!(tiles(79, 24, Appearance::FULL), Some((39, 23)));
        assert_eq!(tiles(40, 16, Appearance::FULL), Some((20, 15)));
        assert_eq!(
            [
                tiles(39, 16, Appearance::FULL),
                tiles(40, 15, Appearance::FULL)
            ],
            [None, None]
        );
    }

    #[test]
    fn the_advice_names_what_is_missing() {
        let advice = |columns, rows, appearance| {
            View::fitting(Size { rows, columns }, appearance, false)
                .unwrap()
                .advice()
        };
        let no_utf8 = Appearance {
            utf8: false,
            ..Appearance::FULL
        };
        let no_colour = Appearance {
            colour: false,
            ..no_utf8
        };
        for (got, wanted) in [
            (advice(79, 24, Appearance::FULL), "80x23"),
            (
                advice(40, 16, no_utf8),
                "80x23 with a UTF-8 locale, or else 122x46,",
            ),
        ] {
            assert_eq!(got, Some(format!("{wanted} would show the whole board.")));
        }
        for (got, missing) in [
            (advice(80, 23, no_utf8), "a UTF-8 locale"),
            (advice(80, 24, no_colour), "a UTF-8 locale and colour"),
            (advice(80, 25, NO_BLOCKS), "SNAKE4_VIEW=blocks"),
        ] {
            let wanted =
                format!("To show the whole board, use {missing}, or else a 122x46 terminal.");
            assert_eq!(got, Some(wanted));
        }
        assert_eq!(advice(80, 23, Appearance::FULL), None);
        assert_eq!(advice(122, 46, no_colour), None);
    }
}
