//! The speed of conversion with the allocator of the `capikit` command.

mod support;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    support::time_conversion("mimalloc")
}
