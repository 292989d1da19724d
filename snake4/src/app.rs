//! The state machine: the title screen, play, a pause, the wait after a death, and the end.
//!
//! [`App`] has no clock and draws nothing, so it serves the window, the terminal and the tests alike.
//! Its caller passes it the player's commands with [`App::obey`], sleeps until [`App::deadline`], and
//! then calls [`App::advance`]. Both calls are given the present time, and return how the round
//! ended if they have ended it.

use std::time::{Duration, Instant};

use common::direction::Direction;
use common::terminal::event::Key;
use replay::{Ending, Folder, Round};

use crate::game::{Game, Level, Status};
use crate::recording::{END_OF_PAUSE_LETTER, TICK, TICK_LETTER, WAIT_AFTER_DEATH};

/// A tick that is later than this means that the process was stopped, so the game does not catch up.
const LONGEST_LAG: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Start(Level),
    Turn(Direction),
    TogglePause,
    /// Leave the program, for this reason.
    Leave(Ending),
    /// The game has gained or lost the keyboard focus.
    Focus(bool),
}

impl Command {
    pub const QUIT: Self = Self::Leave(Ending::Quit);

    /// What a key means in both front ends. A keypad's digits steer while a game is `playing`, and
    /// choose the level otherwise.
    pub fn for_key(key: Key, playing: bool) -> Option<Self> {
        let turn = match key {
            Key::Arrow(direction) => direction,
            Key::Keypad('8') if playing => Direction::North,
            Key::Keypad('6') if playing => Direction::East,
            Key::Keypad('2') if playing => Direction::South,
            Key::Keypad('4') if playing => Direction::West,
            Key::Char(character) | Key::Keypad(character) => return Self::for_character(character),
            Key::Escape => return Some(Self::QUIT),
            Key::Corner(_) | Key::Unknown => return None,
        };
        Some(Self::Turn(turn))
    }

