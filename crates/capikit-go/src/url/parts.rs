//! The parts of a URL, as Go's `url.Parse` finds them.

use std::collections::BTreeMap;

use super::{UrlError, check_authority, check_escapes, escaped_bytes, is_unreserved, require, split_scheme};

/// An absolute URL or a path. Two are equal if Go would write them the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Url {
    scheme: String,
    pub(crate) user_info: Option<String>,
    host: String,
    /// What follows the scheme if that is no `/`, as in `mailto:a@b`.
    pub(crate) opaque: String,
    escaped_path: String,
    pub(crate) query: Option<String>,
    pub(crate) fragment: String,
}

impl Url {
    /// Splits a URL. Unlike [`parse_request_uri`](super::parse_request_uri), it ends the rest at a `#`, and finds a
    /// host after `//` without a scheme.
    ///
    /// # Errors
    ///
    /// The first thing that Go would refuse.
    pub fn parse(text: &str) -> Result<Self, UrlError> {
        require(!text.contains(|c: char| c.is_ascii_control()), UrlError::ControlCharacter)?;
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (text, query) = text.split_once('?').map_or((text, None), |(text, query)| (text, Some(query)));
        let (scheme, rest) = split_scheme(text).unwrap_or(("", text));
        let (opaque, rest) = if scheme.is_empty() || rest.starts_with('/') { ("", rest) } else { (rest, "") };
        check_escapes(rest).and(check_escapes(fragment))?;

        let (authority, path) =
            match rest.strip_prefix("//").filter(|rest| !scheme.is_empty() || !rest.starts_with('/')) {
                Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
                None => ("", rest),
            };
        check_authority(authority, scheme)?;
        let (user_info, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        Ok(Self {
            scheme: scheme.to_ascii_lowercase(),
            user_info: user_info.map(unescape_text),
            host: unescape_text(host),
            opaque: opaque.to_owned(),
            escaped_path: escape_path(path),
            query: query.map(str::to_owned),
            fragment: fragment.to_owned(),
        })
    }

    /// The scheme, in lower case.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The host with its port, and an IPv6 address with its brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The host without brackets, and the port, which is empty if there is none.
    pub fn host_and_port(&self) -> (&str, &str) {
        let split = self.host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
        let (host, port) = split.unwrap_or((&self.host, ""));
        (host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host), port)
    }

    /// The path, with an escape for each byte that needs one.
    pub fn escaped_path(&self) -> &str {
        &self.escaped_path
    }

    /// The values of each parameter of the query. A malformed pair is left out.
    pub fn query(&self) -> BTreeMap<String, Vec<String>> {
        let mut parameters = BTreeMap::<_, Vec<_>>::new();
        let pairs = self.query.iter().flat_map(|query| query.split('&'));
        for pair in pairs.filter(|pair| !pair.is_empty() && !pair.contains(';') && check_escapes(pair).is_ok()) {
            let pair = pair.replace('+', " ");
            let (name, value) = pair.split_once('=').unwrap_or((&pair, ""));
            parameters.entry(unescape_text(name)).or_default().push(unescape_text(value));
        }
        parameters
    }

    /// The bytes of all parts together.
    pub fn text_len(&self) -> usize {
        let parts = [&self.scheme, &self.host, &self.opaque, &self.escaped_path, &self.fragment];
        parts.into_iter().chain(&self.user_info).chain(&self.query).map(String::len).sum()
    }
}

/// The bytes that a text with well-formed escapes stands for.
pub(crate) fn unescape(text: &str) -> Vec<u8> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for (piece, escaped) in pieces.zip(escaped_bytes(text)) {
        bytes.extend(escaped.into_iter().chain(piece.bytes().skip(2)));
    }
    bytes
}

fn unescape_text(text: &str) -> String {
    String::from_utf8_lossy(&unescape(text)).into_owned()
}

/// Go keeps a path as it is written if nothing in it needs an escape, and otherwise escapes it afresh, more strictly.
fn escape_path(path: &str) -> String {
    if path.bytes().all(|byte| is_unreserved(byte) || b"/@[]%".contains(&byte)) {
        return path.to_owned();
    }
    let escape = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._~$&+,/:;=@".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    unescape(path).into_iter().map(escape).collect()
}
