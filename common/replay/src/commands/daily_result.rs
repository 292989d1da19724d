//! The result of one day's game, with the player's streaks and their best daily.

use common::day::Day;
use common::error::Result;
use common::process::output;
use common::sys::clock;
use common::text::counted;
use serde_json::{Value, json};

use super::source::Source;
use super::streaks::Streaks;
use super::{bests, next_step};
use crate::history::{Entry, History};
use crate::notation::Setup;
use crate::program::Program;
use crate::replay::Replay;

pub struct DailyResult<'a, G: Program> {
    day: Day,
    /// The part that has that day's result. `None` if the game has not been played.
    pub game: Option<(&'a Entry<G>, Replay<G>)>,
    streaks: Streaks,
    /// The highest score of any part of any daily, and its day.
    best: Option<(i64, Day)>,
    has_played_today: bool,
}

/// Prints the result of the game of `day`, which has just been played.
pub fn print_after_play<G: Program>(history: &History<G>, day: Day) -> Result<()> {
    // The blank line sets the line to share apart from the game's own closing lines.
    output::print(format!("\n{}", DailyResult::of(history, day)?.text()))
}

impl<'a, G: Program> DailyResult<'a, G> {
    pub fn of(history: &'a History<G>, day: Day) -> Result<Self> {
        let dailies = &history.dailies;
        let entry = history.daily(day);
        let replay = entry.map(|entry| Source::File(entry.path.clone()).load());
        let best = bests::highest_verified(history.daily_parts());
        let best = best.and_then(|best| best.header.score.zip(best.daily));
        // A score of 0 sets no personal best, but it is the best daily until there is a higher one.
        let best = best.or(dailies.keys().next().map(|&first| (0, first)));
        Ok(Self {
            day,
            game: entry.zip(replay.transpose()?),
            streaks: Streaks::of(dailies.keys().copied(), day),
            best,
            has_played_today: dailies.contains_key(&Day::today()),
        })
    }

    pub fn is_finished(&self) -> bool {
        (self.game.as_ref()).is_some_and(|(_, replay)| replay.final_ending().is_some())
    }

    pub fn json(&self) -> Value {
        let replay = self.game.as_ref().map(|(_, replay)| replay);
        json!({
            "date": self.day.to_string(),
            "id": replay.map(|replay| replay.recording.id().to_string()),
            "score": replay.map(|replay| replay.end.score()),
            "finished": self.is_finished(),
            "streak": self.streaks.current,
            "longest_streak": self.streaks.longest,
            "best": self.best.map(|(score, _)| score),
        })
    }

    /// Empty if the game has not been played, or could not be kept.
    pub fn text(&self) -> String {
        let Some((_, replay)) = &self.game else {
            return String::new();
        };
        let (day, id, score) = (self.day, replay.recording.id(), replay.end.score());
        if !self.is_finished() {
            let (game, arguments) = if day == Day::today() {
                ("Today's game".to_owned(), "daily".to_owned())
            } else {
                (format!("The game of {day}"), format!("resume {id}"))
            };
            let command = next_step::command::<G>(&arguments);
            return format!("{game} is unfinished, at {score}. To go on: {command}\n");
        }
        let percentage = replay.recording.header().setup.percentage(score);
        let percentage = percentage.map_or(String::new(), |share| format!(" ({share:.2}%)"));
        let (name, streak) = (G::NAME, counted(self.streaks.current, "day"));
        let lines = [
            format!("{name} {day}: {score}{percentage}, {streak} in a row"),
            self.best_and_longest_streak(),
            self.next_game(),
            next_step::to_review_or_watch::<G>(id),
        ];
        lines.join("\n") + "\n"
    }

    /// The line that gives the best daily, and the longest streak if that is more than a day.
    fn best_and_longest_streak(&self) -> String {
        let (best, best_day) = self.best.unwrap_or((0, self.day));
        let mut text = if best_day == self.day {
            format!("{best} is your best daily game so far.")
        } else {
            format!("Your best daily game is {best}, on {best_day}.")
        };
        if self.streaks.longest > 1 {
            text += &format!(" Your longest streak is {} days.", self.streaks.longest);
        }
        text
    }

    fn next_game(&self) -> String {
        if !self.has_played_today {
            return next_step::to_play_today::<G>();
        }
        let minutes = (Day::today().end() - clock::now())
            .unsigned_abs()
            .div_ceil(60);
        format!(
            "The next game is in {} h {} min.",
            minutes / 60,
            minutes % 60
        )
    }
}
