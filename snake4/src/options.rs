//! Parses snake4's own options; `x_options` handles those of the X toolkit.
//!
//! As in the original, the first option is carried out and ends the program, so any later ones are
//! never parsed.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use common::error::{Error, Result};
use getopts::{Fail, Options};

/// An abbreviated long option means the first of these that it matches, so `--h` is `--help`.
const LONG_NAMES: [&str; 4] = ["help", "highscores", "merge-highscores", "version"];

/// The text of `--help`, which is printed after `usage: ` and the program's name.
pub const USAGE: &str = " [options]

  -h, --help                    display this help and exit
  -H, --highscores              show highscores and exit
  -M, --merge-highscores=FILE   merge highscores from FILE and exit
  -V, --version                 output version information and exit

In addition, `normal' X11 options are allowed.
";

/// Gives an error the original's exit status for everything except a display that cannot be opened.
pub fn failure(error: impl Into<Error>) -> Error {
    error.into().with_status(99)
}

/// What the command line asks the program to do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Play,
    Help,
    List,
    Merge(PathBuf),
    Version,
}

/// Parses the arguments that remain once the program's name and the X options are removed.
pub fn parse(arguments: &[OsString]) -> Result<Request> {
    // getopts accepts only UTF-8, so each byte is passed to it as one character.
    let mut arguments = arguments.iter().map(|argument| bytes_to_latin1(argument));
    let is_option = |argument: &String| argument.len() > 1 && argument.starts_with('-');
    let given = match arguments.find(is_option) {
        Some(option) if option != "--" => option,
        _ => return Ok(Request::Play),
    };
    let option = normalised(&given)
        .ok_or_else(|| latin1_to_bytes(&format!("unrecognized option `{given}'")).into_vec())?;
    let mut words = vec![option.clone()];
    if option == "-M" || option == "--merge-highscores" {
        words.extend(arguments.next());
    }

    let [help, list, merge, version] = LONG_NAMES;
    let matches = Options::new()
        .optflag("h", help, "")
        .optflag("H", list, "")
        .optopt("M", merge, "", "FILE")
        .optflag("V", version, "")
        .parse(words)
        .map_err(|failure| latin1_to_bytes(&describe(&failure, &option)).into_vec())?;
    Ok(match matches.opt_str(merge) {
        Some(file) => Request::Merge(latin1_to_bytes(&file).into()),
        None if matches.opt_present(help) => Request::Help,
        None if matches.opt_present(list) => Request::List,
        None => Request::Version,
    })
}

/// Expands an abbreviated long option, and reduces combined short options to the first of them.
/// Returns `None` for an unknown long option.
fn normalised(option: &str) -> Option<String> {
    match option.strip_prefix("--") {
        Some(long) => {
            let (prefix, value) = long.split_at(long.find('=').unwrap_or(long.len()));
            LONG_NAMES
                .iter()
                .find(|name| name.starts_with(prefix))
                .map(|name| format!("--{name}{value}"))
        }
        None if option.starts_with("-M") => Some(option.to_owned()),
        None => Some(option.chars().take(2).collect()),
    }
}

/// Words a getopts error as the original does.
fn describe(failure: &Fail, option: &str) -> String {
    match failure {
        Fail::ArgumentMissing(_) => format!("option `{option}' requires an argument"),
        Fail::UnexpectedArgument(name) => format!("option `--{name}' doesn't allow an argument"),
        _ => format!("unrecognized option `{option}'"),
    }
}

/// Turns each byte of `argument` into the character with the same number.
fn bytes_to_latin1(argument: &OsStr) -> String {
    argument
        .as_bytes()
        .iter()
        .copied()
        .map(char::from)
        .collect()
}

/// Undoes [`bytes_to_latin1`].
fn latin1_to_bytes(text: &str) -> OsString {
    OsString::from_vec(text.chars().map(|character| character as u8).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &[u8]) -> Result<Request> {
        let words = line
            .split(|&byte| byte == b' ')
            .map(|word| OsString::from_vec(word.to_vec()));
        parse(&words.collect::<Vec<_>>())
    }

    #[test]
    fn only_the_first_option_counts() {
        for (line, request) in [
            ("-VH", Request::Version),
            ("x - -Hz -z", Request::List),
            ("--h", Request::Help),
            ("-- -H", Request::Play),
            ("-M -H", Request::Merge("-H".into())),
            ("-M=x", Request::Merge("=x".into())),
            ("--m -- x", Request::Merge("--".into())),
            ("--m=a=b", Request::Merge("a=b".into())),
        ] {
            assert_eq!(parse_line(line.as_bytes()), Ok(request), "{line}");
        }
    }

    #[test]
    fn errors_are_in_the_originals_words() {
        for (line, error) in [
            ("--H", "unrecognized option `--H'"),
            ("--bogus=1", "unrecognized option `--bogus=1'"),
            ("--hi=1", "option `--highscores' doesn't allow an argument"),
            ("--m", "option `--merge-highscores' requires an argument"),
        ] {
            assert_eq!(parse_line(line.as_bytes()), Err(error.into()));
        }
    }

    #[test]
    fn arguments_need_not_be_utf8() {
        let file = OsString::from_vec(b"j\xf8rn".to_vec());
        assert_eq!(parse_line(b"-M j\xf8rn"), Ok(Request::Merge(file.into())));
        assert_eq!(
            parse_line(b"-\xc3\xa9"),
            Err(b"unrecognized option `-\xc3'".to_vec().into())
        );
    }
}
