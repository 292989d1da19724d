//! Draws the board, skipping the tiles that have not changed since the last frame.

use common::direction::Direction;
use common::size::{Size, scroll_to_follow};
use common::terminal::screen::Screen;

use super::appearance::Glyphs;
use super::blocks;
use super::palette::{self, FENCE};
use super::tiles::{self, Tile};
use super::view::{Cells, FIELD_HEIGHT, View};
use crate::game::{Game, HEIGHT, Position, Sight, WIDTH};

pub struct Board {
    pub view: View,
    /// The cell at the top left of a scrolling view.
    corner: Option<Position>,
    /// The tiles on the screen, row by row. `None` marks a tile that must be drawn again.
    shown: Vec<Option<Tile>>,
}

impl Board {
    /// Clears the screen for a board in this view.
    pub fn new(screen: &mut Screen, view: View) -> Self {
        palette::clear(screen);
        let Size { rows, columns } = view.tiles();
        Self {
            view,
            corner: None,
            shown: vec![None; rows * columns],
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, game: &Game) {
        let (view, size, head) = (self.view, self.view.tiles(), game.head());
        let corner = self.corner_for(head);
        self.corner = Some(corner);
        let pointers = pointers(game, view, corner);
        for (row, shown) in self.shown.chunks_mut(size.columns).enumerate() {
            for (column, shown) in shown.iter_mut().enumerate() {
                let tile = match view.cells {
                    Cells::Wide => {
                        let cell = Position {
                            x: corner.x + column,
                            y: corner.y + row,
                        };
                        wide_tile(game, view, cell, &pointers)
                    }
                    Cells::HalfBlocks => block_tile(
                        game,
                        view,
                        Position {
                            x: column,
                            y: 2 * row,
                        },
                    ),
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
        if view.cells == Cells::HalfBlocks && game.sight(head) == Sight::Splat {
            self.draw_burst(screen, self.row_of(head), head.x);
        }
    }

    /// Leaves the cursor on the snake's head.
    pub fn place_cursor(&self, screen: &mut Screen, head: Position) {
        let (view, column) = (self.view, head.x - self.corner_for(head).x);
        screen.move_cursor(
            view.row + self.row_of(head),
            view.column + column * view.tile_width(),
        );
    }

    /// The row of tiles that shows `head`.
    fn row_of(&self, head: Position) -> usize {
        match self.view.cells {
            Cells::Wide => head.y - self.corner_for(head).y,
            // The row of the bottom fence may be left out.
            Cells::HalfBlocks => (head.y / 2).min(self.view.tiles().rows - 1),
        }
    }

    /// Draws the splat of the half-block view. Its rays cover only blank tiles.
    fn draw_burst(&mut self, screen: &mut Screen, head_row: usize, head_column: usize) {
        let (view, size) = (self.view, self.view.tiles());
        for row in head_row.saturating_sub(1)..size.rows.min(head_row + 2) {
            for column in head_column.saturating_sub(1)..size.columns.min(head_column + 2) {
                let shown = &mut self.shown[row * size.columns + column];
                let is_blank = shown.is_some_and(|tile| tile.text == " ");
                if is_blank || (row, column) == (head_row, head_column) {
                    let text = &blocks::BURST[row + 1 - head_row][column + 1 - head_column..][..1];
                    screen.print(view.row + row, view.column + column, text, palette::WARNING);
                    *shown = None;
                }
            }
        }
    }

    /// The cell to show at the top left, so that `head` is in view.
    fn corner_for(&self, head: Position) -> Position {
        const WITHOUT_BOTTOM_FENCE: usize = HEIGHT - 1;
        let Size { rows, columns } = self.view.tiles();
        Position {
            x: scroll_to_follow(self.corner.map(|old| old.x), head.x, columns, WIDTH),
            // If the field fits but a row of fence does not, scroll only to show a splat on that row.
            y: match rows {
                FIELD_HEIGHT | WITHOUT_BOTTOM_FENCE if head.y == HEIGHT - 1 => HEIGHT - rows,
                FIELD_HEIGHT if head.y > 0 => 1,
                FIELD_HEIGHT | WITHOUT_BOTTOM_FENCE => 0,
                _ => scroll_to_follow(self.corner.map(|old| old.y), head.y, rows, HEIGHT),
            },
        }
    }

    /// Draws the pause banner in the half of the view away from the head, so as not to hide it.
    pub fn draw_pause(&mut self, screen: &mut Screen, game: &Game, mut lines: Vec<String>) {
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        for line in &mut lines {
            *line = format!("{line:^width$}");
        }
        let rows = self.view.tiles().rows;
        let middle = if self.row_of(game.head()) < rows / 2 {
            rows * 3 / 4 + 1
        } else {
            rows / 4
        };
        self.draw_banner(screen, &lines, middle);
    }

    /// Draws the list of keys for watching, in the middle of the board.
    pub fn draw_help(&mut self, screen: &mut Screen, help: &[String]) {
        let margin = [String::new()];
        let lines = [&margin, help, &margin].concat();
        self.draw_banner(screen, &lines, self.view.tiles().rows / 2);
    }

    /// Draws `lines` over the board in reverse video, centred on the row `middle`. The next frame
    /// restores the tiles that they cover.
    fn draw_banner(&mut self, screen: &mut Screen, lines: &[String], middle: usize) {
        let (view, size) = (self.view, self.view.tiles());
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        let left = (size.columns * view.tile_width()).saturating_sub(width + 2) / 2;
        let top = middle.saturating_sub(lines.len() / 2);
        for (row, line) in (top..size.rows).zip(lines) {
            let text = format!(" {line:width$} ");
            screen.print(view.row + row, view.column + left, &text, palette::STANDOUT);
            self.shown[row * size.columns..][..size.columns].fill(None);
        }
    }
}

fn wide_tile(game: &Game, view: View, cell: Position, pointers: &[(Position, Tile)]) -> Tile {
    let sight = game.sight(cell);
    if sight != Sight::Nothing {
        return tiles::wide(sight, cell, view.appearance);
    }
    if let Some(&(_, pointer)) = pointers.iter().find(|(edge, _)| *edge == cell) {
        return pointer;
    }
    // If there is no room for the top or bottom fence, a thin line marks that edge.
    match (view.tiles().rows, cell.y, view.appearance.glyphs) {
        (FIELD_HEIGHT, 1, Glyphs::Unicode) => Tile::new("▔▔", FENCE),
        (FIELD_HEIGHT..HEIGHT, FIELD_HEIGHT, Glyphs::Unicode) => Tile::new("▁▁", FENCE),
        (FIELD_HEIGHT..HEIGHT, FIELD_HEIGHT, _) => Tile::new("__", FENCE),
        _ => tiles::wide(sight, cell, view.appearance),
    }
}

fn block_tile(game: &Game, view: View, upper: Position) -> Tile {
    let glyphs = view.appearance.glyphs;
    let [top, bottom] = [upper.y, upper.y + 1].map(|y| game.sight(Position { y, ..upper }));
    let lacks_fence = upper.y + 1 == FIELD_HEIGHT && 2 * view.tiles().rows < HEIGHT;
    if lacks_fence && [top, bottom] == [Sight::Nothing; 2] {
        return Tile::new(
            if glyphs == Glyphs::Unicode {
                "▁"
            } else {
                "_"
            },
            FENCE,
        );
    }
    blocks::tile(top, bottom, upper, view.appearance)
}

/// The markers at the edge of a scrolling view that point to things outside it, most urgent first.
fn pointers(game: &Game, view: View, corner: Position) -> Vec<(Position, Tile)> {
    let size = view.tiles();
    let pointer = |cell: Position| {
        let edge = Position {
            x: cell.x.clamp(corner.x, corner.x + size.columns - 1),
            y: cell.y.clamp(corner.y, corner.y + size.rows - 1),
        };
        if edge == cell {
            return None;
        }
        let (across, down) = (cell.x.abs_diff(edge.x), cell.y.abs_diff(edge.y));
        let side = match (across >= down, cell.x < edge.x, cell.y < edge.y) {
            (true, true, _) => Direction::West,
            (true, false, _) => Direction::East,
            (false, _, true) => Direction::North,
            (false, _, false) => Direction::South,
        };
        Some((
            edge,
            tiles::pointer(game.sight(cell), side, view.appearance)?,
        ))
    };
    if !view.scrolls() {
        return Vec::new();
    }
    game.places_of_interest().filter_map(pointer).collect()
}
