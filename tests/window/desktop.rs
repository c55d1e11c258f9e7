//! The real game on a private X server, with xdotool for hands and ImageMagick for eyes.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use game::Game;
use storage::formats;

/// Only a broken game makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Desktop {
    game: Option<Child>,
    server: Child,
    display: String,
    pub window: String,
    home: tempfile::TempDir,
    /// One game at a time, so that each has the cores.
    _turn: MutexGuard<'static, ()>,
}

pub struct Shot {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
}

impl Desktop {
    pub fn start() -> Desktop {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let (server, display) = (72..80).find_map(serve).expect("a free display number");
        Desktop {
            game: None,
            server,
            display,
            window: String::new(),
            home: tempfile::tempdir().unwrap(),
            _turn: turn,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command.env("MIRROR_MAZE_HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command
    }

    pub fn game_command(&self, arguments: &str) -> Command {
        // The game leaves ignored signals ignored, and nohup or `&` would hand those down.
        let mut command = self.command("/usr/bin/env", "--default-signal");
        command.arg(env!("CARGO_BIN_EXE_mirror-maze")).args(arguments.split_whitespace());
        command
    }

    pub fn play(&mut self, arguments: &str) {
        self.launch(self.game_command(&format!("play --size 800x450 {arguments}")));
    }

    /// Starts the game, ending any before it.
    pub fn spawn(&mut self, mut command: Command) {
        self.kill();
        self.until("the last window to go", || self.find_window().is_none());
        self.game = Some(command.spawn().unwrap());
    }

    /// The same, and waits for its first picture.
    pub fn launch(&mut self, command: Command) {
        self.spawn(command);
        self.attach();
    }

    /// Waits for the game's window and its first picture.
    pub fn attach(&mut self) {
        // A search fails if any window closes under it, as the one in which the GPU is tried does.
        let mut found = None;
        self.until("the window", || {
            found = self.find_window();
            found.is_some()
        });
        self.window = found.unwrap();
        // With no window manager nothing else hands out the focus.
        self.xdotool(&format!("mousemove 400 200 windowfocus --sync {}", self.window));
        self.until("a picture", || self.shot().colours() > 200);
    }

    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            let _ = game.kill();
            let _ = game.wait();
        }
    }

    pub fn signal_game(&self, signal: &str) {
        signal_process(self.game.as_ref().unwrap(), signal);
    }

    pub fn end_server(&self) {
        signal_process(&self.server, "TERM");
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        let mut game = self.game.take().unwrap();
        self.until("the game to end", || game.try_wait().unwrap().is_some());
        game.wait().unwrap().code()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.command("xdotool", arguments).output().expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }

    pub fn until_screen(&self, name: &str) {
        self.until(name, || self.title() == format!("Mirror Maze - {name}"));
    }

    pub fn until(&self, what: &str, mut happened: impl FnMut() -> bool) {
        let started = Instant::now();
        while !happened() {
            assert!(
                started.elapsed() < PATIENCE,
                "gave up waiting for {what}; the title is {:?}",
                self.title()
            );
            thread::sleep(Duration::from_millis(25));
        }
    }

    pub fn shot(&self) -> Shot {
        let output =
            self.command("import", &format!("-silent -window {} -depth 8 ppm:-", self.window)).output();
        let bytes = output.expect("ImageMagick is installed").stdout;
        let mut parts = bytes.splitn(5, u8::is_ascii_whitespace).skip(1);
        let mut number =
            || parts.next().and_then(|part| str::from_utf8(part).ok()?.parse().ok()).unwrap_or(0);
        let [width, height, white] = [number(), number(), number()];
        assert!(white <= 255, "a channel should be one byte");
        Shot { width, height, rgb: parts.next().unwrap_or_default().to_vec() }
    }

    /// Pauses, which saves, and returns the run as saved: later than `ticks` unless it was won.
    pub fn pause_and_read(&self, ticks: u32) -> Option<Game> {
        self.pause_and_read_from("save-level.json", ticks)
    }

    pub fn pause_and_read_from(&self, save: &str, ticks: u32) -> Option<Game> {
        self.press("p");
        let mut game = None;
        self.until("a save", || {
            let title = self.title();
            let text = fs::read_to_string(self.path(save)).ok().filter(|_| title.ends_with("pause"));
            game = text
                .map(|text| formats::parse_run(&text).unwrap().recording.restore())
                .filter(|game| game.ticks() > ticks);
            game.is_some()
                || ["win", "ending"].iter().any(|screen| title.ends_with(screen))
                || self.rooms_cleared() > 0
        });
        // A room's gate leads straight on into another run.
        game.filter(|_| self.rooms_cleared() == 0)
    }

    pub fn rooms_cleared(&self) -> u32 {
        let text = fs::read_to_string(self.path("progress.json")).unwrap_or_default();
        formats::parse_progress(&text).map_or(0, |progress| progress.house_totals().0)
    }

    /// The processor time that the game uses during a wait, in the kernel's ticks.
    pub fn processor_ticks_in(&self, wait: Duration) -> u64 {
        let before = self.processor_ticks();
        thread::sleep(wait);
        self.processor_ticks() - before
    }

    fn processor_ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.game.as_ref().unwrap().id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
    }

    pub fn find_window(&self) -> Option<String> {
        self.xdotool("search --onlyvisible --name ^Mirror.Maze").lines().next().map(str::to_owned)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if thread::panicking() {
            let path = format!(
                "{}/{}.png",
                env!("CARGO_TARGET_TMPDIR"),
                thread::current().name().unwrap_or("window")
            );
            let _ = self.command("import", "-silent -window root").arg(&path).status();
            eprintln!("the screen is in {path}");
        }
        self.kill();
        // Asked to end, the server removes its lock; killed, it would not.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}

/// Starts a server if the number is free. It writes a line when it is ready.
fn serve(number: u32) -> Option<(Child, String)> {
    let display = format!(":{number}");
    let mut server = Command::new("Xvfb")
        .args([&display, "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("Xvfb is installed");
    let said = BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut String::new());
    if said.is_ok_and(|length| length > 0) {
        return Some((server, display));
    }
    let _ = server.wait();
    None
}

impl Shot {
    pub fn colours(&self) -> usize {
        self.rgb.chunks(3).collect::<std::collections::HashSet<_>>().len()
    }

    /// The mean of each channel over a rectangle.
    pub fn mean(&self, [left, top, right, bottom]: [usize; 4]) -> [f64; 3] {
        let pixels = || (top..bottom).flat_map(|y| (left..right).map(move |x| 3 * (y * self.width + x)));
        [0, 1, 2].map(|channel| {
            pixels().map(|at| f64::from(self.rgb[at + channel])).sum::<f64>() / pixels().count() as f64
        })
    }

    /// The mean difference of a byte.
    pub fn distance(&self, other: &Shot) -> f64 {
        assert_eq!((self.width, self.height), (other.width, other.height));
        self.rgb.iter().zip(&other.rgb).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
            / self.rgb.len() as f64
    }
}

fn signal_process(process: &Child, signal: &str) {
    let kill = format!("kill -s {signal} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
