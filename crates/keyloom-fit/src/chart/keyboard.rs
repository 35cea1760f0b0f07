//! A keyboard, with labels on its keys.

use super::svg::{MARGIN, Svg, WIDTH, wrap};
use super::{Anchor, Labels};
use crate::Hardware;
use keyloom::{Control, Layout};

/// Each key with its width in quarters, where that is not 4. `_` is a gap.
const ROWS: [&str; 7] = [
    "Esc _:4 F1 F2 F3 F4 _:2 F5 F6 F7 F8 _:2 F9 F10 F11 F12",
    "Backquote 1 2 3 4 5 6 7 8 9 0 Minus Equal Backspace:8",
    "Tab:6 Q W E R T Y U I O P BracketLeft BracketRight Backslash:6",
    "CapsLock:7 A S D F G H J K L Semicolon Quote Enter:9",
    "ShiftLeft:9 Z X C V B N M Comma Period Slash ShiftRight:11",
    "ControlLeft:7 AltLeft:7 Space:22 AltRight:6 ControlRight:6 _:4 Up",
    "Insert Delete Home End PageUp:5 PageDown:5 _:22 Left Down Right",
];
const QUARTER: f32 = (WIDTH - 2.0 * MARGIN) / 60.0;
const HEIGHT: f32 = 62.0;

/// Draws a keyboard if the device is one, and takes each label that fits on its key.
pub(super) fn draw(svg: &mut Svg, hardware: &Hardware, labels: &mut Labels, layout: &Layout) {
    if hardware.controls().filter(|control| control.is_key()).count() < 20 {
        return;
    }
    svg.down(12.0);
    for row in ROWS {
        let mut left = MARGIN;
        for key in row.split(' ') {
            let (name, quarters) = key.split_once(':').unwrap_or((key, "4"));
            let width = QUARTER * quarters.parse().unwrap_or(4.0);
            if let Some(control) = name.parse().ok().filter(|&control| hardware.has(control)) {
                draw_key(svg, control, (left, width), labels, layout);
            }
            left += width;
        }
        svg.down(HEIGHT);
    }
}

fn draw_key(
    svg: &mut Svg,
    key: Control,
    (left, width): (f32, f32),
    labels: &mut Labels,
    layout: &Layout,
) {
    let (anchor, middle) = (Anchor::Button(key), left + width / 2.0);
    let labels = labels.entry(anchor).or_default();
    let tip = Vec::from_iter(labels.iter().map(|label| &label.text[..])).join(", ");
    let class = if labels.is_empty() { "idle" } else { "used" };
    svg.block(class, (middle, HEIGHT / 2.0), (width - 4.0, HEIGHT - 4.0), 6.0, &tip);
    let letter = if let Control::Key(key) = key { layout.letter(key) } else { None };
    let cap = letter.map_or(anchor.name(), |letter| letter.to_uppercase().to_string());
    svg.text(left + 7.0, 16.0, "cap", &cap);

    let room = ((width - 8.0) / 5.8) as usize;
    let plain = labels.first().filter(|label| label.how.is_empty());
    let lines = wrap(plain.iter().flat_map(|label| label.text.split(' ')), " ", room);
    if (1..=3).contains(&lines.len()) && lines.iter().all(|line| line.chars().count() <= room) {
        for (n, line) in lines.iter().enumerate() {
            svg.text(middle, 47.0 + 12.0 * n as f32 - 6.0 * lines.len() as f32, "small", line);
        }
        labels.remove(0);
    } else if !labels.is_empty() {
        svg.text(middle, 41.0, "small", "…");
    }
}
