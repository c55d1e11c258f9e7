//! A clipping demo in a piece of maze: two rooms, and between them one opening or one mirror.
//!
//! The lines are worked out here from that side's two corners, and the renderer is told nothing of them.
//! What it leaves out is ghosted on top.

use glam::{DVec2, Vec2, dvec2};

use canvas::Rect;
use figures::{Figure, ORB_RADIUS};
use maze::lattice::{Cell, ROW_HEIGHT, Side};
use maze::{Maze, Wall};
use render::{Exhibit, Frame, Object, Objects, Renderer, Scene, Seen};
use ui::map::{Map, MapView};
use ui::{Drag, GAP, KEY_COLOURS, Ui};

use super::page::{Page, plan, small_print};
use super::specimen::Specimen;
use super::walker::{FOV, Walker};
use crate::{Context, DemoKind, SPAN_COLOURS, SPHERE_COLOUR, mark_span};

/// The wall between the rooms runs along this line, and the portal lies in it.
const WALL: f64 = 2.0 * ROW_HEIGHT;
const PORTAL: [DVec2; 2] = [dvec2(2.0, WALL), dvec2(3.0, WALL)];
const SPHERE_RADIUS: f32 = 0.27;
/// Nothing nearer to the camera's plane than this is projected.
const NEAREST: f64 = 1e-4;
/// The key sways by so many degrees about a heading at which it and its image both face the eye.
const KEY_HEADING: f64 = 265.0;
const KEY_SWAY: f64 = 35.0;

pub struct InPlace {
    kind: DemoKind,
    walker: Walker,
    /// The sphere or the key, where it stands.
    thing: Exhibit,
    shows_ghost: bool,
    age: f64,
}

impl InPlace {
    pub fn new(kind: DemoKind) -> InPlace {
        let (portal, eye, heading, thing) = match kind {
            DemoKind::Sphere => {
                let sphere = Figure::Orb.exhibit(dvec2(2.02, 2.3), 0.0, SPHERE_RADIUS / ORB_RADIUS);
                (Wall::Open, dvec2(2.0, 0.55), 78.0, sphere)
            }
            DemoKind::Key => (
                Wall::Mirror,
                dvec2(1.8, 0.75),
                66.0,
                Figure::Key { shape: 1 }.exhibit(dvec2(2.2, 1.38), KEY_HEADING, 1.2),
            ),
        };
        InPlace {
            kind,
            walker: Walker::new(two_rooms(portal), eye, heading),
            thing,
            shows_ghost: true,
            age: 0.0,
        }
    }

    /// The columns through which the portal is seen, as shares of the width.
    fn span(&self) -> Option<[f32; 2]> {
        let [a, b] = PORTAL.map(|corner| self.walker.locate(corner));
        let column = |near: DVec2, other: DVec2| {
            let seen = if near.y < NEAREST {
                near.lerp(other, (NEAREST - near.y) / (other.y - near.y))
            } else {
                near
            };
            (0.5 + seen.x / seen.y / (FOV / 2.0).to_radians().tan() / 2.0).clamp(0.0, 1.0) as f32
        };
        let first = column(a, b);
        let second = column(b, a);
        (a.y.max(b.y) > NEAREST && first != second).then_some([first.min(second), first.max(second)])
    }

    /// Where the thing that is seen through the portal seems to stand, and the way that it faces.
    fn beyond(&self) -> (DVec2, f64) {
        let Exhibit { position, heading, .. } = self.thing;
        match self.kind {
            DemoKind::Sphere => (position, heading),
            DemoKind::Key => (dvec2(position.x, 2.0 * WALL - position.y), -heading),
        }
    }

    /// The whole of it as a ghost, while it is on the far side of the wall.
    fn ghost(&self) -> Option<Exhibit> {
        let camera = self.walker.camera();
        let (position, heading) = self.beyond();
        let position = self.walker.locate(position);
        let heading = heading - camera.heading + 90.0;
        let ghost = Exhibit { position, heading, span: 0..0, ..self.thing.clone() };
        (self.shows_ghost && camera.position.y < WALL).then(|| match self.kind {
            DemoKind::Sphere => ghost,
            // An exhibit is mirrored about the line straight ahead, so it is given as its own image.
            DemoKind::Key => Exhibit {
                position: position * dvec2(-1.0, 1.0),
                heading: 180.0 - heading,
                mirrored: true,
                ..ghost
            },
        })
    }

