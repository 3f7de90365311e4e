//! Builds the first document of a text from its tokens, with aliases and merge keys resolved.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{
    Result, invalid,
    names::{Directive, is_in_name},
    tokens::{Token, Tokens},
    types::{STANDARD_TAGS, Scalar},
};
use crate::{error::OffsetError, limits::MAX_DEPTH};

/// The memory that the values of a document may take, with the copies for its anchors and aliases.
const MAX_MEMORY: usize = 64 << 20;
/// About the memory of a key or a value without its text, and what a map takes besides.
const NODE_BYTES: usize = 64;
const MAP_BYTES: usize = 600;

/// go-yaml refuses a document with more keys and values than this, if 99% of them come from aliases.
const FEW_NODES: usize = 1000;

pub(super) fn first_document(text: &str) -> Result<Value> {
    let mut reader = Reader { tokens: Tokens::new(text), ..Reader::default() };
    let is_explicit = reader.start_document()?;
    let is_empty = match reader.tokens.peek()? {
        Token::EndOfText => true,
        Token::Directive(_) | Token::DocumentStart | Token::DocumentEnd => is_explicit,
        _ => false,
    };
    let root = if is_empty { Value::Null } else { reader.node(Place::Block)?.into_value()? };
    // go-yaml looks at one more token, and does not mind which it is.
    reader.tokens.peek()?;
    Ok(root)
}

/// A key or a value. What a scalar becomes depends on which of the two it is.
#[derive(Clone)]
struct Node {
    content: Content,
    offset: usize,
    is_alias: bool,
}

#[derive(Clone)]
enum Content {
    Scalar(Scalar<'static>),
    Collection(Value),
}

impl Node {
    fn into_value(self) -> Result<Value> {
        match self.content {
            Content::Scalar(scalar) => scalar.to_value().map_err(|cause| invalid(self.offset, cause)),
            Content::Collection(value) => Ok(value),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Block,
    /// A key or a value of a map in block style, where the dashes of a list need no indentation.
    BlockEntry,
    Brackets,
}

/// How much has been read or copied.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

#[derive(Default)]
struct Reader<'a> {
    tokens: Tokens<'a>,
    /// What `%TAG` has declared.
    tag_prefixes: BTreeMap<&'a str, &'a str>,
    /// An anchor has no entry while its own value is read.
    anchors: BTreeMap<&'a str, (Node, Size)>,
    depth: usize,
    size: Size,
    aliased_nodes: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, cause: &str) -> OffsetError {
        invalid(self.tokens.offset(), cause)
    }

    /// Reads any directives and `---`, and tells whether there is that.
    fn start_document(&mut self) -> Result<bool> {
        let mut has_version = false;
        while let Token::Directive(directive) = *self.tokens.peek()? {
            match directive {
                Directive::Version("1.1") if !has_version => has_version = true,
                Directive::Tag { handle, prefix } if self.tag_prefixes.insert(handle, prefix).is_none() => {}
                _ => return Err(self.error("a directive is repeated, or states a version other than 1.1")),
            }
            self.tokens.next()?;
        }
        let is_explicit = self.tokens.eat(&Token::DocumentStart)?;
        if !is_explicit && (has_version || !self.tag_prefixes.is_empty()) {
            return Err(self.error("`---` must follow a directive"));
        }
        Ok(is_explicit)
    }

    fn grow(&mut self, nodes: usize, bytes: usize) -> Result<()> {
        self.size = Size { nodes: self.size.nodes + nodes, bytes: self.size.bytes + bytes };
        if self.size.bytes > MAX_MEMORY {
            let message =
                format!("the values take more than {} MiB, which is more than capikit reads", MAX_MEMORY >> 20);
            return Err(OffsetError::new(self.tokens.offset(), message));
        }
        Ok(())
    }

