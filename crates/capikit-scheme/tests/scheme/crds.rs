//! The options of CRD generation. The snapshot in testdata/crds holds the schemas themselves.

use capikit_scheme::{
    Scheme,
    crd::{self, Options, Versions, Warning, Webhook},
};
use capikit_testdata::leaves;
use serde_json::{Value, json};

fn generate(options: Options) -> (Vec<Value>, Vec<Warning>) {
    let generated = Scheme::cluster_api().crds(&options).unwrap();
    (generated.crds.iter().map(crd::to_value).collect(), generated.warnings)
}

fn versions(crd: &Value) -> Value {
    let all = crd["spec"]["versions"].as_array().unwrap().iter();
    all.map(|version| json!([version["name"], version["served"], version["storage"]])).collect()
}

#[test]
fn the_default_is_every_kind_at_the_hub_alone() {
    let (crds, warnings) = generate(Options::default());
    assert_eq!((crds.len(), warnings), (18, vec![]));
    assert!(crds[..17].iter().all(|crd| versions(crd) == json!([["v1beta2", true, true]])));
}

#[test]
fn a_kind_with_one_version_is_served_whatever_is_chosen() {
    let all = Options::default;
    for options in [all(), all().unserved(["v1beta1"]), all().versions(Versions::Only(vec!["v1beta2".into()]))] {
        let (crds, _) = generate(options);
        let topology = crds.iter().find(|crd| crd["spec"]["names"]["kind"] == "Topology").unwrap();
        assert_eq!(versions(topology), json!([["v1beta1", true, true]]));
    }
}

#[test]
fn several_versions_warn_unless_there_is_a_webhook() {
    let options =
        Options::default().kinds(["ma"]).versions(Versions::Only(vec!["v1beta1".into()])).unserved(["v1alpha4"]);
    let (crds, warnings) = generate(options.clone());
    assert_eq!(versions(&crds[0]), json!([["v1alpha4", false, false], ["v1beta1", true, true]]));
    assert_eq!(warnings, [Warning::NoWebhook(vec!["Machine"])]);

    let (crds, warnings) =
        generate(options.webhook(Webhook::url("https://127.0.0.1/convert").unwrap().ca_bundle("pem")));
    let client = &crds[0]["spec"]["conversion"]["webhook"]["clientConfig"];
    assert_eq!((client, warnings), (&json!({"url": "https://127.0.0.1/convert", "caBundle": "cGVt"}), vec![]));
}

#[test]
fn every_field_has_a_description_unless_they_are_left_out() {
    let described = |descriptions| {
        let (crds, _) = generate(Options::default().versions(Versions::All).descriptions(descriptions));
        let mut answers = Vec::new();
        for crd in &crds {
            for (pointer, _) in leaves(crd).into_iter().filter(|(pointer, _)| pointer.ends_with("/type")) {
                let field = pointer.trim_end_matches("/type");
                let is_field =
                    field.rsplit('/').nth(1) == Some("properties") && !field.ends_with("Schema/properties/metadata");
                let description = crd.pointer(&format!("{field}/description")).and_then(Value::as_str);
                answers.extend(is_field.then_some(description.is_some_and(|text| !text.is_empty())));
            }
        }
        answers.dedup();
        answers
    };
    assert_eq!((described(true), described(false)), (vec![true], vec![false]));
}

#[test]
fn wrong_options_are_errors_that_list_the_right_ones() {
    let error = |options: Options| Scheme::cluster_api().crds(&options).unwrap_err().to_string();
    assert!(error(Options::default().kinds(["Pod"])).contains("the kinds are Cluster, ClusterClass, "));
    assert!(
        error(Options::default().kinds(["cc"]).unserved(["v1alpha3"]))
            .ends_with("they have v1alpha4, v1beta1, v1beta2")
    );
    assert_eq!(error(Options::default().unserved(["v1beta2"])), "Cluster would serve no version");
    assert!(Webhook::url("http://127.0.0.1").is_err());
}

#[test]
fn upstreams_kinds_have_the_labels_that_clusterctl_init_leaves() {
    let served = Versions::Only(vec!["v1beta1".into(), "v1beta2".into()]);
    let (crds, _) = generate(Options::default().versions(served).unserved(["v1alpha3"]).retired(true));
    let of_provider = |name| json!({"clusterctl.cluster.x-k8s.io": "", "cluster.x-k8s.io/provider": name});
    let with_contracts = |mut labels: Value| {
        labels["cluster.x-k8s.io/v1beta1"] = "v1beta1".into();
        labels["cluster.x-k8s.io/v1beta2"] = "v1beta2".into();
        labels
    };
    assert_eq!(crds.len(), 19);
    for crd in crds {
        let expected = match crd["spec"]["group"].as_str().unwrap() {
            "bootstrap.cluster.x-k8s.io" => with_contracts(of_provider("bootstrap-kubeadm")),
            "controlplane.cluster.x-k8s.io" => with_contracts(of_provider("control-plane-kubeadm")),
            "exp.cluster.x-k8s.io" | "topology.openstack.org" => Value::Null,
            _ => of_provider("cluster-api"),
        };
        assert_eq!(crd["metadata"]["labels"], expected, "{}", crd["metadata"]["name"]);
    }
}

#[test]
fn a_kind_that_a_user_adds_gets_no_clusterctl_labels() {
    let scheme = Scheme::cluster_api().with(capikit_scheme::Family::<capikit_v1beta2::Machine>::default());
    assert_eq!(scheme.crds(&Options::default().kinds(["Machine"])).unwrap().crds[0].metadata.labels, None);
}
