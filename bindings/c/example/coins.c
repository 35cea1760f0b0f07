// A small SDL3 game: collect coins. It has a pause menu in which the player rebinds its controls.
//
//   cmake -B build && cmake --build build && build/coins

#include "sdl_input.h"
#include <SDL3/SDL_main.h>

enum { WIDTH = 400, HEIGHT = 240, HERO = 14, COIN = 8 };

static const char MAP[] =
    "[context.game.actions]\n"
    "move = { kind = 'vector', bind = ['W/A/S/D', 'Pad.LeftStick'] }\n"
    "dash = ['Space', 'Pad.South']\n"
    "pause = { bind = ['Esc', 'Pad.Start'], required = true }\n"
    "[context.menu]\n"
    "priority = 1\n"
    "modal = true\n"
    "active = false\n"
    "[context.menu.actions]\n"
    "up = { bind = ['Up', 'Pad.Dpad.Up'], repeat = true, hidden = true }\n"
    "down = { bind = ['Down', 'Pad.Dpad.Down'], repeat = true, hidden = true }\n"
    "change = { bind = ['Enter', 'Pad.Confirm'], hidden = true }\n"
    "back = { bind = ['Esc', 'Pad.Cancel'], hidden = true }\n";

static keyloom_input *input;
enum { MOVE, DASH, PAUSE, UP, DOWN, CHANGE, BACK, ACTIONS };
static const char *const NAMES[ACTIONS] = {"game.move", "game.dash",   "game.pause", "menu.up",
                                           "menu.down", "menu.change", "menu.back"};
static keyloom_state actions[ACTIONS];
static keyloom_context menu;

static SDL_FRect hero = {60, 110, HERO, HERO}, coin = {240, 113, COIN, COIN};
static float boost;
static int score;
static bool paused, listening;
static uint32_t selected;

static keyloom_status check(keyloom_status status) {
    if (status < 0) SDL_Log("%s", keyloom_error(input));
    return status;
}

static bool start_input(void) {
    input = keyloom_create(KEYLOOM_VERSION);
    bool started = keyloom_load_map(input, MAP) == KEYLOOM_OK &&
                   keyloom_find_context(input, "menu", &menu) == KEYLOOM_OK &&
                   keyloom_open_profiles(input, 0, "Keyloom Coins", NULL, NULL) == KEYLOOM_OK;
    for (int n = 0; started && n < ACTIONS; n++)
        started = keyloom_find_action(input, NAMES[n], &actions[n].action) == KEYLOOM_OK;
    for (const char *warning; keyloom_next_warning(input, &warning) == KEYLOOM_OK;)
        SDL_Log("%s", warning);
    return started;
}

static keyloom_prompt prompt(int which) {
    keyloom_prompt found = {"nothing", "", ""};
    keyloom_get_prompt(input, 0, actions[which].action, KEYLOOM_CLASS_IN_USE, &found);
    return found;
}

// The device that the player is using.
static uint32_t class_in_use(void) {
    keyloom_player_info player = {0};
    keyloom_get_player(input, 0, &player);
    return player.device == KEYLOOM_KEYBOARD ? KEYLOOM_CLASS_KEYBOARD : KEYLOOM_CLASS_PAD;
}

// An action's first binding on that device, and the place for a new one.
static keyloom_place first_binding(keyloom_action action, const char **text) {
    keyloom_place place = {.action = action};
    keyloom_binding binding;
    for (; keyloom_get_binding(input, 0, action, place.index, &binding) == KEYLOOM_OK; place.index++) {
        *text = binding.prompt.text;
        if (binding.device_class == class_in_use()) return place;
    }
    *text = "-";
    place.add = class_in_use();
    return place;
}

static void set_paused(bool pausing) {
    paused = pausing;
    keyloom_set_active(input, 0, menu, paused);
    if (paused) {
        check(keyloom_open_screen(input, 0, KEYLOOM_LAYER_PLAYER, NULL));
    } else {
        check(keyloom_edit(input, 0, KEYLOOM_EDIT_APPLY, 0, 0));
        keyloom_close_screen(input, 0);
    }
    SDL_Log(paused ? "paused" : "playing");
}

static void work_menu(keyloom_action action) {
    keyloom_screen screen;
    keyloom_row row;
    const char *text;
    if (check(keyloom_get_screen(input, 0, &screen)) < 0) return;
    if (screen.state == KEYLOOM_SCREEN_ASKING) {
        uint32_t answer = screen.answers & KEYLOOM_EDIT_SWAP ? KEYLOOM_EDIT_SWAP : KEYLOOM_EDIT_REPLACE;
        if (action == actions[CHANGE].action) check(keyloom_edit(input, 0, answer, 0, 0));
        if (action == actions[BACK].action) keyloom_edit(input, 0, KEYLOOM_EDIT_CANCEL, 0, 0);
    } else if (action == actions[BACK].action) {
        set_paused(false);
    } else if (action == actions[UP].action && selected > 0) {
        selected--;
    } else if (action == actions[DOWN].action &&
               keyloom_get_row(input, 0, selected + 1, &row) == KEYLOOM_OK) {
        selected++;
    } else if (action == actions[CHANGE].action &&
               keyloom_get_row(input, 0, selected, &row) == KEYLOOM_OK) {
        keyloom_place place = first_binding(row.action, &text);
        listening = check(keyloom_listen(input, 0, &place)) == KEYLOOM_OK;
        if (listening) SDL_Log("listening");
    }
}

