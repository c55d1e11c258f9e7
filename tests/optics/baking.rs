//! Textures are baked while frames go on, and kept.

use super::*;

#[test]
fn a_theme_baked_ahead_is_there_at_once_and_no_frame_waits() {
    let maze = seeded(1);
    let lit = Scene::new(&maze, Camera::at_start(&maze));
    let themes = THEME_NAMES.map(|name| Theme::built_in(name).unwrap());
    let mut renderer = Renderer::new(themes[0].clone());
    renderer.bake_ahead(&themes);
    let first = draw(&mut renderer, &lit, [64, 40]);
    // The last theme is baked after two others, so the first still stands in for it.
    renderer.set_theme(themes[2].clone());
    assert!(draw(&mut renderer, &lit, [64, 40]) == first);
    while renderer.is_baking() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        draw(&mut renderer, &lit, [64, 40]);
    }
    for theme in themes {
        let mut waiting = Renderer::new(theme.clone());
        renderer.set_theme(theme);
        for scene in [lit, Scene { torch: true, ..lit }] {
            assert!(draw(&mut renderer, &scene, [64, 40]) == draw(&mut waiting, &scene, [64, 40]));
            assert!(!renderer.is_baking());
        }
    }
}
