//! Whatever the annotation holds, it is refused as malformed or gives a hub object that makes the round trip.

#![no_main]

use capikit::convert::CONVERSION_DATA;
use capikit_fuzz::{Route, convert};

#[derive(Debug, arbitrary::Arbitrary)]
struct Input<'a> {
    route: Route,
    form: Form,
    /// Where the annotation is damaged: the offset, how many bytes go, and what takes their place.
    damage: Option<(u16, u8, &'a str)>,
    /// The object that the annotation was written for, which an edit may have made into any other.
    saved: &'a [u8],
    object: &'a [u8],
}

#[derive(Debug, arbitrary::Arbitrary)]
enum Form {
    Ours,
    Upstream,
    EarlierHub,
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let Input { route, form, damage, saved, object } = input;
    let mut annotation = match form {
        Form::Ours => {
            let down = convert(&route.object(route.hub, saved), route.spoke).expect("the way down").object;
            down["metadata"]["annotations"][CONVERSION_DATA].as_str().unwrap_or_default().to_owned()
        }
        Form::Upstream => route.object(route.hub, saved).to_string(),
        Form::EarlierHub => route.object(route.spoke, saved).to_string(),
    };
    if let Some((offset, length, text)) = damage {
        let start = annotation.floor_char_boundary(usize::from(offset) % (annotation.len() + 1));
        annotation.replace_range(start..annotation.floor_char_boundary(start + usize::from(length)), text);
    }
    let is_whole = damage.is_none() && !annotation.is_empty();
    let mut object = route.object(route.spoke, object);
    object["metadata"]["annotations"][CONVERSION_DATA] = annotation.into();

    match convert(&object, route.hub) {
        Ok(hub) => _ = route.assert_round_trip(&hub.object),
        Err(error) => assert!(!is_whole && error.to_string().contains(CONVERSION_DATA), "{error} in {object}"),
    }
});
