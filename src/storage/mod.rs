//! Keeps settings, records and saves on any [`Shelf`]: a folder, a browser's storage, or memory.
//!
//! Nothing that cannot be read is ever overwritten. A faulty settings file stays where it is, to be
//! mended; a faulty save is set aside, and its spare copy takes over.

mod dropped;
pub mod saves;
pub mod settings;
mod shelf;
mod text;

pub use dropped::parse_dropped;
pub use shelf::{MemoryShelf, Shelf};
pub use text::decode_text;

use crate::app::{Course, Errand, Input, Memory, Progress, SavedRun, Settings, Slot};
use crate::game;

pub const SETTINGS: &str = "settings.toml";
const PROGRESS: &str = "progress.json";

pub struct Storage<S> {
    pub shelf: S,
    /// The settings as the app last knew them. Only what differs from these is written.
    settings: Settings,
    defaults: Settings,
    /// Unreadable items that could not be set aside.
    protected: Vec<String>,
    problems: Vec<String>,
    /// A shelf that cannot be written is reported once, until it can be again.
    has_failed: bool,
}

impl<S: Shelf> Storage<S> {
    /// Reads everything. `defaults` stand for the settings that the shelf does not give.
    pub fn open(shelf: S, defaults: Settings) -> (Storage<S>, Memory) {
        let mut storage = Storage {
            shelf,
            settings: defaults.clone(),
            defaults: defaults.clone(),
            protected: Vec::new(),
            problems: Vec::new(),
            has_failed: false,
        };
        if let Err(problem) = storage.read_settings(true) {
            storage.problems.push(problem);
        }
        let progress = storage.recover(PROGRESS, saves::parse_progress).unwrap_or_default();
        let runs = Slot::ALL
            .into_iter()
            .filter_map(|slot| Some(SavedRun { slot, ..storage.recover(run_name(slot), saves::parse_run)? }))
            .collect();
        let problems = std::mem::take(&mut storage.problems);
        let memory = Memory { settings: storage.settings.clone(), defaults, progress, runs, problems };
        (storage, memory)
    }

    /// Writes the settings file if there is none, so that people have one to edit.
    pub fn offer_settings(&mut self) {
        if self.shelf.read(SETTINGS) == Ok(None) {
            // On a read-only shelf the first real save says so.
            let _ = self.shelf.write(SETTINGS, &settings::to_text(&self.settings));
        }
    }

