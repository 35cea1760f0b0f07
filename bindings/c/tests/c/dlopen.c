// Loads the library at run time, as an engine that hot-swaps it does, twice over.
//
//   dlopen LIBRARY

#include <assert.h>
#include <dlfcn.h>
#include <keyloom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *library;

static void find(void *function, const char *name) {
    void *symbol = dlsym(library, name);
    assert(symbol);
    memcpy(function, &symbol, sizeof symbol);
}

#define LOAD(name)                    \
    __typeof__(keyloom_##name) *name; \
    find(&name, "keyloom_" #name)

static void play(const char *path) {
    if (!(library = dlopen(path, RTLD_NOW | RTLD_LOCAL))) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    LOAD(version);
    LOAD(create);
    LOAD(load_map);
    LOAD(find_action);
    LOAD(push);
    LOAD(update);
    LOAD(poll);
    LOAD(destroy);

    assert(version() == KEYLOOM_VERSION);
    keyloom_input *input = create(KEYLOOM_VERSION);
    keyloom_state jump = {0};
    keyloom_event space = {.time = 1, .type = KEYLOOM_EVENT_DOWN, .control = 44};
    assert(load_map(input, "[context.game.actions]\njump = 'Space'") == KEYLOOM_OK);
    assert(find_action(input, "game.jump", &jump.action) == KEYLOOM_OK);
    assert(push(input, &space) == KEYLOOM_OK && update(input, 16) == KEYLOOM_OK);
    assert(poll(input, 0, &jump, 1) == KEYLOOM_OK && jump.just_pressed);
    destroy(input);
    assert(dlclose(library) == 0);
}

int main(int argc, char **argv) {
    assert(argc == 2);
    play(argv[1]);
    play(argv[1]);
    return 0;
}
