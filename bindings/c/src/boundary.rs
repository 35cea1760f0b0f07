//! What every function does at the boundary: check pointers and text, and turn faults and panics
//! into statuses.

use crate::{keyloom_input, keyloom_status};
use keyloom::Time;
use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a call failed. It is boxed so that success is cheap to return.
pub(crate) struct Fault(Box<(keyloom_status, String)>);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(status: keyloom_status, message: impl Display) -> Fault {
        Fault(Box::new((status, message.to_string())))
    }

    #[cold]
    fn null(name: &str) -> Fault {
        Fault::new(keyloom_status::KEYLOOM_NULL, format_args!("`{name}` is null"))
    }

    #[cold]
    fn bad_time(millis: f64) -> Fault {
        Fault::bad_value(format_args!("{millis} is not a time in milliseconds"))
    }

    #[cold]
    pub fn bad_id(what: &str, id: u32) -> Fault {
        Fault::new(keyloom_status::KEYLOOM_BAD_ID, format_args!("there is no {what} {id}"))
    }

    #[cold]
    pub fn bad_value(message: impl Display) -> Fault {
        Fault::new(keyloom_status::KEYLOOM_BAD_VALUE, message)
    }

    #[cold]
    pub fn refused(message: impl Display) -> Fault {
        Fault::new(keyloom_status::KEYLOOM_REFUSED, message)
    }
}

impl From<keyloom::Error> for Fault {
    fn from(error: keyloom::Error) -> Fault {
        Fault::refused(error)
    }
}

/// Runs the body of a function that can come back with nothing, for which it says false. The message
/// of its fault or panic is kept in the handle.
#[inline]
pub(crate) fn ask(
    input: Option<&mut keyloom_input>,
    body: impl FnOnce(&mut keyloom_input) -> Result<bool>,
) -> keyloom_status {
    let Some(input) = input else { return keyloom_status::KEYLOOM_NULL };
    match catch_unwind(AssertUnwindSafe(|| body(input))).unwrap_or_else(|panic| Err(bug(panic))) {
        Ok(true) => keyloom_status::KEYLOOM_OK,
        Ok(false) => keyloom_status::KEYLOOM_NONE,
        Err(fault) => keep(input, fault),
    }
}

/// [`ask`], for a function that succeeds or fails.
#[inline]
pub(crate) fn call(
    input: Option<&mut keyloom_input>,
    body: impl FnOnce(&mut keyloom_input) -> Result<()>,
) -> keyloom_status {
    ask(input, |input| body(input).map(|()| true))
}

#[cold]
fn bug(panic: Box<dyn Any + Send>) -> Fault {
    let literal = panic.downcast_ref::<&str>().copied();
    let cause = literal.or(panic.downcast_ref::<String>().map(String::as_str)).unwrap_or_default();
    Fault::new(keyloom_status::KEYLOOM_BUG, format_args!("a bug in Keyloom: {cause}"))
}

#[cold]
fn keep(input: &mut keyloom_input, fault: Fault) -> keyloom_status {
    let (status, message) = *fault.0;
    input.error = c_string(message);
    status
}

/// The pointer, if it is not null. `name` is the argument's.
#[inline]
pub(crate) fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Fault::null(name))
}

/// The entry that a C constant stands for. The constants count from 0.
#[inline]
pub(crate) fn choose<T: Copy>(what: &str, constant: u32, table: &[T]) -> Result<T> {
    let entry = table.get(constant as usize).copied();
    entry.ok_or_else(|| Fault::bad_value(format_args!("{constant} is not a {what}")))
}

/// A time from the host. One that is far out would leave the clock there for good.
#[inline]
pub(crate) fn time(millis: f64) -> Result<Time> {
    if (0.0..=1e15).contains(&millis) {
        Ok(Time::from_micros((millis * 1000.0 + 0.5) as i64 as u64))
    } else {
        Err(Fault::bad_time(millis))
    }
}

pub(crate) fn c_string(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// C's `const char *`: null, or text that ends in a zero byte.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Text(*const c_char);

// SAFETY: a handle holds only those that point to its own text, which goes where it goes.
unsafe impl Send for Text {}

impl Text {
    /// Text for C, which is told how long `text` lasts.
    pub(crate) fn of(text: &CStr) -> Text {
        Text(text.as_ptr())
    }

    /// The text of an argument that may be null.
    pub(crate) fn optional(&self, name: &str) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: the header asks for text that ends in a zero and lasts for the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map(Some).map_err(|error| {
            let cause = format!("`{name}` is not UTF-8 at byte {}", error.valid_up_to());
            Fault::new(keyloom_status::KEYLOOM_BAD_TEXT, cause)
        })
    }

    /// The text of an argument.
    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        need(self.optional(name)?, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let mut input = crate::keyloom_create(crate::KEYLOOM_VERSION).unwrap();
        let status = call(Some(&mut input), |input| panic!("{} players", input.profiles.len()));
        assert_eq!(status, keyloom_status::KEYLOOM_BUG);
        assert_eq!(input.error.to_str(), Ok("a bug in Keyloom: 1 players"));
    }
}
