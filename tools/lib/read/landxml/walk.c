#include "lib/read/landxml/walk.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <errno.h>
#include <expat.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Debian 13's expat deprecates the old name, and Debian 12's lacks the new. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

#define WHITE_SPACE " \t\r\n"

enum { MAX_DEPTH = 64, MAX_NAME = 48, MAX_TEXT = 1 << 28, MAX_REFERENCE_CHAIN = 16 };

/* Expat scans an unfinished tag again with each block, so the blocks are large. */
enum { BLOCK_SIZE = 1 << 22 };

/* A <CgPoint>. */
struct named_point {
    char *name;
    struct vector3 at; /* x is NaN if it gives no place of its own */
    uint32_t reference;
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
    struct named_point *points; /* sorted by name once the walk is over */
    char **references;          /* the name in each pntRef */
    size_t point_count, point_capacity, reference_count, reference_capacity;
};

static const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* ---- Recognising it, and its encoding ---- */

/* Without its zeros, the start of any Unicode text is enough like ASCII. */
static const char *opening_of(const struct source *source, char *opening, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < source->size && length + 1 < size; i++) {
        opening[length] = source->bytes[i];
        length += source->bytes[i] != '\0';
    }
    opening[length] = '\0';
    return opening + strspn(opening, WHITE_SPACE "\xef\xbb\xbf\xfe\xff");
}

bool landxml_recognises(const struct source *source) {
    char room[1 << 14];
    const char *opening = opening_of(source, room, sizeof room);
    return *opening == '<' && (strstr(opening, "<LandXML") || strstr(opening, ":LandXML"));
}

/* As XML's appendix F has it: the first bytes show a form of Unicode, or else the declaration says.
 */
static const char *encoding_of(const struct source *source, char declared[MAX_NAME]) {
    static const struct {
        const char *bytes, *encoding;
        size_t size;
    } marks[] = {{"\xff\xfe\0\0", "UTF-32", 4}, {"\0\0\xfe\xff", "UTF-32", 4},
                 {"\xff\xfe", "UTF-16", 2},     {"\xfe\xff", "UTF-16", 2},
                 {"<\0", "UTF-16LE", 2},        {"\0<", "UTF-16BE", 2},
                 {"\xef\xbb\xbf", "UTF-8", 3}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (source_starts_with(source, marks[i].bytes, marks[i].size)) {
            return marks[i].encoding;
        }
    }
    char room[256];
    const char *opening = opening_of(source, room, sizeof room);
    const char *key = starts_with(opening, "<?xml") ? strstr(opening, "encoding") : NULL;
    bool is_declared = key && sscanf(key, "encoding = %*[\"']%47[-_.:A-Za-z0-9]", declared) == 1;
    return is_declared && strncasecmp(declared, "UTF", 3) != 0 ? declared : "UTF-8";
}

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

bool landxml_next_number(const struct landxml *xml, const char **text, struct decimal *number) {
    const char *start = *text + strspn(*text, WHITE_SPACE);
    size_t length = strcspn(start, WHITE_SPACE);
    if (length == 0) {
        return landxml_fail(xml, "<%s> lacks a number", xml->name);
    }
    if (decimal_scan(start, unit_metre, number) != start + length) {
        return landxml_fail(xml, "'%.*s' in <%s> is not a number below 10^12",
                            length < 40 ? (int)length : 40, start, xml->name);
    }
    *text = start + length + strspn(start + length, WHITE_SPACE);
    return true;
}

bool landxml_number(const struct landxml *xml, const char *name, double *value) {
    const char *text = landxml_attribute(xml, name);
    struct decimal number = {0};
    if (!text) {
        return landxml_fail(xml, "<%s> has no %s", xml->name, name);
    }
    if (!landxml_next_number(xml, &text, &number)) {
        return false;
    }
    *value = decimal_to_double(number);
    return !*text || landxml_fail(xml, "the %s of <%s> is not one number", name, xml->name);
}

