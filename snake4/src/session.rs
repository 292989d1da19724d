//! Runs the state machine on a front end, and saves each round's score and recording.

use std::error::Error;
use std::fmt::Display;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use common::history::Keeper;
use common::recording::{Ending, Origin};
use common::{environment, output};
use scores::snake4::{Entry, Snake4Table};
use scores::{Contest, Notice, Patience, Player, Store};

use crate::app::{App, Command};
use crate::exit::{self, FAILURE};
use crate::round::{self, FORMAT, Round};
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;

/// How often to look for other players' saves: the original's 1000 ticks.
const REREAD_INTERVAL: Duration = Duration::from_secs(30);
const IDLE_MESSAGE: &str = "idling too long, ending game";

/// How a session went.
#[derive(Default)]
pub struct Report {
    /// Warnings to repeat on standard error once the front end is closed.
    messages: Vec<String>,
    /// The score and the rank of a game that was quit, and so never reached the title screen.
    result: Option<String>,
    pub lost_a_score: bool,
    pub lost_the_display: bool,
    /// The score of the resumed round, if there was one and it had a new move.
    pub resumed_score: Option<i64>,
    /// Whether that score entered a table. `None` if no table was offered it.
    pub resumed_entered: Option<bool>,
}

/// Plays from the title screen, and returns the program's exit status.
pub fn play(store: &Store<Snake4Table>, x_options: &XOptions) -> ExitCode {
    let read_environment = || -> Result<(FrontEndChoice, Option<u32>), Box<dyn Error>> {
        store.check_named_file()?;
        Ok((
            FrontEndChoice::from_environment()?,
            environment::seed("SNAKE4_SEED")?,
        ))
    };
    let (choice, seed) = match read_environment() {
        Ok(settings) => settings,
        Err(error) => return exit::fail(error),
    };
    match run(store, x_options, choice, App::new(seed), None) {
        Ok(report) if report.lost_a_score => FAILURE.into(),
        Ok(report) if report.lost_the_display => ExitCode::FAILURE,
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            output::warn(error);
            ExitCode::FAILURE
        }
    }
}

/// Opens a front end, runs `app` until the player leaves, and prints the closing lines.
/// `notice` is shown until the first move. It is an error if no front end can be opened.
pub fn run(
    store: &Store<Snake4Table>,
    x_options: &XOptions,
    choice: FrontEndChoice,
    app: App,
    notice: Option<&str>,
) -> Result<Report, String> {
    let mut signals = None;
    let mut opened = choice.open(x_options, &mut signals)?;
    let mut report = Report::default();
    if app.game().is_some() {
        // A resumed game does not start on the title screen, where the reason is shown.
        report.messages.extend(opened.fallback_reason.clone());
    }
    let mut session = Session {
        front_end: &mut *opened.front_end,
        store,
        player: Player::current(),
        app,
        keeper: None,
        notice,
        standings: Standings {
            messages: opened.fallback_reason.into_iter().collect(),
            ..Standings::default()
        },
        next_reread: Instant::now(),
        report,
    };
    while !session.app.is_finished() {
        session.step();
    }
    let report = session.report;
    drop(opened.front_end);

    report.messages.iter().for_each(output::warn);
    // The original prints nothing, so neither does the window.
    if let Some(result) = &report.result
        && opened.in_terminal
    {
        output::print(format!("{result}\n")).unwrap_or_else(output::warn);
    }
    Ok(report)
}

struct Session<'a> {
    front_end: &'a mut dyn FrontEnd,
    store: &'a Store<Snake4Table>,
    player: Player,
    app: App,
    /// For the round in progress, once it has had a move.
    keeper: Option<Keeper>,
    notice: Option<&'a str>,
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
        if !self.app.is_paused() {
            self.notice = None;
        }
        let score = self.app.latest_game().map_or(0, |game| game.score());
        self.standings.high = self.standings.high.max(score);
        let deadline = self.app.deadline().unwrap_or(self.next_reread);
        let scene = Scene {
            notice: self.notice,
            ..Scene::of(&self.app, &self.standings)
        };
        let command = (self.front_end.show(scene))
            .and_then(|()| self.front_end.wait(scene, deadline))
            .unwrap_or_else(|error| {
                self.report.messages.push(error);
                self.report.lost_the_display = true;
                Some(Command::Leave(Ending::HangUp))
            });

        let now = Instant::now();
        let ending = command
            .and_then(|command| self.app.obey(command, now))
            .or_else(|| self.app.advance(now));
        let Some(round) = self.app.round() else {
            return;
        };
        if let Some(ending) = ending {
            self.finish_round(&round.clone(), ending);
        } else if round.has_new_move && self.app.game().is_some() {
            self.keeper
                .get_or_insert_with(|| keeper_for(round))
                .mark_running();
        }
    }

    fn reread_tables(&mut self) {
        let mut notices = Vec::new();
        let tables = self
            .store
            .read_all(Patience::None, &mut |notice| notices.push(notice));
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

    /// Saves the score and then the recording, and prepares the title screen.
    fn finish_round(&mut self, round: &Round, ending: Ending) {
        let score = round.game.score();
        self.standings.messages.clear();
        let entered = round.counts_for_table().then(|| {
            self.save_score(round).unwrap_or_else(|error| {
                self.tell(format!("your score of {score} was not saved: {error}"));
                self.report.lost_a_score = true;
                false
            })
        });
        if round.has_new_move {
            let keeper = self.keeper.take().unwrap_or_else(|| keeper_for(round));
            let category = round::category(round.game.level());
            if let Some(warning) = keeper.keep(round.recording(ending), &category) {
                self.tell(warning);
            }
            if round.origin == Origin::Resumed {
                (self.report.resumed_score, self.report.resumed_entered) = (Some(score), entered);
            }
        }
        if ending == Ending::Idle {
            self.front_end.announce(IDLE_MESSAGE);
            self.standings.messages.push(IDLE_MESSAGE.to_owned());
        }
        self.reread_tables();
        self.standings.last_game = Some((score, entered == Some(true)));
        if self.app.is_finished() && entered.is_some() {
            self.report.result = self.standings.result();
        }
    }

    /// Returns whether the score entered a table.
    fn save_score(&mut self, round: &Round) -> Result<bool, scores::Error> {
        let level = round.game.level().number() as i32;
        let entry = Entry::new(&self.player, round.game.score(), level, scores::now());
        let contest = match round.origin {
            Origin::Fair => Contest::Fair,
            _ => Contest::Seeded,
        };
        let (mut entered, mut notices) = (false, Vec::new());
        let mut offer = |table: &mut Snake4Table| {
            entered = table.offer([entry.clone()]);
            entered
        };
        let saved = self
            .store
            .save(contest, &mut offer, &mut |notice| match notice {
                Notice::WaitingForLock(_) if !self.front_end.is_stalled() => {
                    let waiting = Standings {
                        messages: vec![notice.to_string()],
                        ..self.standings.clone()
                    };
                    // The save must go on even if the display is lost. The next step will notice that.
                    let _ = self.front_end.show(Scene::of(&self.app, &waiting));
                    self.report.messages.push(notice.to_string());
                }
                _ => notices.push(notice),
            });
        notices.iter().for_each(|notice| self.tell(notice));
        saved.map(|_| entered)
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

fn keeper_for(round: &Round) -> Keeper {
    Keeper::new(FORMAT.game, round.is_practice)
}
