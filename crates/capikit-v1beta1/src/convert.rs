//! The mappings that say where each field of v1beta1 lives in the hub, in a module for each API group.

mod addons;
mod bootstrap;
mod cluster;
mod controlplane;
mod ipam;
mod runtime;
