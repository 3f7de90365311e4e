//! Sprig's `urlParse` and `urlJoin`.

use bstr::ByteSlice;

use super::{
    Arguments, Table,
    Type::{Dict, String as Str},
    fixed, needs,
};
use crate::{
    template::{
        error::{Result, failure},
        run::Run,
        value::{Element, Value},
    },
    url::{Url, unescape},
};

pub(super) const FUNCTIONS: Table = &[("urlParse", fixed(&[Str], split)), ("urlJoin", fixed(&[Dict], join))];

// The signs that each part of a URL may have without an escape, besides `-_.~`.
const IN_USER_INFO: &str = "$&+,;=";
const IN_HOST: &str = "!$&'()*+,;=:[]<>\"";
const IN_PATH: &str = "$&+,/:;=@";
const IN_FRAGMENT: &str = "$&+,/:;=?@!()*";

pub(super) fn escape(text: &[u8], allowed: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for &byte in text {
        if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || allowed.as_bytes().contains(&byte) {
            escaped.push(byte.into());
        } else {
            escaped.push_str(&format!("%{byte:02X}"));
        }
    }
    escaped
}

fn parse(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| !url.scheme().is_empty() || !looks_like_scheme(text));
    url.ok_or_else(|| failure("gets a malformed URL"))
}

/// Whether there is a colon in the first segment of a relative URL.
fn looks_like_scheme(text: &str) -> bool {
    text.split(['/', '?', '#']).next().is_some_and(|segment| segment.contains(':'))
}

fn escaped_user_info(url: &Url) -> String {
    let parts = url.user_info.iter().flat_map(|info| info.splitn(2, ':'));
    Vec::from_iter(parts.map(|part| escape(part.as_bytes(), IN_USER_INFO))).join(":")
}

fn split(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let url = parse(&args.text(0).to_str_lossy())?;
    run.spend(2 * url.text_len())?;
    let parts: [(&str, Value); 8] = [
        ("scheme", url.scheme().into()),
        ("userinfo", escaped_user_info(&url).into()),
        ("host", url.host().into()),
        ("hostname", url.host_and_port().0.into()),
        ("opaque", url.opaque.as_str().into()),
        ("path", unescape(url.escaped_path()).into()),
        ("query", url.query.as_deref().unwrap_or_default().into()),
        ("fragment", unescape(&url.fragment).into()),
    ];
    run.map(Element::Any, parts.map(|(name, part)| (name.as_bytes().into(), part)))
}

fn join(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let entries = run.entries(args.dict(0)?);
    let part = |name: &str| match entries.get(name.as_bytes()) {
        Some(Value::String(text)) => run.spend(text.len()).map(|()| &**text),
        Some(other) => Err(needs(&format!("a string as `{name}`"), other)),
        None => Ok(&b""[..]),
    };
    let scheme = part("scheme")?;
    let location = location(!scheme.is_empty(), part("userinfo")?, part("host")?, part("path")?)?;
    let fragment = escape(part("fragment")?, IN_FRAGMENT);

    let mut url = scheme.to_vec();
    url.extend((!scheme.is_empty()).then_some(b':'));
    url.extend(Some(part("opaque")?).filter(|opaque| !opaque.is_empty()).unwrap_or(location.as_bytes()));
    for (sign, text) in [(b'?', part("query")?), (b'#', fragment.as_bytes())] {
        url.extend((!text.is_empty()).then_some(sign).iter().chain(text));
    }
    Ok(url.into())
}

/// What stands between the scheme and the query.
fn location(has_scheme: bool, user_info: &[u8], host: &[u8], path: &[u8]) -> Result<String> {
    let mut authority = String::new();
    if !user_info.is_empty() {
        let url = parse(&format!("a://{}@b", user_info.as_bstr()))?;
        authority.extend(url.user_info.is_some().then(|| escaped_user_info(&url) + "@"));
    }
    authority.push_str(&escape(host, IN_HOST));

    let path = if path == b"*" { "*".into() } else { escape(path, IN_PATH) };
    Ok(if !authority.is_empty() || has_scheme && !path.is_empty() {
        let needs_slash = !host.is_empty() && !path.is_empty() && !path.starts_with('/');
        format!("//{authority}{}{path}", if needs_slash { "/" } else { "" })
    } else if looks_like_scheme(&path) {
        format!("./{path}")
    } else {
        path
    })
}
