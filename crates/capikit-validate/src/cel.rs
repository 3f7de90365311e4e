//! CEL rules of ClusterClass variables.