bool landxml_next_point(const struct landxml *xml, const char **text, bool has_level,
                        struct vector3 *point) {
    struct decimal numbers[3] = {{0}};
    bool read = true;
    for (size_t i = 0; read && i < (has_level ? 3 : 2); i++) {
        read = landxml_next_number(xml, text, &numbers[i]);
    }
    *point = (struct vector3){decimal_to_double(numbers[1]), decimal_to_double(numbers[0]),
                              has_level ? decimal_to_double(numbers[2]) : NAN};
    return read;
}

bool landxml_point(const struct landxml *xml, struct vector3 *point) {
    const char *text = xml->text;
    struct decimal level = {0};
    if (!landxml_next_point(xml, &text, false, point)) {
        return false;
    }
    if (*text) {
        if (!landxml_next_number(xml, &text, &level)) {
            return false;
        }
        point->z = decimal_to_double(level);
    }
    return !*text || landxml_fail(xml, "<%s> has more than a northing, an easting and an elevation",
                                  xml->name);
}

/* ---- Points by name ---- */

bool landxml_refer(struct landxml *xml, uint32_t *reference) {
    struct landxml_state *state = xml->state;
    const char *name = landxml_attribute(xml, "pntRef");
    *reference = name ? (uint32_t)state->reference_count + 1 : 0;
    return !name ||
           (ARRAY_PUSH(state->references, state->reference_capacity, state->reference_count,
                       strdup(name)) &&
            state->references[*reference - 1]) ||
           diag_no_memory(xml->diagnostics);
}

static bool start_named_point(struct landxml *xml) {
    struct landxml_state *state = xml->state;
    const char *name = landxml_attribute(xml, "name");
    xml->wants_text = true;
    if (!ARRAY_PUSH(state->points, state->point_capacity, state->point_count,
                    (struct named_point){strdup(name ? name : ""), {NAN, NAN, NAN}, 0}) ||
        !state->points[state->point_count - 1].name) {
        return diag_no_memory(xml->diagnostics);
    }
    return landxml_refer(xml, &state->points[state->point_count - 1].reference);
}

/* A fault in one matters only if it is looked up. */
static void end_named_point(const struct landxml *xml) {
    struct vector3 *at = &xml->state->points[xml->state->point_count - 1].at;
    double *const parts[] = {&at->y, &at->x, &at->z};
    const char *text = xml->text;
    for (size_t i = 0; i < COUNT_OF(parts) && text; i++) {
        struct decimal number;
        text = decimal_scan(text + strspn(text, WHITE_SPACE), unit_metre, &number);
        *parts[i] = text && strchr(WHITE_SPACE, *text) ? decimal_to_double(number) : NAN;
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct named_point *)a)->name, ((const struct named_point *)b)->name);
}

