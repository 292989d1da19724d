//! The rules. The digit next to the player gives the length of a move in that direction.

mod board;
mod heading;

use common::random::{Generator, Lrand48};

pub use board::Board;
pub use heading::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// The cells in a straight line from this one up to `to`, without `to` itself.
    pub fn line_to(self, to: Cell) -> impl Iterator<Item = Cell> {
        let toward =
            |here: usize, there: usize| here.wrapping_add_signed(there.cmp(&here) as isize);
        let next = move |cell: &Cell| {
            Some(Cell {
                row: toward(cell.row, to.row),
                column: toward(cell.column, to.column),
            })
        };
        std::iter::successors(Some(self), next).take_while(move |&cell| cell != to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub heading: Heading,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// Row by row, with 0 where eaten.
    digits: Vec<u8>,
    player: Cell,
    score: i32,
    is_over: bool,
    last_move: Option<Move>,
}

impl Game {
    pub fn new(board: Board, seed: u32) -> Self {
        let mut random = Lrand48::new(seed);
        let draw = |_| random.below(board.largest_digit().into()) as u8 + 1;
        let mut digits: Vec<u8> = (0..board.width() * board.height()).map(draw).collect();
        let player = Cell {
            row: random.below(board.height()),
            column: random.below(board.width()),
        };
        digits[player.row * board.width() + player.column] = 0;
        Self {
            board,
            digits,
            player,
            score: 0,
            is_over: false,
            last_move: None,
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// `None` if the cell has been eaten, or is off the board.
    pub fn digit(&self, Cell { row, column }: Cell) -> Option<u8> {
        let is_on_board = row < self.board.height() && column < self.board.width();
        is_on_board
            .then(|| self.digits[row * self.board.width() + column])
            .filter(|&digit| digit > 0)
    }

    pub fn player(&self) -> Cell {
        self.player
    }

    pub fn score(&self) -> i32 {
        self.score
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// Every cell that some legal move would eat.
    pub fn reachable(&self) -> Vec<Cell> {
        let eaten = |heading| {
            self.open_cells(heading)
                .take(self.legal_length(heading).unwrap_or(0))
        };
        Heading::ALL.iter().copied().flat_map(eaten).collect()
    }

    /// Returns whether the move was made. An illegal one is refused while another is legal. If none
    /// is, the player runs as far as is possible, and the game is over.
    pub fn try_move(&mut self, heading: Heading) -> bool {
        let is_stuck = || {
            Heading::ALL
                .iter()
                .all(|&other| self.legal_length(other).is_none())
        };
        let legal_length = self.legal_length(heading);
        let length = match legal_length {
            Some(length) => length,
            None if !self.is_over && is_stuck() => self.open_cells(heading).count(),
            None => return false,
        };
        self.last_move = Some(Move {
            from: self.player,
            heading,
            length,
        });
        for _ in 0..length {
            self.player = neighbour(self.player, heading);
            self.digits[self.player.row * self.board.width() + self.player.column] = 0;
            self.score += 1;
        }
        self.is_over = legal_length.is_none();
        true
    }

    fn legal_length(&self, heading: Heading) -> Option<usize> {
        let length = usize::from(self.digit(neighbour(self.player, heading))?);
        (!self.is_over && self.open_cells(heading).take(length).count() == length).then_some(length)
    }

    /// The cells in a line from the player, up to the edge or an eaten one.
    fn open_cells(&self, heading: Heading) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.player), move |&cell| {
            Some(neighbour(cell, heading))
        })
        .skip(1)
        .take_while(|&cell| self.digit(cell).is_some())
    }
}

/// Past the top or the left edge the coordinate wraps to `usize::MAX`, which is also off the board.
fn neighbour(cell: Cell, heading: Heading) -> Cell {
    let (dx, dy) = heading.step();
    Cell {
        row: cell.row.wrapping_add_signed(dy),
        column: cell.column.wrapping_add_signed(dx),
    }
}

#[cfg(test)]
mod tests {
    mod advice;

    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use Heading::{East, NorthWest, South};

    /// The player in the top left corner of an eaten board, with these digits to the east and south.
    fn corner(east: &[u8], south: &[u8]) -> Game {
        let mut game = Game::new(Board::default(), 1);
        game.player = Cell { row: 0, column: 0 };
        game.digits.fill(0);
        game.digits[1..=east.len()].copy_from_slice(east);
        for (row, &digit) in (1..).zip(south) {
            game.digits[row * game.board.width()] = digit;
        }
        game
    }

    #[test]
    fn the_neighbour_gives_the_length_of_a_move() {
        let mut game = corner(&[3, 9, 9, 9], &[]);
        assert!(game.try_move(East) && !game.is_over);
        assert_eq!((game.player, game.score), (Cell { row: 0, column: 3 }, 3));
    }

    #[test]
    fn an_illegal_move_changes_nothing_while_a_legal_one_exists() {
        let mut game = corner(&[3, 9], &[1]);
        for step in Heading::ALL.iter().copied().filter(|&step| step != South) {
            assert!(!game.try_move(step));
        }
        assert_eq!(game, corner(&[3, 9], &[1]));
        assert_eq!(game.reachable(), [Cell { row: 1, column: 0 }]);
    }

    #[test]
    fn the_last_run_eats_what_it_can() {
        for (step, score) in [(East, 2), (South, 1), (NorthWest, 0)] {
            let mut game = corner(&[3, 9], &[2]);
            assert!(game.try_move(step) && game.is_over);
            assert_eq!(game.score, score);
        }
    }

    #[test]
    fn a_finished_game_stays_finished() {
        // The last run ends beside a 1.
        let mut game = corner(&[3, 9], &[]);
        game.digits[game.board.width() + 2] = 1;
        assert!(game.try_move(East) && game.is_over);
        let finished = game.clone();
        assert!(Heading::ALL.iter().all(|&heading| !game.try_move(heading)));
        assert!(game == finished && game.reachable().is_empty());
    }

    #[test]
    fn another_board_is_drawn_row_by_row_and_then_the_player() {
        let (game, mut random) = (Game::new(Board::parse("7x5").unwrap(), 3), Lrand48::new(3));
        let mut digits: Vec<u8> = (0..35).map(|_| random.below(3) as u8 + 1).collect();
        let (row, column) = (random.below(5), random.below(7));
        digits[7 * row + column] = 0;
        assert_eq!((game.digits, game.player), (digits, Cell { row, column }));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_score_counts_the_cells_eaten(
            seed: u32,
            board in "[2-9]x[2-9]|79x22|40x3",
            headings in prop::collection::vec(prop::sample::select(Heading::ALL), 0..400),
        ) {
            let mut game = Game::new(Board::parse(&board).unwrap(), seed);
            for heading in headings {
                game.try_move(heading);
            }
            let eaten = game.digits.iter().filter(|&&digit| digit == 0).count();
            prop_assert_eq!((game.score + 1, game.digit(game.player)), (eaten as i32, None));
        }
    }
}
