//! All that the provider writes besides its types.

#[path = "types.rs"]
#[allow(unreachable_pub, reason = "a provider exports its types from a library")]
mod types;

use capikit::{
    scheme::{
        Family, Scheme,
        crd::{self, Generated, Options, Versions, Webhook},
    },
    webhook::ConversionHandler,
};

use self::types::{v1alpha1, v1beta1};

pub(crate) fn scheme() -> Scheme {
    Scheme::default().with(Family::<v1beta1::Server>::default().spoke::<v1alpha1::Server>())
}

/// One CRD with both versions.
pub(crate) fn crds() -> Result<Generated, crd::Error> {
    let webhook = Webhook::service("example-system", "example-webhook");
    scheme().crds(&Options::default().versions(Versions::All).webhook(webhook).contract("v1beta2"))
}

/// What answers at `/convert`, in any HTTP framework.
pub(crate) fn handler() -> ConversionHandler {
    ConversionHandler::new(scheme())
}

#[test]
fn nothing_is_lost_between_the_versions() {
    capikit::scheme::testing::check_scheme(&scheme()).unwrap();
}
