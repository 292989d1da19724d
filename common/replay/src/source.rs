//! Finds a recording: among the kept games, in a file, or on standard input.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use common::history;
use common::recording::{LARGEST, Origin};

use crate::rules::{Rules, Setup};
use crate::sheet::{self, Depth, Sheet};
use crate::timeline::Replay;

pub struct Kept<G: Rules> {
    pub path: PathBuf,
    pub sheet: Sheet<G>,
}

/// The kept games, the newest first.
pub struct Shelf<G: Rules> {
    pub games: Vec<Kept<G>>,
    /// What is wrong with each file that is left out.
    pub faults: Vec<String>,
}

impl<G: Rules> Shelf<G> {
    pub fn read() -> Result<Self, String> {
        let mut shelf = Self {
            games: Vec::new(),
            faults: Vec::new(),
        };
        let Some(folder) = history::folder(G::FORMAT.game) else {
            return Ok(shelf);
        };
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(shelf),
            entries => entries.map_err(|error| format!("{}: {error}", folder.display()))?,
        };
        let is_hidden = |name: &OsStr| name.as_bytes().starts_with(b".");
        let paths = entries
            .flatten()
            .filter(|entry| !is_hidden(&entry.file_name()))
            .map(|entry| entry.path());
        for path in paths.filter(|path| path.is_file()) {
            match read_file(&path).and_then(|text| Sheet::read(&text, Depth::WithoutMoves)) {
                Ok(sheet) => shelf.games.push(Kept { path, sheet }),
                Err(error) => shelf.faults.push(format!("{}: {error}", path.display())),
            }
        }
        shelf.games.sort_by(|one, other| {
            (other.sheet.played, other.path.as_os_str())
                .cmp(&(one.sheet.played, one.path.as_os_str()))
        });
        Ok(shelf)
    }

    /// For each category the place of its best game, which of equals is the first that was played.
    pub fn bests(&self) -> BTreeMap<String, usize> {
        let mut bests = BTreeMap::new();
        for (index, Kept { sheet, .. }) in self.games.iter().enumerate().rev() {
            if sheet.origin == Origin::Fair && sheet.score.is_some() {
                let best = bests.entry(sheet.setup.category()).or_insert(index);
                if self.score(index) > self.score(*best) {
                    *best = index;
                }
            }
        }
        bests
    }

    pub fn score(&self, index: usize) -> Option<i64> {
        self.games[index].sheet.score.map(|(score, _)| score)
    }

    /// The file of a game that is named by its number, or as `best`.
    fn path_of(mut self, name: &str) -> Result<PathBuf, String> {
        let index = match name {
            "best" => self
                .bests()
                .into_values()
                .max_by_key(|&index| self.score(index)),
            _ => name
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1)),
        };
        match (
            index.filter(|&index| index < self.games.len()),
            self.games.len(),
        ) {
            (Some(index), _) => Ok(self.games.swap_remove(index).path),
            (None, 0) => Err(none_kept::<G>()),
            (None, _) if name == "best" => {
                Err("there is no best yet: seeded and resumed games set none".to_owned())
            }
            (None, count) => Err(format!(
                "there is no game {name}; the kept games are 1 to {count}"
            )),
        }
    }
}

pub fn none_kept<G: Rules>() -> String {
    match history::folder(G::FORMAT.game) {
        Some(folder) => format!("no games are kept in {} yet", folder.display()),
        None => "no games are kept: GAMES_HISTORY is off, or there is no home folder".to_owned(),
    }
}

/// Reads and plays `game`: a number from the list, `best`, a file, or `-`. Also returns its text.
pub fn load<G: Rules>(game: &OsStr) -> Result<(Replay<G>, String), String> {
    let is_number = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    let path = match game.to_str() {
        Some("-") => None,
        Some(name) if name == "best" || is_number(name) => Some(Shelf::<G>::read()?.path_of(name)?),
        _ => Some(PathBuf::from(game)),
    };
    let text = path
        .as_deref()
        .map_or_else(|| read_text(io::stdin()), read_file);
    text.and_then(|text| Ok((Replay::read(&text)?, text)))
        .map_err(|error| {
            format!(
                "{}: {error}",
                path.as_deref()
                    .unwrap_or("standard input".as_ref())
                    .display()
            )
        })
}

fn read_file(path: &Path) -> Result<String, String> {
    read_text(File::open(path).map_err(|error| error.to_string())?)
}

fn read_text(source: impl Read) -> Result<String, String> {
    let mut bytes = Vec::with_capacity(16 << 10);
    source
        .take(LARGEST as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    sheet::text_of(&bytes)
}
