//! A pad, with a line from each control to its labels.

use super::svg::{LINE, MARGIN, Svg, WIDTH};
use super::{Anchor, Labels};
use crate::Hardware;
use keyloom::{Control, Dir, PadButton, Plane};

/// A control, its centre from the middle of the pad, and its size.
type Shape = (Anchor, (f32, f32), (f32, f32));

const fn button(button: PadButton, at: (f32, f32), size: (f32, f32)) -> Shape {
    (Anchor::Button(Control::Pad(button)), at, size)
}

const FACE: (f32, f32) = (30.0, 30.0);

/// Each side's controls, in the order of their labels.
const SIDES: [&[Shape]; 2] = {
    use PadButton::*;
    [
        &[
            button(LeftTrigger, (-125.0, -132.0), (48.0, 24.0)),
            button(LeftShoulder, (-125.0, -105.0), (80.0, 18.0)),
            button(Select, (-34.0, -66.0), (36.0, 14.0)),
            (Anchor::Plane(Plane::Dpad), (-125.0, -10.0), (80.0, 26.0)),
            (Anchor::Plane(Plane::LeftStick), (-52.0, 52.0), (58.0, 58.0)),
            button(LeftThumb, (-52.0, 52.0), (24.0, 24.0)),
        ],
        &[
            button(RightTrigger, (125.0, -132.0), (48.0, 24.0)),
            button(RightShoulder, (125.0, -105.0), (80.0, 18.0)),
            button(Start, (34.0, -66.0), (36.0, 14.0)),
            button(North, (125.0, -44.0), FACE),
            button(East, (159.0, -10.0), FACE),
            button(West, (91.0, -10.0), FACE),
            button(South, (125.0, 24.0), FACE),
            (Anchor::Plane(Plane::RightStick), (52.0, 52.0), (58.0, 58.0)),
            button(RightThumb, (52.0, 52.0), (24.0, 24.0)),
        ],
    ]
};

/// Draws the usual pad controls that the device has, and takes their labels.
pub(super) fn draw(svg: &mut Svg, hardware: &Hardware, labels: &mut Labels) {
    let present = |&&(anchor, ..): &&Shape| match anchor {
        Anchor::Button(control) => hardware.has(control),
        Anchor::Plane(plane) => Dir::ALL.iter().any(|&dir| hardware.has(Control::Half(plane, dir))),
    };
    let sides = SIDES.map(|side| {
        Vec::from_iter(side.iter().filter(present).map(|&shape| (shape, labels.remove(&shape.0))))
    });
    if sides.iter().all(Vec::is_empty) {
        return;
    }
    let tall = |lines: usize| LINE * (lines + 1) as f32 + 12.0;
    let heights = sides.each_ref().map(|side| {
        side.iter().filter_map(|(_, labels)| labels.as_ref()).map(|l| tall(l.len())).sum::<f32>()
    });
    let shoulders = sides.iter().flatten().any(|((_, (_, y), _), _)| *y < -100.0);
    let height = heights[0].max(heights[1]).max(if shoulders { 300.0 } else { 220.0 });
    let (x, y) = (WIDTH / 2.0, height / 2.0 + if shoulders { 30.0 } else { 8.0 });
    svg.block("body", (x, y), (400.0, 188.0), 70.0, "");

    for ((side, used), sign) in sides.iter().zip(heights).zip([-1.0, 1.0]) {
        let (mut top, edge) = ((height - used) / 2.0 + LINE + 4.0, x + sign * 270.0);
        for ((anchor, (dx, dy), _), labels) in side {
            let Some(labels) = labels else { continue };
            svg.callout(
                edge,
                top,
                WIDTH / 2.0 - 270.0 - MARGIN,
                sign < 0.0,
                &anchor.name(),
                labels,
            );
            let (from, to) = ((x + dx, y + dy), (edge - sign * 6.0, top - 4.0));
            // West's line leaves between East and South.
            let west = *anchor == Anchor::Button(PadButton::West.into());
            let bend =
                if west { [(x + 125.0, from.1), (x + 147.0, from.1 + 22.0)] } else { [from; 2] };
            let clear = (x + sign * 205.0, bend[1].1);
            svg.path("lead", &[from, bend[0], bend[1], clear, (to.0 - sign * 14.0, to.1), to]);
            top += tall(labels.len());
        }
    }
    for ((anchor, (dx, dy), (w, h)), labels) in sides.iter().flatten() {
        let (class, at) = (if labels.is_some() { "used" } else { "idle" }, (x + dx, y + dy));
        let cross = *anchor == Anchor::Plane(Plane::Dpad);
        svg.block(class, at, (*w, *h), if cross { 4.0 } else { h / 2.0 }, &anchor.name());
        if cross {
            svg.block(class, at, (*h, *w), 4.0, &anchor.name());
        }
    }
    svg.down(height);
}
