//! Designing with the tools, from a blank hall to a link that a friend wins.

use glam::{DVec2, dvec2};

use app::screens::workshop::Layout;
use app::{Input, Start};
use game::house::ROOMS;
use game::progress::Course;
use maze::format::link;
use maze::lattice::{Cell, ROW_HEIGHT, Side};
use maze::{Maze, Wall};
use settings::Key;
use theme::Theme;

use super::{Bench, WINDOW};

/// The panel's rows of tools, below its tabs and its row for undoing.
const TOOLS: &str = "move erase seen open mirror matte glass one-way looking-glass half-silvered loose-mirror \
                     loose-half hinge door locked-door wire lamp lasting fleeting candle key gate scenery add cut house";

pub fn hall(cols: i32, rows: i32) -> Maze {
    let mut maze = Maze::closed(cols, rows, |_| true);
    maze.sides()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|(cell, side)| _ = maze.set_wall(cell, side, Wall::Open));
    maze
}

fn centre([col, row]: [i32; 2]) -> DVec2 {
    Cell::new(col, row).centre()
}

/// A point of the first cell, close to its side with the second.
fn by_side(cell: [i32; 2], other: [i32; 2]) -> DVec2 {
    centre(cell).lerp(centre(other), 0.4)
}

pub struct Designer {
    pub bench: Bench,
    /// It has the size of the maze, which is all that the board's view depends on.
    first: Maze,
}

impl Designer {
    pub fn of(maze: Maze) -> Designer {
        let mut designer = Designer {
            bench: Bench::new(Start::Edit { name: "Mine".into(), maze: maze.clone() }),
            first: maze,
        };
        designer.click_panel(0.66, 32.0);
        designer
    }

    pub fn click_panel(&mut self, across: f32, down: f32) {
        let at = Layout::of(WINDOW, 0.0).panel.at(across, 0.0) + glam::vec2(0.0, down);
        self.bench.wait(1);
        self.bench.drag_on_screen(at, at);
    }

    pub fn pick(&mut self, tool: &str) {
        let place = TOOLS.split_whitespace().position(|name| name == tool).unwrap();
        self.click_panel(0.2 + 0.3 * (place % 3) as f32, 127.0 + 45.0 * (place / 3) as f32);
    }

    fn drag(&mut self, tool: &str, from: DVec2, to: DVec2) {
        self.pick(tool);
        self.bench.drag(&self.first, from, to);
        self.bench.wait(1);
    }

    pub fn click(&mut self, tool: &str, at: DVec2) {
        self.drag(tool, at, at);
    }

    pub fn wire(&mut self, crystal: DVec2, door: DVec2) {
        self.click("wire", crystal);
        self.bench.drag(&self.first, door, door);
        self.bench.wait(1);
    }
}

#[test]
fn a_drag_paints_a_run_of_sides_which_one_undo_takes_back() {
    let mut designer = Designer::of(hall(8, 2));
    designer.drag("glass", dvec2(0.6, ROW_HEIGHT + 0.05), dvec2(3.4, ROW_HEIGHT - 0.05));
    let maze = designer.bench.maze();
    let glass = maze.sides().filter(|&(cell, side)| maze.wall(cell, side) == Wall::Glass);
    let painted: Vec<_> = glass.map(|(cell, side)| (cell, cell.neighbour(side))).collect();
    assert_eq!(painted, [1, 3, 5].map(|col| (Cell::new(col, 0), Cell::new(col, 1))));
    designer.bench.press("ControlLeft+KeyZ");
    assert!(!designer.bench.app.has_unsaved_work());
}

#[test]
fn cutting_a_cell_takes_what_stood_there_and_adding_it_opens_it_again() {
    let mut designer = Designer::of(hall(8, 2));
    designer.click("lasting", centre([3, 0]));
    designer.click("door", by_side([5, 0], [6, 0]));
    designer.click("hinge", by_side([3, 0], [4, 0]) + dvec2(0.1, 0.17));
    assert_eq!(designer.bench.maze().hinges().len(), 1);
    designer.click("cut", centre([3, 0]));
    let (maze, cell) = (designer.bench.maze(), Cell::new(3, 0));
    assert!(!maze.contains(cell) && maze.crystals.is_empty() && maze.hinges().is_empty());
    assert!(maze.doors()[0].crystals.is_empty());
    assert!(Side::ALL.iter().all(|&side| maze.wall(cell.neighbour(side), side) == Wall::Mirror));
    designer.click("add", centre([3, 0]));
    designer.click("open", by_side([5, 0], [6, 0]));
    assert_eq!(designer.bench.maze(), hall(8, 2));
}

