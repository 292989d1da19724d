//! The `check` command: whether players' scores will reach a table, and how to fix each obstacle.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::ExitCode;

use common::error::Result;
use common::process::arguments::shell_word;
use common::process::output;
use common::sys::privilege::is_set_gid_ignored;
use nix::sys::statvfs::FsFlags;
use scores::format::greed::GreedTable;
use scores::format::snake4::Snake4Table;
use scores::{Error, LockWait, Table, TableFile};

use crate::games::Game;
use crate::installed::{Installed, SET_GID, SET_UID, group_name};
use crate::source::Source;
use crate::{shown, warn};

const GROUP_READ_WRITE: u32 = 0o060;
const GROUP_EXECUTE: u32 = 0o010;
const OTHERS_READ: u32 = 0o004;
const OTHERS_WRITE: u32 = 0o002;
const OTHERS_EXECUTE: u32 = 0o001;
const USUAL_GROUP: &str = "games";
/// The programs that must not be set-gid. `snake` is left out, because the BSD game of that name is.
const TOOLS: [&str; 8] = [
    "gamescores",
    "greed-replay",
    "snake4-replay",
    "snake-replay",
    "snake-ioccc",
    "snake-termcaps",
    "snake-colours",
    "snake-play",
];

/// Checks each game that is installed, and the tools. Fails if neither game is installed.
pub fn all_games(quiet: bool) -> Result<ExitCode> {
    let mut reports = vec![
        report_if_installed::<GreedTable>(),
        report_if_installed::<Snake4Table>(),
    ];
    reports.extend(tool_reports());
    if !is_installed::<GreedTable>() && !is_installed::<Snake4Table>() {
        print(&reports, false)?;
        return Ok(ExitCode::FAILURE);
    }
    print(&reports, quiet)
}

/// Checks one game's site-wide table and programs, and the tools.
pub fn one_game<G: Game>(quiet: bool) -> Result<ExitCode> {
    let mut reports = vec![site_report::<G>()];
    reports.extend(tool_reports());
    print(&reports, quiet)
}

/// Checks only the contents of a table that is not the site's.
pub fn one_file<G: Game>(file: &TableFile<G>, quiet: bool) -> Result<ExitCode> {
    let mut report = Report::new(G::GAME, format!("{} is a sound table.", shown(file.path())));
    report.check_contents(file, None);
    print(&[report], quiet)
}

fn is_installed<G: Game>() -> bool {
    let table = TableFile::<G>::site();
    Installed::program(G::GAME).is_some() || table.path().symlink_metadata().is_ok()
}

fn report_if_installed<G: Game>() -> Report {
    if is_installed::<G>() {
        site_report::<G>()
    } else {
        Report::new(G::GAME, "not installed.".to_owned())
    }
}

fn site_report<G: Game>() -> Report {
    let file = TableFile::<G>::site();
    let program = Installed::program(G::GAME);
    let group_id = program.as_ref().and_then(Installed::set_gid_group);
    let group = group_id.map_or(USUAL_GROUP.to_owned(), group_name);
    let table = Installed::at(file.path()).filter(|table| table.metadata.is_file());

    let path = shown(file.path());
    let if_sound = if is_set_gid_ignored() {
        warn(format_args!(
            "the no-new-privileges flag is set, so a player who starts {} from this terminal \
             or service gets no group, and their scores go to a personal table",
            G::GAME
        ));
        format!(
            "{path} is set up correctly, but only for players without the no-new-privileges flag."
        )
    } else {
        format!("players' scores will reach {path}.")
    };
    let mut report = Report::new(G::GAME, if_sound);
    report.check_contents(&file, Some(&group));
    if let Some(table) = &table {
        report.check_permissions(table, &group);
        report.check_folders(table, group_id);
        report.check_disk(table);
    }
    report.check_program(G::GAME, &group);
    if let (Some(lister), Some(table)) = (G::LISTER, &table)
        && !table.has_mode(OTHERS_READ)
    {
        report.check_program(lister, &group);
    }
    report
}

/// A report for each tool that is set-gid or set-uid.
fn tool_reports() -> Vec<Report> {
    let mut reports = Vec::new();
    // A program may be found by several paths, through links or a repeated folder.
    let mut seen: HashSet<(u64, u64)> = HashSet::new();
    for name in TOOLS {
        for tool in Installed::programs(name) {
            let privilege = if tool.has_mode(SET_UID) {
                "set-uid"
            } else if tool.has_mode(SET_GID) {
                "set-gid"
            } else {
                continue;
            };
            if seen.insert((tool.metadata.dev(), tool.metadata.ino())) {
                let mut report = Report::new(name, String::new());
                report.add(
                    format!(
                        "{} is {privilege}, which it must never be",
                        shown(&tool.path)
                    ),
                    format!("chmod ug-s {}", shell_word(&tool.path)),
                );
                reports.push(report);
            }
        }
    }
    reports
}

