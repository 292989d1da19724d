//! A status bar that fits any width.

use common::text::wrap;

const GAP: &str = "  ";

/// The parts of a status bar in their order, each with its rank. A lower rank is more useful.
/// All of its text is ASCII.
pub struct Bar(pub Vec<(u8, String)>);

impl Bar {
    /// A bar whose parts are ranked in the order in which they are shown.
    pub fn most_useful_first(texts: impl Iterator<Item = String>) -> Self {
        Self((0..).zip(texts).collect())
    }

    /// One line of at most `width` characters. What does not fit is left out, the least useful first.
    /// If even the most useful part is too long, it is cut between words.
    pub fn line(&self, width: usize) -> String {
        let mut by_use: Vec<usize> = (0..self.0.len()).collect();
        by_use.sort_by_key(|&index| self.0[index].0);
        let (mut texts, mut used) = (vec![None; self.0.len()], 0);
        for index in by_use {
            let text = self.0[index].1.as_str();
            if used == 0 || used + text.len() <= width {
                texts[index] = Some(text);
                used += text.len() + GAP.len();
            }
        }
        let line = texts.into_iter().flatten().collect::<Vec<_>>().join(GAP);
        // A cut within a number would show a false one.
        wrap(&line, width, 0).swap_remove(0)
    }

    /// The bar for a side panel, with nothing left out. Each line has at most `width` characters.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (_, item) in &self.0 {
            match lines.last_mut() {
                Some(last) if last.len() + GAP.len() + item.len() <= width => {
                    *last += &format!("{GAP}{item}")
                }
                _ => lines.extend(wrap(item, width, 0)),
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_bar_keeps_the_most_useful_parts_and_cuts_no_number() {
        let parts = [(1, "paused"), (0, "scored 151, was 11"), (2, "q")];
        let bar = Bar(parts.map(|(rank, text)| (rank, text.to_owned())).into());
        assert_eq!(bar.line(25), "scored 151, was 11  q");
        assert_eq!(bar.line(17), "scored 151, was");
    }
}
