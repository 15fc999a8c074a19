#include "lib/read/landxml.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <expat.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Debian 13's expat deprecates the old name, and Debian 12's lacks the new. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

#define WHITE_SPACE " \t\r\n"

enum { MAX_DEPTH = 64, MAX_NAME = 48, MAX_TEXT = 1 << 28, BLOCK_SIZE = 1 << 16 };

struct landxml_state {
    XML_Parser parser;
    bool failed;
    char names[MAX_DEPTH + 1][MAX_NAME]; /* the open elements, after an empty one */
    size_t depth;
    const char **attributes;
    char *text;
    size_t text_size, text_capacity;
    char linear_unit[MAX_NAME], elevation_unit[MAX_NAME];
};

static const char *local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Expat knows Unicode and Latin-1, and asks for the table of any other single-byte encoding. */
static int describe_encoding(void *unused, const char *name, XML_Encoding *encoding) {
    (void)unused;
    iconv_t converter = iconv_open("WCHAR_T", name);
    if ((intptr_t)converter == -1) {
        return XML_STATUS_ERROR;
    }
    for (size_t i = 0; i < COUNT_OF(encoding->map); i++) {
        char byte = (char)i;
        wchar_t character = 0;
        char *in = &byte;
        char *out = (char *)&character;
        size_t in_left = 1;
        size_t out_left = sizeof character;
        bool known = iconv(converter, &in, &in_left, &out, &out_left) == 0;
        encoding->map[i] = known ? (int)character : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

/* ---- Recognising it ---- */

static void look_at_root(void *parser, const char *name, const char **attributes) {
    (void)attributes;
    *(bool *)XML_GetUserData(parser) = strcmp(local_name(name), "LandXML") == 0;
    XML_StopParser(parser, XML_FALSE);
}

bool landxml_recognises(const struct source *source) {
    bool is_landxml = source_mentions(source, "<LandXML"); /* even if it is broken before that */
    XML_Parser parser = XML_ParserCreate(NULL);
    if (parser) {
        XML_SetUserData(parser, &is_landxml);
        XML_UseParserAsHandlerArg(parser);
        XML_SetStartElementHandler(parser, look_at_root);
        XML_Parse(parser, source->bytes, source->size < BLOCK_SIZE ? (int)source->size : BLOCK_SIZE,
                  XML_FALSE);
        XML_ParserFree(parser);
    }
    return is_landxml;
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
    stop_unless(xml, !xml->on_start || xml->on_start(xml));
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
    stop_unless(xml, !xml->on_end || xml->on_end(xml));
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

/* Expat scans an unfinished tag again with each block, so the blocks are large. */
static bool parse_source(struct landxml *xml, struct source *source) {
    enum { LARGE_BLOCK = 1 << 22 };
    bool parsed = true;
    for (size_t at = 0; parsed && at < source->size; at += LARGE_BLOCK) {
        size_t left = source->size - at;
        parsed = parse(xml, source->bytes + at, left < LARGE_BLOCK ? left : LARGE_BLOCK, false);
    }
    if (parsed && source->rest) {
        char *block = malloc(LARGE_BLOCK);
        parsed = block || diag_no_memory(xml->diagnostics);
        for (size_t size = 0; parsed && (size = fread(block, 1, LARGE_BLOCK, source->rest)) > 0;) {
            parsed = parse(xml, block, size, false);
        }
        free(block);
        parsed = parsed && (!ferror(source->rest) || landxml_fail(xml, "it cannot be read"));
    }
    return parsed && parse(xml, "", 0, true);
}

bool landxml_walk(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics) {
    struct landxml_state state = {.parser = XML_ParserCreate(NULL)};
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
    XML_SetUnknownEncodingHandler(state.parser, describe_encoding, NULL);
    bool walked = parse_source(xml, source) && settle_units(xml, options);
    XML_ParserFree(state.parser);
    free(state.text);
    xml->name = xml->parent = xml->text = "";
    xml->state = NULL;
    return walked;
}
