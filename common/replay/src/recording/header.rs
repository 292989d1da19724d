//! All that a recording says besides its moves.

use common::day::Day;
use strum::{Display, EnumString};

use super::role_words::{Origin, RoleWords};
use crate::counting::Role;
use crate::ending::Ending;
use crate::id::{Reference, RoundName, mix_bytes};
use crate::notation::Setup;

/// Whether a game that the rules have ended had [run on without its player](crate::Rules::abandoned_at).
#[derive(Clone, Copy, Display, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Finished,
    Abandoned,
}

/// What a recording says besides its moves. `S` is the game's [`Setup`].
#[derive(Clone, Default)]
pub struct Header<S> {
    /// When the game ended, in seconds since 1970.
    pub played: Option<i64>,
    /// `None` for a recording that an earlier release has resumed, which does not say.
    pub(crate) role: Option<Role>,
    /// What led to this recording, the first one first. Earlier releases name at most the last.
    pub(crate) ancestors: Vec<Reference>,
    /// The seed of its random numbers.
    pub seed: u32,
    /// When the game began. Only a game on that day's seed says so.
    pub(super) began: Option<i64>,
    /// Its settings.
    pub setup: S,
    /// The score, the ending and the fate are claims, which playing the moves may disprove.
    pub(crate) score: Option<i64>,
    pub(crate) ending: Option<Ending>,
    /// Only a game that can be abandoned has one. Release 1.1.0 and earlier wrote none.
    pub(crate) fate: Option<Fate>,
    /// The step at which `watch` starts, paused.
    pub(crate) watch_from: Option<u64>,
    /// The recordings of the earliest releases have none.
    pub(crate) round: Option<RoundName>,
    /// Whether it was made from a running copy, so that its round may have gone further.
    pub(crate) is_copy: bool,
    /// Whether that copy was written as its round ended, just before the score was saved.
    pub(crate) is_last_copy: bool,
}

impl<S: Setup> Header<S> {
    /// The header of a new recording, which has no claims yet. Its game `began` at that time.
    pub(crate) fn new(role: Role, setup: S, seed: u32, began: Option<i64>) -> Self {
        Self {
            role: Some(role),
            seed,
            setup,
            began: began.filter(|&time| role.counts() && Day::at(time).seed() == seed),
            ..Self::default()
        }
    }

    /// The header of a new recording that starts from a position in this one, whose `id` is given.
    pub(crate) fn child(&self, role: Role, id: Reference) -> Self {
        let mut child = Self::new(role, self.setup.clone(), self.seed, self.start_time());
        // The round's name joins the two lines if the game that was copied turns out to have gone on.
        let round = self.copy_of().map(|round| round.0);
        child.ancestors = [&self.ancestors, round.as_slice(), &[id]].concat();
        child
    }

    /// The day whose daily its game could be: it began on that day, with its seed and the standard settings.
    pub(crate) fn day(&self) -> Option<Day> {
        let day = Day::at(self.start_time()?);
        (day.seed() == self.seed && self.setup.is_daily()).then_some(day)
    }

    /// When the game began or, for a first part that does not say, when that ended.
    fn start_time(&self) -> Option<i64> {
        let is_first_part = matches!(self.role, Some(Role::First(_)));
        self.began.or(self.played.filter(|_| is_first_part))
    }

    /// Whether it is a line that a solver has found.
    pub fn is_solution(&self) -> bool {
        self.role == Some(Role::Solution)
    }

    pub(crate) fn origin(&self) -> Origin {
        RoleWords::of(self.role).origin
    }

    /// Whether it claims that the rules have not ended it.
    pub(crate) fn seems_unfinished(&self) -> bool {
        !self.is_solution() && self.ending.is_none_or(Ending::is_cut_short)
    }

    /// The round that it is a running copy of, if it is one.
    pub(crate) fn copy_of(&self) -> Option<RoundName> {
        self.round.filter(|_| self.is_copy)
    }

    /// Stands for the game, the seed and the settings.
    pub(crate) fn start_hash(&self, game: &str) -> u64 {
        let hash = mix_bytes(self.seed.into(), game);
        self.setup.values().iter().fold(hash, mix_bytes)
    }
}
