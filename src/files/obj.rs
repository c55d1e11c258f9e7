//! Writes a scene as Wavefront OBJ with its MTL beside it. OBJ has y up, so a vertex is `x z -y`.

use std::fmt::Write;
use std::path::Path;

use super::{FileError, write_atomic};
use crate::export::Mesh;

pub fn write_obj(path: &Path, mesh: &Mesh) -> Result<(), FileError> {
    // `mtllib` takes a list split at spaces, so the library's name must have none.
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_whitespace, "_");
    let library = format!("{stem}.mtl");
    // The scene goes last, so that a failure leaves the old one.
    write_atomic(&path.with_file_name(&library), mtl_text(mesh).as_bytes())?;
    write_atomic(path, obj_text(mesh, &library).as_bytes())
}

pub fn obj_text(mesh: &Mesh, library: &str) -> String {
    let mut text = format!("# Mirror Maze\nmtllib {library}\n");
    let mut first = 1;
    for group in &mesh.groups {
        let _ = writeln!(text, "o {0}\nusemtl {0}", group.name);
        for vertex in &group.vertices {
            let _ = writeln!(text, "v {:.6} {:.6} {:.6}", vertex.x, vertex.z, 0.0 - vertex.y);
        }
        for [a, b, c] in &group.triangles {
            let _ = writeln!(text, "f {} {} {}", first + a, first + b, first + c);
        }
        first += group.vertices.len() as u32;
    }
    text
}

fn mtl_text(mesh: &Mesh) -> String {
    let mut text = String::from("# Mirror Maze\n");
    for group in &mesh.groups {
        let material = group.material;
        let is_mirror = group.name == "mirror";
        let _ = writeln!(text, "\nnewmtl {}", group.name);
        for (field, share) in
            [("Kd", 1.0 - 0.8 * material.shine), ("Ks", material.shine), ("Ke", material.glow)]
        {
            let colour = material.colour * share;
            let _ = writeln!(text, "{field} {:.4} {:.4} {:.4}", colour.x, colour.y, colour.z);
        }
        // Illumination model 3 is a ray-traced reflection.
        text += if is_mirror { "Ns 1000\nillum 3\nPm 1\nPr 0\n" } else { "Ns 200\nillum 2\n" };
    }
    text
}
