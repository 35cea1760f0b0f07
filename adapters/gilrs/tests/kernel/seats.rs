use crate::pad::{Model, Pad};
use evdev::KeyCode;
use keyloom::{Button, Device, Map, Rumble, SeatEvent, Seats, Time};
use keyloom_gilrs::Adapter;
use keyloom_rigs::wait_until;
use std::ffi::CStr;

const STILL: [u16; 2] = [0, 0];
const STRONG: [u16; 2] = [u16::MAX, 0];
const HALF_WEAK: [u16; 2] = [0, u16::MAX / 2];

struct Couch {
    adapter: Adapter,
    seats: Seats,
    jump: Button,
}

impl Couch {
    fn new() -> Couch {
        let mut map = Map::new();
        let jump = map.add("game.jump", ["Pad.South"]).unwrap();
        Couch { adapter: Adapter::new().unwrap(), seats: Seats::new(map, 2), jump }
    }

    /// Runs frames until `done` gives something.
    #[track_caller]
    fn run<T>(&mut self, what: &str, mut done: impl FnMut(&mut Seats) -> Option<T>) -> T {
        wait_until(what, || {
            self.adapter.poll(&mut self.seats);
            self.seats.update(Time::now());
            self.adapter.feedback(&self.seats);
            done(&mut self.seats)
        })
    }

    #[track_caller]
    fn next_event(&mut self) -> SeatEvent {
        self.run("something to happen to a seat", Seats::next_seat_event)
    }

    fn join(&mut self, port: &CStr, player: usize) -> Pad {
        let pad = Model::xbox_360().plug_into(port);
        self.run("the pad", |seats| (seats.pads().len() > player).then_some(()));
        pad.key(KeyCode::BTN_START, true);
        assert_eq!(self.next_event(), SeatEvent::Joined(player, Device::pad(player as u16 + 1)));
        pad
    }

    #[track_caller]
    fn expect_motors(&mut self, pads: &[Pad; 2], motors: [[u16; 2]; 2]) {
        self.run("the motors", |_| (pads.each_ref().map(Pad::motors) == motors).then_some(()));
    }
}

fn long_rumble(strong: f32, weak: f32) -> Rumble {
    Rumble::new(strong, weak, Rumble::LONGEST)
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn identical_pads_return_in_the_other_order_and_rumble_reaches_the_right_one() {
    let mut couch = Couch::new();
    let pads = [couch.join(c"usb-1", 0), couch.join(c"usb-2", 1)];
    for (player, pad) in pads.into_iter().enumerate() {
        drop(pad);
        assert_eq!(couch.next_event(), SeatEvent::Lost(player, Device::pad(player as u16 + 1)));
    }

    // gilrs gives each the other's old number.
    let second = Model::xbox_360().plug_into(c"usb-2");
    assert_eq!(couch.next_event(), SeatEvent::Returned(1, Device::pad(1)));
    let first = Model::xbox_360().plug_into(c"usb-1");
    assert_eq!(couch.next_event(), SeatEvent::Returned(0, Device::pad(2)));
    second.key(KeyCode::BTN_SOUTH, true);
    let jump = couch.jump;
    couch.run("the second player's jump", |seats| seats[1].pressed(jump).then_some(()));
    assert!(!couch.seats[0].pressed(jump));

    let pads = [first, second];
    couch.seats[1].rumble(long_rumble(1.0, 0.0));
    couch.expect_motors(&pads, [STILL, STRONG]);
    couch.seats[0].rumble(long_rumble(0.0, 0.5));
    couch.seats[1].stop_all_rumble();
    couch.expect_motors(&pads, [HALF_WEAK, STILL]);
}

#[test]
#[ignore = "needs uinput: run scripts/test kernel"]
fn rumble_stops_when_it_expires_when_the_game_hangs_and_when_it_exits() {
    let mut couch = Couch::new();
    let pads = [couch.join(c"usb-1", 0), couch.join(c"usb-2", 1)];
    let still = || (pads[0].motors() == STILL).then_some(());

    couch.seats[0].rumble(Rumble::new(1.0, 0.0, Time::from_millis(3000)));
    couch.expect_motors(&pads, [STRONG, STILL]);
    couch.expect_motors(&pads, [STILL, STILL]);

    let started = Time::now();
    couch.seats[0].rumble(long_rumble(1.0, 0.0));
    couch.expect_motors(&pads, [STRONG, STILL]);
    wait_until("a game that runs no frames to stop shaking", still);

    couch.expect_motors(&pads, [STRONG, STILL]);
    drop(couch);
    wait_until("a dropped adapter to stop shaking", still);
    assert!(Time::now() - started < Rumble::LONGEST, "it only ran out");
}
