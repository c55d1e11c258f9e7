//! Each piece against answers worked out on paper.

use glam::{DVec2, dvec2};

use game::{Action, Command, Event, Game, Refusal, Rules, Step};
use maze::lattice::{Cell, ROW_HEIGHT, Side};
use maze::*;

use super::{corridor, hint, hold};

const H: f64 = ROW_HEIGHT;
const WALK: Command =
    Command { forward: 127, strafe: 0, turn: 0, run: false, beam: false, action: Action::NONE };
const SHINE: Command = Command { forward: 0, beam: true, ..WALK };

fn at(col: i32) -> Cell {
    Cell::new(col, 0)
}

fn east_of(col: i32) -> Side {
    at(col).side_towards(at(col + 1)).unwrap()
}

/// The flat side: south of an even cell, and north of an odd one.
fn flat_of(col: i32) -> Side {
    at(col).side_towards(Cell::new(col, if col % 2 == 0 { -1 } else { 1 })).unwrap()
}

/// A corridor with a lamp at its west end, whose beam runs east along y = H / 2.
fn lit_corridor(length: i32) -> Maze {
    let mut maze = corridor(length);
    maze.lamps.push(Lamp { cell: at(0), heading: 0, colour: Tint::WHITE });
    maze
}

fn crystal(col: i32, colour: Tint, kind: CrystalKind) -> Crystal {
    Crystal { cell: at(col), colour, kind }
}

fn lamp_legs(maze: &Maze) -> Vec<Leg> {
    Beam::of_lamp(maze, 0, false).collect()
}

fn assert_near(found: DVec2, expected: DVec2) {
    assert!(found.distance(expected) < 1e-9, "{found} is not {expected}");
}

#[test]
fn a_lamps_beam_runs_from_middle_to_middle() {
    let mut maze = lit_corridor(3);
    maze.set_wall(at(1), flat_of(1), Wall::Matte);
    let legs = lamp_legs(&maze);
    let ends = [(0.75, 0.5), (1.25, 0.5), (1.75, 0.5), (1.5, 0.0), (1.25, 0.5), (1.0, 1.0)];
    assert_near(legs[0].from, dvec2(0.5, H / 2.0));
    assert_eq!(legs.iter().map(|leg| leg.bounces).collect::<Vec<_>>(), [0, 0, 0, 1, 2, 2]);
    legs.iter().zip(ends).for_each(|(leg, (x, rows))| assert_near(leg.to, dvec2(x, rows * H)));
}

#[test]
fn a_beam_that_comes_back_to_its_lamp_ends_there() {
    let legs = lamp_legs(&lit_corridor(1));
    assert_eq!(legs.len(), 4);
    assert_near(legs[3].to, legs[0].from);
}

#[test]
fn glass_passes_light_and_stops_bodies() {
    let mut maze = lit_corridor(4);
    maze.set_wall(at(1), east_of(1), Wall::Glass);
    assert_eq!((lamp_legs(&maze)[3].cell, lamp_legs(&maze)[3].bounces), (at(3), 0));
    let mut game = Game::new(maze, Rules::house());
    hold(&mut game, WALK, 200);
    assert!(game.cell() == at(1) && game.bumps() > 0);
}

#[test]
fn a_one_way_mirror_is_glass_from_its_first_cell_only() {
    for (from, third_leg) in [(1, (at(2), 0)), (2, (at(1), 1))] {
        let mut maze = lit_corridor(4);
        maze.set_one_way(at(from), east_of(1));
        assert_eq!((lamp_legs(&maze)[2].cell, lamp_legs(&maze)[2].bounces), third_leg);
        assert_eq!(maze.exits(at(1)).collect::<Vec<_>>(), [at(0)]);
    }
}

#[test]
fn tints_filter_a_beam_until_nothing_is_left() {
    let colours = |first, second| {
        let mut maze = lit_corridor(3);
        maze.set_tinted(at(2), east_of(2), first);
        maze.set_tinted(at(2), flat_of(2), second);
        lamp_legs(&maze).iter().skip(2).take(3).map(|leg| leg.colour).collect::<Vec<_>>()
    };
    assert_eq!(colours(Tint::YELLOW, Tint::MAGENTA), [Tint::WHITE, Tint::YELLOW, Tint::RED]);
    assert_eq!(colours(Tint::RED, Tint::BLUE), [Tint::WHITE, Tint::RED]);
}

