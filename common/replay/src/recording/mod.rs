//! A game as a few lines of text. `docs/recordings.md` gives the format.
//!
//! A `header` and `moves` are what a `file` says, and `write` makes a text of them. `parse` reads
//! such a text, which `words` and `syntax` cut into `fields`. `role_words` spells a header's role.
//! `runs` are moves in memory, and `running_copy` is the form that a recording has while its game goes on.

mod fields;
mod file;
mod header;
mod moves;
mod parse;
mod role_words;
pub mod running_copy;
mod runs;
mod syntax;
mod words;
mod write;

pub use fields::{number, utc};
pub use file::{LARGEST, Recording, read_bounded};
pub use header::{Fate, Header};
pub use parse::normalised;
pub use runs::{Place, Run, RunReader, Runs};
pub use write::{add_moves, round_line, text};