    fn node(&mut self, place: Place) -> Result<Node> {
        if let Token::Alias(name) = *self.tokens.peek()? {
            return self.alias(name);
        }
        let (offset, size_before) = (self.tokens.offset(), self.size);
        let (mut anchor, mut tag) = (None, None);
        loop {
            match *self.tokens.peek()? {
                Token::Anchor(name) if anchor.is_none() => {
                    self.anchors.remove(name);
                    anchor = Some(name);
                }
                Token::Tag(written) if tag.is_none() => tag = Some(self.full_tag(written)?),
                _ => break,
            }
            self.tokens.next()?;
        }

        let mut content = match self.content(place)? {
            Some(content) => content,
            None if anchor.is_some() || tag.is_some() => Content::Scalar(Scalar::plain("")),
            None => return Err(self.error("a value is missing, or one that starts with punctuation lacks quotes")),
        };
        self.grow(1, NODE_BYTES + tag.as_ref().map_or(0, String::len))?;
        if let Content::Scalar(scalar) = &mut content {
            self.grow(0, scalar.text.len())?;
            scalar.tag = tag;
        }
        let node = Node { content, offset, is_alias: false };
        if let Some(name) = anchor {
            let size = Size { nodes: self.size.nodes - size_before.nodes, bytes: self.size.bytes - size_before.bytes };
            self.grow(0, size.bytes)?;
            self.anchors.entry(name).or_insert_with(|| (node.clone(), size));
        }
        Ok(node)
    }

    fn alias(&mut self, name: &str) -> Result<Node> {
        let Some((node, size)) = self.anchors.get(name).cloned() else {
            return Err(self.error("`*` refers to no finished anchor; quote a value that starts so"));
        };
        self.grow(size.nodes + 1, size.bytes)?;
        self.aliased_nodes += size.nodes;
        if self.size.nodes > FEW_NODES && self.aliased_nodes * 100 > self.size.nodes * 99 {
            return Err(self.error("over 99% of the values come from aliases"));
        } else if matches!(&node.content, Content::Collection(value) if self.depth + depth_of(value) > MAX_DEPTH) {
            return Err(OffsetError::too_deep(self.tokens.offset()));
        }
        self.tokens.next()?;
        Ok(Node { is_alias: true, ..node })
    }

    fn full_tag(&self, written: &str) -> Result<String> {
        if let Some(verbatim) = written.strip_prefix("!<") {
            return Ok(verbatim.trim_end_matches('>').into());
        }
        let suffix = written[1..].trim_start_matches(is_in_name).strip_prefix('!').unwrap_or(&written[1..]);
        let prefix = match &written[..written.len() - suffix.len()] {
            handle if self.tag_prefixes.contains_key(handle) => self.tag_prefixes[handle],
            "!" => "!",
            "!!" => STANDARD_TAGS,
            _ => return Err(self.error("a tag has a prefix that is not declared")),
        };
        Ok([prefix, suffix].concat())
    }

    /// `None` if the next token starts no value.
    fn content(&mut self, place: Place) -> Result<Option<Content>> {
        let read: fn(&mut Self) -> Result<Value> = match self.tokens.peek()? {
            Token::Plain(_) | Token::String(_) => {
                return Ok(match self.tokens.next()? {
                    Token::Plain(text) => Some(Content::Scalar(Scalar::plain(text))),
                    Token::String(text) => Some(Content::Scalar(Scalar { is_plain: false, ..Scalar::plain(text) })),
                    _ => None,
                });
            }
            Token::Sign('[') => Self::list_in_brackets,
            Token::Sign('{') => Self::map_in_brackets,
            Token::Sign('-') if place == Place::BlockEntry => |reader| reader.dashed_items(&['-', '?', ':']),
            Token::BlockList if place != Place::Brackets => Self::block_list,
            Token::BlockMap if place != Place::Brackets => Self::block_map,
            _ => return Ok(None),
        };
        self.nested(read).map(|value| Some(Content::Collection(value)))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.depth == MAX_DEPTH {
            return Err(OffsetError::too_deep(self.tokens.offset()));
        }
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        self.grow(0, if value.is_object() { MAP_BYTES } else { 2 * NODE_BYTES }).map(|()| value)
    }

    fn null(&mut self) -> Result<Node> {
        self.grow(1, NODE_BYTES)?;
        Ok(Node { content: Content::Scalar(Scalar::plain("")), offset: self.tokens.offset(), is_alias: false })
    }

