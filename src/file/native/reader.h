// The parts of the *.mote.json reader. Each mote_read_ function returns false once it has recorded
// a failure, whose message starts with the line and path of the value that was being read.
#ifndef MOTE_FILE_NATIVE_READER_H
#define MOTE_FILE_NATIVE_READER_H

#include "file/json.h"
#include "file/native/format.h"

typedef struct mote_reader {
    mote_document *document;
    json_t *root;
    mote_result result;
    mote_error invalid; // the first setting that failed validation
    int version;        // the file may use fields and choices up to this
    char path[256];     // such as "layers[0].look"
} mote_reader;

// ---- reader.c: where it is, and what is wrong there ----

// Each adds to the path, and returns what to give to mote_reader_leave().
size_t mote_reader_enter(mote_reader *reader, const char *key);
size_t mote_reader_enter_item(mote_reader *reader, size_t index);
void mote_reader_leave(mote_reader *reader, size_t mark);

// These three return false.
MOTE_PRINTF(3, 4)
bool mote_reader_fail(mote_reader *reader, mote_result code, const char *format, ...);
bool mote_reader_expected(mote_reader *reader, const char *wanted, const json_t *found);
// `nearest->wanted` is not the name of any `what`.
bool mote_reader_unknown(mote_reader *reader, const char *what, const mote_nearest *nearest);

// Fails if `name`, a key or choice that came with `version` of the format, is too new for the file.
bool mote_reader_check_version(mote_reader *reader, const char *name, int version);

// Validates the range or value that was just read, in the file's own keys and units. `from` and
// `to` are as in mote_spelling. A failure waits in `invalid` until the whole file is read, so that
// the load still hears of all the files that it names.
void mote_reader_validate(mote_reader *reader, const mote_field *field, const void *place,
                          const char *from, const char *to);

// Takes on the result of a call that recorded its own failure.
bool mote_reader_check(mote_reader *reader, mote_result result);

// Room for as many items as the array or object `json` has, which may be `most`. NULL on failure.
void *mote_reader_items(mote_reader *reader, const json_t *json, int most, size_t item_size);

// Checks that `json` is an object of `names` alone, each at most once in any letter case, and finds
// the member for each name. One that is missing or null is NULL. `record`, which may be NULL, is
// searched for where a stray key belongs.
bool mote_read_members(mote_reader *reader, json_t *json, const char *const *names, int count,
                       const mote_record *record, json_t **members);

// ---- read_values.c ----

bool mote_read_text(mote_reader *reader, const json_t *json, const char **text);
bool mote_read_choice(mote_reader *reader, const json_t *json, const mote_choice *choices,
                      int *choice);
// `least` to `most` numbers of any size.
bool mote_read_numbers(mote_reader *reader, const json_t *json, size_t least, size_t most,
                       float *numbers);
bool mote_read_color(mote_reader *reader, const json_t *json, mote_color *color);

// Each of these is given the default in its last argument.
bool mote_read_int(mote_reader *reader, const json_t *json, const mote_field *field, int *number);
bool mote_read_float(mote_reader *reader, const json_t *json, const mote_field *field,
                     float *number);
bool mote_read_vec3(mote_reader *reader, const json_t *json, const mote_field *field,
                    mote_vec3 *vector);
bool mote_read_range(mote_reader *reader, const json_t *json, const mote_field *field,
                     mote_range *range);
bool mote_read_value(mote_reader *reader, json_t *json, const mote_field *field, mote_value *value);
bool mote_read_curve(mote_reader *reader, const json_t *json, mote_curve *curve);
bool mote_read_gradient(mote_reader *reader, const json_t *json, mote_gradient *gradient);

// ---- read_records.c ----

// Reads over the defaults in `item`.
bool mote_read_record(mote_reader *reader, json_t *json, const mote_record *record, void *item);

// Reads the reader's `root` as a whole file: its version, its materials, and `record` into `item`.
// It reads versions up to the newest in the record.
bool mote_read_root(mote_reader *reader, const mote_record *record, void *item);

// ---- read_mesh.c ----

// The triangles of `mesh`, or an array with an entry for each of its positions, once those are
// read.
bool mote_read_mesh_array(mote_reader *reader, const json_t *json, const mote_field *field,
                          mote_mesh *mesh);

// ---- read_uniform.c ----

// `item` is a mote_uniform, which is given `name`.
bool mote_read_uniform(mote_reader *reader, json_t *json, const char *name, void *item);

// ---- read_materials.c ----

// A material's images, uniforms or textures, or one of its shaders.
bool mote_read_asset(mote_reader *reader, json_t *json, const mote_field *field, char *owner);
bool mote_read_materials(mote_reader *reader, json_t *json);
// A material's name, or one written in place.
bool mote_read_material_use(mote_reader *reader, json_t *json, mote_material *id);

#endif