bool landxml_look_up(const struct landxml *xml, uint32_t reference, struct vector3 *point) {
    const struct landxml_state *state = xml->state;
    const struct named_point *end = state->points + state->point_count;
    struct named_point key = {0};
    for (int i = 0; i < MAX_REFERENCE_CHAIN && reference && state->points; i++) {
        key.name = state->references[reference - 1];
        const struct named_point *found =
            bsearch(&key, state->points, state->point_count, sizeof key, compare_names);
        if (found && ((found > state->points && compare_names(found - 1, &key) == 0) ||
                      (found + 1 < end && compare_names(found + 1, &key) == 0))) {
            return landxml_fail(xml, "two of its <CgPoint>s are named '%.60s'", key.name);
        }
        if (found && !isnan(found->at.x + found->at.y)) {
            *point = found->at;
            return true;
        }
        reference = found ? found->reference : 0;
    }
    return landxml_fail(xml, "a pntRef names '%.60s', but no <CgPoint> of that name has a place",
                        key.name ? key.name : state->references[reference - 1]);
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

static void keep_attribute(const struct landxml *xml, const char *name, char kept[MAX_NAME]) {
    const char *value = landxml_attribute(xml, name);
    text_copy_printable(kept, MAX_NAME, value ? value : "");
}

static bool keep_system(struct landxml *xml) {
    const char *code = landxml_attribute(xml, "epsgCode");
    const char *text = landxml_attribute(xml, "ogcWktCode");
    char name[32];
    if (code && strtol(code, NULL, 10) > 0) {
        snprintf(name, sizeof name, "EPSG:%ld", strtol(code, NULL, 10));
        text = name;
    }
    if (!text || xml->system) {
        return true;
    }
    xml->system = strdup(text);
    return xml->system || diag_no_memory(xml->diagnostics);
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
    (void)snprintf(state->names[++state->depth], MAX_NAME, "%s", local_name(name));
    locate(xml);
    state->attributes = attributes;
    if (state->depth == 3 && strcmp(xml->parent, "Units") == 0 &&
        landxml_attribute(xml, "linearUnit")) {
        keep_attribute(xml, "linearUnit", state->linear_unit);
        keep_attribute(xml, "elevationUnit", state->elevation_unit);
    }
    state->text_size = 0;
    xml->wants_text = false;
    if (landxml_is(xml, "LandXML", "CoordinateSystem")) {
        stop_unless(xml, keep_system(xml));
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

/* Gives expat as much of the bytes as makes whole characters, as UTF-8, and leaves the rest. A byte
 * that is no character becomes '?', which spoils a name but is never taken for part of a number. */
static bool decode_and_parse(struct landxml *xml, iconv_t decoder, char **bytes, size_t *size,
                             char *text) {
    bool parsed = true;
    for (bool is_whole = true; parsed && is_whole && *size > 0;) {
        char *end = text;
        size_t room = BLOCK_SIZE;
        while (iconv(decoder, bytes, size, &end, &room) == (size_t)-1 && errno == EILSEQ && room) {
            ++*bytes, --*size;
            *end++ = '?', room--;
        }
        is_whole = *size == 0 || errno != EINVAL;
        parsed = parse(xml, text, (size_t)(end - text), false);
    }
    return parsed;
}

static bool parse_source(struct landxml *xml, const struct source *source, iconv_t decoder) {
    char *block = malloc(2 * (size_t)BLOCK_SIZE); /* as it is read, and then as it is decoded */
    bool parsed = block || diag_no_memory(xml->diagnostics);
    size_t taken = 0;
    for (size_t kept = 0, added = 1; parsed && added > 0;) {
        added = MIN(source->size - taken, BLOCK_SIZE - kept);
        memcpy(block + kept, source->bytes + taken, added);
        taken += added;
        added = added || !source->rest ? added
                                       : fread(block + kept, 1, BLOCK_SIZE - kept, source->rest);
        char *rest = block;
        kept += added;
        parsed = decode_and_parse(xml, decoder, &rest, &kept, block + BLOCK_SIZE);
        memmove(block, rest, kept);
    }
    free(block);
    return parsed &&
           (!source->rest || !ferror(source->rest) || landxml_fail(xml, "it cannot be read")) &&
           parse(xml, "", 0, true);
}

static void free_state(struct landxml_state *state) {
    for (size_t i = 0; i < state->point_count; i++) {
        free(state->points[i].name);
    }
    for (size_t i = 0; i < state->reference_count; i++) {
        free(state->references[i]);
    }
    free(state->points);
    free(state->references);
    free(state->text);
    XML_ParserFree(state->parser);
}

bool landxml_walk(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics) {
    char declared[MAX_NAME] = "";
    iconv_t decoder = iconv_open("UTF-8", encoding_of(source, declared));
    if ((intptr_t)decoder == -1) {
        return diag_fail_at(diagnostics, source->name, 1, "its encoding, %s, is not known",
                            declared);
    }
    struct landxml_state state = {.parser = XML_ParserCreate("UTF-8")};
    xml->file = source->name;
    xml->diagnostics = diagnostics;
    xml->state = &state;
    bool walked = state.parser || diag_no_memory(diagnostics);
    if (walked) {
        XML_SetUserData(state.parser, xml);
        XML_SetElementHandler(state.parser, start_element, end_element);
        XML_SetCharacterDataHandler(state.parser, add_text);
        XML_SetStartDoctypeDeclHandler(state.parser, refuse_doctype);
        walked = parse_source(xml, source, decoder) && settle_units(xml, options);
    }
    if (walked && state.points) {
        qsort(state.points, state.point_count, sizeof *state.points, compare_names);
    }
    walked = walked && xml->on_finish(xml);
    iconv_close(decoder);
    free_state(&state);
    free(xml->system);
    *xml = (struct landxml){0};
    return walked;
}
