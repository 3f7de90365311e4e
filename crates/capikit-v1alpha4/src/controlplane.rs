//! `controlplane.cluster.x-k8s.io/v1alpha4`: control planes run by kubeadm.

mod kubeadm_control_plane;
mod kubeadm_control_plane_template;

pub use capikit_v1beta1::controlplane::RolloutStrategy;
pub use capikit_v1beta2::controlplane::{
    KubeadmControlPlaneRolloutStrategyRollingUpdate, KubeadmControlPlaneRolloutStrategyType,
};

pub use self::{kubeadm_control_plane::*, kubeadm_control_plane_template::*};
