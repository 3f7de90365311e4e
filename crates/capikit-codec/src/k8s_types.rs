//! Implements [`Field`](crate::Field) for the k8s-openapi types that API objects embed, with the schemas that CRDs give
//! them. Descriptions aside, each schema is the one that controller-gen writes for the Go type.

mod common;
mod declare;
mod references;
mod resources;
mod scheduling;
#[cfg(test)]
mod tests;
mod time;
