//! Infers type variables: finds out whether two types can be the same, and remembers what that takes.

use super::{
    syntax::{CompileError, CompileResult},
    types::{Generic, Type},
};

/// How many parts of types one question may visit. A short expression can double the size of a type at each step.
const MAX_STEPS: usize = 250;

/// What is known of each type variable.
#[derive(Default)]
pub(super) struct Bindings {
    bound: Vec<Option<Type>>,
    /// The earlier state of the variables that the current attempt has changed.
    undo: Vec<(usize, Option<Type>)>,
    steps: usize,
}

impl Bindings {
    pub(super) fn new_variable(&mut self) -> Type {
        self.bound.push(None);
        Type::Variable(self.bound.len() - 1)
    }

    /// Gives a function that replaces the two parameters that a signature can have with new variables.
    pub(super) fn instantiate(&mut self) -> impl Fn(&Type) -> Type + use<> {
        let first = self.bound.len();
        self.bound.extend([None, None]);
        move |declared| shifted(declared, first)
    }

    /// Whether each pair of types can be the same. If one cannot, nothing is remembered.
    pub(super) fn unify<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a Type, &'a Type)>) -> CompileResult<bool> {
        self.steps = 0;
        self.undo.clear();
        let fits = self.all_fit(pairs)?;
        while !fits && let Some((variable, earlier)) = self.undo.pop() {
            self.set(variable, earlier);
        }
        Ok(fits)
    }

    /// The type with what is known of its variables filled in.
    pub(super) fn resolve(&mut self, ty: &Type) -> CompileResult<Type> {
        self.steps = 0;
        self.substitute(ty, false)
    }

    /// Like [`Self::resolve`], with `dyn` for each variable that is still open.
    pub(super) fn finish(&mut self, ty: &Type) -> CompileResult<Type> {
        self.steps = 0;
        self.substitute(ty, true)
    }

    fn substitute(&mut self, ty: &Type, is_final: bool) -> CompileResult<Type> {
        self.step()?;
        Ok(match ty {
            Type::Variable(variable) => match self.get(*variable) {
                Some(bound) => self.substitute(&bound, is_final)?,
                None if is_final => Type::Dyn,
                None => ty.clone(),
            },
            Type::Generic(generic, parameters) => {
                let parameters = parameters.iter().map(|parameter| self.substitute(parameter, is_final));
                Type::Generic(*generic, parameters.collect::<CompileResult<_>>()?)
            }
            _ => ty.clone(),
        })
    }

    fn all_fit<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a Type, &'a Type)>) -> CompileResult<bool> {
        for (one, other) in pairs {
            if !self.fits(one, other)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn fits(&mut self, one: &Type, other: &Type) -> CompileResult<bool> {
        self.step()?;
        Ok(match (one, other) {
            _ if one == other => true,
            (Type::Variable(first), Type::Variable(second)) if self.get(*second).is_none() => {
                self.bind(*second, one)? || self.bind(*first, other)?
            }
            (ty, Type::Variable(variable)) | (Type::Variable(variable), ty) => self.bind(*variable, ty)?,
            (Type::Dyn, _) | (_, Type::Dyn) => true,
            (Type::Null, ty) | (ty, Type::Null) => ty.is_nullable(),
            (Type::Generic(first, ones), Type::Generic(second, others)) => {
                first == second && (*first == Generic::Type || self.all_fit(ones.iter().zip(others.iter()))?)
            }
            _ => false,
        })
    }

    /// Lets a variable stand for a type, or for the more general of that and what it stands for so far.
    fn bind(&mut self, variable: usize, ty: &Type) -> CompileResult<bool> {
        let earlier = self.get(variable);
        let widened = match &earlier {
            Some(earlier) if !self.fits(ty, earlier)? => return Ok(false),
            Some(earlier) => more_general(ty, earlier),
            None => ty,
        };
        if self.occurs(variable, widened)? {
            return Ok(earlier.is_some());
        }
        self.set(variable, Some(widened.clone()));
        self.undo.push((variable, earlier));
        Ok(true)
    }

    fn occurs(&mut self, variable: usize, ty: &Type) -> CompileResult<bool> {
        self.step()?;
        if let Type::Variable(inner) = ty {
            return Ok(*inner == variable || self.get(*inner).map_or(Ok(false), |bound| self.occurs(variable, &bound))?);
        }
        ty.parameters().iter().try_fold(false, |found, parameter| Ok(found || self.occurs(variable, parameter)?))
    }

    fn get(&self, variable: usize) -> Option<Type> {
        self.bound.get(variable)?.clone()
    }

    fn set(&mut self, variable: usize, ty: Option<Type>) {
        if let Some(slot) = self.bound.get_mut(variable) {
            *slot = ty;
        }
    }

    fn step(&mut self) -> CompileResult<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(CompileError::Unsupported("its types grow too large")) } else { Ok(()) }
    }
}

fn shifted(ty: &Type, by: usize) -> Type {
    match ty {
        Type::Variable(variable) => Type::Variable(variable + by),
        Type::Generic(generic, inner) => Type::Generic(*generic, inner.iter().map(|ty| shifted(ty, by)).collect()),
        _ => ty.clone(),
    }
}

/// Of two types that can be the same, the one that says less.
pub(super) fn more_general<'a>(one: &'a Type, other: &'a Type) -> &'a Type {
    if says_no_more(one, other) { one } else { other }
}

fn says_no_more(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (Type::Dyn | Type::Variable(_), _) => true,
        (Type::Generic(first, ones), Type::Generic(second, others)) if first == second => {
            *first == Generic::Type || ones.iter().zip(others.iter()).all(|(one, other)| says_no_more(one, other))
        }
        _ => one == other,
    }
}
