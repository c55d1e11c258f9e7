//! The laboratory: what each reflection costs and buys, what a frame is made of, and how portals work.
//!
//! It is one book of pages. The first six study a [`Specimen`], which is the view from where the player stood,
//! and the rest are demos with scenes of their own. A run waits beneath, untouched.

mod by_hand;
mod compare;
mod dock;
mod endings;
mod in_place;
mod page;
mod ray;
mod recursion;
mod remedy;
mod specimen;
mod sweep;
mod topic;
mod views;
mod walker;

pub use topic::Topic;

use glam::{Vec2, vec2};

use canvas::{Icon, Rect};
use figures::props;
use maze::{MazeOptions, generate};
use render::{Camera, Frame, MAX_PITCH, Pass, Scene};
use settings::{Action, Key, Settings};
use ui::{GAP, Palette, Ui};

use super::ControlList;
use crate::input::nav_of;
use crate::{Context, DemoKind, Graphics, Input, Screen, World};
use by_hand::ByHand;
use compare::Compare;
use dock::Dock;
use in_place::InPlace;
use page::{Page, sentence};
use ray::RayPage;
use recursion::CellByCell;
use specimen::Specimen;
use sweep::Sweep;
use views::View;

/// Degrees a second.
const TURN_SPEED: f64 = 70.0;
/// A demo's picture that was wider than this would show too little height.
const WIDEST_DEMO: f32 = 2.2;

pub struct Laboratory {
    specimen: Specimen,
    topic: Topic,
    /// In the order of the topics. Each keeps its state while another is open.
    pages: [Box<dyn Page>; Topic::ALL.len()],
    dock: Dock,
    /// Where a demo's picture goes, in shares of the window.
    stage: Rect,
    demo: Frame,
    is_changing: bool,
    is_new: bool,
}

impl Laboratory {
    pub fn new(scene: &Scene, topic: Topic, cx: &Context) -> Laboratory {
        let graphics = &cx.graphics;
        let pages = Topic::ALL.map(|topic| -> Box<dyn Page> {
            match topic {
                Topic::Sweep => Box::new(Sweep::new(
                    cx.host.clock,
                    graphics.profiler.overhead(),
                    graphics.workers.count(),
                )),
                Topic::Wipe => Box::new(Compare::new(scene.depth)),
                Topic::Ray => Box::<RayPage>::default(),
                Topic::Bounces => Box::new(View::new(Pass::Bounces)),
                Topic::Spans => Box::new(View::new(Pass::Spans)),
                Topic::Recursion => Box::<CellByCell>::default(),
                Topic::Sphere => Box::new(ByHand::new(DemoKind::Sphere)),
                Topic::Opening => Box::new(InPlace::new(DemoKind::Sphere)),
                Topic::Key => Box::new(ByHand::new(DemoKind::Key)),
                Topic::Mirror => Box::new(InPlace::new(DemoKind::Key)),
            }
        });
        Laboratory {
            specimen: Specimen::new(scene),
            topic,
            pages,
            dock: Dock::default(),
            stage: Rect::new(0.0, 0.0, 1.0, 1.0),
            demo: Frame::default(),
            is_changing: false,
            is_new: true,
        }
    }

    /// For when no run is open.
    pub fn in_a_new_maze(cx: &mut Context) -> Laboratory {
        let options = MazeOptions { seed: cx.host.fresh_seed(), ..MazeOptions::default() };
        let maze = generate(&options).expect("the default maze is within the limits");
        let scene = cx.graphics.scene(&maze, Camera::at_start(&maze), &cx.settings);
        let objects = &props::still_life(&maze, scene.camera, cx.settings.show_body, cx.graphics.moment());
        Laboratory::new(&Scene { objects, ..scene }, Topic::Sweep, cx)
    }

    /// Lets the page take the pointer and mark the picture. A drag that it leaves turns the view.
    fn over_the_picture(&mut self, ui: &mut Ui, picture: Rect, cx: &Context) {
        let bounds = ui.bounds();
        let stage = picture.centred(picture.h * WIDEST_DEMO, picture.h);
        self.stage = Rect::new(stage.x / bounds.w, 0.0, stage.w / bounds.w, stage.h / bounds.h);
        let [picture, area] = if self.topic.is_demo() { [stage; 2] } else { [picture, bounds] };
        let drag = ui.drag_area(area);
        let clip = ui.narrow_clip(area);
        let is_taken = self.pages[self.topic as usize].mark(ui, picture, drag, &self.specimen, cx);
        ui.set_clip(clip);
        if drag.held && !is_taken {
            self.specimen
                .look(drag.motion.as_dvec2() * cx.settings.fov_in(bounds.w, bounds.h) / f64::from(bounds.w));
        }
    }

    fn pager(&mut self, ui: &mut Ui, mut bar: Rect) {
        let on = bar.cut_right(bar.h);
        let back = bar.cut_left(bar.h);
        for (rect, icon, by) in [(on, Icon::Right, 1), (back, Icon::Left, -1)] {
            if ui.icon_button(rect, icon, false) {
                self.topic = self.topic.turned(by);
                ui.reset_scroll();
            }
        }
        let place = format_args!("{} of {}", self.topic as usize + 1, Topic::ALL.len());
        ui.text_in(bar, ui.palette.body().bold().centred(), place);
    }
}

