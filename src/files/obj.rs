//! Writes a scene as Wavefront OBJ, with its MTL and textures beside it. OBJ has y up, so a vertex is `x z -y`.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use glam::{DVec3, Vec3};

use export::{Group, Mesh, Textures};
use model::Substance;
use theme::Theme;

use crate::atomic::write_atomic;
use crate::error::FileError;
use crate::picture::write_png;

pub fn write_obj(path: &Path, mesh: &Mesh, theme: &Theme) -> Result<(), FileError> {
    // `mtllib` takes a list split at spaces, so the names of the other files must have none.
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_whitespace, "_");
    let mut materials = String::from("# Mirror Maze\n");
    for group in &mesh.groups {
        let _ = writeln!(materials, "\nnewmtl {}", group.name);
        let Some(chart) = group.chart else {
            materials += &plain_material(group);
            continue;
        };
        let Textures { albedo, emission, brightest } = Textures::paint(chart, theme);
        let _ = writeln!(materials, "Kd 1 1 1\nKs 0 0 0\nKe {0:.4} {0:.4} {0:.4}\nillum 1", brightest);
        for (field, layer, picture) in [("map_Kd", "albedo", Some(albedo)), ("map_Ke", "emission", emission)]
        {
            if let Some(picture) = picture {
                let name = format!("{stem}_{}_{layer}.png", group.name);
                write_png(&path.with_file_name(&name), &picture)?;
                let _ = writeln!(materials, "{field} {name}");
            }
        }
    }
    let library = format!("{stem}.mtl");
    write_atomic(&path.with_file_name(&library), materials.as_bytes())?;
    // The scene goes last, so that a failure leaves the old one.
    write_atomic(path, obj_text(mesh, &library).as_bytes())
}

pub fn obj_text(mesh: &Mesh, library: &str) -> String {
    let mut text = format!("# Mirror Maze\nmtllib {library}\n");
    let mut first = 1;
    let mut uvs = HashMap::new();
    let mut normals = HashMap::new();
    for group in &mesh.groups {
        let _ = writeln!(text, "o {0}\nusemtl {0}", group.name);
        let mut corners = Vec::with_capacity(group.vertices.len());
        for (index, (vertex, normal)) in group.vertices.iter().zip(group.normals()).enumerate() {
            let _ = writeln!(text, "v {:.6} {:.6} {:.6}", vertex.x, vertex.z, 0.0 - vertex.y);
            let uv = group.uvs.get(index).copied().unwrap_or_default();
            let uv = number_of("vt", [uv.x, uv.y].map(f64::from), 5, &mut uvs, &mut text);
            let normal = DVec3::new(normal.x, normal.z, -normal.y).to_array();
            corners.push([first + index, uv, number_of("vn", normal, 4, &mut normals, &mut text)]);
        }
        for triangle in &group.triangles {
            text += "f";
            for [vertex, uv, normal] in triangle.map(|corner| corners[corner as usize]) {
                let _ = write!(text, " {vertex}/{uv}/{normal}");
            }
            text += "\n";
        }
        first += group.vertices.len();
    }
    text
}

/// The number of a normal or a UV, which is written at its first use. Every cell repeats them.
fn number_of<const N: usize>(
    keyword: &str,
    vector: [f64; N],
    decimals: i32,
    known: &mut HashMap<[i32; N], usize>,
    text: &mut String,
) -> usize {
    let unit = 10f64.powi(decimals);
    let next = known.len() + 1;
    *known.entry(vector.map(|value| (value * unit).round() as i32)).or_insert_with_key(|rounded| {
        *text += keyword;
        for value in rounded {
            let _ = write!(text, " {}", f64::from(*value) / unit);
        }
        *text += "\n";
        next
    })
}

/// Editors take `Kd` as the colour of a metal too, so it is never dimmed for the shine.
fn plain_material(group: &Group) -> String {
    let material = group.material;
    let line =
        |field: &str, colour: Vec3| format!("{field} {:.4} {:.4} {:.4}\n", colour.x, colour.y, colour.z);
    let is_coated = matches!(material.substance, Substance::Enamel | Substance::Stone | Substance::Foliage);
    // Illumination model 3 is a ray-traced reflection, and 4 is glass.
    let model = match group.name.split('_').next() {
        Some("mirror") => "Ns 1000\nillum 3\nPm 1\nPr 0\n",
        Some("half") => "Ns 1000\nillum 4\nd 0.5\nPm 1\nPr 0\n",
        Some("glass") => "Ns 1000\nillum 4\nd 0.1\nPr 0\n",
        // A lattice is exported whole, and is about half holes.
        _ if material.substance == Substance::Lattice => "Ns 200\nillum 2\nd 0.45\nPm 1\n",
        _ if material.substance == Substance::Metal => "Ns 200\nillum 2\nPm 1\n",
        _ if is_coated => &format!("Ns 200\nillum 2\nPc {:.4}\n", material.shine),
        _ => "Ns 200\nillum 2\n",
    };
    line("Kd", material.colour.min(Vec3::ONE))
        + &line("Ks", material.colour * material.shine)
        + &line("Ke", material.colour * material.glow)
        + model
}
