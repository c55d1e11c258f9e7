//! The renderer's modules import one way.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules of `src/render`. Each may import only those before it.
const ORDER: [&str; 24] = [
    "simd", "noise", "frame", "stats", "schedule", "pane", "seen", "doorway", "scene", "view", "district",
    "lighting", "tour", "solid", "bake", "prepare", "walk", "shade", "post", "still", "surface", "worker",
    "renderer", "debug",
];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|ending| ending == "rs").then_some(path)),
    }
}

fn rank(module: &str, file: &Path) -> usize {
    let place = ORDER.iter().position(|&known| known == module);
    place
        .unwrap_or_else(|| panic!("{}: `{module}` is not a module with a place in the order", file.display()))
}

#[test]
fn each_module_imports_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/render");
    let mut imports = 0;
    for file in sources(root.clone()).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let within = file.strip_prefix(&root).unwrap().with_extension("");
        let module = within.iter().next().unwrap().to_str().unwrap();
        let source = fs::read_to_string(&file).unwrap();
        // A chain of `super` could reach the root too, and would slip past the check below.
        let depth = within.iter().filter(|&name| name != "mod").count();
        assert!(!source.contains(&format!("\nuse {}", "super::".repeat(depth))), "{}", file.display());
        for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let imported = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(rank(imported, &file) <= rank(module, &file), "{}: {line}", file.display());
                imports += 1;
            }
        }
    }
    assert!(imports > ORDER.len());
}
