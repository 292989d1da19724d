//! The program `greed-replay`.

fn main() -> std::process::ExitCode {
    greed::greed_replay()
}
