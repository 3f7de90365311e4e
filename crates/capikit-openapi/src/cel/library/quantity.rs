//! Kubernetes' quantities, such as `500m` and `2Gi`, and the functions on them.

use std::cmp::Ordering;

use super::{Args, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    syntax::split_while,
    types::Type::{self, Bool, Double, Int, String},
    value::Value,
};

const MALFORMED: Fault = Fault::failed("quantity() gets a text that is no quantity");
const TOO_LONG: Fault = Fault::Unsupported("a quantity has more than 38 digits");

/// The exponent of the smallest unit, `n`. What is finer is rounded up.
const NANO: i32 = -9;

pub(super) fn declare(library: &mut Library) {
    const QUANTITY: Type = Type::Quantity;
    library.function("quantity", ([String], QUANTITY), Cost::Scan(1), |args| ok(Quantity::parse(args.text(0)?)?));
    library.function("isQuantity", ([String], Bool), Cost::Scan(1), |args| {
        ok(Quantity::parse(args.text(0)?).err() != Some(MALFORMED))
    });
    library.function("sign", ([QUANTITY], Int), Cost::Unit, |args| ok(args.quantity(0)?.digits.signum() as i64));
    library.method("isInteger", ([QUANTITY], Bool), Cost::Unit, |args| ok(args.quantity(0)?.as_integer().is_some()));
    library.method("asInteger", ([QUANTITY], Int), Cost::Unit, |args| {
        args.quantity(0)?.as_integer().map(Value::Int).ok_or(Fault::failed("a quantity is no integer"))
    });
    library.method("asApproximateFloat", ([QUANTITY], Double), Cost::Unit, |args| {
        let Quantity { digits, exponent, .. } = *args.quantity(0)?;
        ok(digits as f64 * format!("1e{exponent}").parse().unwrap_or(f64::NAN))
    });

    fn order(args: &Args<'_>) -> Outcome<Ordering> {
        Ok(args.quantity(0)?.compare(args.quantity(1)?))
    }
    library.method("isLessThan", ([QUANTITY, QUANTITY], Bool), Cost::Unit, |args| ok(order(args)?.is_lt()));
    library.method("isGreaterThan", ([QUANTITY, QUANTITY], Bool), Cost::Unit, |args| ok(order(args)?.is_gt()));
    library.method("compareTo", ([QUANTITY, QUANTITY], Int), Cost::Unit, |args| ok(order(args)? as i64));
    for other in [QUANTITY, Int] {
        library.method("add", ([QUANTITY, other.clone()], QUANTITY), Cost::Unit, |args| add(args, 1));
        library.method("sub", ([QUANTITY, other], QUANTITY), Cost::Unit, |args| add(args, -1));
    }
}

/// Adds the second argument, a quantity or an int, to the first, with this sign.
fn add(args: &Args<'_>, sign: i128) -> Outcome {
    let whole = |number: i64| Quantity { digits: number.into(), exponent: 0, is_compact: true, is_sum: false };
    let other = args.int(1).map(whole).or_else(|_| args.quantity(1).copied())?;
    let digits = other.digits.checked_mul(sign).ok_or(TOO_LONG)?;
    ok(args.quantity(0)?.plus(Quantity { digits, ..other }).ok_or(TOO_LONG)?)
}

/// The number `digits` × 10 ^ `exponent`.
#[derive(Clone, Copy)]
pub(in crate::cel) struct Quantity {
    digits: i128,
    exponent: i32,
    /// Whether Kubernetes holds it in 64 bits. It calls no other an integer, not even `1.5Gi`.
    is_compact: bool,
    /// Whether `add` or `sub` gave it. Kubernetes fails on such a quantity to the right of `==`.
    is_sum: bool,
}

