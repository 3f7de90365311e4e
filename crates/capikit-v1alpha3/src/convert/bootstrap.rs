//! Maps the fields of the kinds in `bootstrap.cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{Elided, Seconds, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Args, ControlPlaneTimeout, OneEtcd, Taints, reason::*};
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::bootstrap as hub;

use crate::bootstrap::*;

mapping! {
    #[kind(v1beta1::KubeadmConfig, v1alpha4::KubeadmConfig)]
    KubeadmConfig => hub::KubeadmConfig { spec, status as Elided }

    #[kind(v1beta1::KubeadmConfigTemplate, v1alpha4::KubeadmConfigTemplate)]
    KubeadmConfigTemplate => hub::KubeadmConfigTemplate { spec }

    KubeadmConfigTemplateSpec => hub::KubeadmConfigTemplateSpec { template }

    KubeadmConfigTemplateResource => hub::KubeadmConfigTemplateResource { spec as Elided }

    KubeadmConfigStatus => hub::KubeadmConfigStatus {
        data_secret_name,
        observed_generation,
        ready => initialization.data_secret_created as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        #[secret] bootstrap_data => _ IN_A_SECRET,
    }

    KubeadmConfigSpec => hub::KubeadmConfigSpec {
        cluster_configuration as Elided,
        init_configuration as Elided,
        join_configuration as Elided,
        cluster_configuration.api_server.timeout_for_control_plane => self as ControlPlaneTimeout,
        // Upstream takes these two lists from the annotation alone.
        #[saved] files,
        #[saved] users,
        disk_setup,
        mounts,
        pre_kubeadm_commands,
        post_kubeadm_commands,
        ntp,
        format,
        verbosity,
        use_experimental_retry_join => _ KUBEADM_RETRIES,
    }

    ClusterConfiguration => hub::ClusterConfiguration {
        etcd as Elided<OneEtcd>,
        control_plane_endpoint,
        api_server as Elided,
        controller_manager as Elided,
        scheduler as Elided,
        dns,
        certificates_dir,
        image_repository,
        feature_gates,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
        networking => _ FROM_CLUSTER,
        cluster_name => _ FROM_CLUSTER,
        kubernetes_version => _ FROM_MACHINE,
        use_hyper_kube_image => _ "Kubernetes no longer has a hyperkube image",
    }

    DNS => hub::DNS { image_repository, image_tag, r#type => _ "kubeadm now always installs CoreDNS" }

    InitConfiguration => hub::InitConfiguration {
        bootstrap_tokens,
        node_registration as Elided,
        local_api_endpoint,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
    }

    JoinConfiguration => hub::JoinConfiguration {
        node_registration as Elided,
        ca_cert_path,
        discovery as Elided,
        discovery.timeout => timeouts.tls_bootstrap_seconds as Seconds,
        control_plane,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
    }

    JoinControlPlane => hub::JoinControlPlane { local_api_endpoint }

    APIEndpoint => hub::APIEndpoint { advertise_address, bind_port }

    NodeRegistrationOptions => hub::NodeRegistrationOptions {
        name,
        cri_socket,
        taints as Taints,
        kubelet_extra_args as Args,
    }

    Discovery => hub::Discovery { bootstrap_token as Elided, file, tls_bootstrap_token, timeout => super }

    BootstrapTokenDiscovery => hub::BootstrapTokenDiscovery {
        token,
        api_server_endpoint,
        ca_cert_hashes,
        unsafe_skip_ca_verification as ZeroIsUnset,
    }
}
