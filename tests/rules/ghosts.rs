//! The rule of the half-silvered pane, against cases worked out on paper and a tracer that really splits rays.

use glam::DVec2;

use game::house::{Unsolved, solve};
use game::{Command, Event, Game, Refusal, Rules, Touch};
use maze::lattice::{Cell, Side, direction, heading_of};
use maze::random::Random;
use maze::{
    Beam, Candle, Crystal, CrystalKind, Door, GHOST_RADIUS, Maze, Mechanism, Overlaps, PILLAR_SHAFT_RADIUS,
    Presence, Tint, Wall,
};

use super::hold;

fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row)
}

fn side_between(from: Cell, to: Cell) -> (Cell, Side) {
    (from, from.side_towards(to).unwrap())
}

/// Two matte rooms of two rows each. The pane between [4,1] and [4,2] mirrors [c,r] onto [c,3-r].
fn two_rooms(start: Cell, facing: Cell) -> Maze {
    let mut maze = Maze::closed(10, 4, |_| true);
    for (cell, side) in maze.sides().collect::<Vec<_>>() {
        let is_within = maze.is_inner(cell, side) && cell.row / 2 == cell.neighbour(side).row / 2;
        maze.set_wall(cell, side, if is_within { Wall::Open } else { Wall::Matte });
    }
    let (cell, side) = side_between(at(4, 1), at(4, 2));
    maze.set_half_silvered(cell, side);
    maze.start = start;
    maze.heading = heading_of(facing.centre() - start.centre());
    maze
}

fn with_flame_and_crystal(mut maze: Maze, crystal: Cell, colour: Tint) -> Maze {
    maze.candles.push(Candle { cell: at(5, 1), colour: Tint::WHITE });
    maze.crystals.push(Crystal { cell: crystal, colour, kind: CrystalKind::Fleeting });
    maze
}

fn gaze(maze: Maze, ticks: u32) -> (Game, Vec<Event>) {
    let mut game = Game::new(maze, Rules::house());
    let events = hold(&mut game, Command::default(), ticks);
    (game, events)
}

#[test]
fn a_flame_lights_the_crystal_at_its_mirror_image_after_a_steady_look_and_no_other() {
    let lights = |crystal, ticks| {
        let maze = with_flame_and_crystal(two_rooms(at(3, 1), at(5, 2)), crystal, Tint::WHITE);
        gaze(maze, ticks).0.is_lit(0)
    };
    assert_eq!(
        [lights(at(5, 2), 35), lights(at(5, 2), 36), lights(at(4, 2), 99), lights(at(6, 2), 99)],
        [false, true, false, false]
    );
}

#[test]
fn the_look_is_as_forgiving_as_the_beam() {
    let maze = with_flame_and_crystal(two_rooms(at(3, 0), at(5, 2)), at(5, 2), Tint::WHITE);
    let mut for_the_beam = maze.clone();
    for_the_beam.candles.clear();
    for_the_beam.crystals[0].kind = CrystalKind::Lasting;
    let mut hits = 0;
    for off in -20..=20 {
        let turned = |maze: &Maze| {
            let mut maze = maze.clone();
            maze.heading += f64::from(off);
            Game::new(maze, Rules::house())
        };
        let mut shooting = turned(&for_the_beam);
        hold(&mut shooting, Command { beam: true, ..Command::default() }, 40);
        let mut looking = turned(&maze);
        hold(&mut looking, Command::default(), 40);
        assert!(looking.is_lit(0) || !shooting.is_lit(0), "{off} degrees off");
        hits += u32::from(shooting.is_lit(0));
    }
    assert!((8..30).contains(&hits), "{hits}");
}

