//! Chooses which positions to search next, and how hard.

use super::findings::Findings;

/// A position's first search looks at this many positions for each uneaten cell. Each later one
/// gets twice as many.
const FIRST_EFFORT: f64 = 12.0;
/// The doubling ends at this many, or at this share of the review's effort so far if that is more.
/// Searches of a similar size keep every core busy.
const LARGEST_EFFORT: f64 = 200.0;
const LARGEST_SHARE_OF_SPENT: f64 = 0.01;
/// On a huge board, one whole game could use up the review's limit. So no search may take more than
/// this share of it.
const CUTOFF_SHARE_OF_LIMIT: f64 = 0.04;
/// A position's weight is the size of the loss next to it, times this if the position comes before
/// the loss. That one decides only how large it is; the one after decides whether there is one.
const BEFORE_LOSS: f64 = 0.8;
/// The largest weights, as shares of the board, since a huge loss need not be known exactly.
const CAP_AFTER_LOSS: f64 = 0.2;
const CAP_BEFORE_LOSS: f64 = 0.1;
/// The start, and any other position, count as if they were next to a loss of these shares of the board.
const START_LOSS: f64 = 0.04;
const LEAST_LOSS: f64 = 0.002;
/// The positions this many moves before the first proven one are always searched.
const PROOF_STEPS: [usize; 4] = [1, 2, 4, 12];

/// A search to be made.
#[derive(Clone, Copy)]
pub struct Job {
    /// The position of the game to search from, by the number of moves before it.
    pub position: usize,
    /// How many positions the search should expand.
    pub effort: f64,
    /// After this many, the search is cut off even in the middle of a game.
    pub cutoff: f64,
}

pub struct Schedule {
    /// The most positions that the whole review may search.
    limit: f64,
    /// For each position, the effort for each uneaten cell that its jobs have had.
    efforts: Vec<f64>,
}

impl Schedule {
    pub fn new(findings: &Findings, limit: f64) -> Self {
        Self {
            limit,
            efforts: vec![0.0; findings.played.len() + 1],
        }
    }

    /// Chooses up to `size` searches, once `spent` positions have been searched. The longest come
    /// first, so that the threads finish together. There are none when every position is proven.
    pub fn next_batch(&mut self, findings: &Findings, size: usize, spent: f64) -> Vec<Job> {
        let (mut jobs, mut planned) = (Vec::new(), spent);
        while jobs.len() < size
            && planned < self.limit
            && let Some(job) = self.next_job(findings, spent)
        {
            planned += job.effort;
            jobs.push(job);
        }
        jobs.sort_by(|one, other| other.effort.total_cmp(&one.effort));
        jobs
    }

    fn next_job(&mut self, findings: &Findings, spent: f64) -> Option<Job> {
        let position = self.most_urgent(findings)?;
        let open_cells = findings.cells() - findings.estimates[position].eaten as f64;
        let largest = LARGEST_EFFORT.max(LARGEST_SHARE_OF_SPENT * spent / open_cells);
        let effort = (self.efforts[position] + FIRST_EFFORT).min(largest);
        self.efforts[position] += effort;
        let cutoff = CUTOFF_SHARE_OF_LIMIT * self.limit;
        Some(Job {
            position,
            effort: (effort * open_cells).min(cutoff / 2.0),
            cutoff,
        })
    }

    fn most_urgent(&self, findings: &Findings) -> Option<usize> {
        let last = findings.played.len();
        let is_unproven = |position: &usize| !findings.estimates[*position].is_proven;
        let is_untouched =
            |position: &usize| self.efforts[*position] == 0.0 && is_unproven(position);
        // The two ends come first, since everything else lies between them. Then the proofs are
        // extended back from the end, which is cheap and finds the move that trapped the player.
        let first_proven = (0..=last)
            .find(|position| !is_unproven(position))
            .unwrap_or(last);
        let before_proofs = PROOF_STEPS.map(|back| first_proven.saturating_sub(back));
        if let Some(position) = [last, 0]
            .into_iter()
            .chain(before_proofs)
            .find(is_untouched)
        {
            return Some(position);
        }
        let (position, _) = (0..=last)
            .filter(is_unproven)
            .map(|position| (position, self.urgency(findings, position)))
            .max_by(|one, other| one.1.total_cmp(&other.1))?;
        // A loss before positions that were never searched could be anywhere among them: bisect.
        Some(position + (position..=last).take_while(is_untouched).count() / 2)
    }

    /// The loss next to a position, relative to the effort that it has had.
    fn urgency(&self, findings: &Findings, position: usize) -> f64 {
        let cells = findings.cells();
        let loss_into = match position.checked_sub(1) {
            Some(before) => (findings.loss_after(before) as f64).min(CAP_AFTER_LOSS * cells),
            None => START_LOSS * cells,
        };
        let loss_out =
            (BEFORE_LOSS * findings.loss_after(position) as f64).min(CAP_BEFORE_LOSS * cells);
        let loss = loss_into.max(loss_out).max(LEAST_LOSS * cells);
        // The large losses decide the verdict, so they get more than their proportion.
        loss * loss.sqrt() / (self.efforts[position] + FIRST_EFFORT)
    }
}
