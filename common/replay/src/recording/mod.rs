//! A game as a few lines of text. `docs/recordings.md` gives the format.
//!
//! A `header` and `moves` are what a `file` says, and `write` makes a text of them. `parse` reads
//! such a text, which `words` and `syntax` cut into pieces.

mod file;
mod header;
mod moves;
mod parse;
mod syntax;
mod words;
mod write;

pub use file::{LARGEST, Recording, read_bounded};
pub use header::{Header, Origin, number, utc};
pub use moves::Runs;
pub use parse::normalised;
pub use write::text;
