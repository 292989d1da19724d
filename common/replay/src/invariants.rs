//! What must hold of any game's recordings. The games' property tests and the fuzzer share these.

use crate::rules::Rules;
use crate::sheet::{self, Depth, Sheet};
use crate::timeline::{Replay, Timeline};

/// Any bytes are played or refused, and a refusal is one short line that cannot command a terminal.
pub fn any_bytes<G: Rules>(bytes: &[u8]) {
    const WORTH_PLAYING: u64 = 20_000;
    let read = sheet::text_of(bytes).and_then(|text| {
        let runs = Sheet::<G>::read(&text, Depth::Whole)?.runs;
        if runs.iter().map(|run| u64::from(run.count)).sum::<u64>() <= WORTH_PLAYING {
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

/// However a step is reached, what `look` sees of the game there is the same.
pub fn any_way_to_a_step<G: Rules, T: PartialEq>(
    replay: &Replay<G>,
    detours: &[u64],
    look: impl Fn(&G) -> T,
) {
    let mut wandering = Timeline::new(replay);
    for detour in detours {
        let step = detour % (wandering.steps + 1);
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
