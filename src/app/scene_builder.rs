//! Turns a game into a scene, with all that the rules know nothing of: sparks, handprints, the
//! hint's trail, head bob and shake. Its lists are bounded and keep their memory.

use std::f64::consts::PI;

use glam::{DVec2, Vec3};

use figures::{Figure, Moment, ORB_COLOUR, Prop, key_colour, outline_last, props};
use game::{Event, Game, Pose, STEP_LENGTH, Touch};
use maze::lattice::{Cell, Side};
use maze::lattice::{direction, heading_of};
use maze::{Beam, Door, Maze, Panel, Source};
use model::{Material, Model, Part, Substance};
use render::{Camera, Handprint, Mark, MarkShape, Objects, Scene, Seen, tint_light};
use settings::Settings;
use theme::Pattern;

use crate::Graphics;
use crate::acting::Acting;
use crate::moving_panes::MovingPanes;
use crate::next_room::NextRoom;

const MOST_HANDPRINTS: usize = 24;
/// The line of light round the player's figure, in a room with ghosts.
const GHOST_RIM: Vec3 = Vec3::new(1.2, 1.7, 2.2);
const GHOST_RIM_WIDTH: f32 = 0.006;
/// Where a key is held: in degrees to the left, and in sides from the body's axis.
const KEY_HAND_BEARING: f64 = 50.0;
const KEY_HAND_REACH: f64 = 0.13;
const MOST_BURSTS: usize = 8;
const TRAIL_CELLS: usize = 40;
/// The floor shows only from about two cells away, so the nearest cells get arrows in the air too.
const FLOATING_ARROWS: usize = 8;
const FLOATING_HEIGHT: f32 = 0.6;
const RING_RADIUS: f32 = 0.15;
const TRAIL_COLOUR: Vec3 = Vec3::new(0.04, 1.0, 0.4);
const GATE_SPARKS: Vec3 = Vec3::new(0.25, 1.0, 0.4);
/// How much of a full shake, and of a full flash, fades in a second.
const SHAKE_FADE: f64 = 3.2;
const FLASH_FADE: f32 = 2.2;
/// How far the eye dips in each step.
const HEAD_BOB: f64 = 0.007;
/// How far a full shake moves the eye, and turns it in degrees.
const SHAKE_LIFT: f64 = 0.016;
const SHAKE_TURN: f64 = 0.7;
const GHOST_COLOUR: Vec3 = Vec3::new(0.3, 0.75, 1.0);
/// A ghost this near would tangle with the player's own reflection.
const GHOST_CLEARANCE: f64 = 0.15;
const BURST_HEIGHT: f32 = 0.7;
const BURST_SECONDS: f64 = 1.4;

#[derive(Clone, Debug)]
pub struct SceneBuilder {
    objects: Objects,
    torch: bool,
    /// That of the theme in which the scene will be drawn.
    pub style: Pattern,
    /// Whether plain mirrors are told from openings even in a maze with no pieces.
    pub is_puzzle: bool,
    pub next_room: Option<NextRoom>,
    acting: Acting,
    pub marks: Vec<Mark>,
    handprints: Vec<Handprint>,
    bursts: Vec<Burst>,
    panes: MovingPanes,
    arrow: Model,
    ring: Model,
    camera: Camera,
    /// Seconds of play shown, which stand still in a pause.
    time: f64,
    shake: f64,
    flash: f32,
}

#[derive(Clone, Copy, Debug)]
struct Burst {
    position: DVec2,
    height: f32,
    colour: Vec3,
    born: f64,
}

impl Default for SceneBuilder {
    fn default() -> SceneBuilder {
        SceneBuilder {
            objects: Objects {
                parts: Vec::with_capacity(2048),
                list: Vec::with_capacity(128),
                lights: Vec::with_capacity(128),
                beams: Vec::with_capacity(512),
                leaves: Vec::with_capacity(32),
            },
            torch: false,
            style: Pattern::default(),
            is_puzzle: false,
            next_room: None,
            acting: Acting::default(),
            marks: Vec::with_capacity(4 * TRAIL_CELLS),
            handprints: Vec::with_capacity(MOST_HANDPRINTS),
            bursts: Vec::with_capacity(MOST_BURSTS),
            panes: MovingPanes::default(),
            arrow: arrow(),
            ring: ring(),
            camera: Camera::new(DVec2::ZERO, 0.0),
            time: 0.0,
            shake: 0.0,
            flash: 0.0,
        }
    }
}

