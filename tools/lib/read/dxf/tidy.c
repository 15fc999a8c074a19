#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/dxf/entity.h"
#include "lib/read/surfaces/readers.h"

#define PLAIN_SHAPES "3DFACE LINE POINT ARC CIRCLE ELLIPSE MLINE SOLID TRACE"
#define ANNOTATIONS                                                                                \
    "TEXT MTEXT RTEXT ARCALIGNEDTEXT ATTDEF ATTRIB SEQEND DIMENSION ARC_DIMENSION "                \
    "LARGE_RADIAL_DIMENSION LEADER MLEADER MULTILEADER TOLERANCE ACAD_TABLE VIEWPORT IMAGE "       \
    "WIPEOUT XLINE RAY OLEFRAME OLE2FRAME LIGHT PDFUNDERLAY DWFUNDERLAY DGNUNDERLAY"

enum { DXF_VARIABLE = 9, DXF_HAS_ATTRIBUTES = 66, DXF_IS_ON_PAPER = 67, DXF_EDGE_KIND = 72 };
enum { DXF_NORMAL_X = 210, DXF_NORMAL_Y = 220 };
enum { DXF_COLUMNS = 70, DXF_ROWS = 71 }; /* of an INSERT's array */
enum { BLOCK_IS_EXTERNAL = 4, POLYLINE_IS_3D = 8, POLYLINE_IS_MESH = 16, EDGE_IS_SPLINE = 4 };
enum { MAX_SPLINE_CHORDS = 2000000 };

struct dxf_tidier {
    struct shapes *shapes;
    GString *out;
    GHashTable *blocks; /* each one's name, by that and in capitals; empty if it is external */
    size_t chords_left;
};

/* ---- The unit ---- */

enum { DXF_INCHES = 1, LAST_DXF_UNIT = 21 };

/* For a value of $INSUNITS; or NULL. */
static const struct unit *dxf_unit_of(size_t code) {
    static const char *const names[] = {[1] = "in", [2] = "ft",  [3] = "mi",
                                        [4] = "mm", [5] = "cm",  [6] = "m",
                                        [7] = "km", [10] = "yd", [LAST_DXF_UNIT] = "usft"};
    return code < COUNT_OF(names) && names[code] ? unit_named(names[code]) : NULL;
}

int dxf_code_of(const struct unit *unit) {
    size_t code = LAST_DXF_UNIT;
    while (code > 0 && dxf_unit_of(code) != unit) {
        code--;
    }
    return (int)code;
}

/* Empty if the header does not have it. */
static const char *variable_of(const struct dxf_entity *header, const char *name) {
    size_t at = dxf_find(header, 0, DXF_VARIABLE);
    while (at < header->count && !g_str_equal(header->groups[at].value, name)) {
        at = dxf_find(header, at + 1, DXF_VARIABLE);
    }
    return dxf_text_at(header, at + 1);
}

/* GDAL calls all that it writes inches. Its header has handles but no date, as no CAD program's
 * has. */
static bool read_unit(struct shapes *shapes, const struct dxf_entity *header) {
    const bool is_gdals = *variable_of(header, "$HANDSEED") && !*variable_of(header, "$TDCREATE");
    size_t code = strtoul(variable_of(header, "$INSUNITS"), NULL, 10);
    code = code == DXF_INCHES && is_gdals ? 0 : code;
    shapes->unit = dxf_unit_of(code);
    return code == 0 || shapes->unit || shapes->options->units[0] ||
           read_fail(shapes, "its unit ($INSUNITS %zu) is not " UNIT_NAMES "; scale the drawing",
                     code);
}

/* ---- One entity ---- */

static const char *layer_of(const struct dxf_entity *entity) {
    return *dxf_text(entity, DXF_LAYER) ? dxf_text(entity, DXF_LAYER) : "0";
}

__attribute__((format(printf, 3, 4))) static void write_note(GString *out, const char *layer,
                                                             const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(out, "0\nPOINT\n8\n%s\n10\n0\n20\n0\n6\n", layer);
    g_string_append_vprintf(out, format, arguments);
    g_string_append_c(out, '\n');
    va_end(arguments);
}

