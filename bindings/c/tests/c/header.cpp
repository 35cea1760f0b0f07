// The header, from C++.

#include <cassert>
#include <keyloom.h>
#include <memory>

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