    /// What a letter, a digit or the space bar means.
    pub fn for_character(character: char) -> Option<Self> {
        Some(match character.to_ascii_lowercase() {
            'a' | 't' | 'k' => Self::Turn(Direction::North),
            'z' | 'v' | 'j' => Self::Turn(Direction::South),
            'n' | 'f' | 'h' => Self::Turn(Direction::West),
            'm' | 'g' | 'l' => Self::Turn(Direction::East),
            ' ' | 'p' => Self::TogglePause,
            'q' => Self::QUIT,
            other => Self::Start(Level::new(other.to_digit(10)?)?),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Title,
    Playing { next_tick: Instant },
    Paused,
    Dead { until: Instant },
    Finished,
}

pub struct App {
    phase: Phase,
    round: Option<Round<Game>>,
    seed: Option<u32>,
    history: Option<Folder>,
    /// Whether the replay program has resumed a game. That program is not set-gid, so it starts no
    /// new game, which would miss the site-wide table.
    is_resumed: bool,
    focused: bool,
}

impl App {
    /// With a seed, every game starts from it. `history` is the folder in which games are kept.
    pub fn new(seed: Option<u32>, history: Option<Folder>) -> Self {
        Self {
            phase: Phase::Title,
            round: None,
            seed,
            history,
            is_resumed: false,
            focused: true,
        }
    }

    /// Begins with an unfinished game, paused. No other can be started once it has ended.
    pub fn resuming(round: Round<Game>) -> Self {
        Self {
            phase: Phase::Paused,
            round: Some(round),
            is_resumed: true,
            ..Self::new(None, None)
        }
    }

    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// See [`Round::returns_to_watch`].
    pub fn returns_to_watch(&self) -> bool {
        self.round.as_ref().is_some_and(Round::returns_to_watch)
    }

    /// The game on the board. `None` on the title screen.
    pub fn game(&self) -> Option<&Game> {
        self.latest_game()
            .filter(|_| !matches!(self.phase, Phase::Title | Phase::Finished))
    }

    /// The round in progress, or else the last one.
    pub fn round_mut(&mut self) -> Option<&mut Round<Game>> {
        self.round.as_mut()
    }

    /// The game in progress, or else the last one.
    pub fn latest_game(&self) -> Option<&Game> {
        self.round.as_ref().map(Round::game)
    }

    pub fn is_paused(&self) -> bool {
        self.phase == Phase::Paused
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    /// When [`App::advance`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Playing {
                next_tick: deadline,
            }
            | Phase::Dead { until: deadline } => Some(deadline),
            Phase::Title | Phase::Paused | Phase::Finished => None,
        }
    }

    pub fn obey(&mut self, command: Command, now: Instant) -> Option<Ending> {
        // Any other command proves that we have the focus. Without a window manager, no event says so.
        self.focused = command != Command::Focus(false);
        // A turn ends a pause only in a resumed game. In a new one it is ignored, as in the original.
        if matches!(command, Command::Turn(_)) && self.is_paused() && self.is_resumed {
            self.obey(Command::TogglePause, now);
        }
        match (command, self.phase, &mut self.round) {
            (Command::Leave(why), ..) => return self.end_game(Phase::Finished, why),
            (Command::Start(level), Phase::Title, round) if !self.is_resumed => {
                *round = Some(Round::new(level, self.seed, self.history.clone()));
                self.play_from(now);
            }
            (Command::Turn(turn), Phase::Playing { .. }, Some(round))
                if round.game().has_room_for(turn) =>
            {
                round.play(turn.letter()).ok()?;
            }
            (Command::TogglePause | Command::Focus(false), Phase::Playing { .. }, _) => {
                self.phase = Phase::Paused
            }
            (Command::TogglePause, Phase::Paused, Some(round)) => {
                round.play(END_OF_PAUSE_LETTER).ok()?;
                self.play_from(now);
            }
            _ => {}
        }
        None
    }

    /// Does what is due. It runs at most one tick, so that every tick can be drawn.
    pub fn advance(&mut self, now: Instant) -> Option<Ending> {
        let due = self.deadline().filter(|&due| due <= now)?;
        let round = self.round.as_mut()?;
        if let Phase::Dead { .. } = self.phase {
            round.prepare();
            match (round.game().is_over(), self.focused) {
                (true, _) => return self.end_game(Phase::Title, Ending::Over),
                (false, false) => self.phase = Phase::Paused,
                (false, true) => self.play_from(now),
            }
            return None;
        }
        round.play(TICK_LETTER).ok()?;
        match round.game().status() {
            // Counting from when the tick was due keeps lateness from adding up.
            Status::Alive => self.play_from(if now - due > LONGEST_LAG { now } else { due }),
            Status::Dead => {
                self.phase = Phase::Dead {
                    until: now + WAIT_AFTER_DEATH,
                }
            }
            Status::Idle => return self.end_game(Phase::Title, Ending::Idle),
        }
        None
    }

    fn play_from(&mut self, time: Instant) {
        self.phase = Phase::Playing {
            next_tick: time + TICK,
        };
    }

    fn end_game(&mut self, next: Phase, why: Ending) -> Option<Ending> {
        let was_playing = self.game().is_some();
        // `watch` shows the result of its retry, so there is no title screen.
        self.phase = if self.returns_to_watch() {
            Phase::Finished
        } else {
            next
        };
        was_playing.then_some(why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(app: &mut App, key: char, now: Instant) -> Option<Ending> {
        app.obey(Command::for_character(key).unwrap(), now)
    }

    fn started(seed: u32, keys: &str) -> (App, Instant) {
        let (mut app, start) = (App::new(Some(seed), None), Instant::now());
        keys.chars()
            .for_each(|key| assert!(press(&mut app, key, start).is_none()));
        (app, start)
    }

    fn advance_to_deadline(app: &mut App) -> Option<Ending> {
        app.advance(app.deadline().unwrap())
    }

    fn run_into_the_fence(app: &mut App, now: Instant) {
        press(app, 'j', now);
        while !matches!(app.phase, Phase::Dead { .. }) {
            advance_to_deadline(app);
        }
    }

    #[test]
    fn late_ticks_do_not_drift() {
        let (mut app, start) = started(1, "1");
        for _ in 0..100 {
            app.advance(app.deadline().unwrap() + Duration::from_millis(7));
        }
        assert_eq!(app.deadline(), Some(start + 101 * TICK));
    }

    #[test]
    fn a_suspended_game_does_not_race_to_catch_up() {
        let (mut app, start) = started(1, "5l");
        let later = start + Duration::from_secs(60);
        (0..10).for_each(|_| assert!(app.advance(later).is_none()));
        assert_eq!(
            (app.game().unwrap().head().x, app.deadline()),
            (33, Some(later + TICK))
        );
    }

    #[test]
    fn a_pause_has_no_deadline_and_its_end_empties_the_queue() {
        let (mut app, start) = started(1, "5kp");
        assert_eq!(app.deadline(), None);
        press(&mut app, ' ', start);
        advance_to_deadline(&mut app);
        assert_eq!(app.game().unwrap().head().y, 23);
    }

    #[test]
    fn a_turn_ends_a_pause_only_in_a_resumed_game() {
        let (app, start) = started(1, "5pk");
        assert!(app.is_paused());
        let mut app = App::resuming(app.round.unwrap());
        press(&mut app, 'k', start);
        advance_to_deadline(&mut app);
        assert_eq!(app.game().unwrap().head().y, 22);
    }

    #[test]
    fn three_deaths_end_the_game_and_the_wait_cannot_be_paused() {
        let (mut app, start) = started(1, "5");
        let endings = [(); 3].map(|()| {
            run_into_the_fence(&mut app, start);
            press(&mut app, 'p', start);
            advance_to_deadline(&mut app)
        });
        assert_eq!(endings, [None, None, Some(Ending::Over)]);
        assert_eq!(app.latest_game().unwrap().score(), 450);
        assert!(app.game().is_none() && app.deadline().is_none());
        assert!(
            press(&mut app, 'q', start).is_none(),
            "a game is recorded once"
        );
    }

    #[test]
    fn quitting_records_the_game_without_a_bonus() {
        let (mut app, start) = started(1, "3");
        assert_eq!(press(&mut app, 'Q', start), Some(Ending::Quit));
        let game = app.latest_game().unwrap();
        assert_eq!(
            (game.score(), game.level().number(), app.is_finished()),
            (0, 3, true)
        );
    }

    #[test]
    fn focus_lost_after_a_death_pauses_the_next_life() {
        let (mut app, start) = started(1, "5");
        run_into_the_fence(&mut app, start);
        app.obey(Command::Focus(false), start);
        assert!(!app.is_paused());
        advance_to_deadline(&mut app);
        assert!(app.is_paused());
    }

    #[test]
    fn lying_still_ends_the_game() {
        let (mut app, _) = started(4, "1");
        let ending = std::iter::repeat_with(|| advance_to_deadline(&mut app))
            .flatten()
            .next()
            .unwrap();
        assert_eq!(
            (ending, app.latest_game().unwrap().score()),
            (Ending::Idle, 482)
        );
    }
}
