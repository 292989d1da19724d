//! Random sequences of play, hang-ups, resumes, retries, copies, syncs, deletions and changes of the
//! clock on two machines. After each step, the lists and the tables are compared with a plain model
//! of the four rules, in which no row ever goes down and no best is lost while its file is there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use common::random::{Generator, Lrand48};
use harness::home::Home;
use harness::process::Run;
use harness::programs;
use serde_json::Value;

use crate::helpers::history::{id_of, latest_games};
use crate::helpers::samples::IDLED_OUT;

/// A recording, as the model knows it.
#[derive(Clone)]
struct Recording {
    id: String,
    text: Vec<u8>,
    /// The recordings that led to it and then itself, as indexes into [`World::recordings`].
    line: Vec<usize>,
    is_retry: bool,
    is_fair: bool,
    score: i64,
}

#[derive(Default)]
struct Machine {
    home: Home,
    clock: usize,
    /// The name of each file in the history folder, and the recording that it holds.
    files: BTreeMap<String, usize>,
    /// The recordings that have a row in the personal table, the best first.
    rows: Vec<usize>,
}

struct World {
    game: &'static str,
    random: Lrand48,
    machines: [Machine; 2],
    /// The machine that the present step happens on.
    here: usize,
    recordings: Vec<Recording>,
    /// The rare events that have happened.
    seen: BTreeSet<&'static str>,
}

impl World {
    fn new(game: &'static str, seed: u32) -> Self {
        let machines = [(); 2].map(|()| Machine {
            clock: 1_700_000_000,
            ..Machine::default()
        });
        for machine in &machines {
            fs::create_dir(machine.home.path(game)).unwrap();
        }
        let (random, recordings, seen) = (Lrand48::new(seed), Vec::new(), BTreeSet::new());
        Self {
            game,
            random,
            machines,
            here: 0,
            recordings,
            seen,
        }
    }

    fn note(&mut self, event: &'static str) {
        self.seen.insert(event);
    }

    fn machine(&mut self) -> &mut Machine {
        &mut self.machines[self.here]
    }

    fn present(&self) -> BTreeSet<usize> {
        self.machines[self.here].files.values().copied().collect()
    }

    /// The parts that are on this machine of the game that began with the recording `first`.
    fn parts_of(&self, first: usize) -> Vec<usize> {
        let is_part = |&index: &usize| {
            !self.recordings[index].is_retry && self.recordings[index].line[0] == first
        };
        self.present().into_iter().filter(is_part).collect()
    }

    fn is_continued(&self, index: usize) -> bool {
        let parts = self.parts_of(self.recordings[index].line[0]);
        parts
            .iter()
            .any(|&part| part != index && self.recordings[part].line.contains(&index))
    }

    fn run(&mut self, line: &str, keys: &str) -> String {
        let (preload, seed) = (programs::folder().join("libpreload.so"), self.random.draw());
        let machine = self.machine();
        let line = format!(
            "LD_PRELOAD={} FIXED_TIME={} FIXED_RANDOM={seed} SNAKE4_UI=terminal GAMES_HISTORY=. {line}",
            preload.display(),
            machine.clock
        );
        let finished = machine.home.command(&line).run_with_input(keys);
        assert!(
            finished.status == 0 || finished.stderr.contains(" finished"),
            "{line}: {}",
            finished.stderr
        );
        finished.stdout
    }

    fn json(&mut self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{}-replay {arguments}", self.game), "")).unwrap()
    }

    /// Keys for a few moves or, now and then, for a whole game of greed. The input then ends, as in a hang-up.
    fn keys(&mut self) -> String {
        if self.game == "snake4" {
            return "1k".to_owned();
        }
        let count = [3, 5, 8, 12, 3000][self.random.below(5)];
        (0..count)
            .map(|_| char::from(b"hjklyubn"[self.random.below(8)]))
            .collect()
    }

    /// Adds the file that has just appeared in the history folder, if one has, to the model.
    fn adopt(&mut self, mut line: Vec<usize>, is_retry: bool, is_fair: bool) {
        let list = self.json("--all --json");
        let name_of = |entry: &Value| entry["file"].as_str().unwrap().to_owned();
        let mut entries = list["games"].as_array().unwrap().iter();
        let Some(entry) = entries.find(|entry| !self.machine().files.contains_key(&name_of(entry)))
        else {
            return;
        };
        let (index, text) = (
            self.recordings.len(),
            self.machine().home.read(&name_of(entry)),
        );
        line.push(index);
        self.recordings.push(Recording {
            id: id_of(entry).to_owned(),
            text,
            line,
            is_retry,
            is_fair,
            score: entry["score"].as_i64().unwrap(),
        });
        self.machine().files.insert(name_of(entry), index);
        if !is_retry {
            self.enter(index);
        }
    }

