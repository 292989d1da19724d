//! The things that can happen.

use std::fs;

use common::random::Generator;
use harness::eventually;
use harness::process::Process;
use harness::terminal::Terminal;

use super::world::{DAY, FRIEND, Running, Start, World};
use crate::helpers::history::{FOLDER, put_in_history, running_copies};
use crate::helpers::samples::IDLED_OUT;

const FAIR: Start = Start {
    is_fair: true,
    day: None,
};
const ON_SEED_22: &str = "GREED_SEED=22 SNAKE4_SEED=22";
/// The seed of the twin that is never deleted. Without its recording, nothing could show that it has a row.
const BYSTANDER: u64 = 4;
/// On a board of greed that is not finished, at least one of these keys makes a move.
const EVERY_DIRECTION: &str = "hjklyubn";

impl World {
    pub fn step(&mut self) {
        self.here = [0, 0, 1, 1, FRIEND][self.random.below(5)];
        self.machine().clock += 100 + self.random.below(15_000);
        let is_greed = self.game == "greed";
        match self.random.below(if is_greed { 36 } else { 26 }) {
            0 if !is_greed => self.idle_out(),
            0..=2 => self.play("", FAIR),
            3 => self.play(ON_SEED_22, Start::default()),
            4..=8 => self.resume("", ""),
            9..=10 => self.continue_on_both_machines(),
            11 => self.resume("", "--from-move 0"),
            12 => self.resume("GAMES_HISTORY=off", ""),
            13 => self.pick().into_iter().for_each(|index| self.copy(index)),
            14..=16 => self.sync(),
            17..=19 => self.delete(),
            20 => self.set_clock_back(),
            21..=23 => self.play_and_kill(),
            24..=25 => self.resume_twice_at_once(),
            26..=27 => self.play_twins(),
            28..=30 => self.play_daily(),
            31..=33 => {
                let start = self.start_of_daily();
                self.play("GREED_SEED=daily", start);
            }
            _ => self.leave_daily_running_or_kill_it(),
        }
    }

    /// Keys for a few moves or, now and then, for a whole game of greed. The input then ends, as in a hang-up.
    fn keys(&mut self) -> String {
        if self.game == "snake4" {
            return "1k".to_owned();
        }
        let count = [3, 5, 8, 12, 3000, 3000][self.random.below(6)];
        (0..count)
            .map(|_| char::from(EVERY_DIRECTION.as_bytes()[self.random.below(8)]))
            .collect()
    }

    /// One of the latest recordings of any machine.
    fn pick(&mut self) -> Option<usize> {
        let back = self.random.below(6);
        (self.recordings.len().checked_sub(1)).map(|last| last.saturating_sub(back))
    }

    /// One of the latest recordings of this machine that can be continued.
    fn pick_open(&mut self) -> Option<usize> {
        let back = self.random.below(2);
        let latest = self.present().into_iter().rev();
        latest.filter(|&index| self.can_continue(index)).nth(back)
    }

    fn can_continue(&self, index: usize) -> bool {
        let one = &self.recordings[index];
        self.present().contains(&index)
            && !(one.is_retry || one.is_finished || self.is_continued(index))
    }

    fn adopt_child(&mut self, parent: usize, is_retry: bool) {
        let old = self.recordings[parent].clone();
        self.adopt(old.line, old.start, is_retry);
    }

    fn play(&mut self, settings: &str, start: Start) {
        let keys = self.keys();
        self.run(&format!("{settings} {}", self.game), &keys);
        self.adopt(Vec::new(), start, false);
    }

    /// Quits two games with the same score within three seconds, and goes on with one of them twice.
    fn play_twins(&mut self) {
        let (count, order) = (self.recordings.len(), self.random.below(2));
        // On both seeds this key scores 4.
        for (index, pause) in [(order, 0), (1 - order, self.random.below(4))] {
            self.machine().clock += pause;
            self.run(&format!("GREED_SEED={} greed", [22, BYSTANDER][index]), "y");
            self.adopt(Vec::new(), Start::default(), false);
        }
        for parent in [count + order, count + 2] {
            self.machine().clock += 1;
            let line = format!("greed-replay resume {}", self.recordings[parent].id);
            self.run(&line, EVERY_DIRECTION);
            self.adopt_child(parent, false);
        }
    }

