//! The command line: nothing, or a dash and one other byte.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Play { highlight: bool },
    ListScores,
    Usage,
}

/// `arguments` is without the program's name.
pub fn parse(arguments: &[OsString]) -> Request {
    match arguments {
        [] => Request::Play { highlight: false },
        [option] => match option.as_bytes() {
            b"-s" => Request::ListScores,
            // The original ignores an unknown letter, and plays.
            [b'-', letter] => Request::Play {
                highlight: *letter == b'p',
            },
            _ => Request::Usage,
        },
        _ => Request::Usage,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_two_byte_option_but_s_plays() {
        let request = |option: &str| parse(&[option.into()]);
        assert_eq!(request("-s"), Request::ListScores);
        assert_eq!(request("-p"), Request::Play { highlight: true });
        assert_eq!(request("--"), Request::Play { highlight: false });
        assert_eq!(request("-é"), Request::Usage);
    }
}
