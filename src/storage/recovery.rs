//! Reading and writing that survive damage: an item has a spare copy, and one that cannot be read is set aside.

use std::fmt::Display;

use crate::error::StoreError;
use crate::problem::Problem;
use crate::store::Store;

pub const SPARE_SUFFIX: &str = ".spare";

/// What a session has learnt about the faults of its store.
#[derive(Default)]
pub struct Faults {
    /// Those that the user has yet to hear of.
    pub problems: Vec<Problem>,
    /// A store that cannot be written is reported once, until it can be again.
    pub is_failure_reported: bool,
    /// Unreadable items that could not be set aside.
    protected: Vec<String>,
}

pub struct Recovery<'a> {
    pub store: &'a mut dyn Store,
    pub faults: &'a mut Faults,
}

impl Recovery<'_> {
    /// Reads an item, or else its spare copy.
    pub fn recover<T, E: Display>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Option<T> {
        let earlier_problems = self.faults.problems.len();
        if let Some(item) = self.read(name, &parse) {
            return Some(item);
        }
        let item = self.read(&spare(name), &parse)?;
        if let Ok(Some(text)) = self.store.read(&spare(name)) {
            // If this fails, the spare stands in again at the next start.
            let _ = self.write(name, &text);
        }
        if self.faults.problems.len() > earlier_problems {
            let damaged = self.faults.problems.remove(earlier_problems);
            self.report(Problem::SpareUsed(Box::new(damaged)));
        }
        Some(item)
    }

    /// Reads an item, and sets it aside if it is damaged.
    pub fn read<T, E: Display>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Option<T> {
        if self.is_protected(name) {
            return None;
        }
        let place = self.store.describe(name);
        let parsed = |text: String| parse(&text).map_err(|cause| StoreError::content(&place, cause));
        let damage = match self.store.read(name).and_then(|text| text.map(parsed).transpose()) {
            Ok(item) => return item,
            Err(damage) => damage,
        };
        match set_aside(self.store, name) {
            Ok(new_name) => self.report(Problem::SetAside(damage, new_name)),
            Err(_) => {
                self.faults.protected.push(name.to_owned());
                self.report(Problem::LeftAlone(damage));
            }
        }
        None
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        if self.is_protected(name) {
            return Err(StoreError::Protected { place: self.store.describe(name) });
        }
        self.store.write(name, text)
    }

    /// Follows the write of the item itself.
    pub fn write_spare(&mut self, name: &str, text: &str) -> Result<(), StoreError> {
        self.write(&spare(name), text)?;
        self.faults.is_failure_reported = false;
        Ok(())
    }

    pub fn remove_with_spare(&mut self, name: &str) -> Result<(), StoreError> {
        // The spare goes first, or a kill in between would bring the item back.
        for name in [&spare(name), name] {
            if !self.is_protected(name) {
                self.store.remove(name)?;
            }
        }
        Ok(())
    }

    pub fn report(&mut self, problem: Problem) {
        self.faults.problems.push(problem);
    }

    fn is_protected(&self, name: &str) -> bool {
        self.faults.protected.iter().any(|protected| protected == name)
    }
}

pub fn spare(name: &str) -> String {
    format!("{name}{SPARE_SUFFIX}")
}

/// Moves an item to a name that nothing else has, and returns that name.
pub fn set_aside(store: &mut dyn Store, name: &str) -> Result<String, StoreError> {
    const MOST_SET_ASIDE: u32 = 1000;
    let mut names = (1..MOST_SET_ASIDE).map(|count| format!("{name}.unreadable-{count}"));
    let free = names.find(|name| store.read(name) == Ok(None));
    let free = free.ok_or_else(|| StoreError::NoFreeName(name.to_owned()))?;
    store.rename(name, &free)?;
    Ok(free)
}
