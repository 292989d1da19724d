//! What only snake4 has: its two front ends and its command line.

mod scores;
mod terminal;
mod window;
mod window_size;
mod window_watch;
mod x_display;
mod x_setup;
