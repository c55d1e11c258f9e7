//! Textures are baked while frames go on.

use super::*;

#[test]
fn a_theme_baked_ahead_is_there_at_once_and_no_frame_waits() {
    let maze = seeded(1);
    let lit = Scene::new(&maze, Camera::at_start(&maze));
    let themes = ARCADES.map(|name| Theme::built_in(name).unwrap());
    let mut renderer = Renderer::new(themes[0].clone());
    renderer.bake_ahead(&themes);
    let first = draw(&mut renderer, &lit, [64, 40]);
    // The last theme does not follow the first, which therefore stands in for it.
    renderer.set_theme(themes[2].clone());
    assert!(draw(&mut renderer, &lit, [64, 40]) == first);
    for step in 2..5 {
        while renderer.is_baking() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            draw(&mut renderer, &lit, [64, 40]);
        }
        // The torch and the following theme are each one key away.
        let theme = &themes[step % 3];
        let scene = Scene { torch: step == 2, ..lit };
        renderer.set_theme(theme.clone());
        assert!(
            draw(&mut renderer, &scene, [64, 40])
                == draw(&mut Renderer::new(theme.clone()), &scene, [64, 40])
        );
        draw(&mut renderer, &lit, [64, 40]);
    }
}

#[test]
fn a_draft_looks_like_its_theme_and_gives_way_to_it() {
    let maze = seeded(1);
    let scene = Scene::new(&maze, Camera::at_start(&maze));
    let themes = ARCADES.map(|name| Theme::built_in(name).unwrap());
    let policy = BakePolicy { stand_in: StandIn::Draft, ..BakePolicy::default() };
    let mut renderer = Renderer::with_policy(themes[0].clone(), policy);
    renderer.bake_ahead(&themes);
    // With drafts no other theme is baked ahead, so each comes unbaked.
    for theme in [&themes[0], &themes[2]] {
        renderer.set_theme(theme.clone());
        let full = draw(&mut Renderer::new(theme.clone()), &scene, [320, 180]);
        let mut shown = draw(&mut renderer, &scene, [320, 180]);
        let error = difference(shown.bytes(), full.bytes());
        assert!(shown != full && error < 5.0, "{error}");
        while renderer.take_stood_in() {
            std::thread::sleep(std::time::Duration::from_millis(20));
            shown = draw(&mut renderer, &scene, [320, 180]);
        }
        assert!(shown == full);
    }
}

#[test]
fn compact_textures_take_under_half_the_memory_and_look_the_same() {
    let maze = seeded(1);
    let scene = Scene::new(&maze, Camera::at_start(&maze));
    let mut renderers = [BakePolicy::default(), BakePolicy::FRUGAL]
        .map(|policy| Renderer::with_policy(Theme::default(), policy));
    let [full, compact] = renderers.each_mut().map(|renderer| draw(renderer, &scene, [320, 180]));
    let error = difference(compact.bytes(), full.bytes());
    assert!(error < 1.5, "{error}");
    let [full, compact] = renderers.map(|renderer| renderer.texel_bytes());
    assert!(2 * compact < full, "{compact} of {full}");
}
