//! Parses the command line of a replay program.

use std::collections::BTreeSet;
use std::ffi::OsString;

use common::arguments::{narrowed, widened};
use getopts::{Matches, Options};

use crate::check::Requirements;
use crate::parse::number;
use crate::program::{Extra, Program};
use crate::rules::Setup;
use crate::source::GameName;

const FLAGS: [(&str, &str); 4] = [("a", "all"), ("j", "json"), ("h", "help"), ("V", "version")];

pub enum Command {
    Help,
    Version,
    List {
        all: bool,
        json: bool,
    },
    Show(GameName),
    Check {
        games: Vec<GameName>,
        required: Requirements,
        json: bool,
    },
    Watch {
        game: GameName,
        from: Option<u64>,
    },
    /// With no game, the program chooses one.
    Resume(Option<GameName>),
    Retry {
        game: GameName,
        from: u64,
    },
    Extra {
        extra: &'static Extra,
        matches: Matches,
        game: Option<OsString>,
    },
}

/// `arguments` is without the program's name. Every error is a usage error.
pub fn parse<G: Program>(arguments: impl Iterator<Item = OsString>) -> Result<Command, String> {
    let line = CommandLine::parse::<G>(arguments)?;
    let is_given = |flag: &str| line.matches.opt_present(flag);
    if is_given("help") {
        return Ok(Command::Help);
    }
    if is_given("version") {
        return Ok(Command::Version);
    }
    let json = is_given("json");
    match line.command() {
        "list" => {
            line.allow(&["all", "json"], 0)?;
            let all = is_given("all");
            Ok(Command::List { all, json })
        }
        "show" => {
            line.allow(&[], 1)?;
            Ok(Command::Show(line.game().unwrap_or_default()))
        }
        "check" => {
            line.allow(
                &[&["json", "seed"], G::Setup::CHECK_OPTION.as_slice()].concat(),
                usize::MAX,
            )?;
            let mut games: Vec<GameName> = line.operands().map(GameName::parse).collect();
            if games.is_empty() {
                games.push(GameName::default());
            }
            let required = line.requirements::<G::Setup>()?;
            Ok(Command::Check {
                games,
                required,
                json,
            })
        }
        "watch" => {
            line.allow(&["from-move"], 1)?;
            let (game, from) = (line.game().unwrap_or_default(), line.starting_step()?);
            Ok(Command::Watch { game, from })
        }
        "resume" => {
            line.allow(&["from-move"], 1)?;
            Ok(match line.starting_step()? {
                Some(from) => Command::Retry {
                    game: line.game().unwrap_or_default(),
                    from,
                },
                None => Command::Resume(line.game()),
            })
        }
        name => {
            let extra = G::EXTRAS.iter().find(|extra| extra.name == name);
            let extra = extra.ok_or(format!("there is no command `{name}'"))?;
            line.allow(extra.options, 1)?;
            let game = line.operands().next();
            Ok(Command::Extra {
                extra,
                matches: line.matches,
                game,
            })
        }
    }
}

/// The arguments, split into options and operands, before it is known what the command allows.
struct CommandLine {
    matches: Matches,
    /// The long options of all commands.
    known: BTreeSet<&'static str>,
}

impl CommandLine {
    fn parse<G: Program>(arguments: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut known = BTreeSet::from(["all", "json", "seed", "from-move"]);
        known.extend(G::Setup::CHECK_OPTION);
        known.extend(G::EXTRAS.iter().flat_map(|extra| extra.options));
        let mut options = Options::new();
        for (short, long) in FLAGS {
            options.optflag(short, long, "");
        }
        for name in &known {
            if !FLAGS.iter().any(|(_, flag)| flag == name) {
                options.optopt("", name, "", "");
            }
        }
        let matches = options
            .parse(arguments.map(|argument| widened(&argument)))
            .map_err(|failure| failure.to_string())?;
        Ok(Self { matches, known })
    }

    fn command(&self) -> &str {
        self.matches.free.first().map_or("list", String::as_str)
    }

    fn operands(&self) -> impl Iterator<Item = OsString> {
        self.matches.free.iter().skip(1).map(|word| narrowed(word))
    }

    fn game(&self) -> Option<GameName> {
        self.operands().next().map(GameName::parse)
    }

    /// Fails if there is any other option, or any more operands.
    fn allow(&self, options: &[&str], most_operands: usize) -> Result<(), String> {
        let command = self.command();
        let mut others = self.known.iter().filter(|name| !options.contains(name));
        if let Some(option) = others.find(|name| self.matches.opt_present(name)) {
            return Err(format!("{command} does not take --{option}"));
        }
        match self.matches.free.iter().skip(1).nth(most_operands) {
            Some(operand) => Err(format!("too many arguments for {command}: `{operand}'")),
            None => Ok(()),
        }
    }

    fn starting_step(&self) -> Result<Option<u64>, String> {
        option_value(&self.matches, "from-move", |value| {
            value.parse().map_err(|_| "a number of moves".to_owned())
        })
    }

    fn requirements<S: Setup>(&self) -> Result<Requirements, String> {
        let category = match S::CHECK_OPTION {
            Some(name) => option_value(&self.matches, name, |value| {
                let mut setup = S::default();
                setup.set(name, value).map(|()| setup.category())
            })?,
            None => None,
        };
        let seed = option_value(&self.matches, "seed", |value| number(value, 0..=u32::MAX))?;
        Ok(Requirements { seed, category })
    }
}

/// Parses the value of the option `name`, if it was given. The error of `parse` describes the valid
/// values, as [`number`]'s does. The error that is returned is the message for a usage error.
pub fn option_value<T>(
    matches: &Matches,
    name: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let parse = |value: String| {
        parse(&value).map_err(|valid| format!("--{name} must be {valid}, not `{value}'"))
    };
    matches.opt_str(name).map(parse).transpose()
}
