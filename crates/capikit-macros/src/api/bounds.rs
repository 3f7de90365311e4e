//! Parses the garde rules of a field once, and generates from them both the check and the keywords of the schema.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprLit, Ident, Lit, Meta, MetaList, Token, punctuated::Punctuated, spanned::Spanned};

use crate::private::{private, private_at};

/// One rule inside `#[garde(...)]`.
pub(super) struct Bound {
    rule: Rule,
    /// Where the user wrote it. If the field's type does not suit the rule, the compiler points there.
    span: Span,
}

enum Rule {
    Length(Limits),
    Range(Limits),
    Pattern(Expr),
    Inner(Vec<Bound>),
}

#[derive(Default)]
struct Limits {
    /// Whether a length counts characters, as a schema does, and not bytes.
    chars: bool,
    min: Option<Expr>,
    max: Option<Expr>,
}

fn arguments(list: &MetaList) -> syn::Result<Punctuated<Meta, Token![,]>> {
    list.parse_args_with(Punctuated::parse_terminated)
}

impl Bound {
    pub(super) fn parse_all(list: &MetaList) -> syn::Result<Vec<Self>> {
        arguments(list)?.iter().map(Self::parse).collect()
    }

    fn parse(written: &Meta) -> syn::Result<Self> {
        let name = written.path().require_ident()?;
        let rule = match name.to_string().as_str() {
            "length" => Rule::Length(Limits::parse(written.require_list()?)?),
            "range" => Rule::Range(Limits::parse(written.require_list()?)?),
            "pattern" => Rule::Pattern(written.require_list()?.parse_args()?),
            "inner" => Rule::Inner(Self::parse_all(written.require_list()?)?),
            other => {
                let message = format!("garde's `{other}` cannot reach the schema; {}", remedy(other));
                return Err(syn::Error::new_spanned(name, message));
            }
        };
        Ok(Self { rule, span: Span::call_site().located_at(name.span()) })
    }

    /// Whether the rule shuts out `""`, `0` or `[]`.
    pub(super) fn refuses_zero(&self) -> bool {
        let (Rule::Length(limits) | Rule::Range(limits)) = &self.rule else { return false };
        let Some(Expr::Lit(ExprLit { lit: Lit::Int(min), .. })) = &limits.min else { return false };
        min.base10_parse::<i128>().is_ok_and(|min| min > 0)
    }

    /// A statement that checks `value` and tells `checker`. If `may_be_empty`, a length of 0 means unset and passes.
    pub(super) fn check(&self, may_be_empty: bool) -> TokenStream {
        let private = private_at(self.span);
        let call = match &self.rule {
            Rule::Length(Limits { chars, min, max }) => {
                let check = match chars {
                    true => quote_spanned!(self.span=> Characters::check_characters),
                    false => quote_spanned!(self.span=> Length::check_length),
                };
                let (min, max) = (optional(min.as_ref()), optional(max.as_ref()));
                let apply = quote_spanned! {self.span=>
                    #private::limits::#check(value, #private::rules::length_limits(#min, #max))
                };
                if may_be_empty { quote!(if value.is_empty() { Ok(()) } else { #apply }) } else { apply }
            }
            Rule::Range(Limits { min, max, .. }) => {
                let (min, max) = (optional(min.as_ref()), optional(max.as_ref()));
                quote_spanned!(self.span=> #private::limits::Number::check_range(value, #min, #max))
            }
            Rule::Pattern(pattern) => {
                let pattern = matcher(pattern);
                quote_spanned!(self.span=> #private::limits::Text::check_pattern(value, #pattern))
            }
            Rule::Inner(bounds) => {
                let checks = bounds.iter().map(|bound| bound.check(false));
                return quote_spanned! {self.span=>
                    #private::Container::check_items(value, checker, |value, checker| { #(#checks)* });
                };
            }
        };
        quote_spanned!(self.span=> checker.add(#call);)
    }

    /// An expression that adds the keywords of the rules to a `TypedNode`.
    pub(super) fn add_all(bounds: &[Self], node: TokenStream) -> TokenStream {
        bounds.iter().fold(node, |node, bound| bound.add_to(&node))
    }

    fn add_to(&self, node: &TokenStream) -> TokenStream {
        let private = private_at(self.span);
        match &self.rule {
            Rule::Length(Limits { min, max, .. }) => {
                let (min, max) = (optional(min.as_ref()), optional(max.as_ref()));
                quote_spanned!(self.span=> #node.length(#min, #max))
            }
            Rule::Range(Limits { min, max, .. }) => {
                let (min, max) = (optional(min.as_ref()), optional(max.as_ref()));
                // The compiler blames the argument, so that needs the position of the rule too.
                quote_spanned! {self.span=>
                    match #node { node => #private::limits::Number::describe_range(node, #min, #max) }
                }
            }
            Rule::Pattern(pattern) => {
                let pattern = matcher(pattern);
                quote_spanned!(self.span=> #node.pattern(#pattern))
            }
            Rule::Inner(bounds) => {
                let item = Self::add_all(bounds, quote!(item));
                quote_spanned!(self.span=> #node.inner(|item| #item))
            }
        }
    }
}

impl Limits {
    fn parse(rule: &MetaList) -> syn::Result<Self> {
        let mut limits = Self::default();
        for argument in arguments(rule)? {
            match (argument.path().get_ident().map(Ident::to_string).as_deref(), &argument) {
                (Some("chars"), Meta::Path(_)) if rule.path.is_ident("length") => limits.chars = true,
                (Some("min"), Meta::NameValue(limit)) => limits.min = Some(limit.value.clone()),
                (Some("max"), Meta::NameValue(limit)) => limits.max = Some(limit.value.clone()),
                (Some("equal"), Meta::NameValue(limit)) => {
                    (limits.min, limits.max) = (Some(limit.value.clone()), Some(limit.value.clone()));
                }
                _ => {
                    let message = "a schema cannot state this; use `min = ...`, `max = ...`, `equal = ...`, and in a length `chars`";
                    return Err(syn::Error::new(argument.span(), message));
                }
            }
        }
        Ok(limits)
    }
}

fn optional(limit: Option<&Expr>) -> TokenStream {
    limit.map_or(quote!(None), |limit| quote!(Some(#limit)))
}

/// A reference to something that garde can match with. A literal becomes a static, so that it is compiled once.
fn matcher(pattern: &Expr) -> TokenStream {
    let private = private();
    match pattern {
        Expr::Lit(source) => quote!({
            static PATTERN: #private::LazyRegex = #private::LazyRegex::new(#source);
            &PATTERN
        }),
        named => quote!(&#named),
    }
}

fn remedy(rule: &str) -> &'static str {
    match rule {
        "dive" | "skip" => "remove it: nested API types are always checked, and a field needs no rule",
        "required" => "use `#[api(required)]`, or a type that is no `Option`",
        "email" | "url" | "ip" | "ipv4" | "ipv6" => "use `#[api(format(...))]` or `pattern`",
        "alphanumeric" | "ascii" | "contains" | "prefix" | "suffix" => "use `pattern`",
        _ => "use `length`, `range`, `pattern` or `inner`, or write it in CEL, as `#[api(rule(...))]`",
    }
}
