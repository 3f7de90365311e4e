//! The step for the schema of a variable, which has one type in both versions.
//!
//! Only the hub tells a flag that is `false` from one that is unset, so such flags are saved, at any depth. This step
//! is written out, because `mapping!` would move every nested schema, and they are large and most of a class.

use std::mem;

use capikit_meta::kit::{Context, Step};
use capikit_v1beta2::cluster::JSONSchemaProps;

pub(super) struct Schema;

impl Step<JSONSchemaProps, JSONSchemaProps> for Schema {
    fn take(hub: &mut JSONSchemaProps, _: &Context<'_>) -> JSONSchemaProps {
        let saved = false_flags(hub).unwrap_or_default();
        mem::replace(hub, saved)
    }

    fn put(spoke: JSONSchemaProps, hub: &mut JSONSchemaProps, _: &Context<'_>) {
        let saved = mem::replace(hub, spoke);
        restore(hub, Some(&saved));
    }

    fn complete_annotation(spoke: &JSONSchemaProps, hub: &mut JSONSchemaProps, _: &Context<'_>) {
        pad_lists(spoke, hub);
    }
}

/// A schema with nothing but the flags that are `false` in this one, if it has any.
fn false_flags(schema: &JSONSchemaProps) -> Option<JSONSchemaProps> {
    let mut saved = None::<JSONSchemaProps>;
    if flags(schema).contains(&&Some(false)) {
        for (flag, saved) in flags(schema).into_iter().zip(flags_mut(saved.get_or_insert_default())) {
            *saved = flag.filter(|is_set| !is_set);
        }
    }
    for (key, property) in &schema.properties {
        if let Some(inner) = false_flags(property) {
            saved.get_or_insert_default().properties.insert(key.clone(), inner);
        }
    }
    for (index, inner) in boxes(schema).into_iter().enumerate() {
        if let Some(inner) = inner.as_deref().and_then(false_flags) {
            *boxes_mut(saved.get_or_insert_default())[index] = Some(inner.into());
        }
    }
    for (index, list) in lists(schema).into_iter().enumerate() {
        for (position, inner) in list.iter().enumerate() {
            if let Some(inner) = false_flags(inner) {
                let saved = &mut lists_mut(saved.get_or_insert_default())[index];
                saved.resize_with(list.len(), JSONSchemaProps::default);
                saved[position] = inner;
            }
        }
    }
    saved
}

/// Unsets each flag that is not `true`, unless it was saved as `false`.
fn restore(schema: &mut JSONSchemaProps, saved: Option<&JSONSchemaProps>) {
    for (index, flag) in flags_mut(schema).into_iter().enumerate().filter(|(_, flag)| **flag != Some(true)) {
        *flag = saved.and_then(|saved| flags(saved)[index].filter(|is_set| !is_set));
    }
    for (key, property) in &mut schema.properties {
        restore(property, saved.and_then(|saved| saved.properties.get(key)));
    }
    for (index, inner) in boxes_mut(schema).into_iter().enumerate() {
        inner.iter_mut().for_each(|inner| restore(inner, saved.and_then(|saved| boxes(saved)[index].as_deref())));
    }
    for (index, list) in lists_mut(schema).into_iter().enumerate() {
        // Branches have no key, so they are matched by position, and only while none was added or removed.
        let saved = saved.map(|saved| lists(saved)[index]).filter(|saved| saved.len() == list.len());
        for (position, inner) in list.iter_mut().enumerate() {
            restore(inner, saved.and_then(|saved| saved.get(position)));
        }
    }
}

/// Gives each list of branches in what is saved as many items as the spoke has, blank ones if need be.
///
/// Upstream's webhook indexes these lists in every saved schema, and panics if one is too short.
fn pad_lists(spoke: &JSONSchemaProps, saved: &mut JSONSchemaProps) {
    for (key, saved) in &mut saved.properties {
        spoke.properties.get(key).inspect(|spoke| pad_lists(spoke, saved));
    }
    for (spoke, saved) in boxes(spoke).into_iter().zip(boxes_mut(saved)) {
        if let (Some(spoke), Some(saved)) = (spoke, saved) {
            pad_lists(spoke, saved);
        }
    }
    for (spoke, saved) in lists(spoke).into_iter().zip(lists_mut(saved)) {
        saved.resize_with(spoke.len(), JSONSchemaProps::default);
        spoke.iter().zip(saved).for_each(|(spoke, saved)| pad_lists(spoke, saved));
    }
}

/// Declares two functions that give some fields of a schema, one of them to change the fields.
macro_rules! fields {
    ($get:ident, $get_mut:ident: [$ty:ty; $count:literal] = $($field:ident),+) => {
        fn $get(schema: &JSONSchemaProps) -> [&$ty; $count] {
            [$(&schema.$field),+]
        }

        fn $get_mut(schema: &mut JSONSchemaProps) -> [&mut $ty; $count] {
            [$(&mut schema.$field),+]
        }
    };
}

fields! {
    flags, flags_mut: [Option<bool>; 5] = unique_items, exclusive_maximum, exclusive_minimum,
        x_kubernetes_preserve_unknown_fields, x_kubernetes_int_or_string
}
fields!(boxes, boxes_mut: [Option<Box<JSONSchemaProps>>; 3] = additional_properties, items, not);
fields!(lists, lists_mut: [Vec<JSONSchemaProps>; 3] = all_of, one_of, any_of);
