/* A drawing is a list of groups: a line with a code, and a line with a value. Those from one code 0
 * to the next are an entity. Here a POLYLINE takes in its VERTEXes too. */
#ifndef READ_DXF_ENTITY_H
#define READ_DXF_ENTITY_H

#include "lib/read/dxf/dxf.h"

enum {
    DXF_KIND = 0,
    DXF_NAME = 2,
    DXF_LINE_TYPE = 6,
    DXF_LAYER = 8,
    DXF_X = 10,
    DXF_Y = 20,
    DXF_Z = 30,
    DXF_FLAGS = 70
};

struct dxf_group {
    int32_t code;
    const char *code_text, *value;
};

typedef struct dxf_entity {
    const struct dxf_group *groups; /* the first is its kind; they last until it changes */
    size_t count;
    size_t line; /* the last that was read */

    /* Private: */
    const char *next, *end;
    GArray *store;
    GStringChunk *values;
} dxf_reader;

/* Before the first entity. */
struct dxf_entity dxf_open(const struct source *source);
void dxf_close(struct dxf_entity *entity);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dxf_reader, dxf_close)

/* False at the end of the text, or at a line that should be a code and is not. */
bool dxf_next(struct dxf_entity *entity);
bool dxf_is_at_end(const struct dxf_entity *entity);

/* `kinds` has spaces between them. */
bool dxf_is(const struct dxf_entity *entity, const char *kinds);

/* The first group from `first` on that has the code, or else the count of groups. */
size_t dxf_find(const struct dxf_entity *entity, size_t first, int32_t code);

/* Of a group. Beyond the last, they are "" and 0. */
const char *dxf_text_at(const struct dxf_entity *entity, size_t at);
double dxf_number_at(const struct dxf_entity *entity, size_t at);

/* Of the first group that has the code. */
const char *dxf_text(const struct dxf_entity *entity, int32_t code);
bool dxf_has_flag(const struct dxf_entity *entity, int32_t code, int32_t flag);

void dxf_set_text(struct dxf_entity *entity, size_t at, const char *value);
void dxf_set_number(struct dxf_entity *entity, size_t at, double value);

/* Makes a comment of each group that has the code. */
void dxf_comment_out(struct dxf_entity *entity, int32_t code);

void dxf_write(GString *out, int32_t code, const char *value);
void dxf_write_number(GString *out, int32_t code, double value);
void dxf_write_point(GString *out, struct vector3 point);

/* Groups from `first` to before `end`. */
void dxf_copy(GString *out, const struct dxf_entity *entity, size_t first, size_t end);

/* ---- curves.c ---- */

/* Copies all but the kind of a POLYLINE, an LWPOLYLINE or a HATCH, with its long arcs in halves,
 * and a flat POLYLINE's elevation on each vertex. */
void dxf_copy_outline(GString *out, struct dxf_entity *entity);

/* Adds a SPLINE to an array of struct vector3 as chords, but stops soon after `most` points. False
 * if it does not have the control points, knots and weights of a curve. */
bool dxf_spline_chords(const struct dxf_entity *spline, GArray *points, size_t most);

#endif
