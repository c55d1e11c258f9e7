//! A room of the House to its end, by real keys and a real mouse, doing what each hint says.

use game::house::{ROOMS, solve};
use game::{Game, Step, WALK_SPEED};
use maze::lattice::heading_of;

use crate::desktop::Desktop;
use crate::quest::turn;

/// What to do next, in xdotool's words.
fn next_move(mut game: Game) -> String {
    let mut search = game.seek_hint().unwrap();
    let found = std::iter::repeat_with(|| search.advance()).flatten().next().unwrap();
    let step = game.take_hint(found).unwrap().expect("the room can be won");
    let position = game.pose().position;
    let route: Vec<_> = game.route().take(2).map(|cell| cell.centre()).collect();
    let way = route[0].lerp(route[route.len() - 1], 0.7) - position;
    match step {
        Step::Shine { heading, .. } if way.length() < 0.08 && route.len() == 1 => {
            format!("{} mousedown 1 sleep 1.2 mouseup 1", turn(&game, heading))
        }
        Step::Swing { hinge, .. } if route.len() == 1 => {
            let hinge = game.maze().hinges()[hinge];
            let [a, b] = hinge.cell.side_ends(hinge.sides[0]);
            format!("{} sleep 0.2 key r sleep 0.6", turn(&game, heading_of(a.midpoint(b) - position)))
        }
        _ => format!(
            "{} keydown w sleep {} keyup w sleep 0.3",
            turn(&game, heading_of(way)),
            way.length() / WALK_SPEED
        ),
    }
}

#[test]
#[ignore = "needs an X server and its tools"]
fn a_room_with_a_crystal_and_a_hinge_is_played_to_its_end_across_a_kill() {
    let has_both = |steps: Vec<Step>| {
        steps.iter().any(|step| matches!(step, Step::Shine { .. }))
            && steps.iter().any(|step| matches!(step, Step::Swing { .. }))
    };
    let number = 1 + ROOMS.iter().position(|room| has_both(solve(&room.maze()).unwrap().steps)).unwrap();
    let mut desktop = Desktop::start();
    desktop.play(&format!("--room {number}"));
    desktop.xdotool("sleep 0.5");
    let (mut ticks, mut killed) = (0, false);
    for moves in 0.. {
        let Some(game) = desktop.pause_and_read_from("save-room.json", ticks) else { break };
        assert!(moves < 200, "the player gets nowhere");
        if game.can_undo() && !std::mem::replace(&mut killed, true) {
            desktop.play("");
        }
        ticks = game.ticks();
        desktop.press("Return");
        desktop.until_screen("play");
        desktop.xdotool(&format!("sleep 0.3 {}", next_move(game)));
    }
    assert!(killed);
    assert_eq!(desktop.rooms_cleared(), 1);
}
