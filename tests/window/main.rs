//! The game in a real window. These need Xvfb, xdotool, setxkbmap, ImageMagick and a Vulkan driver:
//! `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

mod desktop;
mod drivers;
mod exits;
mod house;
mod picker;
mod quest;

use std::time::Duration;
use std::{fs, thread};

use desktop::{Desktop, Shot};
use game::WALK_SPEED;
use maze::lattice::heading_of;

/// Inside the corner map, which is dark blue where the palace is gold.
const MAP: [usize; 4] = [620, 90, 775, 205];
const DEGREES_PER_COUNT: f64 = 0.09;

fn shows_map(shot: &Shot) -> bool {
    let [red, _, blue] = shot.mean(MAP);
    blue > red
}

/// The picture once it has stopped changing.
fn still(desktop: &Desktop) -> Shot {
    let mut last = desktop.shot();
    desktop.until("a still picture", || {
        thread::sleep(Duration::from_millis(700));
        std::mem::replace(&mut last, desktop.shot()).rgb == last.rgb
    });
    last
}

fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
#[ignore = "needs an X server and its tools"]
fn both_presenters_walk_map_resize_and_take_a_screenshot() {
    let mut desktop = Desktop::start();
    for (count, presenter) in (1..).zip(["software", "gpu"]) {
        desktop.play(&format!("--mode explore --seed 3 --presenter {presenter}"));
        let start = desktop.shot();
        assert_eq!((start.width, start.height, shows_map(&start)), (800, 450, false));
        // A key held long enough to repeat toggles once.
        desktop.xdotool("keydown m sleep 1.2 keyup m");
        desktop.until("the map", || shows_map(&desktop.shot()));
        desktop.xdotool("mousemove 706 40 click 1");
        desktop.until("the map's button", || !shows_map(&desktop.shot()));
        desktop.xdotool("keydown w keydown Left");
        desktop.until("the view to move", || desktop.shot().distance(&start) > 20.0);
        desktop.xdotool("keyup w keyup Left key F12");
        let screenshot = desktop.path(&format!("screenshots/mirror-maze-{count:04}.png"));
        desktop.until("the screenshot", || screenshot.exists());
        let info =
            png::Decoder::new(std::io::Cursor::new(fs::read(screenshot).unwrap())).read_info().unwrap();
        assert_eq!(info.info().size(), (800, 450));

        for size in ["1 1", "1200 3", "333 777", "2 2", "1023 511"].repeat(6) {
            desktop.xdotool(&format!("windowsize {} {size}", desktop.window));
        }
        desktop.until("the far corner to be drawn", || {
            let shot = desktop.shot();
            (shot.width, shot.height) == (1023, 511) && shot.mean([960, 460, 1023, 511])[0] > 20.0
        });
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn the_presenters_show_the_same_picture_at_any_render_scale() {
    let mut desktop = Desktop::start();
    // The GPU sharpens what it stretches, so only at full size are the two the same to the bit.
    for (scale, tolerance) in [(1.0, 0.02), (0.5, 2.5)] {
        let pictures = ["software", "gpu"].map(|presenter| {
            fs::write(
                desktop.path("settings.toml"),
                format!("render_scale = {scale}\nreduced_motion = true\n"),
            )
            .unwrap();
            // With nothing in it that moves, the maze looks the same whenever it is paused.
            let maze = String::from_utf8(
                desktop.game_command("generate --seed 3 --keys 0").output().unwrap().stdout,
            );
            let mut maze: serde_json::Value = serde_json::from_str(&maze.unwrap()).unwrap();
            maze.as_object_mut().unwrap().retain(|name, _| name != "orb" && name != "gate");
            fs::write(desktop.path("maze.json"), maze.to_string()).unwrap();
            desktop.play(&format!(
                "--maze {} --depth 0 --presenter {presenter}",
                desktop.path("maze.json").display()
            ));
            desktop.press("Escape");
            desktop.until_screen("pause");
            still(&desktop)
        });
        let distance = pictures[0].distance(&pictures[1]);
        assert!(distance < tolerance, "at {scale} they differ by {distance}");
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_level_is_played_to_the_win_screen_across_a_kill() {
    let mut desktop = Desktop::start();
    desktop.play("");
    assert_eq!(desktop.title(), "Mirror Maze");
    desktop.press("Tab Tab Return");
    desktop.until_screen("mazes");
    desktop.press("Return");
    desktop.until_screen("play");
    desktop.xdotool("sleep 0.5");
    // Each pause saves the run, which tells where the player stands and the way on.
    let (mut ticks, mut expected_heading) = (0, None);
    for stride in 0.. {
        let Some(game) = desktop.pause_and_read(ticks) else { break };
        assert!(stride < 400, "the walk gets nowhere");
        let pose = game.pose();
        let missed = expected_heading.map_or(0.0, |expected| wrapped(pose.heading - expected));
        assert!(missed.abs() < 0.1, "the mouse turned {missed} degrees too far");
        if stride == 3 {
            desktop.play("");
        }
        let route: Vec<_> = game.route().take(2).map(|cell| cell.centre()).collect();
        let way = route[0].lerp(route[route.len() - 1], 0.7) - pose.position;
        let counts = (-wrapped(heading_of(way) - pose.heading) / DEGREES_PER_COUNT).round();
        (ticks, expected_heading) = (game.ticks(), Some(pose.heading - counts * DEGREES_PER_COUNT));
        desktop.press("Return");
        desktop.until_screen("play");
        let seconds = way.length() / WALK_SPEED;
        desktop.xdotool(&format!("mousemove_relative -- {counts} 0 keydown w sleep {seconds} keyup w"));
        // On a busy machine no tick may have passed yet.
        let before = desktop.shot();
        desktop
            .until("another frame", || desktop.shot().rgb != before.rgb || desktop.title().ends_with("win"));
    }
    desktop.until("the record", || desktop.path("progress.json").exists());
    let replay = format!("replay {} --json", desktop.path("best/level-1.json").display());
    let report: serde_json::Value =
        serde_json::from_slice(&desktop.game_command(&replay).output().unwrap().stdout).unwrap();
    assert_eq!(report["won"], true);
    // The two routes, one pink and one green.
    let shot = still(&desktop);
    for colour in [[0xff, 0x8f, 0xb4], [0x6f, 0xdd, 0x9b]] {
        assert!(shot.rgb.chunks(3).filter(|pixel| *pixel == colour).count() > 150);
    }
    desktop.press("Return");
    desktop.until_screen("play");
}

#[test]
#[ignore = "needs an X server and its tools"]
fn losing_the_focus_pauses_frees_the_pointer_and_rests_the_processor() {
    let mut desktop = Desktop::start();
    desktop.play("--mode escape");
    let escapes = |desktop: &Desktop| {
        desktop.xdotool("mousemove 1200 700 getmouselocation").starts_with("x:1200 y:700")
    };
    desktop.xdotool("click 1 keydown Left");
    desktop.until("the pointer to be held", || {
        desktop.xdotool("mousemove 400 200 click 1");
        !escapes(&desktop)
    });
    desktop.xdotool(&format!("windowunmap --sync {}", desktop.window));
    desktop.until_screen("pause");
    desktop.xdotool(&format!("keyup Left windowmap --sync {0} windowfocus --sync {0}", desktop.window));
    desktop.until("the pointer to be free", || escapes(&desktop));
    assert!(still(&desktop).colours() > 200, "it is drawn again once it shows");
    // The next theme may still be baking, on a thread that ends with it.
    desktop.until("the baking to end", || desktop.processor_ticks_in(Duration::from_millis(300)) == 0);
    let ticks = desktop.processor_ticks_in(Duration::from_secs(2));
    assert!(ticks < 10, "it used {ticks} ticks at rest");

    let mut seen = (0, Vec::new());
    for _ in 0..2 {
        desktop.xdotool("key Return sleep 1");
        let game = desktop.pause_and_read(seen.0).unwrap();
        seen.0 = game.ticks();
        seen.1.push(game.pose().heading);
    }
    assert_eq!(seen.1[0], seen.1[1], "the turning key was let go");
}

#[test]
#[ignore = "needs an X server and its tools"]
fn on_azerty_the_keys_keep_their_place_and_show_their_own_letters() {
    let mut desktop = Desktop::start();
    let lists = ["us", "fr"].map(|layout| {
        // The first key from xdotool resets the layout, so it is sent before.
        desktop.press("Shift_L");
        assert!(desktop.command("setxkbmap", layout).status().unwrap().success());
        desktop.play("--mode escape");
        desktop.press("F1");
        desktop.until_screen("help");
        still(&desktop)
    });
    let lit = |shot: &Shot| shot.rgb.iter().map(|&byte| byte > 200).collect::<Vec<_>>();
    assert!(lit(&lists[0]) != lit(&lists[1]), "the labels differ before any letter is pressed");
    desktop.xdotool("key Escape keydown z sleep 1 keyup z");
    let game = desktop.pause_and_read(10).unwrap();
    assert!(game.pose().position.distance(game.maze().start.centre()) > 0.05);
}

#[test]
#[ignore = "needs an X server and its tools"]
fn it_plays_with_no_driver_and_no_home_and_quits_cleanly() {
    let mut desktop = Desktop::start();
    fs::write(desktop.path("file"), "").unwrap();
    let deprived = |arguments: &str| {
        let mut command = desktop.game_command(arguments);
        command.env("WGPU_BACKEND", "dx12").env("MIRROR_MAZE_HOME", desktop.path("file/home"));
        command
    };
    let forced = deprived("play --presenter gpu").output().unwrap();
    assert!(
        forced.status.code() == Some(1)
            && String::from_utf8_lossy(&forced.stderr).contains("--presenter software")
    );
    let command = deprived("play --size 800x450 --mode escape");
    desktop.launch(command);
    desktop.xdotool("keydown w sleep 0.5 keyup w key Escape Up Return");
    desktop.until("the title", || desktop.title() == "Mirror Maze");
    desktop.press("shift+Tab Return");
    desktop.until_screen("more");
    desktop.press("shift+Tab shift+Tab Return");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_fast_flick_down_and_right_turns_by_its_counts() {
    let mut desktop = Desktop::start();
    desktop.play("--level 1 --seed 1 --presenter software");
    desktop.xdotool("click 1");
    let is_confined = || !desktop.xdotool("mousemove 1200 700 getmouselocation").starts_with("x:1200");
    desktop.until("the pointer to be captured", is_confined);
    let before = desktop.shot();
    desktop.xdotool(&"mousemove_relative 250 260 ".repeat(4));
    desktop.until("the view to turn", || desktop.shot().distance(&before) > 5.0);
    for _ in 0..2 {
        let before = desktop.shot();
        desktop.until("another frame", || desktop.shot().rgb != before.rgb);
    }
    let game = desktop.pause_and_read(0).unwrap();
    let turned = wrapped(game.maze().heading - game.pose().heading);
    assert!((turned - 1000.0 * DEGREES_PER_COUNT).abs() < 0.1, "{turned}");
}
