//! Finds the recording that a `GAME` argument names.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use common::day::Day;
use common::error::Result;
use common::process::arguments;
use common::process::environment::DAILY;
use common::terminal::prompt;

use super::source::{NO_SUCH_GAME, Source};
use super::{bests, next_step};
use crate::counting::Role;
use crate::history::{self, Entry, History};
use crate::id::{Id, Reference};
use crate::program::{Program, warn};
use crate::replay::Replay;
use crate::round::Rival;

/// A `GAME` argument.
#[derive(Clone, Debug)]
pub enum RecordingName {
    /// A recording's number, as it was typed.
    Number(String),
    /// The personal best with the highest score.
    Best,
    /// The latest daily.
    Daily,
    /// That day's daily, or else the file with that name.
    Date(Day),
    /// An id with its spelling as it was typed, or else the file with that name.
    Id(Id, String),
    /// A file, or standard input.
    Direct(Source),
}

impl From<OsString> for RecordingName {
    fn from(argument: OsString) -> Self {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let text = argument.to_str();
        if let Some(day) = text.and_then(Day::parse) {
            return Self::Date(day);
        }
        match (text, text.and_then(Reference::parse)) {
            (Some(text), Some(id)) => Self::Id(Id(id), text.to_owned()),
            (Some("-"), _) => Self::Direct(Source::Stdin),
            (Some("best"), _) => Self::Best,
            (Some(DAILY), _) => Self::Daily,
            (Some(text), _) if is_number(text) => Self::Number(text.to_owned()),
            _ => Self::Direct(Source::File(argument.into())),
        }
    }
}

impl Default for RecordingName {
    /// The newest recording.
    fn default() -> Self {
        Self::Number("1".to_owned())
    }
}

impl Display for RecordingName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(typed) | Self::Id(_, typed) => f.write_str(typed),
            Self::Best => f.write_str("best"),
            Self::Daily => f.write_str(DAILY),
            Self::Date(day) => day.fmt(f),
            Self::Direct(source) => f.write_str(&source.file_name()),
        }
    }
}

/// A recording that a command has opened.
pub struct Opened<G: Program> {
    /// The recording, played to its end.
    pub replay: Replay<G>,
    /// The shell argument that opens it again on any later day: its id or its file. `None` for a pipe.
    pub argument: Option<String>,
    pub(crate) rival: Rival,
}

/// Turns names into sources. It reads the history folder when it is first needed, and only once.
pub struct Finder<G: Program> {
    history: Option<History<G>>,
}

impl<G: Program> Finder<G> {
    pub fn new() -> Self {
        Self { history: None }
    }

    /// The first call prints the history's warnings.
    pub fn history(&mut self) -> Result<&History<G>> {
        let (history, warnings) = match self.history.take() {
            Some(history) => (history, Vec::new()),
            None => read_history()?,
        };
        warnings.iter().for_each(warn::<G>);
        Ok(self.history.insert(history))
    }

    pub fn find(&mut self, game: &RecordingName) -> Result<Source> {
        let entry = match game {
            RecordingName::Direct(source) => return Ok(source.clone()),
            RecordingName::Id(id, _) => {
                let missing = format!("{game}: {NO_SUCH_GAME}");
                return self.kept_or_file(game, |history| history.find(*id), missing);
            }
            RecordingName::Date(day) => {
                let missing = format!("there is no such game: you have no daily for {day}");
                return self.kept_or_file(game, |history| history.daily(*day), missing);
            }
            RecordingName::Daily => {
                let history = self.history()?;
                // One that was played with the clock ahead is taken only if there is no other.
                let dailies = &history.dailies;
                let latest =
                    (dailies.range(..=Day::today()).next_back()).or(dailies.last_key_value());
                let latest = latest.and_then(|(_, &id)| history.find(id));
                let command = next_step::command::<G>(DAILY);
                latest.ok_or(format!(
                    "you have no daily game yet; `{command}' plays today's"
                ))?
            }
            _ if self.history()?.recordings().is_empty() => return Err(why_empty::<G>().into()),
            RecordingName::Number(number) => {
                let entries = self.history()?.recordings();
                let (wanted, count) = (number.parse(), entries.len());
                let entry = entries.iter().find(|entry| Ok(entry.number) == wanted);
                entry.ok_or(format!(
                    "there is no game {number}; the kept games are 1 to {count}"
                ))?
            }
            RecordingName::Best => {
                let bests = bests::all(self.history()?).into_iter();
                let best = bests.max_by_key(|best| best.header.score);
                best.ok_or(format!("there is no best yet: {}", bests::WHAT_SETS_NONE))?
            }
        };
        Ok(Source::File(entry.path.clone()))
    }

