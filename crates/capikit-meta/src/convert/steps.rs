//! Ready-made steps for the ways in which Kubernetes APIs tend to change between versions.

use std::{
    collections::{BTreeMap, BTreeSet},
    marker::PhantomData,
    mem,
};

use capikit_codec::{Field, ext::ContextExt, within};
use serde_json::Value;

use super::{
    context::Context,
    step::{Auto, FieldStep, Step, shape},
};
use crate::value::Duration;

/// A step for a block that writers leave out when the spoke has nothing in it.
///
/// Unlike with the plain step, the absence of the block does not delete what the annotation saved of it.
#[derive(Debug)]
pub struct Elided<L = Auto>(PhantomData<L>);

#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S: Field, H: Field> FieldStep<Option<S>, Option<H>, shape::Elided> for Elided<L> {
    fn take(hub: &mut Option<H>, cx: &Context<'_>) -> Option<S> {
        hub.take_if(|hub| hub.writes_nothing());
        let had_block = hub.is_some();
        let spoke = had_block.then(|| within(hub, |hub| L::take(hub, cx))).filter(|spoke| !spoke.writes_nothing());
        // The block had only zeros, and the spoke shows none of them, so only the annotation can keep them.
        if had_block && spoke.is_none() && hub.is_none() {
            *hub = Some(H::default()).filter(H::holds_only_zeros);
        }
        spoke
    }

    fn put(spoke: Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        if spoke.is_some() || hub.is_some() {
            L::put(spoke.unwrap_or_default(), hub.get_or_insert_default(), cx);
            hub.take_if(|hub| hub.writes_nothing());
        }
    }

    fn complete_annotation(spoke: &Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        <L as FieldStep<_, _, shape::Optional>>::complete_annotation(spoke, hub, cx);
    }
}

/// A step for a field in which only the hub tells `false` or `0` from unset.
///
/// A zero in the spoke becomes unset in the hub, unless the annotation says that the hub had a zero.
#[derive(Debug)]
pub struct ZeroIsUnset<L = Auto>(PhantomData<L>);

#[diagnostic::do_not_recommend]
impl<L: FieldStep<S, Option<H>, Shape>, S: Field, H: Field, Shape> FieldStep<S, Option<H>, (Shape,)>
    for ZeroIsUnset<L>
{
    fn take(hub: &mut Option<H>, cx: &Context<'_>) -> S {
        let zero = hub.as_ref().filter(|value| value.is_blank()).cloned();
        let spoke = L::take(hub, cx);
        *hub = zero;
        spoke
    }

    fn put(spoke: S, hub: &mut Option<H>, cx: &Context<'_>) {
        if spoke.is_blank() {
            hub.take_if(|saved| !saved.is_blank());
        } else {
            L::put(spoke, hub, cx);
        }
    }
}

/// A step for a field in which only the hub tells unset from `false` or `0`.
///
/// An unset or zero field of the spoke becomes a zero in the hub, unless the annotation says that it was unset there.
#[derive(Debug)]
pub struct UnsetIsZero;

#[diagnostic::do_not_recommend]
impl<T: Field> FieldStep<Option<T>, Option<T>, shape::Equal> for UnsetIsZero {
    fn take(hub: &mut Option<T>, cx: &Context<'_>) -> Option<T> {
        if hub.is_none() {
            cx.override_saved(Value::Null);
        }
        hub.take()
    }

    fn put(spoke: Option<T>, hub: &mut Option<T>, cx: &Context<'_>) {
        *hub = Some(spoke.unwrap_or_default()).filter(|value| !(value.is_blank() && cx.was_unset()));
    }
}

#[diagnostic::do_not_recommend]
impl<T: Field> FieldStep<T, Option<T>, shape::EqualButOptional> for UnsetIsZero {
    fn take(hub: &mut Option<T>, cx: &Context<'_>) -> T {
        <Self as FieldStep<Option<T>, _, shape::Equal>>::take(hub, cx).unwrap_or_default()
    }

    fn put(spoke: T, hub: &mut Option<T>, cx: &Context<'_>) {
        <Self as FieldStep<_, _, shape::Equal>>::put(Some(spoke), hub, cx);
    }
}

/// A duration that became whole seconds.
#[derive(Debug)]
pub struct Seconds;

impl Step<Duration, i32> for Seconds {
    fn take(hub: &mut i32, _: &Context<'_>) -> Duration {
        Duration::from_secs(mem::take(hub))
    }

    fn put(spoke: Duration, hub: &mut i32, cx: &Context<'_>) {
        *hub = spoke.as_secs().try_into().unwrap_or(if spoke.as_secs() < 0 { i32::MIN } else { i32::MAX });
        if Duration::from_secs(*hub) != spoke {
            cx.lose(&spoke, &format!("became {hub} seconds, because the field now holds whole seconds in 32 bits"));
        }
    }
}

/// A map that became a list of named items. The list is sorted by name, unless another order was saved.
#[derive(Debug)]
pub struct ByName<L = Auto>(PhantomData<L>);

/// An item of a list that used to be a map.
pub trait Named: Field {
    /// What used to be its key.
    fn name(&self) -> &str;

    /// The same name, for moving it between the item and the key of the map.
    fn name_mut(&mut self) -> &mut String;
}

/// Whether the names are sorted and distinct, so that a map can hold the list without loss.
fn is_like_a_map(items: &[impl Named]) -> bool {
    items.is_sorted_by(|a, b| a.name() < b.name())
}

impl<L: Step<S, H>, S, H: Named> Step<BTreeMap<String, S>, Vec<H>> for ByName<L> {
    fn take(hub: &mut Vec<H>, cx: &Context<'_>) -> BTreeMap<String, S> {
        let (whole, overrides) = ((!is_like_a_map(hub)).then(|| hub.clone()), cx.override_count());
        let mut spoke = BTreeMap::new();
        for (index, item) in hub.iter_mut().enumerate() {
            spoke.insert(mem::take(item.name_mut()), L::take(item, &cx.item(index, Some(index))));
        }
        match whole {
            Some(whole) => *hub = whole,
            None if cx.override_count() == overrides && hub.iter().all(H::is_blank) => hub.clear(),
            None => hub.iter_mut().zip(spoke.keys()).for_each(|(item, name)| name.clone_into(item.name_mut())),
        }
        spoke
    }

    fn put(mut spoke: BTreeMap<String, S>, hub: &mut Vec<H>, cx: &Context<'_>) {
        let saved = mem::take(hub);
        let keep_order = !is_like_a_map(&saved);
        // The map showed the last item of each name. Earlier ones come back if that one was not edited.
        let mut unedited = BTreeSet::new();
        for (index, mut item) in saved.into_iter().enumerate().rev() {
            if let Some((name, value)) = spoke.remove_entry(item.name()) {
                let before = keep_order.then(|| item.clone());
                L::put(value, &mut item, &cx.entry(&[&name], Some(index)));
                if before.is_some_and(|before| before == item) {
                    unedited.insert(name);
                }
                hub.push(item);
            } else if unedited.contains(item.name()) {
                hub.push(item);
            }
        }
        hub.reverse();
        for (name, value) in spoke {
            let item = hub.push_mut(H::default());
            L::put(value, item, &cx.entry(&[&name], None));
            *item.name_mut() = name;
        }
        if !keep_order {
            hub.sort_unstable_by(|a, b| a.name().cmp(b.name()));
        }
    }
}
