//! snake4's window follows the player's X set-up: keyboard layouts, options and resources.

use harness::eventually;
use harness::process::Run;
use harness::xserver::LARGE;

use crate::helpers::desktop::*;

#[test]
fn keys_follow_a_change_of_layout() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (desktop.open(""), &desktop.server);
    desktop.set_layout("fr");
    server.press('5');
    game.lose_a_life('z'.into());
    server.press('q');
    game.finish().cleanly();
}

#[test]
fn on_a_lithuanian_keyboard_the_top_row_starts_a_level_with_or_without_altgr() {
    /// The key that types `5` with AltGr.
    const I_OGONEK: u32 = 0x3E7;
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    for holds_altgr in [true, false] {
        let game = desktop.open("");
        desktop.set_layout("lt");
        desktop.server.set_key(ALT_GR, holds_altgr);
        desktop.server.press(I_OGONEK);
        desktop.server.set_key(ALT_GR, false);
        game.wait_for_new_snake();
        // On a German keyboard this types `@`, which must not quit.
        desktop.set_layout("de");
        desktop.press_with(ALT_GR, 'q');
        game.lose_a_life('z'.into());
        game.quit().cleanly();
    }
}

#[test]
fn the_digits_and_the_letters_work_in_a_layout_that_lacks_them() {
    /// The codes of the keys 1, J and Q.
    const CODES: [u8; 3] = [10, 44, 24];
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let [one, south, quit] = CODES;
    for layout in ["pk", "th,us", "gr,us", "th", "ru,us", "vn"] {
        for level in 1..=5 {
            let game = desktop.open("");
            desktop.set_layout(layout);
            desktop.server.press_code(one + level - 1);
            game.wait_for_new_snake();
            desktop.server.press_code(south);
            desktop.server.press_code(quit);
            game.finish().cleanly();
            let kept = desktop.home.output("snake4-replay show");
            let has_turn = crate::helpers::history::moves_in(&kept).contains('s');
            assert!(
                kept.contains(&format!("level {level}\n")) && has_turn,
                "{layout}: {kept}"
            );
            // `set_layout` presses a key by its Latin letter.
            let line = format!("setxkbmap -display {} us", desktop.server.display);
            desktop.home.command(&line).succeed();
        }
    }
}

#[test]
fn of_two_layouts_the_active_one_counts() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (desktop.open(""), &desktop.server);
    desktop.set_layout("us,de -option grp:caps_toggle");
    server.press(NEXT_LAYOUT);
    server.press('5');
    // The key that is y in the first layout is z in the second.
    game.lose_a_life('y'.into());
}

#[test]
fn options_set_the_windows_properties() {
    on_both_desktops(|desktop| {
        let server = &desktop.server;
        let names =
            |game: &Game| ["WM_NAME", "WM_ICON_NAME", "WM_CLASS"].map(|name| game.text(name));
        let game =
            desktop.open("-rv +synchronous -selectionTimeout 5 -xnllanguage C -xtsessionID 1");
        assert_eq!(names(&game), ["snake4", "snake4", "snake4\0Snake4\0"]);
        assert_eq!(
            server.numbers(game.window, "WM_NORMAL_HINTS")[3..7],
            [740, 597, 247, 199]
        );
        assert_eq!(
            server.numbers(game.window, "WM_PROTOCOLS"),
            [server.atom("WM_DELETE_WINDOW")]
        );
        assert_eq!(
            server.numbers(game.window, "_NET_WM_ICON").len(),
            2 + 48 * 48
        );
        game.quit().cleanly();

        for (options, wanted) in [
            ("-title 'A b'", ["A b", "snake4", "snake4\0Snake4\0"]),
            ("-name worm", ["worm", "worm", "worm\0Snake4\0"]),
            (
                "-name worm -xrm 'worm.title: Mine' -xrm 'snake4.title: Not'",
                ["Mine", "worm", "worm\0Snake4\0"],
            ),
        ] {
            let game = desktop.open(options);
            assert_eq!(names(&game), wanted);
            game.quit().cleanly();
        }

        // The third number of WM_HINTS is the initial state, and state 3 is iconic.
        let game = desktop.launch("-iconic");
        eventually(|| (server.numbers(game.window, "WM_HINTS").get(2) == Some(&3)).then_some(()))
            .unwrap();
        if desktop.managed {
            eventually(|| {
                (server.numbers(game.window, "WM_STATE").first() == Some(&3)).then_some(())
            })
            .unwrap();
            assert!(!server.is_viewable(game.window));
        }
    });
}

