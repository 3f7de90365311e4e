//! `render --extension`, against an extension on loopback.

use std::{fs, future::pending};

use capikit_hooks::{Handler, Handlers, Result, v1alpha1::*};
use capikit_webhook::server::Server;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::{Run, capikit};

/// A class whose patch names `addresses.ipam`, and a Cluster of it.
const CLASS: &str = include_str!("../snapshots/render/incomplete/external.yaml");

async fn addresses(request: GeneratePatchesRequest) -> Result<GeneratePatchesResponse> {
    let mut templates = request.templates()?;
    for template in templates.iter_mut().filter(|template| template.holder().field_path == "spec.infrastructureRef") {
        template.json_mut()["spec"]["template"]["spec"]["region"] = "south".into();
    }
    Ok(GeneratePatchesResponse::from_edits(&templates))
}

struct Extension {
    url: String,
    /// The file with its certificate.
    authority: String,
    _server: (Runtime, TempDir),
}

impl Extension {
    fn start() -> Self {
        let (runtime, directory) = (Runtime::new().unwrap(), TempDir::new().unwrap());
        let [authority, key] = ["tls.crt", "tls.key"].map(|name| directory.path().join(name).display().to_string());
        let pair = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        fs::write(&authority, pair.cert.pem()).unwrap();
        fs::write(&key, pair.signing_key.serialize_pem()).unwrap();

        let handlers = Handlers::new([
            Handler::new("addresses", addresses),
            Handler::new("full", async |_: GeneratePatchesRequest| Err("the pool is \u{1b}[1mempty".into())),
            Handler::new("slow", |_: GeneratePatchesRequest| pending()),
        ]);
        let server = Server::without_conversion(&authority, key).endpoints(handlers.unwrap());
        let server = runtime.block_on(server.listen(([127, 0, 0, 1], 0).into()).bind()).unwrap();
        let url = format!("https://{}", server.local_addr());
        runtime.spawn(server.serve_until(pending()));
        Self { url, authority, _server: (runtime, directory) }
    }

    /// Renders a class that names this handler.
    fn render(&self, handler: &str, options: &[&str]) -> Run {
        let extension = format!("{handler}.ipam={}", self.url);
        let options = [&["--extension", &extension, "--extension-ca", &self.authority], options].concat();
        render(&options, &CLASS.replace("addresses.ipam", &format!("{handler}.ipam")))
    }
}

fn render(options: &[&str], input: &str) -> Run {
    capikit(&[&["render", "--with", "testdata/samples/fleet", "-o", "json", "-"], options].concat(), input)
}

#[test]
fn a_running_extension_completes_the_result() {
    let run = Extension::start().render("addresses", &["--strict"]);
    assert_eq!((run.status, &*run.stderr), (0, "rendered 4 objects for 1 Cluster\n"));
    assert!(run.stdout.contains(r#""region":"south""#), "{}", run.stdout);
}

#[test]
fn a_patch_whose_extension_is_not_given_is_skipped_as_without_the_option() {
    let extension = Extension::start();
    let other = format!("addresses.other={}", extension.url);
    let with = render(&["--extension", &other, "--extension-ca", &extension.authority], CLASS);
    let without = render(&[], CLASS);
    assert_eq!((with.status, with.stdout, with.stderr), (without.status, without.stdout, without.stderr));
}

#[test]
fn a_call_that_fails_is_an_error_at_the_patch() {
    let extension = Extension::start();
    let path = format!("{}/{API_VERSION}/generatepatches", extension.url);
    for (handler, timeout, causes) in [
        ("full", "10s", vec!["fails: the pool is ".into()]),
        ("typo", "10s", vec![format!("fails: cannot call {path}/typo: status 404")]),
        // On a busy machine the command's own limit can pass before the server's failure arrives.
        ("slow", "500ms", vec!["did not answer in time".into(), "no response within 500ms".into()]),
    ] {
        let Run { status, stdout, stderr } = extension.render(handler, &["--extension-timeout", timeout]);
        assert_eq!((status, &*stdout), (1, ""), "{stderr}");
        assert!(stderr.starts_with("error[render/extension]: spec.patches[0].external.generatePatches"), "{stderr}");
        assert!(causes.iter().any(|cause| stderr.contains(cause)) && !stderr.contains('\u{1b}'), "{stderr}");
    }
}

#[test]
fn wrong_usage_shows_no_password() {
    let Extension { url, authority, _server } = Extension::start();
    let good = format!("a.b={url}");
    for (options, message) in [
        (&["a.b=https://admin:hunter2@127.0.0.1"][..], "--extension a.b: the URL must be https://HOST"),
        (&["https://admin:hunter2=@127.0.0.1"], "--extension: write HANDLER.EXTENSIONCONFIG=URL"),
        (&["a=https://127.0.0.1/hunter2"], "--extension: write HANDLER.EXTENSIONCONFIG=URL"),
        (&[&good, "--extension", &good, "--extension-ca", &authority], "--extension a.b: it is given twice"),
        (&[&good, "--extension-ca", "missing.crt"], "--extension-ca: cannot read missing.crt"),
        (&[&good, "--extension-ca", "Cargo.toml"], "--extension a.b: the CA bundle must hold"),
    ] {
        let Run { status, stderr, .. } = render(&[&["--extension"], options].concat(), CLASS);
        assert!(status == 2 && stderr.contains(message) && !stderr.contains("hunter2"), "{stderr}");
    }
}
