// The example's sdl_input.c, with one of SDL's virtual pads.

#include "../example/sdl_input.h"
#include "check.h"

static keyloom_input *input;
static Uint16 strong;
static Uint32 light;

static bool SDLCALL on_rumble(void *unused, Uint16 low, Uint16 high) {
    (void)unused, (void)high;
    strong = low;
    return true;
}

static bool SDLCALL on_light(void *unused, Uint8 red, Uint8 green, Uint8 blue) {
    (void)unused;
    light = (Uint32)(red << 16 | green << 8 | blue);
    return true;
}

static void frame(void) {
    SDL_PumpEvents();
    for (SDL_Event event; SDL_WaitEventTimeout(&event, 1);) sdl_input_event(input, &event);
    OK(keyloom_update(input, sdl_input_now()));
    sdl_input_feedback(input);
}

int main(void) {
    keyloom_action jump, move;
    keyloom_prompt prompt;
    keyloom_button_state button;
    input = keyloom_create(KEYLOOM_VERSION);
    OK(keyloom_load_map(input, "[context.game.actions]\njump = 'Pad.South'\n"
                               "move = { kind = 'vector', bind = 'Pad.LeftStick' }"));
    OK(keyloom_find_action(input, "game.jump", &jump));
    OK(keyloom_find_action(input, "game.move", &move));

    CHECK(SDL_Init(SDL_INIT_GAMEPAD));
    SDL_VirtualJoystickDesc kind;
    SDL_INIT_INTERFACE(&kind);
    kind.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    kind.vendor_id = 0x054c, kind.product_id = 0x0ce6;
    kind.naxes = 6, kind.nbuttons = 15;
    kind.Rumble = on_rumble, kind.SetLED = on_light;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&kind);
    SDL_Joystick *pad = SDL_OpenJoystick(id);
    CHECK(pad);
    frame();

    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    frame();
    CHECK(poll_one(input, 0, jump).just_pressed && poll_one(input, 0, move).value.y == 1);
    OK(keyloom_get_prompt(input, 0, jump, KEYLOOM_CLASS_IN_USE, &prompt));
    CHECK(strcmp(prompt.text, "Cross") == 0);

    OK(keyloom_start_rumble(input, 0, &(keyloom_rumble){.strong = 1, .length = 60000}, NULL));
    OK(keyloom_set_light(input, 0, 0xff8001));
    frame();
    CHECK(strong == 65535 && light == 0xff8001);

    SDL_DetachVirtualJoystick(id);
    frame();
    OK(keyloom_get_button(input, 0, jump, &button));
    CHECK(button.cancels == 1 && button.releases == 0);
    SDL_Quit();
    keyloom_destroy(input);
    return 0;
}
