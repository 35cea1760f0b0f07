#include "sdl_input.h"

// When the focus came, until the first key after it. A key that is held then looks like a fresh
// press at its next repeat, sooner than any player reacts.
static Uint64 focused_at;
// An input method is using the keys.
static bool composing;

double sdl_input_now(void) {
    return (double)SDL_GetTicksNS() / 1e6;
}

static float axis_of(SDL_JoystickID pad, SDL_GamepadAxis axis) {
    return SDL_GetGamepadAxis(SDL_GetGamepadFromID(pad), axis) / 32767.0f;
}

// SDL moves one axis of a stick at a time, and Keyloom takes the pair.
static void translate_axis(keyloom_event *out, const SDL_GamepadAxisEvent *in) {
    float value = in->value / 32767.0f;
    out->type = KEYLOOM_EVENT_SET;
    out->pad = in->which;
    if (in->axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        out->control = KEYLOOM_PAD_LEFT_TRIGGER + in->axis - SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
        out->x = value;
    } else {
        float other = axis_of(in->which, (SDL_GamepadAxis)(in->axis ^ 1));
        out->control = KEYLOOM_PAD_LEFT_STICK + in->axis / 2;
        out->x = in->axis % 2 ? other : value;
        out->y = in->axis % 2 ? -value : -other;
    }
}

static uint32_t family_of(SDL_Gamepad *pad) {
    // Not by vendor, since other firms make these pads too.
    switch (SDL_GetGamepadType(pad)) {
    case SDL_GAMEPAD_TYPE_XBOX360:
    case SDL_GAMEPAD_TYPE_XBOXONE:
        return KEYLOOM_FAMILY_XBOX;
    case SDL_GAMEPAD_TYPE_PS3:
    case SDL_GAMEPAD_TYPE_PS4:
    case SDL_GAMEPAD_TYPE_PS5:
        return KEYLOOM_FAMILY_PLAYSTATION;
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return KEYLOOM_FAMILY_SWITCH;
    default:
        return KEYLOOM_FAMILY_GENERIC;
    }
}

static void translate_plug(keyloom_event *out, SDL_JoystickID id) {
    SDL_Gamepad *pad = SDL_OpenGamepad(id);
    const char *serial = SDL_GetGamepadSerial(pad);
    SDL_SetGamepadSensorEnabled(pad, SDL_SENSOR_GYRO, true);
    out->type = KEYLOOM_EVENT_PLUG;
    out->pad = id;
    out->family = family_of(pad);
    out->model = (Uint32)SDL_GetGamepadVendor(pad) << 16 | SDL_GetGamepadProduct(pad);
    out->serial = serial ? SDL_crc32(0, serial, SDL_strlen(serial)) : 0;
}

static void translate_press(keyloom_event *out, const SDL_KeyboardEvent *in) {
    bool held = focused_at && in->timestamp < focused_at + SDL_MS_TO_NS(100);
    focused_at = 0;
    // SDL does not report the end of a composition that the game cuts short.
    composing = composing && SDL_TextInputActive(SDL_GetWindowFromID(in->windowID));
    out->type = held || composing ? KEYLOOM_EVENT_WITHHELD : KEYLOOM_EVENT_DOWN;
    out->control = in->scancode;
    out->letter = SDL_GetKeyFromScancode(in->scancode, SDL_KMOD_NONE, false);
}

static void send_layout(keyloom_input *input, double time) {
    for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_NONUSBACKSLASH; key++) {
        keyloom_event event = {.time = time, .type = KEYLOOM_EVENT_LAYOUT, .control = (Uint32)key};
        event.letter = SDL_GetKeyFromScancode((SDL_Scancode)key, SDL_KMOD_NONE, false);
        keyloom_push(input, &event);
    }
}

