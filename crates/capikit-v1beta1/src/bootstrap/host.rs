//! Preparing the host's disks.

use capikit_meta::api;
use capikit_v1beta2::bootstrap::{Filesystem, PartitionSpec, PartitionTableType};

/// The layout of the host's disks.
#[api]
pub struct DiskSetup {
    /// Disks to partition.
    #[garde(length(max = 100))]
    pub partitions: Vec<Partition>,
    /// File systems to create.
    #[garde(length(max = 100))]
    pub filesystems: Vec<Filesystem>,
}

/// The partition table of one disk.
#[api]
pub struct Partition {
    /// The disk, like `/dev/sdb`.
    #[garde(length(chars, min = 1, max = 256))]
    pub device: String,
    /// Whether to create one partition over the whole disk.
    pub layout: bool,
    /// Whether a disk that is already in use is partitioned anyway, losing its data.
    pub overwrite: Option<bool>,
    /// The format of the table; `mbr` if unset.
    pub table_type: Option<PartitionTableType>,
    /// The partitions to create, in order; not together with `layout`.
    #[garde(length(min = 1, max = 100))]
    pub disk_layout: Vec<PartitionSpec>,
}
