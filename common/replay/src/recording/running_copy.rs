//! The text that a running game keeps on disk. It is only ever added to, so whatever a kill, a power
//! cut or a sync tool leaves of it is the game up to some move.
//!
//! ```text
//! /dev/pts/3<TAB>since=1769903998<TAB>board=79x22:9<TAB>round=k3jm2h4g
//! recording greed 1
//! origin seeded
//! seed 22
//! board 79x22:9
//! # copy of round k3jm2h4g
//! moves y
//! played 2026-01-31T23:59:58Z ending signal score 4
//! moves j
//! played 2026-01-31T23:59:59Z ending signal score 13
//! ```
//!
//! The first line describes the game for a takeover. A recording follows, without its claims. Each
//! write ends with a checkpoint: a line with the claims that are true of the moves above it. The write
//! at the end of the round also has the line `# last copy of round k3jm2h4g`.

use common::error::Result;

use super::fields::utc;
use super::file::Recording;
use super::header::Header;
use super::runs::Runs;
use super::write::text;
use crate::counting::Role;
use crate::ending::Ending;
use crate::notation::Setup;
use crate::rules::Rules;

/// The field of the first line that has the name of the round.
pub const ROUND: &str = "round";
/// The field that says when the round had its first move or was resumed, in seconds since 1970.
pub const SINCE: &str = "since";
/// The field that has the id of the recording that the game continues.
pub const CONTINUES: &str = "continues";
/// The field that says that the seed and the moves are left out until the game has ended.
pub const SECRET: &str = "secret";
const CHECKPOINT: &str = "played ";

/// The name of the `terminal`, and then `name=value` fields, all separated by tabs.
pub fn first_line<S: Setup>(
    terminal: &str,
    since: i64,
    header: &Header<S>,
    is_secret: bool,
) -> String {
    let is_continuation = matches!(header.role, Some(Role::Continuation(_)));
    let parent = header.ancestors.last().filter(|_| is_continuation);
    let mut line = format!("{terminal}\t{SINCE}={since}");
    for (name, value) in S::NAMES.iter().zip(header.setup.values()) {
        line += &format!("\t{name}={value}");
    }
    line.extend(parent.map(|id| format!("\t{CONTINUES}={id}")));
    line.extend(header.round.map(|name| format!("\t{ROUND}={}", name.0)));
    line.extend(is_secret.then(|| format!("\t{SECRET}=yes")));
    line + "\n"
}

/// The value of a field in the first line of `copy`.
pub fn field<'a>(copy: &'a [u8], name: &str) -> Option<&'a str> {
    fields(copy).find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

/// The terminal's name, which may be empty, and then the other fields.
pub fn fields(copy: &[u8]) -> impl Iterator<Item = &str> {
    let line = copy.split(|&byte| byte == b'\n').next().unwrap_or_default();
    str::from_utf8(line).unwrap_or_default().split('\t')
}

pub fn checkpoint(time: i64, ending: Ending, score: i64) -> String {
    let time = utc(time).unwrap_or_default();
    format!("{CHECKPOINT}{time} ending {ending} score {score}\n")
}

/// The lines after the first. After a power cut, the blocks that did not reach the disk may read as zeros.
fn whole_lines(copy: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = copy.split_inclusive(|&byte| byte == b'\n');
    lines
        .take_while(|line| line.ends_with(b"\n") && !line.contains(&0))
        .skip(1)
}

/// The recording that `copy` holds, up to its last whole checkpoint. `None` if it has none, or
/// is no running copy.
pub fn recording<G: Rules>(copy: &[u8]) -> Option<Result<String>> {
    field(copy, ROUND)?;
    let (mut kept, mut kept_length, mut claims) = (Vec::new(), 0, None);
    for line in whole_lines(copy) {
        if line.starts_with(CHECKPOINT.as_bytes()) {
            (kept_length, claims) = (kept.len(), Some(line));
        } else {
            kept.extend(line);
        }
    }
    kept.truncate(kept_length);
    kept.extend(claims?);
    // Writing it anew joins the runs that checkpoints have split.
    let rewrite = |parsed: Recording<G>| {
        parsed.moves.check_counts(G::MOST_MOVES)?;
        Ok(text::<G>(parsed.header(), &Runs::from_iter(parsed.runs())))
    };
    Some(Recording::parse(&kept).and_then(rewrite))
}

/// As [`Recording::parse`], but `bytes` may also be a running copy.
pub fn parse<G: Rules>(bytes: &[u8]) -> Result<Recording<G>> {
    match recording::<G>(bytes) {
        Some(text) => Recording::parse(text?.as_bytes()),
        None => Recording::parse(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::Replay;
    use crate::tests::Counter;

    const COPY: &str = "/dev/pts/3\tround=k3jm2h4g\nrecording counter 1\norigin seeded\nseed 7\n\
        # copy of round k3jm2h4g\nmoves x 2.\nplayed 2026-01-31T23:59:58Z ending signal score 1\n\
        moves 3. 8x\nplayed 2026-01-31T23:59:59Z ending won score 9\n";

    #[test]
    fn a_whole_copy_becomes_an_ordinary_recording() {
        assert_eq!(
            recording::<Counter>(COPY.as_bytes()).unwrap().unwrap(),
            "recording counter 1\nplayed 2026-01-31T23:59:59Z\norigin seeded\nseed 7\n\
             ending won\nscore 9\n# copy of round k3jm2h4g\nmoves x 5. 8x\n"
        );
    }

    #[test]
    fn a_copy_that_is_torn_at_any_byte_gives_its_last_whole_checkpoint() {
        let first_checkpoint_end = COPY.find("moves 3.").unwrap();
        for length in 0..COPY.len() {
            for rest in ["", &format!("\0\0{}", &COPY[length..])] {
                let torn = format!("{}{rest}", &COPY[..length]);
                let score = recording::<Counter>(torn.as_bytes()).map(|text| {
                    let replay = Replay::<Counter>::read(text.unwrap().as_bytes()).unwrap();
                    replay.check_claims().unwrap();
                    replay.end.score()
                });
                assert_eq!(score, (length >= first_checkpoint_end).then_some(1));
            }
        }
    }
}
