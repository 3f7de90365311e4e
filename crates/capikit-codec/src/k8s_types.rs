//! Implements [`Field`](crate::Field) for the k8s-openapi types that API objects embed, with the schemas that CRDs give
//! them.

mod common;
mod declare;
mod scheduling;
