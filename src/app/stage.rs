//! Turns a game into a scene, with all that the rules know nothing of: sparks, handprints, the
//! hint's trail, head bob and shake. Its lists are bounded and keep their memory.

use std::f64::consts::PI;

use glam::{DVec2, Vec3};

use super::{Context, props};
use crate::canvas::Frame;
use crate::game::{Event, Game, Pose};
use crate::lattice::{Cell, direction, heading_of};
use crate::render::{Camera, Figure, Handprint, Mark, MarkShape, Prop, Scene, Seen, key_colour};

const MOST_HANDPRINTS: usize = 24;
const MOST_BURSTS: usize = 8;
const TRAIL_CELLS: usize = 40;
const BURST_SECONDS: f64 = 1.4;
const STEP_LENGTH: f64 = 0.62;

#[derive(Clone, Debug)]
pub struct Stage {
    pub props: Vec<Prop>,
    pub marks: Vec<Mark>,
    handprints: Vec<Handprint>,
    bursts: Vec<Burst>,
    camera: Camera,
    /// Seconds of play shown, which stand still in a pause.
    time: f64,
    shake: f64,
    flash: f32,
}

#[derive(Clone, Copy, Debug)]
struct Burst {
    position: DVec2,
    colour: Vec3,
    born: f64,
}

impl Default for Stage {
    fn default() -> Stage {
        Stage {
            props: Vec::with_capacity(128),
            marks: Vec::with_capacity(4 * TRAIL_CELLS),
            handprints: Vec::with_capacity(MOST_HANDPRINTS),
            bursts: Vec::with_capacity(MOST_BURSTS),
            camera: Camera::new(DVec2::ZERO, 0.0),
            time: 0.0,
            shake: 0.0,
            flash: 0.0,
        }
    }
}

impl Stage {
    pub fn advance(&mut self, seconds: f64) {
        self.time += seconds;
        self.shake = (self.shake - seconds * 3.2).max(0.0);
        self.flash = (self.flash - seconds as f32 * 2.2).max(0.0);
        self.bursts.retain(|burst| self.time - burst.born < BURST_SECONDS);
    }

    /// Shows what happened in the game's last tick.
    pub fn react(&mut self, game: &Game) {
        for event in game.events() {
            match *event {
                Event::Bump(bump) => {
                    self.shake(0.45 + 0.55 * f64::from(bump.strength));
                    if bump.mirror {
                        // No two at quite the same height.
                        let height = 0.8 + 0.035 * (game.bumps() * 3 % 5) as f32;
                        let along = bump.along.clamp(0.2, 0.8);
                        let print = Handprint { cell: bump.cell, side: bump.side, along, height };
                        push_bounded(&mut self.handprints, print, MOST_HANDPRINTS);
                    }
                }
                Event::Pickup { key, cell } => {
                    self.burst(cell.centre(), key_colour(key as u8));
                    self.flash = 1.0;
                }
                Event::GateOpened | Event::Won => {
                    let gate = game.maze().gate.map(Cell::centre);
                    gate.into_iter().for_each(|gate| self.burst(gate, Vec3::new(0.25, 1.0, 0.4)));
                }
                _ => {}
            }
        }
    }

    pub fn burst(&mut self, position: DVec2, colour: Vec3) {
        push_bounded(&mut self.bursts, Burst { position, colour, born: self.time }, MOST_BURSTS);
    }

    /// Draws the camera back along its line of sight. Follows [`Stage::arrange`].
    pub fn pull_back(&mut self, distance: f64) {
        self.camera.position -= direction(self.camera.heading) * distance;
    }

    /// Jolts the camera, by up to 1.
    pub fn shake(&mut self, strength: f64) {
        self.shake = self.shake.max(strength);
    }

    /// How much of a pickup's flash is left, from 0 to 1.
    pub fn flash(&self) -> f32 {
        self.flash
    }

    /// Sets out the props, the marks and the camera. More can be added before [`Stage::scene`].
    pub fn arrange(&mut self, game: &Game, pose: Pose, blend: f64, cx: &Context) {
        let (stride, pace) = (game.stride(blend), game.pace());
        self.camera = Camera::new(pose.position, pose.heading);
        if !cx.settings.reduced_motion {
            let jolt = self.shake * self.shake;
            let bob = (stride / STEP_LENGTH * 2.0 * PI).cos() * -0.007 * f64::from(pace);
            self.camera.lift = (bob + jolt * 0.016 * (self.time * 47.0).sin()) as f32;
            self.camera.heading += jolt * 0.7 * (self.time * 61.0).sin();
        }

        self.props.clear();
        self.props.extend(props::of_game(game));
        let seen = if cx.settings.show_body { Seen::InMirrors } else { Seen::Never };
        let figure = Figure::Player { stride: stride as f32, pace };
        self.props.push(Prop { figure, position: pose.position, heading: pose.heading, seen });
        self.props.extend(self.bursts.iter().map(|burst| {
            let age = ((self.time - burst.born) / BURST_SECONDS) as f32;
            Prop::new(Figure::Sparks { age, height: 0.7, colour: burst.colour }, burst.position, 0.0)
        }));

        self.marks.clear();
        if game.hint_glow() > 0.0 {
            self.lay_trail(game, cx.settings.reduced_motion);
        }
    }

    pub fn scene<'a>(&'a self, game: &'a Game, cx: &Context) -> Scene<'a> {
        Scene {
            time: self.time,
            torch: cx.view.torch,
            props: &self.props,
            marks: &self.marks,
            handprints: &self.handprints,
            ..cx.scene(game.maze(), self.camera)
        }
    }

    pub fn draw(&self, game: &Game, frame: &mut Frame, cx: &mut Context) {
        cx.render(&self.scene(game, cx), frame);
    }

    /// An arrow in each cell and a ring at the goal, with a pulse that runs the way to go.
    fn lay_trail(&mut self, game: &Game, steady: bool) {
        let mut route = game.route().take(TRAIL_CELLS + 1).peekable();
        for step in 0..TRAIL_CELLS {
            let Some(cell) = route.next() else { break };
            let pulse = if steady { 0.0 } else { (self.time * 6.0 - step as f64 * 0.9).sin() as f32 };
            let colour = Vec3::new(0.35, 1.0, 0.8) * game.hint_glow() * (2.2 + 0.8 * pulse);
            let (shape, heading) = match route.peek() {
                Some(next) => (MarkShape::Arrow, heading_of(next.centre() - cell.centre())),
                None => (MarkShape::Ring, 0.0),
            };
            self.marks.push(Mark { shape, position: cell.centre(), heading, colour });
        }
    }
}

fn push_bounded<T>(list: &mut Vec<T>, item: T, most: usize) {
    if list.len() == most {
        list.remove(0);
    }
    list.push(item);
}
