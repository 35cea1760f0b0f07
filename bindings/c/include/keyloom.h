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

// == Versions, the handle and errors ==============================================================

// The version of the interface that this header describes: major * 1000 + minor. A later minor
// version only adds functions and constants, so it can replace the library without a rebuild. No
// structure ever grows. Pass over a constant that you are given and do not know.
#define KEYLOOM_VERSION 1000u

// What came of a call. Errors are negative, and leave everything as it was.
typedef enum {
  // It worked.
  KEYLOOM_OK = 0,
  // There was nothing to give or to do. This is not an error.
  KEYLOOM_NONE = 1,
  // A pointer is null.
  KEYLOOM_NULL = -1,
  // There is no such action, context, player or reader, or there is no longer.
  KEYLOOM_BAD_ID = -2,
  // A number or constant is out of its range, or an action is of the wrong kind.
  KEYLOOM_BAD_VALUE = -3,
  // Text is not UTF-8.
  KEYLOOM_BAD_TEXT = -4,
  // A name, map, binding, file or edit could not be used.
  KEYLOOM_REFUSED = -5,
  // Keyloom has a bug, and this call may be half done. Please report the message.
  KEYLOOM_BUG = -6,
} keyloom_status;

// The version of the library that is loaded, in the form of `KEYLOOM_VERSION`.
uint32_t keyloom_version(void);

// Makes a handle with an empty map and one player, who has every device.
//
// Pass `KEYLOOM_VERSION`. Gives null if the library that is loaded cannot serve that version.
keyloom_input *keyloom_create(uint32_t version);

// Frees a handle and all the text that it gave. Null does nothing.
void keyloom_destroy(keyloom_input *input);

// The message of the last error, with the line and column of a fault in a file; or "" if there has
// been none. It lasts until the next error.
const char *keyloom_error(const keyloom_input *input);

// Takes the next warning, or says `KEYLOOM_NONE`. Warnings are about the parts of profiles and
// recordings that were left out, and each call that can give some drops those that came before.
// The text is a document.
keyloom_status keyloom_next_warning(keyloom_input *input, const char **warning);

// == Maps =========================================================================================
//
// A map is TOML that lists a game's contexts and actions, with their default bindings. Look each
// name up once, and keep the id. Ids count from 1 with no gaps, so 0 is never one.

// An action that is up or down.
#define KEYLOOM_BUTTON 0u
// An action that is a position on a line.
#define KEYLOOM_AXIS 1u
// An action that is a position in a circle.
#define KEYLOOM_VECTOR 2u
// An action that is a displacement, as for mouse look.
#define KEYLOOM_MOTION 3u

// An action's id, which is the same for every player.
typedef uint32_t keyloom_action;

// A context's id.
typedef uint32_t keyloom_context;

// A player's number, from 0.
typedef uint32_t keyloom_player;

// What a map says about an action.
typedef struct {
  // Its full name, such as "game.jump".
  const char *name;
  // Its name for players.
  const char *label;
  // Its bindings in force, as `keyloom_bind` takes them.
  const char *bindings;
  // The context that it is in.
  keyloom_context context;
  // `KEYLOOM_BUTTON`, `KEYLOOM_AXIS`, `KEYLOOM_VECTOR` or `KEYLOOM_MOTION`.
  uint32_t kind;
} keyloom_action_info;

// Reads a map, and gives it to every player with their profiles over it. May give warnings.
//
// Call it again to reload: ids keep their meaning, and bindings that are unchanged keep what they
// hold. An action that the new map lacks stays, unbound. No action may change its kind.
keyloom_status keyloom_load_map(keyloom_input *input, const char *toml);

// As `keyloom_load_map`, from a file.
keyloom_status keyloom_load_map_file(keyloom_input *input, const char *path);

// Finds an action by its full name, such as "game.jump".
keyloom_status keyloom_find_action(keyloom_input *input, const char *name, keyloom_action *action);

// Finds a context by its name.
keyloom_status keyloom_find_context(keyloom_input *input, const char *name,
                                    keyloom_context *context);

// Describes an action, as a player has it.
keyloom_status keyloom_describe_action(keyloom_input *input, keyloom_player player,
                                       keyloom_action action, keyloom_action_info *info);

// Replaces an action's bindings with a list such as "J, Pad.South", or with none for "".
//
// This is the game's doing and not the player's: it is not saved, and lasts until the map or the
// player's profiles are next loaded, set or saved.
keyloom_status keyloom_bind(keyloom_input *input, keyloom_player player, keyloom_action action,
                            const char *bindings);

