//! The report of `greed-replay review`, which fits a terminal of 80 by 24 with the next prompt.

use std::num::NonZeroU64;

use common::text::counted;
use greed_solver::{Mistake, Review};

use super::ink::{self, BOLD, CYAN, Ink, RED};
use super::played::Played;
use super::{chart, excerpt, input};
use crate::game::{Board, Game, Heading};
use crate::mark;

const SCREEN_ROWS: usize = 23;
const SCREEN_COLUMNS: usize = 79;
/// The column at which the board stands, beside the chart and the table.
const EXCERPT_COLUMN: usize = 50;
const TABLE_COLUMNS: usize = 48;
const TO_WATCH: &str = "To see it on the board (d/D mistakes, b better line, x back, r retry)";

pub struct Report<'a> {
    pub review: &'a Review,
    pub played: &'a Played,
    pub end: &'a Game,
    pub was_interrupted: bool,
    /// Whether `resume` takes the game without `--from-move`, if it is unfinished.
    pub can_continue: bool,
    /// The id, the date and the score.
    pub name: String,
    /// The game as a shell argument, or `None` if it cannot be read again.
    pub argument: Option<String>,
    /// The value of `--effort`, which `watch` needs in order to find the same mistakes.
    pub effort: Option<NonZeroU64>,
    pub ink: Ink,
}

/// A score with its share of the board, such as `633 (36.42%)`.
pub fn score(board: Board, score: i32) -> String {
    format!("{score} ({:.2}%)", board.in_table().percentage(score))
}

/// The numbers of a mistake's moves, counted from 1, such as `131` or `12-30`.
pub fn numbers(mistake: &Mistake) -> String {
    if mistake.is_stretch() {
        format!("{}-{}", mistake.moves.start + 1, mistake.moves.end)
    } else {
        mistake.moves.end.to_string()
    }
}

/// A mistake's name within a sentence, such as `move 131` or `moves 12-30`.
fn name(mistake: &Mistake) -> String {
    let noun = if mistake.is_stretch() {
        "moves"
    } else {
        "move"
    };
    format!("{noun} {}", numbers(mistake))
}

