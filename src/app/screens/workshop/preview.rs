//! The first-person picture from the viewpoint.

use canvas::Rect;
use figures::props;
use maze::Maze;
use render::{Camera, Frame, Objects, Scene};
use settings::Settings;
use ui::Ui;

use super::show::Show;
use super::viewpoint::Viewpoint;
use crate::Graphics;

/// Seconds between pictures of a maze that is being carved.
const CARVING_INTERVAL: f64 = 0.1;

/// What a picture is of, and when it was drawn.
#[derive(Clone, Copy, Debug)]
struct Shown {
    seen_from: Viewpoint,
    revision: u64,
    drawn: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    frame: Frame,
    objects: Objects,
    shown: Option<Shown>,
}

impl Preview {
    /// Draws what the viewpoint sees. Dragging across it turns the viewpoint.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        viewpoint: &mut Viewpoint,
        show: &Show,
        graphics: &mut Graphics,
        settings: &Settings,
    ) {
        let drag = ui.drag_area(rect);
        viewpoint.turn(f64::from(drag.motion.x / rect.w.max(1.0)) * settings.fov);
        let [width, height] = [rect.w, rect.h].map(|side| (side * ui.scale()).round() as usize);
        if ui.is_blind() || width == 0 || height == 0 {
            return;
        }
        // Panning and solving leave the view as it is, and so cost no rendering.
        let is_current = self.shown.is_some_and(|Shown { seen_from, revision, drawn }| {
            seen_from == *viewpoint
                && (revision == show.revision()
                    || show.is_running() && graphics.time - drawn < CARVING_INTERVAL)
        });
        if !is_current
            || graphics.has_stand_in
            || [self.frame.width(), self.frame.height()] != [width, height]
        {
            self.frame.resize(width, height);
            self.render(*viewpoint, show.present_maze(), graphics, settings);
            self.shown =
                Some(Shown { seen_from: *viewpoint, revision: show.revision(), drawn: graphics.time });
        }
        ui.image(rect.at(0.0, 0.0), &self.frame);
        let edge = ui.palette.edge;
        ui.outline(rect.inset(-1.0), 2.0, 1.0, edge);
    }

    /// Has it drawn again, as after a change of maze, theme or settings.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    fn render(&mut self, viewpoint: Viewpoint, maze: &Maze, graphics: &mut Graphics, settings: &Settings) {
        graphics.set_maze_theme(maze);
        let scene = graphics.scene(maze, Camera::new(viewpoint.position(), viewpoint.heading), settings);
        // What shares the viewpoint's cell would fill the picture from inside.
        let others = props::unplayed(maze).filter(|prop| prop.position != viewpoint.position());
        self.objects.clear();
        for prop in others
            .chain(props::landmarks(maze, viewpoint.position(), false))
            .chain([props::bystander(scene.camera, settings.show_body)])
        {
            prop.pose(graphics.moment(), &mut self.objects);
        }
        props::shine_lamps(maze, graphics.moment(), &mut self.objects);
        graphics.render(&Scene { objects: &self.objects, ..scene }, &mut self.frame);
    }
}
