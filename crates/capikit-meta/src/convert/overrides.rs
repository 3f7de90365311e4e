//! Replaces or adds values in the JSON of the conversion annotation.
//!
//! Steps ask for these overrides where the hub's type cannot hold what must be saved, such as `null` for an unset
//! field.

use capikit_codec::json::{Reader, Writer};
use serde::{
    Serializer,
    ser::{SerializeMap, SerializeSeq},
};
use serde_json::Value;

use crate::path::Segment;

/// A path in the annotation, and the value to write there.
type Override<'a> = (&'a [Segment], &'a Value);

/// Copies one JSON value and applies the overrides, whose paths are sorted and share their first `depth` segments.
///
/// This works on the text, because a `Value` would round the numbers in free-form values.
pub(super) fn with_overrides(
    json: &mut Reader<'_>,
    overrides: &[Override<'_>],
    depth: usize,
    output: &mut Writer<'_>,
) -> serde_json::Result<()> {
    let mut groups: Vec<_> = overrides.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)).collect();
    let mut take = |is_next: &dyn Fn(&Segment) -> bool| {
        groups
            .iter()
            .position(|group| group[0].0.get(depth).is_some_and(is_next))
            .map_or(&[][..], |at| groups.remove(at))
    };
    match overrides.first().map(|(path, value)| (path.get(depth), value)) {
        None => output.raw(json.raw()?),
        Some((None, value)) => json.raw().and_then(|_| output.value(value)),
        Some((Some(Segment::Index(_)), _)) => {
            let (mut items, mut list) = (json.list()?, output.serialize_seq(None)?);
            for index in 0.. {
                if !items.has_next()? {
                    break;
                }
                with_overrides(items.reader, take(&|step| *step == Segment::Index(index)), depth + 1, list.item())?;
            }
            SerializeSeq::end(list)
        }
        Some((Some(Segment::Key(_)), _)) => {
            let (mut entries, mut map) = (json.object()?, output.serialize_map(None)?);
            while let Some(key) = entries.key()? {
                let own = take(&|step| matches!(step, Segment::Key(own) if *own == key));
                with_overrides(entries.reader, own, depth + 1, map.entry(&key))?;
            }
            for group in groups {
                let (path, _) = group[0];
                let absent = if let Some(Segment::Index(_)) = path.get(depth + 1) { "[]" } else { "{}" };
                if let Some(Segment::Key(key)) = path.get(depth) {
                    with_overrides(&mut Reader::new(absent), group, depth + 1, map.entry(key))?;
                }
            }
            SerializeMap::end(map)
        }
    }
}
