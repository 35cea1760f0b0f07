// Each part of the interface, as a game uses it.
//
//   calls FOLDER        FOLDER is empty, and takes the profiles

#include "check.h"

#define SAME(a, b) CHECK(strcmp((a), (b)) == 0)
#define SAYS(words) CHECK(strstr(keyloom_error(input), (words)))
#define JUST(reader, action) poll_one(input, (reader), (action)).just_pressed

enum { KEY_C = 6, KEY_J = 13, KEY_Q = 20, KEY_W = 26, KEY_SPACE = 44 };

static const char MAP[] = "[context.game.actions]\n"
                          "jump = { bind = ['Space', 'Pad.South'], required = true }\n"
                          "duck = ['C', 'Pad.East']\n"
                          "open = 'Ctrl+W hold'\n"
                          "move = { kind = 'vector', bind = ['W/A/S/D', 'Pad.LeftStick'] }\n"
                          "flip = { combo = 'jump, jump' }\n"
                          "[context.menu]\n"
                          "priority = 1\n"
                          "modal = true\n"
                          "active = false\n"
                          "actions = { accept = 'Space' }\n";

static keyloom_input *input;
static keyloom_action jump, duck, open, move, flip, accept;
static keyloom_context game, menu;
static double now;
static const char *folder;

static void begin(void) {
    keyloom_destroy(input);
    input = keyloom_create(KEYLOOM_VERSION);
    now = 0;
    OK(keyloom_load_map(input, MAP));
    OK(keyloom_find_action(input, "game.jump", &jump));
    OK(keyloom_find_action(input, "game.duck", &duck));
    OK(keyloom_find_action(input, "game.open", &open));
    OK(keyloom_find_action(input, "game.move", &move));
    OK(keyloom_find_action(input, "game.flip", &flip));
    OK(keyloom_find_action(input, "menu.accept", &accept));
    OK(keyloom_find_context(input, "game", &game));
    OK(keyloom_find_context(input, "menu", &menu));
}

static void push(keyloom_event event) {
    event.time = now;
    OK(keyloom_push(input, &event));
}

static void frame(void) {
    OK(keyloom_update(input, now += 16));
}

static void tap_on(uint32_t pad, keyloom_control control) {
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = control, .pad = pad});
    push((keyloom_event){.type = KEYLOOM_EVENT_UP, .control = control, .pad = pad});
    frame();
}

static void tap(keyloom_control control) {
    tap_on(0, control);
}

// Lets time pass with no update, and gives the last event in it, or zeros.
static keyloom_action_event pull(double length) {
    keyloom_action_event last = {0};
    now += length;
    while (keyloom_next_event(input, now, &last) == KEYLOOM_OK) continue;
    return last;
}

static keyloom_player_info player(keyloom_player number) {
    keyloom_player_info info;
    OK(keyloom_get_player(input, number, &info));
    return info;
}

static const char *bindings(keyloom_action action) {
    keyloom_action_info info;
    OK(keyloom_describe_action(input, 0, action, &info));
    return info.bindings;
}

static void versions(void) {
    CHECK(keyloom_version() == KEYLOOM_VERSION);
    CHECK(!keyloom_create(0) && !keyloom_create(KEYLOOM_VERSION + 1));
    CHECK(!keyloom_create(KEYLOOM_VERSION + 1000));
    CHECK(keyloom_update(NULL, 0) == KEYLOOM_NULL && strstr(keyloom_error(NULL), "version"));
}

