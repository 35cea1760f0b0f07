// Joins SDL3 to Keyloom. Copy these two files into your game.
#ifndef SDL_INPUT_H
#define SDL_INPUT_H

#include <SDL3/SDL.h>
#include <keyloom.h>

// The time now, on the clock of SDL's events.
double sdl_input_now(void);

// Passes one of SDL's events to Keyloom. It opens and closes pads as they come and go.
void sdl_input_event(keyloom_input *input, const SDL_Event *event);

// Passes Keyloom's rumble and lights to the pads. Call it after each update.
void sdl_input_feedback(keyloom_input *input);

#endif