impl SceneBuilder {
    pub fn advance(&mut self, seconds: f64) {
        self.time += seconds;
        self.acting.advance(seconds);
        self.shake = (self.shake - seconds * SHAKE_FADE).max(0.0);
        self.flash = (self.flash - seconds as f32 * FLASH_FADE).max(0.0);
        self.bursts.retain(|burst| self.time - burst.born < BURST_SECONDS);
    }

    /// Shows what happened in the game's last tick. Returns whether the player touched the orb, of which the rules
    /// know nothing.
    pub fn react(&mut self, game: &Game) -> bool {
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
                    self.start_flash(1.0);
                }
                Event::CrystalLit { crystal } => {
                    let crystal = game.maze().crystals[crystal];
                    self.burst(crystal.cell.centre(), tint_light(crystal.colour));
                }
                Event::DoorOpened { .. } | Event::DoorShut { .. } => self.shake(0.5),
                Event::SteppedThrough | Event::Undone => self.start_flash(0.8),
                Event::GateOpened | Event::Touched(Touch::Leave) => {
                    if let Some(gate) = game.maze().gate {
                        self.burst(gate.centre(), GATE_SPARKS);
                    }
                }
                _ => {}
            }
        }
        let touched = self.acting.react(game).then_some(game.maze().orb).flatten();
        touched.inspect(|orb| self.burst(orb.centre(), ORB_COLOUR)).is_some()
    }

    /// One flash must fade before the next, which keeps them under three a second.
    fn start_flash(&mut self, strength: f32) {
        if self.flash == 0.0 {
            self.flash = strength;
        }
    }

    pub fn burst(&mut self, position: DVec2, colour: Vec3) {
        self.burst_at(position, BURST_HEIGHT, colour);
    }

    pub fn burst_at(&mut self, position: DVec2, height: f32, colour: Vec3) {
        push_bounded(&mut self.bursts, Burst { position, height, colour, born: self.time }, MOST_BURSTS);
    }

    /// Draws the camera back along its line of sight. Follows [`SceneBuilder::arrange`].
    pub fn pull_back(&mut self, distance: f64) {
        self.camera.position -= direction(self.camera.heading) * distance;
    }

    /// Makes the camera look up by some degrees. Follows [`SceneBuilder::arrange`].
    pub fn tilt(&mut self, pitch: f64) {
        self.camera.pitch = pitch * self.acting.own_view();
    }

    /// Makes the player's figure recoil, as it does at a bump.
    pub fn flinch(&mut self) {
        self.acting.flinch();
    }

    /// Jolts the camera, by up to 1.
    pub fn shake(&mut self, strength: f64) {
        self.shake = self.shake.max(strength);
    }

    /// How much of a pickup's flash is left, from 0 to 1.
    pub fn flash(&self) -> f32 {
        self.flash
    }

    /// Sets out the props, the marks and the camera. More can be added before [`SceneBuilder::scene`].
    pub fn arrange(&mut self, game: &Game, pose: Pose, blend: f64, torch: bool, settings: &Settings) {
        let stride = game.stride(blend);
        let pace = game.pace();
        self.camera = Camera { mirrored: game.mirrored(), ..Camera::new(pose.position, pose.heading) };
        if !settings.reduced_motion {
            let jolt = self.shake * self.shake;
            let bob = (stride / STEP_LENGTH * 2.0 * PI).cos() * -HEAD_BOB * f64::from(pace);
            self.camera.lift = (bob + jolt * SHAKE_LIFT * (self.time * 47.0).sin()) as f32;
            self.camera.heading += jolt * SHAKE_TURN * (self.time * 61.0).sin();
        }

        self.torch = torch;
        let body = self.acting.body(game, pose, blend, settings.reduced_motion, &mut self.camera);
        // Where the player's own ghost is a piece, it must be seen.
        let shows_body =
            (settings.show_body || game.maze().has_ghosts()) && !is_in_looking_glass(game.maze(), pose);
        let player =
            body.map(|body| if shows_body { body } else { Prop { figure: Figure::Lantern, ..body } });
        let sparks = self.bursts.iter().map(|burst| {
            let age = ((self.time - burst.born) / BURST_SECONDS) as f32;
            Prop::new(Figure::Sparks { age, height: burst.height, colour: burst.colour }, burst.position, 0.0)
        });
        self.objects.clear();
        self.next_room.iter_mut().for_each(|room| room.arrange(self.style));
        let is_doorway = |prop: &Prop| {
            matches!(prop.figure, Figure::Gate { .. }) && self.next_room.is_some() && game.is_gate_open()
        };
        let furniture = props_of(game).filter(|prop| !is_doorway(prop)).map(|prop| self.acting.stirred(prop));
        let landmarks = props::landmarks(game.maze(), pose.position, self.camera.mirrored);
        for prop in furniture.chain(landmarks).chain(self.acting.wisps(pose)).chain(sparks).chain(player) {
            prop.pose(self.moment(), &mut self.objects);
        }
        if let Some(player) = player.filter(|_| shows_body && game.maze().has_ghosts()) {
            self.mark_as_ghost(player, game);
        }

        self.panes.arrange(game, &mut self.objects.leaves);
        self.shine(game);
        if game.maze().decor.dark {
            props::moonlight(game.maze(), pose.position, &mut self.objects);
        }

        self.marks.clear();
        self.marks.extend(props::hinge_arcs(game.maze()));
        if let Some(step) = game.advice().filter(|step| step.is_action()) {
            self.mark_place(step.spot(), pose);
        }
        if game.hint_glow() > 0.0 {
            self.lay_trail(game, settings.reduced_motion);
            self.float_arrows(game, pose, settings.reduced_motion);
        }
    }

    /// Rims the player, who was posed last, and shows a key in hand while a keyhole waits for it.
    fn mark_as_ghost(&mut self, player: Prop, game: &Game) {
        self.outline(GHOST_RIM, GHOST_RIM_WIDTH);
        let maze = game.maze();
        let is_locked = |(index, door): (usize, &Door)| door.has_keyhole && !maze.is_door_open(index);
        if game.keys_held() > 0 && maze.doors().iter().enumerate().any(is_locked) {
            let position = player.position + direction(player.heading + KEY_HAND_BEARING) * KEY_HAND_REACH;
            self.add(Prop { figure: Figure::Key { shape: 0 }, position, ..player });
        }
    }

    /// While a pane is held up to an opening, the lamps' beams show what it would do to them.
    fn shine(&mut self, game: &Game) {
        let moment = self.moment();
        if game.maze().held_pane().is_none() {
            return props::shine(game.beams().copied(), moment, &mut self.objects);
        }
        let maze = self.panes.maze(game);
        let lantern = game.beams().copied().filter(|leg| leg.source == Source::Lantern);
        let lamps = (0..maze.lamps.len()).flat_map(|lamp| Beam::of_lamp(maze, lamp, game.mirrored()));
        props::shine(lantern.chain(lamps), moment, &mut self.objects);
    }

    pub fn add(&mut self, prop: Prop) {
        prop.pose(self.moment(), &mut self.objects);
    }

    /// Draws a line of light round the prop that was added last.
    pub fn outline(&mut self, colour: Vec3, width: f32) {
        outline_last(&mut self.objects, colour, width);
    }

    /// A pale double of another game's player, which only the mirrors show.
    pub fn add_ghost(&mut self, game: &Game, blend: f64) {
        let Pose { position, heading } = game.pose_between(blend);
        if position.distance(self.camera.position) < GHOST_CLEARANCE {
            return;
        }
        let first = self.objects.parts.len();
        let figure = Figure::Player { stride: game.stride(blend) as f32, pace: game.pace(), flinch: 0.0 };
        // Posed as under the lamps, its lantern casts no light.
        Prop::new(figure, position, heading)
            .pose(Moment { torch: false, ..self.moment() }, &mut self.objects);
        for Part { material, .. } in &mut self.objects.parts[first..] {
            let brightness = 0.35 + 0.65 * material.colour.max_element();
            *material = Material::glowing(GHOST_COLOUR * brightness, 1.6).of(Substance::Mist);
        }
    }

    fn moment(&self) -> Moment {
        Moment { time: self.time, torch: self.torch, style: self.style }
    }

    pub fn scene<'a>(&'a self, game: &'a Game, graphics: &Graphics, settings: &Settings) -> Scene<'a> {
        Scene {
            time: self.time,
            torch: self.torch,
            marks_mirrors: self.is_puzzle || game.maze().has_pieces(),
            beyond: self.next_room.as_ref().and_then(|room| room.beyond(game)),
            objects: &self.objects,
            marks: &self.marks,
            handprints: &self.handprints,
            ..graphics.scene(self.panes.maze(game), self.camera, settings)
        }
    }

    /// An arrow in each cell and a ring at the goal, with a pulse that runs the way to go.
    fn lay_trail(&mut self, game: &Game, steady: bool) {
        let mut route = game.route().take(TRAIL_CELLS + 1).peekable();
        for step in 0..TRAIL_CELLS {
            let Some(cell) = route.next() else { break };
            let pulse = if steady { 0.0 } else { (self.time * 6.0 - step as f64 * 0.9).sin() as f32 };
            let colour = TRAIL_COLOUR * game.hint_glow() * (2.2 + 0.8 * pulse);
            let (shape, heading) = match route.peek() {
                Some(next) => (MarkShape::Arrow, heading_of(next.centre() - cell.centre())),
                None => (MarkShape::Ring, 0.0),
            };
            self.marks.push(Mark { shape, position: cell.centre(), heading, colour });
        }
    }

    /// A ring in the air where a hint's step is to be taken. It is gone once the player stands in it.
    fn mark_place(&mut self, position: DVec2, pose: Pose) {
        if position.distance(pose.position) > RING_RADIUS.into() {
            let figure =
                Figure::Model { model: &self.ring, scale: 1.0, lift: FLOATING_HEIGHT, glow: Vec3::ZERO };
            Prop { seen: Seen::Directly, ..Prop::new(figure, position, 0.0) }
                .pose(self.moment(), &mut self.objects);
        }
    }

    /// An arrow in each of the next openings. No mirror shows them, so any that is seen is real.
    fn float_arrows(&mut self, game: &Game, pose: Pose, steady: bool) {
        for (step, (from, to)) in game.route().zip(game.route().skip(1)).take(FLOATING_ARROWS).enumerate() {
            let position = from.centre().midpoint(to.centre());
            // Each shrinks away as the player comes to it.
            let nearness = ((position.distance(pose.position) - 0.25) / 0.3).min(1.0) as f32;
            let pulse = if steady { 0.0 } else { (self.time * 6.0 - step as f64 * 0.9).sin() as f32 };
            let scale = nearness * game.hint_glow() * (1.0 + 0.12 * pulse);
            if scale > 0.05 {
                let figure =
                    Figure::Model { model: &self.arrow, scale, lift: FLOATING_HEIGHT, glow: Vec3::ZERO };
                let heading = heading_of(to.centre() - from.centre());
                Prop { seen: Seen::Directly, ..Prop::new(figure, position, heading) }
                    .pose(self.moment(), &mut self.objects);
            }
        }
    }
}

