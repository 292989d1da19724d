//! The program `snake4scores`.

fn main() -> std::process::ExitCode {
    snake4::snake4scores()
}
