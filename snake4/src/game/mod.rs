//! The rules of snake4, which know nothing of a screen, a clock or a file.
//!
//! Create a [`Game`], steer it with [`Game::queue_turn`], advance it with [`Game::tick`], and read
//! the board with [`Game::sight`].
//!
//! Random numbers are drawn in the same order as in the original. That order is part of the rules:
//! changing it would change the game that a seed gives, and break every recording.

mod field;
mod fruit;
mod headbanger;
mod level;
mod mushroom;
mod pill;
mod sight;
mod snake;
mod spawn;
#[cfg(test)]
mod tests;
mod turn_queue;
mod visitor;

use common::direction::Direction;
use common::random::GlibcRandom;

pub use field::Position;
pub(crate) use field::{HEIGHT, WIDTH};
pub use fruit::{FruitKind, Ripeness};
pub use level::Level;
pub use mushroom::Growth;
pub(crate) use pill::POINTS as PILL_POINTS;
pub use sight::{Sight, Swing};

use field::{Content, Field};
use headbanger::{Chase, Headbanger};
use level::Tick;
use pill::Pill;
use snake::Snake;
use turn_queue::TurnQueue;

const LIVES: u8 = 3;
/// The game ends if the player leaves a new snake lying still for this long.
const IDLE_TIME: Tick = 3960;
/// The points for each cell lost to the pill or in a death. They are multiplied by the level.
const POINTS_PER_CELL_LOST: usize = 10;
/// The points for surviving until the headbanger leaves. They are multiplied by the level.
const POINTS_FOR_ESCAPING: usize = 50;
/// The points for each step of the headbanger that misses. They are the same at every level.
const POINTS_PER_STEP_CHASED: i64 = 2;

/// The state of the current snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The snake is moving, or waiting for its first turn.
    Alive,
    /// The snake has died. Nothing more happens until [`Game::next_life`] is called.
    Dead,
    /// The snake lay still for too long, which ends the game.
    Idle,
}

/// One game of three lives. The same seed, level and turns always give the same game.
#[derive(Clone)]
pub struct Game {
    level: Level,
    random: GlibcRandom,
    now: Tick,
    status: Status,
    /// What killed the last snake that died.
    last_death: Option<&'static str>,
    /// When the last snake that had moved died, or 0 if none has.
    last_moving_death: Tick,
    score: i64,
    lives: u8,
    /// How many steps the current snake has spent waiting for its first turn.
    idle_steps: usize,
    field: Field,
    snake: Snake,
    turns: TurnQueue,
    headbanger: Headbanger,
    pill: Pill,
}

impl Game {
    /// Starts a game, with the first snake lying still in the middle of the board.
    pub fn new(seed: u32, level: Level) -> Self {
        let mut random = GlibcRandom::new(seed);
        let mut field = Field::new();
        let mut game = Self {
            headbanger: Headbanger::new(&mut random, level),
            pill: Pill::new(&mut random, level),
            snake: Snake::new(&mut field),
            level,
            random,
            now: 0,
            status: Status::Alive,
            last_death: None,
            last_moving_death: 0,
            score: 0,
            lives: LIVES,
            idle_steps: 0,
            field,
            turns: TurnQueue::default(),
        };
        game.start_life();
        game
    }

    /// The points scored so far.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The lives left. A snake that has died still counts until [`Game::next_life`] is called.
    pub fn lives(&self) -> u8 {
        self.lives
    }

    /// The position of the snake's head, or of the splat after a death.
    pub fn head(&self) -> Position {
        self.snake.head
    }

