//! What must hold of any game's recordings. The games' property tests and the fuzzer share these.

use crate::parse::{self, Depth, ParsedRecording};
use crate::replay::Replay;
use crate::rules::Rules;
use crate::timeline::Timeline;

/// Asserts that `bytes` are either played, or rejected in one short line with no control characters.
pub fn any_bytes<G: Rules>(bytes: &[u8]) {
    const MOST_MOVES_PLAYED: u64 = 20_000;
    let read = parse::text_of(bytes).and_then(|text| {
        let runs = ParsedRecording::<G>::parse(&text, Depth::Whole)?.runs;
        if runs.iter().map(|run| u64::from(run.count)).sum::<u64>() <= MOST_MOVES_PLAYED {
            Replay::<G>::read(&text)?
                .false_claim()
                .map_or(Ok(()), Err)?;
        }
        Ok(())
    });
    if let Err(error) = read {
        assert!(
            error.len() < 600 && !error.contains(char::is_control),
            "{error:?}"
        );
    }
}

/// Asserts that the game at a step does not depend on the jumps that led there.
/// Each of `detours` chooses a step, and `look` extracts what is compared.
pub fn any_way_to_a_step<G: Rules, T: PartialEq>(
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

/// `replay` as `resume` hands it to a game: at its end, with all that is needed to draw it.
pub fn resumed<G: Rules>(replay: Replay<G>) -> Replay<G> {
    let position = Timeline::new(&replay).finish();
    replay.cut_at(position)
}
