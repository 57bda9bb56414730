#include "editor/ui/input.h"

#include "editor/document/memory.h"
#include "host/clock.h"

#include <math.h>

#define REST_SECONDS 0.45
#define DRAG_POINTS 3.0F

typedef enum event_kind { MOVE, WHEEL, MODIFIERS, BUTTON, KEY, CHARACTER } event_kind;

typedef struct event {
    event_kind kind;
    float x, y;
    unsigned code;
    bool down;
    double time;
} event;

static struct {
    mote_array events;
    size_t next;
    ui_input input;
    ui_point pixel; // of the mouse
    ui_point before, pressed_at;
    bool was_pressed, is_dragging, key_taken;
    int frames_to_skip;
    double time, moved_at;
} queue = {.pixel = {-1e6F, -1e6F}};

static void post(event posted) {
    posted.time = host_seconds();
    *(event *)editor_push(&queue.events, sizeof posted) = posted;
}

void ui_post_move(float x, float y) {
    post((event){.kind = MOVE, .x = x, .y = y});
}

void ui_post_button(int button, bool down) {
    if (button >= 0 && button < UI_BUTTONS) {
        post((event){.kind = BUTTON, .code = (unsigned)button, .down = down});
    }
}

void ui_post_wheel(float notches) {
    post((event){.kind = WHEEL, .y = notches});
}

void ui_post_modifiers(unsigned modifiers) {
    post((event){.kind = MODIFIERS, .code = modifiers});
}

void ui_post_key(int key) {
    post((event){.kind = KEY, .code = (unsigned)key});
}

void ui_post_character(unsigned code_point) {
    post((event){.kind = CHARACTER, .code = code_point});
}

bool ui_has_events(void) {
    return queue.next < queue.events.count;
}

// Moves go together, and so do characters while text is typed; all else takes a frame of its own.
// Returns how many it took.
static size_t take_events(const event *events, size_t count, ui_input *input) {
    size_t characters = 0;
    bool has_moved = false;
    for (size_t i = 0; i < count; i++) {
        const event *next = &events[i];
        const bool is_motion = next->kind == MOVE || next->kind == WHEEL;
        if (next->kind != MODIFIERS && (is_motion ? characters > 0 : has_moved)) {
            return i;
        }
        if (characters > 0 && next->kind != MODIFIERS && next->kind != CHARACTER) {
            return i;
        }
        switch (next->kind) {
        case MOVE:
            queue.pixel = (ui_point){next->x, next->y};
            queue.moved_at = next->time;
            break;
        case WHEEL:
            input->wheel += next->y;
            break;
        case MODIFIERS:
            if (characters > 0 && next->code & UI_CONTROL) {
                return i;
            }
            input->modifiers = next->code;
            break;
        case BUTTON:
            input->buttons[next->code] = next->down;
            queue.was_pressed = next->down;
            return i + 1;
        case KEY:
            input->key = (int)next->code;
            return i + 1;
        case CHARACTER:
            input->characters[characters++] = next->code;
            if (characters == UI_MOST_CHARACTERS || !ui_is_typing()) {
                return i + 1;
            }
            break;
        }
        has_moved = has_moved || is_motion;
    }
    return count;
}

const ui_input *ui_next_input(int width, int height, float scale) {
    ui_input *input = &queue.input;
    // A key or click moves the focus, or opens something, a frame or two later.
    queue.frames_to_skip =
        input->key != 0 || queue.was_pressed ? 1 + (input->key != 0) : queue.frames_to_skip;
    memset(input->characters, 0, sizeof input->characters);
    input->key = 0;
    input->wheel = 0;
    queue.was_pressed = queue.key_taken = false;
    const event *events = queue.events.items;
    if (queue.frames_to_skip > 0) {
        queue.frames_to_skip--;
    } else if (ui_has_events()) {
        queue.next += take_events(events + queue.next, queue.events.count - queue.next, input);
    }
    // While events wait, the clock is theirs, so that a double click is still one.
    const double time =
        ui_has_events() && queue.next > 0 ? events[queue.next - 1].time : host_seconds();
    input->dt = queue.time > 0 ? (float)fmax(time - queue.time, 0) : 0;
    queue.time = fmax(time, queue.time);
    if (!ui_has_events()) {
        queue.next = queue.events.count = 0;
    }
    input->size = (ui_point){(float)width / scale, (float)height / scale};
    input->scale = scale;
    queue.before = input->mouse;
    input->mouse = (ui_point){floorf(queue.pixel.x / scale), floorf(queue.pixel.y / scale)};
    if (queue.was_pressed || input->key != 0 || input->characters[0] != 0 || input->wheel != 0) {
        queue.moved_at = INFINITY; // no tooltip until it moves again
    }
    queue.pressed_at = queue.was_pressed ? input->mouse : queue.pressed_at;
    const ui_point travel = ui_mouse_travel();
    queue.is_dragging =
        !queue.was_pressed && (queue.is_dragging || hypotf(travel.x, travel.y) >= DRAG_POINTS);
    return input;
}

const ui_input *ui_current_input(void) {
    return &queue.input;
}

ui_point ui_mouse(void) {
    return queue.input.mouse;
}

ui_point ui_mouse_step(void) {
    return (ui_point){ui_mouse().x - queue.before.x, ui_mouse().y - queue.before.y};
}

ui_point ui_mouse_travel(void) {
    return (ui_point){ui_mouse().x - queue.pressed_at.x, ui_mouse().y - queue.pressed_at.y};
}

bool ui_is_dragging(void) {
    return queue.is_dragging;
}

bool ui_was_pressed(void) {
    return queue.was_pressed;
}

double ui_time_to_rest(void) {
    return queue.moved_at + REST_SECONDS - host_seconds();
}

bool ui_take_key(int key, unsigned modifiers) {
    const bool taken =
        !queue.key_taken && queue.input.key == key && queue.input.modifiers == modifiers;
    queue.key_taken = queue.key_taken || taken;
    return taken;
}

bool ui_take_character(unsigned character) {
    const bool taken =
        !queue.key_taken && !ui_is_typing() && queue.input.characters[0] == character;
    queue.key_taken = queue.key_taken || taken;
    return taken;
}
