//! The props of a maze: its orb, its keys, its gate, its lamps and crystals, and whoever stands in it.

use glam::{DVec2, Vec3};

use maze::lattice::{Cell, Side, heading_of};
use maze::{Hinge, Leg, Maze, Presence, Source, Wall};
use render::{Beam, Camera, Light, Mark, MarkShape, Objects, Seen, tint_light};

use crate::{Figure, Moment, Prop, set_pieces};

const KEY_SHAPES: usize = 5;
/// The share of the lantern's beam that each mirror returns.
const KEPT_BY_MIRROR: f32 = 0.9;
/// The share of a beam's light that spills where it ends, from this share of the way to the cell's centre.
const SPILT_LIGHT: f32 = 0.3;
const OFF_THE_WALL: f64 = 0.1;

/// The orb, the keys and the gate, before anything is picked up.
pub fn unplayed(maze: &Maze) -> impl Iterator<Item = Prop<'static>> + '_ {
    let open = if maze.keys.is_empty() { 1.0 } else { 0.0 };
    let charge = |index: usize| {
        let mut legs = (0..maze.lamps.len()).flat_map(|lamp| maze::Beam::of_lamp(maze, lamp, false));
        f32::from(legs.any(|leg| leg.crystal == Some(index) && maze.crystals[index].takes(leg.colour)))
    };
    furniture(maze, maze.keys.iter().copied().enumerate(), open, charge)
        .map(|prop| in_house(prop, maze, false))
}

/// The set pieces in sight of an eye, which may be in the mirrored house.
pub fn landmarks(maze: &Maze, eye: DVec2, is_mirrored: bool) -> impl Iterator<Item = Prop<'static>> + '_ {
    set_pieces::near(maze, eye, set_pieces::SIGHT).map(move |prop| {
        let opacity = (set_pieces::SIGHT - prop.position.distance(eye)) / set_pieces::FADING;
        in_house(Prop { opacity: opacity.min(1.0) as f32, ..prop }, maze, is_mirrored)
    })
}

/// The player standing still at the camera, or only the lantern's light.
pub fn bystander(camera: Camera, show_body: bool) -> Prop<'static> {
    let figure =
        if show_body { Figure::Player { stride: 0.0, pace: 0.0, flinch: 0.0 } } else { Figure::Lantern };
    Prop::new(figure, camera.position, camera.heading)
}

/// An unplayed maze with the player at the camera.
pub fn still_life(maze: &Maze, camera: Camera, show_body: bool, moment: Moment) -> Objects {
    let mut objects = moment.pose(
        unplayed(maze).chain(landmarks(maze, camera.position, false)).chain([bystander(camera, show_body)]),
    );
    shine_lamps(maze, moment, &mut objects);
    if maze.decor.dark && moment.torch {
        moonlight(maze, camera.position, &mut objects);
    }
    objects
}

/// Dots on the floor along the way that each hinged mirror sweeps. Like all marks, they are hollow in a mirror.
pub fn hinge_arcs(maze: &Maze) -> impl Iterator<Item = Mark> + '_ {
    maze.hinges().iter().flat_map(arc_of)
}

fn arc_of(hinge: &Hinge) -> [Mark; 3] {
    const RADIUS: f64 = 0.68;
    const COLOUR: Vec3 = Vec3::new(1.6, 0.45, 0.1);
    let pivot = hinge.pivot();
    let [from, to] = hinge.far_side().ends().map(|class| hinge.cell.corners()[class] - pivot);
    [0.25, 0.5, 0.75].map(|share| {
        let position = pivot + from.lerp(to, share).normalize() * RADIUS;
        Mark { shape: MarkShape::Dot, position, heading: 0.0, colour: COLOUR }
    })
}

pub fn shine_lamps(maze: &Maze, moment: Moment, objects: &mut Objects) {
    shine((0..maze.lamps.len()).flat_map(|lamp| maze::Beam::of_lamp(maze, lamp, false)), moment, objects);
}

