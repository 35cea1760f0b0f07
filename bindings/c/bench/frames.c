// The typical workload through the installed C library. benches/src/bindings.rs drives it, and
// says what it reads and prints.

#define _POSIX_C_SOURCE 200809L
#include "../tests/c/check.h"
#include <time.h>

enum { FRAMES = 1024, MOST = 8, BUTTONS = 28 };

typedef struct {
    uint32_t held, just_pressed;
    keyloom_vec2 values[4];
} answer;

static keyloom_input *input;
static keyloom_event events[FRAMES][MOST];
static int counts[FRAMES];
static keyloom_state states[BUTTONS + 4];
static double now;

static answer frame(int n) {
    answer got = {0};
    for (int at = 0; at < counts[n]; at++) {
        events[n][at].time = now;
        keyloom_push(input, &events[n][at]);
    }
    keyloom_update(input, now += 16);
    keyloom_poll(input, 0, states, BUTTONS + 4);
    for (int at = 0; at < BUTTONS; at++) {
        got.held |= (uint32_t)states[at].pressed << at;
        got.just_pressed |= (uint32_t)states[at].just_pressed << at;
    }
    for (int at = 0; at < 4; at++) got.values[at] = states[BUTTONS + at].value;
    return got;
}

static void load(const char *map, const char *script) {
    static const char *const names[] = {"game.a0", "game.a1", "game.walk", "game.look"};
    char name[64], verb[8];
    int n;
    OK(keyloom_load_map_file(input, map));
    for (n = 0; n < 4; n++) OK(keyloom_find_action(input, names[n], &states[BUTTONS + n].action));
    for (n = 0; n < BUTTONS; n++) {
        sprintf(name, "game.b%d", n);
        OK(keyloom_find_action(input, name, &states[n].action));
    }
    char *text = read_file(script);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        keyloom_event event = {0};
        CHECK(sscanf(line, "%d %7s %63s %f %f", &n, verb, name, &event.x, &event.y) >= 3);
        CHECK(n < FRAMES && counts[n] < MOST);
        event.type = *verb == 'd' ? KEYLOOM_EVENT_DOWN : *verb == 'u' ? KEYLOOM_EVENT_UP : KEYLOOM_EVENT_SET;
        OK(keyloom_find_control(input, name, &event.control));
        events[n][counts[n]++] = event;
    }
    free(text);
}

static double nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int argc, char **argv) {
    static volatile answer kept;
    CHECK(argc == 3);
    input = keyloom_create(KEYLOOM_VERSION);
    load(argv[1], argv[2]);
    for (int n = 0; n < FRAMES; n++) {
        answer got = frame(n);
        keyloom_vec2 *v = got.values;
        printf("%u %u %f %f %f %f %f %f\n", got.held, got.just_pressed, v[0].x, v[1].x, v[2].x,
               v[2].y, v[3].x, v[3].y);
    }
    while (fflush(stdout), getchar() != EOF) {
        for (int n = 0; n < FRAMES; n++) kept = frame(n);
        double start = nanoseconds();
        for (int n = 0; n < FRAMES; n++) kept = frame(n);
        printf("%f\n", (nanoseconds() - start) / FRAMES);
    }
    (void)kept;
    keyloom_destroy(input);
    return 0;
}
