//! The size of a screen or a field.

/// A size in character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// Whether `other` fits inside this size.
    pub fn holds(self, other: Self) -> bool {
        self.rows >= other.rows && self.columns >= other.columns
    }
}
