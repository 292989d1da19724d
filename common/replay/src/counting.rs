//! What counts: the four rules that decide what enters a table, sets a best or can be resumed.
//!
//! 1. **A recording says what it is**: its [`Role`]. That is settled when play begins, by
//!    [`Situation::decide`], and no other file changes it later. Only the files of earlier releases,
//!    which do not say, are [judged by their neighbours](Role::of_unstated_child).
//! 2. **A game has the id and the score of its last part.** If it has two, because two machines
//!    continued it, the higher one counts: see [`PartRank`].
//! 3. **A retry counts for nothing.** Any other part enters the personal table. A game that began on
//!    a random seed [can set a best](Role::can_set_best), and only such a game's first part
//!    [can enter the site-wide table](Role::scope).
//! 4. **A table never goes down.** A game has one row, and a later part
//!    [replaces that row](Offer::rows_to_replace) only with a higher score. Nothing but the score just
//!    played is ever written to a table.
//!
//! Nothing here reads a file or a clock.

use common::error::Error;
use common::scope::Scope;
use strum::{Display, EnumString, VariantNames};

use crate::ending::Ending;
use crate::id::Id;

/// The seed on which a game began. A recording spells it as it is displayed.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Seed {
    Random,
    /// The player chose it, and so could have known the game in advance.
    Chosen,
    /// The game was continued by an earlier release, and its first part is gone.
    Unknown,
}

/// What a recording is to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First(Seed),
    /// What `resume` makes from an unfinished part that has no continuation yet.
    Continuation(Seed),
    /// Any other play from a recorded position.
    Retry,
    /// A line that a solver has found.
    Solution,
}

impl Role {
    /// The seed of the game that this is a part of. `None` if it counts for nothing.
    pub fn seed(self) -> Option<Seed> {
        match self {
            Self::First(seed) | Self::Continuation(seed) => Some(seed),
            Self::Retry | Self::Solution => None,
        }
    }

    /// Which tables its score may enter, if any. A continuation stays off the site-wide table because
    /// it starts from a file, which shows the seed and can be forged.
    pub fn scope(self) -> Option<Scope> {
        match self {
            Self::First(Seed::Random) => Some(Scope::SiteWide),
            _ => self.seed().map(|_| Scope::Personal),
        }
    }

    /// Whether it can be a personal best, provided that its moves give its score. Every part can, so
    /// a best stays for as long as its own file does, even if the game goes on to a lower score.
    pub fn can_set_best(self) -> bool {
        self.seed() == Some(Seed::Random)
    }

    /// The role of a recording that was resumed from this one, but does not say what it is. Of
    /// several such recordings, only the oldest is the continuation.
    pub fn of_unstated_child(self, is_oldest: bool) -> Self {
        match self.seed() {
            Some(seed) if is_oldest => Self::Continuation(seed),
            _ => Self::Retry,
        }
    }
}

/// The part of a game with the highest rank is its last. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PartRank {
    pub has_no_continuation: bool,
    pub score: Option<i64>,
    pub is_finished: bool,
    /// A copy that was cut short has the score of the whole file, but lacks its comments.
    pub states_its_role: bool,
}

/// What `resume` does with a recording.
#[derive(Debug, PartialEq)]
pub enum Decision {
    Continue(Seed),
    Retry(WhyRetry),
    RefuseFinished(Ending),
    RefuseSolution,
}

#[derive(Debug, PartialEq)]
pub enum WhyRetry {
    IsRetry,
    WentOnAs(Id),
    StillRunning,
    /// Nothing would show that the game had gone on, so it could enter a table again and again.
    CannotBeKept(Error),
}

/// All that matters about a recording that the player wants to resume.
pub struct Situation {
    pub role: Role,
    /// How the rules have ended the game for good, if they have.
    pub final_ending: Option<Ending>,
    /// If the recording has a continuation, the id of its game's last part.
    pub went_on_as: Option<Id>,
    /// Whether another process is playing its continuation now, or the game that it was copied from.
    pub is_being_continued: bool,
    /// Why a new recording could not be kept, if it could not.
    pub storage_error: Option<Error>,
}

impl Situation {
    pub fn decide(self) -> Decision {
        match (self.final_ending, self.role) {
            (Some(ending), _) => Decision::RefuseFinished(ending),
            (None, Role::Solution) => Decision::RefuseSolution,
            (None, Role::Retry) => Decision::Retry(WhyRetry::IsRetry),
            (None, Role::First(seed) | Role::Continuation(seed)) => {
                let obstacle = (self.went_on_as.map(WhyRetry::WentOnAs))
                    .or(self.is_being_continued.then_some(WhyRetry::StillRunning))
                    .or(self.storage_error.map(WhyRetry::CannotBeKept));
                obstacle.map_or(Decision::Continue(seed), Decision::Retry)
            }
        }
    }
}

