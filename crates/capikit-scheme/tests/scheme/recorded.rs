//! Fixed expected values from upstream's conversion webhook, which see a mistake that is made in both directions.

use capikit_meta::convert::CONVERSION_DATA;
use capikit_testdata::{leaves, recorded_cases, saved};
use serde_json::{Value, json};

use crate::support::convert;

/// The recordings leave out the zeros that Go writes without meaning anything by them.
fn is_zero(value: &Value) -> bool {
    [json!(0), json!(false), json!(""), json!("0"), json!("0s"), json!([]), json!({})].contains(value)
}

fn check(case: &Value) -> Result<(), String> {
    let (input, version) = (&case["input"], case["to"].as_str().unwrap().rsplit('/').next().unwrap());
    let mut ours = convert(input, version);

    if let Some(saved) = saved(&ours) {
        for path in case["upstreamReads"].as_array().into_iter().flatten() {
            let steps = path.as_array().unwrap().iter().map(|step| step.as_str().map_or(step.to_string(), Into::into));
            let pointer: String = steps.map(|step| format!("/{}", step.replace('/', "~1"))).collect();
            if saved.pointer(&pointer) != input.pointer(&pointer) {
                return Err(format!("the annotation lacks {pointer}, which upstream reads"));
            }
        }
    }
    if version != "v1beta2" {
        agree(input, &convert(&ours, "v1beta2"), true).map_err(|error| format!("on the way back, {error}"))?;
        ours.pointer_mut("/metadata/annotations")
            .and_then(Value::as_object_mut)
            .map(|annotations| annotations.remove(CONVERSION_DATA));
    }
    case.get("output").map_or(Ok(()), |output| agree(output, &ours, version == "v1beta2"))
}

/// In the hub `false` differs from unset everywhere, so there it may not be added.
fn agree(expected: &Value, ours: &Value, is_hub: bool) -> Result<(), String> {
    let is_stamped = |pointer: &str| {
        let condition = pointer.strip_suffix("/lastTransitionTime").and_then(|parent| ours.pointer(parent));
        condition.is_some_and(|condition| condition["type"] == "ControlPlaneInitialized")
    };
    for (pointer, leaf) in leaves(expected) {
        let found = ours.pointer(&pointer);
        let is_empty_block = *leaf == json!({}) || leaf.is_null() || pointer.contains("conversion-data");
        if found != Some(leaf) && !is_empty_block && !is_stamped(&pointer) {
            return Err(format!("{pointer} should be {leaf}, and is {found:?}"));
        }
    }
    for (pointer, leaf) in leaves(ours) {
        let says_something = !is_zero(leaf) || is_hub && *leaf == false;
        if expected.pointer(&pointer).is_none() && says_something && !is_stamped(&pointer) {
            return Err(format!("{pointer} should be unset, and is {leaf}"));
        }
    }
    Ok(())
}

#[test]
fn conversions_agree_with_upstream() {
    let cases = recorded_cases("conversion");
    let failures: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case["id"], check(case).err()?))).collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures[..failures.len().min(20)].join("\n"));
    assert_eq!(cases.len(), 1822);
}

/// Clusters store these, so no later release may read them differently.
#[test]
fn what_a_release_wrote_goes_up_whole() {
    let (cases, written) = (recorded_cases("conversion"), recorded_cases("annotation-0.1"));
    for spoke in &written {
        let hub = &cases.iter().find(|case| case["id"] == spoke["id"]).unwrap()["input"];
        assert!(saved(&spoke["object"]).is_some());
        assert_eq!(agree(hub, &convert(&spoke["object"], "v1beta2"), true), Ok(()), "{}", spoke["id"]);
    }
    assert!(written.len() > 100);
}
