//! A clipping demo whose lines are dragged by hand.

use glam::{DVec2, Vec2, dvec2};

use canvas::Rect;
use render::{Frame, Renderer};
use settings::Action;
use ui::{Drag, GAP, Ui};

use super::page::{Page, plan, small_print};
use super::specimen::Specimen;
use crate::{Context, Demo, DemoKind, Device};

/// How near to a line, in points, a press takes hold of it.
const GRIP: f32 = 26.0;
/// In sides a second, and in widths of the picture a second.
const PUSH_SPEED: f64 = 1.4;
const LINE_SPEED: f32 = 0.25;
const SPHERE_MIN: DVec2 = dvec2(-4.0, -1.4);
const SPHERE_MAX: DVec2 = dvec2(4.0, 4.4);

pub struct ByHand {
    demo: Demo,
    selected: usize,
    drags_line: bool,
}

impl ByHand {
    pub fn new(kind: DemoKind) -> ByHand {
        ByHand { demo: Demo::new(kind), selected: 1, drags_line: false }
    }

    /// Moves the sphere, or turns the key.
    fn push(&mut self, by: DVec2) {
        self.demo.sphere = (self.demo.sphere + by).clamp(SPHERE_MIN, SPHERE_MAX);
        self.demo.turn = (self.demo.turn + by.x * 100.0) % 360.0;
    }

    fn drag(&mut self, stage: Rect, drag: Drag) {
        let Some(x) = drag.pointer.map(|pointer| pointer.x - stage.x) else { return };
        if drag.pressed {
            // Of two lines in one place, the side of the press tells which can move.
            let distance = |line: usize| (self.demo.lines()[line] * stage.w + (line % 2) as f32 - x).abs();
            let nearest = (0..self.demo.lines().len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let held = nearest.filter(|&line| distance(line) < GRIP);
            self.drags_line = held.is_some();
            self.selected = held.unwrap_or(self.selected);
        }
        if drag.held && self.drags_line {
            self.demo.set_line(self.selected, x / stage.w.max(1.0));
        } else if drag.held {
            self.push(drag.motion.as_dvec2() * dvec2(5.0, -5.0) / f64::from(stage.w.max(1.0)));
        }
    }

    fn advice(&self, cx: &Context) -> String {
        let [w, a, s, d] = [Action::Forward, Action::StepLeft, Action::Back, Action::StepRight]
            .map(|action| cx.key_for(action));
        let left = cx.key_for(Action::TurnLeft);
        let right = cx.key_for(Action::TurnRight);
        let (thing, keys) = match self.demo.kind {
            DemoKind::Sphere => ("sphere", format!("{w} {a} {s} {d} move the sphere")),
            DemoKind::Key => ("key", format!("{a} and {d} turn the key")),
        };
        match cx.controls.device {
            Device::Touch => format!("Drag a line, or the {thing}."),
            Device::Pad => format!("The sticks move the {thing} and a line, and X takes the next line."),
            Device::Keyboard => {
                format!(
                    "Drag a line, or the {thing}. {keys}, {left} and {right} move a line, and Tab takes the next."
                )
            }
        }
    }
}

impl Page for ByHand {
    fn draw(&mut self, _: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        self.demo.with_scene(frame.width(), |scene| renderer.render(&scene, frame));
    }

    fn mark(&mut self, ui: &mut Ui, stage: Rect, drag: Drag, _: &Specimen, _: &Context) -> bool {
        self.drag(stage, drag);
        self.demo.annotate(ui, stage, Some(self.selected));
        true
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, _: &mut Specimen, cx: &mut Context) {
        small_print(ui, list, &self.advice(cx));
        if self.demo.kind == DemoKind::Sphere {
            ui.toggle(
                list.row(cx.graphics.finger, GAP),
                "Compare with a circle",
                &mut self.demo.shows_circle,
            );
        }
        let ink = ui.palette.text;
        plan(ui, list, room, |ui, rect| self.demo.draw_plan(ui, rect, ink));
    }

    fn throw_switch(&mut self) {
        self.demo.shows_circle ^= true;
    }

    fn update(&mut self, seconds: f64, _: Vec2, cx: &Context) -> bool {
        let axis = |more: Action, less: Action| cx.controls.axis([more, less], &cx.settings.bindings);
        let walk = dvec2(axis(Action::StepRight, Action::StepLeft), axis(Action::Forward, Action::Back));
        self.push((walk + cx.controls.sticks[0].as_dvec2()) * seconds * PUSH_SPEED);
        let slide = axis(Action::TurnRight, Action::TurnLeft) as f32 + cx.controls.sticks[1].x;
        self.demo
            .set_line(self.selected, self.demo.lines()[self.selected] + slide * seconds as f32 * LINE_SPEED);
        cx.controls.focused
    }

    fn step(&mut self, by: i32, _: &mut Specimen) {
        self.selected = (self.selected as i32 + by).rem_euclid(self.demo.lines().len() as i32) as usize;
    }

    fn status(&self, _: &Specimen) -> Option<String> {
        Some(format!("{:.3?}", self.demo.lines()))
    }
}
