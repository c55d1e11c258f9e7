//! Lifting a pane, hanging it, and taking either back.

use game::house::{Obstacle, Step, Unsolved, solve};
use game::{Action, Command, Game, Rules, Use};
use maze::lattice::Cell;
use maze::random::Random;
use maze::{Door, LoosePane, Maze, Opening, Tint, Wall};

use super::{corridor, flail, hold};

fn east_of(col: i32) -> Opening {
    let cell = Cell::new(col, 0);
    Opening::new(cell, cell.side_towards(Cell::new(col + 1, 0)).unwrap())
}

fn blocked_corridor() -> Maze {
    let mut maze = corridor(9);
    assert!(maze.add_loose_pane(LoosePane {
        place: Some(east_of(2)),
        is_half_silvered: false,
        tint: Tint::RED
    }));
    maze.gate = Some(Cell::new(8, 0));
    maze
}

#[test]
fn a_pane_takes_its_colour_to_where_it_is_hung_and_undo_brings_it_back() {
    let maze = blocked_corridor();
    let mut game = Game::new(maze.clone(), Rules::house());
    assert_eq!(game.usable(), Some(Use::Lift { pane: 0 }));
    game.tick(Command::acting(Action::USE));
    assert!(game.maze().is_free_opening(east_of(2).cell, east_of(2).side) && game.maze().has_pieces());
    hold(&mut game, Command::moving(1.0, 0.0, false), 75);
    let Some(Use::Hang { on: on @ Opening { cell, side }, .. }) = game.usable() else { panic!() };
    assert!(on.cell.col > 2 && on.middle().distance(game.pose().position) > 0.4);
    game.tick(Command::acting(Action::USE));
    assert_eq!((game.maze().wall(cell, side), game.maze().tint(cell, side)), (Wall::Mirror, Tint::RED));
    game.tick(Command::acting(Action::UNDO));
    assert_eq!(game.maze().held_pane(), Some(0));
    game.tick(Command::acting(Action::UNDO));
    assert_eq!((game.maze(), game.cell(), game.actions()), (&maze, maze.start, 4));
}

#[test]
fn no_pane_is_hung_through_the_player_or_lost_however_wildly_it_is_used() {
    let mut random = Random::new(25, "loose");
    let mut game = Game::new(game::house::room(31).unwrap().maze(), Rules::explore());
    let mut hangings = 0;
    for _ in 0..3000 {
        let command = flail(&mut random);
        hold(&mut game, command, 6);
        if let Some(Use::Hang { on, .. }) = game.usable() {
            let [from, to] = on.cell.side_ends(on.side);
            let position = game.pose().position;
            assert!(
                from.lerp(to, (position - from).dot(to - from).clamp(0.0, 1.0)).distance(position) > 0.159
            );
            hangings += 1;
        }
        game.tick(Command::acting(if random.chance(0.9) { Action::USE } else { Action::UNDO }));
        let maze = game.maze();
        let hung = maze.sides().filter(|&(cell, side)| maze.is_half_silvered(cell, side)).count();
        assert_eq!(hung + usize::from(maze.held_pane().is_some()), 1);
    }
    assert!(hangings > 100, "{hangings}");
    let recording = game.recording();
    assert_eq!(recording.check(&recording.restore()), Ok(()));
}

#[test]
fn the_solver_lifts_what_is_in_the_way_and_carries_a_key_to_a_keyhole() {
    let mut maze = blocked_corridor();
    let Opening { cell, side } = east_of(6);
    maze.add_door(Door { cell, side, crystals: Vec::new(), has_keyhole: true });
    maze.keys.push(Cell::new(7, 0));
    assert_eq!(solve(&maze), Err(Unsolved::Impossible(Obstacle::Key(Cell::new(7, 0)))));
    maze.keys.push(Cell::new(4, 0));
    let steps = solve(&maze).unwrap().steps;
    assert!(matches!(
        steps[..],
        [Step::Lift { .. }, Step::Take { .. }, Step::Unlock { .. }, Step::Take { .. }, Step::Leave { .. }]
    ));
}
