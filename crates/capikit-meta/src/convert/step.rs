//! Steps, each of which converts one field in both directions between a spoke and the hub.
//!
//! A [`Step`] converts a plain value. [`FieldStep`] applies a step to a field that wraps such values in an `Option`, a
//! list or a map, and it is what a line of `mapping!` calls.

use std::{collections::BTreeMap, mem};

use capikit_codec::{Field, within, within_keeping_blank};

use super::context::Context;

/// Converts between a spoke's `S` and the hub's `H`.
///
/// The law: after `let spoke = take(&mut hub)`, `put(spoke, &mut hub)` gives the first `hub` back.
///
/// ```
/// use capikit::kit::{Context, Step};
///
/// /// Minutes that became seconds.
/// struct Minutes;
///
/// impl Step<i32, i64> for Minutes {
///     fn take(hub: &mut i64, _: &Context<'_>) -> i32 {
///         let minutes = i32::try_from(*hub / 60).unwrap_or_default();
///         *hub -= i64::from(minutes) * 60; // The rest stays behind, for the annotation.
///         minutes
///     }
///
///     fn put(spoke: i32, hub: &mut i64, _: &Context<'_>) {
///         *hub = hub.saturating_add(i64::from(spoke) * 60);
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the step `{Self}` cannot convert between `{S}` in the older version and `{H}` in the hub",
    label = "give these types a `mapping!` of their own, or name a step that converts them with `as`"
)]
pub trait Step<S, H> {
    /// Whether list items can be told apart by [`Self::same_item`].
    #[doc(hidden)]
    const KEYED: bool = false;

