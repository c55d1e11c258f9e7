//! What several layers need and none owns. Knows nothing of mazes.

pub mod colour;
pub mod header;
pub mod json;
pub mod syntax;
pub mod text;
pub mod value;
pub mod wording;
pub mod work;