/// So near that the figure's image would lie round the eye.
fn is_in_looking_glass(maze: &Maze, pose: Pose) -> bool {
    const HEAD_RADIUS: f64 = 0.09;
    let cell = Cell::containing(pose.position);
    let is_touched = |side| {
        maze.panel(cell, side) == Panel::LookingGlass && cell.clearance(side, pose.position) < HEAD_RADIUS
    };
    Side::ALL.into_iter().any(is_touched)
}

fn arrow() -> Model {
    let material = Material::glowing(TRAIL_COLOUR, 1.5);
    let tip = Vec3::X * 0.075;
    let tails = [Vec3::new(0.0, 0.06, 0.0), Vec3::new(0.0, -0.06, 0.0), Vec3::X * -0.085];
    Model { parts: tails.map(|tail| Part::rod(tip, tail, 0.011, material)).into(), light: Vec3::ZERO }
}

fn ring() -> Model {
    let at = |step: u8| (direction(f64::from(step) * 22.5).as_vec2() * RING_RADIUS).extend(0.0);
    let rod = |step| Part::rod(at(step), at(step + 1), 0.008, Material::glowing(TRAIL_COLOUR, 1.5));
    Model { parts: (0..16).map(rod).collect(), light: Vec3::ZERO }
}

fn push_bounded<T>(list: &mut Vec<T>, item: T, most: usize) {
    if list.len() == most {
        list.remove(0);
    }
    list.push(item);
}

/// The orb, the gate and the keys still to find.
pub fn props_of(game: &Game) -> impl Iterator<Item = Prop<'static>> + '_ {
    let charge = |crystal| game.crystal_charge(crystal);
    props::furniture(game.maze(), game.keys_left(), game.gate_openness(), charge)
        .map(|prop| props::in_house(prop, game.maze(), game.mirrored()))
}
