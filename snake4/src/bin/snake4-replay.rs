//! The program `snake4-replay`.

fn main() -> std::process::ExitCode {
    snake4::snake4_replay()
}
