//! The program `greed`.

fn main() -> std::process::ExitCode {
    greed::greed()
}
