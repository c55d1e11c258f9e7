//! What several layers need and none owns. Knows nothing of mazes.

pub mod colour;
pub mod header;
pub mod syntax;
pub mod value;
pub mod work;