    /// Rule 4. snake4 has one row for a player, and greed one for a game whose parts it can see.
    fn enter(&mut self, index: usize) {
        let Recording { line, score, .. } = self.recordings[index].clone();
        let mut rivals = self.parts_of(line[0]);
        rivals.extend(line.iter().rev().nth(1));
        let is_rival = |row: &usize| self.game == "snake4" || rivals.contains(row);
        let (old, mut rows): (Vec<usize>, Vec<usize>) = self.machines[self.here]
            .rows
            .iter()
            .copied()
            .partition(is_rival);
        if old.iter().any(|&row| self.recordings[row].score >= score) {
            return self.note(if line.len() > 1 {
                "a lower continuation"
            } else {
                "a lower game"
            });
        }
        rows.push(index);
        rows.sort_by_key(|&row| -self.recordings[row].score);
        rows.truncate(10);
        self.machine().rows = rows;
    }

    fn play(&mut self, is_fair: bool) {
        let seed = if is_fair {
            ""
        } else {
            "GREED_SEED=22 SNAKE4_SEED=22"
        };
        let keys = self.keys();
        self.run(&format!("{seed} {}", self.game), &keys);
        self.adopt(Vec::new(), false, is_fair);
    }

    /// Leaves what a game of snake4 does that has idled out, which would take two minutes to play.
    fn idle_out(&mut self) {
        let (count, clock) = (self.recordings.len(), self.machine().clock);
        let played = self.run(&format!("date -u -d @{clock} +%FT%TZ"), "");
        let user = self.run("id -un", "");
        let home = &self.machine().home;
        home.write(
            &format!("snake4/idle-{count}"),
            format!("{IDLED_OUT}played {played}"),
        );
        home.write(
            "row",
            format!("{},A,186,1,2020-01-02 00:00:00\n", user.trim()),
        );
        self.run("snake4 -M row", "");
        self.adopt(Vec::new(), false, true);
    }

    /// Resumes any recording of either machine, by its id if it is here and otherwise from a file.
    fn resume(&mut self, settings: &str, option: &str) {
        let parent = self
            .recordings
            .len()
            .saturating_sub(1 + self.random.below(6));
        let Some(old) = self.recordings.get(parent).cloned() else {
            return;
        };
        let is_here = self.present().contains(&parent);
        self.machine().home.write("sent", &old.text);
        let name = if is_here && settings.is_empty() {
            &old.id
        } else {
            "sent"
        };
        let is_retry = old.is_retry || self.is_continued(parent) || !option.is_empty();
        let goes_on_elsewhere =
            |other: &Recording| !other.is_retry && other.line.iter().rev().nth(1) == Some(&parent);
        if !is_retry && settings.is_empty() && self.recordings.iter().any(goes_on_elsewhere) {
            self.note("a second continuation");
        }
        let keys = self.keys();
        self.run(
            &format!("{settings} {}-replay resume {name} {option}", self.game),
            &keys,
        );
        self.adopt(old.line, is_retry, old.is_fair);
    }

    fn copy(&mut self, index: usize) {
        let name = format!("./{}/copy-{}.txt", self.game, self.random.draw());
        let text = self.recordings[index].text.clone();
        self.machine().home.write(&name, text);
        self.machine().files.insert(name, index);
    }

    fn delete(&mut self) {
        let present = Vec::from_iter(self.present().into_iter().rev());
        let Some(&index) = present.get(self.random.below(6)) else {
            return;
        };
        if self.is_continued(index) {
            self.note("a deleted earlier part");
        }
        let machine = self.machine();
        for (name, _) in machine.files.iter().filter(|&(_, &held)| held == index) {
            fs::remove_file(machine.home.path(name)).unwrap();
        }
        machine.files.retain(|_, &mut held| held != index);
    }