    /// Does an errand, and returns what the app should hear of it.
    pub fn run(&mut self, errand: Errand) -> Vec<Input> {
        let mut answer = None;
        let result = match errand {
            Errand::SaveSettings(settings) => {
                let problem = self.save_settings(*settings).err();
                self.problems.extend(problem);
                return self.problems.drain(..).map(Input::Problem).collect();
            }
            Errand::SaveProgress(progress) => self.save_progress(progress),
            Errand::SaveRun(run) => self.write_twice(run_name(run.slot), &saves::run_to_text(&run)),
            Errand::ForgetRun(slot) => {
                let names = [spare(run_name(slot)), run_name(slot).to_owned()];
                names
                    .iter()
                    .filter(|name| !self.protected.contains(name))
                    .try_for_each(|name| self.shelf.remove(name))
            }
            Errand::SaveBest(course, recording) => {
                let name = best_name(course);
                match self.read(&name, game::format::parse) {
                    Some(best)
                        if best.maze == recording.maze
                            && best.commands.ticks() <= recording.commands.ticks() =>
                    {
                        Ok(())
                    }
                    _ => self.write(&name, &game::format::to_text(&recording)),
                }
            }
            Errand::LoadBest(course) => {
                let missing = || Input::Notice(format!("No run is kept for {course}"));
                answer = Some(
                    self.read(&best_name(course), game::format::parse).map_or_else(missing, Input::Replay),
                );
                Ok(())
            }
        };
        if let Err(cause) = result
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.problems.push(format!("The game goes on, but is not being saved: {cause}"));
        }
        self.problems.drain(..).map(Input::Problem).chain(answer).collect()
    }

    /// Returns the file's text if it has no mistake. With `apply`, takes on all that is right in it.
    fn read_settings(&mut self, apply: bool) -> Result<Option<String>, String> {
        let Some(text) = self.shelf.read(SETTINGS)? else { return Ok(None) };
        let (settings, mistakes) = settings::parse(&text, self.settings.clone());
        if apply {
            self.settings = settings;
        }
        let Some(first) = mistakes.first() else { return Ok(Some(text)) };
        let more =
            if mistakes.len() > 1 { format!(" (and {} more)", mistakes.len() - 1) } else { String::new() };
        Err(format!("{}: {first}{more}", self.shelf.describe(SETTINGS)))
    }

    fn save_settings(&mut self, settings: Settings) -> Result<(), String> {
        // The file is read again, for it may have been edited since the game started.
        let text = match self.read_settings(false) {
            Ok(Some(text)) => settings::update(&text, &self.settings, &settings),
            // What the user left alone keeps following the system.
            Ok(None) => settings::update(settings::BLANK, &self.defaults, &settings),
            Err(problem) => return Err(format!("Settings are not saved until this is mended. {problem}")),
        };
        self.shelf.write(SETTINGS, &text).map_err(|cause| format!("Settings are not saved: {cause}"))?;
        self.settings = settings;
        Ok(())
    }

    /// Keeps the better of each record, since another window may have set some.
    fn save_progress(&mut self, mut progress: Progress) -> Result<(), String> {
        if let Some(kept) = self.recover(PROGRESS, saves::parse_progress) {
            if kept.level > progress.level {
                (progress.level, progress.hints) = (kept.level, kept.hints);
            }
            for (course, ticks) in kept.best {
                progress.best.entry(course).and_modify(|best| *best = ticks.min(*best)).or_insert(ticks);
            }
        }
        self.write_twice(PROGRESS, &saves::progress_to_text(&progress))
    }

    /// Reads an item, or else its spare copy.
    fn recover<T>(&mut self, name: &str, parse: fn(&str) -> Result<T, String>) -> Option<T> {
        let problems = self.problems.len();
        if let Some(item) = self.read(name, parse) {
            return Some(item);
        }
        let item = self.read(&spare(name), parse)?;
        if let Ok(Some(text)) = self.shelf.read(&spare(name)) {
            let _ = self.write(name, &text);
        }
        if let Some(problem) = self.problems.get_mut(problems) {
            problem.push_str(" The last good copy is used.");
        }
        Some(item)
    }

    fn read<T>(&mut self, name: &str, parse: fn(&str) -> Result<T, String>) -> Option<T> {
        if self.protected.iter().any(|protected| protected == name) {
            return None;
        }
        let place = self.shelf.describe(name);
        let parsed = |text: String| parse(&text).map_err(|cause| format!("{place}: {cause}"));
        let problem = match self.shelf.read(name).and_then(|text| text.map(parsed).transpose()) {
            Ok(item) => return item,
            Err(problem) => problem,
        };
        let fate = self.shelf.set_aside(name).map(|new_name| format!("It is set aside as {new_name}."));
        if fate.is_err() {
            self.protected.push(name.to_owned());
        }
        self.problems.push(format!("{problem}. {}", fate.as_deref().unwrap_or("It is left as it is.")));
        None
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), String> {
        if self.protected.iter().any(|protected| protected == name) {
            return Err(format!("{} could be neither read nor set aside", self.shelf.describe(name)));
        }
        self.shelf.write(name, text)
    }

    fn write_twice(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.write(name, text)?;
        self.write(&spare(name), text)?;
        self.has_failed = false;
        Ok(())
    }
}

fn run_name(slot: Slot) -> &'static str {
    match slot {
        Slot::Level => "save-level.json",
        Slot::Single => "save-maze.json",
        Slot::Quest => "save-quest.json",
    }
}

fn best_name(course: Course) -> String {
    match course {
        Course::Level { number, .. } => format!("best/level-{number}.json"),
        Course::Daily { seed } => format!("best/daily-{seed}.json"),
        _ => "best/other.json".to_owned(),
    }
}

fn spare(name: &str) -> String {
    format!("{name}.spare")
}
