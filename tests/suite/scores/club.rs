//! The club in `docs/running-a-site.md`: its daily board and a contest, run by root, cron and three members.

use std::fs;
use std::os::unix::fs::MetadataExt;

use harness::machine::{ADA, GREED_SITE, User, with_machine};
use harness::process::{Finished, Process, Run, shell};
use harness::terminal::{Terminal, UP};

use crate::helpers::samples::whole_game;
use crate::helpers::site::{GUIDE, Site, blocks_in, recipe};

const BOB: User = User(61004);
const EVE: User = User(61005);
/// A user who is no member.
const KIM: User = User(61006);
const MINUTE: u32 = 60;
const DAY: u32 = 24 * 60 * MINUTE;
/// The start of 2037-01-01 in UTC. A set-gid game keeps the real time, which must not be later.
const FIRST_DAY: u32 = 2_114_380_800;
/// Gives a shell the test's clock, in a time zone whose date is often not UTC's.
const CLOCK: &str = "export LD_PRELOAD=/var/bin/libpreload.so TIME_FILE=/var/clock TZ=AAA+12";

/// A machine on which root has pasted the guide's recipe.
struct Club(Site);

fn set_clock(seconds: u32) {
    fs::write("/var/clock", seconds.to_string()).unwrap();
    shell("chmod 644 /var/clock").succeed();
}

/// Runs `test` on each kind of site, with a different umask for root on each.
fn with_clubs(test: impl Fn(Club) + Sync) {
    for (site, umask) in Site::ALL.into_iter().zip(["077", "022", "000"]) {
        with_machine(|| {
            site.set_up();
            shell("printf '%s:x:%s:%s::/:/bin/sh\\n' bob 61004 61004 eve 61005 61005 kim 61006 61006 >> /etc/passwd")
                .succeed();
            fs::create_dir("/etc/cron.d").unwrap();
            set_clock(FIRST_DAY + DAY / 2);
            assert_eq!(paste_recipe(umask, "ada bob eve").cleanly(), "");
            for file in ["/usr/local/bin/club", "/etc/cron.d/club"] {
                assert_eq!(fs::metadata(file).unwrap().mode() & 0o022, 0, "{file}");
            }
            test(Club(site));
        });
    }
}

fn club_recipe() -> &'static str {
    let block = blocks_in("sh").find(|block| block.contains("/etc/cron.d"));
    block.unwrap()
}

fn paste_recipe(umask: &str, members: &str) -> Finished {
    let recipe = club_recipe().replace("ada bob eve", members);
    as_root(&format!("umask {umask}\n{recipe}"))
}

/// Runs a `line` in the user's shell, with `keys` on standard input.
fn run_as(user: User, line: &str, keys: &str) -> Finished {
    let script = format!("{CLOCK}; PATH=$PATH:/usr/local/bin; {line}");
    user.command("sh -c \"$0\"")
        .arg(script)
        .run_with_input(keys)
}

fn as_root(line: &str) -> Finished {
    Site::RootShell.run(&format!("{CLOCK}; {line}"))
}

/// A command that the guide's text gives.
fn quoted(command: &str) -> &str {
    assert!(GUIDE.contains(&format!("`{command}`")), "{command}");
    command
}

fn daily(user: User, keys: &str) -> Finished {
    run_as(user, quoted("club daily"), keys)
}

fn score_of(user: User, game: &str) -> String {
    let checked = run_as(user, &format!("greed-replay check {game}"), "");
    checked.cleanly().trim().to_owned()
}

/// What a user reads in a folder's standings: the rank, the score and the name of each row, and
/// then the lines about those who are not ranked.
fn standings(folder: &str) -> Vec<String> {
    let text = KIM.output(&format!("cat /var/club/{folder}/standings"));
    let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        _ if !line.starts_with(' ') => None,
        [name, ..] if name.ends_with(':') => Some(line.trim().to_owned()),
        [rank, score, name, ..] => Some(format!("{rank} {score} {name}")),
        _ => None,
    };
    text.lines().filter_map(row).collect()
}

fn nothing_from(member: &str) -> String {
    format!("{member}: nothing handed in")
}

fn assert_cannot_meddle(user: User, folder: &str, lines: &[&str]) {
    for line in lines {
        let finished = run_as(user, &format!("cd /var/club/{folder} && {line}"), "");
        assert!(
            finished.status != 0 && finished.stderr.contains("Permission denied"),
            "{line}"
        );
    }
}