    fn step(&mut self) {
        self.here = self.random.below(2);
        self.machine().clock += 100 + self.random.below(10_000);
        match self.random.below(20) {
            0 if self.game == "snake4" => self.idle_out(),
            0..=2 => self.play(true),
            3 => self.play(false),
            4..=10 => self.resume("", ""),
            11 => self.resume("", "--from-move 0"),
            12 => self.resume("GAMES_HISTORY=off", ""),
            13 if !self.recordings.is_empty() => {
                let index = self.random.below(self.recordings.len());
                self.copy(index);
            }
            13..=15 => {
                let theirs = self.machines[1 - self.here].files.clone();
                theirs
                    .into_values()
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .for_each(|index| self.copy(index));
            }
            16..=18 => self.delete(),
            _ => self.machine().clock -= 100_000 + self.random.below(1_000_000),
        }
    }

    fn check(&mut self) {
        let (list, stats) = (self.json("--all --json"), self.json("stats --json"));
        let present: Vec<&Recording> = self
            .present()
            .into_iter()
            .map(|index| &self.recordings[index])
            .collect();

        // Rule 1: whatever else is in the folder, each recording is what it was when it was played.
        let listed = list["games"].as_array().unwrap().iter();
        assert_eq!(
            BTreeMap::from_iter(listed.map(|entry| (id_of(entry), entry["practice"] == true))),
            BTreeMap::from_iter(present.iter().map(|one| (one.id.as_str(), one.is_retry))),
        );

        // Rule 3: the best is that of any part of a fair game whose file is here.
        let fair = || present.iter().filter(|one| one.is_fair && !one.is_retry);
        let best = fair().map(|one| one.score).max().filter(|&score| score > 0);
        assert_eq!(list["bests"][0]["score"].as_i64(), best);

        // Rule 2: each fair game is one game, with the highest score of a part that has not gone on.
        let last_score = |first| {
            let ends = self
                .parts_of(first)
                .into_iter()
                .filter(|&part| !self.is_continued(part));
            ends.map(|part| self.recordings[part].score).max().unwrap()
        };
        let firsts = BTreeSet::from_iter(fair().map(|one| one.line[0]));
        let mut scores = Vec::from_iter(firsts.into_iter().map(last_score));
        // All the seeded games have one seed, so only the first of them is counted.
        let has_seeded = present.iter().any(|one| !one.is_fair && !one.is_retry);
        let counts = ["games", "unfinished"].map(|name| stats[0][name].as_u64().unwrap_or(0));
        assert_eq!(
            (counts[0] + counts[1]) as usize,
            scores.len() + usize::from(has_seeded)
        );
        let in_history = |line: &str| {
            self.machines[self.here]
                .home
                .command(&format!("GAMES_HISTORY=. {line}"))
        };
        // A row of a fair game begins with its id, and has no mark in brackets.
        for row in latest_games(&in_history, self.game) {
            if !row.starts_with(' ') && !row.contains('(') {
                let listed: i64 = row.split_whitespace().nth(3).unwrap().parse().unwrap();
                let place = scores.iter().position(|&score| score == listed);
                scores
                    .swap_remove(place.unwrap_or_else(|| panic!("no game has this score: {row}")));
            }
        }

        let rows = self.machines[self.here].rows.iter();
        let wanted: Vec<i64> = rows.map(|&row| self.recordings[row].score).collect();
        if !wanted.is_empty() {
            let table = self.run(
                &format!("gamescores list {0} --json --file .{0}scores", self.game),
                "",
            );
            let table: Vec<Value> = serde_json::from_str(&table).unwrap();
            assert_eq!(
                Vec::from_iter(table.iter().map(|row| row["score"].as_i64().unwrap())),
                wanted
            );
        }
    }
}

/// `MODEL_RUNS` sets the number of sequences.
fn run_sequences(game: &'static str) {
    let mut seen = BTreeSet::new();
    for seed in 0..harness::amount("MODEL_RUNS", 8) as u32 {
        let mut world = World::new(game, seed);
        for step in 0..60 {
            world.step();
            let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world.check()));
            assert!(checked.is_ok(), "{game}, sequence {seed}, step {step}");
        }
        seen.extend(world.seen);
    }
    for event in [
        "a lower continuation",
        "a second continuation",
        "a deleted earlier part",
    ] {
        assert!(seen.contains(event), "no sequence had {event}");
    }
}

#[test]
fn in_greed_no_row_goes_down_and_no_best_is_lost_while_its_file_is_there() {
    run_sequences("greed");
}

#[test]
fn in_snake4_no_row_goes_down_and_no_best_is_lost_while_its_file_is_there() {
    run_sequences("snake4");
}
