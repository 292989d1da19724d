//! A recording that the rules have accepted, and the game at any step of it.

use common::recording::{Moves, Origin};

use crate::rules::Rules;
use crate::sheet::{Depth, Run, Sheet};

/// To go back, the game is played again from the nearest of this many copies.
const BOOKMARKS: u64 = 32;

pub struct Replay<G: Rules> {
    pub(crate) sheet: Sheet<G>,
    /// The game after its last move.
    pub end: G,
}

impl<G: Rules> Replay<G> {
    /// Plays the whole recording. An error names the line, if it is the fault of one.
    pub fn read(text: &str) -> Result<Self, String> {
        let sheet = Sheet::<G>::read(text, Depth::Whole)?;
        let (mut game, mut number) = (G::start(&sheet.setup, sheet.seed), 0u64);
        for &Run {
            letter,
            count,
            line,
        } in &sheet.runs
        {
            for _ in 0..count {
                number += 1;
                match game.ending() {
                    Some(_) => Err("comes after the end of the game".to_owned()),
                    None => game.play(letter),
                }
                .map_err(|error| format!("line {line}: move {number}, `{letter}', {error}"))?;
            }
        }
        Ok(Self { sheet, end: game })
    }

    pub fn seed(&self) -> u32 {
        self.sheet.seed
    }

    pub fn setup(&self) -> &G::Setup {
        &self.sheet.setup
    }

    pub fn origin(&self) -> Origin {
        self.sheet.origin
    }

    pub fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        moves.extend(
            self.sheet
                .runs
                .iter()
                .map(|run| (run.letter, run.count.into())),
        );
        moves
    }

    /// What the recording says of itself that its moves do not bear out.
    pub fn false_claim(&self) -> Option<String> {
        use common::recording::Ending::{HangUp, Quit, Signal};
        let (score, ending) = (self.end.score(), self.end.ending());
        match (self.sheet.score, self.sheet.ending) {
            (Some((claimed, line)), _) if claimed != score => Some(format!(
                "line {line}: it claims a score of {claimed}, but its moves give {score}"
            )),
            (_, Some((claimed, line)))
                if Some(claimed) != ending
                    && !(ending.is_none() && matches!(claimed, Quit | HangUp | Signal)) =>
            {
                let truth = ending.map_or("do not end the game".to_owned(), |ending| {
                    format!("give `{}'", ending.word())
                });
                Some(format!(
                    "line {line}: it claims the ending `{}', but its moves {truth}",
                    claimed.word()
                ))
            }
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Place<G> {
    game: G,
    step: u64,
    run: usize,
    done_of_run: u32,
}

/// Moves to and fro in a replay.
pub struct Timeline<'a, G> {
    runs: &'a [Run],
    pub steps: u64,
    here: Place<G>,
    bookmarks: Vec<Place<G>>,
}

impl<'a, G: Rules> Timeline<'a, G> {
    pub fn new(Replay { sheet, .. }: &'a Replay<G>) -> Self {
        let steps = sheet
            .runs
            .iter()
            .filter(|run| G::is_step(run.letter))
            .map(|run| u64::from(run.count));
        let here = Place {
            game: G::start(&sheet.setup, sheet.seed),
            step: 0,
            run: 0,
            done_of_run: 0,
        };
        Self {
            runs: &sheet.runs,
            steps: steps.sum(),
            bookmarks: vec![here.clone()],
            here,
        }
    }

    pub fn game(&self) -> &G {
        &self.here.game
    }

    pub fn step(&self) -> u64 {
        self.here.step
    }

    /// To the end, if `step` is beyond it.
    pub fn go_to(&mut self, step: u64) {
        let (step, spacing) = (step.min(self.steps), self.steps / BOOKMARKS + 1);
        let bookmark = &self.bookmarks[((step / spacing) as usize).min(self.bookmarks.len() - 1)];
        if !(bookmark.step..=step).contains(&self.here.step) {
            self.here = bookmark.clone();
        }
        while self.here.step < step {
            let (run, here) = (self.runs[self.here.run], &mut self.here);
            // The whole recording has been played once, so no move is impossible.
            let _ = here.game.play(run.letter);
            here.step += u64::from(G::is_step(run.letter));
            here.done_of_run += 1;
            if here.done_of_run == run.count {
                (here.run, here.done_of_run) = (here.run + 1, 0);
            }
            if here.step == spacing * self.bookmarks.len() as u64 {
                self.bookmarks.push(here.clone());
            }
        }
    }
}
