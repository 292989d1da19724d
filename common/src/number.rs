//! Parses numbers as C's `strtoul` and `strtol` do with base 0, on a 64-bit machine.

/// A number that has been parsed, and can be taken as either signed or unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    negative: bool,
    /// `None` if it does not fit in 64 bits.
    magnitude: Option<u64>,
}

impl Number {
    /// Parses white space, a sign, a base prefix and digits, and ignores any text after them.
    /// Returns `None` if there is no digit.
    pub fn read(text: &[u8]) -> Option<Self> {
        Self::read_with_rest(text).map(|(number, _)| number)
    }

    /// Like [`Number::read`], but also returns the text after the number.
    pub(crate) fn read_with_rest(text: &[u8]) -> Option<(Self, &[u8])> {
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
        let (mut magnitude, mut rest) = (Some(0), digits);
        while let [byte, after @ ..] = rest
            && let Some(digit) = char::from(*byte).to_digit(base)
        {
            magnitude = magnitude
                .and_then(|sum: u64| sum.checked_mul(base.into())?.checked_add(digit.into()));
            rest = after;
        }
        let number = Self {
            negative,
            magnitude,
        };
        (rest.len() < digits.len()).then_some((number, rest))
    }

    /// The value that `strtoul` returns: a negative number wraps around, and overflow saturates.
    pub fn unsigned(self) -> u64 {
        match self.magnitude {
            Some(magnitude) if self.negative => magnitude.wrapping_neg(),
            Some(magnitude) => magnitude,
            None => u64::MAX,
        }
    }

    /// The value that `strtol` returns: overflow saturates at either end.
    pub fn signed(self) -> i64 {
        let magnitude = self.magnitude.unwrap_or(u64::MAX);
        if self.negative {
            0i64.saturating_sub_unsigned(magnitude)
        } else {
            0i64.saturating_add_unsigned(magnitude)
        }
    }
}
