// What the C tests share.
#ifndef CHECK_H
#define CHECK_H

#include <keyloom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
// The call, on the handle named `input`, must give this status.
#define GIVES(status, call) check_status((status), (call), input, #call, __FILE__, __LINE__)
#define OK(call) GIVES(KEYLOOM_OK, call)

static inline void check(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    exit(2);
}

static inline void check_status(keyloom_status wanted, keyloom_status got, keyloom_input *input,
                                const char *call, const char *file, int line) {
    if (got == wanted) return;
    fprintf(stderr, "%s:%d: %s gave %d, not %d\nlast error: %s\n", file, line, call, got, wanted,
            keyloom_error(input));
    exit(2);
}

static inline keyloom_state poll_one(keyloom_input *input, keyloom_reader reader,
                                     keyloom_action action) {
    keyloom_state state = {.action = action};
    OK(keyloom_poll(input, reader, &state, 1));
    return state;
}

// A whole file, which the caller frees.
static inline char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    rewind(file);
    CHECK(text && fread(text, 1, size, file) == size);
    fclose(file);
    return text;
}

#endif
