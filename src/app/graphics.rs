//! The renderer, the theme that it uses, and how the world is looked at.

use figures::Moment;
use maze::Maze;
use render::{BakePolicy, Camera, Clock, Frame, Redraw, Renderer, Scene};
use settings::Settings;
use theme::{THEME_NAMES, Theme};

use crate::render_scale::AutomaticScale;
use crate::turbo_roll::TurboRoll;
use crate::{Profiler, Workers};

/// The depth reached changes with every frame, and is held for so many seconds so that it can be read.
const READING_TIME: f64 = 0.25;

pub struct Graphics {
    /// Those of the topmost run, or with no run open those of the menus.
    pub view: ViewOptions,
    /// The options that open runs have covered. The first are the menus', from which every run starts.
    covered_views: Vec<ViewOptions>,
    turbo_roll: TurboRoll,
    pub renderer: Renderer,
    pub workers: Workers,
    pub profiler: Profiler,
    /// The last frame had other textures than its own, which are still being baked.
    pub has_stand_in: bool,
    /// Seconds since the start, for whatever moves on a screen that keeps no time of its own.
    pub time: f64,
    /// The most reflections on any sight line, and the time at which that was noted.
    reached: (u32, f64),
    /// The side of a control that a finger can hit, in points.
    pub finger: f32,
    pub(super) automatic_scale: AutomaticScale,
    /// The built-in themes, then the user's own.
    themes: Vec<Theme>,
    /// The place in `themes` of the one in the settings.
    preferred_theme: Option<usize>,
}

/// How the world is looked at just now. Each run has its own, which start from the settings and are not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewOptions {
    pub normal_depth: u32,
    pub turbo_depth: u32,
    pub turbo: bool,
    pub torch: bool,
    pub map: bool,
    /// Places in the list of themes. One that the user picked outranks the settings, and they the level's.
    picked_theme: Option<usize>,
    level_theme: usize,
}

/// What decides how bright the world is as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lighting {
    theme: usize,
    torch: bool,
    has_reflections: bool,
}

impl ViewOptions {
    pub fn depth(self) -> u32 {
        if self.turbo { self.turbo_depth } else { self.normal_depth }
    }

    pub fn step_depth(&mut self, step: i32) {
        let depth = if self.turbo { &mut self.turbo_depth } else { &mut self.normal_depth };
        *depth = Settings::step_depth(*depth, step);
    }
}

impl Graphics {
    /// `depth` and `theme` outrank the settings.
    pub(super) fn new(
        settings: &Settings,
        depth: Option<u32>,
        theme: Option<Theme>,
        clock: Option<Clock>,
        baking: BakePolicy,
    ) -> Graphics {
        let themes: Vec<Theme> = THEME_NAMES.into_iter().filter_map(Theme::built_in).collect();
        let normal_depth = depth.unwrap_or(settings.depth);
        let turbo_depth = settings.turbo_depth;
        let mut graphics = Graphics {
            view: ViewOptions {
                normal_depth,
                turbo_depth,
                turbo: false,
                torch: false,
                map: false,
                picked_theme: None,
                level_theme: 0,
            },
            covered_views: Vec::new(),
            turbo_roll: TurboRoll::default(),
            renderer: Renderer::with_policy(themes[0].clone(), baking),
            workers: Workers::default(),
            profiler: Profiler::new(clock),
            has_stand_in: false,
            time: 0.0,
            reached: (0, f64::MIN),
            finger: ui::ROW,
            automatic_scale: AutomaticScale::default(),
            themes,
            preferred_theme: None,
        };
        // Only frames that run against a clock cannot wait for their textures.
        if clock.is_some() {
            graphics.renderer.bake_ahead(&graphics.themes);
        }
        graphics.prefer_theme(settings.theme);
        if let Some(theme) = theme {
            graphics.pick_theme(theme);
        }
        graphics
    }

    /// Gives a run its own view, with nothing in it of any run before.
    pub(super) fn begin_run(&mut self) {
        self.covered_views.push(self.view);
        self.switch_view(self.covered_views[0]);
    }

    pub fn has_run(&self) -> bool {
        !self.covered_views.is_empty()
    }

    /// Returns to the view that the run covered.
    pub(super) fn end_run(&mut self) {
        if let Some(covered) = self.covered_views.pop() {
            self.switch_view(covered);
        }
    }

