//! A program that passes capikit's types to its own kube and k8s-openapi. It is compiled outside the checkout, and not
//! as a part of xtask.

use capikit::{kit::*, v1beta2::Cluster};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::{Api, Client, api::PostParams};

kind! {
    /// A virtual machine at an example cloud.
    pub struct Server { spec: ServerSpec }

    const DEFINITION = Definition::new("infrastructure.example.com/v1beta1", "Server", "servers");
}

/// The server to create.
#[api]
pub struct ServerSpec {
    /// Its size.
    #[garde(length(chars, min = 1, max = 63))]
    pub flavor: String,
}

/// Creates a server with the labels of a cluster.
pub async fn create_server(client: Client, name: &str) -> kube::Result<Server> {
    let cluster = Api::<Cluster>::default_namespaced(client.clone()).get(name).await?;
    let metadata = ObjectMeta { name: Some(name.to_owned()), labels: cluster.metadata.labels, ..Default::default() };
    let server = Server { metadata, ..Default::default() };
    Api::default_namespaced(client).create(&PostParams::default(), &server).await
}

fn main() {}
