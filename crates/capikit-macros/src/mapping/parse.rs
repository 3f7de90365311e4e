//! Parses the tokens of `mapping!` into its syntax tree.

use syn::{
    Attribute, Ident, Meta, Path, Token, Type, braced, bracketed,
    parse::{Parse, ParseStream},
    parse_quote_spanned,
    punctuated::Punctuated,
    spanned::Spanned,
    token::Bracket,
};

use super::syntax::{Head, Line, Link, Mapping, Mappings, Target};
use crate::private::private_at;

impl Parse for Mappings {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect::<Result<_, _>>().map(Self)
    }
}

impl Parse for Mapping {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let head = input.parse()?;
        let body;
        braced!(body in input);
        let mut all: Vec<Line> = Vec::new();
        while !body.is_empty() {
            for line in lines(&body)? {
                if all.iter().any(|earlier| (&earlier.field, &earlier.below) == (&line.field, &line.below)) {
                    return Err(syn::Error::new_spanned(
                        line.field,
                        "this field has a line already; remove one of them",
                    ));
                }
                all.push(line);
            }
            if !body.is_empty() {
                body.parse::<Token![,]>().map_err(|error| syn::Error::new(error.span(), LINE_FORMS))?;
            }
        }
        Ok(Self { head, lines: all })
    }
}

const LINE_FORMS: &str = "write a line as `field`, `field => place.in_hub`, either with `as Step`, or `field => _ \"reason\"`, and end it with a comma";

/// One line, or `[a, b] in block` for fields that moved into one block and kept their names.
fn lines(input: ParseStream) -> syn::Result<Vec<Line>> {
    if !input.peek(Bracket) {
        return Ok(vec![input.parse()?]);
    }
    let list;
    bracketed!(list in input);
    let fields = Punctuated::<Ident, Token![,]>::parse_terminated(&list)?;
    let (_, block, step) = (input.parse::<Token![in]>()?, dotted(input)?, step(input, &fields)?);
    let line = |field: Ident| {
        let link = Link {
            path: block.iter().chain([&field]).cloned().collect(),
            step: step.clone(),
            key: false,
            saved: false,
        };
        Line { field, below: Vec::new(), target: Target::Hub(Box::new(link)) }
    };
    Ok(fields.into_iter().map(line).collect())
}

impl Parse for Head {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        if input.peek2(Token![for]) {
            let (name, _, spoke) = (input.parse()?, input.parse::<Token![for]>()?, input.parse()?);
            let hub = input.parse::<Option<Token![=>]>>()?.map(|_| input.parse()).transpose()?;
            return Ok(Self::Named { docs: attributes, visibility, name, spoke, hub });
        }
        let earlier_hubs = match take(&mut attributes, "kind") {
            Some(Meta::List(list)) => {
                Some(list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?.into_iter().collect())
            }
            bare => bare.map(|_| Vec::new()),
        };
        refuse_rest(&attributes, "a mapping can only have the attribute `#[kind]`; remove this one")?;
        let spoke = input.parse()?;
        input
            .parse::<Token![=>]>()
            .map_err(|error| syn::Error::new(error.span(), "write the head as `Older => Hub`"))?;
        let hubs = Punctuated::<Path, Token![|]>::parse_separated_nonempty(input)?.into_iter().collect();
        Ok(Self::Pair { spoke, hubs, earlier_hubs })
    }
}

impl Parse for Line {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        let [key, saved, secret] = ["key", "saved", "secret"].map(|name| take(&mut attributes, name));
        refuse_rest(&attributes, "a line can only have `#[key]`, `#[saved]` or `#[secret]`; remove this attribute")?;

        let mut below = dotted(input)?;
        let field = below.remove(0);
        let path = if input.parse::<Option<Token![=>]>>()?.is_none() {
            [&field].into_iter().chain(&below).cloned().collect()
        } else if let Some(nowhere) = input.parse::<Option<Token![_]>>()? {
            if input.is_empty() || input.peek(Token![,]) {
                let message = "tell users why the value is lost: `field => _ \"reason\"`";
                return Err(syn::Error::new_spanned(nowhere, message));
            }
            return Ok(Self {
                field,
                below,
                target: Target::Lost { reason: input.parse()?, secret: secret.is_some() },
            });
        } else if input.parse::<Option<Token![super]>>()?.is_some() {
            return Ok(Self { field, below, target: Target::Enclosing });
        } else if input.parse::<Option<Token![self]>>()?.is_some() {
            Vec::new()
        } else {
            dotted(input)?
        };
        let (step, key) = (step(input, &field)?, key.is_some());
        Ok(Self {
            field,
            below,
            target: Target::Hub(Box::new(Link { path, step, key, saved: saved.is_some() || key })),
        })
    }
}

/// The step that a line names, or `Auto` with the position of the line's field.
fn step(input: ParseStream, field: &impl Spanned) -> syn::Result<Type> {
    let private = private_at(field.span());
    match input.parse::<Option<Token![as]>>()? {
        Some(_) => input.parse(),
        None => Ok(parse_quote_spanned!(field.span()=> #private::Auto)),
    }
}

fn dotted(input: ParseStream) -> syn::Result<Vec<Ident>> {
    Ok(Punctuated::<Ident, Token![.]>::parse_separated_nonempty(input)?.into_iter().collect())
}

fn take(attributes: &mut Vec<Attribute>, name: &str) -> Option<Meta> {
    attributes.extract_if(.., |attribute| attribute.path().is_ident(name)).next().map(|attribute| attribute.meta)
}

fn refuse_rest(attributes: &[Attribute], message: &str) -> syn::Result<()> {
    attributes.first().map_or(Ok(()), |attribute| Err(syn::Error::new_spanned(attribute, message)))
}
