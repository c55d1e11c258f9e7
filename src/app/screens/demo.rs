//! The screen on which a clipping demo is played with. The maze waits beneath it, untouched.

use glam::{DVec2, dvec2};

use crate::app::{Action, Context, Demo, DemoKind, Graphics, Input, Key, Screen, Settings, World};
use crate::canvas::{Frame, Icon, Rect};
use crate::render::Scene;
use crate::ui::{GAP, ROW, Ui};

/// How near to a line, in points, a press takes hold of it.
const GRIP: f32 = 24.0;
/// In sides a second, and in widths of the window a second.
const PUSH_SPEED: f64 = 1.4;
const LINE_SPEED: f32 = 0.25;
const SPHERE_ROOM: [DVec2; 2] = [dvec2(-4.0, -1.4), dvec2(4.0, 4.4)];

pub struct DemoScreen {
    demo: Demo,
    selected: usize,
    drags_line: bool,
}

impl DemoScreen {
    pub fn new(kind: DemoKind) -> DemoScreen {
        DemoScreen { demo: Demo::new(kind), selected: 1, drags_line: false }
    }

    fn own_action(&self) -> Action {
        if self.demo.kind == DemoKind::Sphere { Action::SphereDemo } else { Action::KeyDemo }
    }

    /// Moves the sphere, or turns the key.
    fn push(&mut self, by: DVec2) {
        self.demo.sphere = (self.demo.sphere + by).clamp(SPHERE_ROOM[0], SPHERE_ROOM[1]);
        self.demo.turn = (self.demo.turn + by.x * 100.0) % 360.0;
    }

    fn drag(&mut self, ui: &mut Ui) {
        let bounds = ui.bounds();
        let drag = ui.drag_area(bounds);
        let Some(pointer) = drag.pointer else { return };
        if drag.pressed {
            // Of two lines in one place, the side of the press tells which can move.
            let distance =
                |line: usize| (self.demo.lines()[line] * bounds.w + (line % 2) as f32 - pointer.x).abs();
            let nearest = (0..self.demo.lines().len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let held = nearest.filter(|&line| distance(line) < GRIP);
            (self.drags_line, self.selected) = (held.is_some(), held.unwrap_or(self.selected));
        }
        if drag.held && self.drags_line {
            self.demo.set_line(self.selected, pointer.x / bounds.w);
        } else if drag.held {
            self.push(drag.motion.as_dvec2() * dvec2(5.0, -5.0) / f64::from(bounds.w));
        }
    }

    fn explain(&self, ui: &mut Ui, cx: &Context) {
        let (title, text) = match self.demo.kind {
            DemoKind::Sphere => (
                "Sphere clipping",
                "A portal shows only a span of columns; the rest is ghosted here. Away from the middle, a sphere's true image is an ellipse.",
            ),
            DemoKind::Key => (
                "Key clipping and mirror",
                "The key and its reflection are one model, each clipped to its own span. The image turns the other way.",
            ),
        };
        let (palette, bounds) = (cx.settings.palette(), ui.bounds());
        let width = (bounds.w - 3.0 * 14.0 - 2.0 * ROW - GAP).min(470.0);
        let height = ui.paragraph_height(width - 28.0, palette.note(), text);
        let plate = Rect::new(14.0, 14.0, width, height + 52.0);
        ui.plate(plate, 10.0);
        let mut inner = plate.inset_by(14.0, 10.0);
        ui.text_in(inner.cut_top(30.0), palette.body().bold(), title);
        ui.paragraph(inner, palette.note(), text);

        let key = |action: Action| cx.key_for(action);
        let (left, right) = (key(Action::StepLeft), key(Action::StepRight));
        let mut bar = bounds.inset(14.0).cut_bottom(58.0);
        ui.plate(bar, 10.0);
        bar = bar.inset_by(14.0, 6.0);
        let style = palette.note().centred();
        let (first, turn_left, turn_right) =
            (bar.cut_top(23.0), key(Action::TurnLeft), key(Action::TurnRight));
        ui.text_in(first, style, format_args!("Drag a line, or move it with {turn_left} and {turn_right}  ·  Tab: next line  ·  {}: back to the maze", key(self.own_action())));
        match self.demo.kind {
            DemoKind::Sphere => ui.text_in(
                bar,
                style,
                format_args!(
                    "Drag the sphere, or move it with {} {left} {} {right}  ·  Enter: naive circle",
                    key(Action::Forward),
                    key(Action::Back)
                ),
            ),
            DemoKind::Key => {
                ui.text_in(bar, style, format_args!("Drag the key, or turn it with {left} and {right}"))
            }
        };
    }
}

impl Screen for DemoScreen {
    fn name(&self) -> &'static str {
        if self.demo.kind == DemoKind::Sphere { "sphere-demo" } else { "key-demo" }
    }

    fn world(&self) -> World {
        World::Own
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, _: &Settings) {
        self.demo.with_scene(frame.width(), |scene: Scene| graphics.renderer.render(&scene, frame));
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.drag(ui);
        self.demo.annotate(ui, Some(self.selected));
        self.explain(ui, cx);
        let mut room = ui.bounds().inset(14.0);
        let mut bar = room.row(ROW, GAP);
        if ui.icon_button(bar.cut_right(ROW), Icon::Play, false) {
            cx.screens.pop();
        }
        if self.demo.kind == DemoKind::Sphere {
            bar.cut_right(GAP);
            self.demo.shows_circle ^= ui.icon_button(bar.cut_right(ROW), Icon::Hint, self.demo.shows_circle);
            let plan = room.cut_right(170.0).cut_top(140.0);
            if room.w > 500.0 {
                ui.plate(plan, 10.0);
                self.demo.draw_plan(ui, plan.inset(6.0), cx.settings.palette().text);
            }
        }
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        let axis = |more: Action, less: Action| cx.controls.axis([more, less], &cx.settings.bindings);
        let walk = dvec2(axis(Action::StepRight, Action::StepLeft), axis(Action::Forward, Action::Back));
        self.push((walk + cx.controls.sticks[0].as_dvec2()) * seconds * PUSH_SPEED);
        let slide = (axis(Action::TurnRight, Action::TurnLeft) as f32 + cx.controls.sticks[1].x)
            * seconds as f32
            * LINE_SPEED;
        self.demo.set_line(self.selected, self.demo.lines()[self.selected] + slide);
        cx.controls.keyboard.forget_taps();
    }

    fn is_animated(&self, cx: &Context) -> bool {
        cx.controls.focused
    }

    fn is_navigable(&self) -> bool {
        false
    }

    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        let Input::Key { key, down: true, repeat: false, .. } = input else { return false };
        match key {
            Key::Tab | Key::PadWest => self.selected = (self.selected + 1) % self.demo.lines().len(),
            Key::Enter | Key::PadSouth => self.demo.shows_circle ^= true,
            _ => return false,
        }
        true
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match action {
            _ if action == self.own_action() => cx.screens.pop(),
            Action::SphereDemo => cx.screens.replace(DemoScreen::new(DemoKind::Sphere)),
            Action::KeyDemo => cx.screens.replace(DemoScreen::new(DemoKind::Key)),
            Action::NextTheme => cx.next_theme(),
            _ => {}
        }
    }
}
