//! The sizes of CRDs, and the limits on a real API server.

use anyhow::{Result, ensure};
use capikit_scheme::{
    Scheme,
    crd::{self, Options, Versions, Webhook},
    size::{CrdSize, Limit},
};
use capikit_testenv::TestEnv;
use kube::core::Request;
use serde_json::{Value, json};

#[test]
fn each_crd_fits_client_side_apply_with_both_beta_versions() -> Result<()> {
    let versions = Versions::Only(vec!["v1beta1".into(), "v1beta2".into()]);
    let webhook = Webhook::service("capi-system", "capikit").ca_bundle([b'a'; 2048]);
    let scheme = Scheme::cluster_api();
    let generated = scheme.crds(&Options::default().versions(versions).webhook(webhook))?;

    assert_eq!((generated.crds.len(), &*generated.warnings), (scheme.kinds().len(), &[][..]));
    for crd in &generated.crds {
        let size = CrdSize::of(&crd::to_value(crd))?;
        assert!(size.total.descriptions > 0 && size.fits(Limit::ClientSideApply), "{size:?}");
    }
    Ok(())
}

/// A CRD with equal versions that, by our count, takes a limit's bytes and `excess` more.
fn filling(limit: Limit, excess: isize, plural: &str, annotations: &Value, versions: &[&str]) -> Result<Value> {
    let padded = |padding: usize| {
        let schema = json!({"type": "object", "description": "<é&\n".repeat(2000) + &"x".repeat(padding)});
        let versions = versions.iter().map(|&name| {
            json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}})
        });
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.example.com"), "annotations": annotations},
            "spec": {
                "group": "example.com",
                "scope": "Cluster",
                "names": {"plural": plural, "kind": plural.to_uppercase()},
                "versions": Vec::from_iter(versions),
            },
        })
    };
    let usage = CrdSize::of(&padded(0))?.limits.into_iter().find(|usage| usage.limit == limit).unwrap();
    let crd = padded((usage.allowed - usage.used).strict_add_signed(excess));
    ensure!(CrdSize::of(&crd)?.fits(limit) == (excess <= 0));
    Ok(crd)
}

/// What `kubectl apply` sends for a new object.
fn with_last_applied(mut crd: Value) -> Value {
    let copy = crd.to_string().replace('<', r"\u003c").replace('&', r"\u0026") + "\n";
    crd["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"] = copy.into();
    crd
}

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_server_refuses_a_crd_where_we_predict() -> Result<()> {
    let env = TestEnv::start().await?;
    let create = async |crd: Value| {
        let crds = Request::new("/apis/apiextensions.k8s.io/v1/customresourcedefinitions");
        anyhow::Ok(env.client().request_text(crds.create(&Default::default(), crd.to_string().into())?).await?)
    };

    // To the byte, and a CRD's own annotations count twice.
    for (plural, annotations) in [("plain", json!({})), ("annotated", json!({"note": "<".repeat(9000)}))] {
        let applied = |excess| filling(Limit::ClientSideApply, excess, plural, &annotations, &["v1"]);
        let refusal = create(with_last_applied(applied(1)?)).await.unwrap_err().to_string();
        ensure!(refusal.contains("metadata.annotations: Too long"), "{refusal}");
        create(with_last_applied(applied(0)?)).await?;
    }
    // To a thousandth, and equal schemas count once.
    for (plural, versions) in [("single", &["v1"][..]), ("double", &["v1", "v2"])] {
        let stored = |excess| filling(Limit::Etcd, excess, plural, &json!({}), versions);
        let refusal = create(stored(1500)?).await.unwrap_err().to_string();
        ensure!(refusal.contains("etcdserver: request is too large"), "{refusal}");
        create(stored(-1500)?).await?;
    }
    Ok(())
}
