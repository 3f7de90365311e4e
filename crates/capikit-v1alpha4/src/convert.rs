//! The mappings that say where each field of v1alpha4 lives in the hub, in a module for each API group.

mod addons;
mod bootstrap;
mod cluster;
mod controlplane;
mod etcd;
