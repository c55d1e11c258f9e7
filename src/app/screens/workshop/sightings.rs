//! The cells from whose middles a chosen piece can be seen, and by how few mirrors.

use base::work::{Job, Pace};
use canvas::TextStyle;
use maze::lattice::Cell;
use maze::{Beam, Maze, nearest_within, visit_images};
use ui::map::{Map, bounce_colour};

use super::show::Show;

const MOST_BOUNCES: u32 = 4;
/// In sides, along the line of sight. Farther off, a piece is a speck.
const RANGE: f64 = 11.0;
/// Looking round from one cell takes about as long as visiting this many.
const LOOK_EFFORT: usize = 2000;

pub struct Sightings {
    cell: Cell,
    /// That of the maze which `seen` is for, or will be once the job is done.
    revision: Option<u64>,
    job: Option<Job<Vec<(Cell, u32)>>>,
    seen: Vec<(Cell, u32)>,
}

impl Sightings {
    pub fn of(cell: Cell) -> Sightings {
        Sightings { cell, revision: None, job: None, seen: Vec::new() }
    }

    pub fn is_behind(&self, show: &Show) -> bool {
        self.job.is_some() || self.revision != Some(show.revision())
    }

    pub fn advance(&mut self, show: &Show) {
        if self.revision.replace(show.revision()) != Some(show.revision()) {
            let maze = show.present_maze().clone();
            let cell = self.cell;
            self.job = Some(Job::new(async move |pace| find(&maze, cell, pace).await));
        }
        if let Some(seen) = self.job.as_mut().and_then(Job::advance) {
            self.seen = seen;
            self.job = None;
        }
    }

    pub fn draw(&self, map: &mut Map) {
        let style = TextStyle::new((map.side() * 0.26).min(15.0).round(), map.palette.text).bold().centred();
        for &(cell, bounces) in &self.seen {
            map.fill(cell, bounce_colour(bounces).alpha(0.4));
            if map.side() >= 28.0 {
                let at = map.at(cell.centre());
                map.painter.text(at, style, bounces);
            }
        }
        map.pin(self.cell);
    }
}

/// It looks from each cell, and not from the piece, since one-way mirrors pass sight only one way.
async fn find(maze: &Maze, piece: Cell, pace: &Pace) -> Vec<(Cell, u32)> {
    let mut seen = Vec::new();
    for cell in maze.cells().filter(|&cell| cell != piece && cell.centre().distance(piece.centre()) <= RANGE)
    {
        let mut fewest = u32::MAX;
        visit_images(maze, cell.centre(), MOST_BOUNCES, RANGE, |image| {
            let is_middle_seen = || {
                let towards = image.apparent.centre() - cell.centre();
                Beam::lantern(maze, cell.centre(), towards, false, image.bounces).any(|leg| {
                    (leg.cell, leg.bounces) == (piece, image.bounces)
                        && nearest_within(leg.from, leg.to, piece.centre(), 1e-3).is_some()
                })
            };
            let is_wanted = image.real == piece && image.bounces < fewest;
            if is_wanted && maze.presence(piece).shows(image.bounces % 2 == 1) && is_middle_seen() {
                fewest = image.bounces;
            }
        });
        seen.extend((fewest <= MOST_BOUNCES).then_some((cell, fewest)));
        pace.spend(LOOK_EFFORT).await;
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use game::house::ROOMS;

    /// The third room's crystal stands round a corner from the window into its vault.
    #[test]
    fn a_crystal_round_a_corner_is_seen_by_one_mirror_from_the_line_of_its_window() {
        let seen = base::work::at_once(async |pace| find(&ROOMS[2].maze(), Cell::new(8, 2), pace).await);
        let from = |col, row| seen.iter().find(|it| it.0 == Cell::new(col, row)).map(|it| it.1);
        assert_eq!([from(9, 2), from(4, 3), from(9, 0)], [Some(0), Some(1), None]);
    }
}