    /// The entry that `look_up` finds in the history, or else the file that has the `game`'s name.
    fn kept_or_file(
        &mut self,
        game: &RecordingName,
        look_up: impl FnOnce(&History<G>) -> Option<&Entry<G>>,
        missing: String,
    ) -> Result<Source> {
        let file = PathBuf::from(game.to_string());
        match self.history().map(look_up) {
            Ok(Some(entry)) => Ok(Source::File(entry.path.clone())),
            _ if file.exists() && !file.is_dir() => Ok(Source::File(file)),
            Ok(None) => Err(missing.into()),
            Err(error) => Err(error),
        }
    }

    /// Loads a game that is about to be used. A false claim is only a warning here.
    pub fn open(&mut self, game: &RecordingName) -> Result<Opened<G>> {
        let source = self.find(game)?;
        let replay = source.load::<G>()?;
        source.warn_of_false_claim(&replay);
        // An id or a date that is not in the history has been taken as a file's name.
        let is_kept = match (game, &source) {
            (RecordingName::Direct(_), _) | (_, Source::Stdin) => false,
            (_, Source::File(path)) => *path != Path::new(&game.to_string()),
        };
        let argument = match &source {
            _ if is_kept => Some(replay.recording.id().to_string()),
            Source::File(path) if path.is_file() => {
                let is_like_option = path.as_os_str().as_bytes().starts_with(b"-");
                let prefix = if is_like_option { "./" } else { "" };
                Some(format!("{prefix}{}", arguments::shell_word(path)))
            }
            _ => None,
        };
        let rival = match replay.recording.header().role {
            Some(Role::Solution) => Rival::Solver,
            _ if is_kept => Rival::Player,
            _ => Rival::File,
        };
        Ok(Opened {
            replay,
            argument,
            rival,
        })
    }

    /// As [`Finder::open`], for a command that goes on to read keys.
    pub fn open_for_screen(&mut self, game: &RecordingName) -> Result<Opened<G>> {
        let opened = self.open(game)?;
        if let RecordingName::Direct(Source::Stdin) = game {
            prompt::return_to_terminal();
        }
        Ok(opened)
    }
}

fn read_history<G: Program>() -> Result<(History<G>, Vec<String>)> {
    match history::required_folder::<G>() {
        Ok(folder) => History::read(&folder),
        Err(_) => Ok((History::EMPTY, Vec::new())),
    }
}

/// The history as it is now, without its warnings. A folder that cannot be read counts as empty
/// here, so that a file can still be retried.
pub fn current_history<G: Program>() -> History<G> {
    read_history().map_or(History::EMPTY, |(history, _)| history)
}

/// The message for an empty history.
pub fn why_empty<G: Program>() -> String {
    match history::required_folder::<G>() {
        Ok(folder) => format!("no games are kept in {} yet", folder.display()),
        Err(error) => format!("no games are kept: {error}"),
    }
}

/// Finds, reads and plays `game`, and warns if it has a false claim.
pub fn open<G: Program>(game: &RecordingName) -> Result<Opened<G>> {
    Finder::new().open(game)
}