/// A faint light on the cells round the player, without which a dark room would be black two steps away.
pub fn moonlight(maze: &Maze, eye: glam::DVec2, objects: &mut Objects) {
    const COLOUR: glam::Vec3 = glam::Vec3::new(0.1, 0.13, 0.19);
    /// It fades over the far half of this, which lies within so many columns and rows.
    const REACH: f64 = 4.0;
    const COLUMNS: i32 = 8;
    const ROWS: i32 = 5;
    let home = Cell::containing(eye);
    let near = (-COLUMNS..=COLUMNS)
        .flat_map(|col| (-ROWS..=ROWS).map(move |row| Cell::new(home.col + col, home.row + row)));
    for position in near.filter(|&cell| cell.points_north() && maze.contains(cell)).map(Cell::centre) {
        let share = (2.0 - 2.0 * position.distance(eye) / REACH).min(1.0) as f32;
        if share > 0.0 {
            objects.lights.push(Light { position, colour: COLOUR * share });
        }
    }
}

/// Adds beams. The lantern's weakens at each mirror, and in the dark each lights the place where it ends.
pub fn shine(legs: impl Iterator<Item = Leg>, moment: Moment, objects: &mut Objects) {
    let mut legs = legs.peekable();
    while let Some(Leg { from, to, cell, colour, bounces, source, .. }) = legs.next() {
        let strength = if source == Source::Lantern { KEPT_BY_MIRROR.powi(bounces as i32) } else { 1.0 };
        let colour = tint_light(colour) * strength;
        objects.beams.push(Beam { cell, from, to, colour });
        if moment.torch && legs.peek().is_none_or(|next| next.source != source) {
            let position = to.lerp(cell.centre(), OFF_THE_WALL);
            objects.lights.push(Light { position, colour: colour * SPILT_LIGHT });
        }
    }
}

/// [`still_life`] with the body, under the lamps, at time 0.
pub fn with_body(maze: &Maze, camera: Camera) -> Objects {
    still_life(maze, camera, true, Moment::default())
}

/// Shows a prop only in the images of its cell in which it is present, as seen from one of the two houses.
pub fn in_house<'a>(prop: Prop<'a>, maze: &Maze, is_mirrored: bool) -> Prop<'a> {
    match maze.presence(Cell::containing(prop.position)) {
        Presence::Always => prop,
        presence => Prop {
            seen: seen_as(presence, is_mirrored),
            is_mirror_only: presence == Presence::MirrorOnly,
            ..prop
        },
    }
}

/// On which sight lines something shows, from one of the two houses.
pub fn seen_as(presence: Presence, is_mirrored: bool) -> Seen {
    match presence {
        Presence::Always => Seen::Always,
        _ if presence.shows(is_mirrored) => Seen::Even,
        _ => Seen::Odd,
    }
}

/// The orb, the gate, some keys, the lamps, the candles and the crystals. `open` is how far the gate is, from 0 to 1.
pub fn furniture(
    maze: &Maze,
    keys: impl Iterator<Item = (usize, Cell)>,
    open: f32,
    charge: impl Fn(usize) -> f32,
) -> impl Iterator<Item = Prop<'static>> {
    let orb = maze.orb.map(|cell| Prop::new(Figure::Orb, cell.centre(), 0.0));
    // The gate faces a way in, or else a window, so that its sign reads forwards to whoever arrives.
    let gate = maze.gate.map(|cell| {
        let window = Side::ALL.into_iter().find(|&side| maze.wall(cell, side) == Wall::Glass);
        let from = maze.exits(cell).next().or(window.map(|side| cell.neighbour(side)));
        let facing = from.map_or(90.0, |from| heading_of(from.centre() - cell.centre()));
        Prop::new(Figure::Gate { open }, cell.centre(), facing)
    });
    let key = |(index, cell): (usize, Cell)| {
        Prop::new(Figure::Key { shape: (index % KEY_SHAPES) as u8 }, cell.centre(), 0.0)
    };
    let lamps = maze
        .lamps
        .iter()
        .map(|lamp| Prop::new(Figure::Lamp(lamp.colour), lamp.position(), lamp.heading.into()));
    let crystals = maze.crystals.iter().enumerate().map(move |(index, &crystal)| {
        let opens = maze.doors().iter().map(|door| door.crystals.contains(&crystal.cell));
        let doors = opens.rfold(0, |bits, opens| bits << 1 | u16::from(opens));
        Prop::new(Figure::Crystal { crystal, charge: charge(index), doors }, crystal.cell.centre(), 90.0)
    });
    let candles = maze
        .candles
        .iter()
        .map(|candle| Prop::new(Figure::Candle(candle.colour), candle.cell.centre(), 90.0));
    orb.into_iter().chain(gate).chain(keys.map(key)).chain(lamps).chain(candles).chain(crystals)
}