#[test]
fn names_in_any_encoding_read_back_in_xprop() {
    if harness::lacks(&["xprop"]) {
        return;
    }
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let read_back = |options: &str| {
        let game = desktop.open(options);
        let line = format!(
            "xprop -display {} -id {} -notype WM_NAME _NET_WM_NAME WM_ICON_NAME _NET_WM_ICON_NAME",
            desktop.server.display, game.window
        );
        let printed = desktop.home.command(&line).succeed();
        let names: Vec<String> = printed
            .lines()
            .map(|line| line.split('"').nth(1).unwrap_or(line).to_owned())
            .collect();
        let class = desktop.server.property(game.window, "WM_CLASS");
        game.quit().cleanly();
        (names, class)
    };
    // The class is always of type STRING, which is Latin-1 wherever that can hold the name.
    for (argument, name, instance) in [
        ("Blåbær", "Blåbær", &b"Bl\xE5b\xE6r"[..]),
        (r"$(printf 'Bl\345b\346r')", "Blåbær", b"Bl\xE5b\xE6r"),
        ("Blå蛇🐍", "Blå蛇🐍", "Blå蛇🐍".as_bytes()),
    ] {
        let (names, class) = read_back(&format!("-name {argument}"));
        assert_eq!(names, [name; 4]);
        assert_eq!(class, [instance, b"\0Snake4\0"].concat());
    }
    let (names, _) = read_back("-title Blåbær -xrm '*iconName: Змея'");
    assert_eq!(names, ["Blåbær", "Blåbær", "Змея", "Змея"]);
}

#[test]
fn geometry_sets_the_size_and_the_place() {
    on_both_desktops(|desktop| {
        let (game, server) = (
            desktop.open("-geometry 800x700-10-20 -bw 3"),
            &desktop.server,
        );
        // The flags for a user's position and size, then x, y, width and height, and the gravity.
        let hints = server.numbers(game.window, "WM_NORMAL_HINTS");
        assert_eq!(
            (hints[0] & 3, &hints[1..5], hints[17]),
            (3, &[1600 - 800 - 16, 1300 - 700 - 26, 800, 700][..], 9)
        );
        let geometry = server.geometry(game.window);
        assert_eq!((geometry.width, geometry.height), (800, 700));
        if !desktop.managed {
            assert_eq!(
                (geometry.x, geometry.y, geometry.border_width),
                (784, 574, 3)
            );
        }
    });
}

#[test]
fn colours_and_the_font_come_from_options_and_resources() {
    on_both_desktops(|desktop| {
        let background_border_text = |options| {
            let game = desktop.open(options);
            desktop.server.press('1');
            game.wait_for_new_snake();
            let picture = game.picture();
            game.quit().cleanly();
            let ink = score_label(&picture)
                .into_iter()
                .find(|&pixel| pixel != picture.at(1, 1))
                .unwrap();
            (picture.at(1, 1), picture.at(422, 572), ink)
        };
        assert_eq!(
            background_border_text("-bg navy -bd '#00ff00' -fg red"),
            (0x000080, 0x00FF00, 0xFF0000)
        );
        desktop.set_resources("Snake4*background: rgb:1/2/3\n*score.foreground: cyan\n");
        assert_eq!(background_border_text(""), (0x112233, 0x696969, 0x00FFFF));
        assert_eq!(
            background_border_text("-xrm 'Snake4*background: blue'").0,
            0x0000FF
        );
    });
}

