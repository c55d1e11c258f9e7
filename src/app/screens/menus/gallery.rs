//! The designed mazes, each seen from its start, to walk into or to edit.

use crate::app::screens::Play;
use crate::app::screens::workshop::Workshop;
use crate::app::{Action, Context, Graphics, Screen, Settings, World, fit_to_frame, props};
use crate::canvas::Frame;
use crate::maze::{DESIGNS, Maze};
use crate::render::{Camera, Objects, Scene};
use crate::ui::{GAP, ROW, Ui};

pub struct Gallery {
    index: usize,
    maze: Maze,
    objects: Objects,
}

impl Gallery {
    pub fn at(index: usize) -> Gallery {
        Gallery { index, maze: DESIGNS[index].maze(), objects: Objects::new() }
    }
}

impl Screen for Gallery {
    fn name(&self) -> &'static str {
        "gallery"
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        let scene = fit_to_frame(graphics.scene(&self.maze, Camera::at_start(&self.maze), settings), frame);
        self.objects.clear();
        for prop in props::unplayed(&self.maze)
            .chain(props::landmarks(&self.maze, scene.camera.position, false))
            .chain([props::bystander(scene.camera, true)])
        {
            prop.pose(graphics.moment(), &mut self.objects);
        }
        graphics.render(&Scene { objects: &self.objects, ..scene }, frame);
    }

    fn is_animated(&self, cx: &Context) -> bool {
        cx.controls.focused && !cx.settings.reduced_motion
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (design, note) = (DESIGNS[self.index], ui.palette.note().centred());
        let height = 2.0 * (ROW + GAP) + 22.0 + 40.0;
        let card = ui.bounds().inset(12.0).cut_bottom(height).centred(480.0, height);
        let mut room = ui.panel(card);
        let place = format_args!("{} of {}", self.index + 1, DESIGNS.len());
        let step = ui.stepper(room.row(ROW, GAP), design.name, place);
        ui.text_in(room.row(22.0, GAP), note, design.about);
        let [walk, edit, back] = room.columns(GAP);
        if ui.button(walk, "Walk in") {
            cx.screens.push(Play::visit(self.maze.clone()));
        }
        if ui.button(edit, "Edit") {
            Workshop::open(design.name.into(), self.maze.clone(), cx);
        }
        if ui.button(back, "Back") {
            cx.screens.pop();
        }
        if step != 0 {
            *self = Gallery::at((self.index as i32 + step).rem_euclid(DESIGNS.len() as i32) as usize);
        }
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        if action == Action::NextTheme {
            cx.next_theme();
        }
    }
}