// == Controls =====================================================================================
//
// A key is its USB HID usage, which is also its SDL scancode: 4 is the key in the place of A. The
// buttons of mice and pads are in SDL's order, so `KEYLOOM_MOUSE_LEFT + button - 1` and
// `KEYLOOM_PAD_SOUTH + button` convert them. One that Keyloom has no name for is ignored.

// The main button.
#define KEYLOOM_MOUSE_LEFT 0x200u
// The wheel, pressed.
#define KEYLOOM_MOUSE_MIDDLE 0x201u
// The second button.
#define KEYLOOM_MOUSE_RIGHT 0x202u
// The nearer side button.
#define KEYLOOM_MOUSE_BACK 0x203u
// The further side button.
#define KEYLOOM_MOUSE_FORWARD 0x204u
// The lowest face button: Xbox A, PlayStation cross, Switch B.
#define KEYLOOM_PAD_SOUTH 0x300u
// The right face button.
#define KEYLOOM_PAD_EAST 0x301u
// The left face button.
#define KEYLOOM_PAD_WEST 0x302u
// The top face button.
#define KEYLOOM_PAD_NORTH 0x303u
// Select, Back, View or Share.
#define KEYLOOM_PAD_SELECT 0x304u
// The maker's button.
#define KEYLOOM_PAD_GUIDE 0x305u
// Start, Menu or Options.
#define KEYLOOM_PAD_START 0x306u
// The left stick, pressed.
#define KEYLOOM_PAD_LEFT_THUMB 0x307u
// The right stick, pressed.
#define KEYLOOM_PAD_RIGHT_THUMB 0x308u
// The left bumper.
#define KEYLOOM_PAD_LEFT_SHOULDER 0x309u
// The right bumper.
#define KEYLOOM_PAD_RIGHT_SHOULDER 0x30au
// On the d-pad.
#define KEYLOOM_PAD_UP 0x30bu
// On the d-pad.
#define KEYLOOM_PAD_DOWN 0x30cu
// On the d-pad.
#define KEYLOOM_PAD_LEFT 0x30du
// On the d-pad.
#define KEYLOOM_PAD_RIGHT 0x30eu
// Share, Capture or Mute.
#define KEYLOOM_PAD_MISC 0x30fu
// Add 0 to 3 for the upper right, upper left, lower right and lower left.
#define KEYLOOM_PAD_PADDLE 0x310u
// The touchpad, pressed.
#define KEYLOOM_PAD_TOUCHPAD 0x314u
// Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_PAD_LEFT_TRIGGER 0x380u
// Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_PAD_RIGHT_TRIGGER 0x381u
// Add the number of a raw joystick's button, from 0 to 127.
#define KEYLOOM_JOY_BUTTON 0x400u
// Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_PAD_LEFT_STICK 0x500u
// Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_PAD_RIGHT_STICK 0x501u
// The whole d-pad. Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_PAD_DPAD 0x502u
// Takes `KEYLOOM_EVENT_MOVE`, in counts.
#define KEYLOOM_MOUSE_MOVE 0x503u
// Takes `KEYLOOM_EVENT_MOVE`, in notches or parts of one.
#define KEYLOOM_MOUSE_WHEEL 0x504u
// Takes `KEYLOOM_EVENT_MOVE`, in degrees of yaw and pitch.
#define KEYLOOM_PAD_GYRO 0x505u
// Add the number of a raw joystick's hat, from 0 to 3. Takes `KEYLOOM_EVENT_SET`.
#define KEYLOOM_JOY_HAT 0x600u
// Add the number of a raw joystick's axis, from 0 to 31. Takes `KEYLOOM_EVENT_RAW_AXIS`.
#define KEYLOOM_JOY_AXIS 0x700u

// A key, button, trigger, stick or wheel.
typedef uint32_t keyloom_control;

// Finds a control by the name that bindings use, such as "Space", "KeyW" or "Pad.LeftStick".
keyloom_status keyloom_find_control(keyloom_input *input, const char *name,
                                    keyloom_control *control);

// == Events in ====================================================================================
//
// Send every release, whoever took the press. The system's key repeat is ignored. +Y is up, so
// flip the mouse and sticks if your source has it down.

