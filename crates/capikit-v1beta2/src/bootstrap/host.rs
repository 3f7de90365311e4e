//! Preparing the host: files, accounts, disks and the clock.

use capikit_machinery::crd::rules::{ONE_LAYOUT, PARTITION_TYPE};
use capikit_meta::{api, open_enum};

/// A file to write on the host.
#[api]
pub struct File {
    /// Its absolute path.
    #[garde(length(chars, min = 1, max = 512))]
    pub path: String,
    /// Its user and group, like `root:root`.
    #[garde(length(chars, min = 1, max = 256))]
    pub owner: Option<String>,
    /// Its mode in octal, like `0640`.
    #[garde(length(chars, min = 1, max = 16))]
    pub permissions: Option<String>,
    /// How the content is packed; plain text if unset.
    pub encoding: Option<Encoding>,
    /// Whether the content is added to an existing file, and does not replace it.
    pub append: Option<bool>,
    /// The content itself; not together with `contentFrom`.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub content: Option<String>,
    /// Where the content is kept; not together with `content`.
    pub content_from: Option<SecretSource>,
    /// Whether the content is rendered first; `Raw` if unset.
    pub content_format: Option<FileContentFormat>,
}

/// The source of a value that should not stand in the object.
#[api]
pub struct SecretSource {
    /// The entry of a Secret that holds it.
    pub secret: SecretKey,
}

/// One entry of a Secret in the same namespace.
#[api]
pub struct SecretKey {
    /// The name of the Secret.
    #[garde(length(chars, min = 1, max = 253))]
    pub name: String,
    /// The key of the entry.
    #[garde(length(chars, min = 1, max = 256))]
    pub key: String,
}

/// An account to create on the host.
#[api]
pub struct User {
    /// The login name.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// The full name, or another comment.
    #[garde(length(chars, min = 1, max = 256))]
    pub gecos: Option<String>,
    /// Further groups, separated by commas.
    #[garde(length(chars, min = 1, max = 256))]
    pub groups: Option<String>,
    /// The home directory.
    #[garde(length(chars, min = 1, max = 256))]
    pub home_dir: Option<String>,
    /// Whether the account is disabled.
    pub inactive: Option<bool>,
    /// The login shell.
    #[garde(length(chars, min = 1, max = 256))]
    pub shell: Option<String>,
    /// The hash of the password; not together with `passwdFrom`.
    #[garde(length(chars, min = 1, max = 256))]
    pub passwd: Option<String>,
    /// Where the hash of the password is kept; not together with `passwd`.
    pub passwd_from: Option<SecretSource>,
    /// The group that new files belong to.
    #[garde(length(chars, min = 1, max = 256))]
    pub primary_group: Option<String>,
    /// Whether logging in with the password is refused.
    pub lock_password: Option<bool>,
    /// A sudoers rule, like `ALL=(ALL) NOPASSWD:ALL`.
    #[garde(length(chars, min = 1, max = 256))]
    pub sudo: Option<String>,
    /// Public keys that may log in.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 2048)))]
    pub ssh_authorized_keys: Vec<String>,
}

/// Time synchronization on the host.
#[api(non_empty)]
pub struct NTP {
    /// The servers to ask.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 512)))]
    pub servers: Vec<String>,
    /// Whether to synchronize at all.
    pub enabled: Option<bool>,
}

/// The layout of the host's disks.
#[api(non_empty)]
pub struct DiskSetup {
    /// Disks to partition.
    #[garde(length(max = 100))]
    pub partitions: Vec<Partition>,
    /// File systems to create.
    #[garde(length(max = 100))]
    pub filesystems: Vec<Filesystem>,
}

/// The partition table of one disk.
#[api(rule(ONE_LAYOUT))]
pub struct Partition {
    /// The disk, like `/dev/sdb`.
    #[garde(length(chars, min = 1, max = 256))]
    pub device: String,
    /// Whether to create one partition over the whole disk; not together with `diskLayout`.
    pub layout: Option<bool>,
    /// Whether a disk that is already in use is partitioned anyway, losing its data.
    pub overwrite: Option<bool>,
    /// The format of the table; `mbr` if unset.
    pub table_type: Option<PartitionTableType>,
    /// The partitions to create, in order; not together with `layout`.
    #[garde(length(min = 1, max = 100))]
    pub disk_layout: Vec<PartitionSpec>,
}

/// One partition of a disk.
#[api]
pub struct PartitionSpec {
    /// Its share of the disk.
    #[garde(range(min = 1, max = 100))]
    pub percentage: i32,
    /// A well-known name like `LinuxSwap`, or a GUID.
    #[garde(length(chars, min = 1, max = 36))]
    #[api(rule(PARTITION_TYPE))]
    pub partition_type: Option<String>,
}

/// A file system to create.
#[api]
pub struct Filesystem {
    /// The disk or partition to create it on.
    #[garde(length(chars, min = 1, max = 256))]
    pub device: String,
    /// Its type, like `ext4`.
    #[garde(length(chars, min = 1, max = 128))]
    pub filesystem: String,
    /// The label by which it can be mounted.
    #[garde(length(chars, min = 1, max = 512))]
    pub label: Option<String>,
    /// Which partition of the disk: a number, `auto`, `any` or `none`.
    #[garde(length(chars, min = 1, max = 128))]
    pub partition: Option<String>,
    /// Whether an existing file system is destroyed.
    pub overwrite: Option<bool>,
    /// The type of an existing file system that may be destroyed, as for Azure's temporary disk.
    #[garde(length(chars, min = 1, max = 128))]
    pub replace_fs: Option<String>,
    /// Further arguments for `mkfs`.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub extra_opts: Vec<String>,
}

/// Settings for bootstrap data in Ignition's format.
#[api(non_empty)]
pub struct IgnitionSpec {
    /// Additions in the language of Container Linux.
    pub container_linux_config: Option<ContainerLinuxConfig>,
}

/// Additions to the generated Ignition data.
#[api(non_empty)]
pub struct ContainerLinuxConfig {
    /// A Container Linux Config that is merged in, and wins.
    #[garde(length(chars, min = 1, max = 32_768))]
    pub additional_config: Option<String>,
    /// Whether warnings about it are errors.
    pub strict: Option<bool>,
}

open_enum! {
    /// How the content of a file is packed.
    pub enum Encoding {
        /// As base64 text.
        Base64 = "base64",
        /// Compressed.
        Gzip = "gzip",
        /// Compressed, then as base64 text.
        GzipBase64 = "gzip+base64",
    }

    /// Whether the content of a file is rendered before it is written.
    pub enum FileContentFormat {
        /// It is written as it stands.
        Raw,
        /// It is a Go template.
        Template,
    }

    /// The formats of a partition table.
    pub enum PartitionTableType {
        /// The master boot record of DOS.
        Mbr = "mbr",
        /// The GUID partition table.
        Gpt = "gpt",
    }
}
