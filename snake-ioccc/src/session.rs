//! Runs one round, saves its recording, and prints the closing lines.

use common::error::{Error, Result};
use common::process::output;
use common::process::signals::{Signal, Signals};
use common::terminal::event::Event;
use common::terminal::screen::{Cursor, Screen, Sizing};
use replay::{Ending, Round, Summary};

use crate::game;
use crate::options::Options;
use crate::play::Play;
use crate::recording::{DAILY_SCREEN, SnakeSetup};
use crate::ui::Ui;
use crate::view::View;

/// How a session ended.
pub struct Report {
    pub summary: Summary,
    /// False after a hang-up, SIGTERM or the end of input, when no question may follow.
    pub player_is_there: bool,
}

/// Plays a new game.
pub fn play(signals: &mut Signals, options: Options) -> Result<Report> {
    let screen = Screen::open(signals, Cursor::Hidden, Sizing::Variables)?;
    if !screen.size().holds(game::SMALLEST) {
        drop(screen);
        // The original says this on standard output.
        output::print("screen too small\n")?;
        return Err(Error::silent(1));
    }
    let (field, ui) = if options.is_daily {
        (DAILY_SCREEN, Ui::scrolling(screen, options.colours, None))
    } else {
        (screen.size(), Ui::new(screen, options.colours))
    };
    let setup = SnakeSetup {
        settings: options.settings,
        screen: field,
    };
    let round = Round::new(setup, options.seed, replay::history_folder::<View>());
    run(ui, Play::new(round, false))
}

/// Plays a round to its end. If the rules end it, the keys that are still being pressed then do not
/// reach whatever comes next.
pub fn run(mut ui: Ui, mut play: Play) -> Result<Report> {
    let mut last_event = None;
    while play.game().ending().is_none() && last_event.is_none() {
        last_event = ui.take_turn(&mut play).break_value();
    }
    let cut_short = last_event.map_or(Ending::Quit, Ending::by);
    let mut summary = play.round.finish(cut_short);

    let returns_to_watch = play.round.returns_to_watch();
    let mut departure = last_event.filter(|event| !matches!(event, Event::Key(_)));
    // `watch` goes on at once, so its keys are discarded while the game is still on the screen.
    if last_event.is_none() && returns_to_watch {
        departure = ui.screen.discard_keys(|_| false).break_value();
    }
    let discards_keys = last_event.is_none() && !returns_to_watch;
    ui.screen.close(discards_keys);
    summary.warning.iter().for_each(output::warn);
    if !last_event.is_some_and(is_interrupt) && !returns_to_watch {
        let closing_line = match play.game().ending() {
            Some(Ending::Won) => "YOU WIN!\n",
            Some(Ending::Wall) => "OUCH!\n",
            Some(Ending::Bite) => "OW!\n",
            _ => "",
        };
        output::print(format!("{closing_line}{}\n", play.game().status()))?;
    }
    if discards_keys {
        departure = ui.screen.discard_keys(|_| false).break_value();
    }
    summary.ends_program |= departure.is_some();
    match departure {
        Some(event) if is_interrupt(event) => Err(Error::silent(1)),
        _ => Ok(Report {
            summary,
            player_is_there: departure.is_none(),
        }),
    }
}

/// As in the original, SIGINT and SIGQUIT end the program with status 1 and no message.
pub fn is_interrupt(event: Event) -> bool {
    matches!(event, Event::Signal(Signal::Interrupt | Signal::Quit))
}
