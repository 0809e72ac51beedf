// The keyboard and mouse as plain data.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Keys are SDL scancodes, followed by the mouse buttons.
enum { KEY_MOUSE_LEFT = 512, KEY_MOUSE_MIDDLE, KEY_MOUSE_RIGHT, KEY_COUNT };

enum { KEY_DOWN = 1, KEY_PRESSED = 2, KEY_RELEASED = 4 };

// What one tick sees.
typedef struct {
    uint8_t keys[KEY_COUNT]; // KEY_DOWN and so on
    double mouse[2];         // 0..1 from the bottom left
    double wheel;            // notches away from the user
} Input;

// Names are SDL's in lower case, and mouse_left and so on. These work without a window.
int input_key(const char *name); // -1 if unknown
const char *input_key_name(int key);
bool input_is_modifier(int key);          // Shift, Ctrl, Alt or the desktop's own key
const char *const *input_key_names(void); // ends with NULL
