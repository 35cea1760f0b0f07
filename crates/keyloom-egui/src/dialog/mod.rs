//! The Controls dialog. [`Rebinder`] has the logic of rebinding; here are its pages and its cursor.
//!
//! Input goes `nav` → `cursor` → `commands` → the rebinder, and `pages` and `cards` turn the
//! rebinder into rows, which `sheet` draws.

mod cards;
mod commands;
mod cursor;
mod fit;
mod nav;
mod pages;
mod row;
mod sheet;
mod stick;

use crate::words::Words;
use cards::Asking;
use cursor::Cursor;
use keyloom::profile::Layer;
use keyloom::{Event, Input, Mapper, MouseButton, Profiles, Rebinder, Seats, Time};
use keyloom_fit::Hardware;
use keyloom_fit::screen::ScreenKeyboard;
use nav::Nav;
use pages::{Entry, Page};

/// The keys that are down when the focus returns are reported within this time of it.
const REFOCUS: Time = Time::from_millis(100);

/// A game's whole Controls screen. It can be worked with a mouse, a keyboard or a pad alone.
///
/// ```
/// # use keyloom::{Button, Mapper, Profiles, Time};
/// # use keyloom_egui::ControlsDialog;
/// # fn frame(egui: &egui::Context, input: &mut Mapper, profiles: &mut Profiles, controls: Button) {
/// let mut dialog = ControlsDialog::new();
///
/// // Each frame:
/// input.update(Time::now());
/// if input.just_pressed(controls) {
///     dialog.open(input, profiles);
/// }
/// dialog.show(egui, input, profiles);
/// # }
/// ```
///
/// The mapper is suspended while it is open. Go on giving it every event, whether or not egui wants
/// it: the dialog reads keys and pads from there.
#[derive(Default)]
pub struct ControlsDialog {
    hardware: Option<Hardware>,
    hides_fitting: bool,
    session: Option<Box<Session>>,
    /// Changes were applied since `show` last said so.
    applied: bool,
}

/// The dialog from when it opens until it closes.
struct Session {
    rebinder: Rebinder,
    seat: Option<usize>,
    nav: Nav,
    words: Words,
    /// How many of the game's inputs it has followed.
    followed: u64,
    was_suspended: bool,
    /// Until then, a withheld key is one that was down when the focus came back.
    refocused_until: Time,

    page: Page,
    entries: Vec<Entry>,
    cursor: Cursor,
    /// Where the cursor was in the list, while another page is over it.
    list_cursor: Cursor,
    scroll: f32,
    scroll_to_cursor: bool,

    search: String,
    keyboard: ScreenKeyboard,
    /// What can be fitted to.
    devices: Vec<Hardware>,
    has_popup: bool,
    has_roles: bool,
    trying_stick: bool,
    asking: Option<Asking>,
    /// The cursor on a card.
    answer: usize,
    pointer_on_cancel: bool,
    error: Option<String>,
    /// Saving failed, so Apply can be tried again.
    unsaved: bool,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Apply,
    Discard,
}

impl ControlsDialog {
    /// A closed dialog.
    pub fn new() -> ControlsDialog {
        ControlsDialog::default()
    }

    /// Names the device that the game runs on, and says that the game shows its
    /// [`Popup`](keyloom_fit::Popup). Without this, "Fit to this device" offers the built-in devices.
    pub fn set_hardware(&mut self, hardware: Hardware) {
        self.hardware = Some(hardware);
    }

    /// Says whether it has the button "Fit to this device". Default: yes.
    pub fn set_fitting(&mut self, fitting: bool) {
        self.hides_fitting = !fitting;
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.session.is_some()
    }

    /// Opens it on a draft of these profiles, unless it is open already.
    pub fn open(&mut self, input: &mut Mapper, profiles: &Profiles) {
        if !self.is_open() {
            self.start(Rebinder::new(profiles, input), input, None);
        }
    }

    /// The same for one of several players. Its title names them, and it refuses the keys of those
    /// who share their keyboard.
    ///
    /// There is one screen, so it stays shut while only others are suspended, as by their dialog.
    pub fn open_for_seat(&mut self, seats: &mut Seats, player: usize, profiles: &Profiles) {
        let Some(own) = seats.get(player) else { return };
        let taken = !own.is_suspended() && seats.players().any(|(_, it)| it.is_suspended());
        if !self.is_open() && !taken {
            let rebinder = Rebinder::for_seat(profiles, seats, player);
            self.start(rebinder, &mut seats[player], Some(player));
        }
    }

    fn start(&mut self, rebinder: Rebinder, input: &mut Mapper, seat: Option<usize>) {
        let mut session = Session::new(rebinder, input, self.hardware.clone());
        if self.hides_fitting {
            session.devices.clear();
        }
        self.session = Some(Box::new(Session { seat, ..session }));
        input.set_suspended(true);
    }