// `control` went down. For a key, give `letter` if you know it.
#define KEYLOOM_EVENT_DOWN 1u
// `control` went up.
#define KEYLOOM_EVENT_UP 2u
// `control` went down, but must fire nothing, since your own UI took it.
#define KEYLOOM_EVENT_WITHHELD 3u
// A stick or hat is at `x`, `y`, from -1 to 1; or a trigger at `x`, from 0 to 1.
#define KEYLOOM_EVENT_SET 4u
// The mouse, wheel or gyro moved by `x`, `y`.
#define KEYLOOM_EVENT_MOVE 5u
// A raw joystick's axis reads `x`. Send each at the start, so that pedals are known by their rest.
#define KEYLOOM_EVENT_RAW_AXIS 6u
// The pointer is at `x`, `y`, in pixels from the window's top left.
#define KEYLOOM_EVENT_POINTER 7u
// The key `control` types `letter` in the player's layout. This is for prompts.
#define KEYLOOM_EVENT_LAYOUT 8u
// The window gained focus.
#define KEYLOOM_EVENT_FOCUS 9u
// The window lost focus, which cancels what is held.
#define KEYLOOM_EVENT_BLUR 10u
// `pad` arrived. Give its `family`, `model` and `serial` if you know them.
#define KEYLOOM_EVENT_PLUG 11u
// `pad` is gone, which cancels what it held.
#define KEYLOOM_EVENT_UNPLUG 12u
// `pad`'s gyro is turning at `x`, `y` degrees a second. Send every reading in place of
// `KEYLOOM_EVENT_MOVE`, and its drift is measured and taken out whenever the pad is put down.
#define KEYLOOM_EVENT_RAW_GYRO 13u
// The family of the vendor in `model`.
#define KEYLOOM_FAMILY_BY_VENDOR 0u
// A pad of no known family.
#define KEYLOOM_FAMILY_GENERIC 1u
// A, B, X and Y, with A at the bottom.
#define KEYLOOM_FAMILY_XBOX 2u
// Cross, circle, square and triangle.
#define KEYLOOM_FAMILY_PLAYSTATION 3u
// A on the right, where it confirms.
#define KEYLOOM_FAMILY_SWITCH 4u
// A raw joystick, whose controls have only numbers.
#define KEYLOOM_FAMILY_JOYSTICK 5u

// Something that a device did. Start from zeros, and set the fields that its `type` names.
typedef struct {
  // When it happened.
  double time;
  // A `KEYLOOM_EVENT_` constant.
  uint32_t type;
  // The key, button or stick.
  keyloom_control control;
  // Your number for the pad, from 1 to 65535. 0 means 1. Keys and the mouse have none.
  uint32_t pad;
  // The Unicode character that the key types with no modifier, or 0.
  uint32_t letter;
  // Rightwards.
  float x;
  // Upwards, except for the pointer.
  float y;
  // A `KEYLOOM_FAMILY_` constant.
  uint32_t family;
  // The USB vendor in the high half, and the product in the low.
  uint32_t model;
  // Tells pads of one model apart when they reconnect: a hash of a serial number or port.
  uint32_t serial;
} keyloom_event;

// Queues an event for the next `keyloom_update` or `keyloom_next_event`.
keyloom_status keyloom_push(keyloom_input *input, const keyloom_event *event);

// Makes an event take effect at once, for a host that must know on the spot whether to pass it on.
// Says `KEYLOOM_OK` if a binding claimed it or a Controls screen was listening, and otherwise
// `KEYLOOM_NONE`.
keyloom_status keyloom_send(keyloom_input *input, const keyloom_event *event);

// == Actions out ==================================================================================
//
// Once a frame, call `keyloom_update` and poll; or pull from `keyloom_next_event`; or do both,
// pulling first.

// A button went down. Exactly one end or cancel follows.
#define KEYLOOM_ACTION_START 1u
// The player let go of it.
#define KEYLOOM_ACTION_END 2u
// It was taken from the player: by a context, a lost focus, an unplugged pad or a rebind.
#define KEYLOOM_ACTION_CANCEL 3u
// It is still down, and repeats.
#define KEYLOOM_ACTION_REPEAT 4u
// An axis or vector has a new value, or a motion a new speed in units a second.
#define KEYLOOM_ACTION_VALUE 5u
// The mouse, wheel or gyro moved a motion this far.
#define KEYLOOM_ACTION_MOVE 6u

// The value of a vector or motion, or with `x` alone of an axis.
typedef struct {
  // Rightwards.
  float x;
  // Upwards.
  float y;
} keyloom_vec2;

// Something that happened to an action.
typedef struct {
  // The time of the device's event, or the exact time at which a timer was due.
  double time;
  // Whose action.
  keyloom_player player;
  // Which action.
  keyloom_action action;
  // A `KEYLOOM_ACTION_` constant.
  uint32_t change;
  // For `KEYLOOM_ACTION_VALUE` and `KEYLOOM_ACTION_MOVE`.
  keyloom_vec2 value;
} keyloom_action_event;

