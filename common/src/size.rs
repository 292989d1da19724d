//! The size of a screen or a field, and scrolling a field that does not fit.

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

    /// As much of this size as fits inside `other`.
    pub fn within(self, other: Self) -> Self {
        Self {
            rows: self.rows.min(other.rows),
            columns: self.columns.min(other.columns),
        }
    }
}

/// Scrolls along one axis: returns the first of the `span` visible cells, given the previous `start`.
///
/// The view stays still while the head is in its middle third.
pub fn scroll_to_follow(start: Option<usize>, head: usize, span: usize, board: usize) -> usize {
    let margin = span / 3;
    let start = start.unwrap_or(head.saturating_sub(span / 2));
    start
        .clamp(
            (head + margin + 1).saturating_sub(span),
            head.saturating_sub(margin),
        )
        .min(board - span)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEIGHT: usize = 47;

    #[test]
    fn the_view_always_holds_the_head_and_stays_on_the_board() {
        for (span, head, old) in [15, 20, 46, 47].into_iter().flat_map(|span| {
            (0..HEIGHT).flat_map(move |head| [None, Some(0), Some(30)].map(|old| (span, head, old)))
        }) {
            let start = scroll_to_follow(old, head, span, HEIGHT);
            assert!((start..start + span).contains(&head) && start + span <= HEIGHT);
        }
    }

    #[test]
    fn the_view_moves_only_when_the_head_nears_its_edge() {
        assert_eq!(
            [24, 25, 29, 30].map(|head| scroll_to_follow(Some(20), head, 15, HEIGHT)),
            [19, 20, 20, 21]
        );
    }
}
