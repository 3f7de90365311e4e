//! Preparing the host: files, accounts and disks.

use capikit_meta::api;
use capikit_v1beta2::bootstrap::{Encoding, PartitionTableType, SecretSource};

/// A file to write on the host.
#[api]
pub struct File {
    /// Its absolute path.
    pub path: String,
    /// Its user and group, like `root:root`.
    pub owner: Option<String>,
    /// Its mode in octal, like `0640`.
    pub permissions: Option<String>,
    /// How the content is packed; plain text if unset.
    pub encoding: Option<Encoding>,
    /// The content itself; not together with `contentFrom`.
    pub content: Option<String>,
    /// Where the content is kept; not together with `content`.
    #[api(unbounded)]
    pub content_from: Option<SecretSource>,
}

/// An account to create on the host.
#[api]
pub struct User {
    /// The login name.
    pub name: String,
    /// The full name, or another comment.
    pub gecos: Option<String>,
    /// Further groups, separated by commas.
    pub groups: Option<String>,
    /// The home directory.
    pub home_dir: Option<String>,
    /// Whether the account is disabled.
    pub inactive: Option<bool>,
    /// The login shell.
    pub shell: Option<String>,
    /// The hash of the password.
    pub passwd: Option<String>,
    /// The group that new files belong to.
    pub primary_group: Option<String>,
    /// Whether logging in with the password is refused.
    pub lock_password: Option<bool>,
    /// A sudoers rule, like `ALL=(ALL) NOPASSWD:ALL`.
    pub sudo: Option<String>,
    /// Public keys that may log in.
    pub ssh_authorized_keys: Vec<String>,
}

/// The layout of the host's disks.
#[api]
pub struct DiskSetup {
    /// Disks to partition.
    pub partitions: Vec<Partition>,
    /// File systems to create.
    pub filesystems: Vec<Filesystem>,
}

/// The partition table of one disk.
#[api]
pub struct Partition {
    /// The disk, like `/dev/sdb`.
    pub device: String,
    /// Whether to create one partition over the whole disk.
    pub layout: bool,
    /// Whether a disk that is already in use is partitioned anyway, losing its data.
    pub overwrite: Option<bool>,
    /// The format of the table; `mbr` if unset.
    #[api(any_value)]
    pub table_type: Option<PartitionTableType>,
}

/// A file system to create.
#[api]
pub struct Filesystem {
    /// The disk or partition to create it on.
    pub device: String,
    /// Its type, like `ext4`.
    pub filesystem: String,
    /// The label by which it can be mounted.
    pub label: String,
    /// Which partition of the disk: a number, `auto`, `any` or `none`.
    pub partition: Option<String>,
    /// Whether an existing file system is destroyed.
    pub overwrite: Option<bool>,
    /// The type of an existing file system that may be destroyed, as for Azure's temporary disk.
    pub replace_fs: Option<String>,
    /// Further arguments for `mkfs`.
    pub extra_opts: Vec<String>,
}
