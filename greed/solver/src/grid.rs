//! The board as the search sees it: numbered cells, the moves between them, and positions.
//!
//! Cells are numbered row by row. One wall cell separates each row from the next, and a margin of
//! wall lies before the first row and after the last, so no step needs a test for the edge. A board
//! that is taller than it is wide is transposed, so rows always run along the longer side.

use std::ops::Range;

use common::direction::STEPS;

use crate::Puzzle;

/// An index into [`STEPS`].
pub type Direction = u8;

pub const NORTH: Direction = 1;
pub const WEST: Direction = 3;
pub const EAST: Direction = 4;
pub const SOUTH: Direction = 6;
pub const DIRECTIONS: Range<Direction> = 0..8;
pub const LONGEST_MOVE: usize = 9;

/// What stays the same throughout a game.
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// How many cells of wall lie before the first row, and after the last.
    pub margin: usize,
    pub start: Position,
    /// The length of the move from each cell in each direction, or 0 if it can never be legal.
    lengths: Vec<[u8; 8]>,
    /// What a step in each direction adds to a cell's number.
    offsets: [isize; 8],
    is_transposed: bool,
}

/// The state of a game.
#[derive(Clone)]
pub struct Position {
    /// A set bit for each uneaten cell.
    pub open: Vec<u64>,
    pub player: usize,
    /// How many cells have been eaten since the puzzle's start.
    pub eaten: usize,
}

/// A way to play from some position to the end of the game.
#[derive(Clone)]
pub struct Line {
    pub moves: Vec<Direction>,
    /// The direction of the run that ends the game, once no move is legal.
    pub last_run: Direction,
    /// How many cells have been eaten at its end, since the puzzle's start.
    pub eaten: usize,
}

