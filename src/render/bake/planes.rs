//! The textures of the floor and the ceiling.

use base::work::Pace;

use super::art::Chart;
use super::huge_pages::HugeWords;
use super::lit::LitHall;
use super::mipmap::Mipmap;
use crate::district::INLAYS;

/// The floor and the ceiling, which share their texels so that one loop draws both.
pub struct Planes {
    pub texels: HugeWords,
    /// One for each inlay, laid out alike.
    pub floors: [Mipmap; INLAYS],
    pub ceiling: Mipmap,
}

impl Planes {
    pub(super) async fn bake(hall: &LitHall<'_>, pace: &Pace) -> Planes {
        // A plane is never as near to the eye as a wall can be, so it needs fewer texels.
        let side = hall.surfaces.lighting.density() as usize * 3 / 4;
        // Water has no fine pattern, and a texture that stays in the cache is much faster to read.
        let side = if hall.surfaces.theme.has_arches() { side } else { side / 2 };
        let mut texels = Vec::new();
        let mut floors = Vec::new();
        for inlay in 0..INLAYS {
            let floor_at = |weights| hall.plane(Chart::Floor(inlay), weights);
            floors.push(Mipmap::new(side, floor_at, &mut texels, pace).await);
        }
        let floors = floors.try_into().unwrap_or_else(|_| unreachable!("there is one for each inlay"));
        let ceiling_at = |weights| hall.plane(Chart::Ceiling, weights);
        let ceiling = Mipmap::new(side, ceiling_at, &mut texels, pace).await;
        let mut on_huge_pages = HugeWords::zeroed(texels.len());
        on_huge_pages.copy_from_slice(&texels);
        Planes { texels: on_huge_pages, floors, ceiling }
    }
}