// What polling looks at: a player's number, for what the last `keyloom_update` saw of that player,
// or an id from `keyloom_create_reader` or `keyloom_create_frame_reader`.
typedef uint32_t keyloom_reader;

// An action to poll, and what `keyloom_poll` last saw of it. Start from zeros.
typedef struct {
  // Which action. You set this, and `keyloom_poll` sets the rest.
  keyloom_action action;
  // The button is down.
  bool pressed;
  // It started since the update before, even if it is up again.
  bool just_pressed;
  // The player let go of it since then. A cancel is not that.
  bool just_released;
  // An axis's or vector's value, or how far a motion went since the update before.
  keyloom_vec2 value;
} keyloom_state;

// All that a reader knows about a button. The counts are since its update before.
typedef struct {
  // How long it has been down; 0 when up.
  double held;
  // How long it has been up; 0 when down.
  double idle;
  // From 0 to 1. A key is 1.
  float pressure;
  // How near a `hold` binding is to starting it now, from 0 to 1.
  float hold_progress;
  // How many times it started.
  uint32_t presses;
  // How many times the player let go of it.
  uint32_t releases;
  // How many times it was cancelled.
  uint32_t cancels;
  // How many times it repeated.
  uint32_t repeats;
  // The presses in the current run, each sooner than 250 ms after the last.
  uint32_t taps;
  // Whether it is down.
  bool down;
} keyloom_button_state;

// Makes everything up to `now` take effect, and begins a new frame for polling. A replay that
// has reached its end says `KEYLOOM_NONE`.
keyloom_status keyloom_update(keyloom_input *input, double now);

// Takes the next thing that happened to an action up to `now`, or says `KEYLOOM_NONE`.
//
// Device events take effect one at a time, as they are needed, so a context that you switch
// between two calls changes what the very next one means. Each player's come in order of time.
keyloom_status keyloom_next_event(keyloom_input *input, double now, keyloom_action_event *event);

// Gives the time at which something will next happen with no new input, so that an idle program
// can sleep; or says `KEYLOOM_NONE`. It leaves out a replay's lines, a screen that is listening and
// the pop-up of a fit, so go on updating while you have any of those.
keyloom_status keyloom_next_deadline(keyloom_input *input, double *deadline);

// Fills in an array of `count` states. Keep your actions in one array, and poll it once a frame.
// If an id is bad, only the states before it are filled in.
keyloom_status keyloom_poll(keyloom_input *input, keyloom_reader reader, keyloom_state *states,
                            uint32_t count);

// Gives all that is known about a button. A frame reader knows only `down`, `held`, `presses`, and
// whether there was a release.
keyloom_status keyloom_get_button(keyloom_input *input, keyloom_reader reader,
                                  keyloom_action action, keyloom_button_state *state);

// A press buffer: says `KEYLOOM_OK`, once for each press, if the button started in the last
// `within` milliseconds, and otherwise `KEYLOOM_NONE`. A player's readers share one buffer.
keyloom_status keyloom_take_press(keyloom_input *input, keyloom_reader reader,
                                  keyloom_action action, double within);

// Makes another view of a player, as for a fixed tick. Each reader sees every edge and all motion
// exactly once, however often the others are updated.
keyloom_status keyloom_create_reader(keyloom_input *input, keyloom_player player,
                                     keyloom_reader *reader);

// Has a reader from `keyloom_create_reader` catch up with all that has taken effect.
keyloom_status keyloom_update_reader(keyloom_input *input, keyloom_reader reader);

// Frees a reader. Its id is never used again.
keyloom_status keyloom_destroy_reader(keyloom_input *input, keyloom_reader reader);

// == Contexts and other commands ==================================================================
//
// These take effect at once, before any event that is still queued. One that changes nothing does
// nothing, so they are safe to call every frame.

// How a context stands for a player.
typedef struct {
  // It is switched on.
  bool active;
  // Its actions can fire: it is active, no modal context outranks it, and the window has focus.
  bool visible;
} keyloom_context_state;

// Switches a context on or off. Actions that lose their controls are cancelled.
keyloom_status keyloom_set_active(keyloom_input *input, keyloom_player player,
                                  keyloom_context context, bool active);

// Says how a context stands.
keyloom_status keyloom_get_context(keyloom_input *input, keyloom_player player,
                                   keyloom_context context, keyloom_context_state *state);

