//! Whether ordinary players' scores will reach a table, and how to mend what is in their way.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use common::output;
use scores::greed::GreedTable;
use scores::snake4::Snake4Table;
use scores::{Error, TableFile};

use crate::edit::shown;
use crate::games::Game;
use crate::system::{Disk, group_name};
use crate::{Verdict, warn};

const SET_UID: u32 = 0o4000;
const SET_GID: u32 = 0o2000;
const GROUP_READS_AND_WRITES: u32 = 0o060;
const ALL_READ: u32 = 0o004;
const ALL_WRITE: u32 = 0o002;
const USUAL_GROUP: &str = "games";

/// Checks each game that is installed at all.
pub fn both() -> Verdict {
    fn if_installed<G: Game>() -> Result<Option<bool>, Box<dyn std::error::Error>> {
        let file = TableFile::<G>::site();
        if Found::program(G::NAME).is_some() || file.path().symlink_metadata().is_ok() {
            return one(&file, true).map(Some);
        }
        output::print(format!("{}: not installed.\n", G::NAME))?;
        Ok(None)
    }
    let verdicts = [
        if_installed::<GreedTable>()?,
        if_installed::<Snake4Table>()?,
    ];
    Ok(verdicts.contains(&Some(true)) && !verdicts.contains(&Some(false)))
}

/// Of a file that is not the site's, only the contents are checked.
pub fn one<G: Game>(file: &TableFile<G>, is_site: bool) -> Verdict {
    let (mut report, path) = (Report::default(), shown(file.path()));
    let program = Found::program(G::NAME).filter(|_| is_site);
    let group = program
        .as_ref()
        .and_then(Found::set_group)
        .map_or(USUAL_GROUP.to_owned(), group_name);
    report.contents(file, is_site.then_some(&group));
    if is_site {
        let table = Found::at(file.path().into()).filter(|table| table.about.is_file());
        table
            .iter()
            .for_each(|table| report.table(table, program.as_ref(), &group));
        report.program(G::NAME, program.as_ref(), &group);
        if let Some(reader) = G::READER.filter(|_| table.is_some_and(|table| !table.has(ALL_READ)))
        {
            report.program(reader, Found::program(reader).as_ref(), &group);
        }
    }
    let headline = match (report.0.len(), is_site) {
        (0, true) => format!("players' scores will reach {path}."),
        (0, false) => format!("{path} is a sound table."),
        (1, _) => "1 problem.".to_owned(),
        (count, _) => format!("{count} problems."),
    };
    output::print(format!("{}: {headline}\n{}", G::NAME, report.0.concat()))?;
    Ok(report.0.is_empty())
}

struct Found {
    path: PathBuf,
    about: Metadata,
}

impl Found {
    fn at(path: PathBuf) -> Option<Self> {
        Some(Self {
            about: fs::metadata(&path).ok()?,
            path,
        })
    }

    /// On the path, or where games usually are, since root's path seldom has those.
    fn program(name: &str) -> Option<Self> {
        let beside_us = std::env::current_exe()
            .ok()
            .and_then(|path| Some(path.parent()?.into()));
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .chain(beside_us)
            .chain(["/usr/local/games", "/usr/games"].map(PathBuf::from))
            .filter_map(|folder| Self::at(folder.join(name)))
            .find(|found| found.about.is_file())
    }

    fn has(&self, bits: u32) -> bool {
        self.about.mode() & bits == bits
    }

    fn set_group(&self) -> Option<u32> {
        self.has(SET_GID).then(|| self.about.gid())
    }
}

#[derive(Default)]
struct Report(Vec<String>);

impl Report {
    fn add(&mut self, problem: impl AsRef<str>, remedy: impl AsRef<str>) {
        self.0.push(format!(
            "  {}\n    To mend: {}\n",
            problem.as_ref(),
            remedy.as_ref()
        ));
    }

