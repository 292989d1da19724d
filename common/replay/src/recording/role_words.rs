//! How a recording spells its [`Role`]: with its `origin` field and two comments.

use strum::{Display, EnumString, VariantNames};

use crate::counting::{Role, SeedSource};

/// The value of a recording's `origin` field.
#[derive(Clone, Copy, Default, Display, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Origin {
    /// Played from a random seed.
    Fair,
    /// Played from a seed that the player chose, as a recording that was written by hand is.
    #[default]
    Seeded,
    /// Continued or retried from a recording.
    Resumed,
    /// Played by a solver.
    Solved,
}

/// The field and the comments that give a role.
#[derive(Default)]
pub struct RoleWords {
    pub origin: Origin,
    /// Whether it has the comment `# practice`.
    pub is_retry: bool,
    /// The value of the comment `# the seed was`, which marks a continuation.
    pub seed_source: Option<SeedSource>,
}

impl RoleWords {
    pub fn of(role: Option<Role>) -> Self {
        let (origin, seed_source) = match role {
            Some(Role::First(SeedSource::Random)) => (Origin::Fair, None),
            Some(Role::First(_)) => (Origin::Seeded, None),
            Some(Role::Continuation(source)) => (Origin::Resumed, Some(source)),
            Some(Role::Retry) | None => (Origin::Resumed, None),
            Some(Role::Solution) => (Origin::Solved, None),
        };
        Self {
            origin,
            is_retry: role == Some(Role::Retry),
            seed_source,
        }
    }

    /// `None` for a recording that an earlier release has resumed. Every release that `names_its_round`
    /// also marks its continuations, so a resumed recording that has lost that mark is a retry.
    pub fn role(&self, names_its_round: bool) -> Option<Role> {
        match (self.origin, self.seed_source) {
            _ if self.is_retry => Some(Role::Retry),
            (Origin::Fair, _) => Some(Role::First(SeedSource::Random)),
            (Origin::Seeded, _) => Some(Role::First(SeedSource::Chosen)),
            (Origin::Resumed, Some(source)) => Some(Role::Continuation(source)),
            (Origin::Resumed, None) => names_its_round.then_some(Role::Retry),
            (Origin::Solved, _) => Some(Role::Solution),
        }
    }
}
