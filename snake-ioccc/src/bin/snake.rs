//! The IOCCC 2020 snake game.

fn main() -> std::process::ExitCode {
    snake_ioccc::snake()
}