    /// A node, which is left out if one of these signs or the end of a block comes first.
    fn node_before(&mut self, signs: &[char], place: Place) -> Result<Node> {
        match self.tokens.peek()? {
            Token::BlockEnd => self.null(),
            Token::Sign(sign) if signs.contains(sign) => self.null(),
            _ => self.node(place),
        }
    }

    fn expect(&mut self, token: &Token<'_>, cause: &str) -> Result<()> {
        if self.tokens.eat(token)? { Ok(()) } else { Err(self.error(cause)) }
    }

    fn dashed_items(&mut self, signs_after_item: &[char]) -> Result<Value> {
        let mut items = Vec::new();
        while self.tokens.eat(&Token::Sign('-'))? {
            items.push(self.node_before(signs_after_item, Place::Block)?.into_value()?);
        }
        Ok(items.into())
    }

    fn block_list(&mut self) -> Result<Value> {
        self.tokens.next()?;
        let list = self.dashed_items(&['-'])?;
        self.expect(&Token::BlockEnd, "a list needs a `-` here, or other indentation").map(|()| list)
    }

    fn block_map(&mut self) -> Result<Value> {
        self.tokens.next()?;
        let mut map = Map::new();
        while self.tokens.eat(&Token::Sign('?'))? {
            self.entry(&mut map, &['?', ':'], Place::BlockEntry)?;
        }
        self.expect(&Token::BlockEnd, "a map needs a key here, or other indentation").map(|()| map.into())
    }

    /// Reads a key, and any colon with its value.
    fn entry(&mut self, map: &mut Map<String, Value>, signs_after_value: &[char], place: Place) -> Result<()> {
        let key = self.node(place)?;
        let value = if self.tokens.eat(&Token::Sign(':'))? {
            self.node_before(signs_after_value, place)?
        } else {
            self.null()?
        };
        insert(map, key, value)
    }

    /// Reads the opening bracket, and items between commas up to the closing one.
    fn in_brackets(&mut self, closing: char, mut read_item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.tokens.next()?;
        while !self.tokens.eat(&Token::Sign(closing))? {
            read_item(self)?;
            if *self.tokens.peek()? != Token::Sign(closing) {
                self.expect(&Token::Sign(','), "a comma or the closing bracket is missing")?;
            }
        }
        Ok(())
    }

    fn list_in_brackets(&mut self) -> Result<Value> {
        let single_entry = |reader: &mut Self| {
            let mut map = Map::new();
            reader.entry(&mut map, &[',', ']'], Place::Brackets).map(|()| map.into())
        };
        let mut items = Vec::new();
        self.in_brackets(']', |reader| {
            let is_entry = reader.tokens.eat(&Token::Sign('?'))?;
            items.push(if is_entry {
                reader.nested(single_entry)?
            } else {
                reader.node(Place::Brackets)?.into_value()?
            });
            Ok(())
        })?;
        Ok(items.into())
    }

    fn map_in_brackets(&mut self) -> Result<Value> {
        let mut map = Map::new();
        self.in_brackets('}', |reader| {
            if reader.tokens.eat(&Token::Sign('?'))? {
                return reader.entry(&mut map, &[',', '}'], Place::Brackets);
            }
            insert(&mut map, reader.node(Place::Brackets)?, reader.null()?)
        })?;
        Ok(map.into())
    }
}

fn depth_of(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth_of).max().unwrap_or(0),
        Value::Object(entries) => 1 + entries.values().map(depth_of).max().unwrap_or(0),
        _ => 0,
    }
}

/// Whatever sets a key last wins, even a merge. Of the maps that one `<<` lists, the first wins.
fn insert(map: &mut Map<String, Value>, key: Node, value: Node) -> Result<()> {
    let refuse = |cause| invalid(key.offset, cause);
    let Content::Scalar(name) = &key.content else { return Err(refuse("a key is a list or a map")) };
    if key.is_alias || !name.is_merge_key() {
        map.insert(name.to_key().map_err(refuse)?, value.into_value()?);
        return Ok(());
    }
    let sources = match (value.is_alias, value.into_value()?) {
        (false, Value::Array(items)) => items,
        (_, single) => vec![single],
    };
    for source in sources.into_iter().rev() {
        let Value::Object(entries) = source else { return Err(refuse("`<<` takes a map or a list of maps")) };
        map.extend(entries);
    }
    Ok(())
}
