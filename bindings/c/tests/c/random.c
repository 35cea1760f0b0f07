// Seeded sequences of calls with good, bad and null arguments. None may crash, leak or meet a bug.
// The functions that write files are left to calls.c.

#include "check.h"
#include <math.h>

#define ROUNDS 40
#define CALLS 1500
#define KINDS 52
#define PICK(list) ((list)[below(sizeof(list) / sizeof *(list))])
// A place for a result, or now and then null.
#define OUT(type) (below(20) ? &(type){0} : NULL)
#define IN(value) (below(20) ? &(value) : NULL)

static const char *const MAPS[] = {
    "[context.game.actions]\njump = { bind = ['A', 'Pad.South'], required = true }\n"
    "use = 'B tap'\nopen = 'B hold'\nmove = { kind = 'vector', bind = ['C/D/E/F', 'Pad.Dpad'] }\n"
    "dash = { combo = 'jump, jump' }\n"
    "[context.menu]\npriority = 1\nmodal = true\nactive = false\n"
    "actions = { next = { bind = 'A', repeat = true }, look = { kind = 'motion', bind = 'Mouse.Move' } }",
    "[context.game.actions]\nturn = { kind = 'axis', bind = 'A/B' }\njump = 'C&D'\n"
    "[context.more.actions]\nzero = { bind = 'E', label = \"a\\u0000b\" }",
    "[context.game.actions]\njump = { kind = 'axis' }",
};
static const char *const TEXTS[] = {
    NULL, "", "\xc3", "game", "game.jump", "A, Pad.East", "Ctrl+B", "toggle", "true", "timing", "2",
    "four-button", "mouse", "[keyboard.game]\njump = 'F'\nuse = ['A", "format = 9",
    "0 down A\n5 bind game.jump B\n900 up A\n",
};

static uint32_t seed = 1;
static double now;
// The fuzzer's bytes, which make the choices while they last.
static const uint8_t *given;
static size_t given_left;

static uint32_t below(size_t limit) {
    if (given_left) return given_left--, (uint32_t)(*given++ % limit);
    seed = seed * 1664525u + 1013904223u;
    return (uint32_t)((seed >> 8) % limit);
}

// Mostly small, and so mostly valid.
static uint32_t number(uint32_t usual) {
    static const uint32_t odd[] = {0, 63, 64, 255, 65535, 65536, 0x7fffffff, 0xffffffff};
    return below(16) ? below(usual) : PICK(odd);
}

static double when(void) {
    static const double odd[] = {-1, 0, 1e15, 1e300, NAN, INFINITY};
    return below(200) ? now += below(40) : PICK(odd);
}

static float level(void) {
    static const float levels[] = {0, 0, 1, -1, 0.6f, 1e30f, NAN, -INFINITY};
    return PICK(levels);
}

static keyloom_event any_event(void) {
    static const keyloom_control bases[] = {4, 4, 4, 0x200, 0x300, 0x30b, 0x380, 0x400, 0x500, 0x600, 0x700, 0x1000};
    keyloom_event event = {.time = when(), .type = below(3) ? 1 + below(2) : number(15)};
    event.control = PICK(bases);
    event.control += number(6);
    event.pad = number(3);
    event.letter = number(128);
    event.x = level();
    event.y = level();
    event.family = number(7);
    return event;
}

