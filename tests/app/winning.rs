//! What is seen on the way to the gate, and when a run is won.

use app::{SceneBuilder, Start};
use figures::surfaces;
use game::progress::Course;
use game::{Bot, Game, Rules, TICK_SECONDS};
use maze::lattice::{Cell, direction};
use maze::{Maze, Wall};
use render::Seen;
use settings::Settings;
use storage::MemoryStore;
use ui::Palette;

use crate::session::Session;

/// One row, with its key four steps west of the start and its gate at the east end.
fn corridor() -> Session {
    let mut maze = Maze::closed(12, 1, |_| true);
    for col in 0..11 {
        let (cell, next) = (Cell::new(col, 0), Cell::new(col + 1, 0));
        maze.set_wall(cell, cell.side_towards(next).unwrap(), Wall::Open);
    }
    (maze.start, maze.keys, maze.gate) = (Cell::new(4, 0), vec![Cell::new(0, 0)], Some(Cell::new(11, 0)));
    Session::open(MemoryStore::default(), Start::Escape { maze, course: Course::Custom { seed: None } })
}

#[test]
fn the_map_shows_a_stretch_walked_there_and_back_twice() {
    let mut session = corridor();
    session.win();
    session.wait(2.0);
    let (frame, route) = (session.frame(), Palette::DARK.route.rgb());
    // How many separate lines cross each column, below the map's caption.
    let lines: Vec<usize> = (0..frame.width() / 2)
        .map(|x| (240..440).filter(|&y| frame.rgb(x, y) == route && frame.rgb(x, y - 1) != route).count())
        .filter(|&lines| lines > 0)
        .collect();
    let (west, east) = lines.split_at(lines.len() / 3);
    let share = |columns: &[usize], wanted| {
        columns.iter().filter(|&&lines| lines == wanted).count() * 100 / columns.len()
    };
    assert!(share(west, 2) > 60 && share(east, 1) > 80, "{lines:?}");
}

#[test]
fn the_music_swells_on_the_way_to_the_open_gate_and_stops_in_a_pause() {
    let mut session = corridor();
    let swells = [0, 4, 9].map(|col| {
        session.play_until(|game| game.is_gate_open() && game.cell().col >= col);
        session.app.music().unwrap().swell
    });
    assert!(swells[0] < swells[1] && swells[1] < swells[2] && swells[2] > 0.9, "{swells:?}");
    session.press("Escape");
    assert_eq!(session.app.music(), None);
}

#[test]
fn the_win_is_watched_from_outside_the_gate_as_the_figure_walks_out() {
    let mut session = corridor();
    session.play_until(|_| false);
    let (game, mut builder) = (session.game().clone(), SceneBuilder::default());
    builder.react(&game);
    let mut after = |seconds| {
        builder.advance(seconds);
        builder.arrange(&game, game.pose(), 1.0, false, session.settings());
        let scene = builder.scene(&game, &session.app.context().graphics, session.settings());
        let body = scene.objects.list.iter().find(|object| object.surface == surfaces::PLAYER);
        (scene.camera, body.map(|body| body.seen))
    };
    let ((camera, body), gate) = (after(0.8), Cell::new(11, 0).centre());
    assert_eq!((Cell::containing(camera.position), body), (Cell::new(10, 0), Some(Seen::Always)));
    assert!((gate - camera.position).normalize().dot(direction(camera.heading)) > 0.999);
    assert_eq!(after(1.0).1, None);
}

#[test]
fn the_orb_rings_once_and_leaps_clear_when_it_is_touched() {
    let session = corridor();
    let mut maze = session.game().maze().clone();
    (maze.orb, maze.keys) = (Some(Cell::new(7, 0)), Vec::new());
    let (mut game, mut bot, mut builder) =
        (Game::new(maze, Rules::escape(0)), Bot::racing(), SceneBuilder::default());
    let (mut touches, mut lowest_when_near) = (0, f32::MAX);
    while let Some(command) = bot.command(&game) {
        game.tick(command);
        touches += u32::from(builder.react(&game));
        builder.advance(TICK_SECONDS);
        builder.arrange(&game, game.pose(), 1.0, false, &Settings::default());
        let objects = builder.scene(&game, &session.app.context().graphics, &Settings::default()).objects;
        let orb = objects.list.iter().find(|object| object.surface == surfaces::ORB).unwrap();
        if orb.position.distance(game.pose().position) < 0.2 {
            lowest_when_near = lowest_when_near.min(objects.parts[orb.parts.start].from.z);
        }
    }
    assert!(touches == 1 && (1.05..1.35).contains(&lowest_when_near), "{touches} {lowest_when_near}");
}