void sdl_input_event(keyloom_input *input, const SDL_Event *event) {
    keyloom_event out = {.time = (double)event->common.timestamp / 1e6};
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        if (event->key.repeat) return;
        translate_press(&out, &event->key);
        break;
    case SDL_EVENT_KEY_UP:
        // SDL lets go of keys before it reports a lost focus, which must cancel what that would end.
        // Those releases have no hardware code.
        if (!event->key.raw && SDL_HasEvent(SDL_EVENT_WINDOW_FOCUS_LOST)) return;
        out.type = KEYLOOM_EVENT_UP;
        out.control = event->key.scancode;
        break;
    case SDL_EVENT_TEXT_EDITING:
    case SDL_EVENT_TEXT_INPUT:
        composing = event->type == SDL_EVENT_TEXT_EDITING && *event->edit.text;
        return;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        out.type = event->button.down ? KEYLOOM_EVENT_DOWN : KEYLOOM_EVENT_UP;
        out.control = KEYLOOM_MOUSE_LEFT + event->button.button - 1;
        break;
    case SDL_EVENT_MOUSE_MOTION:
        out.type = KEYLOOM_EVENT_POINTER;
        out.x = event->motion.x;
        out.y = event->motion.y;
        keyloom_push(input, &out);
        out.type = KEYLOOM_EVENT_MOVE;
        out.control = KEYLOOM_MOUSE_MOVE;
        out.x = event->motion.xrel;
        out.y = -event->motion.yrel;
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        out.type = KEYLOOM_EVENT_MOVE;
        out.control = KEYLOOM_MOUSE_WHEEL;
        out.x = event->wheel.x;
        out.y = event->wheel.y;
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        // Likewise, it lets go of a pad's buttons before it reports the pad gone.
        if (!SDL_GamepadConnected(SDL_GetGamepadFromID(event->gbutton.which))) return;
        out.type = event->gbutton.down ? KEYLOOM_EVENT_DOWN : KEYLOOM_EVENT_UP;
        out.control = KEYLOOM_PAD_SOUTH + event->gbutton.button;
        out.pad = event->gbutton.which;
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (!SDL_GamepadConnected(SDL_GetGamepadFromID(event->gaxis.which))) return;
        translate_axis(&out, &event->gaxis);
        break;
    case SDL_EVENT_GAMEPAD_SENSOR_UPDATE:
        if (event->gsensor.sensor != SDL_SENSOR_GYRO) return;
        // SDL gives radians a second, anticlockwise about the axes that point right and up.
        out.type = KEYLOOM_EVENT_RAW_GYRO;
        out.pad = event->gsensor.which;
        out.x = -event->gsensor.data[1] * 180 / SDL_PI_F;
        out.y = event->gsensor.data[0] * 180 / SDL_PI_F;
        break;
    case SDL_EVENT_GAMEPAD_ADDED:
        translate_plug(&out, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which));
        out.type = KEYLOOM_EVENT_UNPLUG;
        out.pad = event->gdevice.which;
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        composing = false;
        out.type = KEYLOOM_EVENT_BLUR;
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        focused_at = event->common.timestamp;
        out.type = KEYLOOM_EVENT_FOCUS;
        send_layout(input, out.time);
        break;
    case SDL_EVENT_KEYMAP_CHANGED:
        send_layout(input, out.time);
        return;
    default:
        return;
    }
    if (keyloom_push(input, &out) < 0) SDL_Log("%s", keyloom_error(input));
}

void sdl_input_feedback(keyloom_input *input) {
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    for (SDL_JoystickID *id = ids; id && *id; id++) {
        SDL_Gamepad *pad = SDL_GetGamepadFromID(*id);
        keyloom_pad_output out;
        if (!pad || keyloom_get_pad_output(input, *id, &out) < 0) continue;
        // SDL passes on only what has changed.
        SDL_RumbleGamepad(pad, (Uint16)(out.strong * 65535), (Uint16)(out.weak * 65535),
                          (Uint32)SDL_min(out.lasts + 1, 100));
        if (out.light != KEYLOOM_NO_COLOUR)
            SDL_SetGamepadLED(pad, (Uint8)(out.light >> 16), (Uint8)(out.light >> 8), (Uint8)out.light);
    }
    SDL_free(ids);
}
