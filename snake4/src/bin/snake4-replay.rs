fn main() -> std::process::ExitCode {
    snake4::snake4_replay()
}
