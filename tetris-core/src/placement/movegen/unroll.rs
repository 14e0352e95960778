//! Loops that can be written out in full.

/// A loop that is written out in full if `$unroll`, so that constant tables fold into its code.
/// A value after a `;` is only for the loop that is not written out.
macro_rules! for_each {
    ($unroll:expr, $name:ident in [$($value:expr),* $(; $more:expr)?] $body:block) => {
        if const { $unroll } {
            $({ let $name = $value; $body })*
        } else {
            for $name in [$($value,)* $($more)?] $body
        }
    };
}

pub(super) use for_each;