// Says whether text is being typed. Then keys reach only actions with `typing = true`, for every
// player, and the others stay out of recordings.
keyloom_status keyloom_set_typing(keyloom_input *input, bool typing);

// Says which way the character that a vector moves is facing, for combos' `forward` and `back`.
keyloom_status keyloom_set_facing(keyloom_input *input, keyloom_reader reader,
                                  keyloom_action action, bool left);

// Sets how fast the clock of every player's combos runs: 1 as a rule, and 0 in a pause.
keyloom_status keyloom_set_game_speed(keyloom_input *input, float speed);

// Presses a button with no device, as from a menu, and lets go after `length` milliseconds. Says
// `KEYLOOM_NONE` if its context is hidden.
keyloom_status keyloom_inject(keyloom_input *input, keyloom_player player, keyloom_action action,
                              double length);

// == Players and seats ============================================================================
//
// Seats are for several players on one machine. A press on a device that has none takes the first
// free one, and a pad that reconnects gets its seat back.

// As a device: the keyboard with its mouse. Any other device is a pad's number.
#define KEYLOOM_KEYBOARD 0u
// As a device: all that a player has, so that their seat is freed.
#define KEYLOOM_ALL_DEVICES 0x10000u
// A press on the device took the player's seat.
#define KEYLOOM_SEAT_JOINED 1u
// The player's pad is gone. The seat is kept for it.
#define KEYLOOM_SEAT_LOST 2u
// The player's pad is back, perhaps under another number.
#define KEYLOOM_SEAT_RETURNED 3u
// A button went down on a device that could take no seat. There is no player; you may assign one.
#define KEYLOOM_SEAT_ASKED 4u

// How a player stands.
typedef struct {
  // Where the pointer last was, or zeros. A replay has it too.
  keyloom_vec2 pointer;
  // What they last really used: `KEYLOOM_KEYBOARD` or a pad's number. At first, a pad if any.
  uint32_t device;
  // The `KEYLOOM_FAMILY_` of the pad that their prompts are for.
  uint32_t family;
  // They have a seat, as the only player always does.
  bool seated;
  // Their pad is gone, and they have nothing in its place: a reason to pause.
  bool waiting;
  // They have the keyboard and mouse, alone or with others.
  bool keyboard;
} keyloom_player_info;

// Something that happened to a seat.
typedef struct {
  // A `KEYLOOM_SEAT_` constant.
  uint32_t change;
  // Whose seat.
  keyloom_player player;
  // `KEYLOOM_KEYBOARD`, or a pad's number.
  uint32_t device;
} keyloom_seat_event;

// Says how a player stands, with seats or without.
keyloom_status keyloom_get_player(keyloom_input *input, keyloom_player player,
                                  keyloom_player_info *info);

// Goes over from one player to `count` free seats, at most 64. Call it once, before any event.
// Player 0 keeps their profiles, and the others start with the device's layer alone.
keyloom_status keyloom_create_seats(keyloom_input *input, uint32_t count);

// Says whether presses take free seats, as they do at first.
keyloom_status keyloom_set_joining(keyloom_input *input, bool joining);

// Gives a player a device, or takes it away if `has` is false. A pad leaves its last player; the
// keyboard can be shared, and then each key goes to the players whose bindings name it.
keyloom_status keyloom_assign(keyloom_input *input, keyloom_player player, uint32_t device,
                              bool has);

// Takes the next thing that happened to a seat, or says `KEYLOOM_NONE`.
keyloom_status keyloom_next_seat_event(keyloom_input *input, keyloom_seat_event *event);

// == Profiles =====================================================================================
//
// A profile is what a player changed. Each player has one in each layer, over the map's defaults,
// and later layers win. Let Keyloom keep them in files, or store their text yourself.

// The platform's or the device's, from a porter or from fitting.
#define KEYLOOM_LAYER_DEVICE 0u
// The player's for every game, which binds by role.
#define KEYLOOM_LAYER_GLOBAL 1u
// The player's for this game.
#define KEYLOOM_LAYER_PLAYER 2u

// Loads a player's profiles from files, and ties them to those files. May give warnings.
//
// They are in `folder`, or if that is null in the system's folder for settings, under `game`.
// Each `name` has its own file; null is the usual player. Missing files are empty profiles.
keyloom_status keyloom_open_profiles(keyloom_input *input, keyloom_player player, const char *game,
                                     const char *folder, const char *name);

// Saves the layers that have changed, each all at once or not at all. Comments and unknown
// entries are kept, and a damaged file is copied first.
keyloom_status keyloom_save_profiles(keyloom_input *input, keyloom_player player);