static void errors(void) {
    keyloom_action found = 77;
    keyloom_reader reader, next;
    SAME(keyloom_error(input), "");
    GIVES(KEYLOOM_REFUSED, keyloom_load_map(input, "[context.game.actions]\njump = 'Spcae'"));
    SAYS("line 2, column 9: unknown control `Spcae`; did you mean `Space`?");
    GIVES(KEYLOOM_REFUSED, keyloom_find_action(input, "game.jmup", &found));
    GIVES(KEYLOOM_BAD_TEXT, keyloom_find_action(input, "game.\xff", &found));
    SAYS("`name` is not UTF-8 at byte 5");
    GIVES(KEYLOOM_NULL, keyloom_find_action(input, NULL, &found));
    GIVES(KEYLOOM_NULL, keyloom_find_action(input, "game.jump", NULL));
    SAYS("`action` is null");
    CHECK(found == 77);
    GIVES(KEYLOOM_BAD_VALUE, keyloom_update(input, -1));
    GIVES(KEYLOOM_BAD_VALUE, keyloom_push(input, &(keyloom_event){0}));
    GIVES(KEYLOOM_BAD_ID, keyloom_poll(input, 1, &(keyloom_state){.action = jump}, 1));
    SAYS("there is no player 1");
    GIVES(KEYLOOM_BAD_VALUE, keyloom_take_press(input, 0, move, 100));
    SAYS("`game.move` is of kind vector, not button");

    OK(keyloom_create_reader(input, 0, &reader));
    OK(keyloom_destroy_reader(input, reader));
    OK(keyloom_create_reader(input, 0, &next));
    GIVES(KEYLOOM_BAD_ID, keyloom_update_reader(input, reader));
    tap(KEY_SPACE);
    CHECK(JUST(0, jump));
}

static void one_poll_reads_many_actions(void) {
    keyloom_state states[] = {{.action = move}, {.action = jump}, {.action = duck}, {.action = 0}};
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_W});
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_C});
    tap(KEY_SPACE);
    GIVES(KEYLOOM_NULL, keyloom_poll(input, 0, NULL, 1));
    OK(keyloom_poll(input, 0, NULL, 0));

    GIVES(KEYLOOM_BAD_ID, keyloom_poll(input, 0, states, 4));
    SAYS("there is no action 0");
    CHECK(states[0].value.y == 1 && !states[0].pressed);
    CHECK(!states[1].pressed && states[1].just_pressed && states[1].just_released);
    CHECK(states[2].pressed && states[2].just_pressed && !states[2].just_released);
    frame();
    OK(keyloom_poll(input, 0, states, 3));
    CHECK(!states[1].just_pressed && states[2].pressed && !states[2].just_pressed);
}

// Valgrind sees a read of one that was freed.
static void documents_outlast_other_documents(void) {
    const char *report, *device, *own, *recording, *warning;
    OK(keyloom_set_profile(input, 0, KEYLOOM_LAYER_PLAYER, "[keyboard.game]\ngrapple = ['G']"));
    OK(keyloom_start_recording(input, 0));
    OK(keyloom_fit(input, 0, "four-button", &report));
    OK(keyloom_next_warning(input, &warning));
    OK(keyloom_get_profile(input, 0, KEYLOOM_LAYER_DEVICE, &device));
    OK(keyloom_get_profile(input, 0, KEYLOOM_LAYER_PLAYER, &own));
    OK(keyloom_take_recording(input, 0, true, &recording));
    CHECK(strstr(report, "jump") && strstr(warning, "grapple") && strstr(recording, "bind"));
    CHECK(!strstr(device, "grapple") && strstr(own, "grapple"));
}

static void controls_have_the_names_of_bindings(void) {
    static const struct {
        const char *name;
        keyloom_control control;
    } known[] = {
        {"KeyW", KEY_W},
        {"Mouse.Middle", KEYLOOM_MOUSE_MIDDLE},
        {"Mouse.Right", KEYLOOM_MOUSE_RIGHT},
        {"Mouse.Forward", KEYLOOM_MOUSE_FORWARD},
        {"Mouse.Move", KEYLOOM_MOUSE_MOVE},
        {"Mouse.Wheel", KEYLOOM_MOUSE_WHEEL},
        {"Pad.North", KEYLOOM_PAD_NORTH},
        {"Pad.Select", KEYLOOM_PAD_SELECT},
        {"Pad.Start", KEYLOOM_PAD_START},
        {"Pad.RightThumb", KEYLOOM_PAD_RIGHT_THUMB},
        {"Pad.LeftShoulder", KEYLOOM_PAD_LEFT_SHOULDER},
        {"Pad.Dpad.Down", KEYLOOM_PAD_DOWN},
        {"Pad.Dpad.Right", KEYLOOM_PAD_RIGHT},
        {"Pad.Paddle4", KEYLOOM_PAD_PADDLE + 3},
        {"Pad.Touchpad", KEYLOOM_PAD_TOUCHPAD},
        {"Pad.RightTrigger", KEYLOOM_PAD_RIGHT_TRIGGER},
        {"Pad.RightStick", KEYLOOM_PAD_RIGHT_STICK},
        {"Pad.Gyro", KEYLOOM_PAD_GYRO},
        {"Joy.Button9", KEYLOOM_JOY_BUTTON + 9},
        {"Joy.Hat1", KEYLOOM_JOY_HAT + 1},
        {"Joy.Axis2", KEYLOOM_JOY_AXIS + 2},
    };
    keyloom_control control;
    for (size_t n = 0; n < sizeof known / sizeof *known; n++) {
        OK(keyloom_find_control(input, known[n].name, &control));
        CHECK(control == known[n].control);
    }
    GIVES(KEYLOOM_REFUSED, keyloom_find_control(input, "Ctrl", &control));
    tap(0); // SDL's unknown key is no error.
}