/* GDAL takes a base point from a mirrored INSERT in that one's own axes. So the contents
 * go into an inner block with no base point, which this one inserts squarely. */
static void start_block(GString *out, const struct dxf_entity *block) {
    g_autofree char *inner = g_strconcat(dxf_text(block, DXF_NAME), "<inner>", NULL);
    dxf_copy(out, block, 0, block->count);
    g_string_append_printf(out, "0\nINSERT\n8\n0\n2\n%s\n0\nENDBLK\n0\nBLOCK\n2\n%s\n", inner,
                           inner);
}

static void write_insert(struct dxf_tidier *tidier, struct dxf_entity *insert) {
    const char *given = dxf_text(insert, DXF_NAME);
    g_autofree char *capitals = g_ascii_strup(given, -1);
    const char *name = g_hash_table_lookup(tidier->blocks, given);
    name = name ? name : g_hash_table_lookup(tidier->blocks, capitals);
    /* GDAL moves a flat polyline's points without their heights, which a tilt would need. */
    const bool is_tilted = hypot(dxf_number_at(insert, dxf_find(insert, 0, DXF_NORMAL_X)),
                                 dxf_number_at(insert, dxf_find(insert, 0, DXF_NORMAL_Y))) > 1e-9;
    if (!name || is_tilted) {
        write_note(tidier->out, DXF_ANY_LAYER, "the %s block '%.100s'", name ? "tilted" : "missing",
                   given);
        return;
    }
    if (!*name) { /* its other layers have names of their own */
        write_note(tidier->out, layer_of(insert), "the external reference '%.100s'", given);
        return;
    }
    dxf_set_text(insert, dxf_find(insert, 0, DXF_NAME), name);
    dxf_set_text(insert, dxf_find(insert, 0, DXF_HAS_ATTRIBUTES), "0");
    for (int32_t code = DXF_COLUMNS; code <= DXF_ROWS; code++) {
        if (g_str_equal(dxf_text(insert, code), "0")) { /* CAD programs take that for 1 */
            dxf_set_text(insert, dxf_find(insert, 0, code), "1");
        }
    }
    dxf_copy(tidier->out, insert, 0, insert->count);
}

static bool write_spline(struct dxf_tidier *tidier, const struct dxf_entity *spline) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(struct vector3));
    if (!dxf_spline_chords(spline, points, tidier->chords_left)) {
        write_note(tidier->out, layer_of(spline),
                   "a SPLINE that lacks its control points or knots");
        return true;
    }
    if (points->len > tidier->chords_left) {
        return read_fail(tidier->shapes, "its splines pass the limit of %d chords",
                         MAX_SPLINE_CHORDS);
    }
    tidier->chords_left -= points->len;
    dxf_write(tidier->out, DXF_KIND, "POLYLINE");
    dxf_write(tidier->out, DXF_LAYER, layer_of(spline));
    dxf_write_number(tidier->out, DXF_FLAGS, (double)POLYLINE_IS_3D);
    for (guint i = 0; i < points->len; i++) {
        dxf_write(tidier->out, DXF_KIND, "VERTEX");
        dxf_write_point(tidier->out, g_array_index(points, struct vector3, i));
    }
    dxf_write(tidier->out, DXF_KIND, "SEQEND");
    return true;
}

/* It may be given for the whole polyline, or for either end of any side. */
static bool has_width(const struct dxf_entity *polyline) {
    bool is_wide = false;
    for (size_t i = 0; i < polyline->count; i++) {
        const int32_t code = polyline->groups[i].code;
        is_wide |= (code == 40 || code == 41 || code == 43) && dxf_number_at(polyline, i) > 0;
    }
    return is_wide;
}

static bool has_spline_edge(const struct dxf_entity *hatch) {
    size_t at = dxf_find(hatch, 0, DXF_EDGE_KIND);
    while (at < hatch->count && dxf_number_at(hatch, at) != (double)EDGE_IS_SPLINE) {
        at = dxf_find(hatch, at + 1, DXF_EDGE_KIND);
    }
    return at < hatch->count;
}

