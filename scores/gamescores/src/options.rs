//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use common::arguments::{narrowed, shown, widened};
use getopts::{Matches, Options};

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Help,
    Version,
    CheckBoth,
    Greed(Call),
    Snake4(Call),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Call {
    pub command: Command,
    pub file: Option<PathBuf>,
    pub dry_run: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    List {
        json: bool,
    },
    Check,
    Remove(Target),
    Merge {
        sources: Vec<PathBuf>,
        user: Option<OsString>,
    },
    Repair,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Target {
    User(OsString),
    Rank(usize),
}

/// Each command, and the options that it takes besides `--file`.
const COMMANDS: [(&str, &[&str]); 5] = [
    ("list", &["json"]),
    ("check", &[]),
    ("remove", &["user", "rank", "dry-run"]),
    ("merge", &["user", "dry-run"]),
    ("repair", &["dry-run"]),
];

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let matches = Options::new()
        .optopt("f", "file", "", "")
        .optflag("j", "json", "")
        .optopt("u", "user", "", "")
        .optopt("r", "rank", "", "")
        .optflag("n", "dry-run", "")
        .optflag("h", "help", "")
        .optflag("V", "version", "")
        .parse(arguments.map(|argument| widened(&argument)))
        .map_err(|failure| shown(&failure.to_string()))?;
    request(&matches).map_err(|error| shown(&error))
}

fn request(matches: &Matches) -> Result<Request, String> {
    if matches.opt_present("help") {
        return Ok(Request::Help);
    }
    if matches.opt_present("version") {
        return Ok(Request::Version);
    }
    let (name, operands) = matches.free.split_first().ok_or("no command was given")?;
    let (_, taken) = COMMANDS
        .iter()
        .find(|(known, _)| known == name)
        .ok_or(format!("there is no command `{name}'"))?;
    let is_stray = |option: &&str| matches.opt_present(option) && !taken.contains(option);
    if let Some(option) = ["json", "user", "rank", "dry-run"]
        .into_iter()
        .find(is_stray)
    {
        return Err(format!("{name} takes no --{option}"));
    }
    let file = matches.opt_str("file").map(|file| narrowed(&file).into());
    let (game, files) = match operands {
        [] if name == "check" && file.is_none() => return Ok(Request::CheckBoth),
        [] => return Err(format!("{name} needs a game: greed or snake4")),
        [game, files @ ..] => (game, files),
    };
    let for_game = match game.as_str() {
        "greed" => Request::Greed,
        "snake4" => Request::Snake4,
        _ => return Err(format!("the game must be greed or snake4, not `{game}'")),
    };
    Ok(for_game(Call {
        command: command(name, files, matches)?,
        file,
        dry_run: matches.opt_present("dry-run"),
    }))
}

fn command(name: &str, files: &[String], matches: &Matches) -> Result<Command, String> {
    let user = matches.opt_str("user").map(|user| narrowed(&user));
    Ok(match (name, files) {
        ("merge", []) => return Err("merge needs a file, or - for standard input".to_owned()),
        ("merge", _) => Command::Merge {
            sources: files.iter().map(|file| narrowed(file).into()).collect(),
            user,
        },
        (_, [extra, ..]) => {
            return Err(format!(
                "{name} has no use for `{extra}'; a table is named with --file"
            ));
        }
        ("list", _) => Command::List {
            json: matches.opt_present("json"),
        },
        ("remove", _) => Command::Remove(match (user, matches.opt_str("rank")) {
            (Some(user), None) => Target::User(user),
            (None, Some(rank)) => Target::Rank(
                (rank.parse().ok().filter(|&rank| rank > 0))
                    .ok_or(format!("--rank must be a number from 1, not `{rank}'"))?,
            ),
            _ => return Err("remove needs either --user or --rank".to_owned()),
        }),
        ("check", _) => Command::Check,
        _ => Command::Repair,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_call_is_told_what_is_wrong() {
        for (line, complaint) in [
            ("", "no command"),
            ("show greed", "no command `show'"),
            ("list", "needs a game"),
            ("check --file x", "needs a game"),
            ("list snake", "greed or snake4, not `snake'"),
            ("list greed x", "no use for `x'"),
            ("list greed -n", "takes no --dry-run"),
            ("remove greed", "either --user or --rank"),
            ("remove greed -u a -r 1", "either --user or --rank"),
            ("remove greed --rank 0", "from 1"),
            ("merge greed", "needs a file"),
            ("list greed --é\x1b", "é?"),
        ] {
            let error = parse(line.split_whitespace().map(OsString::from)).unwrap_err();
            assert!(error.contains(complaint), "{line}: {error}");
        }
    }
}
