//! The rules, tick by tick. The order of the random draws is the original's, and part of the rules.

mod field;
mod fruit;
mod headbanger;
mod mushroom;
mod pill;
mod sight;
mod snake;
#[cfg(test)]
mod tests;
mod turns;
mod visitor;

use common::direction::Direction;
use common::random::GlibcRandom;

pub use field::Position;
pub(crate) use field::{HEIGHT, WIDTH};
pub use fruit::{FruitKind, Ripeness};
pub use mushroom::Growth;
pub(crate) use pill::POINTS as PILL_POINTS;
pub use sight::{Sight, Swing};

use field::{Content, Field};
use headbanger::{Chase, Headbanger};
use pill::Pill;
use snake::Snake;
use turns::Turns;

/// A time or a duration in ticks. The first tick of a game is number 1.
type Tick = usize;

const LIVES: u8 = 3;
/// How long a new snake may lie still.
const IDLE_TIME: Tick = 3960;
/// These two are multiplied by the level.
const POINTS_PER_CELL_LOST: usize = 10;
const POINTS_FOR_ESCAPING: usize = 50;
const POINTS_PER_STEP_CHASED: i64 = 2;

/// 1 (slow) to 5 (fast).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(1)
    }
}

impl Level {
    pub fn new(number: u32) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number as u8))
    }

    pub(crate) fn number(self) -> usize {
        self.0.into()
    }

    fn snake_period(self) -> Tick {
        6 - self.number()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    /// Until [`Game::next_life`].
    Dead,
    /// The snake lay still for too long, which ends the game.
    Idle,
}

#[derive(Clone)]
pub struct Game {
    level: Level,
    random: GlibcRandom,
    now: Tick,
    status: Status,
    score: i64,
    lives: u8,
    idle_steps: usize,
    field: Field,
    snake: Snake,
    turns: Turns,
    headbanger: Headbanger,
    pill: Pill,
}

impl Game {
    pub fn new(seed: u32, level: Level) -> Self {
        let mut random = GlibcRandom::new(seed);
        let mut field = Field::new();
        let mut game = Self {
            headbanger: Headbanger::new(&mut random, level),
            pill: Pill::new(&mut random, level),
            snake: Snake::hatch(&mut field),
            level,
            random,
            now: 0,
            status: Status::Alive,
            score: 0,
            lives: LIVES,
            idle_steps: 0,
            field,
            turns: Turns::default(),
        };
        game.start_life();
        game
    }

    pub fn score(&self) -> i64 {
        self.score
    }

    pub fn lives(&self) -> u8 {
        self.lives
    }

    pub fn head(&self) -> Position {
        self.snake.head
    }

    pub fn length(&self) -> usize {
        self.snake.length()
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    pub fn queue_turn(&mut self, turn: Direction) {
        self.turns.push(turn);
    }

    pub(crate) fn forget_turns(&mut self) {
        self.turns = Turns::default();
    }

    /// Whether [`Game::queue_turn`] would keep `turn`.
    pub(crate) fn has_room_for(&self, turn: Direction) -> bool {
        self.turns.has_room_for(turn)
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// Whether the last snake has died, or one has idled.
    pub(crate) fn is_over(&self) -> bool {
        self.status == Status::Idle || (self.status == Status::Dead && self.lives <= 1)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.status == Status::Alive && self.snake.moving
    }

    /// Runs one tick to its end, even if the snake dies on the way. With no live snake it does nothing.
    pub fn tick(&mut self) -> Status {
        if self.status != Status::Alive {
            return self.status;
        }
        self.now += 1;
        let (now, level) = (self.now, self.level);
        self.field.replace_perishables(|content| match content {
            Content::Fruit(fruit) if fruit.is_rotten(now) => Some(Content::Skull),
            Content::Mushroom(mushroom) if now >= mushroom.vanishes => Some(Content::Free),
            _ => None,
        });
        if now.is_multiple_of(level.snake_period()) {
            self.step_snake();
        }
        if now.is_multiple_of(mushroom::PERIOD) {
            mushroom::perhaps_grow(&mut self.field, &mut self.random, self.snake.head, now);
        }
        match self
            .headbanger
            .act(&mut self.field, &mut self.random, self.snake.head, now)
        {
            Some(Chase::Missed) => self.score += POINTS_PER_STEP_CHASED,
            Some(Chase::Hit) => self.die(),
            Some(Chase::GaveUp) => self.award(POINTS_FOR_ESCAPING),
            None => {}
        }
        self.pill.act(&mut self.field, &mut self.random, now);
        if now.is_multiple_of(fruit::PERIOD) {
            fruit::perhaps_grow(&mut self.field, &mut self.random, level, now);
        }
        if self.idle_steps >= IDLE_TIME / level.snake_period() {
            self.status = Status::Idle;
        }
        self.status
    }

    /// After a death: lays out the next life, or returns false if that was the last.
    pub fn next_life(&mut self) -> bool {
        self.lives = self.lives.saturating_sub(1);
        if self.lives > 0 {
            self.start_life();
        }
        self.lives > 0
    }

    fn start_life(&mut self) {
        self.field.set(self.snake.head, Content::Free);
        self.field.replace_perishables(|content| {
            matches!(content, Content::Fruit(_)).then_some(Content::Free)
        });
        self.headbanger
            .visitor
            .go_away(&mut self.field, &mut self.random);
        self.pill.visitor.go_away(&mut self.field, &mut self.random);
        self.snake = Snake::hatch(&mut self.field);
        self.status = Status::Alive;
        self.idle_steps = 0;
        self.forget_turns();
    }

    fn step_snake(&mut self) {
        if let Some(turn) = self.turns.take() {
            self.snake.turn(turn);
        }
        if !self.snake.moving {
            self.idle_steps += 1;
            return;
        }
        match self.snake.advance(&mut self.field) {
            Content::Free => {}
            Content::Fruit(fruit) => {
                self.award(fruit.kind.points());
                self.snake.undigested += fruit.kind.growth();
            }
            Content::Pill => {
                self.pill.visitor.position = None;
                let lost = self.snake.slim(&mut self.field);
                self.award(pill::POINTS + POINTS_PER_CELL_LOST * lost);
            }
            Content::Headbanger => {
                self.headbanger.visitor.position = None;
                self.die();
            }
            Content::Fence | Content::Snake { .. } | Content::Mushroom(_) | Content::Skull => {
                self.die()
            }
        }
    }

    fn die(&mut self) {
        if self.status == Status::Alive {
            self.status = Status::Dead;
            self.award(POINTS_PER_CELL_LOST * self.snake.length());
            self.snake.collapse(&mut self.field);
        }
    }

    fn award(&mut self, points: usize) {
        self.score += (points * self.level.number()) as i64;
    }
}