static void a_handler_changes_what_the_next_event_means(void) {
    keyloom_action_event event;
    keyloom_context_state state;
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_C});
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_SPACE});
    OK(keyloom_next_event(input, 1, &event));
    CHECK(event.action == duck && event.change == KEYLOOM_ACTION_START);
    OK(keyloom_set_active(input, 0, menu, true));
    OK(keyloom_next_event(input, 1, &event));
    CHECK(event.action == duck && event.change == KEYLOOM_ACTION_CANCEL);
    OK(keyloom_next_event(input, 1, &event));
    CHECK(event.action == accept && event.change == KEYLOOM_ACTION_START);
    GIVES(KEYLOOM_NONE, keyloom_next_event(input, 1, &event));
    OK(keyloom_get_context(input, 0, game, &state));
    CHECK(state.active && !state.visible);
}

static void sending_says_what_was_claimed(void) {
    OK(keyloom_send(input, &(keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_SPACE}));
    GIVES(KEYLOOM_NONE, keyloom_send(input, &(keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_J}));
    OK(keyloom_take_press(input, 0, jump, 100));
    GIVES(KEYLOOM_NONE, keyloom_take_press(input, 0, jump, 100));
}

static void a_pedal_at_rest_is_no_press(void) {
    OK(keyloom_bind(input, 0, duck, "Joy.Axis2.Neg"));
    OK(keyloom_bind(input, 0, jump, "Joy.Axis2.Pos"));
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_AXIS, .control = KEYLOOM_JOY_AXIS + 2, .x = -1});
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_AXIS, .control = KEYLOOM_JOY_AXIS + 2, .x = 1});
    frame();
    CHECK(!JUST(0, duck) && JUST(0, jump));
}

static void a_game_that_only_pulls_frees_a_stick_and_ends_a_capture(void) {
    keyloom_screen screen;
    // Pushed when it is first seen, and so taken for a pedal that is then half way down.
    OK(keyloom_bind(input, 0, duck, "Joy.Axis2.Pos"));
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_AXIS, .control = KEYLOOM_JOY_AXIS + 2, .x = -1});
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_AXIS, .control = KEYLOOM_JOY_AXIS + 2, .x = 1});
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_AXIS, .control = KEYLOOM_JOY_AXIS + 2, .x = 0});
    CHECK(pull(16).change == KEYLOOM_ACTION_START);
    CHECK(pull(3000).change == KEYLOOM_ACTION_END);

    OK(keyloom_open_screen(input, 0, KEYLOOM_LAYER_PLAYER, NULL));
    OK(keyloom_listen(input, 0, &(keyloom_place){.action = jump}));
    pull(6000);
    OK(keyloom_get_screen(input, 0, &screen));
    CHECK(screen.state == KEYLOOM_SCREEN_IDLE);
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_SPACE});
    CHECK(pull(16).action == jump);
}