impl Quantity {
    fn parse(text: &str) -> Outcome<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (whole, rest) = split_while(text.strip_prefix(['+', '-']).unwrap_or(text), is_digit);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), |rest| split_while(rest, is_digit));
        let (power_of_ten, power_of_two) = powers(suffix).filter(|_| !text.is_empty()).ok_or(MALFORMED)?;

        let whole_length = whole.trim_start_matches('0').len().max(1);
        let exponent = i32::try_from(fraction.len()).ok().and_then(|places| power_of_ten.checked_sub(places));
        let exponent = exponent.ok_or(TOO_LONG)?;
        let is_compact = match power_of_two {
            0 => whole_length + fraction.len() <= 18 && exponent >= NANO,
            _ => fraction.is_empty() && whole_length + power_of_two * 3 / 10 <= 14,
        };
        if !is_compact && whole.is_empty() && fraction.is_empty() {
            return Err(MALFORMED);
        }
        let digits =
            format!("0{whole}{fraction}").parse::<i128>().ok().and_then(|plain| plain.checked_mul(1 << power_of_two));
        let mut size = Self { digits: digits.ok_or(TOO_LONG)?, exponent, is_compact, is_sum: false };
        if !is_compact {
            size = size.in_nanos();
        }
        let largest_binary = Self { digits: i64::MAX.into(), exponent: 0, ..size };
        if power_of_two > 0 && size.compare(&largest_binary).is_gt() {
            size = largest_binary;
        }
        Ok(if text.starts_with('-') { Self { digits: -size.digits, ..size } } else { size })
    }

    /// A quantity that is not negative, rounded up to whole nanos, unless those would be too many digits.
    fn in_nanos(self) -> Self {
        let digits = if self.exponent < NANO {
            let unit = 10_u128.checked_pow(self.exponent.abs_diff(NANO)).unwrap_or(u128::MAX);
            self.digits.unsigned_abs().div_ceil(unit).try_into().ok()
        } else {
            self.digits_at(NANO)
        };
        digits.map_or(self, |digits| Self { digits, exponent: NANO, ..self })
    }

    /// The digits for an exponent that is no greater than its own; `None` if there are too many.
    fn digits_at(self, exponent: i32) -> Option<i128> {
        if self.digits == 0 {
            Some(0)
        } else {
            self.digits.checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)
        }
    }

    fn as_integer(self) -> Option<i64> {
        Some(self).filter(|_| self.is_compact && self.exponent >= 0)?.digits_at(0)?.try_into().ok()
    }

    pub(in crate::cel) fn equals(&self, other: &Self) -> Outcome<bool> {
        if other.is_sum {
            return Err(Fault::failed("`==` cannot have the result of add() or sub() on its right; use compareTo()"));
        }
        Ok(self.compare(other).is_eq())
    }

    fn compare(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        match (self.digits_at(exponent), other.digits_at(exponent)) {
            (Some(own), Some(others)) => own.cmp(&others),
            // The one with too many digits is further from zero, so its sign decides.
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }

    fn plus(self, other: Self) -> Option<Self> {
        let is_compact = self.is_compact && other.is_compact;
        let exponent = match (self.digits, other.digits) {
            (_, 0) => self.exponent,
            (0, _) => other.exponent,
            _ => self.exponent.min(other.exponent),
        };
        let (own, others) = (self.digits_at(exponent)?, other.digits_at(exponent)?);
        let digits = own.checked_add(others)?;
        let fits = [own, others, digits].into_iter().all(|number| i64::try_from(number).is_ok());
        Some(Self { digits, exponent, is_compact: is_compact && fits, is_sum: true })
    }
}

/// The powers of ten and of two that a suffix stands for.
fn powers(suffix: &str) -> Option<(i32, usize)> {
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].into_iter().zip((NANO..).step_by(3));
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].into_iter().zip((10..).step_by(10));
    let mut named =
        decimal.map(|(name, power)| (name, (power, 0))).chain(binary.map(|(name, power)| (name, (0, power))));
    let exponent = || Some((suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok()? as i32, 0));
    named.find_map(|(name, powers)| (name == suffix).then_some(powers)).or_else(exponent)
}
