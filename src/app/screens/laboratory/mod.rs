//! The depth laboratory: what each reflection costs and what it buys, in the view from where you stand.
//!
//! The run waits beneath it, untouched. Each page has a file, and all study one [`Specimen`].

mod compare;
mod ray;
mod remedy;
mod specimen;
mod sweep;

use glam::{Vec2, vec2};

use canvas::Rect;
use render::{Frame, MAX_DEPTH, MAX_PITCH, Scene};
use settings::{Action, Settings};
use ui::{Drag, GAP, Ui};

use super::dock::{Dock, Places};
use crate::input::nav_of;
use crate::{Context, Graphics, Screen, World, horizon_drop};
use compare::Compare;
use ray::RayPage;
use specimen::Specimen;
use sweep::Sweep;

/// Degrees, and shares of the window, a second.
const TURN_SPEED: f64 = 70.0;
const POINTER_SPEED: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Sweep,
    Compare,
    Ray,
}

pub struct Laboratory {
    specimen: Specimen,
    page: Page,
    sweep: Sweep,
    compare: Compare,
    ray: RayPage,
    dock: Dock,
    is_steered: bool,
    is_new: bool,
}

impl Laboratory {
    pub fn new(scene: &Scene, cx: &Context) -> Laboratory {
        Laboratory {
            specimen: Specimen::new(scene),
            page: Page::Sweep,
            sweep: Sweep::new(cx.host.clock, cx.graphics.profiler.overhead(), cx.graphics.workers.count()),
            compare: Compare::new(scene.depth),
            ray: RayPage::default(),
            dock: Dock::default(),
            is_steered: false,
            is_new: true,
        }
    }

    /// Lets the page take the pointer and mark the picture. A drag that it leaves turns the view.
    fn over_the_picture(&mut self, ui: &mut Ui, places: Places, cx: &Context) {
        let bounds = ui.bounds();
        let drag = ui.drag_area(bounds);
        let horizon = bounds.h / 2.0
            + horizon_drop(bounds.w, cx.settings.fov_in(bounds.w, bounds.h), self.specimen.camera.pitch);
        let is_taken = match self.page {
            Page::Sweep => self.sweep.mark(ui, places.picture, &self.specimen),
            Page::Compare => self.compare.mark(ui, places.picture, drag, &self.specimen, cx.graphics.finger),
            Page::Ray => self.ray.mark(ui, places.picture, drag, horizon),
        };
        if let (false, Drag { held: true, motion, .. }) = (is_taken, drag) {
            self.specimen
                .look(motion.as_dvec2() * cx.settings.fov_in(bounds.w, bounds.h) / f64::from(bounds.w));
        }
    }
}

