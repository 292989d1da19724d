//! The forms that `DISPLAY` can take, and displays that do not answer.

use std::fs::{self, File};
use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::time::Duration;

use harness::eventually;
use harness::home::Home;
use harness::process::{Process, Run};
use harness::terminal::Terminal;
use harness::xserver::LARGE;

use crate::helpers::desktop::without_window_manager;

const FELL_BACK: &str = "(no answer in 2 seconds)";
const WAITING: &str = "has not answered yet; waiting up to 20 seconds.";

/// A TCP port on loopback that never answers.
struct DeadDisplay {
    listener: TcpListener,
    number: u16,
}

impl DeadDisplay {
    /// Connections succeed, and then nothing comes.
    fn silent() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let number = listener.local_addr().unwrap().port() - 6000;
        Self { listener, number }
    }

    /// The listener's queue is full, so the kernel drops the packets of any new connection.
    fn dropping_packets() -> Self {
        let display = Self::silent();
        let address = display.listener.local_addr().unwrap();
        while TcpStream::connect_timeout(&address, Duration::from_millis(300)).is_ok() {}
        display
    }

    fn name(&self) -> String {
        format!("127.0.0.1:{}", self.number)
    }

    fn wait_for_client(&self) -> TcpStream {
        let accepted = eventually(|| self.listener.accept().ok());
        accepted.expect("snake4 should connect").0
    }
}

fn play_and_quit(mut terminal: Terminal) {
    terminal.send("1p");
    terminal.wait_for("PAUSED");
    terminal.send("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_display_that_does_not_answer_falls_back_to_the_terminal_and_says_why() {
    for display in [DeadDisplay::silent(), DeadDisplay::dropping_packets()] {
        let (home, name) = (Home::default(), display.name());
        let mut terminal = Terminal::start(home.command(&format!("DISPLAY={name} snake4")));
        terminal.wait_for(&format!("Can't open display {name} {FELL_BACK}"));
        play_and_quit(terminal);
    }
}

#[test]
fn a_name_lookup_that_hangs_falls_back_too_and_may_finish_during_the_game() {
    if !cfg!(target_env = "gnu") {
        return harness::skip("only glibc reads RESOLV_HOST_CONF");
    }
    // glibc reads this file before it looks up a name, and blocks until the FIFO has a writer.
    let (home, display) = (Home::default(), DeadDisplay::silent());
    home.command("mkfifo host.conf").succeed();
    let line = format!(
        "RESOLV_HOST_CONF=host.conf DISPLAY=localhost:{} snake4",
        display.number
    );
    let mut terminal = Terminal::start(home.command(&line));
    terminal.wait_for(FELL_BACK);
    assert!(display.listener.accept().is_err());

    let mut writer = File::options();
    writer.write(true).custom_flags(libc::O_NONBLOCK);
    eventually(|| writer.open(home.path("host.conf")).ok()).expect("the lookup should be waiting");
    display.wait_for_client();
    play_and_quit(terminal);
}

#[test]
fn without_a_fallback_the_wait_is_announced_and_has_a_limit() {
    let (home, display) = (Home::default(), DeadDisplay::silent());
    let name = display.name();
    let mut in_terminal = [
        format!("SNAKE4_UI=x11 DISPLAY={name} snake4"),
        format!("snake4 -display {name}"),
    ]
    .map(|line| Terminal::start(home.command(&line)));
    let piped = Process::start_piped(&mut home.command(&format!("DISPLAY={name} snake4")), "");

    let wanted = [
        format!("Display {name} {WAITING}"),
        format!("Error: Can't open display: {name} (no answer in 20 seconds)"),
    ];
    in_terminal[0].wait_for(WAITING);
    for terminal in &mut in_terminal {
        assert_eq!(terminal.finish(), 1);
        assert_eq!(terminal.closing_lines(), wanted);
    }
    piped.finish().expect(1, &wanted.join("\n"));
}

#[test]
fn ctrl_c_ends_the_wait_for_a_display() {
    let (home, display) = (Home::default(), DeadDisplay::silent());
    let line = format!("SNAKE4_UI=x11 DISPLAY={} snake4", display.name());
    let mut terminal = Terminal::start(home.command(&line));
    let _client = display.wait_for_client();
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 128 + libc::SIGINT);
}

#[test]
fn a_display_number_beyond_the_last_port_is_an_error() {
    Home::default()
        .command("DISPLAY=127.0.0.1:65535 snake4")
        .run()
        .expect(1, "Can't open display: 127.0.0.1:65535\n");
}

#[test]
fn every_name_of_a_local_display_opens_even_with_only_the_abstract_socket() {
    for options in [LARGE, &format!("{LARGE} -nolisten unix")] {
        let Some(desktop) = without_window_manager(options) else {
            return;
        };
        for form in ["{}", "unix{}", "unix{}.0"] {
            let name = form.replace("{}", &desktop.server.display);
            let game = desktop.run(&format!("DISPLAY=unix/:9999 snake4 -display {name}"));
            game.wait_for_title_screen();
            assert!(!game.text("WM_CLIENT_MACHINE").is_empty());
            game.quit().cleanly();
        }
    }
}

#[test]
fn a_display_may_be_the_path_of_a_socket() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let socket = format!("/tmp/.X11-unix/X{}", &desktop.server.display[1..]);
    let link = desktop.home.path("org.xquartz:0");
    symlink(socket, &link).unwrap();
    for form in ["{}", "{}.0", "unix:{}"] {
        let name = form.replace("{}", link.to_str().unwrap());
        let game = desktop.run(&format!("DISPLAY={name} snake4"));
        game.wait_for_title_screen();
        game.quit().cleanly();
    }
}

/// An entry of `.Xauthority` for a local display.
fn cookie_entry(host: &str, number: &str, cookie: &str) -> Vec<u8> {
    const FAMILY_LOCAL: u16 = 256;
    let mut entry = FAMILY_LOCAL.to_be_bytes().to_vec();
    for field in [host, number, "MIT-MAGIC-COOKIE-1", cookie] {
        entry.extend((field.len() as u16).to_be_bytes());
        entry.extend(field.as_bytes());
    }
    entry
}

#[test]
fn a_socket_named_by_its_path_gets_its_own_cookie() {
    let home = Home::default();
    let host = fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
    let entries = [
        cookie_entry(host.trim(), "0", "display number 0"),
        cookie_entry(host.trim(), "7", "display number 7"),
        cookie_entry("org.example", "0", "named for socket"),
    ];
    home.write(".Xauthority", entries.concat());
    for (file, cookie) in [
        ("org.xquartz:0", "display number 0"),
        ("org.xquartz:7", "display number 7"),
        ("org.example:0", "named for socket"),
        ("X7", "display number 7"),
        ("socket", "display number 0"),
    ] {
        let listener = UnixListener::bind(home.path(file)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let line = format!("DISPLAY={} snake4", home.path(file).display());
        let game = Process::start_piped(&mut home.command(&line), "");
        let (mut client, _) = eventually(|| listener.accept().ok()).expect("snake4 should connect");
        // The request is a header of 12 bytes, the method's name padded to 20, and the cookie.
        let mut request = [0; 48];
        client.read_exact(&mut request).unwrap();
        assert_eq!(&request[32..], cookie.as_bytes(), "{file}");
        drop(client);
        game.finish().expect(1, "Can't open display");
    }
}
