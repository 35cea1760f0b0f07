//! From a mapper's actions to frames.

use super::{Frame, FrameFormat, Lane};
use crate::combo::Heading;
use crate::mapper::output::Output;
use crate::{ActionId, Change, Mapper};
use alloc::vec::Vec;

/// Makes a local player's [`Frame`]s. It lives outside the simulation, and is never rolled back.
#[derive(Clone, Debug)]
pub struct FramePacker {
    /// Each with the mapper's count of its edges at the last frame.
    buttons: Vec<(ActionId, u32)>,
    lanes: Vec<(Lane, Heading)>,
    /// How many of the mapper's events it has seen.
    cursor: u64,
    last: Frame,
}

impl FramePacker {
    /// A packer for what happens in `mapper` from now on. What is down now counts as a press.
    ///
    /// The mapper's actions must be those of the format's map, in the same order. Make a new packer
    /// for each match, as you make new [`FrameReader`](super::FrameReader)s.
    pub fn new(format: &FrameFormat, mapper: &Mapper) -> FramePacker {
        let out = mapper.output();
        FramePacker {
            buttons: format.buttons.iter().map(|&id| (id, edges(out, id).0 & !1)).collect(),
            lanes: format.lanes.iter().map(|&lane| (lane, Heading::default())).collect(),
            cursor: out.count(),
            last: Frame::default(),
        }
    }

    /// The frame for all that has taken effect in `mapper` since the last.
    ///
    /// It keeps up to seven taps of each button, and one direction of each vector besides the one
    /// that it ends in. If a frame is never used, the next still holds its taps, up to that limit.
    pub fn pack(&mut self, mapper: &Mapper) -> Frame {
        let out = mapper.output();
        let mut frame = Frame { edges: [0; 8], cancelled: [0; 2], ..self.last };
        for (n, (action, sent)) in self.buttons.iter_mut().enumerate() {
            let (total, cancelled) = edges(out, *action);
            let new = total.wrapping_sub(core::mem::replace(sent, total));
            // Dropping whole taps leaves the button's state true.
            let new = new.min(14 + new % 2) as u8;
            frame.edges[n / 2] |= ((self.last.edges(n) + new) & 15) << (n % 2 * 4);
            frame.cancelled[n / 8] |= u8::from(cancelled) << (n % 8);
        }

        let unseen = out.log.get(self.cursor.saturating_sub(out.dropped) as usize..);
        for (lane, heading) in &mut self.lanes {
            let (mut passed, mut turns) = (None, 0);
            let own = unseen.unwrap_or_default().iter().filter(|event| event.action == lane.action);
            for event in own.filter(|_| lane.is_vector) {
                let Change::Value(value) = event.change else { continue };
                frame.set_value(*lane, value);
                let to = heading.toward(frame.value(*lane));
                if to != *heading {
                    (passed, turns, *heading) = (heading.sector, turns + 1, to);
                }
            }
            if turns > 1 {
                let detour = &mut frame.detours[lane.stick()];
                *detour = (*detour & 0xf0).wrapping_add(0x10) | passed.unwrap_or(8);
            }
            let track = out.live().tracks.get(lane.action.index());
            frame.set_value(*lane, track.map(|track| track.value).unwrap_or_default());
            if self.last.value(*lane) != frame.value(*lane) && turns == 0 && lane.is_vector {
                // It moved before this packer was made, or before the oldest event that is kept.
                *heading = heading.toward(frame.value(*lane));
            }
        }
        (self.cursor, self.last) = (out.count(), frame);
        frame
    }
}

/// How many times a button has gone down or up, and whether the last was a cancel.
#[inline]
fn edges(out: &Output, button: ActionId) -> (u32, bool) {
    out.live().tallies.get(button.index()).map_or((0, false), |tally| {
        (tally.counts.presses.wrapping_mul(2).wrapping_sub(tally.down.into()), tally.cancelled)
    })
}