// Takes in what has changed in the files, or says `KEYLOOM_NONE`. May give warnings. Call it when
// the window gains focus.
keyloom_status keyloom_reload_profiles(keyloom_input *input, keyloom_player player);

// Replaces one layer with a profile in TOML. What can be read is used, and the rest gives
// warnings: if there are any, keep a copy of the text before you store another in its place.
keyloom_status keyloom_set_profile(keyloom_input *input, keyloom_player player, uint32_t layer,
                                   const char *toml);

// Gives one layer as a document in TOML, with the comments and unknown entries that it came with.
// Refused if it came from a newer release, which this one could only spoil.
keyloom_status keyloom_get_profile(keyloom_input *input, keyloom_player player, uint32_t layer,
                                   const char **toml);

// == Prompts ======================================================================================

// A class of device: whichever the player last really used.
#define KEYLOOM_CLASS_IN_USE 0u
// The keyboard and the mouse.
#define KEYLOOM_CLASS_KEYBOARD 1u
// Pads and raw joysticks.
#define KEYLOOM_CLASS_PAD 2u

// A binding in the player's own terms: their keyboard layout and their pad's labels.
typedef struct {
  // All of it in English, such as "Hold Ctrl+Z".
  const char *text;
  // "Hold", "Double-tap", "Release" or "".
  const char *verb;
  // Its pictures and the marks between them, with spaces: "key/ctrl + key/z", "xbox/south".
  const char *glyphs;
} keyloom_prompt;

// Gives what to press for an action, or says `KEYLOOM_NONE` if it has no binding on that class of
// device. The same text always has the same address, so a change is cheap to notice.
keyloom_status keyloom_get_prompt(keyloom_input *input, keyloom_player player,
                                  keyloom_action action, uint32_t device_class,
                                  keyloom_prompt *prompt);

// == Rebinding ====================================================================================
//
// The logic of a Controls screen, which you draw. It edits a draft of one player's profiles, and
// listens as you update or pull. An edit that would leave a `required` action out of reach is
// refused with the reason.

// The screen waits for an edit.
#define KEYLOOM_SCREEN_IDLE 0u
// It waits for the player to press something. Esc, a pad's Start or five seconds end that.
#define KEYLOOM_SCREEN_LISTENING 1u
// What the player pressed conflicts, and it waits for one of the `answers`, or a cancel.
#define KEYLOOM_SCREEN_ASKING 2u
// An answer: the other actions get the control that this one had.
#define KEYLOOM_EDIT_SWAP 1u
// An answer: the other actions lose the control.
#define KEYLOOM_EDIT_REPLACE 2u
// An answer: all keep the control.
#define KEYLOOM_EDIT_SHARE 4u
// Stops listening, or drops the question.
#define KEYLOOM_EDIT_CANCEL 8u
// Takes away binding `index` of `action`.
#define KEYLOOM_EDIT_REMOVE 9u
// Gives `action` its defaults back; or every action, for 0.
#define KEYLOOM_EDIT_RESET 10u
// Takes back the last edit.
#define KEYLOOM_EDIT_UNDO 11u
// Puts the edits in force, and saves them if the profiles have files. If saving fails, they are
// still in force.
#define KEYLOOM_EDIT_APPLY 12u
// Drops every edit since they were last applied.
#define KEYLOOM_EDIT_DISCARD 13u
// As a direction: none in particular, but the whole binding.
#define KEYLOOM_WHOLE 0u
// A direction.
#define KEYLOOM_UP 1u
// A direction, and the negative one of an axis.
#define KEYLOOM_LEFT 2u
// A direction.
#define KEYLOOM_DOWN 3u
// A direction, and the positive one of an axis.
#define KEYLOOM_RIGHT 4u

// How a Controls screen stands.
typedef struct {
  // While listening: the time until it gives up.
  double time_left;
  // A `KEYLOOM_SCREEN_` constant.
  uint32_t state;
  // Changes whenever anything that the screen shows may have, but for `time_left`.
  uint32_t revision;
  // While listening or asking: for which action.
  keyloom_action action;
  // While listening: the direction that the player should press next, or `KEYLOOM_WHOLE`.
  uint32_t direction;
  // While asking: the `KEYLOOM_EDIT_` answers that would be accepted, as flags.
  uint32_t answers;
  // While asking: what the player pressed.
  const char *pressed;
  // While asking: the labels of the actions that have it, with commas.
  const char *conflicts;
  // Why what the player last pressed was refused, or "".
  const char *refusal;
  // There are edits to apply.
  bool dirty;
  // There is an edit to undo.
  bool can_undo;
} keyloom_screen;

