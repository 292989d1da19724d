//! Checks whether the terminal can show snake.

fn main() -> std::process::ExitCode {
    snake_ioccc::snake_termcaps()
}
