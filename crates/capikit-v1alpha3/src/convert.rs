//! Where each field of v1alpha3 lives in the hub.

mod addons;
mod bootstrap;
mod cluster;
mod controlplane;
mod initialized;

const IN_A_SECRET: &str =
    "bootstrap data is now only kept in a Secret; put it into one, and name that in dataSecretName";
