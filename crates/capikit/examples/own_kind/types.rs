//! One kind of a provider at two versions, and where each field went.

use capikit::kit::*;

pub(crate) mod v1beta1 {
    use capikit::{Condition, kit::*};

    kind! {
        /// A virtual machine at an example cloud.
        pub struct Server { spec: ServerSpec, status: ServerStatus }

        const DEFINITION = Definition::new("infrastructure.example.com/v1beta1", "Server", "servers")
            .columns(&[Column::string("Flavor", ".spec.flavor"), Column::condition("Ready", "Ready"), Column::AGE]);
    }

    /// The server to create.
    #[api]
    pub struct ServerSpec {
        /// Its size.
        #[garde(length(chars, min = 1, max = 63))]
        pub flavor: String,
        /// How it starts.
        pub boot: Option<Boot>,
        /// Its further disks.
        #[api(keys(name))]
        pub disks: Vec<Disk>,
    }

    /// How a server starts.
    #[api(non_empty)]
    pub struct Boot {
        /// The image to start from.
        pub image: Option<String>,
        /// How long the start may take.
        #[garde(range(min = 0))]
        pub timeout_seconds: Option<i32>,
    }

    /// A disk of a server.
    #[api]
    pub struct Disk {
        /// Tells it from the others.
        pub name: String,
        /// Its size in GiB.
        pub size: i32,
        /// Whether it is encrypted.
        pub encrypted: Option<bool>,
    }

    /// What became of a server.
    #[api(non_empty)]
    pub struct ServerStatus {
        /// Whether it exists.
        pub provisioned: Option<bool>,
        /// Observations about it.
        #[api(keys(r#type))]
        pub conditions: Vec<Condition>,
    }
}

pub(crate) mod v1alpha1 {
    use capikit::{Duration, kit::*};

    kind! {
        /// A virtual machine at an example cloud.
        pub struct Server { spec: ServerSpec, status: ServerStatus }

        const DEFINITION = super::v1beta1::Server::DEFINITION.at("infrastructure.example.com/v1alpha1");
    }

    /// The server to create.
    #[api]
    pub struct ServerSpec {
        /// Its size.
        pub flavor: String,
        /// The image to start from.
        pub image: Option<String>,
        /// How long the start may take.
        pub boot_timeout: Option<Duration>,
        /// Its further disks.
        pub disks: Vec<Disk>,
        /// The password of its administrator.
        pub password: Option<String>,
    }

    /// A disk of a server.
    #[api]
    pub struct Disk {
        /// Tells it from the others.
        pub name: String,
        /// Its size in GiB.
        pub size: i32,
    }

    /// What became of a server.
    #[api]
    pub struct ServerStatus {
        /// Whether it exists.
        pub ready: Option<bool>,
    }
}

mapping! {
    #[kind]
    v1alpha1::Server => v1beta1::Server { spec, status as Elided }

    v1alpha1::ServerSpec => v1beta1::ServerSpec {
        flavor,
        image => boot.image,
        boot_timeout => boot.timeout_seconds as Seconds,
        disks,
        #[secret] password => _ "servers now take only SSH keys",
    }

    v1alpha1::Disk => v1beta1::Disk { #[key] name, size }

    v1alpha1::ServerStatus => v1beta1::ServerStatus { ready => provisioned as ZeroIsUnset }
}
