//! What a row of the table becomes: a constant, or with the `tune` feature a variable.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

/// A parameter that can be changed while the program runs. It holds for every search.
#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    pub(super) value: AtomicI32,
}

impl Param {
    /// Changes the value, to the nearest that is in range.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.min, self.max), Relaxed);
    }
}

impl PartialEq for Param {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Param {}

/// Makes a function of each `name = default, min..=max;`, and lists them in `PARAMS`.
macro_rules! params {
    ($($name:ident = $default:literal, $min:literal..=$max:literal;)*) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max);

            #[inline(always)]
            pub fn $name() -> i32 {
                cfg_select! {
                    feature = "tune" => {
                        PARAMS[Row::$name as usize].value.load(std::sync::atomic::Ordering::Relaxed)
                    }
                    _ => { $default }
                }
            }
        )*

        #[allow(non_camel_case_types)]
        enum Row { $($name),* }

        /// Every parameter. The search reads their values only with the `tune` feature.
        pub static PARAMS: [Param; [$(Row::$name),*].len()] = [$(Param {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            value: std::sync::atomic::AtomicI32::new($default),
        }),*];
    };
}

pub(super) use params;
