// A document in a scratch folder. Any call here that fails ends the test.
#ifndef TESTS_EDITOR_FIXTURE_H
#define TESTS_EDITOR_FIXTURE_H

#include "editor/document/document.h"
#include "editor/document/edits.h"
#include "file/scratch.h"
#include "support/expect.h"

extern editor_document document;
extern mote_error failure;

#define HISTORY (&document.history)
#define NOW editor_now(HISTORY)

// For a suite's .fini; its .init is scratch_enter.
void leave_fixture(void);

// Writes a file whose text is given with ' for ".
void put_json(const char *path, const char *text);
// Writes e.mote.json so, and opens it.
void open_json(const char *text);

// By a path from a layer, such as "emission.rate", which goes through no list.
editor_setting setting_of(int layer, const char *path);
// As one step.
void set_lifetime(int layer, float seconds);

editor_saved save(void);
// Two looks, as a change counts once it has held still.
editor_outside look_outside(void);

#endif
