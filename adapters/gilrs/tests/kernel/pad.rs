//! Virtual devices, made through uinput.

use evdev::uinput::VirtualDevice;
use evdev::{
    AbsInfo, AbsoluteAxisCode as Abs, AbsoluteAxisEvent, AttributeSet, BusType, EventSummary,
    FFEffectCode, FFEffectKind, InputEvent, InputId, KeyCode, KeyEvent, UInputCode, UinputAbsSetup,
};
use std::ffi::CStr;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::{fs, thread, time::Duration};

/// An axis, with its least, greatest and first values.
pub type Axis = (Abs, i32, i32, i32);

pub const HAT: [Axis; 2] = [(Abs::ABS_HAT0X, -1, 1, 0), (Abs::ABS_HAT0Y, -1, 1, 0)];

pub struct Model {
    /// Vendor, product and version.
    pub id: [u16; 3],
    pub keys: Vec<u16>,
    pub axes: Vec<Axis>,
}

impl Model {
    pub fn xbox_360() -> Model {
        let sticks =
            [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY].map(|axis| (axis, -32767, 32767, 0));
        let triggers = [Abs::ABS_Z, Abs::ABS_RZ].map(|axis| (axis, 0, 255, 0));
        Model {
            id: [0x045e, 0x028e, 0x0114],
            keys: vec![0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e],
            axes: [&sticks[..], &triggers, &HAT].concat(),
        }
    }

    pub fn plug_into(&self, port: &CStr) -> Pad {
        let [vendor, product, version] = self.id;
        let keys: AttributeSet<_> = self.keys.iter().map(|&key| KeyCode(key)).collect();
        // gilrs uses only the first, but wants them all.
        let effects = AttributeSet::from_iter([
            FFEffectCode::FF_RUMBLE,
            FFEffectCode::FF_SQUARE,
            FFEffectCode::FF_TRIANGLE,
            FFEffectCode::FF_SINE,
            FFEffectCode::FF_GAIN,
        ]);
        let mut builder = (VirtualDevice::builder().expect("/dev/uinput").name("Virtual pad"))
            .input_id(InputId::new(BusType::BUS_USB, vendor, product, version))
            .with_ff_effects_max(16);
        builder = builder.with_keys(&keys).unwrap().with_ff(&effects).unwrap();
        set_port(port);
        for &(axis, least, greatest, first) in &self.axes {
            let setup = UinputAbsSetup::new(axis, AbsInfo::new(first, least, greatest, 0, 0, 0));
            builder = builder.with_absolute_axis(&setup).unwrap();
        }
        Pad::serve(builder.build().unwrap())
    }
}

/// Names the port of the one device that is being built. The `evdev` crate's `with_phys` has the
/// wrong request number, and its builder keeps the descriptor to itself.
#[allow(unsafe_code)]
fn set_port(port: &CStr) {
    let set_phys = libc::_IOW::<*const libc::c_char>(b'U'.into(), 108);
    let is_uinput = |fd: &i32| {
        fs::read_link(format!("/proc/self/fd/{fd}")).is_ok_and(|to| to == *"/dev/uinput")
    };
    // SAFETY: the request reads a C string. Devices that are already built refuse it.
    let accepts = |fd| unsafe { libc::ioctl(fd, set_phys, port.as_ptr()) } == 0;
    assert!((0..256).filter(is_uinput).any(accepts));
}

struct Hardware {
    /// `None` once unplugged.
    device: Option<VirtualDevice>,
    motors: [u16; 2],
}

/// A device that is plugged in until it is dropped.
pub struct Pad(Arc<Mutex<Hardware>>);

impl Pad {
    /// Whoever uploads a rumble effect waits until the device answers, so a thread does that.
    fn serve(device: VirtualDevice) -> Pad {
        // The standard library's one safe way to make a descriptor non-blocking.
        UnixStream::from(device.as_fd().try_clone_to_owned().unwrap())
            .set_nonblocking(true)
            .unwrap();
        let hardware = Arc::new(Mutex::new(Hardware { device: Some(device), motors: [0; 2] }));
        let shared = hardware.clone();
        thread::spawn(move || {
            while shared.lock().unwrap().answer().is_some() {
                thread::sleep(Duration::from_millis(5));
            }
        });
        Pad(hardware)
    }

    pub fn key(&self, key: KeyCode, down: bool) {
        self.emit(*KeyEvent::new(key, down.into()));
    }

    pub fn axis(&self, axis: Abs, value: i32) {
        self.emit(*AbsoluteAxisEvent::new(axis, value));
    }

    /// The strong and the weak motor's speeds.
    pub fn motors(&self) -> [u16; 2] {
        self.0.lock().unwrap().motors
    }

    fn emit(&self, event: InputEvent) {
        self.0.lock().unwrap().device.as_mut().unwrap().emit(&[event]).unwrap();
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        self.0.lock().unwrap().device = None;
    }
}

impl Hardware {
    fn answer(&mut self) -> Option<()> {
        let device = self.device.as_mut()?;
        let requests: Vec<_> = device.fetch_events().into_iter().flatten().collect();
        for request in requests {
            match request.destructure() {
                EventSummary::UInput(request, UInputCode::UI_FF_UPLOAD, _) => {
                    let effect = device.process_ff_upload(request).unwrap().effect();
                    if let FFEffectKind::Rumble { strong_magnitude, weak_magnitude } = effect.kind {
                        self.motors = [strong_magnitude, weak_magnitude];
                    }
                }
                EventSummary::UInput(request, UInputCode::UI_FF_ERASE, _) => {
                    device.process_ff_erase(request).unwrap();
                }
                _ => {}
            }
        }
        Some(())
    }
}
