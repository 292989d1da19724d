//! A short, unfinished recording of each game, and keys to play with.

use harness::terminal::UP;

pub const GREED: &str = "seed 22\nmoves yjlkn\n";
pub const SNAKE4: &str = "recording snake4 1\nseed 1\nlevel 5\nmoves 30. n 5. w 9. p s\nmoves 4.\n";
pub const SNAKE: &str = "recording snake 1\nseed 1\nscreen 80x24\nmoves 12e 3n w\n";
pub const SAMPLES: [(&str, &str); 3] = [("greed", GREED), ("snake4", SNAKE4), ("snake", SNAKE)];
pub const NAMES: [&str; 3] = ["greed", "snake4", "snake"];

/// For each game, keys that make a new move in its sample recording.
pub const NEW_MOVES: [&str; 3] = ["hjkl", " h", UP];
/// A fair game of snake4 whose first snake ran into the fence, at a score of 30, and whose second lay still.
pub const IDLED_OUT: &str = "recording snake4 1\norigin fair\nseed 4\nlevel 1\nending idle\nscore 186\nmoves n 115. 3960.\n";

/// Keys that play any standard board of greed to its end. Each `order` gives another game.
pub fn whole_game(order: &str) -> String {
    order.repeat(600)
}
