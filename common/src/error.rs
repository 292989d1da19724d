//! The error that reaches a program's `main`.

use std::fmt;

/// A result whose error is an [`Error`], unless another type is given.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a program cannot go on: a message for the user, and the status to exit with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The message is bytes, because the originals quote an argument byte for byte, even if it is not UTF-8.
    pub message: Vec<u8>,
    /// A game's exit status, which is 1 unless it chooses another. Programs with subcommands always use 1.
    pub status: u8,
}

impl Error {
    /// Ends the program without a message, as when the user presses Ctrl-C.
    pub fn silent(status: u8) -> Self {
        Self::from(Vec::new()).with_status(status)
    }

    /// The same message with another exit status.
    pub fn with_status(self, status: u8) -> Self {
        Self { status, ..self }
    }
}

impl From<Vec<u8>> for Error {
    fn from(message: Vec<u8>) -> Self {
        Self { message, status: 1 }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        message.into_bytes().into()
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.message))
    }
}

impl std::error::Error for Error {}

/// The system's message for `error`, without the " (os error N)" that Rust appends.
pub fn reason(error: impl fmt::Display) -> String {
    let mut text = error.to_string();
    text.truncate(text.rfind(" (os error ").unwrap_or(text.len()));
    text
}

/// An `Err` with an [`Error`], whose message is given as for `format!`.
#[macro_export]
macro_rules! fail {
    ($($message:tt)*) => {
        Err($crate::error::Error::from(format!($($message)*)))
    };
}
