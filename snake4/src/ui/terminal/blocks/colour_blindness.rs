//! Checks that a block of food does not look like a hazard to a player with red-green colour blindness.

use common::direction::Direction;

use super::colour;
use crate::game::{Growth, Position, Sight, Swing};
use crate::guide::legend;

type Matrix = [[f64; 3]; 3];

/// Each matrix turns linear RGB into what is seen. There are two published models of each
/// deficiency: Machado, Oliveira and Fernandes (2009), and Viénot, Brettel and Mollon (1999).
const VISIONS: [(&str, Matrix); 5] = [
    (
        "normal vision",
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    ),
    (
        "protanopia (Machado)",
        [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ],
    ),
    (
        "deuteranopia (Machado)",
        [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.011820, 0.042940, 0.968881],
        ],
    ),
    (
        "protanopia (Viénot)",
        [
            [0.11238, 0.88762, 0.0],
            [0.11238, 0.88762, 0.0],
            [0.00401, -0.00401, 1.0],
        ],
    ),
    (
        "deuteranopia (Viénot)",
        [
            [0.29275, 0.70725, 0.0],
            [0.29275, 0.70725, 0.0],
            [-0.02234, 0.02234, 1.0],
        ],
    ),
];

/// The RGB value of a colour number in xterm's default palette.
fn rgb(number: u8) -> [u8; 3] {
    let bits = |level| [1, 2, 4].map(|bit| if number & bit == 0 { 0 } else { level });
    match number {
        4 => [0, 0, 238],
        7 => [229; 3],
        8 => [127; 3],
        12 => [92, 92, 255],
        0..7 => bits(205),
        9..16 => bits(255),
        16..232 => [36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((number - 16) / place % 6)]),
        232.. => [8 + 10 * (number - 232); 3],
    }
}

fn transform(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

/// The CIELAB coordinates of a colour number, as it is seen with `vision`.
fn lab(number: u8, vision: Matrix) -> [f64; 3] {
    const TO_XYZ: Matrix = [
        [0.4124, 0.3576, 0.1805],
        [0.2126, 0.7152, 0.0722],
        [0.0193, 0.1192, 0.9505],
    ];
    let linear = rgb(number).map(|byte| match f64::from(byte) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let seen = transform(vision, linear).map(|channel| channel.clamp(0.0, 1.0));
    let (xyz, white) = (transform(TO_XYZ, seen), transform(TO_XYZ, [1.0; 3]));
    let [x, y, z] = [0, 1, 2].map(|axis| match xyz[axis] / white[axis] {
        dark @ ..=0.008856 => 7.787 * dark + 16.0 / 116.0,
        light => light.cbrt(),
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// The CIE76 difference between two colour numbers.
fn difference(numbers: [u8; 2], vision: Matrix) -> f64 {
    let [one, other] = numbers.map(|number| lab(number, vision));
    let squares = one.iter().zip(other).map(|(a, b)| (a - b).powi(2));
    squares.sum::<f64>().sqrt()
}

#[test]
fn the_simulation_confuses_pink_with_grey_and_orange_with_green() {
    let [(_, normal), deficient @ ..] = VISIONS;
    assert_eq!(difference([16, 231], normal).round(), 100.0);
    for pair in [[211, 247], [214, 40]] {
        assert!(difference(pair, normal) > 45.0);
        assert!(
            deficient
                .iter()
                .all(|&(_, vision)| difference(pair, vision) < 16.0)
        );
    }
}

#[test]
fn food_is_at_least_20_from_every_hazard() {
    let food = legend().into_iter().filter(|thing| thing.points.is_some());
    let hazards = [
        Sight::Fence,
        Sight::Skull { glowing: false },
        Sight::Skull { glowing: true },
    ]
    .into_iter()
    .chain([Growth::Tip, Growth::Half, Growth::Full].map(Sight::Mushroom))
    .chain([Swing::Raised, Swing::Midway, Swing::Striking].map(Sight::Headbanger))
    .chain(Direction::ALL.map(|onward| Sight::Body(onward, onward)))
    .chain(Direction::ALL.map(Sight::Tail));
    // The body has one shade on even lines and another on odd ones.
    let hazards: Vec<_> = hazards.flat_map(|sight| [(sight, 0), (sight, 1)]).collect();
    for thing in food {
        for &(hazard, line) in &hazards {
            let cell = Position { x: line, y: line };
            let colours = [thing.sight, hazard].map(|sight| colour(sight, cell).unwrap());
            for (palette, (name, vision)) in [8, 16, 256]
                .into_iter()
                .flat_map(|palette| VISIONS.map(|vision| (palette, vision)))
            {
                let apart = difference(colours.map(|colour| colour.among(palette)), vision);
                assert!(
                    apart >= 20.0,
                    "{} is {apart:.0} from {hazard:?} in {palette} colours, with {name}",
                    thing.name
                );
            }
        }
    }
}
