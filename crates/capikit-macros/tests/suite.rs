//! A mistake in a macro's input gets an error at the offending token that says how to mend it.
//!
//! Each file in `compile_errors/` holds several independent mistakes, because each file costs a run of the compiler.
//! `TRYBUILD=overwrite` writes the expected errors anew.

#[test]
fn mistakes_get_errors_that_say_how_to_mend_them() {
    trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
}
