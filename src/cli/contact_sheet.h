// `mote render FOLDER`: one labelled picture of each effect in a folder, in a grid.
#ifndef CLI_CONTACT_SHEET_H
#define CLI_CONTACT_SHEET_H

#include "cli/options.h"

// Returns the exit status. An effect that fails is reported and marked on the sheet, which is still
// written.
int cli_render_contact_sheet(const cli_options *options);

#endif
