//! The rules, keys and legend that both the window and the terminal show on their title screens.

use crate::game::{FruitKind, Growth, PILL_POINTS, Ripeness, Sight, Swing};

pub const CREDIT: &str = "after Sverre H. Huseby's game";

pub const REPLAY_HINT: &str = "snake4-replay resumes and replays your games, and has a daily game.";

/// How to start a new snake. It faces right, and so ignores a turn to the left.
pub const START_PROMPT: &str = "Up, Down or Right starts";

pub const RULES: [&str; 3] = [
    "Eat fruit to grow and to score its points times the level. Blinking fruit is still good, but soon rots.",
    "The fence, your own body, mushrooms, skulls and the headbanger, who hunts your head, each cost one of three lives.",
    "The slim-pill halves your length. Each cell lost to the pill or a death scores 10 times the level.",
];

/// Each action and its keys, apart from the arrow keys.
pub const KEYS: [(&str, &str); 6] = [
    ("Up", "a t k"),
    ("Down", "z v j"),
    ("Left", "n f h"),
    ("Right", "m g l"),
    ("Pause", "space p"),
    ("Quit", "Esc q"),
];

/// One line of the legend.
pub struct LegendEntry {
    pub sight: Sight,
    pub name: &'static str,
    /// The points before they are multiplied by the level, or `None` if this kills the snake.
    pub points: Option<usize>,
}

/// Everything that can appear on the field: first the food, then the hazards.
pub fn legend() -> [LegendEntry; 8] {
    let fruit = |kind, name| LegendEntry {
        sight: Sight::Fruit(kind, Ripeness::Fresh),
        name,
        points: Some(kind.points()),
    };
    let hazard = |sight, name| LegendEntry {
        sight,
        name,
        points: None,
    };
    [
        fruit(FruitKind::Lemon, "lemon"),
        fruit(FruitKind::Banana, "banana"),
        fruit(FruitKind::Pear, "pear"),
        fruit(FruitKind::Strawberry, "strawberry"),
        LegendEntry {
            sight: Sight::Pill,
            name: "slim-pill",
            points: Some(PILL_POINTS),
        },
        hazard(Sight::Mushroom(Growth::Full), "mushroom"),
        hazard(Sight::Skull { glowing: false }, "skull"),
        hazard(Sight::Headbanger(Swing::Raised), "headbanger"),
    ]
}
