//! Ready-made steps for the ways in which Kubernetes APIs tend to change between versions.

use std::{
    collections::{BTreeMap, BTreeSet},
    marker::PhantomData,
    mem,
};

use serde_json::Value;

use super::{
    context::Context,
    step::{Auto, Lift, Step, shape, within},
};
use crate::{Duration, field::Field};

/// For a block that writers leave out when the spoke sees nothing in it: its absence does not delete what was saved.
#[derive(Debug)]
pub struct Elided<L = Auto>(PhantomData<L>);

impl<L: Step<S, H>, S: Field, H: Field> Lift<Option<S>, Option<H>, shape::Elided> for Elided<L> {
    fn take(hub: &mut Option<H>, cx: &Context<'_>) -> Option<S> {
        hub.take_if(|hub| hub.is_blank());
        hub.is_some().then(|| within(hub, |hub| L::take(hub, cx))).filter(|spoke| !spoke.is_blank())
    }

    fn put(spoke: Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        if spoke.is_some() || hub.is_some() {
            within(hub, |hub| L::put(spoke.unwrap_or_default(), hub, cx));
        }
    }

    fn mirror(spoke: &Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        <L as Lift<_, _, shape::Optional>>::mirror(spoke, hub, cx);
    }
}

/// The spoke does not tell `false` or `0` from unset, and the hub does. A zero goes up only if it came down.
#[derive(Debug)]
pub struct ZeroIsUnset<L = Auto>(PhantomData<L>);

impl<L: Lift<S, Option<H>, Shape>, S: Field, H: Field, Shape> Lift<S, Option<H>, (Shape,)> for ZeroIsUnset<L> {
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

/// The spoke does not tell unset from `false` or `0`, and goes up as the zero. Unset comes back only if it came down.
#[derive(Debug)]
pub struct UnsetIsZero;

impl<T: Field> Lift<Option<T>, Option<T>, shape::Equal> for UnsetIsZero {
    fn take(hub: &mut Option<T>, cx: &Context<'_>) -> Option<T> {
        if hub.is_none() {
            cx.mark(Value::Null);
        }
        hub.take()
    }

    fn put(spoke: Option<T>, hub: &mut Option<T>, cx: &Context<'_>) {
        *hub = Some(spoke.unwrap_or_default()).filter(|value| !(value.is_blank() && cx.was_unset()));
    }
}

impl<T: Field> Lift<T, Option<T>, shape::EqualButOptional> for UnsetIsZero {
    fn take(hub: &mut Option<T>, cx: &Context<'_>) -> T {
        <Self as Lift<Option<T>, _, shape::Equal>>::take(hub, cx).unwrap_or_default()
    }

    fn put(spoke: T, hub: &mut Option<T>, cx: &Context<'_>) {
        <Self as Lift<_, _, shape::Equal>>::put(Some(spoke), hub, cx);
    }
}

/// For a map of one type on both sides. Unlike the plain step it keeps the map, which counts where values are large.
#[derive(Debug)]
pub struct InPlace<L>(PhantomData<L>);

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

    fn mirror(spoke: &BTreeMap<String, T>, hub: &mut BTreeMap<String, T>, cx: &Context<'_>) {
        <L as Lift<_, _, shape::Map>>::mirror(spoke, hub, cx);
    }
}

/// For a list that another reader of the annotation indexes without checking its length.
///
/// The plain step leaves out a list that has nothing to save. This one keeps an item for each of the spoke's, blank if
/// need be, wherever the annotation holds the struct around the list. It never causes an annotation by itself.
#[derive(Debug)]
pub struct FullLength<L>(PhantomData<L>);

impl<L: Step<S, H>, S, H: Field> Step<Vec<S>, Vec<H>> for FullLength<L> {
    fn take(hub: &mut Vec<H>, cx: &Context<'_>) -> Vec<S> {
        <L as Lift<_, _, shape::List>>::take(hub, cx)
    }

    fn put(spoke: Vec<S>, hub: &mut Vec<H>, cx: &Context<'_>) {
        <L as Lift<_, _, shape::List>>::put(spoke, hub, cx);
    }

    fn mirror(spoke: &Vec<S>, hub: &mut Vec<H>, cx: &Context<'_>) {
        hub.resize_with(spoke.len(), H::default);
        <L as Lift<_, _, shape::List>>::mirror(spoke, hub, cx);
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

    /// The same, to move it.
    fn name_mut(&mut self) -> &mut String;
}

fn is_like_a_map(items: &[impl Named]) -> bool {
    items.is_sorted_by(|a, b| a.name() < b.name())
}

impl<L: Step<S, H>, S, H: Named> Step<BTreeMap<String, S>, Vec<H>> for ByName<L> {
    fn take(hub: &mut Vec<H>, cx: &Context<'_>) -> BTreeMap<String, S> {
        let (whole, marks) = ((!is_like_a_map(hub)).then(|| hub.clone()), cx.marks());
        let mut spoke = BTreeMap::new();
        for (index, item) in hub.iter_mut().enumerate() {
            spoke.insert(mem::take(item.name_mut()), L::take(item, &cx.item(index, Some(index))));
        }
        match whole {
            Some(whole) => *hub = whole,
            None if cx.marks() == marks && hub.iter().all(H::is_blank) => hub.clear(),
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
