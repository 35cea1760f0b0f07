//! A game on headless SDL, and virtual pads to plug into it.
#![allow(unsafe_code)]

use keyloom::{Map, Mapper, Time};
use keyloom_sdl3::Adapter;
use sdl3::event::Event;
use sdl3::joystick::Joystick;
use sdl3::sys::{joystick::*, sensor::SDL_SENSOR_GYRO};
use sdl3::video::Window;
use sdl3::{EventPump, Sdl};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub const XBOX: [u16; 2] = [0x045e, 0x028e];
pub const PLAYSTATION: [u16; 2] = [0x054c, 0x0ce6];
pub const SWITCH: [u16; 2] = [0x057e, 0x2009];
/// Ids that plug in as a raw joystick.
pub const WHEEL: [u16; 2] = [0x1234, 0x0001];

pub struct Game {
    pub adapter: Adapter,
    pub input: Mapper,
    pump: EventPump,
    sdl: Sdl,
    /// A process has one SDL.
    _turn: MutexGuard<'static, ()>,
}

impl Game {
    pub fn new(actions: &str) -> Game {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let sdl = sdl3::init().unwrap();
        let mut adapter = Adapter::new(&sdl).unwrap();
        // Whatever real pads this machine has.
        let real: Vec<_> = adapter.pads().map(|pad| pad.id).collect();
        adapter.ignore(move |pad| real.contains(&pad.id));
        let input =
            Mapper::new(Map::from_toml(&format!("[context.game.actions]\n{actions}")).unwrap());
        Game { adapter, input, pump: sdl.event_pump().unwrap(), sdl, _turn }
    }

    /// Lets SDL notice what the pads did, without reading its events.
    pub fn pump(&mut self) {
        self.pump.pump_events();
    }

    /// A window that needs no display.
    pub fn window(&self) -> Window {
        sdl3::hint::set_with_priority("SDL_VIDEO_DRIVER", "dummy", &sdl3::hint::Hint::Override);
        self.sdl.video().unwrap().window("Test", 64, 64).build().unwrap()
    }

    /// Has the pad's gyro report these degrees a second, stamped `millis` however busy the machine is.
    pub fn read_gyro(&mut self, pad: &Pad, millis: u64, rates: [f32; 3]) {
        pad.gyro(rates.map(f32::to_radians));
        self.pump();
        while let Some(mut event) = self.pump.wait_event_timeout_ms(1) {
            if let Event::GamepadSensorUpdated { timestamp, .. } = &mut event {
                *timestamp = millis * 1_000_000;
            }
            self.adapter.event(&mut self.input, &event);
        }
    }

    /// Runs a frame, and gives its action events.
    pub fn frame(&mut self) -> Vec<String> {
        self.pump();
        while let Some(event) = self.pump.wait_event_timeout_ms(1) {
            self.adapter.event(&mut self.input, &event);
        }
        self.adapter.update(&mut self.input);
        let events: Vec<_> = std::iter::from_fn(|| self.input.next_event(Time::now())).collect();
        self.adapter.feedback(&self.input);
        events
            .iter()
            .map(|event| format!("{} {}", self.input.map()[event.action].name, event.change))
            .collect()
    }

    /// A pad whose axes start at `axes`.
    pub fn plug_with(&mut self, ids: [u16; 2], axes: [i16; 6]) -> Pad {
        let outputs = Box::<Outputs>::default();
        let gyro = SDL_VirtualJoystickSensorDesc { r#type: SDL_SENSOR_GYRO, rate: 250.0 };
        let kind = if ids == WHEEL { SDL_JOYSTICK_TYPE_WHEEL } else { SDL_JOYSTICK_TYPE_GAMEPAD };
        let description = SDL_VirtualJoystickDesc {
            r#type: kind.0 as u16,
            vendor_id: ids[0],
            product_id: ids[1],
            naxes: 6,
            nbuttons: 15,
            nhats: (ids == WHEEL).into(),
            nsensors: 1,
            sensors: &gyro,
            userdata: std::ptr::from_ref(&*outputs).cast_mut().cast(),
            Rumble: Some(on_rumble),
            SetLED: Some(on_light),
            ..SDL_VirtualJoystickDesc::new()
        };
        // SAFETY: SDL copies the description, and the pad detaches before its outputs are freed.
        let id = unsafe { SDL_AttachVirtualJoystick(&description) };
        let pad = Pad { joystick: self.sdl.joystick().unwrap().open(id.into()).unwrap(), outputs };
        (0..).zip(axes).for_each(|(axis, value)| pad.axis(axis, value));
        assert_eq!(self.frame(), [""; 0]);
        pad
    }

    /// A gamepad at rest.
    pub fn plug(&mut self, ids: [u16; 2]) -> Pad {
        self.plug_with(ids, [0, 0, 0, 0, i16::MIN, i16::MIN])
    }
}

#[derive(Default)]
pub struct Outputs {
    pub motors: Cell<[u16; 2]>,
    pub light: Cell<[u8; 3]>,
}

unsafe extern "C" fn on_rumble(outputs: *mut c_void, strong: u16, weak: u16) -> bool {
    // SAFETY: this is the pointer in the pad's description.
    unsafe { &*outputs.cast::<Outputs>() }.motors.set([strong, weak]);
    true
}

unsafe extern "C" fn on_light(outputs: *mut c_void, red: u8, green: u8, blue: u8) -> bool {
    // SAFETY: as above.
    unsafe { &*outputs.cast::<Outputs>() }.light.set([red, green, blue]);
    true
}

/// A device that is plugged in until it is dropped.
pub struct Pad {
    pub joystick: Joystick,
    pub outputs: Box<Outputs>,
}

impl Pad {
    pub fn button(&self, button: u32, down: bool) {
        self.joystick.set_virtual_button(button, down).unwrap();
    }

    pub fn axis(&self, axis: u32, value: i16) {
        self.joystick.set_virtual_axis(axis, value).unwrap();
    }

    fn gyro(&self, rates: [f32; 3]) {
        let stick = self.joystick.raw();
        // SAFETY: the joystick is open, and there are three rates.
        assert!(unsafe {
            SDL_SendJoystickVirtualSensorData(stick, SDL_SENSOR_GYRO, 0, rates.as_ptr(), 3)
        });
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        // SAFETY: SDL checks the id.
        unsafe { SDL_DetachVirtualJoystick(self.joystick.id().into()) };
    }
}
