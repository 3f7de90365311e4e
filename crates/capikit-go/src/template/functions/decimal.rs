//! Sprig's arithmetic of floats. It works exactly on their shortest decimal digits, so `addf 0.1 0.2` is 0.3.

use num_bigint::{BigInt, Sign};

use super::{Table, Type::Any, fixed, numbers::to_float, variadic};
use crate::template::{
    error::{Result, failure},
    run::Run,
    value::Value,
};

pub(super) const FUNCTIONS: Table = &[
    ("add1f", fixed(&[Any], |run, args| reduce(run, &[args.any(0).clone(), Value::Int(1)], Decimal::add))),
    ("addf", variadic(&[], Any, |run, args| reduce(run, args.values, Decimal::add))),
    ("subf", variadic(&[Any], Any, |run, args| reduce(run, args.values, Decimal::subtract))),
    ("mulf", variadic(&[Any], Any, |run, args| reduce(run, args.values, Decimal::multiply))),
    ("divf", variadic(&[Any], Any, |run, args| reduce(run, args.values, Decimal::divide))),
];

/// The digits after the point to which a quotient is rounded.
const QUOTIENT_DECIMALS: i64 = 16;

/// The number `digits` times ten to the power of `exponent`.
#[derive(Default)]
struct Decimal {
    digits: BigInt,
    exponent: i64,
}

fn reduce(run: &Run, values: &[Value], operation: fn(Decimal, Decimal) -> Option<Decimal>) -> Result<Value> {
    let mut numbers = values.iter().map(|value| Decimal::from_float(to_float(value)));
    let mut result = numbers.next().transpose()?.unwrap_or_default();
    for number in numbers {
        result = operation(result, number?).ok_or_else(|| failure("divides by zero"))?;
        // The work on long numbers is quadratic.
        let length = (result.digits.bits() / 3 + result.exponent.unsigned_abs()) as usize;
        run.spend(length.saturating_mul(length / 64 + 16))?;
    }
    Ok(format!("{}e{}", result.digits, result.exponent).parse::<f64>().unwrap_or_default().into())
}

impl Decimal {
    fn from_float(number: f64) -> Result<Self> {
        let text = format!("{number:e}");
        let (mantissa, exponent) = text.split_once('e').ok_or_else(|| failure("needs finite numbers"))?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = exponent.parse::<i64>().unwrap_or_default() - fraction.len() as i64;
        Ok(Self { digits: [whole, fraction].concat().parse().unwrap_or_default(), exponent })
    }

    /// The digits for an exponent that is not above its own.
    fn digits_at(self, exponent: i64) -> BigInt {
        self.digits * BigInt::from(10).pow(self.exponent.abs_diff(exponent) as u32)
    }

    fn add(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        Some(Self { digits: self.digits_at(exponent) + other.digits_at(exponent), exponent })
    }

    fn subtract(self, other: Self) -> Option<Self> {
        self.add(Self { digits: -other.digits, ..other })
    }

    fn multiply(self, other: Self) -> Option<Self> {
        Some(Self { digits: self.digits * other.digits, exponent: self.exponent + other.exponent })
    }

    /// A half is rounded away from zero.
    fn divide(mut self, other: Self) -> Option<Self> {
        self.exponent += QUOTIENT_DECIMALS;
        let exponent = self.exponent.min(other.exponent);
        let ((sign, dividend), (divisor_sign, divisor)) =
            (self.digits_at(exponent).into_parts(), other.digits_at(exponent).into_parts());
        let rounded = (divisor_sign != Sign::NoSign).then(|| (dividend * 2_u8 + &divisor) / (divisor * 2_u8))?;
        Some(Self { digits: BigInt::from_biguint(sign * divisor_sign, rounded), exponent: -QUOTIENT_DECIMALS })
    }
}