#[test]
fn a_flame_has_the_colour_of_a_mirror_in_which_the_pane_is_seen() {
    let direct = with_flame_and_crystal(two_rooms(at(3, 1), at(5, 2)), at(5, 2), Tint::RED);
    let refusal = Event::CrystalRefused { crystal: 0, why: Refusal::WrongColour };
    assert_eq!(gaze(direct, 99).1, [refusal]);
    // The south wall mirrors row 2 onto row -3.
    for (tint, is_lit) in [(Tint::RED, true), (Tint::YELLOW, false)] {
        let mut maze = with_flame_and_crystal(two_rooms(at(2, 0), at(5, -3)), at(5, 2), Tint::RED);
        let (cell, side) = side_between(at(2, 0), at(2, -1));
        maze.set_tinted(cell, side, tint);
        assert_eq!(gaze(maze, 99).0.is_lit(0), is_lit);
    }
}

#[test]
fn the_ghost_takes_a_key_only_in_the_house_that_has_it_and_then_leaves_by_the_gate() {
    for (presence, keys) in [(Presence::Always, 1), (Presence::Unreflected, 1), (Presence::MirrorOnly, 0)] {
        let mut maze = two_rooms(at(4, 1), at(4, 2));
        maze.keys.push(at(4, 2));
        maze.gate = Some(at(4, 2));
        maze.set_presence(at(4, 2), presence);
        let (mut game, _) = gaze(maze, 40);
        assert_eq!((game.keys_held(), game.has_won()), (keys, false));
        let events = hold(&mut game, Command::default(), 40);
        assert_eq!(events.contains(&Event::Touched(Touch::Leave)), keys == 1);
        assert_eq!((game.has_won(), game.cell()), (keys == 1, at(4, 1)));
    }
}

#[test]
fn the_image_of_a_key_opens_a_keyhole_from_before_it_or_behind_it_and_no_other_door() {
    let opens = |key: Cell, has_keyhole| {
        let mut maze = two_rooms(at(4, 1), key);
        let (cell, side) = side_between(at(7, 0), at(8, 0));
        maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole });
        maze.keys.push(key);
        gaze(maze, 40).0.maze().is_door_open(0)
    };
    assert_eq!(
        [opens(at(7, 3), true), opens(at(8, 3), true), opens(at(5, 3), true), opens(at(7, 3), false)],
        [true, true, false, false]
    );
}

#[test]
fn a_lamps_beam_goes_both_ways_at_the_pane() {
    let mut maze = two_rooms(at(0, 0), at(1, 0));
    maze.lamps.push(maze::Lamp { cell: at(3, 1), heading: 60, colour: Tint::WHITE });
    for cell in [at(6, 3), at(6, 0), at(8, 0)] {
        maze.crystals.push(Crystal { cell, colour: Tint::WHITE, kind: CrystalKind::Fleeting });
    }
    let mechanism = Mechanism::new(maze);
    assert_eq!([0, 1, 2].map(|crystal| mechanism.is_lit(crystal)), [true, true, false]);
}

#[test]
fn a_key_behind_a_wall_is_not_called_impossible_where_a_ghost_might_fetch_it() {
    let mut maze = two_rooms(at(0, 0), at(1, 0));
    maze.gate = Some(at(9, 0));
    maze.keys.push(at(4, 2));
    assert_eq!(solve(&maze).map(|solution| solution.actions()), Ok(1));
    maze.keys[0] = at(9, 3);
    assert!(matches!(solve(&maze), Err(Unsolved::NotFound(_))));
}

/// Where a ray passes the middle of a cell: how far along it, the cell, its reflections and its colour.
type Passing = (f64, Cell, u32, Tint);

