//! The positions of a record's fields. The original writes its C struct straight to disk, so they
//! depend on its release and on the machine.

use super::record::{Board, LONGEST_NAME, LONGEST_VERSION_3_NAME, Record};

/// The layout of one record: the name, the time, the board if there is one, and the score. The last
/// two are made of 32-bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size of a record in bytes, with its padding.
    pub length: usize,
    name_length: usize,
    time_at: usize,
    time_length: usize,
    /// Whether a record stores its board's height, width and largest digit.
    pub has_board: bool,
}

impl Layout {
    const fn new(length: usize, time_at: usize, time_length: usize, has_board: bool) -> Self {
        Self {
            length,
            name_length: LONGEST_NAME,
            time_at,
            time_length,
            has_board,
        }
    }

    const VERSION_3: Self = Self {
        name_length: LONGEST_VERSION_3_NAME,
        ..Self::new(16, 12, 0, false)
    };
    pub const VERSION_4: Self = Self::new(56, 40, 8, false);
    pub const SHORT_TIME: Self = Self::new(44, 36, 4, false);
    /// A 64-bit time on i386, which aligns it to four bytes.
    pub const PACKED_TIME: Self = Self::new(48, 36, 8, false);

    /// Every known layout. Where two have the same length, the more common one comes later.
    pub const ALL: [Self; 7] = [
        Self::new(64, 40, 8, true),
        Self::new(56, 36, 4, true),
        Self::new(60, 36, 8, true),
        Self::VERSION_4,
        Self::SHORT_TIME,
        Self::PACKED_TIME,
        Self::VERSION_3,
    ];

    /// The layouts that a greed 4.2 built for this machine might use, the likeliest first.
    #[allow(
        deprecated,
        reason = "libc warns that musl's `time_t` will grow, which this follows"
    )]
    pub const NATIVE: &[Self] = match (
        size_of::<usize>(),
        align_of::<i64>(),
        size_of::<libc::time_t>(),
    ) {
        (8, ..) => &[Self::VERSION_4],
        (_, 4, 4) => &[Self::SHORT_TIME, Self::PACKED_TIME],
        (_, 4, _) => &[Self::PACKED_TIME, Self::SHORT_TIME],
        (_, _, 4) => &[Self::SHORT_TIME, Self::VERSION_4],
        _ => &[Self::VERSION_4, Self::SHORT_TIME],
    };

    /// The layout in which to save a table that was found in this one.
    pub fn for_saving(self, native: &[Self]) -> Self {
        if self.has_board || native.contains(&self) {
            self
        } else {
            native[0]
        }
    }

    /// `time`, or the nearest that this layout can hold.
    pub fn storable(self, time: i64) -> i64 {
        match self.time_length {
            4 => time.clamp(i32::MIN.into(), i32::MAX.into()),
            _ => time,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Record {
        let number = |at| i32::from_ne_bytes(std::array::from_fn(|index| bytes[at + index]));
        let field = |index: usize| number(self.time_at + self.time_length + 4 * index);
        let name = bytes[..self.name_length].iter().copied();
        Record {
            name: name.take_while(|&byte| byte != 0).collect(),
            time: match self.time_length {
                0 => 0,
                4 => number(self.time_at).into(),
                _ => i64::from_ne_bytes(std::array::from_fn(|index| bytes[self.time_at + index])),
            },
            board: if self.has_board {
                Board {
                    height: field(0),
                    width: field(1),
                    largest_digit: field(2),
                }
            } else {
                Board::STANDARD
            },
            score: field(if self.has_board { 3 } else { 0 }),
        }
    }

    /// Encodes a record, with zeros for the padding.
    pub fn encode(self, record: &Record) -> Vec<u8> {
        let mut bytes = record.name.clone();
        bytes.resize(self.time_at, 0);
        match self.time_length {
            4 => bytes.extend((record.time as i32).to_ne_bytes()),
            _ => bytes.extend(record.time.to_ne_bytes()),
        }
        if self.has_board {
            let Board {
                height,
                width,
                largest_digit,
            } = record.board;
            bytes.extend(
                [height, width, largest_digit]
                    .map(i32::to_ne_bytes)
                    .as_flattened(),
            );
        }
        bytes.extend(record.score.to_ne_bytes());
        bytes.resize(self.length, 0);
        bytes
    }
}
