//! What only greed has.

mod boards;
mod departures;
