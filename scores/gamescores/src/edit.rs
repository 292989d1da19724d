//! The commands that change a table.
//!
//! Each returns a report of what it did, so that nothing is printed while the table is locked.

use std::os::unix::ffi::OsStrExt;

use common::error::Result;
use common::fail;
use scores::{LockWait, TableFile};

use crate::games::Game;
use crate::options::{MergeOptions, Target};
use crate::source::Source;
use crate::{shown, warn, with_advice};

/// Removes a user's entries or one rank. Fails if there is nothing to remove.
pub fn remove<G: Game>(file: &TableFile<G>, target: &Target, dry_run: bool) -> Result<Vec<u8>> {
    // Updating would create a missing file, so read it first in case `--file` is mistyped.
    file.examine(LockWait::Never, &mut drop)?;
    let rank = target.rank.map_or(0, usize::from);
    let is_target = |row: usize, entry: &G::Entry| match &target.user {
        Some(user) => G::is_by(entry, user.as_bytes()),
        None => row + 1 == rank,
    };
    let mut removed = Vec::new();
    let (before, _) = update(file, dry_run, |table| {
        removed = table.remove_where(is_target);
        !removed.is_empty()
    })?;
    if removed.is_empty() {
        return match &target.user {
            Some(user) => fail!("the table has no entry of user {user:?}"),
            None => fail!("the table has no rank {rank}"),
        };
    }
    let verb = if dry_run { "Would remove" } else { "Removed" };
    Ok(report(verb, &before, &removed))
}

/// Adds the entries of each source, or only those of one user.
pub fn merge<G: Game>(
    file: &TableFile<G>,
    options: &MergeOptions,
    dry_run: bool,
) -> Result<Vec<u8>> {
    // Read every source before locking the table: one may be damaged, or be the table itself.
    let mut others: Vec<G> = Vec::new();
    for source in &options.sources {
        let mut other: G = Source::open(source)?.table()?;
        if let Some(user) = &options.user {
            other.remove_where(|_, entry| !G::is_by(entry, user.as_bytes()));
        }
        others.push(other);
    }
    let mut has_new_layout = false;
    let (before, after) = update(file, dry_run, |table| {
        for other in &others {
            // An empty table is probably a lost one, which must get back the games of every board.
            if options.restore || table.entries().is_empty() && table.left_out_of(other) > 0 {
                has_new_layout |= table.widen_for(other);
            }
        }
        let mut changed = has_new_layout;
        for other in &others {
            changed |= table.merge(other);
        }
        changed
    })?;
    if has_new_layout && !options.restore {
        warn(
            "to store other boards, the table needs a later greed's layout, which 4.2 cannot read",
        );
    }
    let count: usize = others.iter().map(|other| after.left_out_of(other)).sum();
    if count > 0 {
        let games = if count == 1 { "game" } else { "games" };
        warn(format_args!(
            "leaving out {count} {games}: this table can store only the standard board"
        ));
    }
    let verb = if dry_run { "Would enter" } else { "Entered" };
    Ok(report(verb, &after, &new_rows(&before, &after)))
}

/// Rewrites a damaged table with its good entries, and keeps a copy of the file as it was.
pub fn repair<G: Game>(file: &TableFile<G>, force: bool, dry_run: bool) -> Result<Vec<u8>> {
    let verdict = file.examine(LockWait::Briefly, &mut warn)?;
    let Some(fault) = verdict.fault() else {
        return Ok(b"Nothing to repair.\n".to_vec());
    };
    let mut text = format!("{}: {fault}\n", shown(file.path()));
    if !force && verdict.table.entries().is_empty() && has_entries_among_nuls(file) {
        return fail!("{}; a repair would empty it", text.trim_end());
    }
    if !dry_run && let Some(copy) = file.repair(&mut warn)? {
        text += &format!("The file as it was is now {}\n", shown(&copy));
    }
    let verb = if dry_run { "Would keep" } else { "Kept" };
    let all_rows: Vec<usize> = (0..verdict.table.entries().len()).collect();
    Ok([text.into_bytes(), report(verb, &verdict.table, &all_rows)].concat())
}

/// Whether the file has entries once its NUL bytes are dropped, as a table saved in UTF-16 does.
/// No line of such a table parses, so a repair would empty it.
fn has_entries_among_nuls<G: Game>(file: &TableFile<G>) -> bool {
    let mut bytes = std::fs::read(file.path()).unwrap_or_default();
    bytes.retain(|&byte| byte != 0);
    !G::salvage(&bytes).entries().is_empty()
}

/// Applies `change`, which returns whether it modified the table. Returns the table before and after.
fn update<G: Game>(
    file: &TableFile<G>,
    dry_run: bool,
    mut change: impl FnMut(&mut G) -> bool,
) -> Result<(G, G)> {
    let mut before = G::default();
    let mut remember_and_change = |table: &mut G| {
        before = table.clone();
        change(table)
    };
    let after = if dry_run {
        file.dry_run(&mut remember_and_change, &mut warn)
    } else {
        file.edit(&mut remember_and_change, &mut warn)
    };
    Ok((before, after.map_err(with_advice)?))
}

/// The rows of `after` that `before` lacks. greed's table may hold equal records, so each old entry
/// accounts for only one row.
fn new_rows<G: Game>(before: &G, after: &G) -> Vec<usize> {
    let mut unmatched: Vec<&G::Entry> = before.entries().iter().collect();
    let mut rows = Vec::new();
    for (row, entry) in after.entries().iter().enumerate() {
        if let Some(index) = unmatched.iter().position(|old| *old == entry) {
            unmatched.swap_remove(index);
        } else {
            rows.push(row);
        }
    }
    rows
}

/// A heading such as "Removed 2 entries:", followed by those rows of `table`.
fn report<G: Game>(verb: &str, table: &G, rows: &[usize]) -> Vec<u8> {
    let mut text = match rows.len() {
        0 => format!("{verb} no entries.\n"),
        1 => format!("{verb} 1 entry:\n"),
        count => format!("{verb} {count} entries:\n"),
    }
    .into_bytes();
    for &row in rows {
        text.extend(format!("{:3}. ", row + 1).bytes());
        text.extend(G::listing_line(&table.entries()[row]));
    }
    text
}
