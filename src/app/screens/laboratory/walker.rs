//! A camera that walks in a lesson's maze, by keys, sticks or one dragging finger.

use glam::{DVec2, dvec2};

use canvas::{Colour, Rect};
use game::Body;
use maze::Maze;
use maze::lattice::{Cell, direction};
use render::Camera;
use settings::Action;
use ui::Drag;
use ui::map::Map;

use crate::{Context, Device, Ticker};

pub const FOV: f64 = 90.0;
/// In sides a second and degrees a second: slower than in play, to be watched.
const WALK_SPEED: f64 = 0.7;
const TURN_SPEED: f64 = 70.0;
/// A drag this many points up walks at full speed.
const FULL_DRAG: f32 = 70.0;

pub struct Walker {
    pub maze: Maze,
    body: Body,
    before: DVec2,
    heading: f64,
    ticker: Ticker,
    /// How far up the drag in hand has come.
    dragged: f32,
}

impl Walker {
    pub fn new(maze: Maze, position: DVec2, heading: f64) -> Walker {
        let mut body = Body::at_start(&maze);
        body.cell = Cell::containing(position);
        body.position = position;
        Walker { maze, body, before: position, heading, ticker: Ticker::default(), dragged: 0.0 }
    }

    pub fn camera(&self) -> Camera {
        Camera {
            fov: FOV,
            ..Camera::new(self.before.lerp(self.body.position, self.ticker.blend()), self.heading)
        }
    }

    /// A point of the maze, to the right of the camera and ahead of it.
    pub fn locate(&self, point: DVec2) -> DVec2 {
        let offset = point - self.camera().position;
        let ahead = direction(self.heading);
        dvec2(-offset.dot(ahead.perp()), offset.dot(ahead))
    }

    /// The way that a column looks, given as a share of the picture's width.
    pub fn way(&self, share: f32) -> DVec2 {
        let ahead = direction(self.heading);
        ahead - ahead.perp() * f64::from(2.0 * share - 1.0) * (FOV / 2.0).to_radians().tan()
    }

    /// Shades the columns between two shares of the width, and marks the camera.
    pub fn draw_span(&self, map: &mut Map, span: [f32; 2], colour: Colour) {
        let position = self.camera().position;
        let [left, right] = span.map(|share| map.at(position + self.way(share) * 30.0));
        let eye = map.at(position);
        map.painter.polygon([eye, left, right], colour.alpha(0.2));
        [left, right].into_iter().for_each(|end| map.painter.line(eye, end, 1.5, colour));
        map.player(position, self.heading);
    }

    pub fn follow(&mut self, stage: Rect, drag: Drag) {
        self.heading += f64::from(drag.motion.x / stage.w.max(1.0)) * FOV;
        self.dragged = if drag.held { self.dragged - drag.motion.y } else { 0.0 };
    }

    pub fn update(&mut self, seconds: f64, cx: &Context) {
        let axis = |more: Action, less: Action| cx.controls.axis([more, less], &cx.settings.bindings);
        let [left, right] = cx.controls.sticks.map(|stick| stick.as_dvec2());
        self.heading += (axis(Action::TurnLeft, Action::TurnRight) - right.x) * TURN_SPEED * seconds;
        // Cubing leaves a drag that is nearly level to turn alone.
        let forward =
            axis(Action::Forward, Action::Back) + left.y + f64::from(self.dragged / FULL_DRAG).powi(3);
        let ahead = direction(self.heading);
        let sideways = axis(Action::StepRight, Action::StepLeft) + left.x;
        let wanted = (ahead * forward - ahead.perp() * sideways).clamp_length_max(1.0) * WALK_SPEED;
        for _ in 0..self.ticker.advance(seconds) {
            self.before = self.body.position;
            self.body.advance(&self.maze, wanted);
        }
    }

    pub fn advice(cx: &Context) -> String {
        let [w, a, s, d] = [Action::Forward, Action::StepLeft, Action::Back, Action::StepRight]
            .map(|action| cx.key_for(action));
        match cx.controls.device {
            Device::Touch => "Drag sideways to turn, and up or down to walk.".to_owned(),
            Device::Pad => "The sticks walk and turn.".to_owned(),
            Device::Keyboard => format!("Walk with {w} {a} {s} {d}, and drag to turn."),
        }
    }
}
