use capikit::kit::*;

#[api]
struct UnknownOption {
    #[api(atomically)]
    names: Vec<String>,
}

#[api]
struct OptionOfTheStruct {
    #[api(omit_empty)]
    name: String,
}

#[api(required)]
struct OptionOfAField {}

#[api]
struct OptionOfSerde {
    #[api(rename = "vpcID")]
    vpc: String,
}

#[api]
struct OptionInTheWrongForm {
    #[api(format = "uuid")]
    id: String,
}

#[api]
#[serde(rename_all = "snake_case")]
struct RefusedSerdeAttribute {}

#[api]
struct RefusedGardeRule {
    #[garde(email)]
    owner: String,
}

#[api]
struct DoubledKey {
    name: String,
    #[serde(rename = "name")]
    title: String,
}

#[api]
enum WithoutData {
    Tcp,
    Udp,
}

kind! {
    struct WithoutDefinition { spec: UsesTheOthers }
}

kind! {
    struct WithMetadata { metadata: String, spec: UsesTheOthers }
    const DEFINITION = Definition::new("example.com/v1", "Server", "servers");
}

#[api]
#[serde(rename_all = "camelCase")]
struct KeyThatIsNotCamelCase {
    cluster_name: String,
    #[serde(rename = "vpcId")]
    vpc_id: String,
    provider_id: String,
}

// A mistake in a type causes no errors where the type is used.
#[api]
struct UsesTheOthers {
    first: Option<UnknownOption>,
    second: Vec<WithoutData>,
}

fn main() {}
