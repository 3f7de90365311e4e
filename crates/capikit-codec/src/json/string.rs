//! Reads and writes JSON strings, which are most of the text of an object.

mod read;
mod search;
mod write;

pub(super) use self::{
    read::{skip, unescape},
    search::{find_special, plain_length},
    write::{write, write_key},
};

/// The control characters that are escaped by a letter, each after its letter.
const CONTROLS: [(u8, u8); 5] = [(b'n', b'\n'), (b't', b'\t'), (b'r', b'\r'), (b'b', 0x08), (b'f', 0x0C)];
