#include "sim/collision/heights.h"

#include <string.h>

// ---- The field ----

static size_t peak_count(int columns, int rows, int level) {
    return (size_t)mote_block_count(columns, level) * (size_t)mote_block_count(rows, level);
}

size_t mote_heights_bytes(int columns, int rows) {
    size_t count = peak_count(columns, rows, 0);
    for (int level = 0; level < MOTE_PEAK_LEVELS; level++) {
        count += peak_count(columns, rows, level);
    }
    return count * sizeof(float);
}

void mote_heights_start(mote_heights *field, void *memory) {
    field->heights = memset(memory, 0, mote_heights_bytes(field->columns, field->rows));
    float *next = field->heights + peak_count(field->columns, field->rows, 0);
    for (int level = 0; level < MOTE_PEAK_LEVELS; level++) {
        field->peaks[level] = next;
        next += peak_count(field->columns, field->rows, level);
    }
}

// A peak is the highest of three by three values of the level below, or of the points for level 0.
// Returns the peaks that depend on the `changed` values.
static mote_rectangle find_peaks(mote_heights *field, int level, mote_rectangle changed) {
    const int shift = level > 0;
    const float *values = level > 0 ? field->peaks[level - 1] : field->heights;
    const int columns = mote_block_count(field->columns, level - shift);
    const int rows = mote_block_count(field->rows, level - shift);
    const mote_rectangle area = {
        mote_max_int(changed.column - 2, 0) >> shift, mote_max_int(changed.row - 2, 0) >> shift,
        ((changed.end_column - 1) >> shift) + 1, ((changed.end_row - 1) >> shift) + 1};
    for (int row = area.row; row < area.end_row; row++) {
        float *peaks =
            field->peaks[level] + (size_t)row * (size_t)mote_block_count(field->columns, level);
        for (int j = 0; j < 3; j++) {
            const float *line =
                values + (size_t)mote_min_int((row << shift) + j, rows - 1) * (size_t)columns;
            for (int column = area.column; column < area.end_column; column++) {
                const int i = column << shift;
                const float highest =
                    mote_max(mote_max(line[i], line[mote_min_int(i + 1, columns - 1)]),
                             line[mote_min_int(i + 2, columns - 1)]);
                peaks[column] = j > 0 ? mote_max(peaks[column], highest) : highest;
            }
        }
    }
    return area;
}

void mote_heights_write(mote_heights *field, mote_rectangle area, const float *heights) {
    for (int row = area.row; row < area.end_row; row++) {
        float *line = field->heights + (size_t)row * (size_t)field->columns;
        for (int column = area.column; column < area.end_column; column++) {
            line[column] = (float)field->up * *heights++;
        }
    }
    for (int level = 0; level < MOTE_PEAK_LEVELS; level++) {
        area = find_peaks(field, level, area);
    }
}

// ---- Sweeping ----

// The move along x or z, in cells. Cell -1 and the last have no end, and no slope along the axis.
typedef struct walk {
    double start, move;
    int cell, last;
    double leave; // the share of the move at which it leaves the cell
} walk;

static inline void enter_cell(walk *along, int cell) {
    const int edge = cell + (along->move > 0);
    const bool stays =
        edge < 0 || edge > along->last || fabs(edge - along->start) >= fabs(along->move);
    along->cell = cell;
    along->leave = stays ? INFINITY : (edge - along->start) / along->move;
}

static inline walk begin_walk(double start, double move, int points) {
    walk along = {start, move, 0, points - 1, 0};
    enter_cell(&along, mote_cell_at(start, along.last));
    return along;
}

typedef struct field_sweep {
    const mote_sweep *seen; // from the field's corner
    const mote_heights *field;
    const mote_level_view *view;
    walk x, z;
    double height, rise; // of the particle's lowest point
} field_sweep;

