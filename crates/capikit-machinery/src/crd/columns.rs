//! Columns of `kubectl get` that several kinds or versions have.

#![allow(missing_docs, reason = "a column is its heading and its path")]

use capikit_meta::kind::Column;

pub const CLUSTER: Column = Column::string("Cluster", ".spec.clusterName");
pub const CLUSTER_LABEL: Column = Column::string("Cluster", r".metadata.labels['cluster\.x-k8s\.io/cluster-name']");
pub const OWNER_CLASS: Column =
    Column::string("ClusterClass", r#".metadata.ownerReferences[?(@.kind=="ClusterClass")].name"#);
pub const TEMPLATE_VERSION: Column = Column::string("Version", ".spec.template.spec.version");
pub const PHASE: Column = Column::string("Phase", ".status.phase");
pub const POOL_NAME: Column = Column::string("Pool Name", ".spec.poolRef.name");
pub const POOL_KIND: Column = Column::string("Pool Kind", ".spec.poolRef.kind");

pub const AVAILABLE: Column = Column::condition("Available", "Available");
pub const PAUSED: Column = Column::condition("Paused", "Paused").wide();

pub const DESIRED: Column = Column::integer("Desired", ".spec.replicas");
pub const CURRENT: Column = Column::integer("Current", ".status.replicas");
pub const READY_REPLICAS: Column = Column::integer("Ready", ".status.readyReplicas");
pub const AVAILABLE_REPLICAS: Column = Column::integer("Available", ".status.availableReplicas");
pub const UP_TO_DATE_REPLICAS: Column = Column::integer("Up-to-date", ".status.upToDateReplicas");

// Only older versions have these.
pub const DESIRED_WIDE: Column = DESIRED.wide();
pub const REPLICAS: Column = Column::integer("Replicas", ".status.replicas");
pub const UPDATED_REPLICAS: Column = Column::integer("Updated", ".status.updatedReplicas");
pub const UNAVAILABLE_REPLICAS: Column = Column::integer("Unavailable", ".status.unavailableReplicas");
pub const EXPECTED_MACHINES: Column = Column::integer("ExpectedMachines", ".status.expectedMachines");
pub const MAX_UNHEALTHY: Column = Column::string("MaxUnhealthy", ".spec.maxUnhealthy");
pub const CURRENT_HEALTHY: Column = Column::integer("CurrentHealthy", ".status.currentHealthy");
pub const INITIALIZED: Column = Column::boolean("Initialized", ".status.initialized");
pub const API_SERVER_AVAILABLE: Column = Column::boolean("API Server Available", ".status.ready");
