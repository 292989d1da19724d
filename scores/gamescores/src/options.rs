//! Parses the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use common::arguments::{narrowed, shown, widened};
use getopts::{Fail, Matches, Options};

/// What the user asked for.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Help,
    Version,
    /// `check` without a game.
    CheckAll {
        quiet: bool,
    },
    Greed(Invocation),
    Snake4(Invocation),
}

/// A command for one game's table.
#[derive(Debug, PartialEq, Eq)]
pub struct Invocation {
    pub command: Command,
    /// The table to use instead of the site-wide one.
    pub file: Option<PathBuf>,
    pub dry_run: bool,
    pub quiet: bool,
}

/// A command, with the operands and options that only it takes.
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

/// The entries that `remove` removes.
#[derive(Debug, PartialEq, Eq)]
pub enum Target {
    User(OsString),
    /// Counted from 1.
    Rank(usize),
}

/// The first operand, which selects the command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    List,
    Check,
    Remove,
    Merge,
    Repair,
}

impl Verb {
    fn parse(word: &str) -> Result<Self, String> {
        match word {
            "list" => Ok(Self::List),
            "check" => Ok(Self::Check),
            "remove" => Ok(Self::Remove),
            "merge" => Ok(Self::Merge),
            "repair" => Ok(Self::Repair),
            unknown => Err(format!("there is no command `{unknown}'")),
        }
    }

    /// The options that the command takes besides `--file`.
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::List => &["json"],
            Self::Check => &["quiet"],
            Self::Remove => &["user", "rank", "dry-run", "quiet"],
            Self::Merge => &["user", "dry-run", "quiet"],
            Self::Repair => &["dry-run", "quiet"],
        }
    }
}

/// Parses the arguments after the program's name. An error describes the usage error.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let matches = Options::new()
        .optopt("f", "file", "", "")
        .optflag("j", "json", "")
        .optopt("u", "user", "", "")
        .optopt("r", "rank", "", "")
        .optflag("n", "dry-run", "")
        .optflag("q", "quiet", "")
        .optflag("h", "help", "")
        .optflag("V", "version", "")
        .parse(arguments.map(|argument: OsString| widened(&argument)))
        .map_err(|failure: Fail| shown(&failure.to_string()))?;
    request(&matches).map_err(|error: String| shown(&error))
}

fn request(matches: &Matches) -> Result<Request, String> {
    if matches.opt_present("help") {
        return Ok(Request::Help);
    }
    if matches.opt_present("version") {
        return Ok(Request::Version);
    }
    let (name, operands) = matches.free.split_first().ok_or("no command was given")?;
    let verb = Verb::parse(name)?;
    for option in ["json", "user", "rank", "dry-run", "quiet"] {
        if matches.opt_present(option) && !verb.options().contains(&option) {
            return Err(format!("{name} takes no --{option}"));
        }
    }

    let file = matches.opt_str("file").as_deref().map(path);
    let quiet = matches.opt_present("quiet");
    let (game, files) = match operands {
        [] if verb == Verb::Check && file.is_none() => return Ok(Request::CheckAll { quiet }),
        [] => return Err(format!("{name} needs a game: greed or snake4")),
        [game, files @ ..] => (game, files),
    };
    let for_game = match game.as_str() {
        "greed" => Request::Greed,
        "snake4" => Request::Snake4,
        unknown => return Err(format!("the game must be greed or snake4, not `{unknown}'")),
    };
    if let [extra, ..] = files
        && verb != Verb::Merge
    {
        return Err(format!(
            "{name} has no use for `{extra}'; name a table with --file"
        ));
    }
    Ok(for_game(Invocation {
        command: command(verb, files, matches)?,
        file,
        dry_run: matches.opt_present("dry-run"),
        quiet,
    }))
}

fn command(verb: Verb, files: &[String], matches: &Matches) -> Result<Command, String> {
    let user = matches.opt_str("user").as_deref().map(narrowed);
    Ok(match verb {
        Verb::List => Command::List {
            json: matches.opt_present("json"),
        },
        Verb::Check => Command::Check,
        Verb::Remove => Command::Remove(target(user, matches.opt_str("rank"))?),
        Verb::Merge if files.is_empty() => {
            return Err("merge needs a file, or - for standard input".to_owned());
        }
        Verb::Merge => Command::Merge {
            sources: files.iter().map(String::as_str).map(path).collect(),
            user,
        },
        Verb::Repair => Command::Repair,
    })
}

fn target(user: Option<OsString>, rank: Option<String>) -> Result<Target, String> {
    match (user, rank) {
        (Some(user), None) => Ok(Target::User(user)),
        (None, Some(rank)) => match rank.parse() {
            Ok(0) | Err(_) => Err(format!("--rank must be a number from 1, not `{rank}'")),
            Ok(number) => Ok(Target::Rank(number)),
        },
        (None, None) | (Some(_), Some(_)) => Err("remove needs either --user or --rank".to_owned()),
    }
}

fn path(argument: &str) -> PathBuf {
    narrowed(argument).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usage_error_names_its_cause() {
        for (line, complaint) in [
            ("", "no command"),
            ("show greed", "no command `show'"),
            ("list", "needs a game"),
            ("check --file x", "needs a game"),
            ("list snake", "greed or snake4, not `snake'"),
            ("list greed x", "no use for `x'"),
            ("list greed -n", "takes no --dry-run"),
            ("list greed -q", "takes no --quiet"),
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
