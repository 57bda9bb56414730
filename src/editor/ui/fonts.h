// Finding fonts on this machine.
#ifndef EDITOR_UI_FONTS_H
#define EDITOR_UI_FONTS_H

// Loads the best that there are. Those in `data_folder`/fonts come first.
void ui_choose_fonts(const char *data_folder, float scale);

#endif
