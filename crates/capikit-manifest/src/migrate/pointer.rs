//! Translates between the JSON pointers of patches and field paths.

use capikit_meta::{FieldPath, Segment};

use super::shape::Shape;

/// The index that stands for `-` in a pointer, which appends to a list.
pub(super) const APPEND: usize = usize::MAX;

/// Parses a pointer into an object of this shape, which tells indexes from keys. `None` if there is no such field.
pub(super) fn parse(pointer: &str, mut shape: Shape<'_>) -> Option<FieldPath> {
    let step = |token: &str| {
        let step = match token {
            "-" if shape.is_list() => Segment::Index(APPEND),
            _ if shape.is_list() => Segment::Index(token.parse().ok()?),
            "-" | "0" if shape.is_map() => return None,
            _ if shape.is_struct() || shape.is_map() || shape.is_free_form() => {
                Segment::Key(token.replace("~1", "/").replace("~0", "~"))
            }
            _ => return None,
        };
        shape = shape.child(&step)?;
        Some(step)
    };
    pointer.strip_prefix('/')?.split('/').map(step).collect()
}

/// Writes a path as a pointer.
pub(super) fn format(path: &FieldPath) -> String {
    let token = |step: &Segment| match step {
        Segment::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Segment::Index(APPEND) => "/-".to_owned(),
        Segment::Index(index) => format!("/{index}"),
    };
    path.segments().iter().map(token).collect()
}
