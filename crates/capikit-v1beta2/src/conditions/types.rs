//! The condition types that Cluster API sets. Kinds that share a type share its constant.

/// The API server on a control plane Machine runs and is ready.
pub const API_SERVER_POD_HEALTHY: &str = "APIServerPodHealthy";
/// The object can do its job, though parts of it may be down.
pub const AVAILABLE: &str = "Available";
/// Mirrors `Ready` of the bootstrap configuration.
pub const BOOTSTRAP_CONFIG_READY: &str = "BootstrapConfigReady";
/// The Secrets with the cluster's certificates exist.
pub const CERTIFICATES_AVAILABLE: &str = "CertificatesAvailable";
/// The controller manager on a control plane Machine runs and is ready.
pub const CONTROLLER_MANAGER_POD_HEALTHY: &str = "ControllerManagerPodHealthy";
/// Mirrors `Available` of a Cluster's control plane.
pub const CONTROL_PLANE_AVAILABLE: &str = "ControlPlaneAvailable";
/// The static pods on all control plane Machines are healthy.
pub const CONTROL_PLANE_COMPONENTS_HEALTHY: &str = "ControlPlaneComponentsHealthy";
/// A Cluster's API server has answered at least once.
pub const CONTROL_PLANE_INITIALIZED: &str = "ControlPlaneInitialized";
/// All control plane Machines of a Cluster are ready.
pub const CONTROL_PLANE_MACHINES_READY: &str = "ControlPlaneMachinesReady";
/// All control plane Machines of a Cluster match their spec.
pub const CONTROL_PLANE_MACHINES_UP_TO_DATE: &str = "ControlPlaneMachinesUpToDate";
/// The Secret with the bootstrap data exists.
pub const DATA_SECRET_AVAILABLE: &str = "DataSecretAvailable";
/// The object is being removed; the reason says what it waits for.
pub const DELETING: &str = "Deleting";
/// A runtime extension has listed its handlers.
pub const DISCOVERED: &str = "Discovered";
/// The members of etcd are healthy and match the Machines.
pub const ETCD_CLUSTER_HEALTHY: &str = "EtcdClusterHealthy";
/// The etcd member on a Machine answers and has no alarm.
pub const ETCD_MEMBER_HEALTHY: &str = "EtcdMemberHealthy";
/// The etcd pod on a Machine runs and is ready.
pub const ETCD_POD_HEALTHY: &str = "EtcdPodHealthy";
/// How far an outside controller is with mending an unhealthy Machine.
pub const EXTERNALLY_REMEDIATED: &str = "ExternallyRemediated";
/// A Machine passes its MachineHealthCheck.
pub const HEALTH_CHECK_SUCCEEDED: &str = "HealthCheckSucceeded";
/// Mirrors `Ready` of the infrastructure object.
pub const INFRASTRUCTURE_READY: &str = "InfrastructureReady";
/// A control plane has come up for the first time.
pub const INITIALIZED: &str = "Initialized";
/// All Machines of the object are ready.
pub const MACHINES_READY: &str = "MachinesReady";
/// All Machines of the object match its spec.
pub const MACHINES_UP_TO_DATE: &str = "MachinesUpToDate";
/// A Machine's Node is ready and under no pressure.
pub const NODE_HEALTHY: &str = "NodeHealthy";
/// A control plane Node has the labels and taints that kubeadm gives it.
pub const NODE_KUBEADM_LABELS_AND_TAINTS_SET: &str = "NodeKubeadmLabelsAndTaintsSet";
/// Mirrors `Ready` of a Machine's Node.
pub const NODE_READY: &str = "NodeReady";
/// How far its owner is with replacing an unhealthy Machine.
pub const OWNER_REMEDIATED: &str = "OwnerRemediated";
/// The object's controller leaves it alone.
pub const PAUSED: &str = "Paused";
/// The object works as it should.
pub const READY: &str = "Ready";
/// A ClusterClass refers to each template at its latest version.
pub const REF_VERSIONS_UP_TO_DATE: &str = "RefVersionsUpToDate";
/// Unhealthy Machines are being replaced.
pub const REMEDIATING: &str = "Remediating";
/// Few enough Machines are unhealthy for a MachineHealthCheck to act.
pub const REMEDIATION_ALLOWED: &str = "RemediationAllowed";
/// The management cluster can reach the workload cluster.
pub const REMOTE_CONNECTION_PROBE: &str = "RemoteConnectionProbe";
/// A ClusterResourceSet has been applied to all its Clusters.
pub const RESOURCES_APPLIED: &str = "ResourcesApplied";
/// Some Machines do not match the spec yet.
pub const ROLLING_OUT: &str = "RollingOut";
/// There are more Machines than desired.
pub const SCALING_DOWN: &str = "ScalingDown";
/// There are fewer Machines than desired.
pub const SCALING_UP: &str = "ScalingUp";
/// The scheduler on a control plane Machine runs and is ready.
pub const SCHEDULER_POD_HEALTHY: &str = "SchedulerPodHealthy";
/// The objects of a Cluster agree with its topology and class.
pub const TOPOLOGY_RECONCILED: &str = "TopologyReconciled";
/// A Machine is being changed in place.
pub const UPDATING: &str = "Updating";
/// A Machine matches the spec of its owner.
pub const UP_TO_DATE: &str = "UpToDate";
/// The variables of a ClusterClass are all discovered and valid.
pub const VARIABLES_READY: &str = "VariablesReady";
/// All MachineDeployments and MachinePools of a Cluster are available.
pub const WORKERS_AVAILABLE: &str = "WorkersAvailable";
/// All worker Machines of a Cluster are ready.
pub const WORKER_MACHINES_READY: &str = "WorkerMachinesReady";
/// All worker Machines of a Cluster match their spec.
pub const WORKER_MACHINES_UP_TO_DATE: &str = "WorkerMachinesUpToDate";
