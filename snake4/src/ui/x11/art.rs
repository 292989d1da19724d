//! The sprites. They are text files in `art/`, with a letter from `palette.txt` for each pixel.

use common::direction::Direction;
use embedded_graphics::prelude::Point;

use super::canvas::{Canvas, Colour, colour};
use crate::game::{FruitKind, Growth, HEIGHT, Position, Ripeness, Sight, Swing, WIDTH};

/// The side of a cell, in pixels.
pub const SIDE: usize = 12;

/// The picture of one cell, row by row. `None` is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite([[Option<Colour>; SIDE]; SIDE]);

impl Sprite {
    /// Every pixel that is not transparent.
    pub fn pixels(&self) -> impl Iterator<Item = (Point, Colour)> {
        (0..).zip(&self.0).flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .filter_map(move |(x, pixel)| Some((Point::new(x, y), (*pixel)?)))
        })
    }

    /// Draws the sprite with its top left at `corner`.
    pub fn draw(&self, canvas: &mut Canvas, corner: Point) {
        self.pixels()
            .for_each(|(point, colour)| canvas.set(corner + point, colour));
    }

    /// Rotates a sprite that faces east, as all do in the files, so that it faces `side`.
    fn facing(self, side: Direction) -> Self {
        let last = SIDE - 1;
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| match side {
                Direction::East => self.0[y][x],
                Direction::South => self.0[last - x][y],
                Direction::West => self.0[last - y][last - x],
                Direction::North => self.0[x][last - y],
            })
        }))
    }

    /// Makes a horizontal sprite vertical. It is transposed rather than rotated, so that the light
    /// still comes from the top left.
    fn upright(self) -> Self {
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| self.0[x][y])
        }))
    }
}

/// All that decides how a cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    sight: Sight,
    is_on_side: bool,
    is_on_top_or_bottom: bool,
}

impl Tile {
    /// The tile that shows `sight` on this cell.
    pub fn new(Position { x, y }: Position, sight: Sight) -> Self {
        Self {
            sight,
            is_on_side: x == 0 || x == WIDTH - 1,
            is_on_top_or_bottom: y == 0 || y == HEIGHT - 1,
        }
    }
}

/// All the sprites, with a field for each file.
pub struct Art {
    snake: [Sprite; 4],
    fence: [Sprite; 2],
    food: [Sprite; 5],
    mushroom: [Sprite; 3],
    skull: [Sprite; 2],
    headbanger: [Sprite; 3],
    splat: [Sprite; 1],
}

impl Art {
    /// Parses the sprite files, which are compiled into the program.
    pub fn load() -> Self {
        let palette = palette(include_str!("art/palette.txt"));
        Self {
            snake: frames(include_str!("art/snake.txt"), &palette),
            fence: frames(include_str!("art/fence.txt"), &palette),
            food: frames(include_str!("art/food.txt"), &palette),
            mushroom: frames(include_str!("art/mushroom.txt"), &palette),
            skull: frames(include_str!("art/skull.txt"), &palette),
            headbanger: frames(include_str!("art/headbanger.txt"), &palette),
            splat: frames(include_str!("art/splat.txt"), &palette),
        }
    }

    /// The sprite for `sight`, or `None` if there is nothing to draw. The fence's sprite depends on
    /// the cell, so only [`Art::draw`] has it.
    pub fn sprite(&self, sight: Sight) -> Option<Sprite> {
        let [head, straight, bend, tail] = &self.snake;
        let [lemon, banana, pear, strawberry, pill] = &self.food;
        Some(match sight {
            Sight::Nothing
            | Sight::Fence
            | Sight::Fruit(_, Ripeness::Blinking { shown: false }) => return None,
            Sight::Head(side) => head.facing(side),
            Sight::Tail(side) => tail.facing(side),
            Sight::Body(one, other) if one == other.reverse() => straight.facing(one),
            Sight::Body(one, other) => {
                // The bend in the file joins west and south. Rotate it until it joins these sides.
                let joins = |side| one == side || other == side;
                bend.facing(match (joins(Direction::North), joins(Direction::East)) {
                    (false, false) => Direction::East,
                    (true, false) => Direction::South,
                    (true, true) => Direction::West,
                    (false, true) => Direction::North,
                })
            }
            Sight::Splat => self.splat[0],
            Sight::Fruit(FruitKind::Lemon, _) => *lemon,
            Sight::Fruit(FruitKind::Banana, _) => *banana,
            Sight::Fruit(FruitKind::Pear, _) => *pear,
            Sight::Fruit(FruitKind::Strawberry, _) => *strawberry,
            Sight::Pill => *pill,
            Sight::Mushroom(Growth::Tip) => self.mushroom[0],
            Sight::Mushroom(Growth::Half) => self.mushroom[1],
            Sight::Mushroom(Growth::Full) => self.mushroom[2],
            Sight::Skull { glowing } => self.skull[usize::from(glowing)],
            Sight::Headbanger(Swing::Raised) => self.headbanger[0],
            Sight::Headbanger(Swing::Midway) => self.headbanger[1],
            Sight::Headbanger(Swing::Striking) => self.headbanger[2],
        })
    }