#[test]
fn the_second_room_of_the_house_can_be_built_and_the_solver_follows_each_edit() {
    let mut room = ROOMS[1].maze();
    let mut bare = Maze::closed(room.cols(), room.rows(), |cell| room.contains(cell));
    bare.sides()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|(cell, side)| _ = bare.set_wall(cell, side, Wall::Open));
    (bare.start, bare.heading, room.decor) = (room.start, room.heading, Box::default());
    let mut designer = Designer::of(bare);
    designer.click("gate", centre([11, 1]));
    designer.click("glass", by_side([7, 0], [8, 0]));
    designer.click("lasting", centre([5, 0]));
    assert!(designer.bench.status().starts_with("Walking alone wins it"));
    designer.click("door", by_side([7, 1], [8, 1]));
    assert!(designer.bench.status().starts_with("Solved in 1 action and"));
    assert_eq!(designer.bench.maze(), room);
    designer.wire(centre([5, 0]), by_side([7, 1], [8, 1]));
    assert!(
        designer.bench.status().starts_with("It can't be won: the gate at"),
        "{}",
        designer.bench.status()
    );
}

#[test]
fn a_test_run_sets_the_time_of_a_link_that_opens_as_a_challenge() {
    let mut designer = Designer::of(hall(6, 1));
    designer.click("gate", centre([4, 0]));
    let bench = &mut designer.bench;
    bench.press("KeyP");
    bench.send(Input::key(Key::named("KeyW").unwrap(), true));
    bench.wait(5);
    assert_eq!(bench.app.screen().name(), "workshop");
    assert!(bench.app.context().saves.runs().is_empty());
    designer.click_panel(0.87, 32.0);
    designer.click_panel(0.5, 127.0);
    let text = designer.bench.shared.take().unwrap();
    let challenge = link::read(&text).unwrap();
    // The gate's cell begins 1.67 sides off: 1.15 s at 1.45 sides a second, after a moment of speeding up.
    assert!(
        challenge.hundredths.is_some_and(|time| (117..135).contains(&time)),
        "{:?}",
        challenge.hundredths
    );
    assert_eq!((&*challenge.maze.decor.name, challenge.maze.gate), ("Mine", Some(Cell::new(4, 0))));

    designer.bench.click_words("Tools");
    designer.bench.click_words("Title…");
    designer.bench.send(Input::Paste("Retitled".into()));
    designer.bench.press("Enter");
    designer.bench.click_words("Files");
    designer.bench.click_words("Share as a link");
    let retitled = link::read(&designer.bench.shared.take().unwrap()).unwrap();
    assert_eq!((&*retitled.maze.decor.name, retitled.hundredths), ("Retitled", challenge.hundredths));

    let mut friend = Bench::new(Start::Title);
    friend.app.input(Input::Paste(format!("https://example.org/{text}")));
    friend.wait(1);
    friend.app.suspend();
    assert_eq!(friend.app.screen().game().unwrap().maze(), &challenge.maze);
    assert!(matches!(
        friend.app.context().saves.runs()[0].course,
        Course::Challenge { to_beat: Some(70..81) }
    ));
}

impl Bench {
    pub fn click_words(&mut self, words: &str) {
        let survey = self.app.survey();
        let at = survey.texts.iter().find(|(_, text)| text == words).expect(words).0.rect.centre();
        self.app.idle(1.0);
        self.drag_on_screen(at, at);
    }
}

#[test]
fn a_title_that_is_typed_in_mid_carving_is_kept() {
    let mut bench = Bench::new(Start::Carve(None));
    bench.click_words("Tools");
    bench.click_words("Title…");
    bench.send(Input::Paste("Early".into()));
    bench.press("Enter");
    bench.wait(1);
    assert_eq!(bench.maze().decor.name, "Early");
}

#[test]
fn a_pasted_link_waits_for_unsaved_edits_and_carries_on_with_its_own_run() {
    let paste = || Input::Paste(link::write(&ROOMS[1].maze(), None).unwrap());
    let mut maker = Bench::with_sample();
    maker.press("KeyX");
    assert!(maker.app.has_unsaved_work());
    maker.send(paste());
    assert_eq!(maker.app.screen().name(), "workshop");

    let mut friend = Bench::new(Start::Title);
    for _ in 0..2 {
        friend.send(paste());
        friend.send(Input::key(Key::named("KeyW").unwrap(), true));
        friend.wait(1);
        friend.app.suspend();
    }
    assert_eq!(friend.app.context().saves.runs().len(), 1);
}

#[test]
fn a_maze_is_explored_in_the_theme_that_it_names() {
    let mut maze = hall(4, 2);
    maze.decor.theme = "crystal".into();
    let bench = Bench::new(Start::Explore { maze, options: None });
    assert_eq!(bench.app.context().graphics.renderer.theme(), &Theme::built_in("crystal").unwrap());
}

/// These tests give the canvas no fonts but its own.
#[test]
fn the_author_is_told_of_a_letter_that_no_font_has() {
    let mut maze = hall(6, 1);
    maze.decor.name = "鏡".to_owned();
    let mut designer = Designer::of(maze);
    designer.click_panel(0.87, 32.0);
    designer.click_panel(0.5, 127.0);
    assert!(designer.bench.shared.is_some());
    assert!(designer.bench.app.context().notices.texts().any(|notice| notice.contains("U+93E1")));
}
