//! The clones beside recordings of the originals, and beside the originals themselves.

mod differential;
mod recorded;
