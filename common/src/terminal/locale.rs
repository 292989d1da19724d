//! The character encoding in which curses writes to the terminal.

use ncurses::{LcCategory, setlocale};

use crate::process::environment;

/// Adopts the encoding of the user's locale. Only that category is loaded, to save start-up time.
///
/// ssh passes on the client's locale, which the server may not have installed. If the name of a
/// missing locale says UTF-8, the terminal uses UTF-8, and `C.UTF-8` serves just as well.
pub fn adopt_encoding() {
    let is_missing = setlocale(LcCategory::ctype, "").is_empty();
    let name = environment::locale().to_ascii_lowercase();
    if is_missing && (name.contains("utf-8") || name.contains("utf8")) {
        setlocale(LcCategory::ctype, "C.UTF-8");
    }
}
