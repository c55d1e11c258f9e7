//! Small pictures of each theme. After a change to the look, remake them with `UPDATE_GOLDEN=1`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use files::write_png;
use maze::format;

use super::*;

fn read_rgba(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    bytes.chunks(channels).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect()
}

#[test]
fn the_themes_look_as_they_did() {
    let maze = format::parse(include_str!("../fixtures/maze-v1.json")).unwrap();
    let camera = Camera::new(glam::dvec2(0.45, 0.3), 24.0);
    for (name, torch) in
        [("palace", false), ("neon", false), ("crystal", false), ("lanterns", false), ("palace", true)]
    {
        let props =
            props::still_life(&maze, camera, true, Moment::new(&Theme::built_in(name).unwrap(), 1.0, torch));
        let scene = Scene { torch, time: 1.0, objects: &props, ..Scene::new(&maze, camera) };
        let frame = draw(&mut Renderer::new(Theme::built_in(name).unwrap()), &scene, [256, 144]);
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/fixtures/golden-{name}{}.png", if torch { "-torch" } else { "" }));
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            write_png(&path, &frame).unwrap();
        }
        let error = difference(frame.bytes(), &read_rgba(&path));
        assert!(error < 0.5, "{} differs by {error} a channel", path.display());
    }
}
