//! What the model knows, and what follows from that by the rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use common::random::{Generator, Lrand48};
use harness::home::Home;
use harness::process::{Run, latin1};
use harness::programs;
use harness::terminal::Terminal;
use serde_json::Value;

use crate::helpers::history::{FOLDER, id_of};

pub const DAY: usize = 24 * 60 * 60;
/// The index of the friend's machine. Nothing from there is copied into the player's history.
pub const FRIEND: usize = 2;

/// What a recording inherits from the start of its game.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub is_fair: bool,
    /// The day on which it began, counted from 1970, if it has that day's seed.
    pub day: Option<usize>,
}

/// A recording, as the model knows it.
#[derive(Clone)]
pub struct Recording {
    pub id: String,
    pub text: Vec<u8>,
    /// The recordings that led to it and then itself, as indexes into [`World::recordings`].
    pub line: Vec<usize>,
    pub start: Start,
    pub machine: usize,
    pub time: usize,
    pub seed: u64,
    pub score: i64,
    pub is_retry: bool,
    pub is_finished: bool,
    pub was_killed: bool,
}

/// An attempt at the daily that has been left running.
pub struct Running {
    /// Dropping it kills the game.
    pub _terminal: Terminal,
    pub time: usize,
    pub score: i64,
}

#[derive(Default)]
pub struct Machine {
    pub running: Option<Running>,
    pub home: Home,
    pub clock: usize,
    /// The path of each file in the history folder, and the recording that it holds.
    pub files: BTreeMap<String, usize>,
    /// The recordings that have a row in the personal table, the best first.
    pub rows: Vec<usize>,
    /// For each day, the finished daily that has been reported.
    pub reported: BTreeMap<usize, usize>,
}

pub struct World {
    pub game: &'static str,
    pub random: Lrand48,
    pub machines: [Machine; 3],
    /// The machine that the present step happens on.
    pub here: usize,
    pub recordings: Vec<Recording>,
    /// The rare events that have happened.
    pub seen: BTreeSet<&'static str>,
}

impl World {
    pub fn new(game: &'static str, seed: u32) -> Self {
        let machines = [(); 3].map(|()| Machine {
            clock: 1_700_000_000,
            ..Machine::default()
        });
        for machine in &machines {
            fs::create_dir_all(machine.home.path(&format!("{FOLDER}/{game}"))).unwrap();
        }
        Self {
            game,
            random: Lrand48::new(seed),
            machines,
            here: 0,
            recordings: Vec::new(),
            seen: BTreeSet::new(),
        }
    }

