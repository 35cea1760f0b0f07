//! From a command's words to the typed arguments of its constructor.

/// A type that a command can take as an argument.
///
/// Numbers, `bool`, `String` and `Option`s of them are. Implement it for the game's own types.
pub trait Argument: Sized {
    /// What a message says that it must be, as in "a whole number".
    const WANTED: &str;
    /// The words that completion offers.
    const CHOICES: &[&str] = &[];

    /// The value that `word` spells, if any.
    fn parse(word: &str) -> Option<Self>;

    /// Its value when it is left out. By default it cannot be.
    fn missing() -> Option<Self> {
        None
    }
}

macro_rules! whole_numbers {
    ($($number:ty: $wanted:literal,)*) => {$(
        impl Argument for $number {
            const WANTED: &str = concat!("a whole number", $wanted);

            fn parse(word: &str) -> Option<$number> {
                word.parse().ok()
            }
        }
    )*};
}
whole_numbers! {
    u8: " from 0 to 255",
    u16: " from 0 to 65535",
    u32: " from 0 to 4294967295",
    u64: " of 0 or more",
    usize: " of 0 or more",
    i32: " from -2147483648 to 2147483647",
    i64: "",
}

impl Argument for f64 {
    const WANTED: &str = "a number such as 0.5";

    fn parse(word: &str) -> Option<f64> {
        word.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

impl Argument for f32 {
    const WANTED: &str = f64::WANTED;

    fn parse(word: &str) -> Option<f32> {
        word.parse().ok().filter(|number: &f32| number.is_finite())
    }
}

impl Argument for bool {
    const WANTED: &str = "`on` or `off`";
    const CHOICES: &[&str] = &["on", "off"];

    fn parse(word: &str) -> Option<bool> {
        match word.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Some(true),
            "off" | "false" | "no" | "0" => Some(false),
            _ => None,
        }
    }
}

impl Argument for String {
    const WANTED: &str = "text";

    fn parse(word: &str) -> Option<String> {
        Some(word.into())
    }
}

impl<A: Argument> Argument for Option<A> {
    const WANTED: &str = A::WANTED;
    const CHOICES: &[&str] = A::CHOICES;

    fn parse(word: &str) -> Option<Option<A>> {
        A::parse(word).map(Some)
    }

    fn missing() -> Option<Option<A>> {
        Some(None)
    }
}

/// A function of up to six [`Argument`]s that makes a `T`, such as a variant of the game's enum.
pub trait Constructor<Arguments, T>: Send + Sync + 'static {
    /// What each argument must be, and its choices.
    #[doc(hidden)]
    const ARGUMENTS: &[(&str, &[&str])];

    /// The value, or the place of the first argument that is bad or missing.
    #[doc(hidden)]
    fn construct(&self, words: &[String]) -> Result<T, usize>;
}

macro_rules! constructors {
    ($(($($argument:ident $at:literal),*))*) => {$(
        impl<T, Function, $($argument: Argument),*> Constructor<($($argument,)*), T> for Function
        where
            Function: Fn($($argument),*) -> T + Send + Sync + 'static,
        {
            const ARGUMENTS: &[(&str, &[&str])] = &[$(($argument::WANTED, $argument::CHOICES)),*];

            fn construct(&self, _words: &[String]) -> Result<T, usize> {
                Ok(self($(argument::<$argument>(_words, $at)?),*))
            }
        }
    )*};
}
constructors! {
    ()
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

fn argument<A: Argument>(words: &[String], at: usize) -> Result<A, usize> {
    words.get(at).map_or_else(A::missing, |word| A::parse(word)).ok_or(at)
}
