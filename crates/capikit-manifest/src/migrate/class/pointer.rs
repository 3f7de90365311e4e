//! The JSON pointers of patches.

use capikit_meta::{FieldPath, Segment};

use crate::migrate::shape::Shape;

/// The index that `-` stands for.
pub(super) const END: usize = usize::MAX;

/// `None` unless the shape has a place for it.
pub(in crate::migrate) fn parse(pointer: &str, mut shape: Shape<'_>) -> Option<FieldPath> {
    let step = |token: &str| {
        let step = match token {
            "-" if shape.is_list() => Segment::Index(END),
            _ if shape.is_list() => Segment::Index(token.parse().ok()?),
            "-" | "0" if shape.is_map() => return None,
            _ if shape.is_struct() || shape.is_map() || shape.is_free() => {
                Segment::Key(token.replace("~1", "/").replace("~0", "~"))
            }
            _ => return None,
        };
        shape = shape.child(&step)?;
        Some(step)
    };
    pointer.strip_prefix('/')?.split('/').map(step).collect()
}

pub(super) fn text(path: &FieldPath) -> String {
    let token = |step: &Segment| match step {
        Segment::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Segment::Index(END) => "/-".to_owned(),
        Segment::Index(index) => format!("/{index}"),
    };
    path.segments().iter().map(token).collect()
}
