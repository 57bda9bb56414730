// A field for each uniform that a material's shaders declare, or that it gives a value.
#ifndef EDITOR_PANELS_UNIFORMS_H
#define EDITOR_PANELS_UNIFORMS_H

#include "editor/panels/row.h"

void editor_show_uniforms(const editor_row *row);
void editor_show_textures(const editor_row *row);

#endif