impl Club {
    /// Runs the job that the recipe has given to cron.
    fn cron(&self) -> Finished {
        let job = fs::read_to_string("/etc/cron.d/club").unwrap();
        let job = job.strip_prefix("*/5 * * * * root ").unwrap();
        self.0.run(&format!("{CLOCK}; {job}"))
    }

    /// cron would mail anything that the job printed.
    fn update(&self) {
        assert_eq!(self.cron().cleanly(), "");
    }
}

#[test]
fn the_daily_board_runs_for_two_days_and_shows_yesterdays_winner() {
    with_clubs(|club| {
        assert_eq!(standings("today"), ["ada", "bob", "eve"].map(nothing_from));
        // bob quits early, ada finishes, and eve does nothing.
        assert!(daily(BOB, "hjkqy").cleanly().contains("\nHanded in. "));
        daily(ADA, &whole_game("yuhjklbn")).cleanly();
        let [ada, bob] = [ADA, BOB].map(|user| score_of(user, "daily"));
        set_clock(FIRST_DAY + DAY - MINUTE);
        // Neither another attempt nor a retry takes the daily's place.
        run_as(
            ADA,
            "greed-replay resume --from-move 9",
            &whole_game("nblkjhuy"),
        )
        .cleanly();
        // A set-gid program ignores the test's clock, so this is a copy.
        let again = "install /var/bin/greed . && GREED_SEED=daily ./greed";
        run_as(ADA, again, &whole_game("nblkjhuy")).cleanly();
        daily(ADA, "").cleanly();
        club.update();
        let first_day = [
            format!("1 {ada} ada"),
            format!("2 {bob} bob"),
            nothing_from("eve"),
        ];
        assert_eq!(standings("today"), first_day);
        let meddling = [
            "cat ada.txt",
            "echo > ada.txt",
            "echo > eve2.txt",
            "rm -f eve.txt",
            "echo > standings",
        ];
        assert_cannot_meddle(EVE, "today", &meddling);
        daily(KIM, "hjkqy").expect(1, "you are not a member");

        // Until cron has run, a new day's game has nowhere to go, and so is not published with yesterday's.
        set_clock(FIRST_DAY + DAY);
        run_as(EVE, "greed-replay daily", &whole_game("yuhjklbn")).cleanly();
        daily(EVE, "").expect(1, "2037-01-02 is not open for entries");
        club.update();
        assert_eq!(standings("yesterday"), first_day);
        let watch = recipe("greed-replay watch /var/club");
        assert!(
            run_as(EVE, watch, "q")
                .cleanly()
                .contains(&format!("score {ada})"))
        );

        // bob finishes yesterday's game too late, and then begins today's but makes no move.
        run_as(BOB, "greed-replay resume", &whole_game("yuhjklbn")).cleanly();
        assert_cannot_meddle(BOB, "yesterday", &["greed-replay show > bob.txt"]);
        daily(BOB, "qy").expect(1, "you have no daily for 2037-01-02");
        daily(EVE, "").cleanly();
        // A failed hand-in leaves the entry alone.
        run_as(EVE, "mv .local elsewhere", "").cleanly();
        daily(EVE, "qy").expect(1, "you have no daily");
        run_as(EVE, "rm -rf .local; mv elsewhere .local", "").cleanly();
        club.update();
        let eve = score_of(EVE, "daily");
        let second_day = [
            format!("1 {eve} eve"),
            nothing_from("ada"),
            nothing_from("bob"),
        ];
        assert_eq!(standings("today"), second_day);
        assert_cannot_meddle(ADA, "today", &["cat eve.txt"]);
        let today = run_as(ADA, recipe("cat /var/club"), "").cleanly();
        assert!(today.starts_with("2037-01-02: interim standings\n"));
        let yesterday = ADA.output("cat /var/club/yesterday/standings");
        assert!(yesterday.starts_with("2037-01-01: final standings\n"));

        // The machine is off for a day, and root pastes the recipe again with another member.
        set_clock(FIRST_DAY + 3 * DAY + 7 * MINUTE);
        paste_recipe("077", "ada bob eve kim").cleanly();
        assert_eq!(
            standings("today"),
            ["ada", "bob", "eve", "kim"].map(nothing_from)
        );
        assert_eq!(standings("yesterday"), second_day);
        assert_eq!(standings("2037-01-01"), first_day);

        // A clock that is set back opens no day again.
        set_clock(FIRST_DAY + DAY);
        club.update();
        daily(EVE, "").expect(1, "2037-01-02 is not open");
    });
}

