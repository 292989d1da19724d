//! Lists, checks, shows and resumes recorded games of snake.

fn main() -> std::process::ExitCode {
    snake_ioccc::snake_replay()
}
