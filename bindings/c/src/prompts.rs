//! Prompts

use crate::boundary::{Result, Text, ask, choose, need};
use crate::stores::Texts;
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_status};
use keyloom::Class;
use keyloom::prompt::Prompt;
use std::mem::MaybeUninit;

/// A class of device: whichever the player last really used.
pub const KEYLOOM_CLASS_IN_USE: u32 = 0;
/// The keyboard and the mouse.
pub const KEYLOOM_CLASS_KEYBOARD: u32 = 1;
/// Pads and raw joysticks.
pub const KEYLOOM_CLASS_PAD: u32 = 2;

/// A binding in the player's own terms: their keyboard layout and their pad's labels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_prompt {
    /// All of it in English, such as "Hold Ctrl+Z".
    pub text: Text,
    /// "Hold", "Double-tap", "Release" or "".
    pub verb: Text,
    /// Its pictures and the marks between them, with spaces: "key/ctrl + key/z", "xbox/south".
    pub glyphs: Text,
}

/// Gives what to press for an action, or says `KEYLOOM_NONE` if it has no binding on that class of
/// device. The same text always has the same address, so a change is cheap to notice.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_prompt(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    device_class: u32,
    prompt: Option<&mut MaybeUninit<keyloom_prompt>>,
) -> keyloom_status {
    ask(input, |input| {
        let (prompt, action) = (need(prompt, "prompt")?, input.action(action)?);
        let (mapper, class) = (input.players.get(player)?, class(device_class)?);
        // Games ask every frame, and making a prompt allocates.
        let (key, version) = ((player, action, class), mapper.prompt_version());
        let made = match input.prompts.get(&key) {
            Some(&(known, made)) if known == version => made,
            _ => class
                .map_or_else(|| mapper.prompt(action), |class| mapper.prompt_on(action, class))
                .map(|made| keyloom_prompt::new(&made, &mut input.texts)),
        };
        input.prompts.insert(key, (version, made));
        Ok(made.map(|made| prompt.write(made)).is_some())
    })
}

impl keyloom_prompt {
    pub(crate) fn new(prompt: &Prompt, texts: &mut Texts) -> keyloom_prompt {
        let pieces = prompt.pieces.iter();
        let glyphs: Vec<_> = pieces.map(|p| p.glyph.as_deref().unwrap_or(&p.text)).collect();
        keyloom_prompt {
            text: texts.name(&prompt.text),
            verb: texts.name(prompt.verb.unwrap_or_default()),
            glyphs: texts.name(glyphs.join(" ")),
        }
    }
}

/// The class that a constant names, or `None` for the one in use.
pub(crate) fn class(constant: u32) -> Result<Option<Class>> {
    choose("class of device", constant, &[None, Some(Class::Keyboard), Some(Class::Pad)])
}
