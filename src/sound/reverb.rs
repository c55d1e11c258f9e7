//! The echo of a hall of glass: four delay lines that feed each other.

/// No two share a short period, so the echoes never line up into a ring.
const DELAY_SECONDS: [f32; 4] = [0.0297, 0.0419, 0.0533, 0.0671];
const FEEDBACK: f32 = 0.78;
const WET: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Reverb {
    lines: [Vec<f32>; 4],
    heads: [usize; 4],
    damped: [f32; 4],
}

impl Reverb {
    pub fn new(rate: f32) -> Reverb {
        let lines = DELAY_SECONDS.map(|seconds| vec![0.0; (seconds * rate) as usize + 1]);
        Reverb { lines, heads: [0; 4], damped: [0.0; 4] }
    }

    pub fn echo(&mut self, frames: &mut [[f32; 2]]) {
        for frame in frames {
            for line in 0..4 {
                self.damped[line] += (self.lines[line][self.heads[line]] - self.damped[line]) * 0.55;
            }
            // A Householder reflection mixes the lines and neither adds nor loses energy.
            let shared = self.damped.iter().sum::<f32>() / 2.0;
            for line in 0..4 {
                let fed = frame[line % 2] + (self.damped[(line + 1) % 4] - shared) * FEEDBACK;
                // Denormal numbers would slow the fading tail down many times over.
                self.lines[line][self.heads[line]] = if fed.abs() < 1e-9 { 0.0 } else { fed };
                self.heads[line] = (self.heads[line] + 1) % self.lines[line].len();
                if self.damped[line].abs() < 1e-12 {
                    self.damped[line] = 0.0;
                }
            }
            frame[0] += (self.damped[0] - self.damped[3]) * WET;
            frame[1] += (self.damped[1] - self.damped[2]) * WET;
        }
    }
}
