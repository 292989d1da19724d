//! The commands that write. Each prints what it did only once the table is saved and unlocked.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use common::output;
use scores::{Contents, Error, Patience, TableFile};

use crate::games::Game;
use crate::options::Target;
use crate::{Verdict, warn};

pub fn remove<G: Game>(file: &TableFile<G>, target: &Target, dry_run: bool) -> Verdict {
    // Read first, so that a mistyped --file is not created.
    file.read(Patience::None, &mut drop)?;
    let goes = |table: &G, row: usize| match target {
        Target::User(user) => table.is_by(row, user.as_bytes()),
        Target::Rank(rank) => row + 1 == *rank,
    };
    let mut gone = Vec::new();
    let (before, _) = change(file, dry_run, |table| {
        gone = table.remove_rows(goes);
        !gone.is_empty()
    })?;
    match target {
        _ if !gone.is_empty() => report(
            if dry_run { "Would remove" } else { "Removed" },
            &before,
            &gone,
        ),
        Target::User(user) => Err(format!("the table has no entry of user {user:?}").into()),
        Target::Rank(rank) => Err(format!("the table has no rank {rank}").into()),
    }
}

/// All the sources are read before the table is locked: one may be the table itself, or be damaged.
pub fn merge<G: Game>(
    file: &TableFile<G>,
    sources: &[PathBuf],
    user: Option<&OsStr>,
    dry_run: bool,
) -> Verdict {
    let mut others = Vec::new();
    for source in sources {
        let contents = match source.to_str() {
            Some("-") => Contents::from_stream(io::stdin(), Path::new("standard input"))?,
            _ => TableFile::<G>::at(source.clone()).read(Patience::Wait, &mut warn)?,
        };
        let mut other = contents.whole(&mut warn)?;
        other.remove_rows(|table, row| user.is_some_and(|user| !table.is_by(row, user.as_bytes())));
        others.push(other);
    }
    let (before, after) = change(file, dry_run, |table| {
        others.iter().filter(|other| table.merge(other)).count() > 0
    })?;
    others
        .iter()
        .filter_map(|other| after.refusal(other))
        .for_each(warn);

    let mut old = before.rows();
    let mut is_new = |line: &Vec<u8>| {
        let twin = old.iter().position(|old| old == line);
        twin.map(|index| old.swap_remove(index)).is_none()
    };
    let new: Vec<usize> = (0..)
        .zip(after.rows())
        .filter(|(_, line)| is_new(line))
        .map(|(row, _)| row)
        .collect();
    report(
        if dry_run { "Would enter" } else { "Entered" },
        &after,
        &new,
    )
}

pub fn repair<G: Game>(file: &TableFile<G>, dry_run: bool) -> Verdict {
    let (Some(fault), salvaged) = file.examine(&mut warn)? else {
        output::print("Nothing to repair.\n")?;
        return Ok(true);
    };
    let copy = if dry_run {
        None
    } else {
        file.repair(&mut warn)?
    };
    output::print(format!("{}: {fault}\n", shown(file.path())))?;
    if let Some(copy) = copy {
        output::print(format!("The file as it was is now {}\n", shown(&copy)))?;
    }
    let all: Vec<usize> = (0..salvaged.count()).collect();
    report(if dry_run { "Would keep" } else { "Kept" }, &salvaged, &all)
}

/// Returns the table as it was, and as `edit` leaves it.
fn change<G: Game>(
    file: &TableFile<G>,
    dry_run: bool,
    mut edit: impl FnMut(&mut G) -> bool,
) -> Result<(G, G), String> {
    let mut before = G::default();
    let mut edit = |table: &mut G| {
        before = table.clone();
        edit(table)
    };
    let after = match dry_run {
        true => file.rehearse(&mut edit, &mut warn),
        false => file.update(&mut edit, &mut warn),
    };
    after
        .map(|after| (before, after))
        .map_err(|error| match &error {
            Error::Damaged(..) => format!("{error}; see gamescores repair"),
            Error::Open(_, cause) if cause.kind() == ErrorKind::NotFound => {
                format!("{error}; see gamescores check")
            }
            _ => error.to_string(),
        })
}

fn report<G: Game>(verb: &str, table: &G, rows: &[usize]) -> Verdict {
    let mut text = match rows.len() {
        0 => format!("{verb} no entries.\n"),
        1 => format!("{verb} 1 entry:\n"),
        count => format!("{verb} {count} entries:\n"),
    }
    .into_bytes();
    let lines = table.rows();
    for &row in rows {
        text.extend(
            format!("{:3}. ", row + 1)
                .bytes()
                .chain(lines[row].iter().copied()),
        );
    }
    output::print(text)?;
    Ok(true)
}

pub fn shown(path: &Path) -> String {
    output::printable(&path.to_string_lossy())
}
