//! The `main` of a companion program that has subcommands: a replay program, or `gamescores`.
//!
//! The games never call this, so `clap` is not linked into them.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::ExitCode;

use clap::{Command, Parser};

use super::output;
use crate::error::Result;
use crate::sys::privilege;
use crate::text;

const USAGE_ERROR: u8 = 2;
const HELP_TEMPLATE: &str = "{usage-heading} {usage}\n\n{about}.\n\n{all-args}{after-help}";

/// Gives up any privilege, parses the command line and calls `run`. An error gives exit status 1,
/// and a usage error 2.
pub fn main<T: Parser>(name: &'static str, run: impl FnOnce(T) -> Result<ExitCode>) -> ExitCode {
    let result = privilege::give_up_after(|| ()).and_then(|()| {
        match parse(name, std::env::args_os().collect()) {
            Ok(options) => run(options),
            Err(error) if error.use_stderr() => {
                let message = error
                    .to_string()
                    .replacen("error: ", &format!("{name}: "), 1);
                message.lines().map(text::printable).for_each(output::warn);
                Ok(USAGE_ERROR.into())
            }
            // clap returns the help and the version as errors too.
            Err(help) => output::print(help.to_string()).map(|()| ExitCode::SUCCESS),
        }
    });
    result.unwrap_or_else(|error| {
        if !error.message.is_empty() {
            warn(name, error);
        }
        ExitCode::FAILURE
    })
}

/// Prints a message on standard error, after the program's `name`.
pub fn warn(name: &str, message: impl Display) {
    output::warn(format_args!("{name}: {}", text::printable(message)));
}

fn parse<T: Parser>(name: &'static str, mut arguments: Vec<OsString>) -> Result<T, clap::Error> {
    let mut command = T::command()
        .name(name)
        .bin_name(name)
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .arg_required_else_help(false)
        .help_template(HELP_TEMPLATE)
        .mut_subcommands(|subcommand| subcommand.display_name(name).help_template(HELP_TEMPLATE));
    // Options may come before their subcommand, but clap looks for them only after it.
    if let Some(index) = first_operand(&command, &arguments)
        && command.find_subcommand(&arguments[index]).is_some()
    {
        arguments[1..=index].rotate_right(1);
    }
    T::from_arg_matches(&command.try_get_matches_from_mut(arguments)?)
}

/// The index of the first argument that is neither an option nor the value of one.
fn first_operand(command: &Command, arguments: &[OsString]) -> Option<usize> {
    let needs_value = |word: &str| {
        let options = command.get_subcommands().flat_map(Command::get_arguments);
        let mut with_value = options.filter(|option| option.get_action().takes_values());
        match word.strip_prefix("--") {
            Some(long) => with_value.any(|option| option.get_long() == Some(long)),
            // In a group such as `-qf`, the rest of the word after such a letter is its value.
            None => {
                let letters: Vec<char> =
                    with_value.filter_map(|option| option.get_short()).collect();
                word.find(&letters[..]) == Some(word.len() - 1)
            }
        }
    };
    let mut index = 1;
    while let word = arguments.get(index)?.to_string_lossy()
        && word.starts_with('-')
        && word != "-"
    {
        index += 1 + usize::from(needs_value(&word));
    }
    Some(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Parser, PartialEq)]
    enum Tool {
        List {
            #[arg(short, long)]
            file: Option<String>,
            #[arg(short, long)]
            quiet: bool,
        },
        Repair,
    }

    #[test]
    fn options_may_come_before_the_command_even_with_a_value_that_names_another() {
        for line in [
            "list -q -f repair",
            "--quiet --file repair list",
            "--file=repair list -q",
            "-qf repair list",
            "-qfrepair list",
        ] {
            let words = ["tool"].into_iter().chain(line.split(' '));
            let parsed: Tool = parse("tool", words.map(OsString::from).collect()).unwrap();
            let file = Some("repair".to_owned());
            assert_eq!(parsed, Tool::List { file, quiet: true }, "{line}");
        }
    }
}
