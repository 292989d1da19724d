//! Which score tables a score may enter. The `replay` crate decides it, and `scores` obeys it.

/// The widest table that a score may enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The table that all players share, or the player's own if that one cannot be used.
    SiteWide,
    /// Only the player's own table.
    Personal,
}
