//! Translates between the JSON pointers of patches and field paths.

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;
use jsonptr::{Pointer, PointerBuf, Token, index::Index};

use super::shape::Shape;

/// The index that stands for `-` in a pointer, which appends to a list.
pub(super) const APPEND: usize = usize::MAX;

/// Parses a pointer into an object of this shape, which tells indexes from keys. `None` if there is no such field.
pub(crate) fn parse(pointer: &str, mut shape: Shape<'_>) -> Option<FieldPath> {
    let step = |token: Token<'_>| {
        let step = match token.to_index() {
            Ok(Index::Next) if shape.is_list() => Segment::Index(APPEND),
            Ok(Index::Num(index)) if shape.is_list() => Segment::Index(index),
            // In a patch these two mean an item of a list, so the pointer is for a version that has a list here.
            Ok(Index::Next | Index::Num(0)) if shape.is_map() => return None,
            _ if shape.is_struct() || shape.is_map() || shape.is_free_form() => Segment::Key(token.decoded().into()),
            _ => return None,
        };
        shape = shape.child(&step)?;
        Some(step)
    };
    Pointer::parse(pointer).ok().filter(|pointer| !pointer.is_root())?.tokens().map(step).collect()
}

/// Writes a path as a pointer.
pub(super) fn format(path: &FieldPath) -> String {
    let tokens = path.segments().iter().map(|step| match step {
        Segment::Key(key) => Token::new(key.as_str()),
        Segment::Index(APPEND) => Token::new("-"),
        Segment::Index(index) => Token::from(*index),
    });
    PointerBuf::from_tokens(tokens).to_string()
}

/// The operation of a JSON patch on the field at a path.
pub(super) fn operation(op: &str, path: &FieldPath, value: Option<&Node>) -> Node {
    let fields = [("op", op.into()), ("path", format(path).as_str().into())];
    Node::map(fields.into_iter().chain(value.map(|value| ("value", value.clone()))))
}

#[cfg(test)]
mod tests {
    use capikit_meta::Segment;
    use capikit_scheme::Scheme;

    use super::{APPEND, Shape, format, parse};

    #[test]
    fn the_schema_tells_keys_from_indexes() {
        let scheme = Scheme::cluster_api();
        let kind = scheme.kind("bootstrap.cluster.x-k8s.io", "KubeadmConfig").unwrap();
        let shape = Shape::of(kind.version("v1beta1").unwrap());
        let flags = "/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs";
        for (pointer, last) in [
            ("/spec/files/-".to_owned(), Segment::Index(APPEND)),
            ("/spec/files/0".to_owned(), Segment::Index(0)),
            (format!("{flags}/7"), "7".into()),
            (format!("{flags}/a~1b~01"), "a/b~1".into()),
        ] {
            let path = parse(&pointer, shape).unwrap();
            assert_eq!((path.segments().last(), format(&path)), (Some(&last), pointer));
        }
        for pointer in ["", "spec", "/spec/files/path", "/spec/colour", &format!("{flags}/-"), &format!("{flags}/0")] {
            assert_eq!(parse(pointer, shape), None, "{pointer}");
        }
    }
}
