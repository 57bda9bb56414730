// What differs between the desktop and a browser. Files are read and written by path in both.
#ifndef EDITOR_SESSION_SYSTEM_H
#define EDITOR_SESSION_SYSTEM_H

#include "editor/ui/toolkit.h"
#include "host/host.h"

typedef struct editor_system {
    host_context *host;       // a window, whose context is current
    const char *data_folder;  // has templates/, effects/ and looks/
    const char *state_folder; // for recent files and unsaved work; may be ""
    const char *work_folder;  // where file dialogs start
    ui_clipboard clipboard;

    // The rest are for a browser, and are zero elsewhere.

    // Asks the user for files, in place of the editor's own dialog. They come back as a drop.
    void (*pick_files)(void);
    // Hands the user a file that has just been saved or exported.
    void (*deliver)(const char *path);
    // Something in the state or work folder has changed.
    void (*persist)(void);
    // A reload is not a new start: the last work comes back unasked, and there is no Quit.
    bool resumes;
} editor_system;

#endif
