//! Numbers as C's `strtoul` and `strtol` read them with base 0, on a 64-bit machine.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    negative: bool,
    /// `None` if it does not fit 64 bits.
    magnitude: Option<u64>,
}

impl Number {
    /// Reads white space, a sign, a base prefix and digits, and ignores the rest. `None` with no digit.
    pub fn read(text: &[u8]) -> Option<Self> {
        let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t'..=b'\r');
        let (negative, unsigned) = match &text[text.iter().take_while(is_space).count()..] {
            [b'-', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        let (base, digits) = match unsigned {
            [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => (16, &unsigned[2..]),
            [b'0', ..] => (8, unsigned),
            _ => (10, unsigned),
        };
        let mut digits = digits
            .iter()
            .map_while(|&byte| char::from(byte).to_digit(base))
            .peekable();
        digits.peek()?;
        let magnitude = digits.try_fold(0u64, |sum, digit| {
            sum.checked_mul(base.into())?.checked_add(digit.into())
        });
        Some(Self {
            negative,
            magnitude,
        })
    }

    /// As `strtoul`: a minus wraps round, and overflow saturates.
    pub fn unsigned(self) -> u64 {
        self.magnitude.map_or(u64::MAX, |magnitude| {
            if self.negative {
                magnitude.wrapping_neg()
            } else {
                magnitude
            }
        })
    }

    /// As `strtol`: overflow saturates at either end.
    pub fn signed(self) -> i64 {
        let magnitude = self.magnitude.unwrap_or(u64::MAX);
        if self.negative {
            0i64.saturating_sub_unsigned(magnitude)
        } else {
            0i64.saturating_add_unsigned(magnitude)
        }
    }
}
