// Builds against Dear ImGui 1.86 and later.
#include "editor/ui/toolkit.h"

#include <imgui.h>
#include <imgui_internal.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

namespace {

constexpr float MENU_SPACING = 7;

ImFont *fonts[UI_FONTS];
ui_clipboard clipboard;
int pressed_key; // in this frame

ImVec2 vec(ui_point p) {
    return {p.x, p.y};
}

ui_point point(ImVec2 v) {
    return {v.x, v.y};
}
ImVec2 least(ui_rect r) {
    return {r.x, r.y};
}
ImVec2 most(ui_rect r) {
    return {r.x + r.width, r.y + r.height};
}
ImU32 packed(ui_color c) {
    return IM_COL32(c >> 24, c >> 16 & 255, c >> 8 & 255, c & 255);
}
ImDrawList *canvas() {
    return ImGui::GetWindowDrawList();
}

// Takes the items that are made while it lives out of the flow.
struct Placed {
    ImGuiWindowTempData &flow = ImGui::GetCurrentWindow()->DC;
    const ImVec2 cursor = flow.CursorPos, last = flow.CursorPosPrevLine, line = flow.PrevLineSize;
    explicit Placed(ui_rect rect) {
        flow.CursorPos = least(rect);
        ImGui::SetNextItemWidth(rect.width);
    }
    ~Placed() {
        flow.CursorPos = cursor;
        flow.CursorPosPrevLine = last;
        flow.PrevLineSize = line;
    }
};

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {UI_PADDING, 8};
    style.FramePadding = {6, (UI_ROW - UI_FONT_SIZE) / 2};
    style.ItemSpacing = {6, UI_SPACING};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = UI_ROUNDING;
    style.PopupRounding = 6;
    style.ScrollbarSize = 10;
    const struct {
        ImGuiCol slot;
        ui_color color;
    } colors[] = {{ImGuiCol_Text, UI_TEXT},
                  {ImGuiCol_TextDisabled, 0x757D8CFF},
                  {ImGuiCol_PopupBg, UI_RAISED},
                  {ImGuiCol_WindowBg, UI_RAISED},
                  {ImGuiCol_MenuBarBg, UI_GAP},
                  {ImGuiCol_Border, UI_HOVER},
                  {ImGuiCol_FrameBg, 0xC8D4F01A},
                  {ImGuiCol_FrameBgHovered, 0xC8D4F02C},
                  {ImGuiCol_FrameBgActive, UI_SELECTED},
                  {ImGuiCol_Header, UI_HOVER},
                  {ImGuiCol_HeaderHovered, UI_SELECTED},
                  {ImGuiCol_HeaderActive, UI_SELECTED},
                  {ImGuiCol_Separator, UI_HOVER},
                  {ImGuiCol_ScrollbarBg, UI_CLEAR},
                  {ImGuiCol_ScrollbarGrab, UI_HOVER},
                  {ImGuiCol_ScrollbarGrabHovered, UI_FAINT},
                  {ImGuiCol_ScrollbarGrabActive, UI_DIM},
                  {ImGuiCol_ModalWindowDimBg, 0x08090CA0},
                  {ImGuiCol_TextSelectedBg, ui_faded(UI_ACCENT, 0x60)}};
    for (const auto &entry : colors) {
        style.Colors[entry.slot] = ImGui::ColorConvertU32ToFloat4(packed(entry.color));
    }
}

// ---- What differs between versions ----