impl Screen for Laboratory {
    fn name(&self) -> &'static str {
        "laboratory"
    }

    /// Depth 0 is far darker than any other.
    fn page(&self) -> usize {
        let Specimen { depth, polished, .. } = self.specimen;
        (self.page as usize) << 2 | usize::from(depth == 0) << 1 | usize::from(polished)
    }

    fn world(&self) -> World {
        World::Own
    }

    fn is_measuring(&self) -> bool {
        true
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, _: &Settings) {
        let specimen = &mut self.specimen;
        let renderer = &mut graphics.renderer;
        if specimen.study(renderer, frame) {
            self.sweep.restart();
        }
        match self.page {
            Page::Sweep => self.sweep.draw(specimen, renderer, frame),
            Page::Compare => self.compare.draw(specimen, renderer, frame),
            Page::Ray => self.ray.draw(specimen, renderer, frame),
        }
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let places = self.dock.places(ui.bounds(), cx);
        // Depth shows at the horizon, which a panel below would all but hide.
        if std::mem::take(&mut self.is_new) && places.is_upright {
            self.specimen.camera.pitch = -MAX_PITCH;
        }
        self.over_the_picture(ui, places, cx);
        let tabs = self.dock.frame(ui, places, cx).columns::<3>(GAP / 2.0);
        let pages = [(Page::Sweep, "Sweep"), (Page::Compare, "Wipe"), (Page::Ray, "Ray")];
        for (rect, (page, name)) in tabs.into_iter().zip(pages) {
            if ui.tab(rect, name, self.page == page) {
                self.page = page;
                self.dock.is_folded = false;
                ui.reset_scroll();
            }
        }
        let Laboratory { specimen, page, sweep, compare, ray, dock, .. } = self;
        dock.contents(ui, places, |ui, list| {
            let row = cx.graphics.finger;
            match page {
                Page::Sweep => sweep.show(ui, list, places.room, specimen, cx),
                Page::Compare => compare.show(ui, list, specimen, row),
                Page::Ray => ray.show(ui, list, places.room, specimen, row),
            }
            let rect = list.row(row, GAP / 2.0);
            let shown = specimen.reflectance * 100.0;
            let shown = format_args!("{shown:.1}%");
            ui.slider(rect, "Reflectance", &mut specimen.reflectance, Settings::REFLECTANCE, 0.005, shown);
            ui.toggle(list.row(row, GAP / 2.0), "Turbo's polish", &mut specimen.polished);
            let mut is_shown = cx.graphics.profiler.is_shown;
            if ui.toggle(list.cut_top(row), "Profiler in play", &mut is_shown) {
                cx.graphics.profiler.toggle();
            }
        });
    }

    fn update(&mut self, seconds: f64, cx: &mut Context) {
        // The arrows and the left stick are the panel's.
        let is_held = |action| {
            let mut keys = cx.settings.bindings.triggers(action).filter(|&key| nav_of(key, false).is_none());
            f32::from(keys.any(|key| cx.controls.keyboard.is_down_or_tapped(key)))
        };
        let axis = |more, less| is_held(more) - is_held(less);
        let mut look =
            vec2(axis(Action::TurnLeft, Action::TurnRight), axis(Action::LookUp, Action::LookDown));
        let stick = cx.controls.sticks[1];
        let push = vec2(axis(Action::StepRight, Action::StepLeft), axis(Action::Back, Action::Forward))
            + stick * vec2(1.0, -1.0);
        match self.page {
            Page::Sweep => look += stick * vec2(-1.0, 1.0),
            Page::Compare => self.compare.slide(push.x * POINTER_SPEED * seconds as f32),
            Page::Ray => self.ray.slide(push * POINTER_SPEED / 2.0 * seconds as f32),
        }
        self.specimen.look(look.as_dvec2() * TURN_SPEED * seconds);
        self.is_steered = look != Vec2::ZERO || push != Vec2::ZERO;
        self.sweep.wait(seconds);
        cx.controls.keyboard.forget_taps();
    }

    fn is_animated(&self, _: &Context) -> bool {
        self.is_steered || self.page == Page::Sweep && !self.sweep.is_done()
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Laboratory => cx.screens.pop(),
            Action::Shallower | Action::Deeper => {
                let step = if action == Action::Deeper { 1 } else { -1 };
                self.specimen.depth = Settings::step_depth(self.specimen.depth, step);
            }
            _ => {}
        }
    }

    fn status_text(&self) -> Option<String> {
        match self.page {
            Page::Sweep => self.sweep.advice(&self.specimen).map(|advice| advice.to_string()),
            Page::Compare => Some(self.compare.summary(&self.specimen)),
            Page::Ray => self.ray.summary(),
        }
    }
}

/// Sets a depth in the steps of the keys that change it.
fn depth_slider(ui: &mut Ui, rect: Rect, label: &str, depth: &mut u32) {
    let depths = || {
        std::iter::successors(Some(0), |&depth| (depth < MAX_DEPTH).then(|| Settings::step_depth(depth, 1)))
    };
    let mut place = depths().take_while(|step| step < depth).count() as f64;
    if ui.slider(rect, label, &mut place, 0.0..=(depths().count() - 1) as f64, 1.0, *depth) {
        *depth = depths().nth(place as usize).unwrap_or(MAX_DEPTH);
    }
}

/// Draws a paragraph that has room for at least so many lines, so that what follows keeps its place.
fn sentence(ui: &mut Ui, list: &mut Rect, lines: f32, text: &str) {
    let style = ui.palette.note().coloured(ui.palette.text);
    let height = ui.paragraph(*list, style, text);
    list.row(height.max(lines * style.line_height()), GAP);
}
