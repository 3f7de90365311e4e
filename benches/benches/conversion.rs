//! The speed of conversion in a program that keeps the system's allocator.

mod support;

fn main() -> anyhow::Result<()> {
    support::time_conversion("the system's allocator")
}
