//! Plays snake in a mode chosen from a menu.

fn main() -> std::process::ExitCode {
    snake_ioccc::snake_play()
}