static void a_gyro_loses_its_drift(void) {
    keyloom_action look;
    OK(keyloom_load_map(input, "context.game.actions.look = { kind = 'motion', bind = 'Pad.Gyro' }"));
    OK(keyloom_find_action(input, "game.look", &look));
    for (; now < 1500; frame()) push((keyloom_event){.type = KEYLOOM_EVENT_RAW_GYRO, .x = 3, .y = -2});
    CHECK(poll_one(input, 0, look).value.x == 0);
    push((keyloom_event){.type = KEYLOOM_EVENT_RAW_GYRO, .x = 3 + 125, .y = -2 + 250});
    frame();
    keyloom_vec2 turn = poll_one(input, 0, look).value;
    CHECK((int)(turn.x * 10 + 0.5f) == 20 && (int)(turn.y * 10 + 0.5f) == 40);
}

static void a_reloaded_map_keeps_ids(void) {
    OK(keyloom_load_map(input, "[context.game.actions]\nnew = 'Q'\nduck = 'J'"));
    tap(KEY_J);
    CHECK(JUST(0, duck));
    SAME(bindings(jump), "");
}

static void seats(void) {
    keyloom_seat_event event;
    GIVES(KEYLOOM_REFUSED, keyloom_set_joining(input, true));
    OK(keyloom_create_seats(input, 2));
    GIVES(KEYLOOM_REFUSED, keyloom_create_seats(input, 2));
    OK(keyloom_assign(input, 0, KEYLOOM_KEYBOARD, true));
    CHECK(player(0).seated && !player(1).seated);
    push((keyloom_event){.type = KEYLOOM_EVENT_PLUG, .pad = 5, .serial = 42});
    tap_on(5, KEYLOOM_PAD_SOUTH);
    OK(keyloom_next_seat_event(input, &event));
    CHECK(event.change == KEYLOOM_SEAT_JOINED && event.player == 1 && event.device == 5);

    push((keyloom_event){.type = KEYLOOM_EVENT_UNPLUG, .pad = 5});
    CHECK(player(1).seated && player(1).waiting);
    push((keyloom_event){.type = KEYLOOM_EVENT_PLUG, .pad = 6, .serial = 42});
    OK(keyloom_next_seat_event(input, &event));
    CHECK(event.change == KEYLOOM_SEAT_LOST);
    OK(keyloom_next_seat_event(input, &event));
    CHECK(event.change == KEYLOOM_SEAT_RETURNED && event.player == 1 && event.device == 6);
    tap_on(6, KEYLOOM_PAD_SOUTH);
    CHECK(JUST(1, jump) && !JUST(0, jump));
    CHECK(player(1).device == 6 && !player(1).waiting);

    OK(keyloom_assign(input, 1, KEYLOOM_ALL_DEVICES, false));
    OK(keyloom_set_joining(input, false));
    tap_on(6, KEYLOOM_PAD_SOUTH);
    OK(keyloom_next_seat_event(input, &event));
    CHECK(event.change == KEYLOOM_SEAT_ASKED && !JUST(1, jump));
}

static void new_seats_know_that_text_is_being_typed(void) {
    OK(keyloom_set_typing(input, true));
    OK(keyloom_create_seats(input, 2));
    OK(keyloom_assign(input, 1, KEYLOOM_KEYBOARD, true));
    tap(KEY_C);
    CHECK(!JUST(1, duck));
    OK(keyloom_set_typing(input, false));
    tap(KEY_C);
    CHECK(JUST(1, duck));
}

static void a_screen_marks_the_key_of_another_player(void) {
    keyloom_binding binding;
    OK(keyloom_create_seats(input, 2));
    for (keyloom_player seat = 0; seat < 2; seat++)
        OK(keyloom_assign(input, seat, KEYLOOM_KEYBOARD, true));
    const char *profile = "keyboard.game = { jump = 'J', duck = 'Space' }";
    OK(keyloom_set_profile(input, 1, KEYLOOM_LAYER_PLAYER, profile));
    OK(keyloom_open_screen(input, 1, KEYLOOM_LAYER_PLAYER, NULL));
    OK(keyloom_get_binding(input, 1, duck, 0, &binding));
    SAME(binding.conflicts, "player 1");
    OK(keyloom_get_binding(input, 1, jump, 0, &binding));
    SAME(binding.conflicts, "");
}

