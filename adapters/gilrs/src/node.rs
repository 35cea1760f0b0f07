//! What gilrs does not say of a device: how its parts are numbered, and which one it is.

use gilrs::{Gamepad, ev::Code};
use std::path::PathBuf;
use std::{env, fs, ops::Range};

/// A part of a raw joystick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Button(u8),
    Axis(u8),
    Hat { hat: u8, vertical: bool },
}

/// What Linux says of a device. Elsewhere it is empty.
#[derive(Debug, Default)]
pub(crate) struct Node {
    /// Its folder in sysfs, which no later device reuses.
    folder: Option<PathBuf>,
    keys: Bitmap,
    axes: Bitmap,
}

impl Node {
    pub(crate) fn of(gamepad: &Gamepad) -> Node {
        let node = Node { folder: folder(gamepad), ..Node::default() };
        let bitmap = |file| Bitmap::parse(&node.read(file).unwrap_or_default());
        Node { keys: bitmap("capabilities/key"), axes: bitmap("capabilities/abs"), ..node }
    }

    fn read(&self, file: &str) -> Option<String> {
        let text = fs::read_to_string(self.folder.as_ref()?.join("device").join(file)).ok()?;
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Its serial number or Bluetooth address, or else the port that it is in.
    pub(crate) fn serial(&self) -> Option<String> {
        self.read("uniq").or_else(|| self.read("phys"))
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| !folder.exists())
    }

    pub(crate) fn part(&self, code: Code) -> Option<Part> {
        self.part_on(env::consts::OS, code.into_u32())
    }

    fn part_on(&self, system: &str, code: u32) -> Option<Part> {
        const FIRST_BUTTON: u32 = 0x120;
        const KEYS_END: u32 = 0x300;
        const HATS: Range<u32> = 0x10..0x18;
        let button = |number: u32| number.try_into().ok().map(Part::Button);
        let axis = |number: u32| number.try_into().ok().map(Part::Axis);
        let hat = |half: u32| {
            Some(Part::Hat { hat: (half / 2).try_into().ok()?, vertical: half % 2 == 1 })
        };
        let (keys, axes) = (&self.keys, &self.axes);
        match (system, code >> 16, code & 0xffff) {
            // A kind and an index.
            ("windows", 0, index) => button(index),
            ("windows", 1, index) => axis(index),
            ("windows", 2, index) => hat(index),
            // A HID page and usage: buttons, desktop axes and hat, and simulation axes.
            ("macos", 9, usage @ 1..) => button(usage - 1),
            ("macos", 1, usage @ 0x30..=0x38) => axis(usage - 0x30),
            ("macos", 1, usage @ 0x39..=0x3a) => hat(usage - 0x39),
            ("macos", 2, usage @ 0xb6..=0xcc) => axis(usage - 0xb6 + 9),
            ("windows" | "macos", ..) => None,
            // An evdev type and code, counted in SDL's order so that profiles carry over.
            (_, 1, key @ FIRST_BUTTON..) => button(keys.count(FIRST_BUTTON..key)),
            (_, 1, key) => button(keys.count(FIRST_BUTTON..KEYS_END) + keys.count(0..key)),
            (_, 3, code) if HATS.contains(&code) => hat(code - HATS.start),
            (_, 3, code) => axis(axes.count(0..code.min(HATS.start)) + axes.count(HATS.end..code)),
            _ => None,
        }
    }
}

#[cfg(target_os = "linux")]
fn folder(gamepad: &Gamepad) -> Option<PathBuf> {
    let name = gilrs::LinuxGamepadExt::devpath(gamepad).file_name()?;
    PathBuf::from("/sys/class/input").join(name).canonicalize().ok()
}

#[cfg(not(target_os = "linux"))]
fn folder(_: &Gamepad) -> Option<PathBuf> {
    None
}

/// The codes that a device has. One that could not be read has them all.
#[derive(Debug, Default)]
struct Bitmap(Vec<usize>);

impl Bitmap {
    /// From words in hexadecimal, the highest first.
    fn parse(text: &str) -> Bitmap {
        let words = text.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16));
        Bitmap(words.collect::<Result<_, _>>().unwrap_or_default())
    }

    fn count(&self, codes: Range<u32>) -> u32 {
        let word = |code| self.0.get((code / usize::BITS) as usize).copied().unwrap_or(0);
        let has = |code| self.0.is_empty() || word(code) >> (code % usize::BITS) & 1 == 1;
        codes.map(|code| u32::from(has(code))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_codes_become_the_same_parts() {
        let node = Node::default();
        let hat_y = Part::Hat { hat: 0, vertical: true };
        for (system, codes) in [
            ("windows", [0x0_0002, 0x1_0001, 0x2_0001]),
            ("macos", [0x9_0003, 0x1_0031, 0x1_003a]),
            ("linux", [0x1_0122, 0x3_0001, 0x3_0011]),
        ] {
            let parts = codes.map(|code| node.part_on(system, code));
            assert_eq!(parts, [Part::Button(2), Part::Axis(1), hat_y].map(Some), "{system}");
            assert_eq!(node.part_on(system, u32::MAX), None, "{system}");
        }
    }
}