/// The start faces a crystal in cell 2, which opens the door east of cell 3.
fn locked(colour: Tint, kind: CrystalKind) -> Game {
    let mut maze = corridor(6);
    maze.crystals.push(crystal(2, colour, kind));
    maze.add_door(Door { cell: at(3), side: east_of(3), crystals: vec![at(2)], has_keyhole: false });
    maze.gate = Some(at(5));
    Game::new(maze, Rules::house())
}

#[test]
fn the_lantern_must_rest_on_a_lasting_crystal_which_then_stays_lit() {
    let mut game = locked(Tint::WHITE, CrystalKind::Lasting);
    assert!(hold(&mut game, SHINE, 30).is_empty() && game.crystal_charge(0) > 0.75);
    hold(&mut game, Command::default(), 60);
    assert_eq!((game.crystal_charge(0), game.beams().count()), (0.0, 0));
    assert_eq!(hold(&mut game, SHINE, 40), [Event::CrystalLit { crystal: 0 }, Event::DoorOpened { door: 0 }]);
    hold(&mut game, Command::default(), 60);
    assert_eq!((game.maze().wall(at(3), east_of(3)), game.door_openness(0)), (Wall::Open, 1.0));
    assert_eq!(game.initial_maze().wall(at(3), east_of(3)), Wall::Matte);
}

#[test]
fn a_crystal_says_once_why_the_lantern_does_not_light_it() {
    for (colour, kind, why) in [
        (Tint::RED, CrystalKind::Lasting, Refusal::WrongColour),
        (Tint::WHITE, CrystalKind::Fleeting, Refusal::NeedsLamp),
    ] {
        assert_eq!(hold(&mut locked(colour, kind), SHINE, 300), [Event::CrystalRefused { crystal: 0, why }]);
    }
}

#[test]
fn the_aim_forgives_four_degrees() {
    // From one side off, the crystal is asin(0.17) = 9.8 degrees wide to either hand.
    let lights = |degrees: f64| {
        let mut maze = locked(Tint::WHITE, CrystalKind::Lasting).maze().clone();
        maze.heading = degrees;
        // Dull walls, so that no image of it is hit instead.
        let mirrors: Vec<_> =
            maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Mirror).collect();
        mirrors.into_iter().for_each(|(cell, side)| _ = maze.set_wall(cell, side, Wall::Matte));
        let mut game = Game::new(maze, Rules::house());
        hold(&mut game, SHINE, 40);
        game.is_lit(0)
    };
    assert_eq!([13.5, -13.5, 14.5].map(lights), [true, true, false]);
}

#[test]
fn a_door_is_not_held_open_by_light_that_comes_through_it() {
    let mut maze = lit_corridor(5);
    maze.crystals.push(crystal(4, Tint::WHITE, CrystalKind::Fleeting));
    maze.add_door(Door { cell: at(2), side: east_of(2), crystals: vec![at(4)], has_keyhole: false });
    maze.set_door_open(0, true);
    assert!(!Mechanism::new(maze).maze().is_door_open(0));
}

/// Two rows. The lamp's beam meets a hinged mirror east of cell 3, or passes on to a crystal in cell 5.
fn hinged() -> Game {
    let mut maze = Maze::closed(6, 2, |cell| cell.row == 0 || cell == Cell::new(3, 1));
    (0..5).for_each(|col| _ = maze.set_wall(at(col), east_of(col), Wall::Open));
    maze.lamps.push(Lamp { cell: at(0), heading: 0, colour: Tint::WHITE });
    maze.crystals.push(crystal(5, Tint::WHITE, CrystalKind::Fleeting));
    assert!(maze.add_hinge(Hinge { cell: at(3), sides: [east_of(3), flat_of(3)], tint: Tint::WHITE }));
    (maze.start, maze.gate) = (at(2), Some(at(4)));
    Game::new(maze, Rules::house())
}

#[test]
fn a_hinge_changes_the_way_and_the_light_and_undo_takes_it_back() {
    let mut game = hinged();
    let before = game.maze().clone();
    assert_near(before.hinges()[0].pivot(), dvec2(2.5, H));
    assert!(game.usable() == Some(game::Use::Swing { hinge: 0 }) && !game.is_lit(0) && !game.can_undo());
    let swung = hold(&mut game, Command::acting(Action::USE), 1);
    assert_eq!(swung, [Event::Swung { hinge: 0 }, Event::CrystalLit { crystal: 0 }]);
    assert_eq!(
        [east_of(3), flat_of(3)].map(|side| game.maze().wall(at(3), side)),
        [Wall::Open, Wall::Mirror]
    );
    hold(&mut game, WALK, 25);
    assert!(hold(&mut game, Command::acting(Action::UNDO), 1).contains(&Event::CrystalDimmed { crystal: 0 }));
    assert_eq!((game.maze(), game.pose().position), (&before, at(2).centre()));
}

