//! The paths that stand for the standard streams.

use std::path::Path;

/// Whether a path stands for stdin when it is read, or stdout when it is written.
pub fn is_standard_stream(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}
