use capikit::kit::*;

#[api]
struct Hub {
    name: String,
    size: i32,
}

#[api]
struct FieldWithoutLine {
    name: String,
    size: i32,
}

mapping! { FieldWithoutLine => Hub { name } }

#[api]
struct LineWithoutField {
    name: String,
}

mapping! { LineWithoutField => Hub { name, size } }

#[api]
struct LineWithoutPlace {
    title: String,
}

mapping! { LineWithoutPlace => Hub { title } }

#[api]
struct OtherType {
    size: String,
}

mapping! { OtherType => Hub { size } }

#[api]
struct WrongStep {
    size: i32,
}

mapping! { WrongStep => Hub { size as Seconds } }

fn main() {}