static void profiles_keep_what_they_cannot_use(void) {
    const char *text;
    const char *profile = "# Mine\n[keyboard.game]\njump = ['J']\ngrapple = ['G']\n";
    OK(keyloom_set_profile(input, 0, KEYLOOM_LAYER_PLAYER, profile));
    OK(keyloom_next_warning(input, &text));
    CHECK(strstr(text, "line 4") && strstr(text, "grapple"));
    GIVES(KEYLOOM_NONE, keyloom_next_warning(input, &text));
    SAME(bindings(jump), "J, Pad.South");
    OK(keyloom_get_profile(input, 0, KEYLOOM_LAYER_PLAYER, &text));
    CHECK(strstr(text, "# Mine") && strstr(text, "grapple"));
    GIVES(KEYLOOM_REFUSED, keyloom_save_profiles(input, 0));
}

static void a_rebind_is_saved(void) {
    keyloom_screen screen;
    keyloom_row row;
    keyloom_binding binding;
    OK(keyloom_open_profiles(input, 0, "Test", folder, NULL));
    OK(keyloom_open_screen(input, 0, KEYLOOM_LAYER_PLAYER, "duck"));
    OK(keyloom_get_row(input, 0, 0, &row));
    CHECK(row.action == duck && !row.changed);
    SAME(row.label, "Duck");
    GIVES(KEYLOOM_NONE, keyloom_get_row(input, 0, 1, &row));
    GIVES(KEYLOOM_REFUSED, keyloom_edit(input, 0, KEYLOOM_EDIT_REMOVE, jump, 0));

    OK(keyloom_listen(input, 0, &(keyloom_place){.action = jump}));
    OK(keyloom_get_screen(input, 0, &screen));
    CHECK(screen.state == KEYLOOM_SCREEN_LISTENING && screen.time_left == 5000);
    tap(KEY_C);
    CHECK(!JUST(0, duck));
    OK(keyloom_get_screen(input, 0, &screen));
    CHECK(screen.state == KEYLOOM_SCREEN_ASKING && screen.answers & KEYLOOM_EDIT_SWAP);
    SAME(screen.conflicts, "Duck");
    OK(keyloom_edit(input, 0, KEYLOOM_EDIT_SWAP, 0, 0));
    OK(keyloom_get_binding(input, 0, duck, 0, &binding));
    SAME(binding.prompt.text, "Space");

    OK(keyloom_listen(input, 0, &(keyloom_place){.action = move, .direction = KEYLOOM_LEFT}));
    tap(KEY_Q);
    OK(keyloom_set_option(input, 0, duck, "toggle", "true"));
    OK(keyloom_set_option(input, 0, 0, "timing", "2"));
    OK(keyloom_edit(input, 0, KEYLOOM_EDIT_UNDO, 0, 0));
    SAME(bindings(jump), "Space, Pad.South");
    OK(keyloom_edit(input, 0, KEYLOOM_EDIT_APPLY, 0, 0));
    OK(keyloom_close_screen(input, 0));
    GIVES(KEYLOOM_BAD_ID, keyloom_get_screen(input, 0, &screen));

    begin();
    OK(keyloom_open_profiles(input, 0, "Test", folder, NULL));
    GIVES(KEYLOOM_NONE, keyloom_reload_profiles(input, 0));
    SAME(bindings(jump), "C, Pad.South");
    SAME(bindings(move), "W/Q/S/D, Pad.LeftStick");
    tap(KEY_SPACE);
    CHECK(poll_one(input, 0, duck).pressed);
}

static void a_screen_outlasts_a_reloaded_map(void) {
    keyloom_action added;
    OK(keyloom_open_screen(input, 0, KEYLOOM_LAYER_PLAYER, NULL));
    OK(keyloom_listen(input, 0, &(keyloom_place){.action = duck}));
    OK(keyloom_load_map(input, "[context.game.actions]\njump = 'Space'\nduck = 'C'\nadded = 'Q'"));
    OK(keyloom_find_action(input, "game.added", &added));
    tap(KEY_J);
    OK(keyloom_edit(input, 0, KEYLOOM_EDIT_APPLY, 0, 0));
    SAME(bindings(duck), "J");
    SAME(bindings(added), "Q");
}

