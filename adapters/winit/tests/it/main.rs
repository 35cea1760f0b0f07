//! The adapter in a real window, and with events that only other hardware sends.

use keyloom::{Event, Plane};
use keyloom_winit::Adapter;
use winit::event::{DeviceId, MouseScrollDelta, TouchPhase, WindowEvent};

keyloom_rigs::desktop_tests!("winit_actions", notches: 2);

#[test]
fn a_touchpads_pixels_become_notches_at_any_density() {
    let (mut adapter, mut events) = (Adapter::new(), Vec::new());
    adapter.set_scale_factor(2.0);
    let delta = MouseScrollDelta::PixelDelta((-100.0, 25.0).into());
    let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
    adapter.window_event(&mut events, &WindowEvent::MouseWheel { device_id, delta, phase });
    assert_eq!(events[0].1, Event::moved(Plane::Wheel, 1.0, 0.25));
}
