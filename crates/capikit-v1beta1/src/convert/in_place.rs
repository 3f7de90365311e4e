//! A step that converts the values of a map without building a new map.

use std::{collections::BTreeMap, marker::PhantomData, mem};

use capikit_codec::Field;
use capikit_meta::kit::{Context, Step};

/// Applies the step `L` to a map that has one type in both versions.
///
/// The plain step moves every value into a new map, which is slow where the values are large.
pub(super) struct InPlace<L>(PhantomData<L>);

impl<L: Step<T, T>, T: Field> Step<BTreeMap<String, T>, BTreeMap<String, T>> for InPlace<L> {
    fn take(hub: &mut BTreeMap<String, T>, cx: &Context<'_>) -> BTreeMap<String, T> {
        let mut spoke = mem::take(hub);
        for (key, value) in &mut spoke {
            let taken = L::take(value, &cx.at(&[key], &[key]));
            let rest = mem::replace(value, taken);
            if !rest.is_blank() {
                hub.insert(key.clone(), rest);
            }
        }
        spoke
    }

    fn put(spoke: BTreeMap<String, T>, hub: &mut BTreeMap<String, T>, cx: &Context<'_>) {
        let mut saved = mem::replace(hub, spoke);
        for (key, value) in hub {
            let own = mem::replace(value, saved.get_mut(key).map(mem::take).unwrap_or_default());
            L::put(own, value, &cx.at(&[key], &[key]));
        }
    }

    fn complete_annotation(spoke: &BTreeMap<String, T>, hub: &mut BTreeMap<String, T>, cx: &Context<'_>) {
        for (key, rest) in hub {
            spoke.get(key).inspect(|spoke| L::complete_annotation(spoke, rest, cx));
        }
    }
}
