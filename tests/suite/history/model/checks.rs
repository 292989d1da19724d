//! Compares what the programs say on one machine with the model.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::world::{DAY, Recording, World};
use crate::helpers::history::{id_of, latest_games};

impl World {
    pub fn check(&mut self) {
        self.check_roles_and_best();
        self.check_games();
        self.check_table();
        self.check_daily();
    }

    fn present_recordings(&self) -> Vec<&Recording> {
        let present = self.present().into_iter();
        present.map(|index| &self.recordings[index]).collect()
    }

    fn check_roles_and_best(&mut self) {
        let (list, present) = (self.json("--all --json"), self.present_recordings());
        // Rule 1: whatever else is in the folder, each recording is what it was when it was played.
        let listed = list["games"].as_array().unwrap().iter();
        assert_eq!(
            BTreeMap::from_iter(listed.map(|entry| (id_of(entry), entry["practice"] == true))),
            BTreeMap::from_iter(present.iter().map(|one| (one.id.as_str(), one.is_retry))),
        );

        // Rule 3: the best is that of any part of a fair game or a daily whose file is here.
        let dailies = self.dailies(false).into_values().flatten();
        let dailies = Vec::from_iter(dailies.map(|index| self.recordings[index].line[0]));
        let can_be_best = |one: &&Recording| {
            !one.is_retry && (one.start.is_fair || dailies.contains(&one.line[0]))
        };
        let best = present
            .into_iter()
            .filter(can_be_best)
            .map(|one| one.score)
            .max();
        assert_eq!(
            list["bests"][0]["score"].as_i64(),
            best.filter(|&score| score > 0)
        );
    }

    /// Rule 2: each fair game is one game, with the highest score of a part that has not gone on.
    fn check_games(&mut self) {
        let stats = self.json("stats --json");
        let parts = self
            .present_recordings()
            .into_iter()
            .filter(|one| !one.is_retry);
        let (fair, seeded): (Vec<&Recording>, Vec<&Recording>) =
            parts.partition(|one| one.start.is_fair);
        let last_score = |first| {
            let ends = self
                .parts_of(first)
                .into_iter()
                .filter(|&part| !self.is_continued(part));
            ends.map(|part| self.recordings[part].score).max().unwrap()
        };
        let firsts = BTreeSet::from_iter(fair.iter().map(|one| one.line[0]));
        let mut scores = Vec::from_iter(firsts.into_iter().map(last_score));
        // One game counts for each chosen seed.
        let seeds = BTreeSet::from_iter(seeded.iter().map(|one| one.seed));
        let counts = ["games", "unfinished"].map(|name| stats[0][name].as_u64().unwrap_or(0));
        assert_eq!((counts[0] + counts[1]) as usize, scores.len() + seeds.len());

        // A row of a fair game begins with its id, and has no mark in brackets.
        let home = &self.machines[self.here].home;
        for row in latest_games(&|line| home.command(line), self.game) {
            if !row.starts_with(' ') && !row.contains('(') {
                let listed: i64 = row.split_whitespace().nth(3).unwrap().parse().unwrap();
                let place = scores.iter().position(|&score| score == listed);
                scores
                    .swap_remove(place.unwrap_or_else(|| panic!("no game has this score: {row}")));
            }
        }
    }

    /// Rule 4. In greed's table the time shows whose row it is.
    fn check_table(&mut self) {
        let (game, rows) = (self.game, self.machine().rows.clone());
        if rows.is_empty() {
            return;
        }
        let table = self.run(
            &format!("gamescores list {game} --json --file .{game}scores"),
            "",
        );
        let table: Vec<Value> = serde_json::from_str(&table).unwrap();
        let row_of = |one: &Recording| (one.score, (game == "greed").then_some(one.time as u64));
        assert_eq!(
            Vec::from_iter(
                table
                    .iter()
                    .map(|row| (row["score"].as_i64().unwrap(), row["time"].as_u64()))
            ),
            Vec::from_iter(rows.iter().map(|&row| row_of(&self.recordings[row])))
        );
    }

    /// Every day with a daily is in the streak, and a result that has been reported stands.
    fn check_daily(&mut self) {
        let (status, dailies) = (self.json("daily --json"), self.dailies(true));
        let (clock, today) = (self.machine().clock, self.machine().clock / DAY);
        let last = if dailies.contains_key(&today) {
            today
        } else {
            today - 1
        };
        let streak = Vec::from_iter((0..=last).rev().map_while(|day| dailies.get(&day)));
        assert_eq!(status["streak"], streak.len());
        self.note(
            streak.len() > 1 && streak.contains(&&None),
            "a streak with a running daily",
        );

        if let Some(&reported) = self.machine().reported.get(&today) {
            assert_eq!(status["id"], self.recordings[reported].id);
        }
        let Some(&Some(index)) = dailies.get(&today) else {
            let running = self
                .machine()
                .running
                .as_ref()
                .filter(|_| dailies.contains_key(&today));
            return assert_eq!(status["score"].as_i64(), running.map(|game| game.score));
        };
        let daily = &self.recordings[index];
        assert!(
            status["id"] == daily.id && status["finished"] == daily.is_finished,
            "{status}"
        );
        if daily.is_finished && daily.time <= clock {
            self.machine().reported.insert(today, index);
        }
    }
}
