//! What counts: the four rules that decide what enters a table, sets a best or can be resumed.
//!
//! 1. **A recording says what it is**: its [`Role`]. That is settled when play begins, by
//!    [`Situation::decide`], and no other file changes it later. Only the files of earlier releases,
//!    which do not say, are [judged by their neighbours](Role::of_unstated_child).
//! 2. **A game has the id and the score of its last part.** If it has two, because two machines
//!    continued it, the higher one counts: see [`PartRank`].
//! 3. **A retry counts for nothing.** Any other part enters the personal table. A daily, or a game
//!    that began on a random seed, [can set a best](Role::can_set_best). Only the first part of a game
//!    on a random seed [can enter the site-wide table](Role::scope), and it enters that one instead.
//! 4. **A table never goes down.** A game has one row, and a later part
//!    [replaces that row](Offer::rows_to_replace) only with a higher score. Nothing but the score just
//!    played is ever written to a table, and no other game's row is removed to make way for it.
//!
//! Nothing here reads a file or a clock.

use common::error::Error;
use common::scope::Scope;
use strum::{Display, EnumString};

use crate::ending::Ending;
use crate::id::Id;

/// Where a game's seed came from. A recording spells it as it is displayed.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum SeedSource {
    Random,
    /// The player chose it, and so could have known the game in advance.
    Chosen,
    /// The game was continued by an earlier release, and its first part is gone.
    Unknown,
}

/// What a recording is to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First(SeedSource),
    /// What `resume` makes from an unfinished part that has no continuation yet.
    Continuation(SeedSource),
    /// Any other play from a recorded position.
    Retry,
    /// A line that a solver has found.
    Solution,
}

impl Role {
    /// What a recording that does not say what it is counts as, when it has no neighbours.
    pub const UNSTATED: Self = Self::Continuation(SeedSource::Unknown);

    /// Where the seed of its game came from. `None` if it counts for nothing.
    pub fn seed_source(self) -> Option<SeedSource> {
        match self {
            Self::First(source) | Self::Continuation(source) => Some(source),
            Self::Retry | Self::Solution => None,
        }
    }

    /// Whether it is a part of a game that the player has played.
    pub fn counts(self) -> bool {
        self.seed_source().is_some()
    }

    /// Which tables its score may enter, if any. A continuation stays off the site-wide table because
    /// it starts from a file, which shows the seed and can be forged.
    pub fn scope(self) -> Option<Scope> {
        match self {
            Self::First(SeedSource::Random) => Some(Scope::SiteWide),
            _ => self.counts().then_some(Scope::Personal),
        }
    }

    /// Whether it can be a personal best, provided that its moves give its score. Every part can, so
    /// a best stays even if its game goes on to a lower score.
    pub fn can_set_best(self, is_daily: bool) -> bool {
        self.seed_source()
            .is_some_and(|source| is_daily || source == SeedSource::Random)
    }

