//! What only the IOCCC snake has.

mod companions;
mod departures;
mod scrolling;
