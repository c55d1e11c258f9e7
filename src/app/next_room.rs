//! The room that is seen through an open gate, and walked on into.

use figures::{Figure, Moment, props};
use game::{Game, Pose};
use maze::lattice::{Cell, Side, direction, heading_of};
use maze::{Maze, Panel, Wall};
use render::{Beyond, Doorway, Objects};
use theme::Pattern;

#[derive(Clone, Debug)]
pub struct NextRoom {
    maze: Maze,
    objects: Objects,
    /// That in which the objects were posed.
    style: Option<Pattern>,
}

impl NextRoom {
    pub fn new(maze: Maze) -> NextRoom {
        NextRoom { maze, objects: Objects::new(), style: None }
    }

    pub fn arrange(&mut self, style: Pattern) {
        if self.style.replace(style) == Some(style) {
            return;
        }
        let maze = &self.maze;
        let moment = Moment { style, ..Moment::default() };
        // Its own gate, once open, is a doorway too.
        let things = props::unplayed(maze).filter(|prop| !matches!(prop.figure, Figure::Gate { open: 1.0 }));
        self.objects = moment.pose(things.chain(props::landmarks(maze, maze.start.centre(), false)));
        props::shine_lamps(maze, moment, &mut self.objects);
    }

    /// `None` while the gate is shut.
    pub fn beyond(&self, game: &Game) -> Option<Beyond<'_>> {
        Some(Beyond { doorway: self.doorway(game)?, maze: &self.maze, objects: &self.objects })
    }

    fn doorway(&self, game: &Game) -> Option<Doorway> {
        let maze = game.initial_maze();
        let gate = maze.gate.filter(|_| game.is_gate_open())?;
        let seen = props::seen_as(maze.presence(gate), game.mirrored());
        Some(Doorway::new(gate, entrance(maze, gate), &self.maze, game.mirrored(), seen))
    }

    /// Where in it a player is who has just stepped into the gate.
    pub fn arrival(&self, game: &Game, pose: Pose) -> Option<Pose> {
        let doorway = self.doorway(game).filter(|doorway| doorway.gate == game.cell())?;
        let position = doorway.carry(pose.position);
        Some(Pose {
            position,
            heading: heading_of(doorway.carry(pose.position + direction(pose.heading)) - position),
        })
    }
}

/// A side by which a cell can be entered, whichever way its doors and hinges stand.
fn entrance(maze: &Maze, cell: Cell) -> Side {
    let can_open = |&side: &Side| {
        maze.wall(cell, side) == Wall::Open
            || matches!(maze.panel(cell, side), Panel::Door | Panel::Hinged | Panel::Loose)
    };
    Side::ALL.into_iter().find(can_open).unwrap_or(Side::ALL[0])
}
