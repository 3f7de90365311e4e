//! What holds across the whole public API.

use std::{error::Error, fmt::Debug, iter};

use capikit::{
    convert::{self, Spoke},
    manifest::{self, files, pivot},
    microversion, placement,
    scheme::{self, ConvertOptions, Scheme, crd, size, testing},
    v1alpha3, v1beta1,
    v1beta2::contract,
    validate::{self, upgrade},
    webhook::{self, ConversionHandler, server},
};

/// These can be shared between tasks, and held across an `await`.
const _: fn() = || {
    fn shared<T: Debug + Send + Sync>() {}
    shared::<(Scheme, ConvertOptions<'_>, crd::Options, contract::CrdVersions, convert::Report)>();
    shared::<(validate::Validator, validate::Objects, validate::Admission, upgrade::Plan)>();
    shared::<(manifest::Manifest, manifest::Migration<'_>, manifest::Validation<'_>, manifest::Verdict<'_>)>();
    shared::<(files::Files, files::Changes<'_>, pivot::Pivot, pivot::Plan<'_>)>();
    shared::<(ConversionHandler, webhook::AdmissionHandler, server::Server, server::BoundServer)>();
};

/// `?` can put each of these into anyhow's error.
const _: fn() = || {
    macro_rules! errors {
        ($($error:ty),* $(,)?) => { $(let _: fn($error) -> anyhow::Error = Into::into;)* };
    }
    errors! {
        capikit::ReadError, capikit::ParseDurationError, capikit::ParseTimeError, capikit::ParseVersionError,
        convert::Error, contract::ResolveError, v1alpha3::exp::migration::Error,
        scheme::Error, crd::Error, size::Error, size::RecursiveTypeError, testing::RoundTripError,
        validate::UnknownKindError, upgrade::Error, webhook::RequestError, server::StartError,
        manifest::SyntaxError, manifest::CrdError, manifest::ParseReferenceVersionError,
        files::InputError, files::WriteError, pivot::Error, pivot::ParseSelectorError,
        capikit::render::ExtensionError,
        placement::FinalizerError, placement::ReferenceError,
        microversion::NegotiationError, microversion::ParseDiscoveryError, microversion::ParseMicroversionError,
    }
};

#[test]
fn an_error_either_shows_its_cause_or_has_it_as_its_source() {
    let annotated = r#"{"metadata": {"annotations": {"cluster.x-k8s.io/conversion-data": "["}}}"#;
    let mistyped = r#"{"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Machine", "spec": 7}"#;
    let errors: [Box<dyn Error>; 4] = [
        ConversionHandler::new(Scheme::default()).handle(b"7").unwrap_err().into(),
        capikit::from_json::<v1beta1::Machine>(annotated).unwrap().into_hub().unwrap_err().into(),
        Scheme::cluster_api().convert(mistyped, "v1beta2", &ConvertOptions::default()).unwrap_err().into(),
        files::Input::Path("no/such/file".into()).read().unwrap_err().into(),
    ];
    for error in errors {
        let mut sources = iter::successors(error.source(), |&source| source.source());
        assert!(sources.all(|source| !error.to_string().contains(&source.to_string())), "{error:?}");
    }
}
