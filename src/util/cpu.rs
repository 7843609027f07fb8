//! Chooses the vector instructions at run time.
//!
//! Each instruction set has a token type, and a value of that type proves that the processor
//! supports the set. Code that is generic over the tokens is written once, and [`fastest!`]
//! compiles it for each set.

use std::sync::LazyLock;

/// The token for the baseline instructions, which every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Runs `work`. It is never inlined, so that callers that use other instructions do not grow by
    /// this code.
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

            /// Runs `work` with these instructions enabled. Only code that is inlined into it can
            /// use them.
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
    /// AVX-512. Requiring VBMI2 excludes the first processors with AVX-512, which slow down when
    /// they use it.
    Avx512: "avx512bw", "avx512vl", "avx512vbmi2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

/// An instruction set that this processor supports, with its token.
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

    /// The fastest set that this processor supports. It is detected once.
    #[inline(always)]
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Instructions> = LazyLock::new(|| {
            let wanted = Instructions::available().find(|set| set.is_asked_for());
            wanted.or(Instructions::available().last()).unwrap_or(Instructions::Portable)
        });
        *FASTEST
    }

    /// Whether `FIVEFOLD_INSTRUCTIONS` names this set. Only builds with the `tuning` feature read
    /// it, so that the slower sets can be timed.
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

/// Evaluates an expression with the given [`Instructions`] enabled, and binds their token. Only
/// inlined code can use them, so the functions that it calls should be `#[inline(always)]`.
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

/// Like [`using!`], with the fastest instructions that this processor supports.
macro_rules! fastest {
    (|$cpu:pat_param| $work:expr) => {
        $crate::util::using!($crate::util::Instructions::fastest(), |$cpu| $work)
    };
}
pub(crate) use fastest;
