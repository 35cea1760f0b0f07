// `keyloom run`, with a call to the C library for each line of the script.
//
//   scenario MAP SCRIPT [PROFILE]

#include "check.h"

#define MAX_WORDS 16
#define MAX_LINES 1024

typedef struct {
    double time;
    char *words[MAX_WORDS];
    // What follows the third word, uncut.
    char rest[256];
    keyloom_reader reader;
} line;

static keyloom_input *input;

static bool is(const char *word, const char *wanted) {
    return word && strcmp(word, wanted) == 0;
}

static keyloom_action action_named(const char *name) {
    keyloom_action action;
    OK(keyloom_find_action(input, name, &action));
    return action;
}

static keyloom_action_info describe(keyloom_action action) {
    keyloom_action_info info;
    OK(keyloom_describe_action(input, 0, action, &info));
    return info;
}

static void print_edges(double now) {
    static const char *const changes[] = {NULL, "start", "end", "cancel", "repeat"};
    keyloom_action_event event;
    while (keyloom_next_event(input, now, &event) == KEYLOOM_OK) {
        if (event.change > KEYLOOM_ACTION_REPEAT) continue;
        printf("%.15g %s %s\n", event.time, describe(event.action).name, changes[event.change]);
    }
}

static void print_state(const line *line) {
    keyloom_action action = action_named(line->words[2]);
    keyloom_action_info info = describe(action);
    OK(keyloom_update_reader(input, line->reader));
    keyloom_state polled = poll_one(input, line->reader, action);
    printf("%.15g read %s %s", line->time, line->words[1], info.name);
    if (info.kind == KEYLOOM_BUTTON) {
        keyloom_button_state state;
        OK(keyloom_get_button(input, line->reader, action, &state));
        printf(" down=%d presses=%u releases=%u cancels=%u pressure=%.3f held=%.15g idle=%.15g "
               "taps=%u\n",
               state.down, state.presses, state.releases, state.cancels, state.pressure,
               state.held, state.idle, state.taps);
        CHECK(polled.pressed == state.down && polled.just_pressed == (state.presses > 0) &&
              polled.just_released == (state.releases > 0));
    } else {
        printf(" x=%.3f", polled.value.x);
        if (info.kind != KEYLOOM_AXIS) printf(" y=%.3f", polled.value.y);
        printf("\n");
    }
}

// The one character of a word, of up to two bytes, with or without quotes.
static uint32_t letter(const char *word) {
    const unsigned char *bytes = (const unsigned char *)word + (word[0] == '\'' && word[1]);
    CHECK(bytes[0] < 0xe0);
    return bytes[0] < 0x80 ? bytes[0] : (bytes[0] & 0x1fu) << 6 | (bytes[1] & 0x3fu);
}

static void push(const line *line, uint32_t type) {
    keyloom_event event = {.time = line->time, .type = type};
    char *const *word = line->words + 1;
    if (type <= KEYLOOM_EVENT_MOVE) OK(keyloom_find_control(input, *word++, &event.control));
    for (float *number = &event.x; *word; word++) {
        if (is(*word, "on")) continue;
        if (is(*word, "types")) {
            event.letter = letter(*++word);
        } else if (type == KEYLOOM_EVENT_PLUG && event.pad) {
            static const char *const names[] = {"", "generic", "xbox", "playstation", "switch", "joystick"};
            while (!is(*word, names[event.family])) CHECK(++event.family <= KEYLOOM_FAMILY_JOYSTICK);
        } else if (sscanf(*word, "pad%u", &event.pad) != 1) {
            CHECK(sscanf(*word, "%f", number) == 1);
            number = &event.y;
        }
    }
    OK(keyloom_push(input, &event));
}

// Sets each `key=value` as a Controls screen does. Action 0 stands for the assists.
static void set_options(keyloom_action action, char *const *word) {
    OK(keyloom_open_screen(input, 0, KEYLOOM_LAYER_PLAYER, NULL));
    for (; *word; word++) {
        char *key = strtok(*word, "="), *value = strtok(NULL, "");
        OK(keyloom_set_option(input, 0, action, key, value ? value : "true"));
    }
    OK(keyloom_edit(input, 0, KEYLOOM_EDIT_APPLY, 0, 0));
    OK(keyloom_close_screen(input, 0));
}