void set_keys(ImGuiIO &io, const ui_input *input) {
    static const struct {
        ImGuiKey theirs;
        int ours;
    } keys[] = {{ImGuiKey_Tab, UI_KEY_TAB},
                {ImGuiKey_LeftArrow, UI_KEY_LEFT},
                {ImGuiKey_UpArrow, UI_KEY_UP},
                {ImGuiKey_RightArrow, UI_KEY_RIGHT},
                {ImGuiKey_PageUp, UI_KEY_PAGE_UP},
                {ImGuiKey_DownArrow, UI_KEY_DOWN},
                {ImGuiKey_Home, UI_KEY_HOME},
                {ImGuiKey_PageDown, UI_KEY_PAGE_DOWN},
                {ImGuiKey_End, UI_KEY_END},
                {ImGuiKey_Delete, UI_KEY_DELETE},
                {ImGuiKey_Enter, UI_KEY_ENTER},
                {ImGuiKey_Backspace, UI_KEY_BACKSPACE},
                {ImGuiKey_Escape, UI_KEY_ESCAPE},
                {ImGuiKey_A, 'A'},
                {ImGuiKey_C, 'C'},
                {ImGuiKey_V, 'V'},
                {ImGuiKey_X, 'X'},
                {ImGuiKey_Y, 'Y'},
                {ImGuiKey_Z, 'Z'}};
#if IMGUI_VERSION_NUM < 18700
    for (const auto &key : keys) {
        io.KeyMap[key.theirs] = key.ours;
        io.KeysDown[key.ours] = input->key == key.ours;
    }
    io.KeyCtrl = (input->modifiers & UI_CONTROL) != 0U;
    io.KeyShift = (input->modifiers & UI_SHIFT) != 0U;
    io.KeyAlt = (input->modifiers & UI_ALT) != 0U;
    io.MousePos = vec(input->mouse);
    io.MouseWheel = input->wheel;
    memcpy(io.MouseDown, input->buttons, sizeof input->buttons);
#else
    io.ConfigInputTrickleEventQueue = false; // input.c has done that
    io.AddKeyEvent(ImGuiMod_Ctrl, input->modifiers & UI_CONTROL);
    io.AddKeyEvent(ImGuiMod_Shift, input->modifiers & UI_SHIFT);
    io.AddKeyEvent(ImGuiMod_Alt, input->modifiers & UI_ALT);
    for (const auto &key : keys) {
        io.AddKeyEvent(key.theirs, input->key == key.ours);
    }
    io.AddMousePosEvent(input->mouse.x, input->mouse.y);
    io.AddMouseWheelEvent(0, input->wheel);
    for (int i = 0; i < UI_BUTTONS; i++) {
        io.AddMouseButtonEvent(i, input->buttons[i]);
    }
#endif
}

void set_clipboard() {
    const auto get = [](auto) { return clipboard.get(); };
    const auto set = [](auto, const char *text) { clipboard.set(text); };
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#endif
}

ImFont *load_font(const char *path, float size) {
    // Latin, Greek, Cyrillic and punctuation.
    static const ImWchar ranges[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2027, 0};
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 2;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFont *font =
        path != nullptr ? atlas->AddFontFromFileTTF(path, size, &config, ranges) : nullptr;
    return font != nullptr ? font : atlas->AddFontDefault(&config);
}

bool close_on_escape(bool is_open) {
    if (is_open && pressed_key == UI_KEY_ESCAPE) {
        ImGui::CloseCurrentPopup();
    }
    return is_open;
}

// A new line starts as far in as the one before it, and further after a brace.
int indent_new_line(ImGuiInputTextCallbackData *edit) {
    const int end = edit->CursorPos - 1;
    if (pressed_key != UI_KEY_ENTER || end < 0 || edit->Buf[end] != '\n') {
        return 0;
    }
    int start = end;
    while (start > 0 && edit->Buf[start - 1] != '\n') {
        start--;
    }
    const size_t more = end > 0 && edit->Buf[end - 1] == '{' ? 4 : 0;
    for (size_t spaces = strspn(edit->Buf + start, " ") + more; spaces > 0; spaces--) {
        edit->InsertChars(edit->CursorPos, " ");
    }
    return 0;
}

} // namespace

// ---- Frames ----

void ui_load_fonts(const char *const paths[UI_FONTS], float scale) {
    const float sizes[UI_FONTS] = {UI_FONT_SIZE, UI_FONT_SIZE, 15, 26};
#if IMGUI_VERSION_NUM < 19200
    const bool replaces = fonts[0] != nullptr;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().FontGlobalScale = 1 / scale;
#else
    scale = 1; // it follows the framebuffer's scale by itself
    if (fonts[0]) {
        return;
    }
#endif
    for (int i = 0; i < UI_FONTS; i++) {
        fonts[i] = load_font(paths[i], sizes[i] * scale);
    }
#if IMGUI_VERSION_NUM < 19200
    if (replaces) { // the first frame makes the first
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
}

void ui_open(ui_clipboard given) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; // which would need frames
    io.ConfigMacOSXBehaviors = false;
    io.MouseDragThreshold = 4;
    clipboard = given;
    set_clipboard();
    set_style();
#ifdef __EMSCRIPTEN__
    ImGui_ImplOpenGL3_Init("#version 300 es");
#else
    ImGui_ImplOpenGL3_Init("#version 330");
#endif
}