static void prompts_follow_the_layout_and_the_pad(void) {
    keyloom_prompt prompt;
    push((keyloom_event){.type = KEYLOOM_EVENT_LAYOUT, .control = KEY_W, .letter = 'z'});
    frame();
    OK(keyloom_get_prompt(input, 0, open, KEYLOOM_CLASS_IN_USE, &prompt));
    SAME(prompt.text, "Hold Ctrl+Z");
    SAME(prompt.glyphs, "key/ctrl + key/z");
    GIVES(KEYLOOM_NONE, keyloom_get_prompt(input, 0, open, KEYLOOM_CLASS_PAD, &prompt));

    OK(keyloom_get_prompt(input, 0, jump, KEYLOOM_CLASS_IN_USE, &prompt));
    const char *before = prompt.text;
    push((keyloom_event){.type = KEYLOOM_EVENT_PLUG, .model = 0x054c0ce6});
    tap(KEYLOOM_PAD_NORTH);
    OK(keyloom_get_prompt(input, 0, jump, KEYLOOM_CLASS_IN_USE, &prompt));
    SAME(prompt.text, "Cross");
    SAME(before, "Space");
    CHECK(player(0).device == 1 && player(0).family == KEYLOOM_FAMILY_PLAYSTATION);
    push((keyloom_event){.type = KEYLOOM_EVENT_POINTER, .x = 30, .y = 40});
    tap(KEY_J);
    CHECK(player(0).device == KEYLOOM_KEYBOARD && player(0).pointer.y == 40);
}

static void rumble(void) {
    keyloom_pad_output motors;
    uint32_t id;
    tap_on(2, KEYLOOM_PAD_NORTH);
    OK(keyloom_start_rumble(input, 0, &(keyloom_rumble){.strong = 0.5f, .length = 100}, &id));
    OK(keyloom_start_rumble(input, 0, &(keyloom_rumble){.weak = 1, .length = 32, .fade = 32}, NULL));
    frame();
    OK(keyloom_get_pad_output(input, 2, &motors));
    CHECK(motors.strong == 0.5f && motors.weak == 0.5f && motors.lasts == 84);
    OK(keyloom_stop_rumble(input, 0, id));
    OK(keyloom_get_pad_output(input, 2, &motors));
    CHECK(motors.strong == 0 && motors.weak == 0.5f);
}

static uint32_t light(uint32_t pad) {
    keyloom_pad_output output;
    OK(keyloom_get_pad_output(input, pad, &output));
    return output.light;
}

static void a_light_is_on_its_own_players_pads(void) {
    OK(keyloom_create_seats(input, 2));
    OK(keyloom_assign(input, 0, 3, true));
    OK(keyloom_assign(input, 1, 4, true));
    OK(keyloom_set_light(input, 1, 0xff8001));
    GIVES(KEYLOOM_BAD_VALUE, keyloom_set_light(input, 1, 0xff8001ff));
    CHECK(light(3) == KEYLOOM_NO_COLOUR && light(4) == 0xff8001);
    OK(keyloom_set_light(input, 0, 0));
    OK(keyloom_set_light(input, 1, KEYLOOM_NO_COLOUR));
    CHECK(light(3) == 0 && light(4) == KEYLOOM_NO_COLOUR);
}

