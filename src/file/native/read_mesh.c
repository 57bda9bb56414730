// The arrays of a mesh. Validation checks their numbers, and that indices are in range.
#include "file/native/reader.h"

static bool read_triangle(mote_reader *reader, const json_t *json, uint32_t *indices) {
    static const mote_field index = {
        .name = "index", .type = MOTE_FIELD_INT, .max = MOTE_MAX_MESH_VERTICES - 1};
    if (json_array_size(json) != 3) {
        return mote_reader_expected(reader, "three indices, such as [0, 1, 2]", json);
    }
    for (size_t i = 0; i < 3; i++) {
        int number = 0;
        if (!mote_read_int(reader, json_array_get(json, i), &index, &number)) {
            return false;
        }
        indices[i] = (uint32_t)number;
    }
    return true;
}

bool mote_read_mesh_array(mote_reader *reader, const json_t *json, const mote_field *field,
                          mote_mesh *mesh) {
    const bool triangles = field->type == MOTE_FIELD_TRIANGLES;
    const size_t count = json_array_size(json);
    if (!json_is_array(json)) {
        return mote_reader_expected(reader, "a list in [ ]", json);
    }
    if (count == 0) {
        return true;
    }
    if (!triangles && count != (size_t)mesh->vertex_count) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID,
                                "has %zu entries, but needs one for each of the %d positions",
                                count, mesh->vertex_count);
    }
    const size_t size = mote_field_item_size(field);
    const size_t width = (size_t)field->width;
    char *items = mote_reader_items(
        reader, json, triangles ? MOTE_MAX_MESH_TRIANGLES : MOTE_MAX_MESH_VERTICES, size);
    for (size_t i = 0; items && i < count; i++) {
        const size_t mark = mote_reader_enter_item(reader, i);
        const json_t *element = json_array_get(json, i);
        void *item = items + i * size;
        if (triangles ? !read_triangle(reader, element, item)
                      : !mote_read_numbers(reader, element, width, width, item)) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    mote_field_set_items(field, mesh, items, (int)count);
    return items != NULL;
}