/// A mistake's loss and how well it is known, such as `proven 106` or `about 250`.
fn loss(mistake: &Mistake) -> String {
    let certainty = if mistake.is_proven { "proven" } else { "about" };
    format!("{certainty} {}", mistake.rounded_loss)
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let sections = [self.summary(), self.details(), self.commands()];
        let rows_of = |line: &String| {
            ink::width(line.trim_end())
                .div_ceil(SCREEN_COLUMNS + 1)
                .max(1)
        };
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
        let move_count = self.played.moves.len();
        let (at_start, at_end) = (possible[0], possible[move_count]);
        let mut lines = vec![
            format!("Review of {}", self.name),
            format!(
                "Scored {} in {}; at least {at_start} was possible.",
                score(self.end.board(), self.end.score()),
                counted(move_count, "move"),
            ),
        ];
        if self.played.moves.is_empty() {
            lines.push("There are no moves to review.".to_owned());
            return lines;
        }
        lines.push(self.ink.paint(BOLD, self.verdict(at_start - at_end)));
        if !self.end.reachable().is_empty() {
            lines.push(format!(
                "You stopped with at least {at_end} still possible; stopping is not a mistake."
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
        let review = self.review;
        let reason = match review.mistakes.first() {
            Some(worst) if review.is_one_move_to_blame && review.is_worst_clear => {
                let after = match worst.is_proven {
                    true => format!("exactly {}", worst.after),
                    false => format!("{} less", loss(worst)),
                };
                return format!(
                    "Move {} lost the most: {} possible before it, {after} after.",
                    numbers(worst),
                    worst.before,
                );
            }
            _ if review.is_rough => {
                return "The search ended before it could blame a move.".to_owned();
            }
            Some(worst) if review.is_worst_clear => {
                format!("{} lost the most ({})", name(worst), loss(worst))
            }
            Some(_) => "the largest losses are too close to rank".to_owned(),
            None if total_loss == 0 => "nothing better was found".to_owned(),
            None => "every mistake was small".to_owned(),
        };
        format!("No single move was to blame: {reason}.")
    }

    /// The chart and the table, with the board beside them.
    fn details(&self) -> Vec<String> {
        if self.played.moves.is_empty() {
            return Vec::new();
        }
        let worst = self.review.mistakes.first();
        let legend = worst.map_or(String::new(), |worst| format!(" (^ {})", name(worst)));
        let mut lines = vec![format!("Best score still possible{legend}")];
        let marked = worst.map(|worst| &worst.moves);
        lines.extend(chart::draw(&self.review.possible, marked, self.ink));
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
            let gap = EXCERPT_COLUMN.saturating_sub(ink::width(line));
            *line += &format!("{:gap$}{beside}", "");
        }
        lines
    }

    /// The mistakes are in the order of play, since their losses are often too close to rank.
    fn table(&self) -> Vec<String> {
        let direction = |colour, heading: Heading| {
            let name = format!("{heading} ({})", heading.letter());
            self.ink.paint(colour, format!("{name:14}"))
        };
        let row = |mistake: &Mistake| {
            let played = direction(RED, self.played.moves[mistake.moves.start]);
            let better = direction(CYAN, input::heading(mistake.line[0]));
            let left = format!("{:>7} {played} {better}", numbers(mistake));
            let lost = loss(mistake);
            format!(
                "{left} {lost:>0$}",
                TABLE_COLUMNS.saturating_sub(ink::width(&left) + 1)
            )
        };
        let [moves, played, better] = match self.review.mistakes.iter().any(Mistake::is_stretch) {
            true => ["Moves", "Played first", "Better first"],
            false => ["Move", "Played", "Better"],
        };
        let heading = format!("{moves:>7} {played:14} {better:14}");
        let mut lines = vec![format!(
            "{heading}{:>1$}",
            "Lost",
            TABLE_COLUMNS - heading.len()
        )];
        let mut mistakes: Vec<&Mistake> = self.review.mistakes.iter().collect();
        mistakes.sort_by_key(|mistake| mistake.moves.start);
        lines.extend(mistakes.into_iter().map(row));
        lines
    }

    fn board_before(&self, mistake: &Mistake) -> Vec<String> {
        let game = self.played.before(mistake);
        let marks = self.played.marks(&game, mistake);
        let labels = mark::legend(&marks, self.ink.has_colour).into_iter();
        let legend: Vec<String> = labels
            .map(|(mark, label)| self.ink.mark(mark, label))
            .collect();
        let position = replay::position_name(mistake.moves.start as u64);
        let mut lines = vec![format!("Position: {position}")];
        lines.extend(excerpt::draw(&game, &marks, self.ink));
        lines.push(legend.join("  "));
        lines.push(format!("Cells left in reach: {}", mistake.left_in_reach));
        lines
    }

    fn commands(&self) -> Vec<String> {
        let worst = self.review.mistakes.first();
        let from_move = |moves: usize| format!(" --from-move {moves}");
        let (purpose, verb, mut options) = match worst {
            Some(worst) => (
                TO_WATCH,
                "watch",
                from_move(worst.moves.start) + " --review",
            ),
            None if self.end.is_over() => ("To try the same board again", "resume", from_move(0)),
            None if self.can_continue => ("To play on", "resume", String::new()),
            None => (
                "To play on from there",
                "resume",
                from_move(self.played.moves.len()),
            ),
        };
        options.extend(
            worst
                .and(self.effort)
                .map(|effort| format!(" --effort {effort}")),
        );
        let game = self.argument.as_deref().unwrap_or("FILE");
        let mut lines = vec![format!("{purpose}:")];
        if self.argument.is_none() {
            lines.push("  (first save the game as FILE)".to_owned());
        }
        let command = replay::command::<Game>(&format!("{verb} {game}{options}"));
        lines.extend(wrap_command(format!("  {command}")));
        lines
    }
}

/// Breaks a command that is too wide after a slash or a space, with a backslash so that it can still be pasted.
fn wrap_command(command: String) -> Vec<String> {
    // Within quotes, the shell would keep the backslash.
    let unquoted = command.split(['\'', '"']).next().unwrap_or_default();
    let breaks = unquoted.match_indices(['/', ' ']).map(|(index, _)| index);
    match breaks
        .take_while(|&index| index + 2 <= SCREEN_COLUMNS)
        .last()
    {
        Some(index) if command.len() > SCREEN_COLUMNS => {
            let (first, rest) = command.split_at(index + 1);
            [vec![format!("{first}\\")], wrap_command(rest.to_owned())].concat()
        }
        _ => vec![command],
    }
}