#[test]
fn a_player_in_a_hinges_way_steps_back_before_it_swings() {
    let mut game = hinged();
    hold(&mut game, WALK, 60);
    assert_eq!(game.cell(), at(3));
    assert!(
        hold(&mut game, Command::acting(Action::USE), 1).iter().all(|it| matches!(it, Event::Step { .. }))
    );
    assert!(hold(&mut game, Command::default(), 40).contains(&Event::Swung { hinge: 0 }));
    assert_eq!(game.cell(), at(2));
}

#[test]
fn a_hinge_is_reached_from_a_few_steps_off_but_not_through_glass_nor_from_behind() {
    let usable = |heading: f64, wall: Wall| {
        let mut maze = hinged().maze().clone();
        (maze.start, maze.heading) = (at(0), heading);
        maze.set_wall(at(1), east_of(1), wall);
        Game::new(maze, Rules::house()).usable()
    };
    assert_eq!(
        [usable(0.0, Wall::Open), usable(0.0, Wall::Glass), usable(180.0, Wall::Open)],
        [Some(game::Use::Swing { hinge: 0 }), None, None]
    );
}

#[test]
fn a_hint_gives_one_step_and_then_the_next() {
    let mut game = hinged();
    hint(&mut game).unwrap();
    assert_eq!(game.advice(), Some(Step::Swing { from: at(2), hinge: 0 }));
    hold(&mut game, Command::acting(Action::USE), 1);
    assert_eq!(game.advice(), None);
    hint(&mut game).unwrap();
    assert_eq!(game.route().collect::<Vec<_>>(), [at(2), at(3), at(4)]);
}

#[test]
fn the_looking_glass_reflects_the_player_into_the_house_where_a_reflected_key_is_real() {
    let mut maze = corridor(1);
    maze.set_looking_glass(at(0), flat_of(0));
    maze.set_presence(at(0), Presence::MirrorOnly);
    (maze.heading, maze.keys) = (260.0, vec![at(0)]);
    let mut game = Game::new(maze, Rules::house());
    hold(&mut game, Command::default(), 5);
    assert_eq!(game.keys_held(), 0);
    let events = hold(&mut game, WALK, 25);
    assert!(events.contains(&Event::SteppedThrough) && game.mirrored());
    assert_eq!((game.pose().heading, game.cell(), game.keys_held(), game.bumps()), (100.0, at(0), 1, 0));
    hold(&mut game, Command::acting(Action::UNDO), 1);
    assert_eq!((game.mirrored(), game.pose().heading, game.keys_held()), (false, 260.0, 1));
}

#[test]
fn light_meets_a_mirror_only_crystal_after_an_odd_number_of_reflections() {
    let mut maze = lit_corridor(3);
    maze.crystals.push(crystal(2, Tint::WHITE, CrystalKind::Fleeting));
    maze.set_presence(at(2), Presence::MirrorOnly);
    let bounces = |mirrored| Beam::of_lamp(&maze, 0, mirrored).last().map(|leg| (leg.crystal, leg.bounces));
    assert_eq!([false, true].map(bounces), [Some((Some(0), 1)), Some((Some(0), 0))]);
}

#[test]
fn resting_on_a_keys_reflection_pins_it_and_charts_the_folded_ray() {
    // The key at (2.5, H / 3) has an image in the south wall at (2.5, -H / 3), 16.1 degrees south of east.
    let mut maze = corridor(7);
    (maze.keys, maze.heading) = (vec![at(4)], -16.1);
    let [mut game, mut unlit] = [(); 2].map(|()| Game::new(maze.clone(), Rules::escape(3)));
    // That ray meets the wall at x = 1.5, the middle of cell 2's flat side.
    assert_eq!(hold(&mut game, SHINE, 30), [Event::Pinned { cell: at(4) }]);
    assert_eq!(
        (0..7).map(|col| game.is_charted(at(col))).collect::<Vec<_>>(),
        [true, true, true, true, true, false, false]
    );
    assert_eq!(game.beams().last().map(|leg| (leg.cell, leg.bounces)), Some((at(4), 1)));
    hold(&mut unlit, Command::default(), 30);
    assert_eq!(game.state_hash(), unlit.state_hash());
}
