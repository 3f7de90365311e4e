//! A zero that the user set is written and converted, even if its block has nothing else.

use capikit::{
    Kind,
    convert::{Spoke, TargetVersion},
    kit::*,
    scheme::{ConvertOptions, Family, Scheme, testing::check_scheme},
};
use garde::Validate;
use serde_json::json;

kind! {
    struct Pool { spec: PoolSpec, status: PoolStatus }
    const DEFINITION = Definition::new("example.com/v2", "Pool", "pools");
}

#[api]
struct PoolSpec {
    replicas: i32,
    rollout: Option<Rollout>,
    #[garde(range(min = -1))]
    max_pids: Option<i32>,
}

#[api(non_empty)]
#[api(atomic)]
struct Rollout {
    surge: i32,
}

#[api]
struct PoolStatus {
    ready: bool,
}

kind! {
    struct OldPool { spec: OldPoolSpec, status: OldPoolStatus }
    const DEFINITION = Pool::DEFINITION.at("example.com/v1");
}

#[api]
struct OldPoolSpec {
    replicas: i32,
    surge: i32,
}

#[api]
struct OldPoolStatus {
    ready: Option<bool>,
}

mapping! {
    #[kind]
    OldPool => Pool { spec, status as Elided }

    OldPoolSpec => PoolSpec { replicas, surge => rollout.surge }

    OldPoolStatus => PoolStatus { ready }
}

kind! {
    struct Marker { spec: OldPoolStatus }
    const DEFINITION = Definition::new("example.com/v1", "Marker", "markers");
}

fn scheme() -> Scheme {
    Scheme::default().with(Family::<Pool>::default().spoke::<OldPool>())
}

fn all_zeros() -> Pool {
    let spec = PoolSpec { replicas: 0, rollout: Some(Rollout { surge: 0 }), max_pids: None };
    Pool { status: Some(PoolStatus { ready: false }), ..Pool::new("empty", spec) }
}

#[test]
fn zeros_are_written() {
    let written = json!(all_zeros());
    assert_eq!(written["spec"], json!({"replicas": 0, "rollout": {"surge": 0}}));
    assert_eq!(written["status"], json!({"ready": false}));

    assert_eq!(json!(PoolSpec { max_pids: Some(0), ..PoolSpec::default() })["maxPids"], 0);

    let scaled_down = Pool::new("empty", PoolSpec::default());
    assert_eq!(json!(scaled_down)["spec"], json!({"replicas": 0}));
    scaled_down.validate().unwrap();
}

#[test]
fn an_empty_block_is_written_only_if_it_is_required() {
    assert_eq!(json!(Marker::default())["spec"], json!({}));
    let old = OldPool { status: Some(OldPoolStatus::default()), ..OldPool::default() };
    assert_eq!(json!(old).get("status"), None);
}

#[test]
fn only_a_kind_that_requires_a_spec_misses_it() {
    let report = capikit::v1beta2::Machine::default().validate().unwrap_err().to_string();
    assert_eq!(report.matches("spec: is required").count(), 1, "{report}");
    let report = capikit::v1beta1::Machine::default().validate().err().map(|report| report.to_string());
    assert!(!report.unwrap_or_default().contains("spec: is required"));
}

#[test]
fn zeros_survive_conversion() {
    let old = OldPool::from_hub(all_zeros(), &TargetVersion).unwrap().object;
    assert_eq!(old.into_hub().unwrap().object, all_zeros());
    check_scheme(&scheme()).unwrap();
}

#[test]
fn conversion_writes_a_spec_only_for_an_object_that_has_one() {
    for (spec, converted) in [(Some(json!({"replicas": 0})), Some(json!({"replicas": 0}))), (None, None)] {
        let mut object = json!({"apiVersion": "example.com/v1", "kind": "Pool"});
        object.as_object_mut().unwrap().extend(spec.map(|spec| ("spec".to_owned(), spec)));
        let hub = scheme().convert_value(&object, "v2", &ConvertOptions::default()).unwrap().object;
        assert_eq!(hub.get("spec"), converted.as_ref());
    }
}