// One action in a Controls screen. Rows of one context are together, and within it of one group.
typedef struct {
  // Its name for players.
  const char *label;
  // Its context's name for players.
  const char *context;
  // Its group, or "".
  const char *group;
  // The action.
  keyloom_action action;
  // It differs from its defaults.
  bool changed;
} keyloom_row;

// One binding, as edited.
typedef struct {
  // What to show.
  keyloom_prompt prompt;
  // The labels of the actions that it conflicts with, with commas; or "". On a shared keyboard
  // it may be another's key, and then this reads like "player 2".
  const char *conflicts;
  // `KEYLOOM_CLASS_KEYBOARD` or `KEYLOOM_CLASS_PAD`.
  uint32_t device_class;
} keyloom_binding;

// Where a new binding goes. Start from zeros.
typedef struct {
  // The action.
  keyloom_action action;
  // Which of its bindings to replace.
  uint32_t index;
  // Which direction of that binding to replace, or `KEYLOOM_WHOLE`.
  uint32_t direction;
  // `KEYLOOM_CLASS_KEYBOARD` or `KEYLOOM_CLASS_PAD`, to add a binding there and replace none.
  uint32_t add;
} keyloom_place;

// Opens a player's Controls screen on a layer, as a rule `KEYLOOM_LAYER_PLAYER`. It lists the rows
// that hold every word of `search`, which may be null. Call it again to change either; edits stay.
keyloom_status keyloom_open_screen(keyloom_input *input, keyloom_player player, uint32_t layer,
                                   const char *search);

// Closes the screen, and drops the edits that were not applied.
keyloom_status keyloom_close_screen(keyloom_input *input, keyloom_player player);

// Says how the screen stands.
keyloom_status keyloom_get_screen(keyloom_input *input, keyloom_player player,
                                  keyloom_screen *screen);

// Gives a row, counting from 0, or says `KEYLOOM_NONE` past the last.
keyloom_status keyloom_get_row(keyloom_input *input, keyloom_player player, uint32_t index,
                               keyloom_row *row);

// Gives one of an action's bindings, counting from 0, or says `KEYLOOM_NONE` past the last.
keyloom_status keyloom_get_binding(keyloom_input *input, keyloom_player player,
                                   keyloom_action action, uint32_t index, keyloom_binding *binding);

// Listens for the player's next press, which fires nothing, and puts it in a place.
keyloom_status keyloom_listen(keyloom_input *input, keyloom_player player,
                              const keyloom_place *place);

// Does one of the `KEYLOOM_EDIT_` things. Pass 0 for an `action` or `index` that it does not name.
keyloom_status keyloom_edit(keyloom_input *input, keyloom_player player, uint32_t edit,
                            keyloom_action action, uint32_t index);

// Edits one of an action's options, such as "toggle" to "true"; or for action 0 one of the player's
// assists, such as "timing" to "1.5". They are written as in a profile, without quotes.
keyloom_status keyloom_set_option(keyloom_input *input, keyloom_player player,
                                  keyloom_action action, const char *key, const char *value);

// == Rumble and lights ============================================================================
//
// The game starts effects for a player, and once a frame passes each pad's mix to its back end.
// Effects add up, and all stop when a modal context is activated or the window loses focus.

// In place of a colour: the game has chosen none, so the light is the system's to set.
#define KEYLOOM_NO_COLOUR 0x1000000u

// A rumble effect. Start from zeros.
typedef struct {
  // The strong, low motor, from 0 to 1.
  float strong;
  // The weak, high motor, from 0 to 1.
  float weak;
  // How long it lasts: at most a minute.
  double length;
  // It rises from nothing over this first part of its length.
  double attack;
  // It falls to nothing over this last part.
  double fade;
  // It starts this much later.
  double delay;
} keyloom_rumble;

// What a pad's motors and light should be doing.
typedef struct {
  // From 0 to 1.
  float strong;
  // From 0 to 1.
  float weak;
  // The time until the last effect ends. Give the back end less, so that a hung game stops.
  double lasts;
  // The light's colour as 0xRRGGBB, or `KEYLOOM_NO_COLOUR`.
  uint32_t light;
} keyloom_pad_output;

// Starts an effect on the pad that a player is using. `id` may be null.
keyloom_status keyloom_start_rumble(keyloom_input *input, keyloom_player player,
                                    const keyloom_rumble *rumble, uint32_t *id);

// Ends an effect, if it has not ended already; or all of a player's, for 0.
keyloom_status keyloom_stop_rumble(keyloom_input *input, keyloom_player player, uint32_t id);

