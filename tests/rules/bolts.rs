//! Bolts, against the method of images worked by hand and against a brute-force tracer.

use glam::{DVec2, dvec2};

use game::quest::*;
use maze::lattice::{Cell, ROW_HEIGHT as H, Side};
use maze::random::Random;
use maze::{Maze, MazeOptions, Wall, generate};

use crate::{corridor, dummy};

const HERO: Cell = Cell::new(0, 0);

/// From (0.5, h/3) down a corridor between mirrors at y = 0 and y = h, at a point of the plane.
fn shoot(maze: &Maze, monster: Monster, at: DVec2) -> Bolt {
    let heading = (at.y - H / 3.0).atan2(at.x - 0.5).to_degrees();
    Battlefield { maze, hero: HERO, monsters: &[monster] }.trace(HERO, heading)
}

/// A monster at (2.5, h/3), its image in the south mirror, and that image's in the north one.
const IMAGES: [DVec2; 3] = [dvec2(2.5, H / 3.0), dvec2(2.5, -H / 3.0), dvec2(2.5, -5.0 * H / 3.0)];

#[test]
fn aiming_at_a_reflection_hits_the_real_monster() {
    let mirror_points: [&[DVec2]; 3] =
        [&[], &[dvec2(1.5, 0.0)], &[dvec2(5.0 / 6.0, 0.0), dvec2(11.0 / 6.0, H)]];
    for (bounces, (image, points)) in (0..).zip(IMAGES.into_iter().zip(mirror_points)) {
        let bolt = shoot(&corridor(9), dummy(4, 9, 1, 1), image);
        assert_eq!((bolt.victim, bolt.bounces), (Some(Fighter::Monster(0)), bounces));
        assert!(bolt.path()[1..].iter().zip(points).all(|(found, known)| found.distance(*known) < 1e-9));
        assert!((bolt.length() - (image.distance(HERO.centre()) - 0.16)).abs() < 1e-9);
    }
}

#[test]
fn a_shot_square_at_a_mirror_comes_back_and_a_matte_wall_or_pillar_ends_it() {
    let (mut maze, south) = (corridor(9), dvec2(0.5, -1.0));
    let bolt = shoot(&maze, dummy(4, 9, 1, 1), south);
    assert_eq!((bolt.victim, bolt.bounces), (Some(Fighter::Hero), 1));
    assert!((bolt.length() - (2.0 * H / 3.0 - 0.12)).abs() < 1e-9);
    let bolt = shoot(&maze, dummy(4, 9, 1, 1), dvec2(1.0, 0.0));
    assert!(bolt.victim.is_none() && (bolt.length() - (2.0 * H / 3.0 - 0.04)).abs() < 1e-9);
    maze.set_wall(HERO, HERO.side_towards(Cell::new(0, -1)).unwrap(), Wall::Matte);
    let bolt = shoot(&maze, dummy(4, 9, 1, 1), south);
    assert!(bolt.victim.is_none() && (bolt.length() - H / 3.0).abs() < 1e-9);
}

#[test]
fn a_bolt_hits_only_what_shows_along_its_path() {
    for (seen, expected) in [(Visibility::InMirrors, [false, true]), (Visibility::Directly, [true, false])] {
        let monster = Monster { traits: Traits { seen, ..Traits::default() }, ..dummy(4, 9, 1, 1) };
        let hits = [0, 1].map(|bounces| {
            let bolt = shoot(&corridor(20), monster, IMAGES[bounces as usize]);
            bolt.victim == Some(Fighter::Monster(0)) && bolt.bounces == bounces
        });
        assert_eq!(hits, expected, "{seen:?}");
    }
}

#[test]
fn each_bounce_leaves_four_fifths_and_gets_round_armour() {
    assert_eq!([0, 1, 2, 3, 4, 5].map(|bounces| weakened(100, bounces)), [100, 80, 64, 51, 41, 33]);
    assert_eq!(weakened(1, 5), 1);
    let knight = Monster { traits: Traits { armour: 5, ..Traits::default() }, ..dummy(1, 9, 1, 1) };
    assert_eq!(
        [knight.harm_from_blow(10), knight.harm_from_bolt(10, 0), knight.harm_from_bolt(10, 1)],
        [5, 5, 8]
    );
    assert_eq!(knight.harm_from_blow(2), 1);
    let ghost = Monster { traits: Traits { seen: Visibility::InMirrors, ..Traits::default() }, ..knight };
    assert_eq!(ghost.harm_from_blow(10), 5);
}

/// Creeps along in tiny steps, and reflects off whichever wall it has just crossed.
fn creep(maze: &Maze, hero: Cell, monster: Cell, heading: f64) -> (Option<Fighter>, u32) {
    let (mut at, mut way) = (hero.centre(), DVec2::from_angle(heading.to_radians()));
    let (mut cell, mut bounces, mut crossings) = (hero, 0, 0);
    while crossings < 24 {
        at += way * 2e-4;
        let next = Cell::containing(at);
        if at.distance(monster.centre()) < 0.16 {
            return (Some(Fighter::Monster(0)), bounces);
        } else if at.distance(hero.centre()) < 0.12 && crossings > 0 {
            return (Some(Fighter::Hero), bounces);
        } else if cell.corners().iter().any(|corner| corner.distance(at) < 0.04) {
            break;
        } else if next != cell {
            crossings += 1;
            let side: Side = cell.side_towards(next).unwrap();
            let [from, to] = cell.side_ends(side);
            match maze.wall(cell, side) {
                Wall::Open | Wall::Glass => cell = next,
                Wall::Mirror if bounces < 5 && crossings < 24 => {
                    let flip = |vector: DVec2| 2.0 * vector.project_onto(to - from) - vector;
                    (at, way, bounces) = (from + flip(at - from), flip(way), bounces + 1);
                }
                _ => break,
            }
        }
    }
    (None, bounces)
}

#[test]
fn bolts_agree_with_a_brute_force_tracer_and_every_offered_shot_hits() {
    let mut bounced_hits = 0;
    for seed in 0..40 {
        let maze = generate(&MazeOptions { seed, mirrors: 0.9, ..MazeOptions::default() }).unwrap();
        let mut random = Random::new(seed, "bolts");
        let cell = *random.pick(&Arena::around(&maze, maze.start).cells()[1..6]).unwrap();
        let range =
            Battlefield { maze: &maze, hero: maze.start, monsters: &[Monster { cell, ..dummy(0, 9, 1, 1) }] };
        for heading in (0..25).map(|_| random.unit() * 360.0) {
            let bolt = range.trace(maze.start, heading);
            assert_eq!(
                (bolt.victim, bolt.bounces),
                creep(&maze, maze.start, cell, heading),
                "seed {seed} at {heading}"
            );
            bounced_hits += u32::from(bolt.bounces > 1 && bolt.victim.is_some());
        }
        for shot in range.shots(maze.start) {
            assert_eq!(creep(&maze, maze.start, cell, shot.heading), (Some(shot.victim), shot.bounces));
        }
    }
    assert!(bounced_hits > 50);
}
