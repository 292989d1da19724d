//! The part of the field that is on the screen. Row 0 is the status line, and never scrolls.

use common::size::{Size, scroll_to_follow};

use crate::game::Cell;

#[derive(Default)]
pub struct Viewport {
    /// How many rows are hidden above it, and how many columns to its left. `None` at first.
    hidden: Option<(usize, usize)>,
    /// Its size, with the status line.
    shown: (usize, usize),
}

impl Viewport {
    /// Scrolls as far as is needed to keep `head` away from the edges. `shown` must fit in `field`.
    pub fn follow(&mut self, head: Cell, field: Size, shown: Size) {
        let (above, left) = self.hidden.unzip();
        let (rows, columns) = (shown.rows.max(2), shown.columns.max(1));
        self.shown = (rows, columns);
        self.hidden = Some((
            scroll_to_follow(above, head.row.saturating_sub(1), rows - 1, field.rows - 1),
            scroll_to_follow(left, head.column, columns, field.columns),
        ));
    }

    /// The cells of the field that it shows.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let ((above, left), (rows, columns)) = (self.hidden.unwrap_or_default(), self.shown);
        (above + 1..above + rows)
            .flat_map(move |row| (left..left + columns).map(move |column| Cell { row, column }))
    }

    /// Where a cell of the field is drawn, if it is shown.
    pub fn on_screen(&self, cell: Cell) -> Option<Cell> {
        let ((above, left), place) = (self.hidden?, self.nearest_on_screen(cell));
        ((place.row + above, place.column + left) == (cell.row, cell.column)).then_some(place)
    }

    /// Where a cell of the field is drawn or, if it is not shown, the nearest place at the edge.
    pub fn nearest_on_screen(&self, cell: Cell) -> Cell {
        let ((above, left), (rows, columns)) = (self.hidden.unwrap_or_default(), self.shown);
        Cell {
            row: cell.row.saturating_sub(above).clamp(1, rows - 1),
            column: cell.column.saturating_sub(left).min(columns - 1),
        }
    }
}
