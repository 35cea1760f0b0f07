// Keyloom: the input layer of a game. Device events go in, and actions come out.
//
// This file is generated from the library's source. It is C99, and C++ can include it too.
// MIT or Apache 2.0, at your choice.
//
//     keyloom_input *input = keyloom_create(KEYLOOM_VERSION);
//     keyloom_state jump = {0};
//     if (keyloom_load_map(input, "[context.game.actions]\njump = ['Space', 'Pad.South']") < 0 ||
//         keyloom_find_action(input, "game.jump", &jump.action) < 0)
//         fail(keyloom_error(input));
//
//     // For each of your window's events:
//     keyloom_event event = {.time = now, .type = KEYLOOM_EVENT_DOWN, .control = scancode};
//     keyloom_push(input, &event);
//
//     // Once a frame:
//     keyloom_update(input, now);
//     keyloom_poll(input, 0, &jump, 1);
//     if (jump.just_pressed) start_jumping();
//
// These hold throughout:
//
// - There is no global state. Handles are independent, and each is for one thread at a time.
// - Keyloom reads no clock and calls nothing back. Times are milliseconds on a clock of your
//   choice, from 0 to 1e15, and count to the microsecond. Use one clock for events and updates.
// - A function that fails gives a negative status, and leaves its results unwritten unless it
//   says otherwise. `keyloom_error` says why. Null pointers, stale ids and bad UTF-8 are errors.
// - Text is UTF-8 that ends in a zero. Keyloom copies what you pass, and owns what it gives. Text
//   that it gives lasts as long as the handle, but for a "document", which lasts until the same
//   function gives another for the same player and layer.
// - A function that can come back with nothing says `KEYLOOM_NONE`, which is 1, and `KEYLOOM_OK` is
//   0. So compare a status with one of them, and do not use it as a truth value.
// - A one-player game passes 0 for every `player` and `reader`.

#ifndef KEYLOOM_H
#define KEYLOOM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A game's input: its map, its players and their state.
typedef struct keyloom_input keyloom_input;
