//! Finds the end of a bracketed paste, so that its text can be dropped.
//!
//! The end mark can be lost, as when a connection drops. So a paste is also over once its text has
//! stopped arriving. Keys that are typed meanwhile come too slowly to be taken for more of it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

/// Every terminal that brackets pastes ends them with this. The decoder knows the start mark.
const END_MARK: &[u8] = b"\x1b[201~";
/// How long a paste may stall before it is taken to be over.
const LONGEST_STALL: Duration = Duration::from_secs(2);
/// This many bytes within `BURST_TIME` are more than a keyboard sends, even with an arrow held down.
const BURST_BYTES: usize = 7;
const BURST_TIME: Duration = Duration::from_millis(20);

/// A paste that has begun and has not ended.
pub struct Paste {
    /// How much of the end mark the latest bytes have matched.
    matched: usize,
    burst_began: Instant,
    burst_bytes: usize,
    deadline: Instant,
}

impl Paste {
    pub fn begin(now: Instant) -> Self {
        Self {
            matched: 0,
            burst_began: now,
            burst_bytes: 0,
            deadline: now + LONGEST_STALL,
        }
    }

    /// When to give up waiting for the end mark.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Drops a byte that has arrived at `now`. Breaks if it has ended the paste.
    pub fn feed(&mut self, byte: u8, now: Instant) -> ControlFlow<()> {
        if now > self.burst_began + BURST_TIME {
            (self.burst_began, self.burst_bytes) = (now, 0);
        }
        self.burst_bytes += 1;
        if self.burst_bytes >= BURST_BYTES {
            self.deadline = now + LONGEST_STALL;
        }
        self.matched = if byte == END_MARK[self.matched] {
            self.matched + 1
        } else {
            usize::from(byte == END_MARK[0])
        };
        if self.matched == END_MARK.len() {
            Break(())
        } else {
            Continue(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long after its start a paste times out, if `bytes` arrive every `gap` milliseconds for a minute.
    fn lifetime(bytes: &[u8], gap: usize) -> Duration {
        let start = Instant::now();
        let mut paste = Paste::begin(start);
        for time in (0..60_000).step_by(gap) {
            let now = start + Duration::from_millis(time);
            if now < paste.deadline() {
                assert!(!bytes.iter().any(|&byte| paste.feed(byte, now).is_break()));
            }
        }
        paste.deadline() - start
    }

    #[test]
    fn only_the_whole_end_mark_ends_a_paste() {
        let mut paste = Paste::begin(Instant::now());
        let text = b"q\n[201~\x1b[200~\x1b[20\x1b\x1b[201~";
        let end = text
            .iter()
            .position(|&byte| paste.feed(byte, Instant::now()).is_break());
        assert_eq!(end, Some(text.len() - 1));
    }

    #[test]
    fn typing_does_not_prolong_a_paste() {
        assert_eq!(lifetime(b"q", 200), LONGEST_STALL);
        // An arrow that repeats 80 times a second.
        assert_eq!(lifetime(b"\x1bOA", 12), LONGEST_STALL);
    }

    #[test]
    fn a_paste_lasts_as_long_as_its_text_arrives() {
        // A serial line at 4800 baud, and a network that stalls between packets.
        assert!(lifetime(b"q", 2).as_secs() >= 60);
        assert!(lifetime(b"touch pasted\n", 1500).as_secs() >= 60);
    }
}
