//! `capikit crds`: generates the CRDs that the options select, and writes them to standard output or a directory.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use capikit_manifest::Format;
use capikit_scheme::{
    Scheme,
    crd::{self, Generated, Options, Versions, Webhook},
};
use rustls::pki_types::{CertificateDer, pem::PemObject};

use crate::{
    Outcome,
    io::{self, Input, ManifestFormat},
};

const EXAMPLES: &str = "\
Examples:
  capikit crds | kubectl apply --server-side -f -
  capikit crds --kinds Cluster,Machine --no-descriptions --out config/crds
  capikit crds --versions v1beta1,v1beta2 --webhook-service capi-system/capikit --ca-bundle ca.pem";

/// Generate CustomResourceDefinitions
///
/// By default every kind is there, at v1beta2 alone. Several versions need a conversion webhook.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The format of the result
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: ManifestFormat,
    /// Write one file for each kind into this directory, and nothing to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

// The options that choose what goes into the CRDs, shared with `crd-size`. This is not a doc comment, because clap
// would use that as the help text of the command.
#[derive(clap::Args)]
pub(crate) struct Selection {
    /// `all`, or the versions to include, separated by commas; the newest is stored
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    versions: Vec<String>,
    /// Versions to keep in the CRD without serving them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    unserved: Vec<String>,
    /// The kinds to include, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Leave out the descriptions of fields
    #[arg(long)]
    no_descriptions: bool,
    /// Shorten each description to at most N bytes, after a sentence or a word
    #[arg(long, value_name = "N", conflicts_with = "no_descriptions")]
    max_description: Option<usize>,
    /// Add MachinePool in exp.cluster.x-k8s.io, which refuses new objects and serves the existing ones
    #[arg(long)]
    retired: bool,
    /// The Service of the conversion webhook; the port is 443 and the path /convert unless given
    #[arg(long, value_name = "NAMESPACE/NAME[:PORT][/PATH]", group = "webhook", value_parser = service)]
    webhook_service: Option<Webhook>,
    /// The URL of the conversion webhook
    #[arg(long, value_name = "URL", group = "webhook", value_parser = |url: &str| Webhook::url(url))]
    webhook_url: Option<Webhook>,
    /// A PEM file with the authorities that may have signed the webhook's certificate
    #[arg(long, value_name = "PATH", requires = "webhook")]
    ca_bundle: Option<Input>,
}

/// Parses the value of `--webhook-service`: `NAMESPACE/NAME[:PORT][/PATH]`.
fn service(text: &str) -> Result<Webhook> {
    let (namespace, rest) = text.split_once('/').context("expected NAMESPACE/NAME")?;
    let (address, path) = rest.find('/').map_or((rest, "/convert"), |slash| rest.split_at(slash));
    let (name, port) = address.split_once(':').unwrap_or((address, "443"));
    ensure!(!namespace.is_empty() && !name.is_empty(), "expected NAMESPACE/NAME");
    let port = port.parse().ok().filter(|&port| port > 0).context("the port must be a number from 1 to 65535")?;
    Ok(Webhook::service_at(namespace, name, port, path))
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let generated = self.selection.generate()?;
        generated.warnings.iter().for_each(|warning| io::print_stderr(format_args!("WARNING: {warning}")));

        let format = Format::from(self.output);
        let mut stream = String::new();
        for crd in &generated.crds {
            let text = format.document(&crd::to_value(crd));
            let Some(directory) = &self.out else {
                format.append(&mut stream, &text);
                continue;
            };
            let extension = if format == Format::Json { "json" } else { "yaml" };
            let path = directory.join(format!("{}_{}.{extension}", crd.spec.group, crd.spec.names.plural));
            let written = fs::create_dir_all(directory).and_then(|()| fs::write(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        io::print(stream).map(|()| Outcome::Done)
    }
}

impl Selection {
    pub(crate) fn generate(&self) -> Result<Generated> {
        Ok(Scheme::cluster_api().crds(&self.options()?)?)
    }

    fn options(&self) -> Result<Options> {
        let versions = match self.versions.as_slice() {
            [] => Versions::Hub,
            [all] if all == "all" => Versions::All,
            listed => Versions::Only(listed.to_vec()),
        };
        let options = Options::default().kinds(&self.kinds).versions(versions).unserved(&self.unserved);
        let mut options = options.descriptions(!self.no_descriptions).retired(self.retired);
        if let Some(max) = self.max_description {
            options = options.max_description(max);
        }

        let Some(mut webhook) = self.webhook_service.clone().or(self.webhook_url.clone()) else { return Ok(options) };
        if let Some(input) = &self.ca_bundle {
            webhook = webhook.ca_bundle(read_ca_bundle(input)?);
        }
        Ok(options.webhook(webhook))
    }
}

/// The API server does not establish a CRD whose bundle it cannot read, and everyone who may read the CRD sees it.
fn read_ca_bundle(input: &Input) -> Result<Vec<u8>> {
    let pem = io::as_utf8(input.read()?);
    ensure!(
        !String::from_utf8_lossy(&pem).contains("PRIVATE KEY"),
        "{input} holds a private key; pass only certificates"
    );
    let certificates = CertificateDer::pem_slice_iter(&pem).collect::<Result<Vec<_>, _>>();
    ensure!(
        certificates.is_ok_and(|certificates| !certificates.is_empty()),
        "{input} holds no certificate in PEM, or one that is cut off, indented or joined into one line"
    );
    Ok(pem)
}