    /// Closes it, and drops what was not applied. Do this before dropping an open dialog, or the
    /// mapper stays suspended.
    pub fn close(&mut self, input: &mut Mapper) {
        if let Some(session) = self.session.take() {
            // The press that closed it must not go on to work the game.
            input.withhold_held();
            input.set_suspended(session.was_suspended);
        }
    }

    /// Follows the input of the mapper's last update. [`show`](Self::show) does this too, so only
    /// a game that updates more often than it draws needs it.
    pub fn update(&mut self, input: &mut Mapper, profiles: &mut Profiles) {
        let Some(session) = &mut self.session else { return };
        let followed = std::mem::replace(&mut session.followed, input.device_event_count());
        for resolved in input.device_events_since(followed) {
            session.hear(resolved.time, Some(resolved.event));
        }
        session.hear(input.now(), None);
        self.end(input, profiles);
    }

    /// Draws it over everything else, if it is open. True when the player has applied changes, which
    /// are then in `profiles`, in force in `input`, and saved.
    pub fn show(
        &mut self,
        egui: &egui::Context,
        input: &mut Mapper,
        profiles: &mut Profiles,
    ) -> bool {
        if let Some(session) = &mut self.session {
            session.words = Words::of(egui);
        }
        self.update(input, profiles);
        if let Some(session) = &mut self.session {
            session.show(egui, input);
            // A pad's input does not wake egui.
            egui.request_repaint();
        }
        self.end(input, profiles);
        std::mem::take(&mut self.applied)
    }

    fn end(&mut self, input: &mut Mapper, profiles: &mut Profiles) {
        let Some(session) = &mut self.session else { return };
        let Some(ending) = session.ending.take() else { return };
        if ending == Ending::Apply {
            self.applied = true;
            if let Err(error) = session.rebinder.apply(profiles, input) {
                session.unsaved = true;
                // Applying made the rebinder's rows anew.
                session.turn_to(Page::List, session.rebinder.layer());
                return session.fail(crate::words::NOT_SAVED, &error);
            }
        }
        self.close(input);
    }
}

impl std::fmt::Debug for ControlsDialog {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("ControlsDialog").field("open", &self.is_open()).finish_non_exhaustive()
    }
}

impl Session {
    fn new(rebinder: Rebinder, input: &Mapper, hardware: Option<Hardware>) -> Session {
        let builtin = |name| Hardware::builtin(name).expect("it is built in");
        let has_roles = rebinder.map().actions().any(|(_, it)| it.role.is_some() && !it.hidden);
        let mut session = Session {
            rebinder,
            seat: None,
            nav: Nav::new(input),
            words: Words::default(),
            followed: input.device_event_count(),
            was_suspended: input.is_suspended(),
            refocused_until: Time::ZERO,
            page: Page::List,
            entries: Vec::new(),
            cursor: Cursor::TOP,
            list_cursor: Cursor::TOP,
            scroll: 0.0,
            scroll_to_cursor: false,
            search: String::new(),
            keyboard: ScreenKeyboard::new(&hardware.clone().unwrap_or_else(|| builtin("pad"))),
            has_popup: hardware.is_some(),
            has_roles,
            devices: hardware
                .map_or_else(|| Hardware::builtin_names().map(builtin).collect(), |it| vec![it]),
            trying_stick: false,
            asking: None,
            answer: 0,
            pointer_on_cancel: false,
            error: None,
            unsaved: false,
            ending: None,
        };
        session.turn_to(Page::List, Layer::Player);
        session
    }

    /// Takes events one at a time, so that a press just after the one that starts a capture is
    /// captured, even in the same frame. Captures and the on-screen keyboard run on `nav`'s mapper.
    fn hear(&mut self, time: Time, event: Option<Event>) {
        if let Some(mut event) = event {
            match event.input {
                Input::Down(control, _) | Input::Withheld(control)
                    if control == MouseButton::Left.into() && self.pointer_on_cancel =>
                {
                    self.rebinder.cancel(&mut self.nav.input);
                }
                Input::Focus(true) => self.refocused_until = time + REFOCUS,
                Input::Withheld(control) if control.is_key() && time < self.refocused_until => {}
                // The game withheld it because egui wanted it, and here egui is this dialog.
                Input::Withheld(control) => event.input = Input::Down(control, None),
                _ => {}
            }
            self.nav.input.push(time, event);
        }
        while let Some(step) = self.nav.next_step(time) {
            if self.ending.is_none() {
                self.step(step);
            }
        }
        self.nav.input.update(time);
        if !self.keyboard.update(&mut self.nav.input).is_empty() {
            self.search = self.keyboard.text().into();
            self.search_again();
        }
        let outcome = self.rebinder.update(&mut self.nav.input);
        self.check(outcome);
    }
}
