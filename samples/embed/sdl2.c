// mote in an SDL2 program whose y points down, playing an effect file under the mouse.
//
//   cc sdl2.c -o sdl2 $(pkg-config --cflags --libs mote sdl2 gl)
//   ./sdl2 samples/effects/fire.mote.json
#include <SDL.h>
#include <SDL_opengl.h>
#include <mote/file.h>
#include <mote/gl.h>
#include <mote/mote.h>
#include <stdio.h>
#include <string.h>

// SDL returns a data pointer, which ISO C will not cast to a function pointer.
static mote_gl_function load_gl(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    mote_gl_function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

// Effects are written y-up, so the world stays that way and SDL's positions are turned over.
static mote_vec3 to_world(int x, int y) {
    return (mote_vec3){(float)x, (float)-y, 0};
}

static bool handle_events(mote_world *world, mote_emitter emitter) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_MOUSEMOTION) {
            mote_emitter_move(world, emitter, to_world(event.motion.x, event.motion.y));
        }
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            mote_emitter_play(world, emitter);
        }
    }
    return true;
}

static void draw(SDL_Window *window, mote_gl *renderer, mote_world *world) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(0.03F, 0.03F, 0.06F, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    SDL_GetWindowSize(window, &width, &height);
    const mote_camera camera = mote_camera_2d(0, (float)width, (float)-height, 0);
    mote_gl_draw(renderer, world, &camera);
    SDL_GL_SwapWindow(window);
}

static bool play(SDL_Window *window, const char *path) {
    mote_error error;
    const mote_gl_def gl = mote_default_gl(load_gl);
    mote_gl *renderer = mote_gl_create(&gl, &error);
    mote_world *world = renderer ? mote_world_create(NULL, &error) : NULL;
    mote_effect *effect = world ? mote_effect_load(world, path, NULL, &error) : NULL;
    if (effect) {
        const mote_emitter emitter = mote_emitter_create(world, effect, to_world(480, 450));
        for (Uint64 before = SDL_GetPerformanceCounter(); handle_events(world, emitter);) {
            const Uint64 now = SDL_GetPerformanceCounter();
            mote_world_update(world, (float)(now - before) / (float)SDL_GetPerformanceFrequency());
            before = now;
            draw(window, renderer, world);
        }
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    mote_world_destroy(world);
    mote_gl_destroy(renderer); // while its context is still there
    return effect != NULL;
}

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    return SDL_CreateWindow("mote in SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960,
                            600,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s EFFECT_FILE\n", argv[0]);
        return 2;
    }
    SDL_Window *window = open_window();
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        fprintf(stderr, "cannot open an OpenGL 3.3 window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    const bool played = play(window, argv[1]);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return played ? 0 : 1;
}