static void write_outline(GString *out, struct dxf_entity *entity) {
    const bool is_hatch = dxf_is(entity, "HATCH");
    if (is_hatch && has_spline_edge(entity)) {
        write_note(out, layer_of(entity), "a HATCH with a spline for an edge");
    } else if (dxf_is(entity, "POLYLINE") && dxf_has_flag(entity, DXF_FLAGS, POLYLINE_IS_MESH)) {
        write_note(out, layer_of(entity), "a polygon mesh");
    } else {
        dxf_copy(out, entity, 0, 1);
        if (!is_hatch && has_width(entity)) {
            dxf_write(out, DXF_LINE_TYPE, DXF_NOTE_WIDE);
        }
        dxf_copy_outline(out, entity);
    }
}

static bool write_entity(struct dxf_tidier *tidier, struct dxf_entity *entity) {
    dxf_comment_out(entity, DXF_LINE_TYPE);
    const bool is_on_paper = dxf_has_flag(entity, DXF_IS_ON_PAPER, 1);
    if (!is_on_paper && dxf_is(entity, PLAIN_SHAPES)) {
        dxf_copy(tidier->out, entity, 0, entity->count);
    } else if (dxf_is(entity, "BLOCK")) {
        start_block(tidier->out, entity);
    } else if (dxf_is(entity, "ENDBLK")) { /* GDAL says that an empty block does not exist */
        write_note(tidier->out, "0", DXF_NOTE_NOTHING);
        dxf_write(tidier->out, DXF_KIND, "ENDBLK");
    } else if (is_on_paper || dxf_is(entity, ANNOTATIONS)) {
        return true;
    } else if (dxf_is(entity, "INSERT")) {
        write_insert(tidier, entity);
    } else if (dxf_is(entity, "POLYLINE LWPOLYLINE HATCH")) {
        write_outline(tidier->out, entity);
    } else if (dxf_is(entity, "SPLINE")) {
        return write_spline(tidier, entity);
    } else {
        write_note(tidier->out, layer_of(entity), "a shape of the kind %.100s",
                   dxf_text_at(entity, 0));
    }
    return true;
}

/* ---- The drawing ---- */

static bool starts_section(const struct dxf_entity *entity, const char *names) {
    return dxf_is(entity, "SECTION") && is_one_of(dxf_text(entity, DXF_NAME), names);
}

/* One block may insert another that comes after it. */
static void list_blocks(const struct source *source, GHashTable *blocks) {
    g_auto(dxf_reader) entity = dxf_open(source);
    while (dxf_next(&entity) && !starts_section(&entity, "ENTITIES")) {
        if (!dxf_is(&entity, "BLOCK")) {
            continue;
        }
        const char *name = dxf_text(&entity, DXF_NAME);
        const char *held = dxf_has_flag(&entity, DXF_FLAGS, BLOCK_IS_EXTERNAL) ? "" : name;
        g_autofree char *capitals = g_ascii_strup(name, -1);
        if (!g_hash_table_contains(blocks, capitals)) {
            g_hash_table_insert(blocks, g_strdup(capitals), g_strdup(held));
        }
        g_hash_table_insert(blocks, g_strdup(name), g_strdup(held));
    }
}

bool dxf_tidy(const struct source *source, struct shapes *shapes, GString *copy) {
    g_autoptr(GHashTable) blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct dxf_tidier tidier = {shapes, copy, blocks, MAX_SPLINE_CHORDS};
    list_blocks(source, blocks);
    g_auto(dxf_reader) entity = dxf_open(source);
    for (bool has_shapes = false; dxf_next(&entity);) {
        has_shapes = has_shapes && !dxf_is(&entity, "ENDSEC EOF");
        if (!has_shapes) {
            dxf_copy(copy, &entity, 0, entity.count);
        }
        if ((has_shapes && !write_entity(&tidier, &entity)) ||
            (starts_section(&entity, "HEADER") && !read_unit(shapes, &entity))) {
            return false;
        }
        if (dxf_is(&entity, "EOF")) {
            return true;
        }
        has_shapes = has_shapes || starts_section(&entity, "BLOCKS ENTITIES");
    }
    return dxf_is_at_end(&entity)
               ? read_fail(shapes, "it is cut short: a DXF file ends in EOF")
               : diag_fail_at(shapes->diagnostics, shapes->file, entity.line,
                              "this should be the code of a DXF group; the file is damaged");
}
