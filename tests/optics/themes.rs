//! Theme files.

use super::*;

#[test]
fn the_built_in_themes_differ_in_shape() {
    let maze = seeded(1);
    let scene = Scene::new(&maze, Camera::at_start(&maze));
    let frames = THEME_NAMES
        .map(|name| surfaces(&mut Renderer::new(Theme::built_in(name).unwrap()), &scene, [160, 90]));
    assert!((0..4).all(|index| share_alike(&frames[index], &frames[(index + 1) % 4]) < 0.92));
}

#[test]
fn a_theme_of_version_1_still_opens() {
    let theme = Theme::parse(include_str!("../fixtures/theme-v1.toml")).unwrap();
    assert_eq!(
        (theme.name.as_str(), theme.shaft_radius(), theme.arch_outline().crown),
        ("fixture", 0.032, 1.73)
    );
    assert_eq!(theme.trim().map(|parts| parts.len()), [3, 3]);
}

#[test]
fn a_theme_of_version_2_still_opens() {
    let theme = Theme::parse(include_str!("../fixtures/theme-v2.toml")).unwrap();
    assert_eq!((theme.light.pool.0, theme.light.districts.len(), theme.arch_depth()), (2.5, 2, 0.04));
    assert_eq!(theme.wall.pattern, Some(theme::Pattern::Crystal));
}

#[test]
fn a_theme_of_version_1_with_no_lamps_is_still_lit() {
    let text = include_str!("../fixtures/theme-v1.toml").replace("strength = 5.0", "strength = 0");
    let maze = seeded(1);
    let mut renderer = Renderer::new(Theme::parse(&text).unwrap());
    let scene = Scene::new(&maze, Camera::at_start(&maze));
    let arches = pixels_of(&surfaces(&mut renderer, &scene, [160, 90]), Surface::ARCH);
    assert!(renderer.theme().light.strength.0 == 0.0);
    assert!(light::mean_light(&draw(&mut renderer, &scene, [160, 90]), &arches) > 0.02);
}

#[test]
fn a_mistake_is_named_by_line_and_cause() {
    for (right, wrong, cause) in [
        ("radius = 0.032", "radius = 3", "3 is not between 0.005 and 0.06"),
        ("radius = 0.032", "radius = nan", "NaN is not between"),
        ("radius = 0.032", "raduis = 0.032", "there is no field \"raduis\""),
        ("\"multifoil\"", "\"ogee\"", "write one of \"round\""),
        ("matte = \"#", "matte = \"red", "is not a colour"),
    ] {
        let line = PALACE.lines().position(|line| line.contains(right)).unwrap() + 1;
        let error = Theme::parse(&PALACE.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
    assert!(
        Theme::parse(&PALACE.replace("version = 3", "version = 4\nnew_field = 1"))
            .unwrap_err()
            .to_string()
            .contains("version 4")
    );
}

#[test]
fn extreme_themes_render() {
    let maze = seeded(1);
    let sunken = "[{ heights = [0, 1.9], radii = [0.01, 0.08], roundness = 2, colour = \"#000000\", shine = 1, glow = 8 }]";
    let tiny =
        "[{ heights = [0, 0], radii = [0.01, 0.01], roundness = 0.05, colour = \"#000000\", shine = 0 }]";
    for changes in [
        [
            ("arch.spring", "1.5"),
            ("arch.crown", "1.5"),
            ("pillar.radius", "0.06"),
            ("pillar.base", tiny),
            ("light.strength", "0"),
        ],
        [
            ("arch.spring", "1.1"),
            ("arch.crown", "1.85"),
            ("pillar.radius", "0.015"),
            ("pillar.capital", sunken),
            ("light.haze_distance", "2"),
        ],
    ] {
        let frame = draw(
            &mut Renderer::new(palace_with(&changes)),
            &Scene::new(&maze, Camera::at_start(&maze)),
            [160, 90],
        );
        assert!(frame.pixels().iter().any(|&pixel| pixel != frame.pixels()[0]));
    }
}
