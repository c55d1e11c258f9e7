//! The memory of workers whose bands change width.

use std::sync::atomic::Ordering::Relaxed;

use app::{BandRenderer, Workers};
use maze::{MazeOptions, generate};
use render::{BakePolicy, Camera, Frame, Redraw, Scene, Stats};
use theme::Theme;

use super::{ALLOCATED_BYTES, alone};

const WIDTH: usize = 512;
const HEIGHT: usize = 288;

#[test]
fn bands_widen_to_one_and_a_half_shares_in_the_memory_that_they_began_with() {
    alone(|| {
        let maze = generate(&MazeOptions::default()).unwrap();
        let theme = Theme::built_in("palace").unwrap();
        let mut scene = Scene { redraw: Redraw::Refine, ..Scene::new(&maze, Camera::at_start(&maze)) };
        let mut picture = Frame::new(WIDTH, HEIGHT);
        let mut workers = Workers::new(2);
        let mut renderers = [(); 2].map(|()| BandRenderer::new(None, BakePolicy::FRUGAL));
        // One worker claims to be far the slower. Gives the widths of the bands.
        let mut draw = |slower: usize| {
            scene.camera.heading += 0.01;
            workers.open(false);
            workers.render(&theme, &scene, &mut picture);
            let (order, bands) = workers.take_order().unwrap();
            let (order, bands) = (order.to_vec(), bands.collect::<Vec<_>>());
            [0, 1].map(|index| {
                let (band, stats) = renderers[index].draw(&order, bands[index].clone());
                let stats = Stats { shade: if index == slower { 100.0 } else { 1.0 }, ..stats };
                workers.receive(index, stats).copy_from_slice(band.pixels());
                band.width()
            })
        };
        assert_eq!(draw(0), [0, 0], "they bake first");
        assert_eq!(draw(0), [WIDTH / 2; 2]);

        for (slower, widths) in [(0, [WIDTH / 4, WIDTH * 3 / 4]), (1, [WIDTH * 3 / 4, WIDTH / 4])] {
            let before = ALLOCATED_BYTES.load(Relaxed);
            assert_eq!((0..12).map(|_| draw(slower)).last(), Some(widths));
            let allocated = ALLOCATED_BYTES.load(Relaxed) - before;
            let one_more_band = WIDTH / 2 * HEIGHT * size_of::<u32>() * 3 / 2;
            assert!(allocated < one_more_band, "{allocated} bytes");
        }
    });
}
