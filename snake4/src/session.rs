//! Runs the state machine on a front end, and saves each round's score and recording.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use common::error::{Error, Result};
use common::process::{environment, output};
use common::scope::Scope;
use common::sys::player::Player;
use common::text;
use replay::{Ending, Offer, Summary};
use scores::format::snake4::{Entry, Snake4Table};
use scores::{LockWait, Notice, Store, Table};

use crate::app::{App, Command};
use crate::game::{Game, Level};
use crate::options::failure;
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;

/// How often to look for other players' saves: the original's 1000 ticks.
const REREAD_INTERVAL: Duration = Duration::from_secs(30);
const IDLE_MESSAGE: &str = "idling too long, ending game";

/// How a session went.
#[derive(Default)]
struct Report {
    /// Warnings to repeat on standard error once the front end is closed.
    messages: Vec<String>,
    /// The score and the rank of a game that was quit, and so never reached the title screen.
    result: Option<String>,
    /// Lost scores and a lost display, which make the program fail once the front end is closed.
    failures: Vec<Error>,
    /// The result of the last round, if there was one.
    summary: Option<Summary>,
}

/// Opens a front end, runs `app` until the player leaves, and prints the closing lines.
/// `notice` says which game has been resumed. Returns the result of the last round.
pub fn run(
    store: &Store<Snake4Table>,
    x_options: &XOptions,
    choice: FrontEndChoice,
    app: App,
    notice: Option<&str>,
) -> Result<Option<Summary>> {
    let mut signals = None;
    let mut opened = choice.open(x_options, &mut signals)?;
    let mut report = Report::default();
    if app.game().is_some() && !app.returns_to_watch() {
        // A resumed game does not start on the title screen, where the reason is shown.
        report.messages.extend(opened.fallback_reason.clone());
    }
    let message = environment::variable("SNAKE4_MESSAGE").unwrap_or_default();
    let message = message.to_string_lossy();
    let mut session = Session {
        front_end: &mut *opened.front_end,
        store,
        player: Player::current(),
        standings: Standings {
            messages: (opened.fallback_reason.into_iter())
                .chain(message.lines().map(text::printable))
                .collect(),
            is_resumed: app.is_resumed(),
            ..Standings::default()
        },
        app,
        notice,
        awaits_start: notice.is_some(),
        next_reread: Instant::now(),
        report,
    };
    while !session.app.is_finished() {
        session.step();
    }
    let mut report = session.report;
    drop(opened.front_end);

    // `main` prints the last failure. A lost score's exit status outranks a lost display's.
    let status = report
        .failures
        .iter()
        .fold(0, |status, error| error.status.max(status));
    let last_failure = report.failures.pop();
    report.messages.iter().for_each(output::warn);
    report.failures.iter().for_each(output::warn);
    // The original prints nothing, so neither does the window.
    if let Some(result) = &report.result
        && opened.in_terminal
    {
        output::print(format!("{result}\n")).unwrap_or_else(output::warn);
    }
    last_failure.map_or(Ok(report.summary), |error| Err(error.with_status(status)))
}

struct Session<'a> {
    front_end: &'a mut dyn FrontEnd,
    store: &'a Store<Snake4Table>,
    player: Player,
    app: App,
    notice: Option<&'a str>,
    awaits_start: bool,
    standings: Standings,
    next_reread: Instant,
    report: Report,
}

