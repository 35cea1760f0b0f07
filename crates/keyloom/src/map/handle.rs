//! Ids and typed handles, so that the frame loop looks up no names.

use crate::map::{Action, Context, Kind, Value};
use crate::{Map, Result, Vec2};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u16);

        impl $id {
            /// The id of the one at this position in its map.
            #[inline]
            pub const fn new(index: usize) -> $id {
                $id(if index > u16::MAX as usize { u16::MAX } else { index as u16 })
            }

            /// Its position in its map, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
ids! {
    /// An action of any kind.
    ActionId,
    /// A context.
    ContextId,
}

/// One binding of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// The action.
    pub action: ActionId,
    /// The binding's position among all of the action's [`bindings`](crate::map::Action::bindings).
    pub index: usize,
}

/// A handle that knows its action's kind, so that reading a button as a vector does not compile.
pub trait Handle: Copy + Into<ActionId> {
    /// The kind of action that it names.
    const KIND: Kind;

    /// The handle for `id`, unchecked. With the wrong kind it reads nonsense, but never panics.
    fn from_id(id: ActionId) -> Self;
}

/// A handle whose action has a value: an [`Axis`], a [`Vector`] or a [`Motion`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no value to read",
    note = "read a button with `pressed`, `just_pressed` or `button`"
)]
pub trait Analog: Handle {
    /// `f32` for an axis, and [`Vec2`] for the others.
    type Value;

    #[doc(hidden)]
    fn narrow(value: Vec2) -> Self::Value;
}

macro_rules! handles {
    ($($handle:ident $(: $value:ty = $narrow:expr)?,)*) => {$(
        #[doc = concat!("A handle for an action of [`Kind::", stringify!($handle), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $handle(ActionId);

        impl Handle for $handle {
            const KIND: Kind = Kind::$handle;

            #[inline]
            fn from_id(id: ActionId) -> $handle {
                $handle(id)
            }
        }

        impl From<$handle> for ActionId {
            #[inline]
            fn from(handle: $handle) -> ActionId {
                handle.0
            }
        }

        impl PartialEq<$handle> for ActionId {
            #[inline]
            fn eq(&self, handle: &$handle) -> bool {
                *self == handle.0
            }
        }

        $(impl Analog for $handle {
            type Value = $value;

            #[inline]
            fn narrow(value: Vec2) -> $value {
                $narrow(value)
            }
        })?
    )*};
}
handles! {
    Button,
    Axis: f32 = |value: Vec2| value.x,
    Vector: Vec2 = core::convert::identity,
    Motion: Vec2 = core::convert::identity,
}

/// A context's handles in a struct, which [`actions!`](crate::actions) declares.
///
/// Use it through [`Map::declare`] and [`Map::handles`].
pub trait ActionSet: Copy + Into<ContextId> {
    #[doc(hidden)]
    fn declare(map: &mut Map) -> Result<()>;

    #[doc(hidden)]
    fn find(map: &Map) -> Result<Self>;
}

type Settings<'a> = &'a [(&'a str, Value)];

/// What [`actions!`](crate::actions) expands to.
#[doc(hidden)]
impl Map {
    pub fn __declare(
        &mut self,
        name: &str,
        settings: Settings,
        actions: &[(&str, Kind, Settings)],
    ) -> Result<()> {
        let mut context = Context::new(&snake_case(name));
        settings.iter().try_for_each(|(key, value)| context.set(key, value))?;
        let context = self.add_context(context)?;
        // All are added first, since a combo may name an action that follows it.
        let first = self.actions().len();
        for (name, kind, _) in actions {
            self.add_action(context, Action::new(name.trim_start_matches("r#"), *kind))?;
        }
        actions.iter().enumerate().try_for_each(|(n, (.., settings))| {
            let id = ActionId::new(first + n);
            self.edit(id, |action| {
                settings.iter().try_for_each(|(key, value)| action.set(key, value))
            })
            .map_err(|error| error.in_file(self.name(id)))
        })
    }

    pub fn __context(&self, name: &str) -> Result<ContextId> {
        self.find_context(&snake_case(name))
    }

    pub fn __handle<H: Handle>(&self, context: ContextId, name: &str) -> Result<H> {
        self.handle(self.name(self.find_from(context, name.trim_start_matches("r#"))?))
    }
}

fn snake_case(name: &str) -> alloc::string::String {
    let mut snake = alloc::string::String::new();
    for (at, letter) in name.char_indices() {
        if letter.is_ascii_uppercase() && name[..at].ends_with(|c: char| c.is_ascii_lowercase()) {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// Declares contexts, each as a struct of typed handles with their default bindings.
///
/// A context is named after its struct (`OnFoot` is `on_foot`). Settings go in parentheses, and
/// are those of a map file.
///
/// ```
/// use keyloom::{Map, Mapper};
///
/// keyloom::actions! {
///     struct Game {
///         jump: Button = ["Space", "Pad.South"],
///         run: Button = "Shift" (resume = true),
///         walk: Vector = ["W/A/S/D", "Pad.LeftStick"],
///     }
///     struct Menu (priority = 10, modal = true, active = false) {
///         down: Button = ["Down", "Pad.Dpad.Down"] (repeat = true, label = "Next item"),
///     }
/// }
///
/// // One context:
/// let (input, game) = Game::mapper();
///
/// // Several:
/// let mut map = Map::new();
/// let game: Game = map.declare()?;
/// let menu: Menu = map.declare()?;
/// let mut input = Mapper::new(map);
/// input.activate(menu);
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// Reading an action as another kind does not compile:
///
/// ```compile_fail
/// keyloom::actions! { struct Game { jump: Button = ["Space"] } }
/// let (input, game) = Game::mapper();
/// input.value(game.jump);
/// ```
#[macro_export]
macro_rules! actions {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $set:ident $(($($set_key:ident = $set_value:expr),* $(,)?))? {$(
            $(#[$field_attribute:meta])*
            $field:ident: $kind:ident $(= $bindings:tt)?
            $(($($key:ident = $value:expr),* $(,)?))?
        ),* $(,)?}
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code)]
        $visibility struct $set {
            $($(#[$field_attribute])* pub $field: $crate::$kind,)*
            __context: $crate::ContextId,
        }

        impl $set {
            /// A mapper with this context alone, and the handles to read it with.
            ///
            /// Handles of one mapper mean nothing to another. For several contexts, `declare` them
            /// in one `Map`.
            ///
            /// # Panics
            /// If a binding or setting in the declaration is bad.
            #[allow(dead_code)]
            #[track_caller]
            pub fn mapper() -> ($crate::Mapper, $set) {
                let mut map = $crate::Map::new();
                let set = map.declare().expect("the declared actions are not valid");
                ($crate::Mapper::new(map), set)
            }
        }

        impl ::core::convert::From<$set> for $crate::ContextId {
            fn from(set: $set) -> $crate::ContextId {
                set.__context
            }
        }

        impl $crate::map::ActionSet for $set {
            fn declare(map: &mut $crate::Map) -> $crate::Result<()> {
                map.__declare(
                    stringify!($set),
                    &[$($((stringify!($set_key), $crate::map::Value::from($set_value))),*)?],
                    &[$((stringify!($field), $crate::map::Kind::$kind, &[
                        $(("bind", $crate::map::Value::from($bindings)),)?
                        $($((stringify!($key), $crate::map::Value::from($value))),*)?
                    ])),*],
                )
            }

            fn find(map: &$crate::Map) -> $crate::Result<$set> {
                let context = map.__context(stringify!($set))?;
                Ok($set { $($field: map.__handle(context, stringify!($field))?,)* __context: context })
            }
        }
    )*};
}
