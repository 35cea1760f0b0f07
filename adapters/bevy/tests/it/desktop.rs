use keyloom_rigs::Desktop;

// `check_ui` is left out: here the UI takes input by the frame, and xdotool cannot aim at one.
keyloom_rigs::desktop_tests! {
    window_keys: Desktop::start("bevy_actions").check_keys(),
    window_mouse: Desktop::start("bevy_actions").check_mouse(2),
    window_focus: Desktop::start("bevy_actions").check_focus(),
    window_french: Desktop::check_french("bevy_actions"),
}
