//! What must hold of any game's recordings. The games' property tests and the fuzzer share these.

use crate::Ending;
use crate::counting::SeedSource;
use crate::recording::running_copy;
use crate::replay::Replay;
use crate::round::{Kind, Round};
use crate::rules::Replayable;
use crate::timeline::Timeline;

/// Asserts that `bytes` are either played, or rejected in one short line with no control characters.
pub fn any_bytes<G: Replayable>(bytes: &[u8]) {
    const MOST_MOVES_PLAYED: u64 = 20_000;
    let read = running_copy::parse::<G>(bytes).and_then(|recording| {
        if recording.move_count() > MOST_MOVES_PLAYED {
            return Ok(());
        }
        Replay::play(recording)?.check_claims()
    });
    if let Err(error) = read.map_err(|error| error.to_string()) {
        assert!(
            error.len() < 600 && !error.contains(char::is_control),
            "{error:?}"
        );
    }
}

/// Asserts that the game at a step does not depend on the jumps that led there.
/// Each of `detours` chooses a step, and `look` extracts what is compared.
pub fn any_way_to_a_step<G: Replayable, T: PartialEq>(
    replay: &Replay<G>,
    detours: &[u64],
    look: impl Fn(&G) -> T,
) {
    let mut wandering = Timeline::new(replay);
    for detour in detours {
        let step = detour % (replay.steps + 1);
        let mut straight = Timeline::new(replay);
        straight.go_to(step);
        for stop in [step, step.saturating_sub(1), step] {
            wandering.go_to(stop);
        }
        assert!(
            look(wandering.game()) == look(straight.game()),
            "step {step}"
        );
    }
    wandering.go_to(u64::MAX);
    assert_eq!(wandering.game().verdict(), replay.end.verdict());
}

/// Asserts that the recording of `round` can be read and has no false claim, and returns it.
pub fn read_back<G: Replayable>(round: &Round<G>) -> Replay<G> {
    let text = round.recording(Ending::HangUp);
    let replay = Replay::read(text.as_bytes()).unwrap();
    replay.check_claims().unwrap();
    replay
}

/// A continuation from the end of `replay`, which is not kept.
pub fn resumed<G: Replayable>(replay: &Replay<G>) -> Round<G> {
    let mut timeline = Timeline::new(replay);
    timeline.go_to_end();
    let kind = Kind::Continuation {
        seed_source: SeedSource::Chosen,
        other_parts: Vec::new(),
    };
    timeline.round(kind, None)
}
