//! Embree, given nothing but an exported OBJ and a camera, answers what the surface pass does.

#[path = "bindings.rs"]
mod bindings;

use glam::{Vec3, vec3};
use rayon::prelude::*;

use render::{Camera, Frame};
use theme::EYE_HEIGHT;

use bindings::{MISS, Packet, Tree};

/// In the order of the surface pass; a mirror at the depth limit is surface 0.
const MATERIALS: [&str; 11] =
    ["mirror", "floor", "ceiling", "wall", "pillar", "arch", "orb", "key", "gate", "player", "other"];
const MIRROR: u8 = 0;
const PLAYER: u8 = 9;
/// Rays are traced in square tiles, and the survivors of each bounce are packed tight again.
const TILE: usize = 16;

/// The player's body shows only in mirrors, so a ray meets a scene without it until its first bounce.
pub struct Peer {
    direct: Triangles,
    reflected: Triangles,
}

struct Triangles {
    tree: Tree,
    surfaces: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    direction: Vec3,
    pixel: usize,
    bounces: u16,
}

impl Peer {
    pub fn new(obj: &str) -> Peer {
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        let mut surfaces = Vec::new();
        let mut surface = 0;
        for line in obj.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["v", x, y, z] => vertices.push([x, y, z].map(|number| number.parse().unwrap())),
                ["usemtl", name] => {
                    surface = MATERIALS.iter().position(|kind| name.starts_with(kind)).unwrap() as u8
                }
                ["f", a, b, c] => {
                    triangles.push(
                        [a, b, c].map(|corner| corner.split('/').next().unwrap().parse::<u32>().unwrap() - 1),
                    );
                    surfaces.push(surface);
                }
                _ => {}
            }
        }
        let is_direct = |&(_, &surface): &(&[u32; 3], &u8)| surface != PLAYER;
        let (seen, seen_surfaces): (Vec<_>, _) = triangles.iter().zip(&surfaces).filter(is_direct).unzip();
        Peer {
            direct: Triangles { tree: Tree::new(&vertices, &seen), surfaces: seen_surfaces },
            reflected: Triangles { tree: Tree::new(&vertices, &triangles), surfaces },
        }
    }

    pub fn trace(&self, camera: Camera, depth: u16, frame: &mut Frame) {
        let (width, height) = (frame.width(), frame.height());
        let focal = width as f32 / 2.0 / (camera.fov as f32 / 2.0).to_radians().tan();
        let (sin, cos) = (camera.heading as f32).to_radians().sin_cos();
        let origin = vec3(camera.position.x as f32, EYE_HEIGHT, -camera.position.y as f32);
        let ahead = vec3(cos, 0.0, -sin);
        let right = vec3(sin, 0.0, cos);
        frame.pixels_mut().par_chunks_mut(width * TILE).enumerate().for_each(|(band, pixels)| {
            let mut rays = Vec::with_capacity(TILE * TILE);
            for left in (0..width).step_by(TILE) {
                // A column's rays share their mirrors, so upright packets hold together best.
                for x in left..width.min(left + TILE) {
                    rays.extend((0..pixels.len() / width).map(|y| {
                        let up = height as f32 / 2.0 - (band * TILE + y) as f32 - 0.5;
                        let direction =
                            ahead + (right * (x as f32 + 0.5 - width as f32 / 2.0) + Vec3::Y * up) / focal;
                        Ray { origin, direction, pixel: y * width + x, bounces: 0 }
                    }));
                }
                self.direct.advance(&mut rays, depth, pixels);
                while !rays.is_empty() {
                    self.reflected.advance(&mut rays, depth, pixels);
                }
            }
        });
    }
}

impl Triangles {
    /// Takes every ray to its next hit, and keeps those that go on.
    fn advance(&self, rays: &mut Vec<Ray>, depth: u16, pixels: &mut [u32]) {
        let mut packet = Packet::default();
        packet.near = [1e-5; 8];
        packet.mask = [u32::MAX; 8];
        let mut kept = 0;
        for first in (0..rays.len()).step_by(8) {
            let count = (rays.len() - first).min(8);
            for (lane, ray) in rays[first..first + count].iter().enumerate() {
                for axis in 0..3 {
                    packet.origin[axis][lane] = ray.origin[axis];
                    packet.direction[axis][lane] = ray.direction[axis];
                }
            }
            packet.far = [f32::INFINITY; 8];
            packet.geometry = [MISS; 8];
            self.tree.intersect(&mut packet, count);
            for lane in 0..count {
                let mut ray = rays[first + lane];
                let surface = if packet.geometry[lane] == MISS {
                    u8::MAX
                } else {
                    self.surfaces[packet.triangle[lane] as usize]
                };
                ray.origin += ray.direction * packet.far[lane];
                if surface == MIRROR && ray.bounces < depth {
                    let normal = Vec3::from(packet.normal.map(|axis| axis[lane])).normalize();
                    ray.origin -= normal * 1e-5f32.copysign(normal.dot(ray.direction));
                    ray.direction = ray.direction.reflect(normal);
                    ray.bounces += 1;
                } else {
                    let [high, low] = ray.bounces.to_be_bytes();
                    pixels[ray.pixel] = u32::from_ne_bytes([surface, high, low, 255]);
                    continue;
                }
                rays[kept] = ray;
                kept += 1;
            }
        }
        rays.truncate(kept);
    }
}
