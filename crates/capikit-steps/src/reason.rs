//! The reasons that a conversion gives for losing a field that the hub lacks.

#![allow(missing_docs, reason = "each constant is a sentence that explains itself")]

pub const NO_EFFECT: &str = "the field had no effect and was removed";
pub const FROM_CLUSTER: &str = "kubeadm now always gets this from the Cluster; make sure that it is set there";
pub const FROM_MACHINE: &str = "kubeadm now always gets this from the version of the Machine or control plane";
pub const KUBEADM_FORMAT: &str = "Cluster API picks kubeadm's format to suit the Kubernetes version";
pub const KUBEADM_RETRIES: &str = "the retry script was removed, because kubeadm retries by itself";
pub const IN_A_SECRET: &str =
    "bootstrap data is now only kept in a Secret; put it into one, and name that in dataSecretName";
