//! The kit, through the example of a provider's own kind.

#[path = "../../examples/own_kind/provider.rs"]
mod provider;

use capikit::scheme::{Family, Scheme, testing::check_scheme};
use capikit_testdata::saved;
use capikit_testenv::TestEnv;
use serde_json::{Value, json};

fn review(object: &Value, version: &str) -> Value {
    let request =
        json!({"uid": "1", "desiredAPIVersion": format!("infrastructure.example.com/{version}"), "objects": [object]});
    let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
    let answer: Value =
        serde_json::from_slice(&provider::handler().handle(review.to_string().as_bytes()).unwrap()).unwrap();
    answer["response"]["convertedObjects"][0].clone()
}

#[test]
fn an_edit_through_the_old_version_keeps_the_new_fields() {
    let disks = json!([{"name": "a", "size": 1}, {"name": "b", "size": 2, "encrypted": true}]);
    let spec = json!({"flavor": "small", "boot": {"timeoutSeconds": 90}, "disks": disks});
    let new = json!({"apiVersion": "infrastructure.example.com/v1beta1", "kind": "Server", "spec": spec});

    let mut old = review(&new, "v1alpha1");
    assert_eq!(old["spec"]["bootTimeout"], "1m30s");
    assert_eq!(saved(&old).unwrap()["spec"]["disks"][1]["encrypted"], true);

    old["spec"]["disks"] = json!([{"name": "b", "size": 3}]);
    assert_eq!(review(&old, "v1beta1")["spec"]["disks"], json!([{"name": "b", "size": 3, "encrypted": true}]));
}

#[test]
fn the_provider_writes_under_fifty_lines() {
    assert!(include_str!("../../examples/own_kind/provider.rs").lines().count() < 50);
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_merged_crd_is_established() -> anyhow::Result<()> {
    let crds = provider::crds()?.crds;
    assert_eq!(json!(crds[0].metadata.labels), json!({"cluster.x-k8s.io/v1beta2": "v1alpha1_v1beta1"}));
    Ok(TestEnv::start().await?.install(&crds).await?)
}

#[allow(unreachable_pub, reason = "a provider exports its types from a library")]
mod faulty {
    use capikit::kit::*;

    /// A count.
    #[api]
    pub struct Spec {
        /// How many.
        pub count: i32,
    }

    kind! {
        /// The hub.
        pub struct New { spec: Spec }
        const DEFINITION = Definition::new("example.com/v2", "Thing", "things");
    }

    kind! {
        /// The spoke.
        pub struct Old { spec: Spec }
        const DEFINITION = New::DEFINITION.at("example.com/v1");
    }

    mapping! {
        #[kind]
        Old => New { spec as Counted }

        Counted for Spec { count as DropsTheSign }
    }

    struct DropsTheSign;

    impl Step<i32, i32> for DropsTheSign {
        fn take(hub: &mut i32, _: &Context<'_>) -> i32 {
            std::mem::take(hub).abs()
        }

        fn put(spoke: i32, hub: &mut i32, _: &Context<'_>) {
            *hub = spoke;
        }
    }
}

#[test]
fn a_faulty_step_is_found_with_its_seed_and_path() {
    let scheme = Scheme::default().with(Family::<faulty::New>::default().spoke::<faulty::Old>());
    let failure = check_scheme(&scheme).unwrap_err().to_string();
    assert!(
        failure.starts_with("Thing v2 by way of v1, seed ") && failure.ends_with(": spec.count was -1 and is 1"),
        "{failure}"
    );
}