    /// Going down: moves out of the hub what the spoke can hold. What stays behind is saved in the annotation.
    fn take(hub: &mut H, cx: &Context<'_>) -> S;

    /// Going up: lays the spoke's value over the saved one, replacing everything that the spoke can express.
    fn put(spoke: S, hub: &mut H, cx: &Context<'_>);

    /// Going down, and only if there is an annotation: copies into it the keys of list items, and whatever else its
    /// readers look for there. `hub` is what will be saved. A step that wraps another one should pass this call on.
    fn complete_annotation(_spoke: &S, _hub: &mut H, _cx: &Context<'_>) {}

    /// Whether a saved list item belongs to an item of the spoke.
    #[doc(hidden)]
    fn same_item(_spoke: &S, _hub: &H) -> bool {
        true
    }
}

/// The step of a line that names none: equal types move, and structs follow their `mapping!`.
#[derive(Debug)]
pub struct Auto;

/// A [`Step`] applied to a whole field, through the `Option`, list or map around the values that the step converts.
///
/// `Shape` keeps the implementations from overlapping, and the compiler infers it.
#[allow(missing_docs, reason = "the methods are those of `Step`")]
#[diagnostic::on_unimplemented(
    message = "the step `{Self}` cannot convert between `{S}` in the older version and `{H}` in the hub",
    label = "give these types a `mapping!` of their own, or name a step that converts them with `as`"
)]
pub trait FieldStep<S, H, Shape> {
    fn take(hub: &mut H, cx: &Context<'_>) -> S;

    fn put(spoke: S, hub: &mut H, cx: &Context<'_>);

    fn complete_annotation(_spoke: &S, _hub: &mut H, _cx: &Context<'_>) {}

    fn same_item(_spoke: &S, _hub: &H) -> bool {
        true
    }
}

/// One marker type for each way in which the spoke's field and the hub's field can wrap their values.
pub(super) mod shape {
    macro_rules! shapes {
        ($($name:ident)*) => { $(#[derive(Debug)] pub struct $name;)* };
    }

    shapes!(Equal EqualButOptional Direct Optional Elided SpokeOptional HubOptional Boxed List Map);
}

/// A value that both versions hold in the same type, which may be a foreign one.
#[diagnostic::do_not_recommend]
impl<T: Default + PartialEq> FieldStep<T, T, shape::Equal> for Auto {
    fn take(hub: &mut T, _: &Context<'_>) -> T {
        mem::take(hub)
    }

    fn put(spoke: T, hub: &mut T, _: &Context<'_>) {
        *hub = spoke;
    }

    fn same_item(spoke: &T, hub: &T) -> bool {
        spoke == hub
    }
}

/// A field that the hub has made required.
#[diagnostic::do_not_recommend]
impl<T: Field> FieldStep<Option<T>, T, shape::EqualButOptional> for Auto {
    fn take(hub: &mut T, _: &Context<'_>) -> Option<T> {
        Some(mem::take(hub)).filter(|value| !value.is_blank())
    }

    fn put(spoke: Option<T>, hub: &mut T, _: &Context<'_>) {
        *hub = spoke.unwrap_or_default();
    }
}

/// A field that the hub has made optional.
#[diagnostic::do_not_recommend]
impl<T: Field> FieldStep<T, Option<T>, shape::EqualButOptional> for Auto {
    fn take(hub: &mut Option<T>, _: &Context<'_>) -> T {
        hub.take().unwrap_or_default()
    }

    fn put(spoke: T, hub: &mut Option<T>, _: &Context<'_>) {
        *hub = Some(spoke).filter(|value| !value.is_blank());
    }
}

#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H> FieldStep<S, H, shape::Direct> for L {
    fn take(hub: &mut H, cx: &Context<'_>) -> S {
        L::take(hub, cx)
    }

    fn put(spoke: S, hub: &mut H, cx: &Context<'_>) {
        L::put(spoke, hub, cx);
    }

    fn complete_annotation(spoke: &S, hub: &mut H, cx: &Context<'_>) {
        L::complete_annotation(spoke, hub, cx);
    }

    fn same_item(spoke: &S, hub: &H) -> bool {
        L::same_item(spoke, hub)
    }
}

/// A block that is absent in the spoke was deleted, and what was saved of it goes too.
#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H: Field> FieldStep<Option<S>, Option<H>, shape::Optional> for L {
    fn take(hub: &mut Option<H>, cx: &Context<'_>) -> Option<S> {
        hub.is_some().then(|| within(hub, |hub| L::take(hub, cx)))
    }

    fn put(spoke: Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        match spoke {
            Some(spoke) => L::put(spoke, hub.get_or_insert_default(), cx),
            None => *hub = None,
        }
        hub.take_if(|hub| hub.is_omitted());
    }

    fn complete_annotation(spoke: &Option<S>, hub: &mut Option<H>, cx: &Context<'_>) {
        if let Some(spoke) = spoke {
            within(hub, |hub| L::complete_annotation(spoke, hub, cx));
        }
    }
}

/// The hub's block is always there, so the spoke's absence is the same as a blank one.
#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S: Field, H> FieldStep<Option<S>, H, shape::SpokeOptional> for L {
    fn take(hub: &mut H, cx: &Context<'_>) -> Option<S> {
        Some(L::take(hub, cx)).filter(|spoke| !spoke.is_blank())
    }

    fn put(spoke: Option<S>, hub: &mut H, cx: &Context<'_>) {
        L::put(spoke.unwrap_or_default(), hub, cx);
    }

    fn complete_annotation(spoke: &Option<S>, hub: &mut H, cx: &Context<'_>) {
        if let Some(spoke) = spoke {
            L::complete_annotation(spoke, hub, cx);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H: Field> FieldStep<S, Option<H>, shape::HubOptional> for L {
    fn take(hub: &mut Option<H>, cx: &Context<'_>) -> S {
        within_keeping_blank(hub, |hub| L::take(hub, cx))
    }

    fn put(spoke: S, hub: &mut Option<H>, cx: &Context<'_>) {
        within_keeping_blank(hub, |hub| L::put(spoke, hub, cx));
    }

    fn complete_annotation(spoke: &S, hub: &mut Option<H>, cx: &Context<'_>) {
        within_keeping_blank(hub, |hub| L::complete_annotation(spoke, hub, cx));
    }
}

#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H: Field> FieldStep<Option<Box<S>>, Option<Box<H>>, shape::Boxed> for L {
    fn take(hub: &mut Option<Box<H>>, cx: &Context<'_>) -> Option<Box<S>> {
        hub.is_some().then(|| Box::new(within(hub, |hub| L::take(hub, cx))))
    }

    fn put(spoke: Option<Box<S>>, hub: &mut Option<Box<H>>, cx: &Context<'_>) {
        match spoke {
            Some(spoke) => L::put(*spoke, hub.get_or_insert_default(), cx),
            None => *hub = None,
        }
    }

    fn complete_annotation(spoke: &Option<Box<S>>, hub: &mut Option<Box<H>>, cx: &Context<'_>) {
        if let (Some(spoke), Some(hub)) = (spoke, hub) {
            L::complete_annotation(spoke, hub, cx);
        }
    }
}

/// A list is saved with its length and order, or not at all.
#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H: Field> FieldStep<Vec<S>, Vec<H>, shape::List> for L {
    fn take(hub: &mut Vec<H>, cx: &Context<'_>) -> Vec<S> {
        if hub.is_empty() {
            return Vec::new();
        }
        let overrides = cx.override_count();
        let items = hub.iter_mut().enumerate().map(|(index, item)| L::take(item, &cx.item(index, Some(index))));
        let spoke = items.collect();
        if cx.override_count() == overrides && hub.iter().all(H::is_blank) {
            hub.clear();
        }
        spoke
    }

    fn put(spoke: Vec<S>, hub: &mut Vec<H>, cx: &Context<'_>) {
        if spoke.is_empty() {
            return hub.clear();
        }
        // Items without a key can only be matched by position, and only while none was added or removed.
        if !L::KEYED && spoke.len() != hub.len() {
            hub.clear();
        }
        if spoke.len() == hub.len() && spoke.iter().zip(&*hub).all(|(spoke, saved)| L::same_item(spoke, saved)) {
            for (index, (spoke, saved)) in spoke.into_iter().zip(hub).enumerate() {
                L::put(spoke, saved, &cx.item(index, Some(index)));
            }
            return;
        }
        // Reversed, so that claiming items in their saved order pops them off the end.
        let mut saved: Vec<(usize, H)> = mem::take(hub).into_iter().enumerate().rev().collect();
        hub.reserve_exact(spoke.len());
        for (index, spoke) in spoke.into_iter().enumerate() {
            let found = saved.iter().rposition(|(_, item)| L::same_item(&spoke, item));
            let (saved_index, item) = found.map(|position| saved.remove(position)).unzip();
            L::put(spoke, hub.push_mut(item.unwrap_or_default()), &cx.item(index, saved_index));
        }
    }

    fn complete_annotation(spoke: &Vec<S>, hub: &mut Vec<H>, cx: &Context<'_>) {
        spoke.iter().zip(hub).for_each(|(spoke, hub)| L::complete_annotation(spoke, hub, cx));
    }
}

#[diagnostic::do_not_recommend]
impl<L: Step<S, H>, S, H: Field> FieldStep<BTreeMap<String, S>, BTreeMap<String, H>, shape::Map> for L {
    fn take(hub: &mut BTreeMap<String, H>, cx: &Context<'_>) -> BTreeMap<String, S> {
        let entries = mem::take(hub).into_iter().map(|(key, mut rest)| {
            let spoke = L::take(&mut rest, &cx.at(&[&key], &[&key]));
            if !rest.is_blank() {
                hub.insert(key.clone(), rest);
            }
            (key, spoke)
        });
        entries.collect()
    }

    fn put(spoke: BTreeMap<String, S>, hub: &mut BTreeMap<String, H>, cx: &Context<'_>) {
        let entries = spoke.into_iter().map(|(key, spoke)| {
            let mut item = hub.remove(&key).unwrap_or_default();
            L::put(spoke, &mut item, &cx.at(&[&key], &[&key]));
            (key, item)
        });
        *hub = entries.collect();
    }

    fn complete_annotation(spoke: &BTreeMap<String, S>, hub: &mut BTreeMap<String, H>, cx: &Context<'_>) {
        for (key, rest) in hub {
            spoke.get(key).inspect(|spoke| L::complete_annotation(spoke, rest, cx));
        }
    }
}
