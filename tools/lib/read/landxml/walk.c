#include "lib/read/landxml/walk.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <expat.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Debian 13's expat deprecates the old name, and Debian 12's lacks the new. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

#define WHITE_SPACE " \t\r\n"

enum { MAX_DEPTH = 64, MAX_NAME = 48, MAX_TEXT = 1 << 28 };
enum { MAX_NAMED_POINTS = 10000000, MAX_REFERENCE_CHAIN = 16 };

/* A <CgPoint>. */
struct named_point {
    struct vector3 at; /* x is NaN if it gives no place of its own */
    const char *reference;
    bool has_namesake;
};

struct landxml_state {
    XML_Parser parser;
    bool failed;
    char names[MAX_DEPTH + 1][MAX_NAME]; /* the open elements, after an empty one */
    size_t depth;
    const char **attributes;
    char *text;
    size_t text_size, text_capacity;
    char linear_unit[MAX_NAME], elevation_unit[MAX_NAME];
    GHashTable *points;        /* each named_point, by its name */
    struct named_point *point; /* the latest */
    GStringChunk *kept_names;  /* of those, and in each pntRef */
};

/* ---- What readers ask ---- */

bool landxml_is(const struct landxml *xml, const char *parent, const char *name) {
    return strcmp(xml->name, name) == 0 && strcmp(xml->parent, parent) == 0;
}

