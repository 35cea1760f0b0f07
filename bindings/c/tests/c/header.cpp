// The header, from C++.

#include <cassert>
#include <keyloom.h>
#include <memory>

// A game that is not rebuilt goes on using these sizes, so only a new major version may change one.
#define SIZE(name, bytes) \
    static_assert(sizeof(keyloom_##name) == bytes, "keyloom_" #name " has changed its size")
static_assert(KEYLOOM_VERSION / 1000 == 1 && sizeof(void *) == 8, "what the sizes are for");
SIZE(status, 4);
SIZE(action_info, 32);
SIZE(event, 48);
SIZE(vec2, 8);
SIZE(action_event, 32);
SIZE(state, 16);
SIZE(button_state, 48);
SIZE(context_state, 2);
SIZE(player_info, 20);
SIZE(seat_event, 12);
SIZE(prompt, 24);
SIZE(screen, 64);
SIZE(row, 32);
SIZE(binding, 40);
SIZE(place, 16);
SIZE(rumble, 40);
SIZE(pad_output, 24);
SIZE(popup, 16);
SIZE(frame, 16);

int main() {
    std::unique_ptr<keyloom_input, decltype(&keyloom_destroy)> input(keyloom_create(KEYLOOM_VERSION),
                                                                     keyloom_destroy);
    keyloom_state jump{};
    keyloom_event event{};
    event.type = KEYLOOM_EVENT_DOWN;
    event.control = KEYLOOM_PAD_SOUTH;
    assert(keyloom_load_map(input.get(), "context.game.actions.jump = 'Pad.South'") == KEYLOOM_OK);
    assert(keyloom_find_action(input.get(), "game.jump", &jump.action) == KEYLOOM_OK);
    assert(keyloom_push(input.get(), &event) == KEYLOOM_OK);
    assert(keyloom_update(input.get(), 16) == KEYLOOM_OK);
    assert(keyloom_poll(input.get(), 0, &jump, 1) == KEYLOOM_OK && jump.just_pressed);
}
