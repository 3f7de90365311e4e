//! Maps the fields of the kinds in `bootstrap.cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Args, ControlPlaneTimeout, Volume, reason::*};
use capikit_v1beta2::bootstrap as hub;

use crate::bootstrap::*;

mapping! {
    #[kind]
    KubeadmConfig => hub::KubeadmConfig { spec, status as Elided }

    #[kind]
    KubeadmConfigTemplate => hub::KubeadmConfigTemplate { spec }

    KubeadmConfigTemplateSpec => hub::KubeadmConfigTemplateSpec { template }

    KubeadmConfigTemplateResource => hub::KubeadmConfigTemplateResource { metadata, spec }

    KubeadmConfigStatus => hub::KubeadmConfigStatus {
        data_secret_name,
        observed_generation,
        ready => initialization.data_secret_created as ZeroIsUnset,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }

    KubeadmConfigSpec => hub::KubeadmConfigSpec {
        cluster_configuration,
        init_configuration as Elided,
        join_configuration as Elided,
        cluster_configuration.api_server.timeout_for_control_plane => self as ControlPlaneTimeout,
        files as HostFile,
        disk_setup,
        mounts,
        boot_commands,
        pre_kubeadm_commands,
        post_kubeadm_commands,
        users,
        ntp,
        format,
        verbosity,
        ignition as Elided<Ignition>,
        use_experimental_retry_join => _ KUBEADM_RETRIES,
    }

    HostFile for File { #[key] path, append as ZeroIsUnset }

    Ignition for IgnitionSpec { container_linux_config.strict as ZeroIsUnset }

    DiskSetup => hub::DiskSetup { partitions, filesystems }

    Partition => hub::Partition { #[key] device, layout as UnsetIsZero, overwrite, table_type, disk_layout }

    ClusterConfiguration => hub::ClusterConfiguration {
        etcd,
        control_plane_endpoint,
        api_server,
        controller_manager,
        scheduler,
        dns,
        certificates_dir,
        image_repository,
        feature_gates,
        certificate_validity_period_days,
        ca_certificate_validity_period_days,
        encryption_algorithm,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
        networking => _ FROM_CLUSTER,
        cluster_name => _ FROM_CLUSTER,
        kubernetes_version => _ FROM_MACHINE,
    }

    ControlPlaneComponent => hub::ControlPlaneComponent { extra_args as Args, extra_volumes as Volume, extra_envs }

    APIServer => hub::APIServer {
        extra_args as Args,
        extra_volumes as Volume,
        extra_envs,
        cert_sans,
        timeout_for_control_plane => super,
    }

    Etcd => hub::Etcd { local, external }

    LocalEtcd => hub::LocalEtcd {
        image_repository,
        image_tag,
        data_dir,
        extra_args as Args,
        extra_envs,
        server_cert_sans,
        peer_cert_sans,
    }

    ExternalEtcd => hub::ExternalEtcd { endpoints, ca_file, cert_file, key_file }

    InitConfiguration => hub::InitConfiguration {
        bootstrap_tokens,
        node_registration,
        local_api_endpoint,
        skip_phases,
        patches,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
    }

    JoinConfiguration => hub::JoinConfiguration {
        node_registration,
        ca_cert_path,
        discovery as Elided,
        discovery.timeout => timeouts.tls_bootstrap_seconds as Seconds,
        control_plane,
        skip_phases,
        patches,
        api_version => _ KUBEADM_FORMAT,
        kind => _ KUBEADM_FORMAT,
    }

    JoinControlPlane => hub::JoinControlPlane { local_api_endpoint }

    APIEndpoint => hub::APIEndpoint { advertise_address, bind_port }

    NodeRegistrationOptions => hub::NodeRegistrationOptions {
        name,
        cri_socket,
        taints,
        kubelet_extra_args as Args,
        ignore_preflight_errors,
        image_pull_policy,
        image_pull_serial,
    }

    BootstrapToken => hub::BootstrapToken { token, description, ttl => ttl_seconds as Seconds, expires, usages, groups }

    Discovery => hub::Discovery {
        bootstrap_token as Elided<ByToken>,
        file as ByFile,
        tls_bootstrap_token,
        timeout => super,
    }

    ByToken for BootstrapTokenDiscovery { unsafe_skip_ca_verification as ZeroIsUnset }

    ByFile for FileDiscovery {
        kube_config.cluster.insecure_skip_tls_verify as ZeroIsUnset,
        kube_config.user.exec.provide_cluster_info as ZeroIsUnset,
    }
}
