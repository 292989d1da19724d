//! The rules: a field of digits, each of which says how far a move toward it goes.

use common::random::{Generator, Lrand48};

pub const ROWS: usize = 22;
pub const COLUMNS: usize = 79;

/// One of the eight directions, as `(dx, dy)` with y downward.
pub type Step = (isize, isize);

const STEPS: [Step; 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    fn neighbour(self, (dx, dy): Step) -> Option<Self> {
        let row = self.row.checked_add_signed(dy).filter(|&row| row < ROWS)?;
        let column = self
            .column
            .checked_add_signed(dx)
            .filter(|&column| column < COLUMNS)?;
        Some(Self { row, column })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Moved,
    /// Illegal while some other move is legal. Nothing has changed.
    Refused,
    /// No move was legal, so the player ran as far as was possible, and the game is over.
    LastRun,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// `None` where eaten.
    digits: [[Option<u8>; COLUMNS]; ROWS],
    player: Cell,
    score: i32,
}

impl Game {
    pub fn new(seed: u32) -> Self {
        let mut random = Lrand48::new(seed);
        let mut digits = [[None; COLUMNS]; ROWS];
        digits
            .as_flattened_mut()
            .fill_with(|| Some(random.below(9) as u8 + 1));
        let player = Cell {
            row: random.below(ROWS),
            column: random.below(COLUMNS),
        };
        digits[player.row][player.column] = None;
        Self {
            digits,
            player,
            score: 0,
        }
    }

    pub fn digit(&self, cell: Cell) -> Option<u8> {
        self.digits[cell.row][cell.column]
    }

    pub fn player(&self) -> Cell {
        self.player
    }

    pub fn score(&self) -> i32 {
        self.score
    }

    /// Every cell that some legal move would eat.
    pub fn reachable(&self) -> Vec<Cell> {
        STEPS
            .into_iter()
            .filter_map(|step| self.legal_move(step))
            .flatten()
            .collect()
    }

    pub fn try_move(&mut self, step: Step) -> Outcome {
        let (path, outcome) = match self.legal_move(step) {
            Some(path) => (path, Outcome::Moved),
            None if self.reachable().is_empty() => {
                (self.open_cells(step).collect(), Outcome::LastRun)
            }
            None => return Outcome::Refused,
        };
        for cell in path {
            self.digits[cell.row][cell.column] = None;
            self.player = cell;
            self.score += 1;
        }
        outcome
    }

    fn legal_move(&self, step: Step) -> Option<Vec<Cell>> {
        let length = usize::from(self.digit(self.player.neighbour(step)?)?);
        let path: Vec<Cell> = self.open_cells(step).take(length).collect();
        (path.len() == length).then_some(path)
    }

    /// The cells in a line from the player, up to the edge or an eaten one.
    fn open_cells(&self, step: Step) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.player.neighbour(step), move |cell| {
            cell.neighbour(step)
        })
        .take_while(|&cell| self.digit(cell).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const EAST: Step = (1, 0);
    const SOUTH: Step = (0, 1);

    /// The player in the top left corner of an eaten board, with these digits to the east and south.
    fn corner(east: &[u8], south: &[u8]) -> Game {
        let mut digits = [[None; COLUMNS]; ROWS];
        (1..)
            .zip(east)
            .for_each(|(column, &digit)| digits[0][column] = Some(digit));
        (1..)
            .zip(south)
            .for_each(|(row, &digit)| digits[row][0] = Some(digit));
        Game {
            digits,
            player: Cell { row: 0, column: 0 },
            score: 0,
        }
    }

    #[test]
    fn the_neighbour_gives_the_length_of_a_move() {
        let mut game = corner(&[3, 9, 9, 9], &[]);
        assert_eq!(game.try_move(EAST), Outcome::Moved);
        assert_eq!((game.player, game.score), (Cell { row: 0, column: 3 }, 3));
    }

    #[test]
    fn an_illegal_move_changes_nothing_while_a_legal_one_exists() {
        let mut game = corner(&[3, 9], &[1]);
        for step in STEPS.into_iter().filter(|&step| step != SOUTH) {
            assert_eq!(game.try_move(step), Outcome::Refused);
        }
        assert_eq!(game, corner(&[3, 9], &[1]));
        assert_eq!(game.reachable(), [Cell { row: 1, column: 0 }]);
    }

    #[test]
    fn the_last_run_eats_what_it_can() {
        for (step, score) in [(EAST, 2), (SOUTH, 1), ((-1, -1), 0)] {
            let mut game = corner(&[3, 9], &[2]);
            assert_eq!((game.try_move(step), game.score), (Outcome::LastRun, score));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_score_counts_the_cells_eaten(
            seed: u32,
            steps in prop::collection::vec(prop::sample::select(&STEPS[..]), 0..400),
        ) {
            let mut game = Game::new(seed);
            for step in steps {
                if game.try_move(step) == Outcome::LastRun {
                    break;
                }
            }
            let eaten = game.digits.as_flattened().iter().filter(|digit| digit.is_none()).count();
            prop_assert_eq!((game.score + 1, game.digit(game.player)), (eaten as i32, None));
        }
    }
}