/// Prints the reports, or if `quiet` only those with problems. Any problem makes the status a failure.
fn print(reports: &[Report], quiet: bool) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for Report {
        program,
        if_sound,
        problems,
    } in reports
    {
        let headline = match problems.len() {
            0 if quiet => continue,
            0 => if_sound.clone(),
            1 => "1 problem.".to_owned(),
            count => format!("{count} problems."),
        };
        output::print(format!("{program}: {headline}\n{}", problems.concat()))?;
        if !problems.is_empty() {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// The findings about one program and its table.
struct Report {
    program: &'static str,
    /// What to print if there are no problems.
    if_sound: String,
    /// Each problem with its remedy, ready to print.
    problems: Vec<String>,
}

impl Report {
    fn new(program: &'static str, if_sound: String) -> Self {
        Self {
            program,
            if_sound,
            problems: Vec::new(),
        }
    }

    fn add(&mut self, problem: impl AsRef<str>, remedy: impl AsRef<str>) {
        let (problem, remedy) = (problem.as_ref(), remedy.as_ref());
        self.problems
            .push(format!("  {problem}\n    To mend: {remedy}\n"));
    }

    /// `site_group` is the group that should own the file, or `None` if it is not the site-wide table.
    fn check_contents<G: Game>(&mut self, file: &TableFile<G>, site_group: Option<&str>) {
        let (path, word) = (shown(file.path()), shell_word(file.path()));
        if let Err(error) = Source::File(file.path().into()).refuse_other_game::<G>() {
            let remedy = match site_group {
                Some(_) => format!(
                    "gamescores merge {} {word} && gamescores repair {} --force",
                    G::Other::GAME,
                    G::GAME
                ),
                None => format!("gamescores check {} --file {word}", G::Other::GAME),
            };
            self.add(error.to_string(), remedy);
            return;
        }
        match (file.examine(LockWait::Briefly, &mut warn), site_group) {
            (Ok(verdict), _) => {
                let mut repair = format!("gamescores repair {}", G::GAME);
                if site_group.is_none() {
                    repair += &format!(" --file {word}");
                }
                if let Some(damage) = &verdict.damage {
                    self.add(format!("{path} is damaged: {damage}"), repair);
                } else if let Some(fault) = verdict.fault() {
                    warn(format_args!(
                        "{path}: {fault} until the next save or {repair}"
                    ));
                }
            }
            (Err(Error::Open(_, cause)), Some(group)) if cause.kind() == ErrorKind::NotFound => {
                // The remedy may be run much later, so it must spare a table that is back by then.
                let folder = shell_word(file.path().parent().unwrap_or(file.path()));
                let create = format!("(umask 022 && mkdir -p {folder} && touch {word})");
                self.add(
                    format!("{path} is missing, and the games never create it"),
                    format!("{create} && chown root:{group} {word} && chmod 664 {word}"),
                );
            }
            (Err(Error::Open(_, cause)), _) if cause.kind() == ErrorKind::PermissionDenied => {
                let problem = format!("{path} cannot be read by this user, so it was not checked");
                self.add(problem, "run this as root");
            }
            (Err(error), _) => self.add(
                error.to_string(),
                "put a regular file there, or a link to one that root owns, \
                 in a folder that only root can write",
            ),
        }
    }

    fn check_permissions(&mut self, table: &Installed, group: &str) {
        let (path, word) = (shown(&table.path), shell_word(&table.path));
        let chown = format!("chown root:{group} {word}");
        let actual_group = group_name(table.metadata.gid());
        if table.metadata.uid() != 0 {
            self.add(
                format!("{path} is not root's, so its owner can forge scores"),
                chown,
            );
        } else if actual_group != group {
            self.add(
                format!("{path} has the group {actual_group}, not {group}"),
                chown,
            );
        }

        let chmod = format!("chmod 664 {word}");
        let mode = table.metadata.mode() & 0o777;
        if !table.has_mode(GROUP_READ_WRITE) {
            self.add(
                format!("{path} has mode {mode:03o}, so its group cannot update it"),
                chmod,
            );
        } else if table.has_mode(OTHERS_WRITE) {
            self.add(
                format!("{path} has mode {mode:03o}, so anyone can forge scores"),
                chmod,
            );
        }
    }

    /// Checks that a game with the group `group_id` can search every folder on the way to the table.
    fn check_folders(&mut self, table: &Installed, group_id: Option<u32>) {
        let target = fs::canonicalize(&table.path).unwrap_or_default();
        let folders: BTreeSet<&Path> = table
            .path
            .ancestors()
            .skip(1)
            .chain(target.ancestors().skip(1))
            .collect();
        for folder in folders.into_iter().filter_map(Installed::at) {
            let has_games_group = group_id == Some(folder.metadata.gid());
            let needed = if has_games_group {
                GROUP_EXECUTE
            } else {
                OTHERS_EXECUTE
            };
            if !folder.has_mode(needed) {
                self.add(
                    format!("the game cannot look into {}", shown(&folder.path)),
                    format!("chmod go+x {}", shell_word(&folder.path)),
                );
            }
        }
    }

    fn check_disk(&mut self, table: &Installed) {
        let path = shown(&table.path);
        if table.is_mounted(FsFlags::ST_RDONLY) {
            self.add(
                format!("{path} is on a read-only disk"),
                "mount it for writing",
            );
        } else if table.is_on_full_disk() {
            self.add(format!("{path} is on a full disk"), "make room there");
        }
    }

    /// Checks that every player can run the program `name` with `group`.
    fn check_program(&mut self, name: &str, group: &str) {
        let Some(program) = Installed::program(name) else {
            self.add(
                format!("{name} was not found"),
                "install it, or put its folder in PATH",
            );
            return;
        };
        let (path, word) = (shown(&program.path), shell_word(&program.path));
        let remedy = format!("chown root:{group} {word} && chmod 2755 {word}");
        if program.has_mode(SET_UID) {
            self.add(format!("{path} is set-uid"), remedy);
        } else if program.set_gid_group().map(group_name).as_deref() != Some(group) {
            self.add(format!("{path} is not set-gid {group}"), remedy);
        } else if !program.has_mode(GROUP_EXECUTE | OTHERS_EXECUTE) {
            self.add(format!("{path} cannot be run set-gid by everyone"), remedy);
        } else if program.is_mounted(FsFlags::ST_NOSUID) {
            self.add(
                format!("{path} is on a disk that is mounted nosuid"),
                "install it on another disk",
            );
        }
    }
}
