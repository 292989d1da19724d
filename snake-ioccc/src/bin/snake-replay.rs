fn main() -> std::process::ExitCode {
    snake_ioccc::snake_replay()
}
