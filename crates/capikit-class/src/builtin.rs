//! The builtin variables, which the topology controller gives to patches besides those that the class defines.

/// What the name of each builtin variable starts with.
pub const PREFIX: &str = "builtin.";

/// The fields that a patch can name in `valueFrom.variable` below one builtin object, such as `cluster`.
/// `None` if there is no such object.
pub fn fields_of(object: &str) -> Option<Vec<&'static str>> {
    let own: &[_] = match object {
        "cluster" => &[
            "namespace",
            "uid",
            "topology",
            "topology.version",
            "topology.class",
            "topology.classNamespace",
            "topology.classRef.name",
            "topology.classRef.namespace",
            "network",
            "network.serviceDomain",
            "network.services",
            "network.pods",
        ],
        "controlPlane" => &["replicas", "version", "machineTemplate.infrastructureRef.name"],
        "machineDeployment" | "machinePool" => {
            &["class", "replicas", "topologyName", "version", "bootstrap.configRef.name", "infrastructureRef.name"]
        }
        _ => return None,
    };
    Some([&["name", "metadata.labels", "metadata.annotations"], own].concat())
}