void ui_close(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    memset(fonts, 0, sizeof fonts);
}

void ui_begin_frame(const ui_input *input) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = vec(input->size);
    io.DisplayFramebufferScale = {input->scale, input->scale};
    io.DeltaTime = ImMax(input->dt, 1e-4F);
    pressed_key = input->key;
    set_keys(io, input);
    for (const unsigned *character = input->characters; *character != 0U; character++) {
        io.AddInputCharacter(*character);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

ui_pointer ui_end_frame(void) {
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return wanted == ImGuiMouseCursor_TextInput  ? UI_BEAM
           : wanted == ImGuiMouseCursor_ResizeEW ? UI_SIDEWAYS
           : wanted == ImGuiMouseCursor_ResizeNS ? UI_UP_DOWN
                                                 : UI_ARROW;
}

// ---- Containers ----

void ui_begin_panel(const char *name, ui_rect rect, float padding, ui_color background) {
    ImGui::SetNextWindowPos(least(rect));
    ImGui::SetNextWindowSize({rect.width, rect.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(background));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

void ui_end_panel(void) {
    ImGui::End();
}

bool ui_panel_has_focus(void) {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows);
}

void ui_begin_scroll(const char *name, float height) {
    // Flattened, so that Tab goes in and out of it.
#if IMGUI_VERSION_NUM < 19100
    ImGui::BeginChild(name, {0, height}, false,
                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NavFlattened);
#else
    ImGui::BeginChild(name, {0, height}, ImGuiChildFlags_NavFlattened, ImGuiWindowFlags_NoMove);
#endif
}

void ui_reserve_scroll_bar(void) {
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    const float room = window->ScrollbarY ? 0 : ImGui::GetStyle().ScrollbarSize;
    window->ContentRegionRect.Max.x -= room;
    window->WorkRect.Max.x -= room;
}

void ui_end_scroll(void) {
    ImGui::EndChild();
}

void ui_scroll_here(void) {
    ImGui::SetScrollHereY(0.3F);
}

bool ui_begin_menu_bar(void) {
    return ImGui::BeginMainMenuBar();
}

void ui_end_menu_bar(void) {
    ImGui::EndMainMenuBar();
}

bool ui_begin_menu(const char *label, bool enabled) {
    if (ImGui::GetCurrentWindow()->DC.LayoutType == ImGuiLayoutType_Vertical) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, MENU_SPACING});
    } else {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, UI_SPACING});
    }
    const bool open = ImGui::BeginMenu(label, enabled);
    ImGui::PopStyleVar();
    return close_on_escape(open);
}

void ui_end_menu(void) {
    ImGui::EndMenu();
}

bool ui_menu_item(const char *label, const char *keys, bool checked, bool enabled) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, MENU_SPACING});
    const bool chosen = ImGui::MenuItem(label, keys, checked, enabled);
    ImGui::PopStyleVar();
    return chosen;
}

void ui_open_popup(const char *name) {
    ImGui::OpenPopup(name);
}

bool ui_begin_popup(const char *name, const ui_rect *anchor) {
    if (anchor != nullptr && ImGui::IsPopupOpen(name)) {
        // Its size is the last frame's, and it is not shown before it has one.
        const ImGuiWindow *popup = GImGui->OpenPopupStack[GImGui->BeginPopupStack.Size].Window;
        const ImVec2 size = popup != nullptr ? popup->Size : ImVec2();
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const float below = anchor->y + anchor->height + 2;
        ImGui::SetNextWindowPos(
            {ImMin(anchor->x, screen.x - size.x - 4),
             below + size.y < screen.y ? below : ImMax(anchor->y - size.y - 2, 0.0F)});
        ImGui::SetNextWindowSizeConstraints({anchor->width, 0}, screen);
    }
    return close_on_escape(ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove));
}