    fn contents<G: Game>(&mut self, file: &TableFile<G>, site_group: Option<&String>) {
        let (path, word) = (shown(file.path()), quoted(file.path()));
        match (file.examine(&mut warn), site_group) {
            (Ok((None, _)), _) => {}
            (Ok((Some(fault), _)), _) => {
                let option = site_group.map_or(format!(" --file {word}"), |_| String::new());
                self.add(format!("{path} is damaged: {fault}"), format!("gamescores repair {}{option}", G::NAME));
            }
            (Err(Error::Open(_, cause)), Some(group)) if cause.kind() == ErrorKind::NotFound => {
                let folder = quoted(file.path().parent().unwrap_or(file.path()));
                let create = format!("mkdir -p {folder} && install -o root -g {group} -m 664 /dev/null {word}");
                self.add(format!("{path} is missing, and the games never create it"), create);
            }
            (Err(Error::Open(_, cause)), _) if cause.kind() == ErrorKind::PermissionDenied => {
                self.add(format!("{path} cannot be read by this user, so it was not checked"), "run this as root");
            }
            (Err(error), _) => self.add(
                error.to_string(),
                "put a regular file there, or a link to one that root owns, in a folder that only root can write",
            ),
        }
    }

    fn table(&mut self, table: &Found, program: Option<&Found>, group: &str) {
        let (path, word) = (shown(&table.path), quoted(&table.path));
        let chown = format!("chown root:{group} {word}");
        let own_group = group_name(table.about.gid());
        if table.about.uid() != 0 {
            self.add(
                format!("{path} is not root's, so its owner can forge scores"),
                chown,
            );
        } else if own_group != group {
            self.add(
                format!("{path} has the group {own_group}, not {group}"),
                chown,
            );
        }
        let mode = table.about.mode() & 0o777;
        if !table.has(GROUP_READS_AND_WRITES) {
            self.add(
                format!("{path} has mode {mode:03o}, so its group cannot update it"),
                format!("chmod 664 {word}"),
            );
        } else if table.has(ALL_WRITE) {
            self.add(
                format!("{path} has mode {mode:03o}, so anyone can forge scores"),
                format!("chmod 664 {word}"),
            );
        }
        let real = fs::canonicalize(&table.path).unwrap_or_default();
        let mut folders: Vec<&Path> = [&table.path, &real]
            .iter()
            .flat_map(|path| path.ancestors().skip(1))
            .collect();
        folders.sort();
        folders.dedup();
        for folder in folders
            .into_iter()
            .filter_map(|folder| Found::at(folder.into()))
        {
            let is_ours = program.and_then(Found::set_group) == Some(folder.about.gid());
            if !folder.has(if is_ours { 0o010 } else { 0o001 }) {
                self.add(
                    format!("the game cannot look into {}", shown(&folder.path)),
                    format!("chmod go+x {}", quoted(&folder.path)),
                );
            }
        }
        let disk = Disk::of(&table.path);
        if disk.is_read_only {
            self.add(
                format!("{path} is on a read-only disk"),
                "mount it for writing",
            );
        } else if disk.is_full {
            self.add(format!("{path} is on a full disk"), "make room there");
        }
    }

    fn program(&mut self, name: &str, found: Option<&Found>, group: &str) {
        let Some(program) = found else {
            return self.add(
                format!("{name} was not found"),
                "install it, or put its folder in PATH",
            );
        };
        let (path, word) = (shown(&program.path), quoted(&program.path));
        let remedy = format!("chown root:{group} {word} && chmod 2755 {word}");
        if program.has(SET_UID) {
            self.add(format!("{path} is set-uid"), remedy);
        } else if program.set_group().map(group_name).as_deref() != Some(group) {
            self.add(format!("{path} is not set-gid {group}"), remedy);
        } else if !program.has(0o011) {
            self.add(format!("{path} cannot be run set-gid by everyone"), remedy);
        } else if Disk::of(&program.path).ignores_set_gid {
            self.add(
                format!("{path} is on a disk that is mounted nosuid"),
                "install it on another",
            );
        }
    }
}

/// As one word for the shell.
fn quoted(path: &Path) -> String {
    let text = shown(path);
    match text
        .chars()
        .all(|character| character.is_alphanumeric() || "/._-".contains(character))
    {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
