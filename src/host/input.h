// A window's mouse and keyboard.
#ifndef HOST_INPUT_H
#define HOST_INPUT_H

#include <stdbool.h>

#define HOST_MAX_KEYS 32 // key presses in one poll

// Keys that type no character lie past the last Unicode code point.
enum {
    HOST_KEY_ESCAPE = 0x110000,
    HOST_KEY_ENTER,
    HOST_KEY_TAB,
    HOST_KEY_LEFT,
    HOST_KEY_RIGHT,
    HOST_KEY_UP,
    HOST_KEY_DOWN,
    HOST_KEY_F1
};

typedef enum host_button { HOST_LEFT, HOST_RIGHT, HOST_MIDDLE, HOST_BUTTONS } host_button;

// What happened since the previous poll. Lengths are framebuffer pixels from the top left corner.
typedef struct host_input {
    int width, height; // at least 1
    float scale;       // 2 on a high-density display, and so on
    float dt;          // seconds since the previous poll
    float mouse_x, mouse_y;
    float mouse_dx, mouse_dy;
    float scroll; // notches, positive away from the user
    bool hovered; // the pointer is over the window
    bool held[HOST_BUTTONS], clicked[HOST_BUTTONS];
    int keys[HOST_MAX_KEYS]; // characters typed and HOST_KEY_ values, in order, with repeats
    int key_count;
} host_input;

#endif
