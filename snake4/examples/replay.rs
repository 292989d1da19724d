//! Plays a script through the game's rules, with no screen or clock, and prints what changes.
//!
//! The script is read from standard input. It has the lines `seed N` and `level N`, and any number
//! of lines `key TICK DIRECTION`, each of which presses a key just before that tick.
//!
//! The output has one line for the start, and one for each tick that changes the score, the lives
//! or the things on the board: `TICK SCORE LIVES HEADX,HEADY LENGTH -GONE... +NEW...`.
//! The last line is `TICK SCORE over`.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};

use common::direction::Direction;
use snake4::game::{Game, Level, Position, Ripeness, Sight, Status};

struct Script {
    seed: u32,
    level: Level,
    keys: BTreeMap<u64, Vec<Direction>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut script = read_script(io::stdin().lock())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut game = Game::new(script.seed, script.level);
    let (mut last_figures, mut last_things) = (None, BTreeSet::new());
    for tick in 0u64.. {
        if tick > 0 && !play_tick(&mut game, script.keys.remove(&tick).unwrap_or_default()) {
            writeln!(output, "{tick} {} over", game.score())?;
            break;
        }
        let (score, lives, things) = (game.score(), game.lives(), things(&game));
        if last_figures != Some((score, lives)) || things != last_things {
            let Position { x, y } = game.head();
            let gone = last_things
                .difference(&things)
                .map(|thing| format!(" -{thing}"));
            let new = things
                .difference(&last_things)
                .map(|thing| format!(" +{thing}"));
            let changes: String = gone.chain(new).collect();
            writeln!(
                output,
                "{tick} {score} {lives} {x},{y} {}{changes}",
                game.length()
            )?;
        }
        (last_figures, last_things) = (Some((score, lives)), things);
    }
    Ok(output.flush()?)
}

/// Presses `keys` and runs one tick. Returns false if the game is over.
fn play_tick(game: &mut Game, keys: Vec<Direction>) -> bool {
    for turn in keys {
        game.queue_turn(turn);
    }
    match game.tick() {
        Status::Alive => true,
        Status::Dead => game.next_life(),
        Status::Idle => false,
    }
}

/// Describes everything on the board except the snake and the fence, as in `lemon@16,2`.
fn things(game: &Game) -> BTreeSet<String> {
    let describe = |cell| {
        let kind = match game.sight(cell) {
            Sight::Fruit(kind, Ripeness::Fresh) => format!("{kind:?}").to_lowercase(),
            Sight::Fruit(kind, Ripeness::Blinking { .. }) => {
                format!("blinking-{kind:?}").to_lowercase()
            }
            Sight::Mushroom(_) => "mushroom".to_owned(),
            Sight::Skull { .. } => "skull".to_owned(),
            Sight::Pill => "pill".to_owned(),
            Sight::Headbanger(_) => "headbanger".to_owned(),
            _ => return None,
        };
        Some(format!("{kind}@{},{}", cell.x, cell.y))
    };
    Position::all().filter_map(describe).collect()
}

fn read_script(input: impl BufRead) -> Result<Script, Box<dyn Error>> {
    let (mut seed, mut level, mut keys) = (None, None, BTreeMap::<u64, Vec<Direction>>::new());
    for (number, line) in (1..).zip(input.lines()) {
        let line = line?;
        let bad = || format!("line {number}: cannot read {line:?}");
        match line.split_whitespace().collect::<Vec<&str>>()[..] {
            [] => {}
            ["seed", value] => seed = Some(value.parse().map_err(|_| bad())?),
            ["level", value] => {
                level = Some(value.parse().ok().and_then(Level::new).ok_or_else(bad)?)
            }
            ["key", tick, name] => {
                let named =
                    |direction: &Direction| format!("{direction:?}").eq_ignore_ascii_case(name);
                let turn = Direction::ALL.into_iter().find(named).ok_or_else(bad)?;
                keys.entry(tick.parse().map_err(|_| bad())?)
                    .or_default()
                    .push(turn);
            }
            _ => return Err(bad().into()),
        }
    }
    Ok(Script {
        seed: seed.ok_or("no seed line")?,
        level: level.ok_or("no level line")?,
        keys,
    })
}