    pub fn note(&mut self, has_happened: bool, event: &'static str) {
        self.seen.extend(has_happened.then_some(event));
    }

    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machines[self.here]
    }

    pub fn present(&self) -> BTreeSet<usize> {
        self.machines[self.here].files.values().copied().collect()
    }

    /// The parts that are on this machine of the game that began with the recording `first`.
    pub fn parts_of(&self, first: usize) -> Vec<usize> {
        let is_part = |&index: &usize| {
            !self.recordings[index].is_retry && self.recordings[index].line[0] == first
        };
        self.present().into_iter().filter(is_part).collect()
    }

    pub fn is_continued(&self, index: usize) -> bool {
        let parts = self.parts_of(self.recordings[index].line[0]);
        parts
            .iter()
            .any(|&part| part != index && self.recordings[part].line.contains(&index))
    }

    /// For each day with a daily, the recording with its result. `None` stands for the running game,
    /// which is left out unless it is `with_running`.
    pub fn dailies(&self, with_running: bool) -> BTreeMap<usize, Option<usize>> {
        let mut attempts = Vec::new();
        for index in self.present() {
            let one = &self.recordings[index];
            if let Some(day) = one
                .start
                .day
                .filter(|_| !one.is_retry && !self.is_continued(index))
            {
                let score = (!one.is_finished).then_some(Reverse(one.score));
                attempts.push((day, (score, one.time), Some(index)));
            }
        }
        if let Some(Running { time, score, .. }) = self.machines[self.here].running
            && with_running
        {
            attempts.push((time / DAY, (Some(Reverse(score)), time), None));
        }
        attempts.sort();
        attempts.dedup_by_key(|attempt| attempt.0);
        attempts
            .into_iter()
            .map(|(day, _, index)| (day, index))
            .collect()
    }

    pub fn command(&mut self, line: &str) -> Command {
        let (preload, seed) = (programs::folder().join("libpreload.so"), self.random.draw());
        let machine = self.machine();
        machine.home.command(&format!(
            "LD_PRELOAD={} FIXED_TIME={} FIXED_RANDOM={seed} SNAKE4_UI=terminal {line}",
            preload.display(),
            machine.clock
        ))
    }

    pub fn run(&mut self, line: &str, keys: &str) -> String {
        let finished = self.command(line).run_with_input(keys);
        assert!(
            finished.status == 0 || finished.stderr.contains(" finished"),
            "{line}: {}",
            finished.stderr
        );
        finished.stdout
    }

    pub fn json(&mut self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{}-replay {arguments}", self.game), "")).unwrap()
    }

    /// The entries of the list for the files that have just appeared in the history folder.
    pub fn new_entries(&mut self) -> Vec<Value> {
        let mut entries = self.json("--all --json")["games"]
            .as_array()
            .unwrap()
            .clone();
        entries.retain(|entry| {
            !self
                .machine()
                .files
                .contains_key(entry["file"].as_str().unwrap())
        });
        entries
    }

    /// Adds the one new file, if there is one, to the model.
    pub fn adopt(&mut self, line: Vec<usize>, start: Start, is_retry: bool) {
        let entries = self.new_entries();
        assert!(entries.len() <= 1, "{entries:?}");
        if let Some(entry) = entries.first() {
            self.adopt_entry(entry, line, start, is_retry);
        }
    }

    pub fn adopt_entry(
        &mut self,
        entry: &Value,
        mut line: Vec<usize>,
        start: Start,
        is_retry: bool,
    ) {
        let (index, path) = (self.recordings.len(), entry["file"].as_str().unwrap());
        let text = fs::read(path).unwrap();
        let was_killed = latin1(&text).contains("# copy of round");
        let time = self.run(&format!("date -d {} +%s", entry["played"]), "");
        line.push(index);
        self.recordings.push(Recording {
            id: id_of(entry).to_owned(),
            text,
            line,
            start,
            machine: self.here,
            time: time.trim().parse().unwrap(),
            seed: entry["seed"].as_u64().unwrap(),
            score: entry["score"].as_i64().unwrap(),
            is_retry,
            is_finished: entry["ending"] == "over",
            was_killed,
        });
        self.machine().files.insert(path.to_owned(), index);
        if !is_retry && !was_killed {
            self.enter(index);
        }
    }

    /// Rule 4. snake4 has one row for a player, and greed one for a game whose parts it can see.
    fn enter(&mut self, index: usize) {
        let Recording { line, score, .. } = self.recordings[index].clone();
        let (parts, mut rows) = (self.parts_of(line[0]), self.machine().rows.clone());
        let is_own = |row: &usize| self.game == "snake4" || parts.contains(row);
        if let Some(place) = rows.iter().position(is_own) {
            let old = self.recordings[rows.remove(place)].clone();
            if old.score >= score {
                return self.note(line.len() > 1, "a lower continuation");
            }
            let is_twin = |&row: &usize| {
                let other = &self.recordings[row];
                other.score == old.score && other.time.abs_diff(old.time) <= 3
            };
            self.note(rows.iter().any(is_twin), "a replaced row beside its twin");
        }
        rows.push(index);
        rows.sort_by_key(|&row| Reverse(self.recordings[row].score));
        rows.truncate(10);
        self.machine().rows = rows;
    }
}
