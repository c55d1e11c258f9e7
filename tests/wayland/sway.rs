//! The real game under a private headless sway, with wtype for hands and grim for eyes.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a broken game makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(40);
const NOBODY: u32 = 65_534;
const CONFIG: &str = "xwayland disable\noutput * resolution 960x540\nfor_window [app_id=.] floating enable\n";

pub struct Sway {
    game: Option<Child>,
    /// The compositor, and a keyboard that stays plugged in, without which nothing has the focus.
    helpers: Vec<Child>,
    home: tempfile::TempDir,
    /// One game at a time, so that each has the cores.
    _turn: MutexGuard<'static, ()>,
}

pub fn until(what: &str, mut happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

impl Sway {
    pub fn start() -> Sway {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sway =
            Sway { game: None, helpers: Vec::new(), home: tempfile::tempdir().unwrap(), _turn: turn };
        fs::write(sway.path("sway.conf"), CONFIG).unwrap();
        fs::set_permissions(sway.path("sway.conf"), Permissions::from_mode(0o644)).unwrap();
        let mut compositor = sway.command("sway", "-c sway.conf");
        compositor
            .env_remove("WAYLAND_DISPLAY")
            .env("WLR_BACKENDS", "headless")
            .env("WLR_RENDERER", "pixman");
        // sway does not run as root, which a container's user often is.
        if sway.home.path().metadata().unwrap().uid() == 0 {
            chown(sway.home.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            compositor.uid(NOBODY).gid(NOBODY);
        }
        sway.helpers.push(compositor.stderr(Stdio::null()).spawn().expect("sway is installed"));
        until("the compositor", || sway.path("wayland-1").exists() && sway.tell("nop").contains("true"));
        sway.helpers.push(sway.command("wtype", "-s 600000").spawn().expect("wtype is installed"));
        sway
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.home).env_remove("DISPLAY");
        command.env("WAYLAND_DISPLAY", "wayland-1").env("SWAYSOCK", self.path("sway.sock"));
        command.env("MIRROR_MAZE_HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command
    }

    /// Starts the game, ending any before it, and waits for its window.
    pub fn play(&mut self, arguments: &str) {
        self.game.take().into_iter().for_each(end);
        until("the last window to go", || self.window().is_null());
        self.game = Some(self.command(env!("CARGO_BIN_EXE_mirror-maze"), arguments).spawn().unwrap());
        until("the window", || self.window()["focused"] == true);
    }

    pub fn close(&mut self) -> Option<i32> {
        self.tell("kill");
        let mut game = self.game.take().unwrap();
        until("the game to end", || game.try_wait().unwrap().is_some());
        game.wait().unwrap().code()
    }

    pub fn tell(&self, order: &str) -> String {
        String::from_utf8(self.command("swaymsg", order).output().unwrap().stdout).unwrap()
    }

    /// What sway knows of the game's window, or null.
    pub fn window(&self) -> Value {
        fn find(node: &Value) -> Option<&Value> {
            let mut children =
                ["nodes", "floating_nodes"].into_iter().filter_map(|list| node[list].as_array()).flatten();
            if node["app_id"] == "mirror-maze" { Some(node) } else { children.find_map(find) }
        }
        find(&serde_json::from_str(&self.tell("-t get_tree")).unwrap()).cloned().unwrap_or_default()
    }

    pub fn size(&self) -> [u64; 2] {
        let window = self.window();
        ["width", "height"].map(|side| window["window_rect"][side].as_u64().unwrap())
    }

    pub fn until_screen(&self, name: &str) {
        until(name, || self.window()["name"] == format!("Mirror Maze - {name}"));
    }

    /// Takes wtype's arguments. The pauses let the game see the new keyboard come and go.
    pub fn keys(&self, arguments: &str) {
        assert!(self.command("wtype", &format!("-s 300 {arguments} -s 300")).status().unwrap().success());
    }

    /// The whole output, as a PPM.
    pub fn shot(&self) -> Vec<u8> {
        self.command("grim", "-t ppm -").output().expect("grim is installed").stdout
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        if thread::panicking() {
            let path = format!(
                "{}/{}.png",
                env!("CARGO_TARGET_TMPDIR"),
                thread::current().name().unwrap_or("wayland")
            );
            let _ = self.command("grim", "").arg(&path).status();
            eprintln!("the screen is in {path}");
        }
        self.game.take().into_iter().chain(self.helpers.drain(..).rev()).for_each(end);
    }
}

fn end(mut child: Child) {
    let _ = child.kill();
    let _ = child.wait();
}
