//! Compares the game and its picture with a plain model, which shifts every slot and redraws everything on each move.

use std::ops::ControlFlow::{self, Break, Continue};

use common::random::{Generator, GlibcRandom};
use common::size::Size;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use replay::Ending;

use super::*;
use crate::settings::Settings;

struct Model {
    settings: Settings,
    random: GlibcRandom,
    picture: Vec<Vec<Mark>>,
    right: usize,
    bottom: usize,
    slots: Vec<Option<Cell>>,
    size: u64,
    head: Cell,
    facing: Option<Direction>,
    bug: Cell,
    bugs: u64,
    evade_count: u64,
    shed_count: u64,
}

impl Model {
    fn start(
        mut settings: Settings,
        Size { rows, columns }: Size,
        seed: u32,
    ) -> (Self, ControlFlow<Ending>) {
        settings.max_size = settings.max_size.min(((rows - 3) * (columns - 3)) as u64);
        let head = Cell {
            row: (rows - 1) / 2,
            column: (columns - 1) / 2,
        };
        let mut model = Self {
            settings,
            random: GlibcRandom::new(seed),
            picture: vec![vec![Mark::Blank; columns]; rows],
            right: columns - 1,
            bottom: rows - 1,
            slots: vec![None; rows * columns],
            size: settings.size,
            head,
            facing: None,
            bug: head,
            bugs: 0,
            evade_count: 0,
            shed_count: 0,
        };
        let flow = model.advance(0);
        model.place_bug();
        (model, flow)
    }

    fn draw(&mut self, cell: Option<Cell>, mark: Mark) {
        if let Some(Cell { row, column }) = cell {
            self.picture[row][column] = mark;
        }
    }

    fn is_live(&self, cell: Cell) -> bool {
        self.slots[..self.size as usize].contains(&Some(cell))
    }

    fn advance(&mut self, change: u64) -> ControlFlow<Ending> {
        self.draw(self.slots[0], Mark::Blank);
        self.size = self.size.wrapping_add(change).min(self.settings.max_size);
        if self.size == self.settings.max_size {
            return Break(Ending::Won);
        }
        let last = (self.size as usize).saturating_sub(1);
        for slot in 1..=last {
            self.draw(self.slots[slot], Mark::Body);
            self.slots[slot - 1] = self.slots[slot];
        }
        self.slots[last] = Some(self.head);
        self.slots[last + 1..].fill(None);
        self.draw(Some(self.head), Mark::Head(self.facing));
        Continue(())
    }

    fn place_bug(&mut self) {
        self.evade_count = 0;
        self.bug.column = self.random.below(self.right - 1) + 1;
        self.bug.row = self.random.below(self.bottom - 2) + 2;
        if self.is_live(self.bug) {
            self.place_bug();
        }
    }

    fn step(&mut self, direction: Direction) -> ControlFlow<Ending> {
        let (dx, dy) = direction.step();
        let (column, row) = (
            self.head.column.wrapping_add_signed(dx),
            self.head.row.wrapping_add_signed(dy),
        );
        let (width, height) = (self.right - 1, self.bottom - 2);
        let wrapped = Cell {
            column: (column + width - 1) % width + 1,
            row: (row + height - 2) % height + 2,
        };
        (self.head, self.facing) = (Cell { row, column }, Some(direction));
        if self.head != wrapped && !self.settings.passable_walls {
            return Break(Ending::Wall);
        }
        self.head = wrapped;
        if !self.settings.cannibal && self.is_live(self.head) {
            return Break(Ending::Bite);
        }
        if self.head == self.bug {
            let flow = self.advance(self.settings.grow);
            self.bugs += 1;
            self.place_bug();
            return flow;
        }
        self.evade_count += 1;
        if self.evade_count == self.settings.evade {
            self.draw(Some(self.bug), Mark::Blank);
            self.place_bug();
        }
        self.shed_count += 1;
        if self.shed_count == self.settings.shed {
            self.shed_count = 0;
            return self.advance(self.settings.sheds);
        }
        self.advance(0)
    }

    fn status(&self) -> String {
        let Cell { row, column } = self.head;
        let Self {
            right,
            bottom,
            size,
            bugs,
            ..
        } = self;
        format!(
            "X:{column}/{right} Y:{row}/{bottom} S:{size}/{} B:{bugs}",
            self.settings.max_size
        )
    }

    fn draw_frame(&mut self) {
        for (row, marks) in self.picture.iter_mut().enumerate().skip(1) {
            if row == 1 || row == self.bottom {
                marks.fill(Mark::Wall);
            }
            (marks[0], marks[self.right]) = (Mark::Wall, Mark::Wall);
        }
        self.draw(Some(self.bug), Mark::Bug);
        let (mut row, mut column) = (0, 0);
        for byte in self.status().bytes() {
            self.picture[row][column] = Mark::Text(byte);
            (row, column) = if column == self.right {
                (row + 1, 0)
            } else {
                (row, column + 1)
            };
        }
        self.picture[row][column..].fill(Mark::Blank);
    }
}

prop_compose! {
    fn settings()(
        passable_walls in prop::bool::weighted(0.9),
        cannibal in prop::bool::weighted(0.8),
        size in 0..40u64,
        max_size in prop_oneof![1 => 0..60u64, 4 => Just(u64::MAX)],
        (grow, sheds) in (-8..12i64, -8..12i64),
        (evade, shed) in (0..9u64, 0..25u64),
    ) -> Settings {
        let (grow, sheds) = (grow.cast_unsigned(), sheds.cast_unsigned());
        Settings { wait: None, passable_walls, cannibal, size, max_size, grow, evade, shed, sheds }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_constant_time_snake_plays_as_the_plain_one(
        settings in settings(),
        (rows, columns) in (10..14usize, prop_oneof![4 => 10..28usize, 1 => 58..62usize]),
        seed: u32,
        runs in prop::collection::vec((prop::sample::select(&Direction::ALL[..]), 1..7usize), 60),
    ) {
        let mut view = View::new(Game::new(settings, Size { rows, columns }, seed), true);
        let (mut model, mut model_flow) = Model::start(settings, Size { rows, columns }, seed);
        // Like a terminal, this is updated only where the view reports a change.
        let mut screen = vec![vec![Mark::Blank; columns]; rows];
        for direction in runs.into_iter().flat_map(|(direction, length)| std::iter::repeat_n(direction, length)) {
            prop_assert_eq!((view.game.ending(), view.game.status()), (model_flow.break_value(), model.status()));
            if model_flow.is_break() {
                break;
            }
            model.draw_frame();
            for &cell in view.changed() {
                screen[cell.row][cell.column] = view.mark(cell);
            }
            prop_assert_eq!(&screen[1..], &model.picture[1..]);
            view.step(direction);
            model_flow = model.step(direction);
        }
    }
}