    /// Draws `tile` on a cell that has just been cleared, whose top left is at `corner`.
    pub fn draw(&self, canvas: &mut Canvas, tile: Tile, corner: Point) {
        let [rail, post] = &self.fence;
        let fence = match (tile.is_on_side, tile.is_on_top_or_bottom) {
            (true, true) => Some(*post),
            (true, false) => Some(rail.upright()),
            (false, true) => Some(*rail),
            (false, false) => None,
        };
        // A splat can be on top of the fence.
        for sprite in [fence, self.sprite(tile.sight)].iter().flatten() {
            sprite.draw(canvas, corner);
        }
    }
}

/// The colour for each letter, indexed by its byte.
type Palette = [Option<Colour>; 256];

fn data_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
}

fn palette(text: &str) -> Palette {
    let mut palette = [None; 256];
    for line in data_lines(text) {
        palette[usize::from(line.as_bytes()[0])] =
            u32::from_str_radix(&line[2..8], 16).ok().map(colour);
    }
    palette
}

/// Parses a file of `N` sprites, which stand side by side with a space between them.
fn frames<const N: usize>(text: &str, palette: &Palette) -> [Sprite; N] {
    let mut frames = [Sprite([[None; SIDE]; SIDE]); N];
    for (y, line) in data_lines(text).enumerate() {
        for (Sprite(frame), letters) in frames.iter_mut().zip(line.split(' ')) {
            frame[y] = std::array::from_fn(|x| palette[usize::from(letters.as_bytes()[x])]);
        }
    }
    frames
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_is_twelve_by_twelve_in_known_colours() {
        let palette = palette(include_str!("art/palette.txt"));
        let files =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/ui/x11/art")).unwrap();
        for path in files
            .map(|file| file.unwrap().path())
            .filter(|path| !path.ends_with("palette.txt"))
        {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(data_lines(&text).count(), SIDE, "{path:?}");
            for row in data_lines(&text).flat_map(|line| line.split(' ')) {
                let known = row
                    .bytes()
                    .all(|letter| letter == b'.' || palette[usize::from(letter)].is_some());
                assert!(row.len() == SIDE && known, "{path:?}: {row}");
            }
        }
    }

    #[test]
    fn the_snake_is_open_on_exactly_the_sides_that_it_joins() {
        let art = Art::load();
        let open_sides = |sight| {
            let Sprite(pixels) = art.sprite(sight).unwrap();
            let edge = |side, along: usize| match side {
                Direction::North => pixels[0][along],
                Direction::South => pixels[SIDE - 1][along],
                Direction::West => pixels[along][0],
                Direction::East => pixels[along][SIDE - 1],
            };
            Direction::ALL.map(|side| (1..SIDE - 1).all(|along| edge(side, along).is_some()))
        };
        for one in Direction::ALL {
            assert_eq!(
                open_sides(Sight::Head(one)),
                Direction::ALL.map(|side| side == one.reverse())
            );
            assert_eq!(
                open_sides(Sight::Tail(one)),
                Direction::ALL.map(|side| side == one)
            );
            for other in Direction::ALL.into_iter().filter(|&other| other != one) {
                assert_eq!(
                    open_sides(Sight::Body(one, other)),
                    Direction::ALL.map(|side| side == one || side == other)
                );
            }
        }
    }
}