/// The settings that every page of the specimen has.
fn mirror_controls(ui: &mut Ui, list: &mut Rect, specimen: &mut Specimen, cx: &mut Context) {
    let row = cx.graphics.finger;
    let percent = specimen.reflectance * 100.0;
    let shown = format_args!("{percent:.1}%");
    ui.slider(
        list.row(row, GAP / 2.0),
        "Reflectance",
        &mut specimen.reflectance,
        Settings::REFLECTANCE,
        0.005,
        shown,
    );
    ui.toggle(list.row(row, GAP / 2.0), "Turbo's polish", &mut specimen.polished);
    let mut is_shown = cx.graphics.profiler.is_shown;
    if cx.graphics.has_run() && ui.toggle(list.cut_top(row), "Frame times in play", &mut is_shown) {
        cx.graphics.profiler.toggle();
    }
}

impl Screen for Laboratory {
    fn name(&self) -> &'static str {
        "laboratory"
    }

    /// Depth 0 is far darker than any other.
    fn page(&self) -> usize {
        let Specimen { depth, polished, .. } = self.specimen;
        (self.topic as usize) << 2 | usize::from(depth == 0) << 1 | usize::from(polished)
    }

    fn controls(&self) -> ControlList {
        ControlList::of_laboratory()
    }

    fn world(&self) -> World {
        World::Own
    }

    fn is_measuring(&self) -> bool {
        !self.topic.is_demo()
    }

    fn draw_world(&mut self, frame: &mut Frame, graphics: &mut Graphics, settings: &Settings) {
        let page = &mut self.pages[self.topic as usize];
        let renderer = &mut graphics.renderer;
        if !self.topic.is_demo() {
            self.specimen.study(renderer, frame);
            return page.draw(&mut self.specimen, renderer, frame);
        }
        let width = frame.width();
        let [left, right] = [self.stage.x, self.stage.right()]
            .map(|share| ((share * width as f32).round() as usize).min(width));
        self.demo.resize(right - left, (self.stage.h * frame.height() as f32).round() as usize);
        frame.fill(Palette::new(settings.light_interface).backdrop.0);
        if !self.demo.pixels().is_empty() {
            page.draw(&mut self.specimen, renderer, &mut self.demo);
            frame.paste(&self.demo, left);
        }
    }

    fn interface(&mut self, ui: &mut Ui, cx: &mut Context) {
        let bounds = ui.bounds();
        if std::mem::take(&mut self.is_new) {
            let places = self.dock.places(bounds, cx);
            // It is a demo's picture that teaches, so a panel that would hide it starts folded.
            self.dock.is_folded = places.is_cramped && self.topic.is_demo();
            // Depth shows at the horizon, which a panel below would all but hide.
            if places.is_upright {
                self.specimen.camera.pitch = -MAX_PITCH;
            }
        }
        let places = self.dock.places(bounds, cx);
        self.over_the_picture(ui, places.picture, cx);
        let bar = self.dock.frame(ui, places, cx);
        self.pager(ui, bar);
        let Laboratory { specimen, topic, pages, dock, .. } = self;
        dock.contents(ui, places, |ui, list| {
            let top = list.y;
            ui.text_in(
                list.row(22.0, 4.0),
                ui.palette.body().bold().coloured(ui.palette.accent),
                topic.name(),
            );
            if !topic.introduction().is_empty() {
                sentence(ui, list, 0.0, topic.introduction());
            }
            pages[*topic as usize].show(ui, list, places.room - (list.y - top), specimen, cx);
            if !topic.is_demo() {
                mirror_controls(ui, list, specimen, cx);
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
        let stick = cx.controls.sticks[1];
        let push = vec2(axis(Action::StepRight, Action::StepLeft), axis(Action::Back, Action::Forward))
            + stick * vec2(1.0, -1.0);
        let mut look =
            vec2(axis(Action::TurnLeft, Action::TurnRight), axis(Action::LookUp, Action::LookDown));
        if !matches!(self.topic, Topic::Wipe | Topic::Ray) {
            look += stick * vec2(-1.0, 1.0);
        }
        if !self.topic.is_demo() {
            self.specimen.look(look.as_dvec2() * TURN_SPEED * seconds);
        }
        let is_moving = self.pages[self.topic as usize].update(seconds, push, cx);
        self.is_changing = is_moving || look != Vec2::ZERO || push != Vec2::ZERO;
        cx.controls.keyboard.forget_taps();
    }

    fn is_animated(&self, _: &Context) -> bool {
        self.is_changing || self.pages[self.topic as usize].is_at_work()
    }

    /// In a demo the arrows and the left stick walk.
    fn is_navigable(&self) -> bool {
        !self.topic.is_demo()
    }

    fn input(&mut self, input: &Input, _: &mut Context) -> bool {
        let Input::Key { key, down: true, repeat: false, .. } = input else { return false };
        let page = &mut self.pages[self.topic as usize];
        match key {
            Key::Space | Key::PadRightBumper => self.topic = self.topic.turned(1),
            Key::Backspace | Key::PadLeftBumper => self.topic = self.topic.turned(-1),
            Key::Tab | Key::PadWest if self.topic.is_demo() => page.step(1, &mut self.specimen),
            Key::Enter | Key::PadSouth if self.topic.is_demo() => page.throw_switch(),
            _ => return false,
        }
        true
    }

    fn action(&mut self, action: Action, cx: &mut Context) {
        let page = &mut self.pages[self.topic as usize];
        match action {
            Action::Shallower => page.step(-1, &mut self.specimen),
            Action::Deeper => page.step(1, &mut self.specimen),
            Action::NextTheme => {
                cx.next_theme();
                self.specimen.revision += 1;
            }
            _ => match Topic::opened_by(action).map(|first| self.topic.after_key_of(first)) {
                Some(Some(topic)) => self.topic = topic,
                Some(None) => cx.screens.pop(),
                None => {}
            },
        }
    }

    fn status_text(&self) -> Option<String> {
        self.pages[self.topic as usize].status(&self.specimen)
    }
}
