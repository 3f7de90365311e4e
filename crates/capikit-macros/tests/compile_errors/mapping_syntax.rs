use capikit::kit::*;

#[api]
struct Old {
    name: String,
}

#[api]
struct Hub {
    name: String,
}

mapping! { Old => Hub { name, name } }

mapping! { Old => Hub { name => _ } }

mapping! { Old => Hub { #[keyed] name } }

mapping! { #[root] Old => Hub { name } }

mapping! { Old -> Hub { name } }

mapping! { Old => Hub { name: name } }

fn main() {}