bool ui_begin_dialog(bool wanted, float width) {
    if (wanted && !ImGui::IsPopupOpen("dialog")) {
        ImGui::OpenPopup("dialog");
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.48F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 18});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    const bool open = ImGui::BeginPopupModal(
        "dialog", nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    GImGui->DimBgRatio = open && wanted ? 1 : 0; // fading would need frames
    if (open && !wanted) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    return open && wanted;
}

void ui_end_popup(void) {
    ImGui::EndPopup();
}

void ui_close_popup(void) {
    ImGui::CloseCurrentPopup();
}

bool ui_is_popup_open(void) {
    return GImGui->OpenPopupStack.Size > 0;
}

void ui_begin_tooltip(void) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(340);
}

void ui_end_tooltip(void) {
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void ui_push_id(int id) {
    ImGui::PushID(id);
}

void ui_push_name(const char *name) {
    ImGui::PushID(name);
}

void ui_pop_id(void) {
    ImGui::PopID();
}

unsigned ui_id(const char *name) {
    return ImGui::GetID(name);
}

int *ui_memory(const char *name, int initial) {
    return ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name), initial);
}

// ---- Flow ----

ui_point ui_cursor(void) {
    return point(ImGui::GetCursorScreenPos());
}

void ui_place(ui_point at) {
    ImGui::GetCurrentWindow()->DC.CursorPos = vec(at);
}

ui_point ui_room(void) {
    return point(ImGui::GetContentRegionAvail());
}

ui_rect ui_take(float width, float height) {
    const ui_point at = ui_cursor();
    width = width > 0 ? width : ui_room().x;
    ImGui::Dummy({width, height});
    return {at.x, at.y, width, height};
}

void ui_same_line(void) {
    ImGui::SameLine();
}

void ui_separator(void) {
    ImGui::Separator();
}