    /// Leaves what a game of snake4 does that has idled out, which would take two minutes to play.
    fn idle_out(&mut self) {
        let (count, clock) = (self.recordings.len(), self.machine().clock);
        let played = self.run(&format!("date -u -d @{clock} +%FT%TZ"), "");
        let user = self.run("id -un", "");
        let home = &self.machine().home;
        put_in_history(
            home,
            "snake4",
            &format!("idle-{count}"),
            format!("{IDLED_OUT}played {played}"),
        );
        home.write(
            "row",
            format!("{},A,186,1,2020-01-02 00:00:00\n", user.trim()),
        );
        self.run("snake4 -M row", "");
        self.adopt(Vec::new(), FAIR, false);
    }

    /// Resumes any recording of any machine, by its id if it is here and otherwise from a file.
    fn resume(&mut self, settings: &str, option: &str) {
        let open = self.pick_open().filter(|_| self.random.below(2) == 0);
        let Some(parent) = open.or_else(|| self.pick()) else {
            return;
        };
        let old = self.recordings[parent].clone();
        self.machine().home.write("sent", &old.text);
        let is_here = self.present().contains(&parent) && settings.is_empty();
        let name = if is_here { &old.id } else { "sent" };
        let is_plain = settings.is_empty() && option.is_empty();
        let continues = is_plain && self.can_continue(parent);
        let went_on = (self.recordings.iter())
            .any(|other| !other.is_retry && other.line.iter().rev().nth(1) == Some(&parent));
        self.note(continues && went_on, "a second continuation");
        self.note(
            continues && old.was_killed,
            "a continuation of a killed game",
        );
        let is_friends = old.machine == FRIEND && self.here != FRIEND;
        self.note(
            is_plain && is_friends && !old.is_retry && !old.is_finished,
            "a friend's unfinished game",
        );
        let keys = self.keys();
        self.run(
            &format!("{settings} {}-replay resume {name} {option}", self.game),
            &keys,
        );
        self.adopt_child(parent, !continues);
    }

    /// Continues one recording on each of the player's machines, and then goes on with the other's here.
    fn continue_on_both_machines(&mut self) {
        let (here, count) = (self.here, self.recordings.len());
        let Some(parent) = self.pick_open().filter(|_| here != FRIEND) else {
            return;
        };
        for (machine, part) in [(1 - here, parent), (here, parent), (here, count)] {
            self.here = machine;
            self.machine().clock += 100;
            if part < self.recordings.len() {
                self.copy(part);
                let (keys, continues) = (self.keys(), self.can_continue(part));
                self.run(
                    &format!("{}-replay resume {}", self.game, self.recordings[part].id),
                    &keys,
                );
                self.adopt_child(part, !continues);
            }
        }
    }

    fn resume_twice_at_once(&mut self) {
        let Some(parent) = self.pick_open() else {
            return;
        };
        let old = self.recordings[parent].clone();
        let line = format!("{}-replay resume {}", self.game, old.id);
        let keys = if self.game == "greed" {
            EVERY_DIRECTION
        } else {
            "k"
        };
        let started = [(); 2].map(|()| Process::start_piped(&mut self.command(&line), keys));
        let printed = started.map(|process| process.finish().stdout);
        let retries = printed.iter().filter(|text| text.contains("as a retry"));
        let mut entries = self.new_entries();
        assert_eq!((retries.count(), entries.len()), (1, 2));
        entries.sort_by_key(|entry| entry["practice"] == true);
        for (entry, is_retry) in entries.iter().zip([false, true]) {
            self.adopt_entry(entry, old.line.clone(), old.start, is_retry);
        }
        self.note(true, "two resumes of an open game at once");
    }

    /// Starts `line` and presses `keys`. Returns once the game has a move on disk, or has ended.
    fn start(&mut self, line: &str, keys: &str) -> Terminal {
        let game = self.game;
        let before = running_copies(&self.machine().home, game).len();
        let mut terminal = Terminal::start(self.command(line));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        for key in keys.chars() {
            terminal.press(key.to_string());
            if terminal.text().contains("Hit any key..") {
                return terminal;
            }
        }
        let home = &self.machine().home;
        eventually(|| (running_copies(home, game).len() > before).then_some(())).unwrap();
        terminal
    }

