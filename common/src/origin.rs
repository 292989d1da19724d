//! Where a game came from, which decides what its score may compete for.

/// Where a game came from. Only a fair one can enter the site-wide table, because the player could
/// have known any other in advance. A personal best may also be the continuation of a fair one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Played from a random seed.
    Fair,
    /// Played from a seed that the player chose.
    Seeded,
    /// Continued or retried from a recording.
    Resumed,
    /// Played by the solver.
    Solved,
}

impl Origin {
    /// Every origin.
    pub const ALL: [Self; 4] = [Self::Fair, Self::Seeded, Self::Resumed, Self::Solved];

    /// The word for it in a recording.
    pub fn word(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Seeded => "seeded",
            Self::Resumed => "resumed",
            Self::Solved => "solved",
        }
    }
}