/// A score, and when it was saved, in seconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct DatedScore {
    /// When the score was saved.
    pub time: i64,
    /// The score.
    pub score: i64,
}

/// The score of a round that has ended, on its way to a table.
pub struct Offer {
    /// Which tables it may enter.
    pub scope: Scope,
    /// The date for its row, in seconds since 1970. The round's recording gets the same.
    pub time: i64,
    pub(crate) score: i64,
    /// The game's other parts, with the times at which their recordings were kept.
    pub(crate) other_parts: Vec<DatedScore>,
}

impl Offer {
    /// Finds this game's rows in a table where a player can have several, and returns their indexes in
    /// ascending order. Returns `None` if one of them is at least as high as the new score, so that the
    /// table must stay as it is.
    ///
    /// `rows` has `None` for each row that cannot be this game's, such as another player's.
    ///
    /// A table has no room for an id, so a part's row is found by its score and its time.
    pub fn rows_to_replace(&self, rows: &[Option<DatedScore>]) -> Option<Vec<usize>> {
        /// A running copy is dated a moment after its row. Earlier releases dated a recording after the
        /// save, which may wait five seconds for each of two locks.
        const LONGEST_SAVE: i64 = 12;
        let row_of = |part: &DatedScore| {
            let times = part.time - LONGEST_SAVE..=part.time;
            let is_its = |row: DatedScore| row.score == part.score && times.contains(&row.time);
            let number = rows.iter().rposition(|row| row.is_some_and(is_its))?;
            Some((part.score < self.score).then_some(number))
        };
        let own: Vec<usize> = Option::from_iter(self.other_parts.iter().filter_map(row_of))?;
        Some((0..rows.len()).filter(|row| own.contains(row)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROLES: [Role; 7] = [
        Role::First(Seed::Random),
        Role::Continuation(Seed::Random),
        Role::First(Seed::Chosen),
        Role::Continuation(Seed::Chosen),
        Role::Continuation(Seed::Unknown),
        Role::Retry,
        Role::Solution,
    ];

    fn unhindered(role: Role) -> Situation {
        Situation {
            role,
            final_ending: None,
            went_on_as: None,
            is_being_continued: false,
            storage_error: None,
        }
    }

    #[test]
    fn each_role_has_its_tables_and_only_a_random_seed_sets_a_best() {
        let (site, own) = (Some(Scope::SiteWide), Some(Scope::Personal));
        assert_eq!(
            ROLES.map(Role::scope),
            [site, own, own, own, own, None, None]
        );
        assert_eq!(
            ROLES.map(Role::can_set_best),
            [true, true, false, false, false, false, false]
        );
    }

    #[test]
    fn a_continuation_inherits_its_seed_and_a_retry_stays_one() {
        assert_eq!(
            ROLES.map(|role| unhindered(role).decide()),
            [
                Decision::Continue(Seed::Random),
                Decision::Continue(Seed::Random),
                Decision::Continue(Seed::Chosen),
                Decision::Continue(Seed::Chosen),
                Decision::Continue(Seed::Unknown),
                Decision::Retry(WhyRetry::IsRetry),
                Decision::RefuseSolution,
            ]
        );
    }

    #[test]
    fn the_most_lasting_obstacle_is_the_reason_that_is_given() {
        let id = Id::from_hash(1);
        let decisions = [1, 2, 3, 4].map(|obstacles| {
            let situation = Situation {
                storage_error: Some("full".into()),
                is_being_continued: obstacles > 1,
                went_on_as: (obstacles > 2).then_some(id),
                final_ending: (obstacles > 3).then_some(Ending::Won),
                ..unhindered(ROLES[0])
            };
            situation.decide()
        });
        assert_eq!(
            decisions,
            [
                Decision::Retry(WhyRetry::CannotBeKept("full".into())),
                Decision::Retry(WhyRetry::StillRunning),
                Decision::Retry(WhyRetry::WentOnAs(id)),
                Decision::RefuseFinished(Ending::Won),
            ]
        );
    }

    #[test]
    fn a_part_replaces_only_its_games_rows_and_only_with_a_higher_score() {
        let dated = |(time, score)| DatedScore { time, score };
        let other_parts = [(1000, 30), (2000, 50)].map(dated);
        // Rows 0, 3 and 4 are other games': too early, too late, and with another score.
        let rows = [(1987, 50), (1988, 50), (1000, 30), (1001, 30), (1000, 29)];
        let rows = rows.map(dated).map(Some);
        let replaced = |score, rows: &[_]| {
            let offer = Offer {
                scope: Scope::Personal,
                time: 3000,
                score,
                other_parts: other_parts.to_vec(),
            };
            offer.rows_to_replace(rows)
        };
        assert_eq!(replaced(51, &rows), Some(vec![1, 2]));
        assert_eq!(replaced(50, &rows), None);
        assert_eq!(replaced(40, &rows), None);
        assert_eq!(replaced(40, &rows[3..]), Some(vec![]));
    }
}