impl Session<'_> {
    /// Draws, waits for a command or a deadline, and handles it.
    fn step(&mut self) {
        if Instant::now() >= self.next_reread {
            self.reread_tables();
        }
        self.awaits_start &= self.app.is_paused();
        let score = self.app.latest_game().map_or(0, |game| game.score());
        self.standings.high = self.standings.high.max(score);
        let deadline = self.app.deadline().unwrap_or(self.next_reread);
        let scene = Scene {
            notice: self.notice,
            awaits_start: self.awaits_start,
            ..Scene::of(&self.app, &self.standings)
        };
        let command = (self.front_end.show(scene))
            .and_then(|()| self.front_end.wait(scene, deadline))
            .unwrap_or_else(|error| {
                self.report.failures.push(error);
                Some(Command::Leave(Ending::HangUp))
            });

        let now = Instant::now();
        let mut ending = command
            .and_then(|command| self.app.obey(command, now))
            .or_else(|| self.app.advance(now));
        // The last death stays on the screen for a second, and a kill meanwhile must not lose the score.
        if ending.is_some() || self.app.game().is_some_and(Game::is_over) {
            self.save_round(ending.unwrap_or(Ending::Over));
            // Waiting for a lock may have used up that second.
            ending = ending.or_else(|| self.app.advance(Instant::now()));
        }
        if let Some(ending) = ending {
            self.leave_round(ending);
        }
    }

    fn reread_tables(&mut self) {
        let mut notices = Vec::new();
        let tables = self
            .store
            .read_all(LockWait::Never, &mut |notice| notices.push(notice));
        notices.iter().for_each(|notice| self.tell(notice));
        match tables {
            Ok(tables) => self.standings.table = tables.into_iter().collect(),
            Err(error) => self.tell(error),
        }
        let standings = &mut self.standings;
        standings.own_row = standings.table.row_of(&self.player);
        if let Some(best) = standings.table.entries().first() {
            standings.high = standings.high.max(best.score);
        }
        self.next_reread = Instant::now() + REREAD_INTERVAL;
    }

    /// Saves the score and then the recording, unless that has been done, and prepares the title screen.
    fn save_round(&mut self, ending: Ending) {
        let Some(round) = self.app.round_mut().filter(|round| !round.has_ended()) else {
            return;
        };
        let (score, level, offer) = (round.game().score(), round.game().level(), round.offer());
        self.standings.comparison = round.comparison();
        self.standings.has_played_daily = round.could_be_daily();
        self.standings.messages.clear();
        let entered = (offer.as_ref()).is_some_and(|offer| self.save_score(score, level, offer));
        self.standings.missed_site_table = offer
            .is_some_and(|offer| offer.scope == Scope::Personal)
            && self.store.has_site_table();
        // Saving the score needed all of `self`, so the round is borrowed again.
        if let Some(summary) = self.app.round_mut().map(|round| round.finish(ending)) {
            summary
                .warning
                .iter()
                .for_each(|warning| self.tell(warning));
            self.report.summary = Some(summary);
        }
        self.reread_tables();
        self.standings.last_game = Some((score, entered));
    }

    /// Prepares the closing messages when the board is left. The round has been saved by then.
    fn leave_round(&mut self, ending: Ending) {
        let mut can_resume = !self.app.latest_game().is_some_and(Game::is_over);
        if let Some(summary) = &mut self.report.summary {
            summary.ends_program = ending.ends_program();
            can_resume &= summary.is_kept;
        }
        if ending == Ending::Idle {
            self.front_end.announce(IDLE_MESSAGE);
            self.standings.messages.push(IDLE_MESSAGE.to_owned());
        }
        // The replay program has closing lines of its own.
        if self.app.is_finished() && !self.app.is_resumed() {
            self.report.result = self.closing_lines(can_resume);
        }
    }

    /// The result of a game that was quit and, on a terminal, how to resume it.
    fn closing_lines(&self, can_resume: bool) -> Option<String> {
        if !can_resume {
            return self.standings.result();
        }
        let mut lines = format!("Unfinished game: {}", self.standings.outcome()?);
        if io::stdout().is_terminal() {
            lines += "\nTo go on with it: snake4-replay resume";
        }
        Some(lines)
    }

    /// Returns whether the score entered the table. A player has one row, which the table gives only to a higher score.
    fn save_score(&mut self, score: i64, level: Level, offer: &Offer) -> bool {
        let entry = Entry::new(&self.player, score, level.number() as i32, offer.time);
        let (mut entered, mut notices) = (false, Vec::new());
        let mut enter = |table: &mut Snake4Table| {
            entered = table.offer([entry.clone()]);
            entered
        };
        let saved = self
            .store
            .save(offer.scope, &mut enter, &mut |notice| match notice {
                Notice::WaitingForLock(_) if !self.front_end.is_stalled() => {
                    let waiting = Standings {
                        messages: vec![notice.to_string()],
                        ..self.standings.clone()
                    };
                    // The save must go on even if the display is lost. The next step will notice that.
                    let title = Scene {
                        game: None,
                        ..Scene::of(&self.app, &waiting)
                    };
                    let _ = self.front_end.show(title);
                    self.report.messages.push(notice.to_string());
                }
                _ => notices.push(notice),
            });
        notices.iter().for_each(|notice| self.tell(notice));
        if let Err(error) = &saved {
            let message = format!("your score of {score} was not saved: {error}");
            self.standings.messages.push(message.clone());
            self.report.failures.push(failure(message));
        }
        entered && saved.is_ok()
    }

    /// Shows a message on the title screen, and repeats it at the end. Duplicates are dropped.
    fn tell(&mut self, message: impl Display) {
        let message = message.to_string();
        for messages in [&mut self.standings.messages, &mut self.report.messages] {
            if !messages.contains(&message) {
                messages.push(message.clone());
            }
        }
    }
}
