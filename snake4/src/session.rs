//! Joins the state machine, a front end, the clock and the score files, from the title screen to quitting.

use std::fmt::Display;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use common::recording::{Ending, Origin};
use common::{environment, history, output};
use scores::snake4::{Entry, Snake4Table};
use scores::{Contest, Notice, Patience, Player, Store};

use crate::app::{App, Command, GameOver};
use crate::exit::{self, FAILURE};
use crate::round;
use crate::standings::Standings;
use crate::ui::choice::FrontEndChoice;
use crate::ui::{FrontEnd, Scene};
use crate::x_options::XOptions;

/// How often to look for other players' saves: the original's 1000 ticks.
const REREAD_INTERVAL: Duration = Duration::from_secs(30);
const IDLE_MESSAGE: &str = "idling too long, ending game";

/// What to tell the player once the front end is gone.
#[derive(Default)]
pub struct Report {
    pub messages: Vec<String>,
    /// The score and the rank of a game that was left in play, and so never reached the title screen.
    pub result: Option<String>,
    pub lost_a_score: bool,
    pub lost_the_display: bool,
}

struct Session<'a> {
    front_end: &'a mut dyn FrontEnd,
    store: &'a Store<Snake4Table>,
    player: Player,
    app: App,
    standings: Standings,
    next_reread: Instant,
    report: Report,
}

pub fn play(store: &Store<Snake4Table>, x_options: &XOptions) -> ExitCode {
    let settings = || -> Result<(FrontEndChoice, Option<u32>), Box<dyn std::error::Error>> {
        store.check_named_file()?;
        Ok((
            FrontEndChoice::from_environment()?,
            environment::seed("SNAKE4_SEED")?,
        ))
    };
    match settings() {
        Ok((choice, seed)) => run(store, x_options, choice, App::new(seed)),
        Err(error) => exit::fail(error),
    }
}

pub fn run(
    store: &Store<Snake4Table>,
    x_options: &XOptions,
    choice: FrontEndChoice,
    app: App,
) -> ExitCode {
    // The front end is dropped before anything is printed.
    let played = choice.open(x_options, &mut None).map(|mut opened| {
        let report = run_on(&mut *opened.front_end, store, app, opened.apology);
        (report, opened.in_terminal)
    });
    let Ok((report, in_terminal)) = played.inspect_err(|error| output::warn(error)) else {
        return ExitCode::FAILURE;
    };
    report.messages.iter().for_each(output::warn);
    // From the window, as from the original, nothing is printed.
    if let Some(result) = report.result.filter(|_| in_terminal) {
        output::print(result + "\n").unwrap_or_else(output::warn);
    }
    ExitCode::from(if report.lost_a_score {
        FAILURE
    } else {
        report.lost_the_display.into()
    })
}

fn run_on(
    front_end: &mut dyn FrontEnd,
    store: &Store<Snake4Table>,
    app: App,
    apology: Option<String>,
) -> Report {
    let mut session = Session {
        front_end,
        store,
        player: Player::current(),
        app,
        standings: Standings {
            messages: apology.into_iter().collect(),
            ..Standings::default()
        },
        next_reread: Instant::now(),
        report: Report::default(),
    };
    while !session.app.is_finished() {
        session.step();
    }
    session.report
}

impl Session<'_> {
    fn step(&mut self) {
        if Instant::now() >= self.next_reread {
            self.reread();
        }
        let score = self.app.latest_game().map_or(0, |game| game.score());
        self.standings.high = self.standings.high.max(score);
        let deadline = self.app.deadline().unwrap_or(self.next_reread);
        let scene = Scene::of(&self.app, &self.standings);
        let command = (self.front_end.show(scene))
            .and_then(|()| self.front_end.wait(scene, deadline))
            .unwrap_or_else(|error| {
                self.report.messages.push(error);
                self.report.lost_the_display = true;
                Some(Command::Leave(Ending::HangUp))
            });

        let now = Instant::now();
        let ended_by_command = command.and_then(|command| self.app.obey(command, now));
        if let Some(over) = ended_by_command.or_else(|| self.app.advance(now)) {
            self.record(over);
        }
    }

    fn reread(&mut self) {
        let mut notices = Vec::new();
        let tables = self
            .store
            .read_all(Patience::None, &mut |notice| notices.push(notice));
        notices.iter().for_each(|notice| self.tell(notice));
        match tables {
            Ok(tables) => self.standings.table = tables.into_iter().collect(),
            Err(error) => self.tell(error),
        }
        let Standings {
            table,
            own_row,
            high,
            ..
        } = &mut self.standings;
        *own_row = table.row_of(&self.player);
        *high = table
            .entries()
            .first()
            .map_or(*high, |best| best.score.max(*high));
        self.next_reread = Instant::now() + REREAD_INTERVAL;
    }

    fn record(&mut self, over: GameOver) {
        let GameOver { score, idled, .. } = over;
        self.standings.messages.clear();
        let saved = self.save(&over);
        if let Err(error) = &saved {
            self.tell(format!("your score of {score} was not saved: {error}"));
            self.report.lost_a_score = true;
        }
        let category = round::category(over.level);
        let complaint = over
            .recording
            .and_then(|recording| history::keep(recording, &category));
        complaint.iter().for_each(|complaint| self.tell(complaint));
        if idled {
            self.front_end.announce(IDLE_MESSAGE);
            self.standings.messages.push(IDLE_MESSAGE.to_owned());
        }
        self.reread();
        self.standings.last_game = Some((score, saved.unwrap_or(false)));
        if self.app.is_finished() {
            self.report.result = self.standings.result();
        }
    }

    /// Returns whether the game entered a table.
    fn save(&mut self, over: &GameOver) -> Result<bool, scores::Error> {
        let entry = Entry::new(
            &self.player,
            over.score,
            over.level.number() as i32,
            scores::now(),
        );
        let contest = if over.origin == Origin::Fair {
            Contest::Fair
        } else {
            Contest::Seeded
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
                    // A lost display is noticed at the next step; the save comes first.
                    let _ = self.front_end.show(Scene::of(&self.app, &waiting));
                    self.report.messages.push(notice.to_string());
                }
                _ => notices.push(notice),
            });
        notices.iter().for_each(|notice| self.tell(notice));
        saved.map(|_| entered)
    }

    /// Shows a message now and repeats it at the end, once however often its cause recurs.
    fn tell(&mut self, message: impl Display) {
        let message = message.to_string();
        for messages in [&mut self.standings.messages, &mut self.report.messages] {
            if !messages.contains(&message) {
                messages.push(message.clone());
            }
        }
    }
}
