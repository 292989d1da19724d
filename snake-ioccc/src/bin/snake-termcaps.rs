fn main() -> std::process::ExitCode {
    snake_ioccc::termcaps()
}