    /// The role of a recording that was resumed from this one, but does not say what it is. Of
    /// several such recordings, only the oldest is the continuation.
    pub fn of_unstated_child(self, is_oldest: bool) -> Self {
        match self.seed_source() {
            Some(source) if is_oldest => Self::Continuation(source),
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
}

/// What `resume` does with a recording.
#[derive(Debug, PartialEq)]
pub enum Decision {
    Continue(SeedSource),
    Retry(WhyRetry),
    RefuseFinished(Ending),
    RefuseSolution,
}

/// Why a recording cannot be continued.
#[derive(Debug, PartialEq)]
pub enum WhyRetry {
    IsRetry,
    /// It may be somebody else's game.
    NotInHistory,
    /// It has a continuation or is an outdated copy, and this is its game's last part.
    WentOnAs(Id),
    /// Another process is playing its game now.
    StillRunning,
    /// Nothing would show that the game had gone on, so it could enter a table again and again.
    CannotBeKept(Error),
}

/// All that matters about a recording that the player wants to resume.
pub struct Situation {
    pub role: Role,
    /// How the rules have ended the game for good, if they have.
    pub final_ending: Option<Ending>,
    /// The reason that the history gives for not continuing it, if any.
    pub obstacle: Option<WhyRetry>,
    /// Why a new recording could not be kept, if it could not.
    pub storage_error: Option<Error>,
}

impl Situation {
    pub fn decide(self) -> Decision {
        match (self.final_ending, self.role) {
            (Some(ending), _) => Decision::RefuseFinished(ending),
            (None, Role::Solution) => Decision::RefuseSolution,
            (None, Role::Retry) => Decision::Retry(WhyRetry::IsRetry),
            (None, Role::First(source) | Role::Continuation(source)) => {
                let unkept = self.storage_error.map(WhyRetry::CannotBeKept);
                let obstacle = match self.obstacle {
                    // Copying the file into the history would not help while that cannot be written.
                    Some(WhyRetry::NotInHistory) => unkept.or(self.obstacle),
                    obstacle => obstacle.or(unkept),
                };
                obstacle.map_or(Decision::Continue(source), Decision::Retry)
            }
        }
    }
}

/// A score, and when it was saved, in seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DatedScore {
    /// When the score was saved.
    pub time: i64,
    /// The score.
    pub score: i64,
}

/// A part of a game whose score has been offered to a table.
#[derive(Clone, Copy)]
pub struct OfferedPart {
    /// The score and the date of its recording.
    pub kept: DatedScore,
    /// The earliest releases dated a row a moment before its recording, and gave each part its own row.
    pub is_from_early_release: bool,
    /// How many other games stand at the same score and date, and so have a row just like its own.
    pub twins: usize,
}

/// The score of a round that has ended, on its way to a table.
pub struct Offer {
    /// Which tables it may enter.
    pub scope: Scope,
    /// The date for its row, in seconds since 1970. The round's recording gets the same.
    pub time: i64,
    pub(crate) score: i64,
    /// The game's other parts, the highest first.
    pub(crate) other_parts: Vec<OfferedPart>,
}

impl Offer {
    /// Finds this game's rows in a table where a player can have several, and returns their indexes in
    /// ascending order. Returns `None` if one of them is at least as high as the new score, so that the
    /// table must stay as it is.
    ///
    /// `rows` has `None` for each row that cannot be this game's, such as another player's.
    ///
    /// A table has no room for an id, so a part's row is found by its score and its time. The row of
    /// the highest part has replaced those of the lower ones, so any row like theirs is another game's.
    pub fn rows_to_replace(&self, rows: &[Option<DatedScore>]) -> Option<Vec<usize>> {
        /// A save may wait five seconds for each of two locks.
        const LONGEST_SAVE: i64 = 12;
        let mut own = Vec::new();
        for part in &self.other_parts {
            let (kept, is_early) = (part.kept, part.is_from_early_release);
            let longest_delay = if is_early { LONGEST_SAVE } else { 0 };
            let times = kept.time - longest_delay..=kept.time;
            let is_like = |row: DatedScore| row.score == kept.score && times.contains(&row.time);
            let mut alike = (0..rows.len()).filter(|&row| rows[row].is_some_and(is_like));
            // Each twin keeps one of the matching rows.
            match alike.nth_back(part.twins) {
                None => continue,
                Some(_) if kept.score >= self.score => return None,
                Some(row) => own.push(row),
            }
            if !is_early {
                break;
            }
        }
        Some((0..rows.len()).filter(|row| own.contains(row)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROLES: [Role; 7] = [
        Role::First(SeedSource::Random),
        Role::Continuation(SeedSource::Random),
        Role::First(SeedSource::Chosen),
        Role::Continuation(SeedSource::Chosen),
        Role::Continuation(SeedSource::Unknown),
        Role::Retry,
        Role::Solution,
    ];

    fn unhindered(role: Role) -> Situation {
        Situation {
            role,
            final_ending: None,
            obstacle: None,
            storage_error: None,
        }
    }

    #[test]
    fn each_role_has_its_tables_and_only_a_random_seed_or_a_daily_sets_a_best() {
        let (site, own) = (Some(Scope::SiteWide), Some(Scope::Personal));
        assert_eq!(
            ROLES.map(Role::scope),
            [site, own, own, own, own, None, None]
        );
        assert_eq!(
            ROLES.map(|role| role.can_set_best(false)),
            [true, true, false, false, false, false, false]
        );
        assert_eq!(
            ROLES.map(|role| role.can_set_best(true)),
            [true, true, true, true, true, false, false]
        );
    }

    #[test]
    fn a_continuation_inherits_its_seed_and_a_retry_stays_one() {
        assert_eq!(
            ROLES.map(|role| unhindered(role).decide()),
            [
                Decision::Continue(SeedSource::Random),
                Decision::Continue(SeedSource::Random),
                Decision::Continue(SeedSource::Chosen),
                Decision::Continue(SeedSource::Chosen),
                Decision::Continue(SeedSource::Unknown),
                Decision::Retry(WhyRetry::IsRetry),
                Decision::RefuseSolution,
            ]
        );
    }

    #[test]
    fn the_reason_that_is_given_is_the_one_that_the_player_must_deal_with_first() {
        let decide = |final_ending, obstacle, is_full: bool| {
            let situation = Situation {
                role: ROLES[0],
                final_ending,
                obstacle,
                storage_error: is_full.then(|| "full".into()),
            };
            situation.decide()
        };
        let full = || Decision::Retry(WhyRetry::CannotBeKept("full".into()));
        assert_eq!(decide(None, None, true), full());
        assert_eq!(decide(None, Some(WhyRetry::NotInHistory), true), full());
        assert_eq!(
            decide(None, Some(WhyRetry::NotInHistory), false),
            Decision::Retry(WhyRetry::NotInHistory)
        );
        assert_eq!(
            decide(None, Some(WhyRetry::StillRunning), true),
            Decision::Retry(WhyRetry::StillRunning)
        );
        let went_on = || WhyRetry::WentOnAs(Id(crate::id::Reference::from_hash(1)));
        assert_eq!(
            decide(None, Some(went_on()), true),
            Decision::Retry(went_on())
        );
        assert_eq!(
            decide(Some(Ending::Won), Some(WhyRetry::StillRunning), true),
            Decision::RefuseFinished(Ending::Won)
        );
    }

    /// The rows that `score` replaces, for a game that had 30 at the time 1000 and 50 at 2000.
    fn replaced(
        is_from_early_release: bool,
        score: i64,
        rows: &[(i64, i64)],
    ) -> Option<Vec<usize>> {
        let dated = |&(time, score): &(i64, i64)| DatedScore { time, score };
        let part = |kept| OfferedPart {
            kept,
            is_from_early_release,
            twins: 0,
        };
        let offer = Offer {
            scope: Scope::Personal,
            time: 3000,
            score,
            other_parts: [(2000, 50), (1000, 30)]
                .iter()
                .map(dated)
                .map(part)
                .collect(),
        };
        offer.rows_to_replace(&Vec::from_iter(rows.iter().map(dated).map(Some)))
    }

    #[test]
    fn a_part_replaces_only_its_games_row_and_only_with_a_higher_score() {
        // All but row 1 are other games', even the one that is just like that of the first part.
        let rows = [(1999, 50), (2000, 50), (2001, 50), (1000, 30), (1000, 29)];
        assert_eq!(replaced(false, 51, &rows), Some(vec![1]));
        assert_eq!(replaced(false, 50, &rows), None);
        assert_eq!(replaced(false, 40, &rows), None);
        // The second part was played on another machine.
        assert_eq!(replaced(false, 40, &rows[2..]), Some(vec![1]));
        assert_eq!(replaced(false, 40, &rows[4..]), Some(vec![]));
    }

    #[test]
    fn each_part_of_an_early_release_has_a_row_from_a_moment_before_its_recording() {
        let rows = [(1987, 50), (1988, 50), (1000, 30), (1001, 30)];
        assert_eq!(replaced(true, 51, &rows), Some(vec![1, 2]));
    }
}