/// A move, and the cell that it is played from.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub direction: Direction,
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (columns, rows) = (puzzle.width, puzzle.digits.len() / puzzle.width);
        let (width, height) = (columns.max(rows), columns.min(rows));
        let is_transposed = rows > columns;
        let stride = width + 1;
        // Enough to load the window above or below any cell.
        let margin = stride + 128;
        let cell_at = |index| {
            let (column, row) = (index % columns, index / columns);
            if is_transposed {
                margin + column * stride + row
            } else {
                margin + row * stride + column
            }
        };

        let mut digits = vec![0; height * stride + 2 * margin];
        let mut open = vec![0; digits.len().div_ceil(64)];
        for (index, &digit) in puzzle.digits[..columns * rows].iter().enumerate() {
            let cell = cell_at(index);
            if digit > 0 && index != puzzle.player {
                digits[cell] = digit;
                open[cell / 64] |= 1 << (cell % 64);
            }
        }
        let mut grid = Self {
            width,
            height,
            margin,
            start: Position {
                open,
                player: cell_at(puzzle.player),
                eaten: 0,
            },
            lengths: vec![[0; 8]; digits.len()],
            offsets: STEPS.map(|(dx, dy)| dy * stride as isize + dx),
            is_transposed,
        };
        for cell in grid.cells_of_rows(0..height) {
            if digits[cell] == 0 && cell != grid.start.player {
                continue;
            }
            for direction in DIRECTIONS {
                let length = digits[grid.along(cell, direction, 1)];
                if grid.is_clear(&grid.start.open, cell, direction, length.into()) {
                    grid.lengths[cell][usize::from(direction)] = length;
                }
            }
        }
        grid
    }

    /// One more than the largest cell number, walls included.
    pub fn size(&self) -> usize {
        self.lengths.len()
    }

    /// How many cells the board has.
    pub fn cell_count(&self) -> usize {
        self.width * self.height
    }

    /// The difference between the numbers of a cell and the one below it.
    pub fn stride(&self) -> usize {
        self.width + 1
    }

    pub fn cells_of_rows(&self, rows: Range<usize>) -> Range<usize> {
        self.margin + rows.start * self.stride()..self.margin + rows.end * self.stride()
    }

    pub fn row_of(&self, cell: usize) -> usize {
        (cell - self.margin) / self.stride()
    }

    pub fn column_of(&self, cell: usize) -> usize {
        (cell - self.margin) % self.stride()
    }

    /// The index of `cell` in the puzzle's digits.
    pub fn index_in_puzzle(&self, cell: usize) -> usize {
        if self.is_transposed {
            self.column_of(cell) * self.height + self.row_of(cell)
        } else {
            self.row_of(cell) * self.width + self.column_of(cell)
        }
    }

    /// The first or the last column, whichever is nearer to `cell`.
    pub fn nearer_side(&self, cell: usize) -> usize {
        if self.column_of(cell) < self.width / 2 {
            0
        } else {
            self.width - 1
        }
    }

    /// Converts a direction of the puzzle to one of the grid, or back.
    pub fn convert(&self, direction: Direction) -> Direction {
        const TRANSPOSED: [Direction; 8] = [0, 3, 5, 1, 6, 2, 4, 7];
        if self.is_transposed {
            TRANSPOSED[usize::from(direction)]
        } else {
            direction
        }
    }

    /// The cell that is `steps` away.
    pub fn along(&self, from: usize, direction: Direction, steps: usize) -> usize {
        from.wrapping_add_signed(self.offsets[usize::from(direction)] * steps as isize)
    }

    /// The length of a move, or 0 if it was already impossible at the puzzle's start.
    pub fn length(&self, from: usize, direction: Direction) -> usize {
        self.lengths[from][usize::from(direction)].into()
    }

    /// The cells that a move eats.
    pub fn cells(&self, step: Step) -> impl ExactSizeIterator<Item = usize> {
        (0..self.length(step.from, step.direction))
            .map(move |passed| self.along(step.from, step.direction, passed + 1))
    }

    /// The cell on which a move ends.
    pub fn end_of(&self, Step { from, direction }: Step) -> usize {
        self.along(from, direction, self.length(from, direction))
    }

    /// Pairs each of `moves` with the cell that it is played from.
    pub fn steps(&self, mut from: usize, moves: &[Direction]) -> Vec<Step> {
        let mut steps = Vec::with_capacity(moves.len());
        for &direction in moves {
            steps.push(Step { from, direction });
            from = self.end_of(Step { from, direction });
        }
        steps
    }

    /// How many cells can be eaten in a straight line, counting no further than the longest move.
    pub fn run_length(&self, open: &[u64], from: usize, direction: Direction) -> usize {
        (1..=LONGEST_MOVE)
            .take_while(|&steps| is_open(open, self.along(from, direction, steps)))
            .count()
    }

    /// Whether the next `length` cells in a direction are all uneaten.
    #[inline]
    pub fn is_clear(&self, open: &[u64], from: usize, direction: Direction, length: usize) -> bool {
        (0..length).all(|passed| is_open(open, self.along(from, direction, passed + 1)))
    }

    pub fn is_legal(&self, position: &Position, direction: Direction) -> bool {
        let length = self.length(position.player, direction);
        length > 0 && self.is_clear(&position.open, position.player, direction, length)
    }

    /// Makes moves that are known to be legal.
    pub fn play(&self, position: &mut Position, moves: &[Direction]) {
        for &direction in moves {
            for _ in 0..self.length(position.player, direction) {
                position.player = self.along(position.player, direction, 1);
                position.eaten += 1;
                eat(&mut position.open, position.player);
            }
        }
    }

    /// The position after moves that are known to be legal.
    pub fn after(&self, position: &Position, moves: &[Direction]) -> Position {
        let mut position = position.clone();
        self.play(&mut position, moves);
        position
    }

    /// A set bit for each cell that is still uneaten after a whole line, including its last run.
    pub fn uneaten_after(&self, start: &Position, line: &Line) -> Vec<u64> {
        let mut end = self.after(start, &line.moves);
        for steps in 1..=self.run_length(&end.open, end.player, line.last_run) {
            eat(&mut end.open, self.along(end.player, line.last_run, steps));
        }
        end.open
    }

    /// Completes legal `moves` to a line, by adding the longest legal move for as long as there is one.
    pub fn finish(&self, start: &Position, mut moves: Vec<Direction>) -> Line {
        let mut end = self.after(start, &moves);
        while let Some(direction) = DIRECTIONS
            .filter(|&direction| self.is_legal(&end, direction))
            .max_by_key(|&direction| self.length(end.player, direction))
        {
            self.play(&mut end, &[direction]);
            moves.push(direction);
        }
        let (run, last_run) = self.longest_run(&end.open, end.player);
        Line {
            moves,
            last_run,
            eaten: end.eaten + run,
        }
    }

    /// The length and direction of the best last run.
    pub fn longest_run(&self, open: &[u64], from: usize) -> (usize, Direction) {
        DIRECTIONS
            .map(|direction| (self.run_length(open, from, direction), direction))
            .fold((0, 0), Ord::max)
    }

    /// A line's moves and its last run, in the puzzle's directions.
    pub fn export(&self, line: &Line) -> Vec<Direction> {
        let directions = line.moves.iter().chain([&line.last_run]);
        directions
            .map(|&direction| self.convert(direction))
            .collect()
    }
}

impl Position {
    pub fn open_cells(&self) -> usize {
        let count = |word: &u64| word.count_ones() as usize;
        self.open.iter().map(count).sum()
    }
}

pub fn is_open(open: &[u64], cell: usize) -> bool {
    open[cell / 64] >> (cell % 64) & 1 == 1
}

pub fn eat(open: &mut [u64], cell: usize) {
    open[cell / 64] &= !(1 << (cell % 64));
}

/// The bits of the 64 cells from `first` on.
pub fn window(open: &[u64], first: usize) -> u64 {
    let (low, high) = (open[first / 64], open[first / 64 + 1]);
    ((u128::from(high) << 64 | u128::from(low)) >> (first % 64)) as u64
}
