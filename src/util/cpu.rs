//! Choosing, at run time, the instructions that this processor has.
//!
//! Each set of instructions has a type, whose values prove that the processor has it. Code that is
//! generic over those types is written once, and [`fastest!`] compiles it for each.

use std::sync::LazyLock;

/// What every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Kept apart, so that callers on other processors do not carry this code.
    #[inline(never)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        work(self)
    }
}

macro_rules! x86_instructions {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            /// Runs code that may use these instructions, as far as it is inlined.
            #[inline(always)]
            pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(cpu: $name, work: impl FnOnce($name) -> T) -> T {
                    work(cpu)
                }
                // SAFETY: `self` comes from `detect`, which found each of these features.
                unsafe { enabled(self, work) }
            }
        }
    };
}

x86_instructions! {
    /// AVX2, and the bit instructions that came with it.
    Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

x86_instructions! {
    /// Asking for VBMI2 leaves out the first processors with AVX-512, which slow down to use it.
    Avx512: "avx512bw", "avx512vl", "avx512vbmi2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Instructions {
    /// The sets that this processor has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        sets.into_iter().flatten()
    }

    #[inline(always)]
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Instructions> = LazyLock::new(|| {
            let wanted = Instructions::available().find(|set| set.is_asked_for());
            wanted.or(Instructions::available().last()).unwrap_or(Instructions::Portable)
        });
        *FASTEST
    }

    /// Lets a build for tuning time the slower sets.
    fn is_asked_for(self) -> bool {
        let name = match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        };
        cfg!(feature = "tuning")
            && std::env::var_os("FIVEFOLD_INSTRUCTIONS").is_some_and(|asked| asked == name)
    }
}

/// Evaluates an expression with the given [`Instructions`], whose proof it can name. They reach
/// only as far as code is inlined, so what it calls should be `#[inline(always)]`.
macro_rules! using {
    ($instructions:expr, |$cpu:pat_param| $work:expr) => {
        match $instructions {
            $crate::util::Instructions::Portable => $crate::util::Portable.run(|$cpu| $work),
            #[cfg(target_arch = "x86_64")]
            $crate::util::Instructions::Avx2(cpu) => cpu.run(
                #[inline(always)]
                |$cpu| $work,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::util::Instructions::Avx512(cpu) => cpu.run(
                #[inline(always)]
                |$cpu| $work,
            ),
        }
    };
}
pub(crate) use using;

/// [`using!`] the fastest instructions that this processor has.
macro_rules! fastest {
    (|$cpu:pat_param| $work:expr) => {
        $crate::util::using!($crate::util::Instructions::fastest(), |$cpu| $work)
    };
}
pub(crate) use fastest;
