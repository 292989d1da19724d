//! What a game must provide so that it can be played and recorded, and so that it can be watched.

use std::time::Duration;

use common::error::Result;
use common::fail;

use crate::ending::Ending;
use crate::notation::{Notation, Setup};

/// The state of a game, which its seed, its settings and its moves decide.
/// The moves may come from a file, so no sequence of them may cause a panic.
pub trait Rules: Notation + Clone + 'static {
    /// The game's settings.
    type Setup: Setup;

    /// Whether [`Rules::abandoned_at`] can return a step. The recording of a game that the rules have
    /// ended then says whether it did, so that the history need not play every game to find out.
    const CAN_BE_ABANDONED: bool = false;

    /// The game before its first move.
    fn start(setup: &Self::Setup, seed: u32) -> Self;

    /// Makes a move in a game that has not ended. An illegal move changes nothing, and the error
    /// says why it is illegal.
    fn play(&mut self, letter: char) -> Result<()>;

    /// Does now what the next move would do first, such as setting up a new life, so that the player
    /// can see it. It needs no letter, because the game goes on the same either way.
    fn prepare(&mut self) {}

    /// Whether this move is the player's own steering. A game that was never steered is not kept.
    fn is_steering(_letter: char) -> bool {
        true
    }

    /// Whether this move takes the game a step on. Other moves belong to the step that follows.
    fn is_step(_letter: char) -> bool {
        true
    }

    /// The score so far.
    fn score(&self) -> i64;

    /// How the rules have ended the game, if they have.
    fn ending(&self) -> Option<Ending>;

    /// If the game has run on without its player, the step at which they left it. Such a game is
    /// unfinished however it has ended, and `resume` goes on from that step.
    fn abandoned_at(&self) -> Option<u64> {
        None
    }
}

/// What it takes to play a game back, besides its rules.
pub trait Replayable: Rules {
    /// What the game's screen needs in order to show a mistake, or `()` if it has no review.
    type Marks;

    /// Whether the game runs against a clock. `watch` then shows the time, and can jump to deaths.
    const IS_REAL_TIME: bool = false;
    /// Whether `watch` can highlight the possible moves.
    const HAS_HINTS: bool = false;

    /// As [`Rules::start`], for a game that will never be drawn and so may skip work.
    fn start_headless(setup: &Self::Setup, seed: u32) -> Self {
        Self::start(setup, seed)
    }

    /// An estimate of the bytes in the game's largest position. The default suits a game whose field is always small.
    fn position_size(_setup: &Self::Setup) -> usize {
        size_of::<Self>()
    }

    /// Fails if replaying has taken so much work that a recording should be rejected.
    fn check_cost(&self) -> Result<()> {
        Ok(())
    }

    /// How long the present position is shown at normal speed.
    fn pace(&self) -> Duration;

    /// Whether the latest step cost a life.
    fn has_died(&self) -> bool {
        false
    }

    /// A few words on the latest step for `watch`, such as the move made or the cause of a death.
    fn last_event(&self) -> Option<String> {
        None
    }

    /// The line that `check` prints.
    fn verdict(&self) -> String {
        self.score().to_string()
    }
}

/// Makes a move, for a live game and a recorded one alike.
pub fn play_unless_over<G: Rules>(game: &mut G, letter: char) -> Result<()> {
    match game.ending() {
        Some(_) => fail!("comes after the end of the game"),
        None => game.play(letter),
    }
}
