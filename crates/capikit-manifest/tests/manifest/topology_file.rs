//! A Topology in a file that is migrated.

use capikit_manifest::{Manifest, Migration};
use capikit_scheme::Scheme;

#[test]
fn converting_a_file_leaves_a_topology_alone() {
    let text = "# Kept.\napiVersion: topology.openstack.org/v1beta1\nkind: Topology\n\
                spec:\n  topologySpreadConstraints:\n  - maxSkew: ${SKEW}\n";
    let (manifest, scheme) = (Manifest::parse(text.as_bytes()).unwrap(), Scheme::cluster_api());
    for version in scheme.versions() {
        let conversion = Migration::new(&scheme, version).run(std::slice::from_ref(&manifest)).remove(0);
        assert_eq!((conversion.text.as_deref(), conversion.notes), (Some(text), vec![]));
    }
}
