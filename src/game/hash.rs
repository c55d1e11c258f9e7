//! A 64-bit FNV-1a hash over whole numbers, which unlike `std::hash` is alike on every platform.

use maze::lattice::Cell;

#[derive(Clone, Copy, Debug)]
pub struct StateHash(u64);

impl StateHash {
    pub fn new() -> StateHash {
        StateHash(0xcbf2_9ce4_8422_2325)
    }

    pub fn add(&mut self, value: impl Into<u64>) {
        for byte in value.into().to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn add_cell(&mut self, cell: Cell) {
        self.add(cell.col as u32);
        self.add(cell.row as u32);
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