#[test]
fn a_server_with_only_the_font_fixed_works_and_fn_uses_it() {
    let Some(desktop) = without_window_manager(&format!("{LARGE} -fp built-ins")) else {
        return;
    };
    desktop.open("").quit().cleanly();
    let game = desktop.open("-fn fixed");
    let picture = game.picture();
    assert_eq!(picture.pixels.len(), 740 * 595);
    assert!(
        picture
            .part(5, 573, 86, 17)
            .iter()
            .filter(|&&pixel| pixel == 0xFFFFFF)
            .count()
            > 100
    );
    game.quit().cleanly();
}

#[test]
fn bad_values_warn_and_fall_back() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let plain = desktop.open("");
    let wanted = plain.picture();
    plain.quit();
    let game = desktop.open("-geometry huge -bg nocolour -fg '#12' -fn nofont -bw wide");
    assert!(game.picture() == wanted);
    let finished = game.quit();
    assert_eq!(finished.stderr.lines().count(), 5);
    for value in ["huge", "nocolour", "#12", "nofont", "wide"] {
        finished.expect(0, value);
    }
}

#[test]
fn of_three_layouts_the_active_one_counts() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (desktop.open(""), &desktop.server);
    desktop.set_layout("us,fr,de -option grp:caps_toggle");
    server.press(NEXT_LAYOUT);
    server.press(NEXT_LAYOUT);
    // In the French layout `a` and `q` are swapped, so this key would quit.
    server.press('a');
    server.press('5');
    game.wait_for_new_snake();
    server.press('q');
    game.finish().cleanly();
}

#[test]
fn resource_files_override_each_other_in_libxts_order() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let title = |settings| {
        let game = desktop.run(&format!("{settings} snake4"));
        let title = game.text("WM_NAME");
        game.quit().cleanly();
        title
    };
    let home = &desktop.home;
    home.write("system-Snake4", "*title: system");
    assert_eq!(title("XFILESEARCHPATH=none:system-%N%S"), "system");
    home.write("Snake4", "*title: application");
    assert_eq!(title("XFILESEARCHPATH=system-%N"), "application");
    home.write(".Xdefaults", "#include \".Xdefaults\"\n");
    assert_eq!(title(""), "application");
    home.write(".Xdefaults", "! mine\n#include \"more\"\n");
    home.write("more", "*title: defaults\nworm.title: named");
    assert_eq!(
        [title(""), title("RESOURCE_NAME=worm")],
        ["defaults", "named"]
    );
    desktop.set_resources("*title: server\n");
    assert_eq!(title("RESOURCE_NAME=worm"), "server");
    home.write("chosen", "*title: environment");
    assert_eq!(title("XENVIRONMENT=chosen"), "environment");
}

#[test]
fn each_of_the_originals_widgets_can_be_coloured_alone() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let names = [
        "mainWindow",
        "chooseLevel",
        "1",
        "2",
        "3",
        "4",
        "5",
        "level",
        "round",
        "score",
        "highscore",
        "quit",
    ];
    let mut resources = String::new();
    for (blue, name) in names.iter().enumerate() {
        resources += &format!("*{name}.background: RGB:12/34/{blue:02x}\n");
    }
    desktop.set_resources(&(resources + "*Background: red"));
    let picture = desktop.open("").picture();
    // Along the bar, the frame's colour alternates with that of each widget in turn.
    let mut across: Vec<_> = picture
        .part(0, 573, 740, 1)
        .into_iter()
        .filter(|pixel| pixel >> 8 == 0x1234)
        .collect();
    across.dedup();
    let (frame, widgets) = (0x123400, 0x123401..0x12340C);
    let mut wanted = vec![frame];
    wanted.extend(widgets.flat_map(|widget| [widget, frame]));
    assert_eq!(across, wanted);
    assert_eq!(picture.at(17, 17), 0);
}

#[test]
fn an_eight_bit_visual_shows_the_same_picture_in_allocated_colours() {
    let Some(desktop) = without_window_manager("-screen 0 800x600x8") else {
        return;
    };
    let (game, server) = (desktop.launch(""), &desktop.server);
    // A plain stretch of the top fence.
    eventually(|| (server.colour_at(game.window, 20, 6)? == FENCE).then_some(()))
        .expect("the fence");
    game.quit().cleanly();
}
