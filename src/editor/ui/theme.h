// The editor's colours and sizes.
#ifndef EDITOR_UI_THEME_H
#define EDITOR_UI_THEME_H

#include <stdint.h>

typedef uint32_t ui_color; // 0xRRGGBBAA

#define UI_CLEAR 0x00000000U
#define UI_GAP 0x14161AFFU // between panels
#define UI_SUNKEN 0x191B20FFU
#define UI_PANEL 0x202329FFU
#define UI_RAISED 0x292D35FFU
#define UI_FIELD 0x30353FFFU
#define UI_HOVER 0x3C424EFFU
#define UI_SELECTED 0x2F4668FFU
#define UI_FAINT 0x6F7788FFU
#define UI_DIM 0xA3ABBAFFU
#define UI_TEXT 0xE2E5EBFFU
#define UI_ACCENT 0x6CB0FFFFU
#define UI_PRIMARY 0x3570BEFFU
#define UI_WARNING 0xF0BC62FFU
#define UI_ERROR 0xFF8178FFU

// Points.
#define UI_ROW 22.0F
#define UI_SPACING 4.0F
#define UI_PADDING 10.0F
#define UI_ROUNDING 4.0F
#define UI_FONT_SIZE 16.0F

static inline ui_color ui_faded(ui_color color, unsigned alpha) {
    return (color & 0xFFFFFF00U) | alpha;
}

#endif