#[test]
fn ctrl_c_only_asks_whether_to_quit_and_the_game_is_then_handed_in() {
    with_clubs(|_| {
        let mut command = ADA.command("/usr/local/bin/club daily");
        command.envs([
            ("LD_PRELOAD", "/var/bin/libpreload.so"),
            ("TIME_FILE", "/var/clock"),
        ]);
        let mut terminal = Terminal::start(command);
        terminal.wait_for("Score: 0");
        terminal.send("hjk");
        terminal.wait_until("a move", |terminal| !terminal.text().contains("Score: 0 "));
        terminal.send("\x03");
        terminal.wait_for("Really quit?");
        terminal.send("y");
        assert_eq!(terminal.finish(), 0);
        assert!(terminal.text().contains("Handed in."));
    });
}

#[test]
fn a_contest_opens_takes_each_members_highest_game_and_closes() {
    with_clubs(|club| {
        let play = quoted("GREED_SEED=2027 greed");
        let hand_in = |user| run_as(user, quoted("club enter 2027"), "");
        let site_table = fs::read(GREED_SITE).unwrap();
        assert_eq!(as_root(quoted("club open 2027")).cleanly(), "");
        assert_eq!(standings("2027"), ["ada", "bob", "eve"].map(nothing_from));

        // After her highest game, ada plays a lower one and a retry that is higher still.
        run_as(ADA, play, "hjkqy").cleanly();
        let ada = score_of(ADA, "1");
        run_as(ADA, play, "hqy").cleanly();
        run_as(
            ADA,
            "greed-replay resume --from-move 1",
            &whole_game("yuhjklbn"),
        )
        .cleanly();
        hand_in(ADA).cleanly();
        // Her highest game is now on another board, so she must name the one to hand in.
        let id = run_as(
            ADA,
            "greed-replay show --seed 2027 | greed-replay rank -",
            "",
        )
        .cleanly();
        let id = id.split_whitespace().last().unwrap();
        run_as(
            ADA,
            &format!("GREED_BOARD=79x22:3 {play}"),
            &whole_game("yuhjklbn"),
        )
        .cleanly();
        hand_in(ADA).expect(1, "name one with: club enter 2027 ID");
        run_as(ADA, "club enter 2027 2", "").expect(1, "only a game on seed 2027");
        run_as(ADA, &format!("club enter 2027 {id}"), "").cleanly();
        // bob mistypes the seed at first.
        run_as(BOB, "GREED_SEED=2072 greed", &whole_game("yuhjklbn")).cleanly();
        hand_in(BOB).expect(1, "you have no game on seed 2027");

        set_clock(FIRST_DAY + DAY + DAY / 2);
        run_as(BOB, play, &whole_game("yuhjklbn")).cleanly();
        hand_in(BOB).cleanly();
        let failed = run_as(
            BOB,
            &format!("export GAMES_HISTORY=off; {}", quoted("club enter 2027")),
            "",
        );
        failed.expect(1, "no game");
        club.update();
        let result = [
            format!("1 {} bob", score_of(BOB, "1")),
            format!("2 {ada} ada"),
            nothing_from("eve"),
        ];
        assert_eq!(standings("2027"), result);
        assert_cannot_meddle(EVE, "2027", &["cat bob.txt", "echo > bob.txt"]);

        assert_eq!(as_root(quoted("club close 2027")).cleanly(), "");
        run_as(EVE, play, &whole_game("yuhjklbn")).cleanly();
        hand_in(EVE).expect(1, "2027 is not open for entries");
        assert_cannot_meddle(EVE, "2027", &["greed-replay show > eve.txt"]);
        as_root("club open 2027").expect(1, "2027 has been used");
        club.update();
        assert_eq!(standings("2027"), result);
        assert_eq!(score_of(EVE, "/var/club/2027/ada.txt"), ada);
        assert_eq!(fs::read(GREED_SITE).unwrap(), site_table);
    });
}