    /// The number of cells that the snake covers, including its head.
    pub fn length(&self) -> usize {
        self.snake.length()
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    /// Queues a turn. The snake takes one from the queue at each step.
    ///
    /// The turn is dropped if ten are already waiting, or if it equals the oldest one waiting.
    pub fn queue_turn(&mut self, turn: Direction) {
        self.turns.push(turn);
    }

    /// Empties the queue of turns.
    pub(crate) fn forget_turns(&mut self) {
        self.turns = TurnQueue::default();
    }

    /// Whether [`Game::queue_turn`] would keep `turn`.
    pub(crate) fn has_room_for(&self, turn: Direction) -> bool {
        self.turns.has_room_for(turn)
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// What killed the snake, such as "hit the fence". Returns `None` unless the status is `Dead`.
    pub(crate) fn cause_of_death(&self) -> Option<&'static str> {
        self.last_death.filter(|_| self.status == Status::Dead)
    }

    /// Whether the last snake has died, or a snake has lain still for too long.
    pub(crate) fn is_over(&self) -> bool {
        self.status == Status::Idle || (self.status == Status::Dead && self.lives <= 1)
    }

    /// If the latest snake has never moved, the tick at which the last one that did move died.
    pub(crate) fn abandoned_at(&self) -> Option<Tick> {
        (!self.snake.moving).then_some(self.last_moving_death)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.status == Status::Alive && self.snake.moving
    }

    /// Advances the game by one tick, and returns the new status.
    ///
    /// The whole tick is run even if the snake dies partway through it. If the snake is not alive
    /// to begin with, nothing happens.
    pub fn tick(&mut self) -> Status {
        if self.status != Status::Alive {
            return self.status;
        }
        self.now += 1;
        let (now, level) = (self.now, self.level);
        self.field.age(now);
        if now.is_multiple_of(level.snake_period()) {
            self.step_snake();
        }
        if now.is_multiple_of(spawn::PERIOD) {
            spawn::maybe_add_mushroom(&mut self.field, &mut self.random, self.snake.head, now);
        }
        match self
            .headbanger
            .act(&mut self.field, &mut self.random, self.snake.head, now)
        {
            Some(Chase::Missed) => self.score += POINTS_PER_STEP_CHASED,
            Some(Chase::Hit) => self.die("hit by the headbanger"),
            Some(Chase::GaveUp) => self.award(POINTS_FOR_ESCAPING),
            None => {}
        }
        self.pill.act(&mut self.field, &mut self.random, now);
        if now.is_multiple_of(spawn::PERIOD) {
            spawn::maybe_add_fruit(&mut self.field, &mut self.random, level, now);
        }
        if self.idle_steps >= IDLE_TIME / level.snake_period() {
            self.status = Status::Idle;
        }
        self.status
    }

    /// Takes away a life after a death, and sets up the next snake. Returns false if none is left.
    pub fn next_life(&mut self) -> bool {
        self.lives = self.lives.saturating_sub(1);
        if self.lives > 0 {
            self.start_life();
        }
        self.lives > 0
    }

    fn start_life(&mut self) {
        self.field.set(self.snake.head, Content::Free);
        // Fruit is cleared away, but mushrooms and skulls stay.
        self.field.replace_perishables(|content| {
            matches!(content, Content::Fruit(_)).then_some(Content::Free)
        });
        self.headbanger
            .visitor
            .leave(&mut self.field, &mut self.random);
        self.pill.visitor.leave(&mut self.field, &mut self.random);
        self.snake = Snake::new(&mut self.field);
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
                self.snake.pending_growth += fruit.kind.growth();
            }
            Content::Pill => {
                self.pill.visitor.position = None;
                let lost = self.snake.halve(&mut self.field);
                self.award(pill::POINTS + POINTS_PER_CELL_LOST * lost);
            }
            Content::Headbanger => {
                self.headbanger.visitor.position = None;
                self.die("hit the headbanger");
            }
            Content::Fence => self.die("hit the fence"),
            Content::Snake { .. } => self.die("bit itself"),
            Content::Mushroom(_) => self.die("ate a mushroom"),
            Content::Skull => self.die("ran into a skull"),
        }
    }

    /// Kills the snake. If it is killed twice in one tick, only the first time counts.
    fn die(&mut self, cause: &'static str) {
        if self.status == Status::Alive {
            self.status = Status::Dead;
            self.last_death = Some(cause);
            if self.snake.moving {
                self.last_moving_death = self.now;
            }
            self.award(POINTS_PER_CELL_LOST * self.snake.length());
            self.snake.remove_body(&mut self.field);
        }
    }

    /// Adds `points` times the level to the score.
    fn award(&mut self, points: usize) {
        self.score += (points * self.level.number()) as i64;
    }
}