static void step(double now, float seconds) {
    // Pulled one at a time, so that a key that comes just after the pause is the menu's.
    keyloom_action_event event;
    while (keyloom_next_event(input, now, &event) == KEYLOOM_OK) {
        if (event.change != KEYLOOM_ACTION_START && event.change != KEYLOOM_ACTION_REPEAT) continue;
        if (paused) work_menu(event.action);
        else if (event.action == actions[PAUSE].action) set_paused(true);
    }

    keyloom_update(input, now);
    keyloom_screen screen;
    if (listening && keyloom_get_screen(input, 0, &screen) == KEYLOOM_OK) {
        listening = screen.state == KEYLOOM_SCREEN_LISTENING;
        if (!listening) SDL_Log("chosen");
    }

    keyloom_poll(input, 0, actions, ACTIONS);
    keyloom_vec2 way = actions[MOVE].value;
    boost = SDL_max(boost - 3 * seconds, 0);
    if (actions[DASH].just_pressed) {
        boost = 1;
        SDL_Log("dash");
    }
    float distance = (120 + 400 * boost) * seconds;
    hero.x = SDL_clamp(hero.x + way.x * distance, 0, WIDTH - HERO);
    hero.y = SDL_clamp(hero.y - way.y * distance, 20, HEIGHT - 20 - HERO);
    if (SDL_HasRectIntersectionFloat(&hero, &coin)) {
        SDL_Log("score %d", ++score);
        coin.x = (float)SDL_rand(WIDTH - COIN);
        coin.y = (float)(20 + SDL_rand(HEIGHT - 40 - COIN));
        keyloom_start_rumble(input, 0, &(keyloom_rumble){.weak = 0.8f, .length = 200, .fade = 150}, NULL);
    }
    keyloom_set_light(input, 0, boost > 0 ? 0xfabeff : 0x5abeff);
    sdl_input_feedback(input);
}

static void draw_menu(SDL_Renderer *out) {
    static const char *const wanted[] = {"a control", "up", "left", "down", "right"};
    keyloom_screen screen;
    keyloom_row row;
    const char *text;
    SDL_SetRenderDrawColor(out, 44, 50, 70, 255);
    SDL_RenderFillRect(out, &(SDL_FRect){40, 50, WIDTH - 80, 140});
    SDL_SetRenderDrawColor(out, 235, 235, 240, 255);
    SDL_RenderDebugText(out, 56, 64, "CONTROLS");
    for (uint32_t n = 0; keyloom_get_row(input, 0, n, &row) == KEYLOOM_OK; n++) {
        first_binding(row.action, &text);
        SDL_RenderDebugTextFormat(out, 56, 92 + 16.0f * (float)n, "%c %-10s %s",
                                  n == selected ? '>' : ' ', row.label, text);
    }
    if (keyloom_get_screen(input, 0, &screen) < 0) return;
    SDL_SetRenderDrawColor(out, 250, 200, 70, 255);
    if (screen.state == KEYLOOM_SCREEN_LISTENING) {
        SDL_RenderDebugTextFormat(out, 56, 164, "Press %s (%.0f)", wanted[screen.direction],
                                  SDL_ceil(screen.time_left / 1000));
    } else if (screen.state == KEYLOOM_SCREEN_ASKING) {
        SDL_RenderDebugTextFormat(out, 56, 164, "%s has it. %s takes it.", screen.conflicts,
                                  prompt(CHANGE).text);
    } else {
        SDL_RenderDebugText(out, 56, 164, screen.refusal);
    }
}

static void draw(SDL_Renderer *out) {
    SDL_SetRenderDrawColor(out, 22, 25, 36, 255);
    SDL_RenderClear(out);
    SDL_SetRenderDrawColor(out, 250, 200, 70, 255);
    SDL_RenderFillRect(out, &coin);
    SDL_SetRenderDrawColor(out, (Uint8)(90 + 160 * boost), 190, 255, 255);
    SDL_RenderFillRect(out, &hero);
    SDL_SetRenderDrawColor(out, 235, 235, 240, 255);
    SDL_RenderDebugTextFormat(out, 8, 8, "Coins: %d", score);
    if (paused) {
        SDL_RenderDebugTextFormat(out, 8, HEIGHT - 14, "%s change  %s resume", prompt(CHANGE).text,
                                  prompt(BACK).text);
        draw_menu(out);
    } else {
        SDL_RenderDebugTextFormat(out, 8, HEIGHT - 14, "%s move  %s dash  %s controls",
                                  prompt(MOVE).text, prompt(DASH).text, prompt(PAUSE).text);
    }
    SDL_RenderPresent(out);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (!start_input()) {
        SDL_Log("%s", keyloom_error(input));
        return 1;
    }
    if (!SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD) ||
        !SDL_CreateWindowAndRenderer("Coins", 2 * WIDTH, 2 * HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderScale(renderer, 2, 2);
    SDL_SetRenderVSync(renderer, 1);

    double last = sdl_input_now();
    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) running = false;
            sdl_input_event(input, &event);
        }
        double now = sdl_input_now();
        step(now, (float)SDL_min(now - last, 50) / 1000);
        last = now;
        draw(renderer);
    }
    // This saves what the player changed.
    if (paused) set_paused(false);
    keyloom_destroy(input);
    SDL_Quit();
    return 0;
}