    fn play_and_kill(&mut self) {
        let keys = if self.game == "greed" {
            EVERY_DIRECTION
        } else {
            "1kp"
        };
        if let Some(parent) = self.pick_open() {
            let line = format!("{}-replay resume {}", self.game, self.recordings[parent].id);
            drop(self.start(&line, keys));
            self.adopt_child(parent, false);
            self.note(true, "a killed continuation");
        } else {
            drop(self.start(self.game, keys));
            self.adopt(Vec::new(), FAIR, false);
        }
    }

    fn start_of_daily(&mut self) -> Start {
        let day = self.machine().clock / DAY;
        let is_reported = self.machine().reported.contains_key(&day);
        self.note(is_reported, "an attempt after a reported daily");
        Start {
            is_fair: false,
            day: Some(day),
        }
    }

    /// The first key declines to take over a daily that is running.
    fn play_daily(&mut self) {
        let (day, keys) = (self.machine().clock / DAY, self.keys());
        let daily = self.dailies(true).get(&day).copied();
        self.run("greed-replay daily", &format!("n{keys}"));
        match daily {
            None => {
                let start = self.start_of_daily();
                self.adopt(Vec::new(), start, false);
            }
            Some(Some(part)) if !self.recordings[part].is_finished => self.adopt_child(part, false),
            Some(_) => assert!(self.new_entries().is_empty()),
        }
    }

    fn leave_daily_running_or_kill_it(&mut self) {
        if let Some(Running { time, .. }) = self.machine().running {
            self.machine().running = None;
            let start = Start {
                is_fair: false,
                day: Some(time / DAY),
            };
            return self.adopt(Vec::new(), start, false);
        }
        // On any board, exactly one of these keys makes a move.
        let (time, _terminal) = (
            self.machine().clock,
            self.start("GREED_SEED=daily greed", "hl"),
        );
        let copy = running_copies(&self.machine().home, "greed").remove(0);
        let score = copy.trim().rsplit(' ').next().unwrap().parse().unwrap();
        self.machine().running = Some(Running {
            _terminal,
            time,
            score,
        });
    }

    fn copy(&mut self, index: usize) {
        let new = self.recordings[index].clone();
        if new.machine == FRIEND && self.here != FRIEND {
            return;
        }
        let name = format!("{FOLDER}/{}/copy-{}.txt", self.game, self.random.draw());
        let (machine, recordings) = (&mut self.machines[self.here], &self.recordings);
        machine.home.write(&name, &new.text);
        machine
            .files
            .insert(machine.home.path(&name).display().to_string(), index);
        // Another machine may have finished the day's game first.
        machine.reported.retain(|&day, &mut old| {
            !(new.start.day == Some(day) && new.is_finished && new.time < recordings[old].time)
        });
    }

    /// The friend takes the games of the player's first machine.
    fn sync(&mut self) {
        let theirs = self.machines[usize::from(self.here == 0)].files.clone();
        for index in theirs.into_values() {
            if !self.present().contains(&index) {
                self.copy(index);
            }
        }
    }

    fn delete(&mut self) {
        let mut present = Vec::from_iter(self.present().into_iter().rev());
        present.retain(|&index| self.recordings[index].seed != BYSTANDER);
        let Some(&index) = present.get(self.random.below(6)) else {
            return;
        };
        self.note(self.is_continued(index), "a deleted earlier part");
        let machine = self.machine();
        for (path, _) in machine.files.iter().filter(|&(_, &held)| held == index) {
            fs::remove_file(path).unwrap();
        }
        machine.files.retain(|_, &mut held| held != index);
        machine.reported.retain(|_, &mut held| held != index);
    }

    /// A game that is finished from now on may seem to be earlier than one that has been reported.
    fn set_clock_back(&mut self) {
        self.machine().clock -= 1000 + self.random.below(3 * DAY);
        let (machine, recordings) = (&mut self.machines[self.here], &self.recordings);
        (machine.reported).retain(|_, &mut index| recordings[index].time <= machine.clock);
    }
}
