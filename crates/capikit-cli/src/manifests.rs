//! The hidden subcommand behind `cargo xtask manifests`: takes a namespace and an image, and writes the YAML files that
//! deploy `capikit serve`. It is here and not in the xtask because it needs the table of kinds.

mod admission;
mod workload;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use capikit_machinery::names;
use capikit_manifest::Format;
use capikit_scheme::{
    Scheme,
    crd::{self, Options, Versions, Webhook},
};
use serde_json::{Value, json};

use crate::{Outcome, feature_gates};

/// The `metadata.name` of nearly every generated object.
const NAME: &str = "capikit";
const TLS_SECRET: &str = "capikit-tls";
const CA_NAME: &str = "capikit-ca";
const SELF_SIGNED: &str = "capikit-self-signed";

/// Generate the manifests that deploy `capikit serve`
#[derive(clap::Args)]
#[command(hide = true)]
pub(crate) struct Args {
    /// The directory for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The namespace of the server
    #[arg(long, value_name = "NS", default_value = "capikit-system", value_parser = namespace)]
    namespace: String,
    /// An image that has `capikit` on its PATH
    #[arg(long, default_value = concat!("capikit:", env!("CARGO_PKG_VERSION")), value_parser = image)]
    image: String,
    #[command(flatten)]
    gates: feature_gates::Args,
}

fn namespace(text: &str) -> Result<String> {
    names::dns_label(text).map(|()| text.into()).map_err(|why| anyhow!("a namespace {why}"))
}

fn image(text: &str) -> Result<String> {
    ensure!(!text.is_empty() && !text.contains(char::is_whitespace), "expected a name like example.com/capikit:1.0");
    Ok(text.into())
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let (scheme, site) = (Scheme::cluster_api(), Installation { namespace: &self.namespace });
        let container = workload::container(&self.image, self.gates.arguments());
        // kubectl applies a directory in the order of its names.
        let files = [
            ("1-namespace", vec![site.namespace()]),
            ("2-rbac", site.rbac()),
            ("3-certificates", site.certificates()),
            ("4-server", site.server(container)),
            ("5-crds", site.crds(&scheme)?),
            ("6-webhooks", site.webhooks(&scheme)),
        ];
        for (name, objects) in files {
            let mut stream = String::new();
            objects.iter().for_each(|object| Format::Yaml.append(&mut stream, &Format::Yaml.document(object)));
            let path = self.out.join(name).with_extension("yaml");
            let written = fs::create_dir_all(&self.out).and_then(|()| fs::write(&path, stream));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Outcome::Done)
    }
}

/// The namespace that the server is deployed in. The methods build the objects of that deployment.
struct Installation<'a> {
    namespace: &'a str,
}

fn labels() -> Value {
    json!({"app.kubernetes.io/name": NAME})
}

/// Builds a cluster-scoped object from its top-level `fields`, adding the type, name and labels.
fn cluster_scoped(api_version: &str, kind: &str, mut fields: Value) -> Value {
    fields["apiVersion"] = api_version.into();
    fields["kind"] = kind.into();
    fields["metadata"] = json!({"name": NAME, "labels": labels()});
    fields
}

impl Installation<'_> {
    /// Like [`cluster_scoped`], for an object in the server's namespace.
    fn namespaced(&self, api_version: &str, kind: &str, fields: Value) -> Value {
        let mut object = cluster_scoped(api_version, kind, fields);
        object["metadata"]["namespace"] = self.namespace.into();
        object
    }

    /// Adds the annotation that makes cert-manager inject the CA into the object's `caBundle`.
    fn with_ca_injection(&self, mut object: Value) -> Value {
        let certificate = format!("{}/{NAME}", self.namespace);
        object["metadata"]["annotations"]["cert-manager.io/inject-ca-from"] = certificate.into();
        object
    }

    /// The Namespace object. It gets no labels, because other applications may share the namespace.
    fn namespace(&self) -> Value {
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace}})
    }

    /// The cert-manager objects for the serving certificate. Pods see a renewed certificate later than the API server
    /// does, so one long-lived CA signs both the old and the new certificate.
    fn certificates(&self) -> Vec<Value> {
        let object = |kind, name: &str, spec: Value| {
            let mut object = self.namespaced("cert-manager.io/v1", kind, json!({"spec": spec}));
            object["metadata"]["name"] = name.into();
            object
        };
        let authority = json!({
            "secretName": CA_NAME,
            "commonName": CA_NAME,
            "isCA": true,
            "duration": "87600h",
            "privateKey": {"rotationPolicy": "Never"},
            "issuerRef": {"kind": "Issuer", "name": SELF_SIGNED},
        });
        let serving = json!({
            "secretName": TLS_SECRET,
            "dnsNames": [format!("{NAME}.{}.svc", self.namespace)],
            "issuerRef": {"kind": "Issuer", "name": NAME},
        });
        vec![
            object("Issuer", SELF_SIGNED, json!({"selfSigned": {}})),
            object("Certificate", CA_NAME, authority),
            object("Issuer", NAME, json!({"ca": {"secretName": CA_NAME}})),
            object("Certificate", NAME, serving),
        ]
    }

    /// All CRDs at all versions. Those with several versions use the server as their conversion webhook.
    fn crds(&self, scheme: &Scheme) -> Result<Vec<Value>> {
        let options = Options::default().versions(Versions::All).webhook(Webhook::service(self.namespace, NAME));
        let wired = |crd| match crd::to_value(crd) {
            converted if converted["spec"]["conversion"].is_object() => self.with_ca_injection(converted),
            single => single,
        };
        Ok(scheme.crds(&options)?.crds.iter().map(wired).collect())
    }
}
