//! The `main` of a companion program that has subcommands: a replay program, or `gamescores`.
//!
//! The games never call this, so `clap` is not linked into them.

use std::fmt::Display;
use std::process::ExitCode;

use clap::Parser;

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
        match parse(name) {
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

fn parse<T: Parser>(name: &'static str) -> Result<T, clap::Error> {
    let command = T::command()
        .name(name)
        .bin_name(name)
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .arg_required_else_help(false)
        .help_template(HELP_TEMPLATE)
        .mut_subcommands(|subcommand| subcommand.display_name(name).help_template(HELP_TEMPLATE));
    T::from_arg_matches(&command.try_get_matches()?)
}
