//! Asks for the colours, and then plays snake.

fn main() -> std::process::ExitCode {
    snake_ioccc::snake_colours()
}