    fn switch_view(&mut self, view: ViewOptions) {
        self.view = view;
        self.turbo_roll = TurboRoll::at_rest(view.turbo);
        self.profiler.close();
        self.renderer.cut_to_new_scene();
        self.apply_theme();
    }

    /// The present view and those that it covers, for a change that outlasts the run.
    pub fn all_views(&mut self) -> impl Iterator<Item = &mut ViewOptions> {
        self.covered_views.iter_mut().chain([&mut self.view])
    }

    pub(super) fn lighting(&self) -> Lighting {
        Lighting { theme: self.theme_index(), torch: self.view.torch, has_reflections: self.view.depth() > 0 }
    }

    /// Lets time pass. Returns whether that alone changes the picture.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        self.time += seconds;
        self.turbo_roll.advance(seconds, self.view.turbo)
    }

    /// An empty maze, seen with the user's field of view, depth and reflectance.
    pub fn scene<'a>(&self, maze: &'a Maze, camera: Camera, settings: &Settings) -> Scene<'a> {
        let scene = Scene {
            reflectance: settings.reflectance as f32,
            time: self.time,
            // The profiler is there to show what a whole frame costs.
            redraw: match (self.profiler.is_shown, self.view.turbo) {
                (true, _) => Redraw::Everything,
                (false, true) => Redraw::Refine,
                (false, false) => Redraw::Changes,
            },
            ..Scene::new(maze, Camera { fov: settings.fov, ..camera })
        };
        self.turbo_roll.apply(scene, self.view, settings.reduced_motion)
    }

    /// How to pose the figures of a scene from [`Graphics::scene`].
    pub fn moment(&self) -> Moment {
        Moment::new(self.renderer.theme(), self.time, false)
    }

    pub fn render(&mut self, scene: &Scene, frame: &mut Frame) {
        self.automatic_scale.follow(scene.camera, self.time);
        let deepest =
            self.profiler.render(&mut self.renderer, &mut self.workers, scene, frame).deepest_bounce;
        if self.time >= self.reached.1 + READING_TIME {
            self.reached = (deepest, self.time);
        }
    }

    /// The most reflections on any sight line of a recent frame.
    pub fn depth_reached(&self) -> u32 {
        self.reached.0
    }

    /// Uses the theme that comes round at a level's turn, unless the user has chosen one.
    pub fn set_level_theme(&mut self, turn: u64) {
        self.view.level_theme = (turn % THEME_NAMES.len() as u64) as usize;
        self.apply_theme();
    }

    /// Likewise the theme that a maze names, if it names one.
    pub fn set_maze_theme(&mut self, maze: &Maze) {
        if let Some(turn) = THEME_NAMES.iter().position(|&name| name == maze.decor.theme) {
            self.set_level_theme(turn as u64);
        }
    }

    /// In a run, the change lasts as long as the run.
    pub fn next_theme(&mut self) -> &Theme {
        self.view.picked_theme = Some((self.theme_index() + 1) % self.themes.len());
        self.apply_theme();
        &self.themes[self.theme_index()]
    }

    /// Uses a theme for the rest of the session. One of the user's own joins the round.
    pub fn pick_theme(&mut self, theme: Theme) {
        let picked = self.themes.iter().position(|known| *known == theme).or_else(|| {
            self.themes.truncate(THEME_NAMES.len());
            self.themes.push(theme);
            Some(THEME_NAMES.len())
        });
        self.all_views().for_each(|view| view.picked_theme = picked);
        self.apply_theme();
    }

    /// Follows the theme in the settings, in place of any that was picked.
    pub fn prefer_theme(&mut self, name: Option<&str>) {
        self.preferred_theme = THEME_NAMES.iter().position(|&known| Some(known) == name);
        self.all_views().for_each(|view| view.picked_theme = None);
        self.apply_theme();
    }

    fn theme_index(&self) -> usize {
        self.view.picked_theme.or(self.preferred_theme).unwrap_or(self.view.level_theme)
    }

    fn apply_theme(&mut self) {
        let theme = &self.themes[self.theme_index()];
        if self.renderer.theme() != theme {
            self.renderer.set_theme(theme.clone());
        }
    }
}

/// How far below the middle of a picture its horizon lies, in the units of `width`.
pub fn horizon_drop(width: f32, fov: f64, pitch: f64) -> f32 {
    width / 2.0 * (pitch.to_radians().tan() / (fov / 2.0).to_radians().tan()) as f32
}
