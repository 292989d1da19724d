//! The plain output of `greed-replay review`, which fits a terminal of 80 by 24 with the next prompt.

use greed_solver::{Mistake, Review};

use super::{chart, excerpt, input};
use crate::game::{Board, Game, Heading};

const SCREEN_ROWS: usize = 23;
const SCREEN_COLUMNS: usize = 79;
/// The column at which the board stands, beside the chart and the table.
const EXCERPT_COLUMN: usize = 50;
/// One move is blamed for the game if it lost at least this share of all that was lost.
const SHARE_TO_BLAME: f64 = 0.25;

pub struct Report<'a> {
    pub review: &'a Review,
    pub start: &'a Game,
    pub played: &'a [Heading],
    pub end: &'a Game,
    pub was_interrupted: bool,
    /// Whether `resume` takes the game without `--from-move`, if it is unfinished.
    pub can_continue: bool,
    /// The id, the date and the score.
    pub name: String,
    /// The game as a shell argument, or `None` if it cannot be read again.
    pub argument: Option<String>,
}

/// A score with its share of the board, such as `633 (36.42%)`.
pub fn score(board: Board, score: i32) -> String {
    format!("{score} ({:.2}%)", board.in_table().percentage(score))
}

/// A number of moves, such as `1 move`.
fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let sections = [self.summary(), self.details(), self.commands()];
        let rows_of = |line: &String| line.trim_end().len().div_ceil(SCREEN_COLUMNS + 1).max(1);
        let rows: usize = sections.iter().flatten().map(rows_of).sum();
        let mut spare_rows = SCREEN_ROWS.saturating_sub(rows);
        let mut text = String::new();
        for section in sections.iter().filter(|section| !section.is_empty()) {
            if !text.is_empty() && spare_rows > 0 {
                text.push('\n');
                spare_rows -= 1;
            }
            for line in section {
                text += line.trim_end();
                text.push('\n');
            }
        }
        text
    }

    fn summary(&self) -> Vec<String> {
        let possible = &self.review.possible;
        let (at_start, at_end) = (possible[0], possible[self.played.len()]);
        let mut lines = vec![
            format!("Review of {}", self.name),
            format!(
                "Scored {} in {}; at least {at_start} was possible.",
                score(self.end.board(), self.end.score()),
                moves(self.played.len()),
            ),
        ];
        if self.played.is_empty() {
            lines.push("There are no moves to review.".to_owned());
            return lines;
        }
        lines.push(self.verdict(at_start - at_end));
        if !self.end.reachable().is_empty() {
            lines.push(format!(
                "You stopped with {at_end} still possible; stopping is not a mistake."
            ));
        }
        if self.was_interrupted {
            lines.push("The review was interrupted, so its figures are rough.".to_owned());
        } else if self.review.is_rough {
            lines.push("These figures are rough; a longer search would check them.".to_owned());
        }
        lines
    }

    fn verdict(&self, total_loss: usize) -> String {
        match self.review.mistakes.first() {
            Some(worst) if loss(worst) as f64 >= SHARE_TO_BLAME * total_loss as f64 => format!(
                "Move {} lost the most: {} possible before it, {} {} after.",
                worst.moves_before + 1,
                worst.before,
                if worst.is_proven { "exactly" } else { "about" },
                worst.after,
            ),
            _ if self.review.is_rough => {
                "The search ended before it could blame a move.".to_owned()
            }
            Some(worst) => format!(
                "No single move was to blame: the worst lost {} of {total_loss} cells.",
                loss(worst)
            ),
            None if total_loss == 0 => {
                "No single move was to blame: nothing better was found.".to_owned()
            }
            None => "No single move was to blame: every loss was small.".to_owned(),
        }
    }

    /// The chart and the table, with the board beside them.
    fn details(&self) -> Vec<String> {
        if self.played.is_empty() {
            return Vec::new();
        }
        let worst = self.review.mistakes.first();
        let legend = worst.map_or("", |_| " (^ the worst move)");
        let mut lines = vec![format!("Best score still possible{legend}")];
        let marked = worst.map(|worst| worst.moves_before + 1);
        lines.extend(chart::draw(&self.review.possible, marked));
        let Some(worst) = worst else {
            return lines;
        };
        let table = self.table();
        let board = self.board_before(worst);
        if lines.len() + table.len() < board.len() {
            lines.push(String::new());
        }
        lines.extend(table);
        lines.resize(lines.len().max(board.len()), String::new());
        for (line, beside) in lines.iter_mut().zip(board) {
            *line = format!("{line:EXCERPT_COLUMN$}{beside}");
        }
        lines
    }

    fn table(&self) -> Vec<String> {
        let row = |number: &str, played: &str, better: &str, loss: &str| {
            format!("{number:>6}  {played:14}  {better:14}  {loss:>6}")
        };
        let name = |heading: Heading| format!("{} ({})", heading.name(), heading.letter());
        let mut lines = vec![row("Move", "Played", "Better", "Lost")];
        for mistake in &self.review.mistakes {
            lines.push(row(
                &(mistake.moves_before + 1).to_string(),
                &name(self.played[mistake.moves_before]),
                &name(better(mistake)),
                &loss(mistake).to_string(),
            ));
        }
        lines
    }

    fn board_before(&self, mistake: &Mistake) -> Vec<String> {
        let mut game = self.start.clone();
        for &heading in &self.played[..mistake.moves_before] {
            game.try_move(heading);
        }
        let played = self.played[mistake.moves_before];
        let mut lines = vec![format!("Before move {}", mistake.moves_before + 1)];
        lines.extend(excerpt::draw(&game, played, better(mistake)));
        lines.push(excerpt::LEGEND.to_owned());
        lines
    }

    fn commands(&self) -> Vec<String> {
        let (purpose, commands, from_move): (&str, &[&str], Option<usize>) =
            match self.review.mistakes.first() {
                Some(worst) => (
                    "To watch from there, or to try again",
                    &["watch", "resume"],
                    Some(worst.moves_before),
                ),
                None if self.end.is_over() => ("To try the same board again", &["resume"], Some(0)),
                None if self.can_continue => ("To continue the game", &["resume"], None),
                None => (
                    "To play on from there",
                    &["resume"],
                    Some(self.played.len()),
                ),
            };
        let (game, note) = match &self.argument {
            Some(argument) => (argument.as_str(), ""),
            None => ("FILE", ", save the game as FILE and run"),
        };
        let option = from_move.map_or(String::new(), |moves| format!(" --from-move {moves}"));
        let mut lines = vec![format!("{purpose}{note}:")];
        for command in commands {
            lines.extend(wrapped(format!("  greed-replay {command} {game}{option}")));
        }
        lines
    }
}

/// Breaks a command that is too wide after a slash, with a backslash so that it can still be pasted.
fn wrapped(command: String) -> Vec<String> {
    // Within quotes, the shell would keep the backslash.
    let unquoted = command.split(['\'', '"']).next().unwrap_or_default();
    let slashes = unquoted.match_indices('/').map(|(index, _)| index);
    match slashes
        .take_while(|&index| index + 2 <= SCREEN_COLUMNS)
        .last()
    {
        Some(slash) if command.len() > SCREEN_COLUMNS => {
            let (first, rest) = command.split_at(slash + 1);
            vec![format!("{first}\\"), rest.to_owned()]
        }
        _ => vec![command],
    }
}

fn loss(mistake: &Mistake) -> usize {
    mistake.before - mistake.after
}

fn better(mistake: &Mistake) -> Heading {
    input::heading(mistake.line[0])
}