#[test]
fn whatever_a_member_does_with_their_file_the_day_closes_quietly() {
    with_clubs(|club| {
        daily(ADA, &whole_game("yuhjklbn")).cleanly();
        for (user, line) in [
            (
                ADA,
                r"printf '\n\033[2J$(touch /var/ran)\n' >> ada.txt; chmod 4777 ada.txt",
            ),
            (BOB, "truncate -s 1T bob.txt; chmod 0 bob.txt"),
            (EVE, r"printf 'seed \033]0;x\007\n' > eve.txt"),
        ] {
            run_as(user, &format!("cd /var/club/today; {line}"), "").cleanly();
        }
        // eve keeps her file open, to copy the winner's moves into it afterwards.
        let mut late = EVE.command("sh -c \"$0\"");
        late.arg("exec 3>> /var/club/today/eve.txt; touch ready; until [ -e go ]; do sleep 0.05; done; cat /var/club/yesterday/ada.txt >&3");
        let late = Process::start_piped(&mut late, "");
        harness::eventually(|| fs::metadata(format!("{}/ready", EVE.home())).ok()).unwrap();
        club.update();
        set_clock(FIRST_DAY + DAY);
        club.update();
        let before = fs::read("/var/club/yesterday/eve.txt").unwrap();
        EVE.output("touch go");
        late.finish().cleanly();
        assert_eq!(fs::read("/var/club/yesterday/eve.txt").unwrap(), before);

        for member in ["ada", "bob", "eve"] {
            let file = fs::metadata(format!("/var/club/yesterday/{member}.txt")).unwrap();
            assert!(file.uid() == 0 && file.mode() & 0o7777 == 0o644 && file.len() <= 1_000_000);
        }
        let text = KIM.output("cat /var/club/yesterday/standings");
        assert!(!text.replace('\n', "").contains(char::is_control), "{text}");
        assert!(standings("yesterday").contains(&format!("1 {} ada", score_of(ADA, "daily"))));
        assert_eq!(text.matches(": an unreadable file (").count(), 2, "{text}");
        assert!(fs::metadata("/var/ran").is_err());
    });
}

#[test]
fn roots_mistakes_are_named_and_do_not_stop_the_board() {
    with_clubs(|club| {
        for (line, message) in [
            ("club", "usage: club"),
            ("club close", "usage: club"),
            ("club open spring", "a seed is a number"),
            ("club open 99999999999", "up to nine digits"),
            ("club close 2028", "2028 is not open"),
        ] {
            as_root(line).expect(1, message);
        }
        run_as(ADA, "club open 2028", "").expect(1, "usage: club daily");
        club.update();

        // A whole day passes in which no member's login is right.
        set_clock(FIRST_DAY + DAY);
        paste_recipe("022", "typo").expect(0, "invalid user");
        set_clock(FIRST_DAY + 2 * DAY);
        paste_recipe("022", "typo ada").expect(0, "invalid user");
        daily(ADA, &whole_game("yuhjklbn")).cleanly();
        club.cron().expect(0, "typo");
        assert_eq!(
            standings("today"),
            [format!("1 {} ada", score_of(ADA, "daily"))]
        );
    });
}

#[test]
fn the_guides_table_makes_a_club_for_either_snake() {
    for (game, start, keys) in [("snake4", "3", "k"), ("snake", "", UP)] {
        let row = GUIDE
            .lines()
            .find(|row| row.starts_with(&format!("| `{game}` |")));
        let cells = Vec::from_iter(row.unwrap().split('`'));
        let (settings, play) = (cells[3], cells[5]);
        with_clubs(|club| {
            let recipe = club_recipe().replace("greed", game);
            as_root(&recipe.replace("on the standard board", settings)).cleanly();
            as_root("club open 2027").cleanly();
            let in_terminal = |line, keys| run_as(ADA, &format!("SNAKE4_UI=terminal {line}"), keys);
            in_terminal("club daily", keys).cleanly();
            let contest_keys = format!("{start}{keys}");
            in_terminal(play, &contest_keys).cleanly();
            run_as(ADA, "club enter 2027", "").cleanly();
            club.update();
            assert_eq!(
                ["today", "2027"].map(|folder| standings(folder).remove(0)),
                ["1 0 ada"; 2]
            );
        });
    }
}