void ui_paragraph(ui_color color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

// ---- Input ----

ui_touch ui_area(const char *name, ui_rect rect, bool any_button) {
    const ImRect box(least(rect), most(rect));
    const ImGuiID id = ImGui::GetID(name);
    ui_touch touch = {};
    ImGui::KeepAliveID(id);
    if (ImGui::ItemAdd(box, id)) {
        const int buttons = any_button ? ImGuiButtonFlags_MouseButtonMask_ : 0;
        touch.clicked = ImGui::ButtonBehavior(box, id, &touch.hovered, &touch.held, buttons);
        touch.pressed = touch.held && GImGui->ActiveIdIsJustActivated;
        touch.double_clicked = touch.hovered && ImGui::IsMouseDoubleClicked(UI_LEFT);
        touch.right_clicked = touch.hovered && ImGui::IsMouseReleased(UI_RIGHT);
    }
    return touch;
}

bool ui_is_visible(ui_rect rect) {
    return ImGui::IsRectVisible(least(rect), most(rect));
}

void ui_set_pointer(ui_pointer pointer) {
    const ImGuiMouseCursor cursors[UI_POINTERS] = {
        ImGuiMouseCursor_Arrow, ImGuiMouseCursor_TextInput, ImGuiMouseCursor_ResizeEW,
        ImGuiMouseCursor_ResizeNS};
    ImGui::SetMouseCursor(cursors[pointer]);
}

bool ui_is_busy(void) {
    return ImGui::IsAnyItemActive();
}

bool ui_is_typing(void) {
    return GImGui->ActiveId != 0 && GImGui->ActiveId == GImGui->InputTextState.ID;
}

void ui_stop_typing(void) {
    ImGui::ClearActiveID();
}

void ui_focus_next(void) {
    ImGui::SetKeyboardFocusHere();
}

// ---- Fields ----

bool ui_drag_number(const char *name, ui_rect rect, double *value, const ui_drag *drag) {
    const Placed placed(rect);
    ImGui::PushID(name);
    const ImGuiID id = ImGui::GetID("##");
    const bool dragged = GImGui->ActiveId == id && !ImGui::TempInputIsActive(id) &&
                         ImGui::IsMouseDragging(UI_LEFT, 2);
    const double min = drag->min;
    const double max = drag->max;
    const double before = *value;
    ImGui::DragScalar("##", ImGuiDataType_Double, value, drag->speed, &min, &max,
                      dragged ? drag->while_dragged : drag->shown);
    if ((ImGui::IsItemHovered() || dragged) && !ImGui::TempInputIsActive(id)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    ImGui::PopID();
    return *value != before;
}

bool ui_line_edit(const char *name, ui_rect rect, char *text, size_t size, const char *hint) {
    const Placed placed(rect);
    ImGui::PushID(name);
    const bool changed =
        ImGui::InputTextWithHint("##", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    return changed;
}

bool ui_code_edit(const char *name, ui_rect rect, char *text, size_t size, ui_point *first_line) {
    const Placed placed(rect);
    ImGui::PushID(name);
    if (pressed_key == UI_KEY_ESCAPE && GImGui->ActiveId == ImGui::GetID("##")) {
        ImGui::ClearActiveID(); // or it would throw away all that was typed
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ui_push_font(UI_CODE_FONT);
    const bool changed = ImGui::InputTextMultiline(
        "##", text, size, {rect.width, rect.height},
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackEdit, indent_new_line);
    ui_pop_font();
    ImGui::PopStyleColor();
    ImGui::PopID();
    const ImVector<ImGuiWindow *> &inner = ImGui::GetCurrentWindow()->DC.ChildWindows;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    *first_line = {rect.x + padding.x,
                   rect.y + padding.y - (inner.empty() ? 0 : inner.back()->Scroll.y)};
    return changed;
}

bool ui_color_picker(const char *name, float rgba[4], bool has_alpha, float width) {
    ImGui::SetNextItemWidth(width);
    return ImGui::ColorPicker4(
        name, rgba,
        ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoSidePreview |
            ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
            ImGuiColorEditFlags_DisplayHex |
            (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
}

// ---- Drawing ----

void ui_push_font(ui_font font) {
    ImGui::PushFont(fonts[font]);
}

void ui_pop_font(void) {
    ImGui::PopFont();
}

ui_point ui_text_size(const char *text) {
    return point(ImGui::CalcTextSize(text));
}

void ui_push_clip(ui_rect rect) {
    ImGui::PushClipRect(least(rect), most(rect), true);
}

void ui_pop_clip(void) {
    ImGui::PopClipRect();
}

void ui_draw_text(ui_point at, ui_color color, const char *text) {
    canvas()->AddText(vec(at), packed(color), text);
}

void ui_draw_line(ui_point from, ui_point to, ui_color color, float thickness) {
    canvas()->AddLine(vec(from), vec(to), packed(color), thickness);
}

void ui_draw_path(const ui_point *points, int count, ui_color color, float thickness) {
    for (int i = 0; i < count; i++) {
        canvas()->PathLineToMergeDuplicate(vec(points[i]));
    }
#if IMGUI_VERSION_NUM < 19280
    canvas()->PathStroke(packed(color), 0, thickness);
#else
    canvas()->PathStroke(packed(color), thickness);
#endif
}

void ui_fill_rect(ui_rect rect, ui_color color, float rounding) {
    canvas()->AddRectFilled(least(rect), most(rect), packed(color), rounding);
}

void ui_outline_rect(ui_rect rect, ui_color color, float rounding) {
    canvas()->AddRect(least(rect), most(rect), packed(color), rounding);
}

void ui_fill_ramp(ui_rect rect, ui_color left, ui_color right) {
    canvas()->AddRectFilledMultiColor(least(rect), most(rect), packed(left), packed(right),
                                      packed(right), packed(left));
}

void ui_fill_circle(ui_point centre, float radius, ui_color color) {
    canvas()->AddCircleFilled(vec(centre), radius, packed(color), 16);
}

void ui_fill_polygon(const ui_point *points, int count, ui_color color) {
    for (int i = 0; i < count; i++) {
        canvas()->PathLineTo(vec(points[i]));
    }
    canvas()->PathFillConvex(packed(color));
}

void ui_draw_texture(ui_rect rect, unsigned texture, bool bottom_up, float rounding) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): before 1.91, a texture id is a pointer
    canvas()->AddImageRounded((ImTextureID)(uintptr_t)texture, least(rect), most(rect),
                              {0, bottom_up ? 1.0F : 0.0F}, {1, bottom_up ? 0.0F : 1.0F},
                              IM_COL32_WHITE, rounding);
}