static void inject(const line *line) {
    double length = atof(line->rest) * (strstr(line->rest, "ms") ? 1 : 1000);
    CHECK(keyloom_inject(input, 0, action_named(line->words[1]), length) >= 0);
}

static void play(const line *line) {
    const char *verb = line->words[0], *what = line->words[1];
    const char *list = is(line->words[2], "none") ? "" : line->rest;
    keyloom_context context;
    if (is(verb, "down")) push(line, KEYLOOM_EVENT_DOWN);
    else if (is(verb, "up")) push(line, KEYLOOM_EVENT_UP);
    else if (is(verb, "set")) push(line, KEYLOOM_EVENT_SET);
    else if (is(verb, "move")) push(line, KEYLOOM_EVENT_MOVE);
    else if (is(verb, "focus")) push(line, KEYLOOM_EVENT_FOCUS);
    else if (is(verb, "blur")) push(line, KEYLOOM_EVENT_BLUR);
    else if (is(verb, "plug")) push(line, KEYLOOM_EVENT_PLUG);
    else if (is(verb, "unplug")) push(line, KEYLOOM_EVENT_UNPLUG);
    else if (is(verb, "read")) print_state(line);
    else if (is(verb, "typing")) OK(keyloom_set_typing(input, is(what, "on")));
    else if (is(verb, "inject")) inject(line);
    else if (is(verb, "assists")) set_options(0, line->words + 1);
    else if (is(verb, "options")) set_options(action_named(what), line->words + 2);
    else if (is(verb, "bind")) OK(keyloom_bind(input, 0, action_named(what), list));
    else if (is(verb, "activate") || is(verb, "deactivate")) {
        OK(keyloom_find_context(input, what, &context));
        OK(keyloom_set_active(input, 0, context, is(verb, "activate")));
    } else CHECK(is(verb, "wait"));
}

// Splits the script in place, and gives the number of lines.
static int parse(char *script, line *lines) {
    int count = 0;
    for (char *text = script, *end; text; text = end) {
        if ((end = strchr(text, '\n'))) *end++ = 0;
        text[strcspn(text, "#")] = 0;
        line *line = &lines[count];
        if (sscanf(text, "%lf %*s %*s %255[^\n]", &line->time, line->rest) < 1) continue;
        strtok(text, " ");
        for (int n = 0; (line->words[n] = strtok(NULL, " ")); n++) CHECK(n + 1 < MAX_WORDS);
        CHECK(++count < MAX_LINES);
    }
    return count;
}

// A script's reader follows each action on its own, so each pair has a reader here.
static void make_readers(line *lines, int count) {
    for (line *line = lines; line < lines + count; line++) {
        if (!is(line->words[0], "read")) continue;
        for (int n = 0; lines + n < line; n++) {
            if (lines[n].reader && is(lines[n].words[1], line->words[1]) &&
                is(lines[n].words[2], line->words[2]))
                line->reader = lines[n].reader;
        }
        if (!line->reader) OK(keyloom_create_reader(input, 0, &line->reader));
    }
}

static void run(char *script) {
    static line lines[MAX_LINES];
    int count = parse(script, lines);
    make_readers(lines, count);
    for (const line *line = lines; line < lines + count; line++) {
        // One deadline at a time, or a long wait would count as a stalled game.
        double due;
        while (keyloom_next_deadline(input, &due) == KEYLOOM_OK && due <= line->time)
            print_edges(due);
        print_edges(line->time);
        play(line);
        print_edges(line->time);
    }
}

int main(int argc, char **argv) {
    CHECK(argc >= 3);
    input = keyloom_create(KEYLOOM_VERSION);
    char *script = read_file(argv[2]);
    // Making a replay is how the library checks a script.
    keyloom_input *replay = NULL;
    bool good = keyloom_load_map_file(input, argv[1]) == KEYLOOM_OK &&
                keyloom_create_replay(input, script, &replay) == KEYLOOM_OK;
    if (good && argc > 3) {
        char *profile = read_file(argv[3]);
        OK(keyloom_set_profile(input, 0, KEYLOOM_LAYER_PLAYER, profile));
        free(profile);
        for (const char *warning; keyloom_next_warning(input, &warning) == KEYLOOM_OK;)
            fprintf(stderr, "warning: %s\n", warning);
    }
    if (good) run(script);
    else fprintf(stderr, "error: %s\n", keyloom_error(input));
    free(script);
    keyloom_destroy(replay);
    keyloom_destroy(input);
    return !good;
}
