//! Embree, given the exported OBJ, must see what the surface pass shows.

#[path = "../../benches/embree/peer.rs"]
mod embree;

use export::{Detail, Mesh};
use files::obj_text;

use super::*;

#[test]
fn embree_sees_the_same_surfaces_and_bounces() {
    const OBJECTS: [Surface; 4] = [surfaces::ORB, surfaces::KEY, surfaces::GATE, surfaces::PLAYER];
    for name in ARCADES {
        let mut renderer = Renderer::new(Theme::built_in(name).unwrap());
        // For each kind of object: the pixels on which both agree, and those that either gives it.
        let mut counts = [[0; 2]; 4];
        for seed in 0..6 {
            let maze =
                generate(&MazeOptions { seed, cols: 7, rows: 3, mirrors: 0.9, ..MazeOptions::default() })
                    .unwrap();
            let camera = Camera { heading: maze.heading + 61.0 * seed as f64, ..Camera::at_start(&maze) };
            let props = props::with_body(&maze, camera);
            let scene =
                Scene { depth: [12, 64][seed as usize % 2], objects: &props, ..Scene::new(&maze, camera) };
            let ours = surfaces(&mut renderer, &scene, [640, 360]);
            let mut theirs = Frame::new(640, 360);
            let obj = obj_text(&Mesh::new(&scene, renderer.theme(), Detail::FINE), "scene.mtl");
            embree::Peer::new(&obj).trace(camera, scene.depth as u16, &mut theirs);
            let share = share_alike(&ours, &theirs);
            println!("{name}, seed {seed}: {:.2}% alike", share * 100.0);
            assert!(share >= 0.98);
            for (kind, counts) in OBJECTS.into_iter().zip(&mut counts) {
                let is_kind = |pixel: u32| surface::decode(pixel).0 == kind.0;
                for (&a, &b) in
                    ours.pixels().iter().zip(theirs.pixels()).filter(|(a, b)| is_kind(**a) || is_kind(**b))
                {
                    *counts = [counts[0] + u32::from(a == b), counts[1] + 1];
                }
            }
        }
        for (kind, [alike, all]) in OBJECTS.into_iter().zip(counts) {
            println!("{name}, {kind:?}: {:.1}% of {all}", 100.0 * f64::from(alike) / f64::from(all));
            assert!(all > 500 && f64::from(alike) >= 0.9 * f64::from(all));
        }
    }
}
