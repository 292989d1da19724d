//! Draws the board, and of that only the tiles that have changed.

use common::screen::{Screen, Size};
use common::style::Style;

use super::tiles::{self, Tile};
use super::view::{Cells, View};
use crate::game::{Game, HEIGHT, Position, Sight, WIDTH};
use crate::guide;

pub struct Board {
    view: View,
    /// The cell at the top left of a scrolling view.
    corner: Option<Position>,
    shown: Vec<Option<Tile>>,
}

impl Board {
    pub fn new(screen: &mut Screen, view: View) -> Self {
        screen.erase();
        let Size { rows, columns } = view.tiles();
        Self {
            view,
            corner: None,
            shown: vec![None; rows * columns],
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, game: &Game, paused: bool) {
        let (view, size, head) = (self.view, self.view.tiles(), game.head());
        let corner = Position {
            x: follow(
                self.corner.map(|corner| corner.x),
                head.x,
                size.columns,
                WIDTH,
            ),
            y: follow(
                self.corner.map(|corner| corner.y),
                head.y,
                size.rows,
                HEIGHT,
            ),
        };
        self.corner = Some(corner);
        let sight = |x: usize, y: usize| {
            if y < HEIGHT {
                game.sight(Position { x, y })
            } else {
                Sight::Nothing
            }
        };
        for (row, shown) in self.shown.chunks_mut(size.columns).enumerate() {
            for (column, shown) in shown.iter_mut().enumerate() {
                let tile = match view.cells {
                    Cells::Wide { utf8, colour } => {
                        tiles::wide(sight(corner.x + column, corner.y + row), utf8, colour)
                    }
                    Cells::HalfBlocks => {
                        tiles::half_blocks(sight(column, 2 * row), sight(column, 2 * row + 1))
                    }
                };
                if shown.replace(tile) != Some(tile) {
                    screen.print(
                        view.row + row,
                        view.column + column * view.tile_width(),
                        tile.text,
                        tile.style,
                    );
                }
            }
        }
        if paused {
            let head_row = if view.cells == Cells::HalfBlocks {
                head.y / 2
            } else {
                head.y - corner.y
            };
            self.draw_pause(screen, head_row);
        }
    }

    /// In the half of the view where the head is not, so that the player can see where to go on.
    fn draw_pause(&mut self, screen: &mut Screen, head_row: usize) {
        const BANNER_WIDTH: usize = 22;
        let (view, size) = (self.view, self.view.tiles());
        let top = if head_row < size.rows / 2 {
            size.rows * 3 / 4
        } else {
            size.rows / 4 - 1
        };
        let column = view.column + (size.columns * view.tile_width() - BANNER_WIDTH) / 2;
        for (row, line) in (top..).zip(guide::PAUSED) {
            screen.print(
                view.row + row,
                column,
                &format!("{line:^BANNER_WIDTH$}"),
                Style::STANDOUT,
            );
            self.shown[row * size.columns..][..size.columns].fill(None);
        }
    }
}

/// Where a view of `span` cells starts along one axis. It stays put while the head is in its middle third.
fn follow(start: Option<usize>, head: usize, span: usize, board: usize) -> usize {
    let margin = span / 3;
    let start = start.unwrap_or(head.saturating_sub(span / 2));
    start
        .clamp(
            (head + margin + 1).saturating_sub(span),
            head.saturating_sub(margin),
        )
        .min(board - span)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_always_holds_the_head_and_stays_on_the_board() {
        for (span, head, old) in [15, 20, 46, 47].into_iter().flat_map(|span| {
            (0..HEIGHT).flat_map(move |head| [None, Some(0), Some(30)].map(|old| (span, head, old)))
        }) {
            let start = follow(old, head, span, HEIGHT);
            assert!((start..start + span).contains(&head) && start + span <= HEIGHT);
        }
    }

    #[test]
    fn the_view_moves_only_when_the_head_nears_its_edge() {
        assert_eq!(
            [24, 25, 29, 30].map(|head| follow(Some(20), head, 15, HEIGHT)),
            [19, 20, 20, 21]
        );
    }
}
