use capikit::kit::*;

#[api]
struct NoApiType {
    letter: char,
}

#[api]
struct RangeOfAString {
    #[garde(range(min = 1))]
    name: String,
}

#[api]
struct LengthOfANumber {
    #[garde(length(min = 1))]
    size: i32,
}

#[api]
struct PatternOfAList {
    #[garde(pattern("^[a-z]+$"))]
    names: Vec<String>,
}

fn main() {}