    fn draw_plan(&self, ui: &mut Ui, rect: Rect) {
        let maze = &self.walker.maze;
        let palette = ui.palette;
        let is_mirror = self.kind == DemoKind::Key;
        let mut map = Map::new(ui, rect, MapView::fit(maze, rect));
        map.cells(maze, |cell| (cell.row < 2 || !is_mirror).then_some(palette.floor));
        let colour = SPAN_COLOURS[usize::from(is_mirror)];
        for cell in maze.cells().filter(|cell| is_mirror && cell.row < 2) {
            map.fill(Cell::new(cell.col, 3 - cell.row), colour.alpha(0.13));
        }
        self.walker.draw_span(&mut map, self.span().unwrap_or([0.5; 2]), colour);
        let [real, image] = [self.thing.position, self.beyond().0].map(|position| map.at(position));
        if is_mirror {
            map.painter.circle(real, 5.0, KEY_COLOURS[1]);
            map.painter.ring(image, 5.0, 2.0, KEY_COLOURS[1]);
        } else {
            let radius = SPHERE_RADIUS * map.side();
            map.painter.circle(real, radius, SPHERE_COLOUR);
        }
    }
}

/// The near room is matte all round, and the far one has mirrors.
fn two_rooms(portal: Wall) -> Maze {
    let mut maze = Maze::closed(9, 4, |_| true);
    for cell in maze.cells().collect::<Vec<_>>() {
        for side in Side::ALL {
            let next = cell.neighbour(side);
            let [a, b] = cell.side_ends(side);
            let wall = match maze.contains(next) {
                true if a.midpoint(b).distance(PORTAL[0].midpoint(PORTAL[1])) < 0.1 => portal,
                true if (cell.row < 2) == (next.row < 2) => Wall::Open,
                false if cell.row >= 2 => Wall::Mirror,
                _ => Wall::Matte,
            };
            maze.set_wall(cell, side, wall);
        }
    }
    maze
}

impl Page for InPlace {
    fn draw(&mut self, _: &mut Specimen, renderer: &mut Renderer, frame: &mut Frame) {
        let Exhibit { ref parts, surface, position, heading, .. } = self.thing;
        let object =
            Object { parts: 0..parts.len(), position, heading, surface, seen: Seen::Always, opacity: 1.0 };
        let objects = Objects { parts: parts.clone(), list: vec![object], ..Objects::new() };
        let scene = Scene::new(&self.walker.maze, self.walker.camera());
        let ghost = self.ghost();
        let scene = Scene { depth: 32, objects: &objects, exhibits: ghost.as_slice(), ..scene };
        renderer.render(&scene, frame);
    }

    fn mark(&mut self, ui: &mut Ui, stage: Rect, drag: Drag, _: &Specimen, _: &Context) -> bool {
        self.walker.follow(stage, drag);
        if let Some(span) = self.span() {
            let (name, pair) = if self.kind == DemoKind::Sphere { ("opening", 0) } else { ("mirror", 1) };
            mark_span(ui, stage, span, SPAN_COLOURS[pair], name, 0);
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, list: &mut Rect, room: f32, _: &mut Specimen, cx: &mut Context) {
        small_print(ui, list, &Walker::advice(cx));
        ui.toggle(list.row(cx.graphics.finger, GAP), "Ghost what is clipped", &mut self.shows_ghost);
        plan(ui, list, room, |ui, rect| self.draw_plan(ui, rect));
    }

    fn throw_switch(&mut self) {
        self.shows_ghost ^= true;
    }

    fn update(&mut self, seconds: f64, _: Vec2, cx: &Context) -> bool {
        self.walker.update(seconds, cx);
        if !cx.settings.reduced_motion {
            self.age += seconds;
            self.thing.heading = KEY_HEADING + KEY_SWAY * self.age.sin();
        }
        cx.controls.focused
    }

    fn status(&self, _: &Specimen) -> Option<String> {
        Some(format!("{:.3?}", self.span().unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use render::{Surface, reference, surface};
    use theme::Theme;

    #[test]
    fn the_lines_enclose_the_columns_that_the_tracer_sends_through_the_portal() {
        for (x, y, heading) in
            [(2.0, 0.55, 78.0), (2.5, 1.5, 170.0), (0.9, 1.2, 20.0), (3.7, 0.3, 150.0), (2.5, 1.2, 270.0)]
        {
            let walker = Walker::new(two_rooms(Wall::Mirror), dvec2(x, y), heading);
            let lesson = InPlace { walker, ..InPlace::new(DemoKind::Key) };
            let scene =
                Scene { bare: true, depth: 0, ..Scene::new(&lesson.walker.maze, lesson.walker.camera()) };
            let mut frame = Frame::new(400, 1);
            reference::trace_frame(&scene, &Theme::default(), &mut frame);
            let through = (0..400).filter(|&x| surface::decode(frame.pixels()[x]).0 == Surface::LIMIT.0);
            let [first, end] =
                lesson.span().unwrap_or_default().map(|share| (share * 400.0).round() as usize);
            assert!(through.eq(first..end), "{first}..{end} at {x},{y},{heading}");
        }
    }
}