// Sets the light on all of a player's pads to 0xRRGGBB, or to `KEYLOOM_NO_COLOUR` as at first.
keyloom_status keyloom_set_light(keyloom_input *input, keyloom_player player, uint32_t colour);

// Gives what a pad should be doing, as of the last update.
keyloom_status keyloom_get_pad_output(keyloom_input *input, uint32_t pad,
                                      keyloom_pad_output *output);

// == Fitting ======================================================================================
//
// Fitting gives every action a control on a device that the game was not made for. Buttons for
// which there is no room go in a pop-up menu, which Keyloom works and you draw.

// The pop-up menu of the actions that have no control.
typedef struct {
  // What to list. It lasts until the next `keyloom_get_popup`, or until the layer is replaced.
  const keyloom_action *entries;
  // How many there are.
  uint32_t count;
  // The position of the one to highlight.
  uint32_t selected;
} keyloom_popup;

// Fits the game to a device, and makes that the player's device layer. The player's own bindings
// stay, and fitting again moves as little as it can. May give warnings. Call it at every start,
// after loading the profiles: a layer that is loaded or set brings no pop-up.
//
// `device` is a device file's TOML, or one of "pad", "eight-button", "four-button", "arcade",
// "remote", "keyboard", "one-hand" and "mouse". `report`, which may be null, gets the layout as a
// document: a profile with the reason for each choice, and the control that opens the pop-up.
keyloom_status keyloom_fit(keyloom_input *input, keyloom_player player, const char *device,
                           const char **report);

// Gives a player's pop-up menu if it is open, or says `KEYLOOM_NONE`. While it is open the player's
// actions are hidden, and what they choose arrives as a press.
keyloom_status keyloom_get_popup(keyloom_input *input, keyloom_player player, keyloom_popup *popup);

// == Frames, for rollback and netcode =============================================================
//
// Each tick, pack the local player's frame and send it. In the simulation, advance each player's
// frame reader with their frame, and poll that reader. A frame keeps taps shorter than a tick, and
// one that is repeated means that nothing changed, so the last is the best prediction.

// One player's input for one tick. Zeros are a player who has done nothing yet.
typedef struct {
  // The same on every platform. Any bytes are a frame, so a peer can send nothing harmful.
  uint8_t bytes[16];
} keyloom_frame;

// Makes a reader of one context's frames, for one match. Every peer must have the same map, and
// the context at most 16 buttons and 4 axes, besides combos. `player` is whose input it packs; for
// a remote player or a snapshot, any will do.
keyloom_status keyloom_create_frame_reader(keyloom_input *input, keyloom_player player,
                                           keyloom_context context, keyloom_reader *reader);

// Gives the frame for all that the reader's player has done since the last. It does not change
// what the reader sees, and is never rolled back.
keyloom_status keyloom_pack_frame(keyloom_input *input, keyloom_reader reader,
                                  keyloom_frame *frame);

// Begins a reader's next tick, `elapsed` after the last by the game's clock.
keyloom_status keyloom_advance_frame(keyloom_input *input, keyloom_reader reader,
                                     const keyloom_frame *frame, double elapsed);

// Copies all that one frame reader has seen to another, without allocating. Keep a spare reader
// for each saved state: copy to it to save, and from it to roll back.
keyloom_status keyloom_copy_frame_reader(keyloom_input *input, keyloom_reader from,
                                         keyloom_reader to);

// == Recording and replay =========================================================================
//
// A recording is text, which `keyloom run` and Keyloom in any other language play to the same
// actions at the same times. It holds no text that the player typed.

// Starts to record a player, dropping any recording that is under way. Buttons that are down are
// cancelled, so that a replay starts from the same state.
keyloom_status keyloom_start_recording(keyloom_input *input, keyloom_player player);

// Takes, as a document, what has been recorded since it was last taken; and ends the recording if
// `stop` is true. Append it to a file every frame, and a crash loses nothing that came before.
keyloom_status keyloom_take_recording(keyloom_input *input, keyloom_player player, bool stop,
                                      const char **text);

// Makes a new handle that plays a recording or script as its player 0. May give a warning.
//
// It has the same ids as `input`, and times count from 0. Read it in place of `input`, which goes
// on working, so that a key can stop the replay. It ignores events and commands, since the
// recording has them all. Free it with `keyloom_destroy`.
keyloom_status keyloom_create_replay(keyloom_input *input, const char *recording,
                                     keyloom_input **replay);

#ifdef __cplusplus
}
#endif

#endif
