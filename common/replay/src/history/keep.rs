//! Saves the recording of a game that has ended. This neither lists the folder nor deletes a file.

use std::io;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use common::error::Result;
use common::text;

use super::disk::{checksum, create_folder, write_atomically};
use super::folder::{Folder, VARIABLE};
use crate::notation::Setup;
use crate::recording::{self, Header, LARGEST, Origin, Runs};
use crate::rules::Rules;

/// The category in the file name of a game whose origin is not fair.
const UNRANKED: &str = "none";

/// Dates the recording and saves it, completely or not at all. Returns the name of the new file.
/// The error is one line for the player.
pub fn keep<G: Rules>(folder: Folder, header: Header<G::Setup>, runs: &Runs) -> Result<String> {
    let advice = format!("{VARIABLE}=off stops the attempt");
    let folder = folder.map_err(|error| format!("the game was not kept: {error}; {advice}"))?;
    save::<G>(&folder, header, runs).map_err(|error| {
        let folder = text::printable(folder.display());
        format!("the game was not kept in {folder}: {error}; {advice}").into()
    })
}

fn save<G: Rules>(folder: &Path, mut header: Header<G::Setup>, runs: &Runs) -> io::Result<String> {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    header.played = Some(now.as_secs().cast_signed());
    let text = recording::text::<G>(&header, runs);
    if text.len() > LARGEST || runs.move_count() > G::MOST_MOVES {
        return Err(io::Error::other("it is too long for a recording"));
    }
    let category = match header.origin {
        Origin::Fair => checksum(header.setup.category().as_bytes()),
        _ => UNRANKED.to_owned(),
    };
    let time = header.played.and_then(recording::utc).unwrap_or_default();
    let name = format!(
        "{}.{:09}_{}_{category}_{}.txt",
        time.replace([':', 'Z'], ""),
        now.subsec_nanos(),
        header.score.unwrap_or_default(),
        checksum(text.as_bytes()),
    );
    create_folder(folder)?;
    write_atomically(folder, &name, &text)?;
    Ok(name)
}