static void fitting(void) {
    const char *report;
    keyloom_popup popup;
    keyloom_control opener;
    char name[64];
    GIVES(KEYLOOM_REFUSED, keyloom_fit(input, 0, "toaster", NULL));
    OK(keyloom_load_map(input, "[context.game.actions]\na='A'\nb='B'\nc='C'\nd='D'\ne='E'\nf='F'\n"
                               "g='G'\nh='H'\ni='I'\nj='J'\nk='K'\nl='L'"));
    OK(keyloom_fit(input, 0, "name = 'Two'\ncontrols = ['Pad.South', 'Pad.Start']", &report));
    CHECK((report = strstr(report, "pop-up menu: ")) && sscanf(report + 13, "%63s", name) == 1);
    OK(keyloom_find_control(input, name, &opener));

    // A seat that is made later has the layout, and so must have the pop-up.
    OK(keyloom_create_seats(input, 2));
    OK(keyloom_assign(input, 1, 1, true));
    GIVES(KEYLOOM_NONE, keyloom_get_popup(input, 1, &popup));
    // A hold opens it, if a tap does not.
    tap(opener);
    if (keyloom_get_popup(input, 1, &popup) == KEYLOOM_NONE) {
        push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = opener});
        pull(900);
    }
    OK(keyloom_get_popup(input, 1, &popup));
    CHECK(popup.count > 2 && popup.selected == 0);
    CHECK(!strstr(bindings(popup.entries[popup.count - 1]), "Pad"));

    keyloom_context_state state;
    OK(keyloom_set_profile(input, 1, KEYLOOM_LAYER_DEVICE, ""));
    GIVES(KEYLOOM_NONE, keyloom_get_popup(input, 1, &popup));
    OK(keyloom_get_context(input, 1, game, &state));
    CHECK(state.visible);
}

static void frames_roll_back(void) {
    keyloom_reader own, saved;
    keyloom_frame first, second;
    OK(keyloom_create_frame_reader(input, 0, game, &own));
    OK(keyloom_create_frame_reader(input, 0, game, &saved));
    tap(KEY_SPACE);
    OK(keyloom_pack_frame(input, own, &first));
    push((keyloom_event){.type = KEYLOOM_EVENT_DOWN, .control = KEY_W});
    tap(KEY_SPACE);
    OK(keyloom_pack_frame(input, own, &second));

    OK(keyloom_advance_frame(input, own, &first, 16));
    CHECK(JUST(own, jump));
    OK(keyloom_copy_frame_reader(input, own, saved));
    OK(keyloom_advance_frame(input, own, &first, 1000));
    CHECK(!JUST(own, jump));
    OK(keyloom_copy_frame_reader(input, saved, own));
    OK(keyloom_advance_frame(input, own, &second, 16));
    keyloom_vec2 value = poll_one(input, own, move).value;
    CHECK(JUST(own, flip) && value.x == 0 && value.y == 1);
    OK(keyloom_take_press(input, own, flip, 50));
    GIVES(KEYLOOM_BAD_VALUE, keyloom_update_reader(input, own));
}

static void a_recording_replays(void) {
    const char *text;
    keyloom_input *replay;
    OK(keyloom_start_recording(input, 0));
    frame();
    frame();
    tap(KEY_SPACE);
    OK(keyloom_take_recording(input, 0, true, &text));
    OK(keyloom_create_replay(input, text, &replay));
    CHECK(keyloom_update(replay, 31) == KEYLOOM_OK && !poll_one(replay, 0, jump).just_pressed);
    CHECK(keyloom_update(replay, 99) == KEYLOOM_NONE);
    keyloom_state state = poll_one(replay, 0, jump);
    CHECK(!state.pressed && state.just_pressed && state.just_released);
    keyloom_destroy(replay);
}

int main(int argc, char **argv) {
    static void (*const tests[])(void) = {
        versions,
        errors,
        one_poll_reads_many_actions,
        documents_outlast_other_documents,
        controls_have_the_names_of_bindings,
        a_handler_changes_what_the_next_event_means,
        sending_says_what_was_claimed,
        a_pedal_at_rest_is_no_press,
        a_game_that_only_pulls_frees_a_stick_and_ends_a_capture,
        a_gyro_loses_its_drift,
        a_reloaded_map_keeps_ids,
        seats,
        new_seats_know_that_text_is_being_typed,
        a_screen_marks_the_key_of_another_player,
        profiles_keep_what_they_cannot_use,
        a_rebind_is_saved,
        a_screen_outlasts_a_reloaded_map,
        prompts_follow_the_layout_and_the_pad,
        rumble,
        a_light_is_on_its_own_players_pads,
        fitting,
        frames_roll_back,
        a_recording_replays,
    };
    CHECK(argc == 2);
    folder = argv[1];
    for (size_t n = 0; n < sizeof tests / sizeof *tests; n++) {
        begin();
        tests[n]();
    }
    keyloom_destroy(input);
    return 0;
}