const char *landxml_attribute(const struct landxml *xml, const char *name) {
    for (const char **pair = xml->state->attributes; pair && *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

void landxml_copy_attribute(const struct landxml *xml, const char *name, char *copy, size_t size) {
    const char *value = landxml_attribute(xml, name);
    text_copy_printable(copy, size, value ? value : "");
}

bool landxml_next_number(const struct landxml *xml, const char **text, double *number) {
    struct decimal exact;
    const char *start = *text + strspn(*text, WHITE_SPACE);
    size_t length = strcspn(start, WHITE_SPACE);
    if (length == 0) {
        return landxml_fail(xml, "<%s> lacks a number", xml->name);
    }
    if (decimal_scan(start, unit_metre, &exact) != start + length) {
        return landxml_fail(xml, "'%.*s' in <%s> is not a number below 10^12",
                            length < 40 ? (int)length : 40, start, xml->name);
    }
    *number = decimal_to_double(exact);
    *text = start + length + strspn(start + length, WHITE_SPACE);
    return true;
}

bool landxml_number(const struct landxml *xml, const char *name, double *value) {
    const char *text = landxml_attribute(xml, name);
    if (!text) {
        return landxml_fail(xml, "<%s> has no %s", xml->name, name);
    }
    return landxml_next_number(xml, &text, value) &&
           (!*text || landxml_fail(xml, "the %s of <%s> is not one number", name, xml->name));
}

bool landxml_next_point(const struct landxml *xml, const char **text, bool has_level,
                        struct vector3 *point) {
    point->z = NAN;
    return landxml_next_number(xml, text, &point->y) && landxml_next_number(xml, text, &point->x) &&
           (!has_level || landxml_next_number(xml, text, &point->z));
}

bool landxml_point(const struct landxml *xml, struct vector3 *point) {
    const char *text = xml->text;
    if (!landxml_next_point(xml, &text, false, point) ||
        (*text && !landxml_next_number(xml, &text, &point->z))) {
        return false;
    }
    return !*text || landxml_fail(xml, "<%s> has more than a northing, an easting and an elevation",
                                  xml->name);
}

/* ---- Points by name ---- */

const char *landxml_reference(const struct landxml *xml) {
    const char *name = landxml_attribute(xml, "pntRef");
    return name ? g_string_chunk_insert(xml->state->kept_names, name) : NULL;
}

static bool start_named_point(struct landxml *xml) {
    struct landxml_state *state = xml->state;
    const char *name = landxml_attribute(xml, "name");
    char *key = g_string_chunk_insert(state->kept_names, name ? name : "");
    state->point = g_new(struct named_point, 1);
    *state->point = (struct named_point){
        {NAN, NAN, NAN}, landxml_reference(xml), g_hash_table_contains(state->points, key)};
    g_hash_table_insert(state->points, key, state->point);
    xml->wants_text = true;
    return g_hash_table_size(state->points) <= MAX_NAMED_POINTS ||
           landxml_fail(xml, "it passes the limit of %d <CgPoint>s", MAX_NAMED_POINTS);
}

/* A fault in one matters only if it is looked up. */
static void end_named_point(const struct landxml *xml) {
    struct vector3 *at = &xml->state->point->at;
    double *const parts[] = {&at->y, &at->x, &at->z};
    const char *text = xml->text;
    for (size_t i = 0; i < COUNT_OF(parts) && text; i++) {
        struct decimal number;
        text = decimal_scan(text + strspn(text, WHITE_SPACE), unit_metre, &number);
        *parts[i] = text && strchr(WHITE_SPACE, *text) ? decimal_to_double(number) : NAN;
    }
}

bool landxml_look_up(const struct landxml *xml, const char *name, struct vector3 *point) {
    for (int i = 0; i < MAX_REFERENCE_CHAIN; i++) {
        const struct named_point *found = g_hash_table_lookup(xml->state->points, name);
        if (!found) {
            break;
        }
        if (found->has_namesake) {
            return landxml_fail(xml, "two of its <CgPoint>s are named '%.60s'", name);
        }
        if (!isnan(found->at.x + found->at.y)) {
            *point = found->at;
            return true;
        }
        name = found->reference ? found->reference : name;
    }
    return landxml_fail(xml, "a pntRef names '%.60s', but no <CgPoint> of that name has a place",
                        name);
}

/* ---- Units ---- */

static bool find_unit(const struct landxml *xml, const char *name, const struct unit **unit) {
    *unit = unit_named(name);
    return *unit || landxml_fail(xml, "its unit, '%s', is not known: give {units}", name);
}

/* Writers disagree on what elevationUnit covers, so it is trusted only to agree. */
static bool settle_units(struct landxml *xml, const struct read_options *options) {
    const struct landxml_state *state = xml->state;
    xml->line = 0;
    if (options->units[0]) {
        xml->units[0] = options->units[0];
        xml->units[1] = options->units[1] ? options->units[1] : options->units[0];
        return true;
    }
    if (!state->linear_unit[0]) {
        return landxml_fail(xml, "it has no <Units>: give {units} m or {units} ft");
    }
    const struct unit *elevation = NULL;
    if (!find_unit(xml, state->linear_unit, &xml->units[0]) ||
        !find_unit(xml, state->elevation_unit[0] ? state->elevation_unit : state->linear_unit,
                   &elevation)) {
        return false;
    }
    xml->units[1] = xml->units[0];
    const char *linear = xml->units[0]->name;
    return fabs(unit_in_metres(elevation) / unit_in_metres(xml->units[0]) - 1) < 1e-3 ||
           landxml_fail(xml,
                        "its linearUnit is %s but its elevationUnit is %s: say which the levels "
                        "are in, with {units} %s or {units} %s,%s",
                        state->linear_unit, state->elevation_unit, linear, linear, elevation->name);
}

static void keep_system(struct landxml *xml) {
    const char *code = landxml_attribute(xml, "epsgCode");
    long number = code ? strtol(code, NULL, 10) : 0;
    xml->system = number > 0 ? g_strdup_printf("EPSG:%ld", number)
                             : g_strdup(landxml_attribute(xml, "ogcWktCode"));
}

/* ---- The walk ---- */

static void stop_unless(struct landxml *xml, bool is_well) {
    if (!is_well) {
        xml->state->failed = true;
        XML_StopParser(xml->state->parser, XML_FALSE);
    }
}

static void locate(struct landxml *xml) {
    const struct landxml_state *state = xml->state;
    xml->line = (size_t)XML_GetCurrentLineNumber64(state->parser);
    xml->name = state->names[state->depth];
    xml->parent = state->names[state->depth ? state->depth - 1 : 0];
}

static void start_element(void *data, const char *name, const char **attributes) {
    struct landxml *xml = data;
    struct landxml_state *state = xml->state;
    if (state->depth == MAX_DEPTH) {
        stop_unless(xml, landxml_fail(xml, "elements are nested more than %d deep", MAX_DEPTH));
        return;
    }
    const char *colon = strrchr(name, ':');
    g_strlcpy(state->names[++state->depth], colon ? colon + 1 : name, MAX_NAME);
    locate(xml);
    state->attributes = attributes;
    if (state->depth == 3 && strcmp(xml->parent, "Units") == 0 &&
        landxml_attribute(xml, "linearUnit")) {
        landxml_copy_attribute(xml, "linearUnit", state->linear_unit, MAX_NAME);
        landxml_copy_attribute(xml, "elevationUnit", state->elevation_unit, MAX_NAME);
    }
    state->text_size = 0;
    xml->wants_text = false;
    if (landxml_is(xml, "LandXML", "CoordinateSystem") && !xml->system) {
        keep_system(xml);
    } else {
        bool is_named = landxml_is(xml, "CgPoints", "CgPoint");
        stop_unless(xml, is_named ? start_named_point(xml) : xml->on_start(xml));
    }
    state->attributes = NULL;
}

static void add_text(void *data, const char *text, int length) {
    struct landxml *xml = data;
    struct landxml_state *state = xml->state;
    if (!xml->wants_text || state->failed) {
        return;
    }
    size_t size = state->text_size + (size_t)length;
    if (size > MAX_TEXT) {
        stop_unless(xml, landxml_fail(xml, "<%s> holds over %d MiB", xml->name, MAX_TEXT >> 20));
    } else if (!ARRAY_RESERVE(state->text, state->text_capacity, size + 1)) {
        stop_unless(xml, diag_no_memory(xml->diagnostics));
    } else {
        memcpy(state->text + state->text_size, text, (size_t)length);
        state->text[size] = '\0';
        state->text_size = size;
    }
}

static void end_element(void *data, const char *name) {
    (void)name;
    struct landxml *xml = data;
    struct landxml_state *state = xml->state;
    if (state->failed) {
        return;
    }
    locate(xml);
    xml->text = state->text_size ? state->text + strspn(state->text, WHITE_SPACE) : "";
    if (landxml_is(xml, "CgPoints", "CgPoint")) {
        end_named_point(xml);
    } else {
        stop_unless(xml, xml->on_end(xml));
    }
    state->text_size = 0;
    xml->wants_text = false;
    state->depth--;
}

/* Entities could leave out part of the ground without a word, since no other file is loaded. */
static void refuse_doctype(void *data, const char *name, const char *system, const char *public,
                           int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    struct landxml *xml = data;
    locate(xml);
    stop_unless(xml, landxml_fail(xml, "LandXML has no <!DOCTYPE>: remove it"));
}

static bool parse(struct landxml *xml, const char *bytes, size_t size, bool is_last) {
    XML_Parser parser = xml->state->parser;
    if (XML_Parse(parser, bytes, (int)size, is_last) == XML_STATUS_OK) {
        return true;
    }
    xml->line = (size_t)XML_GetCurrentLineNumber64(parser);
    return !xml->state->failed &&
           landxml_fail(xml, "the XML is %s: %s", is_last ? "cut short" : "broken",
                        XML_ErrorString(XML_GetErrorCode(parser)));
}

/* NULL unless it is declared in ASCII. A file in UTF-16 or UTF-32 shows that by its bytes, and one
 * that only says so is mistaken. */
static const char *declared_encoding(const struct source *source, char name[MAX_NAME]) {
    g_autofree char *opening = g_strndup(source->bytes, MIN(source->size, 256));
    const char *key = starts_with(opening, "<?xml") ? strstr(opening, "encoding") : NULL;
    if (!key || sscanf(key, "encoding = %*[\"']%47[-_.:A-Za-z0-9]", name) != 1) {
        return NULL;
    }
    return strncasecmp(name, "UTF", 3) == 0 ? "UTF-8" : name;
}

static bool parse_source(struct landxml *xml, struct source *source) {
    char encoding[MAX_NAME];
    struct lines lines;
    bool parsed =
        lines_open_in(&lines, source, declared_encoding(source, encoding), xml->diagnostics);
    size_t size = 0;
    for (char *text; parsed && (text = lines_next_block(&lines, &size));) {
        /* ICU may give SUB for a byte that is no character, and XML forbids that. */
        for (size_t i = 0; i < size; i++) {
            text[i] = (char)(text[i] == '\x1a' ? '?' : text[i]);
        }
        parsed = parse(xml, text, size, false);
    }
    lines_close(&lines);
    return parsed && !lines.failed && parse(xml, "", 0, true);
}

bool landxml_walk(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics) {
    g_autoptr(GHashTable) points = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GStringChunk) kept_names = g_string_chunk_new(4096);
    struct landxml_state state = {
        .parser = XML_ParserCreate("UTF-8"), .points = points, .kept_names = kept_names};
    if (!state.parser) {
        return diag_no_memory(diagnostics);
    }
    xml->file = source->name;
    xml->diagnostics = diagnostics;
    xml->state = &state;
    XML_SetUserData(state.parser, xml);
    XML_SetElementHandler(state.parser, start_element, end_element);
    XML_SetCharacterDataHandler(state.parser, add_text);
    XML_SetStartDoctypeDeclHandler(state.parser, refuse_doctype);
    bool walked = parse_source(xml, source) && settle_units(xml, options) && xml->on_finish(xml);
    XML_ParserFree(state.parser);
    free(state.text);
    g_free(xml->system);
    *xml = (struct landxml){0};
    return walked;
}
