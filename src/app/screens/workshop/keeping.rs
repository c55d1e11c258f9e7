//! Edits stand in the storage as a draft, from the first until they are saved, undone or discarded.

use storage::{SaveId, Saves};

use super::Workshop;

/// A huge maze takes long to write, so each this many cells let one more edit wait.
const CELLS_PER_WAITING_EDIT: usize = 100_000;

#[derive(Default)]
pub struct Keeping {
    id: Option<SaveId>,
    /// Changes that the stored draft lacks.
    waiting: usize,
}

impl Keeping {
    pub fn of(id: SaveId) -> Keeping {
        Keeping { id: Some(id), waiting: 0 }
    }

    /// Notes a change, if there was one, that is not worth a write by itself.
    pub fn defer(&mut self, has_changed: bool) {
        self.waiting += usize::from(has_changed);
    }

    pub fn discard(&mut self, saves: &mut Saves) {
        saves.forget(std::mem::take(self).id);
    }
}

impl Workshop {
    /// The maze, its name or its file has changed.
    pub(super) fn note_change(&mut self, saves: &mut Saves) {
        self.keeping.waiting += 1;
        let may_wait = self.show.maze().grid_len() / CELLS_PER_WAITING_EDIT;
        if self.keeping.waiting > may_wait || self.keeping.id.is_none() || !self.show.is_edited() {
            self.keep_draft(saves);
        }
    }

    pub(super) fn keep_draft(&mut self, saves: &mut Saves) {
        if !self.show.is_edited() {
            self.keeping.discard(saves);
        } else if std::mem::take(&mut self.keeping.waiting) > 0 {
            saves.save_draft(&mut self.keeping.id, &self.name, self.revision, self.show.maze());
        }
    }
}