static keyloom_status call(keyloom_input **handle, uint32_t which) {
    keyloom_input *in = below(100) ? *handle : NULL, *replay;
    keyloom_player player = below(4) ? 0 : number(3);
    keyloom_action action = number(10);
    keyloom_reader reader = below(3) ? 0x10000 + number(4) : player;
    keyloom_event event = any_event();
    keyloom_rumble rumble = {event.x, event.y, below(500), below(50), below(50), event.time};
    keyloom_place place = {action, event.pad, event.family, 0};
    keyloom_state states[] = {{.action = action}, {.action = number(10)}};
    keyloom_frame frame;
    const char *text = PICK(TEXTS);
    uint32_t small = number(4);
    bool flag = below(2);
    for (int n = 0; n < 16; n++) frame.bytes[n] = (uint8_t)below(256);

    switch (which) {
    case 0: return keyloom_next_warning(in, OUT(const char *));
    case 1: return keyloom_load_map(in, flag ? text : PICK(MAPS));
    case 2: return keyloom_find_action(in, text, OUT(keyloom_action));
    case 3: return keyloom_find_context(in, text, OUT(keyloom_context));
    case 4: return keyloom_find_control(in, text, OUT(keyloom_control));
    case 5: return keyloom_describe_action(in, player, action, OUT(keyloom_action_info));
    case 6: return keyloom_bind(in, player, action, text);
    case 7: return keyloom_send(in, IN(event));
    case 8: return keyloom_next_event(in, event.time, OUT(keyloom_action_event));
    case 9: return keyloom_next_deadline(in, OUT(double));
    case 10: return keyloom_poll(in, reader, below(20) ? states : NULL, below(3));
    case 11: return keyloom_get_player(in, player, OUT(keyloom_player_info));
    case 12: return keyloom_get_button(in, reader, action, OUT(keyloom_button_state));
    case 13: return keyloom_take_press(in, reader, action, event.time);
    case 14: return keyloom_create_reader(in, player, OUT(keyloom_reader));
    case 15: return keyloom_update_reader(in, reader);
    case 16: return keyloom_destroy_reader(in, below(20) ? 0 : reader);
    case 17: return keyloom_set_active(in, player, small, flag);
    case 18: return keyloom_get_context(in, player, small, OUT(keyloom_context_state));
    case 19: return keyloom_set_typing(in, small == 0);
    case 20: return keyloom_set_facing(in, reader, action, flag);
    case 21: return keyloom_set_game_speed(in, event.x);
    case 22: return keyloom_inject(in, player, action, event.time);
    case 23: return keyloom_create_seats(in, small);
    case 24: return keyloom_set_joining(in, flag);
    case 25: return keyloom_assign(in, player, small, flag);
    case 26: return keyloom_next_seat_event(in, OUT(keyloom_seat_event));
    case 27: return keyloom_set_profile(in, player, small, text);
    case 28: return keyloom_get_profile(in, player, small, OUT(const char *));
    case 29: return keyloom_get_prompt(in, player, action, small, OUT(keyloom_prompt));
    case 30: return keyloom_open_screen(in, player, small, flag ? NULL : text);
    case 31: return keyloom_close_screen(in, flag ? 9 : player);
    case 32: return keyloom_get_screen(in, player, OUT(keyloom_screen));
    case 33: return keyloom_get_row(in, player, small, OUT(keyloom_row));
    case 34: return keyloom_get_binding(in, player, action, small, OUT(keyloom_binding));
    case 35: return keyloom_listen(in, player, IN(place));
    case 36: return keyloom_listen(in, player, &(keyloom_place){.action = action, .add = small});
    case 37: return keyloom_edit(in, player, number(15), action, small);
    case 38: return keyloom_set_option(in, player, action, flag ? "toggle" : "timing", text);
    case 39: return keyloom_start_rumble(in, player, IN(rumble), NULL);
    case 40: return keyloom_stop_rumble(in, player, small);
    case 41: return keyloom_get_pad_output(in, small, OUT(keyloom_pad_output));
    case 42: return keyloom_fit(in, player, text, OUT(const char *));
    case 43: return keyloom_get_popup(in, player, OUT(keyloom_popup));
    case 44: return keyloom_create_frame_reader(in, player, small, OUT(keyloom_reader));
    case 45: return keyloom_pack_frame(in, reader, OUT(keyloom_frame));
    case 46: return keyloom_advance_frame(in, reader, IN(frame), event.time);
    case 47: return keyloom_copy_frame_reader(in, reader, 0x10000 + small);
    case 48: return keyloom_start_recording(in, player);
    case 49: return keyloom_take_recording(in, player, flag, OUT(const char *));
    case 50: {
        keyloom_status status = keyloom_create_replay(in, text, &replay);
        if (status != KEYLOOM_OK) return status;
        keyloom_destroy(small ? replay : in);
        if (!small) *handle = replay;
        return status;
    }
    case 51: return keyloom_set_light(in, player, number(0x2000000));
    default: return which % 3 ? keyloom_push(in, IN(event)) : keyloom_update(in, event.time);
    }
}

static int worked[KINDS];

static void play(int calls, bool seats) {
    keyloom_input *input = keyloom_create(KEYLOOM_VERSION);
    now = 0;
    OK(keyloom_load_map(input, MAPS[0]));
    if (seats) OK(keyloom_create_seats(input, 3));
    for (int n = 0; n < calls; n++) {
        uint32_t which = below(90);
        keyloom_status status = call(&input, which);
        if (status == KEYLOOM_BUG || strstr(keyloom_error(input), "a bug in Keyloom")) {
            fprintf(stderr, "call %d, of kind %u: %s\n", n, which, keyloom_error(input));
            abort();
        }
        if (which < KINDS) worked[which] += status >= 0;
    }
    keyloom_destroy(input);
}

#ifdef FUZZING
void play_c_calls(const uint8_t *bytes, size_t size) {
    seed = 1, given = bytes, given_left = size;
    play((int)(size / 50), below(2));
}
#else
int main(void) {
    for (int round = 0; round < ROUNDS; round++) play(CALLS, round % 2);
    // Or the arguments would be too wild to test anything. Seats can be made only at the start.
    for (int which = 0; which < KINDS; which++) {
        if (worked[which] || which == 23) continue;
        fprintf(stderr, "no call of kind %d ever worked\n", which);
        return 1;
    }
    return 0;
}
#endif