/// Bends a ray at each mirror. At its first half-silvered pane it is bent too, or not. Gives what it passes
/// beyond that pane, and how far it gets.
fn trace(maze: &Maze, mut point: DVec2, mut towards: DVec2, is_reflected: bool) -> (Vec<Passing>, f64) {
    let mut cell = Cell::containing(point);
    let (mut length, mut bounces, mut tint, mut has_split) = (0.0, 0, Tint::WHITE, false);
    let mut passings = Vec::new();
    loop {
        let exits = Side::ALL.into_iter().filter(|&side| towards.dot(cell.inward_normal(side)) < 0.0);
        let distance = |side: Side| cell.clearance(side, point) / -towards.dot(cell.inward_normal(side));
        let side = exits.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap();
        let run = distance(side);
        let closest = |target: DVec2, radius: f64| {
            let along = (target - point).dot(towards).min(run);
            (along > 0.0 && (point + towards * along).distance(target) < radius).then_some(along)
        };
        let pillar = cell
            .corners()
            .into_iter()
            .filter_map(|corner| closest(corner, PILLAR_SHAFT_RADIUS))
            .reduce(f64::min);
        if let Some(along) =
            closest(cell.centre(), GHOST_RADIUS).filter(|&along| has_split && along < pillar.unwrap_or(9.0))
        {
            passings.push((length + along, cell, bounces, tint));
        }
        point += towards * run;
        length += run;
        let splits_here = !has_split && maze.is_half_silvered(cell, side);
        has_split |= splits_here;
        if pillar.is_some() || maze.wall(cell, side) == Wall::Matte || length > 9.0 {
            return (passings, length);
        } else if maze.wall(cell, side) == Wall::Mirror || splits_here && is_reflected {
            towards = towards.reflect(cell.inward_normal(side));
            tint = tint.filter(maze.tint(cell, side));
            bounces += 1;
            if bounces > 4 || tint == Tint::BLACK {
                return (passings, length);
            }
        } else {
            cell = cell.neighbour(side);
        }
    }
}

fn fitted_at_random(random: &mut Random) -> Maze {
    let mut maze = Maze::closed(9, 5, |_| true);
    for (cell, side) in maze.sides().collect::<Vec<_>>() {
        match random.below(20) {
            0 => _ = maze.set_wall(cell, side, Wall::Matte),
            1 => maze.set_tinted(cell, side, *random.pick(&Tint::ALL).unwrap()),
            2 => _ = maze.set_one_way(cell, side),
            3 => maze.set_looking_glass(cell, side),
            4..=6 => _ = maze.set_half_silvered(cell, side),
            7 | 8 => {}
            _ => _ = maze.set_wall(cell, side, Wall::Open),
        }
    }
    maze
}

#[test]
fn two_cells_overlap_exactly_when_two_really_split_rays_pass_them_after_the_same_length() {
    let mut random = Random::new(25, "ghosts");
    let mut compared = 0;
    for _ in 0..4000 {
        let maze = fitted_at_random(&mut random);
        let cell = maze.cell_at(random.below(45) as usize);
        let eye = cell.centre() + direction(360.0 * random.unit()) * 0.2 * random.unit();
        let towards = direction(360.0 * random.unit());
        let [(through, _), (reflected, _)] =
            [false, true].map(|is_reflected| trace(&maze, eye, towards, is_reflected));
        let expected: Vec<_> = through
            .iter()
            .filter_map(|first| {
                reflected
                    .iter()
                    .find(|second| (first.0 - second.0).abs() < 1e-6)
                    .map(|second| [first, second])
            })
            .map(|pair| pair.map(|&(_, cell, bounces, tint)| (Some(cell), bounces, tint)))
            .collect();
        let found: Vec<_> = Overlaps::new(&maze, cell, eye, towards)
            .map(|overlap| overlap.rooms.map(|room| (room.cell, room.bounces, room.tint)))
            .collect();
        assert_eq!(found, expected, "{}", maze::format::to_text(&maze));
        compared += found.len();

        // The lantern's beam visits what both rays do.
        let legs: Vec<_> = Beam::lantern(&maze, eye, towards, false, 4)
            .map(|leg| (leg.cell, leg.bounces, leg.colour))
            .collect();
        assert!(
            through
                .iter()
                .chain(&reflected)
                .all(|&(_, cell, bounces, tint)| legs.contains(&(cell, bounces, tint)))
        );
    }
    assert!(compared > 3000, "{compared}");
}
