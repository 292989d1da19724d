//! The folder of kept games: writing one, and clearing out the old.
//!
//! A file's name tells when it was written, its score and what it competes with, so clearing out
//! reads no recording but those that it deletes. The name also has a checksum of the contents, which
//! tells a file that a game wrote from one that the player copied or changed.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::recording::{LARGEST, Origin, Recording};
use crate::{environment, output, utc};

const VARIABLE: &str = "GAMES_HISTORY";
const MOST_KEPT: usize = 1000;
/// Stands in a name for the category of a game that can be no best.
const NO_CONTEST: &str = "none";
const UNFINISHED: &str = ".unfinished-";

/// Where `game`'s recordings are. `None` if they are not kept.
pub fn folder(game: &str) -> Option<PathBuf> {
    if let Some(chosen) = environment::variable(VARIABLE) {
        return (chosen != "off").then(|| Path::new(&chosen).join(game));
    }
    let state = environment::variable("XDG_STATE_HOME")
        .map(PathBuf::from)
        .filter(|state| state.is_absolute());
    let usual = || {
        Some(
            system::home_folder()
                .filter(|home| home.is_dir())?
                .join(".local/state"),
        )
    };
    Some(state.or_else(usual)?.join("unix-games").join(game))
}

/// Writes a game that has just ended, whole or not at all. Games of the same `category` compete for a
/// personal best. Returns a line for the player if it fails in a folder that they chose.
pub fn keep(recording: Recording, category: &str) -> Option<String> {
    let folder = folder(recording.format.game)?;
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let error = keep_in(&folder, recording, category, now).err()?;
    environment::variable(VARIABLE).map(|_| {
        output::printable(&format!(
            "{VARIABLE}: the game was not kept in {}: {error}",
            folder.display()
        ))
    })
}

fn keep_in(
    folder: &Path,
    mut recording: Recording,
    category: &str,
    now: Duration,
) -> io::Result<()> {
    let played = now.as_secs().cast_signed();
    recording.played = Some(played);
    let text = recording.to_string();
    let moves: u64 = recording.moves.runs().iter().map(|&(_, count)| count).sum();
    if text.len() > LARGEST || moves > recording.format.most_moves {
        return Err(io::Error::other("it is too long for a recording"));
    }
    let name = format!(
        "{}.{:09}_{}_{}_{}.txt",
        utc::text(played).replace([':', 'Z'], ""),
        now.subsec_nanos(),
        recording.score,
        if recording.origin == Origin::Fair {
            checksum(category.as_bytes())
        } else {
            NO_CONTEST.to_owned()
        },
        checksum(text.as_bytes()),
    );
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)?;
    write_whole(folder, &name, &text)?;
    clear_out(folder, &name, MOST_KEPT);
    Ok(())
}

fn write_whole(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    system::survive_file_size_limit();
    let unfinished = folder.join(format!("{UNFINISHED}{}-{name}", std::process::id()));
    let mut file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(&unfinished)?;
    file.write_all(text.as_bytes())
        .and_then(|()| system::sync(&file))
        .and_then(|()| fs::rename(&unfinished, folder.join(name)))
        .inspect_err(|_| drop(fs::remove_file(&unfinished)))
}

/// The parts of a name that [`keep_in`] made.
struct Label<'a> {
    name: &'a str,
    score: i64,
    category: &'a str,
    checksum: &'a str,
}

impl<'a> Label<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let [time, score, category, checksum] =
            name.strip_suffix(".txt")?.split('_').collect::<Vec<&str>>()[..]
        else {
            return None;
        };
        let shape = time.replace(|character: char| character.is_ascii_digit(), "0");
        (shape == "0000-00-00T000000.000000000").then_some(Self {
            name,
            score: score.parse().ok()?,
            category,
            checksum,
        })
    }
}

/// Deletes all but the newest games and those that were a best when they were played.
fn clear_out(folder: &Path, newest: &str, most: usize) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    let is_abandoned = |name: &&String| {
        let age = || {
            fs::symlink_metadata(folder.join(name))
                .ok()?
                .modified()
                .ok()?
                .elapsed()
                .ok()
        };
        let label = name
            .strip_prefix(UNFINISHED)
            .and_then(|rest| Label::of(rest.split_once('-')?.1));
        label.is_some() && age() > Some(Duration::from_secs(3600))
    };
    for name in names.iter().filter(is_abandoned) {
        let _ = fs::remove_file(folder.join(name));
    }

    let mut labels: Vec<Label> = names.iter().filter_map(|name| Label::of(name)).collect();
    labels.sort_unstable_by_key(|label| label.name);
    let mut bests = BTreeMap::new();
    for label in &labels[..labels.len().saturating_sub(most)] {
        let path = folder.join(label.name);
        let is_untouched = || fs::read(&path).is_ok_and(|text| checksum(&text) == label.checksum);
        if label.category != NO_CONTEST && bests.get(label.category) < Some(&label.score) {
            bests.insert(label.category, label.score);
        } else if label.name != newest
            && fs::symlink_metadata(&path).is_ok_and(|about| about.is_file())
            && is_untouched()
        {
            let _ = fs::remove_file(path);
        }
    }
}

/// 32-bit FNV-1a. Names outlast releases, so it cannot be the standard library's hash.
fn checksum(bytes: &[u8]) -> String {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    format!("{:08x}", bytes.iter().fold(2_166_136_261, mix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recording::{Ending, Format, Moves};

    #[test]
    fn clearing_out_spares_the_newest_the_bests_and_whatever_is_not_ours() {
        let folder = tempfile::tempdir().unwrap();
        let names = || {
            let mut names: Vec<_> = fs::read_dir(&folder)
                .unwrap()
                .map(|entry| entry.unwrap().file_name().into_string().unwrap())
                .collect();
            names.sort();
            names
        };
        let games = [
            (Origin::Fair, "a", 5),
            (Origin::Fair, "a", 4),
            (Origin::Seeded, "a", 99),
            (Origin::Fair, "b", 1),
            (Origin::Fair, "a", 6),
            (Origin::Fair, "a", 6),
            (Origin::Fair, "a", 3),
            (Origin::Fair, "a", 2),
            (Origin::Fair, "a", 0),
        ];
        for (second, (origin, category, score)) in (0..).zip(games) {
            let recording = Recording {
                format: &Format {
                    game: "game",
                    counts_runs: true,
                    most_moves: 9,
                },
                played: None,
                origin,
                seed: 1,
                settings: Vec::new(),
                ending: Ending::Quit,
                score,
                moves: Moves::default(),
            };
            keep_in(
                folder.path(),
                recording,
                category,
                Duration::from_secs(second),
            )
            .unwrap();
        }
        let before = names();
        fs::write(folder.path().join(&before[6]), "changed by the player").unwrap();
        fs::copy(
            folder.path().join(&before[1]),
            folder.path().join("mine.txt"),
        )
        .unwrap();
        clear_out(folder.path(), &before[8], 2);
        let spared = [0, 3, 4, 6, 7, 8].map(|index| before[index].as_str());
        assert_eq!(names(), [&spared[..], &["mine.txt"]].concat());
    }
}
