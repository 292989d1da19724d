//! The program `snake4`.

fn main() -> std::process::ExitCode {
    snake4::snake4()
}
