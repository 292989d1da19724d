fn main() -> std::process::ExitCode {
    greed::greed_replay()
}
