//! The spot from which the first-person preview looks, and that preview.

use glam::DVec2;

use canvas::Rect;
use figures::props;
use maze::lattice::{Cell, Side, direction};
use maze::{Maze, Wall};
use render::{Camera, Frame, Objects, Scene};
use settings::Settings;
use ui::Ui;

use super::show::Show;
use crate::Graphics;

/// Degrees turned by a press of a key.
pub const TURN: f64 = 30.0;
/// Seconds between pictures of a maze that is being carved.
const CARVING_INTERVAL: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub cell: Cell,
    pub heading: f64,
}

impl Eye {
    pub fn at_start(maze: &Maze) -> Eye {
        Eye { cell: maze.start, heading: maze.heading }
    }

    pub fn position(self) -> DVec2 {
        self.cell.centre()
    }

    pub fn turn(&mut self, degrees: f64) {
        self.heading = (self.heading + degrees).rem_euclid(360.0);
    }

    /// The side that lies most nearly ahead.
    pub fn side_ahead(self) -> Side {
        let facing = |side: &Side| -self.cell.inward_normal(*side).dot(direction(self.heading));
        Side::ALL.into_iter().max_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or(Side::ALL[0])
    }

    /// Moves a cell forwards or backwards. Walls do not stop it, so every cell can be edited by key.
    pub fn step(&mut self, maze: &Maze, forwards: bool) {
        let way = direction(self.heading) * if forwards { 1.0 } else { -1.0 };
        let merit = |side: &Side| {
            let is_open = maze.wall(self.cell, *side) == Wall::Open;
            -self.cell.inward_normal(*side).dot(way) + if is_open { 0.05 } else { 0.0 }
        };
        let sides = Side::ALL
            .into_iter()
            .filter(|side| merit(side) > 0.1 && maze.contains(self.cell.neighbour(*side)));
        if let Some(side) = sides.max_by(|a, b| merit(a).total_cmp(&merit(b))) {
            self.cell = self.cell.neighbour(side);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    frame: Frame,
    objects: Objects,
    /// The eye and the revision of the maze that the frame shows, and when it was drawn.
    shown: Option<(Eye, u64, f64)>,
}

impl Preview {
    /// Draws what the eye sees. Dragging across it turns the eye.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        eye: &mut Eye,
        show: &Show,
        graphics: &mut Graphics,
        settings: &Settings,
    ) {
        let drag = ui.drag_area(rect);
        eye.turn(f64::from(drag.motion.x / rect.w.max(1.0)) * settings.fov);
        let [width, height] = [rect.w, rect.h].map(|side| (side * ui.scale()).round() as usize);
        if ui.is_blind() || width == 0 || height == 0 {
            return;
        }
        // Panning and solving leave the view as it is, and so cost no rendering.
        let is_current = self.shown.is_some_and(|(seen_from, revision, drawn)| {
            seen_from == *eye
                && (revision == show.revision()
                    || show.is_running() && graphics.time - drawn < CARVING_INTERVAL)
        });
        if !is_current
            || graphics.has_stand_in
            || [self.frame.width(), self.frame.height()] != [width, height]
        {
            self.frame.resize(width, height);
            self.render(*eye, show.present_maze(), graphics, settings);
            self.shown = Some((*eye, show.revision(), graphics.time));
        }
        ui.image(rect.at(0.0, 0.0), &self.frame);
        let edge = ui.palette.edge;
        ui.outline(rect.inset(-1.0), 2.0, 1.0, edge);
    }

    /// Has it drawn again, as after a change of maze, theme or settings.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    fn render(&mut self, eye: Eye, maze: &Maze, graphics: &mut Graphics, settings: &Settings) {
        graphics.set_maze_theme(maze);
        let scene = graphics.scene(maze, Camera::new(eye.position(), eye.heading), settings);
        // What shares the eye's cell would fill the picture from inside.
        let others = props::unplayed(maze).filter(|prop| prop.position != eye.position());
        self.objects.clear();
        for prop in others
            .chain(props::landmarks(maze, eye.position(), false))
            .chain([props::bystander(scene.camera, settings.show_body)])
        {
            prop.pose(graphics.moment(), &mut self.objects);
        }
        props::shine_lamps(maze, graphics.moment(), &mut self.objects);
        graphics.render(&Scene { objects: &self.objects, ..scene }, &mut self.frame);
    }
}