// The triangle has `base` at the cell's first point, and rises by so much across the cell.
static bool sweep_triangle(const field_sweep *s, double base, double rise_x, double rise_z,
                           mote_interval part, mote_contact *first) {
    const dvec slope = {rise_x * s->field->per_width, 1,
                        s->view->is_flat ? 0 : rise_z * s->field->per_depth};
    const double clear =
        s->height - base - rise_x * (s->x.start - s->x.cell) - rise_z * (s->z.start - s->z.cell);
    const double climb = s->rise - rise_x * s->x.move - rise_z * s->z.move;
    const double least = clear + climb * (climb < 0 ? part.leave : part.enter);
    if (least >= s->seen->skin * (1 + fabs(slope.x) + fabs(slope.z))) {
        return false;
    }
    const double stretch = d_length(slope); // from a distance along the normal to one along y
    const double skin = s->seen->skin * stretch;
    const double above = clear - skin;
    if (least >= skin) {
        return false;
    }
    const double before = above + climb * part.enter;
    const double share = before > 0 ? -above / climb : part.enter;
    const double order = mote_order_for(s->field->response, share);
    const double end_depth = -(above + climb);
    if (order < first->order &&
        end_depth > mote_least_depth(s->seen, s->field->response) * stretch) {
        const double shrink = 1 / stretch;
        *first = (mote_contact){.share = share,
                                .order = order,
                                .depth = d_max(-before, 0) * shrink,
                                .normal = d_scale((dvec){-slope.x, s->field->up, -slope.z}, shrink),
                                .velocity = s->view->velocity,
                                .response = s->field->response};
    }
    return first->order <= share;
}

// Returns whether a contact in the cell, or before it, is known.
static bool sweep_cell(const field_sweep *s, mote_interval part, mote_contact *first) {
    const size_t columns = (size_t)s->field->columns;
    const float *row = s->field->heights + (size_t)mote_max_int(s->z.cell, 0) * columns;
    const float *next =
        s->field->heights + (size_t)mote_min_int(s->z.cell + 1, s->z.last) * columns;
    const int left = mote_max_int(s->x.cell, 0);
    const int right = mote_min_int(s->x.cell + 1, s->x.last);
    const double corners[4] = {row[left], row[right], next[left], next[right]};
    const double highest = d_max(d_max(corners[0], corners[1]), d_max(corners[2], corners[3]));
    if (s->height + s->rise * (s->rise < 0 ? part.leave : part.enter) >
        highest + 2 * s->seen->skin) {
        return false;
    }
    // How far it is to the +x side of the diagonal.
    const double side = (s->x.start - s->x.cell) - (s->z.start - s->z.cell);
    const double crossing = s->x.move - s->z.move;
    bool is_right = side + crossing * part.enter > 0;
    const bool crosses = is_right != (side + crossing * part.leave > 0);
    mote_interval piece = {part.enter, crosses ? d_clamp(-side / crossing, part.enter, part.leave)
                                               : part.leave};
    for (int i = 0; i <= crosses; i++, is_right = !is_right) {
        const double rise_x = is_right ? corners[1] - corners[0] : corners[3] - corners[2];
        const double rise_z = is_right ? corners[3] - corners[1] : corners[2] - corners[0];
        if (sweep_triangle(s, corners[0], rise_x, rise_z, piece, first)) {
            return true;
        }
        piece = (mote_interval){piece.leave, part.leave};
    }
    return false;
}

void mote_sweep_heights(const mote_sweep *sweep, const mote_heights *field,
                        const mote_level_view *view, mote_contact *first) {
    const mote_sweep seen = mote_sweep_from(sweep, view, field->corner);
    field_sweep s = {
        &seen,
        field,
        view,
        begin_walk(seen.start.x * field->per_width, seen.move.x * field->per_width, field->columns),
        begin_walk(seen.start.z * field->per_depth, seen.move.z * field->per_depth, field->rows),
        field->up * seen.start.y - view->radius,
        field->up * seen.move.y};
    for (mote_interval part = {0, 0}; part.leave <= first->order;) {
        const double leave = d_min(s.x.leave, s.z.leave);
        part = (mote_interval){part.leave, d_clamp(leave, part.leave, 1)};
        if (sweep_cell(&s, part, first) || !(leave < 1)) {
            return;
        }
        if (s.x.leave < s.z.leave) {
            enter_cell(&s.x, s.x.cell + (s.x.move > 0 ? 1 : -1));
        } else {
            enter_cell(&s.z, s.z.cell + (s.z.move > 0 ? 1 : -1));
        }
    }
}
