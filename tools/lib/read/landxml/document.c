#include "lib/read/landxml/document.h"

#include "lib/base/text.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

/* Debian 13's expat deprecates the old name, and Debian 12's lacks the new. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

#define WHITE_SPACE " \t\r\n"

enum { MAX_DEPTH = 64, MAX_TEXT = 1 << 28, MAX_KEPT = 10000000, MAX_REFERENCE_CHAIN = 16 };

/* A <CgPoint>. Its text is read only if it is looked up, so that a fault in another is harmless. */
struct named_point {
    char *text;
    const char *reference;
    size_t line;
    bool has_namesake;
};

/* ---- What readers ask ---- */

GPtrArray *landxml_find(const struct landxml *xml, const char *parent, const char *names) {
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < xml->elements->len; i++) {
        struct element *element = xml->elements->pdata[i];
        if (g_str_equal(element->parent->name, parent) && is_one_of(element->name, names)) {
            g_ptr_array_add(found, element);
        }
    }
    return found;
}

const struct element *element_child(const struct element *element, const char *names) {
    const struct element *child = element ? element->first : NULL;
    while (child && !is_one_of(child->name, names)) {
        child = child->next;
    }
    return child;
}

const struct element *element_within(const struct element *element, const char *name) {
    while (element && !g_str_equal(element->name, name)) {
        element = element->parent;
    }
    return element;
}

const char *element_attribute(const struct element *element, const char *name) {
    for (char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2) {
        if (g_str_equal(pair[0], name)) {
            return pair[1];
        }
    }
    return "";
}

/* Moves `*text` past the number and the white space after it. */
static bool next_number(const struct element *element, const char **text, double *number) {
    const char *start = *text + strspn(*text, WHITE_SPACE);
    const char *end = start;
    struct decimal exact = {0, 0};
    while (g_ascii_isdigit(*end) && exact.whole < DECIMAL_LIMIT / 10) {
        exact.whole = 10 * exact.whole + (*end++ - '0'); /* most are ids, which need no more */
    }
    if (!*start) {
        return element_fail(element, "<%s> lacks a number", element->name);
    }
    end = *end > ' ' || end == start ? decimal_scan(start, unit_metre, &exact) : end;
    if (!end || !strchr(WHITE_SPACE, *end)) {
        return element_fail(element, "'%.*s' in <%s> is not a number below 10^12",
                            (int)MIN(strcspn(start, WHITE_SPACE), 40), start, element->name);
    }
    *number = decimal_to_double(exact);
    *text = end + strspn(end, WHITE_SPACE);
    return true;
}

bool element_numbers(const struct element *element, const char *text, size_t least, size_t most,
                     const char *what, double *numbers) {
    for (size_t i = 0; i < most; i++) {
        numbers[i] = NAN;
        if ((i < least || *text) && !next_number(element, &text, &numbers[i])) {
            return false;
        }
    }
    return !*text || element_fail(element, "<%s> has more than %s", element->name, what);
}

bool element_number(const struct element *element, const char *name, double *value) {
    const char *text = element_attribute(element, name);
    return *text ? element_numbers(element, text, 1, 1, "one number in an attribute", value)
                 : element_fail(element, "<%s> has no %s", element->name, name);
}

bool element_point(const struct element *element, struct vector3 *point) {
    struct element own = *element;
    for (int i = 0; !*own.text && own.reference; i++) {
        const struct named_point *named = g_hash_table_lookup(own.xml->points, own.reference);
        if (!named || i == MAX_REFERENCE_CHAIN) {
            return element_fail(element,
                                "a pntRef names '%.60s', but no <CgPoint> of that name has a place",
                                own.reference);
        }
        if (named->has_namesake) {
            return element_fail(element, "two of its <CgPoint>s are named '%.60s'", own.reference);
        }
        own = (struct element){own.xml, "CgPoint", named->line, .text = named->text,
                               .reference = named->reference};
    }
    double numbers[3] = {0};
    bool read =
        element_numbers(&own, own.text, 2, 3, "a northing, an easting and an elevation", numbers);
    *point = (struct vector3){numbers[1], numbers[0], numbers[2]};
    return read;
}

bool element_points(const struct element *element, GArray *points) {
    const bool has_levels = g_str_equal(element->name, "PntList3D");
    for (const char *text = element->text; *text;) {
        struct vector3 point = {.z = NAN};
        if (!next_number(element, &text, &point.y) || !next_number(element, &text, &point.x) ||
            (has_levels && !next_number(element, &text, &point.z))) {
            return false;
        }
        if (points->len == MAX_KEPT) {
            return element_fail(element, "<%s> has over %d points", element->name, MAX_KEPT);
        }
        g_array_append_val(points, point);
    }
    return true;
}

/* ---- Building the tree ---- */

struct tree_builder {
    struct landxml *xml;
    XML_Parser parser;
    struct element *open; /* the innermost */
    size_t depth;
    GString *text;
    bool wants_text, failed;
};

static void free_element(void *data) {
    struct element *element = data;
    g_strfreev(element->attributes);
    g_free(element->text);
    g_free(element);
}

static void stop_unless(struct tree_builder *builder, bool is_well) {
    if (!is_well) {
        builder->failed = true;
        XML_StopParser(builder->parser, XML_FALSE);
    }
}

static bool is_taken(const struct element *element) {
    const char *name = element->name;
    return element->xml->take && (*name == 'P' || *name == 'F') && !name[1];
}

static void start_element(void *data, const char *name, const char **attributes) {
    struct tree_builder *builder = data;
    struct landxml *xml = builder->xml;
    struct element *parent = builder->open;
    struct element *element = builder->open = g_new(struct element, 1);
    *element =
        (struct element){xml, .line = (size_t)XML_GetCurrentLineNumber64(builder->parser),
                         .number = parent->last ? parent->last->number + 1 : 1, .parent = parent};
    g_strlcpy(element->name, local_name(name), sizeof element->name);
    element->attributes = *attributes ? g_strdupv((char **)(void *)attributes) : NULL;
    if (*element_attribute(element, "pntRef")) {
        element->reference =
            g_string_chunk_insert(xml->texts, element_attribute(element, "pntRef"));
    }
    element->is_container = !is_taken(element) && (is_one_of(element->name, "LandXML Units") ||
                                                   is_one_of(element->name, xml->containers));
    builder->wants_text =
        parent->is_container || is_taken(element) || g_str_equal(element->name, "CgPoint");
    g_string_truncate(builder->text, 0);
    stop_unless(builder, ++builder->depth <= MAX_DEPTH ||
                             element_fail(element, "elements are nested over %d deep", MAX_DEPTH));
}

static void add_text(void *data, const char *text, int length) {
    struct tree_builder *builder = data;
    if (builder->wants_text && !builder->failed) {
        g_string_append_len(builder->text, text, length);
        stop_unless(builder, builder->text->len <= MAX_TEXT ||
                                 element_fail(builder->open, "<%s> holds over %d MiB",
                                              builder->open->name, MAX_TEXT >> 20));
    }
}

static void keep_point(struct landxml *xml, const struct element *element) {
    char *name = g_string_chunk_insert(xml->texts, element_attribute(element, "name"));
    struct named_point point = {g_string_chunk_insert(xml->texts, element->text),
                                element->reference, element->line,
                                g_hash_table_contains(xml->points, name)};
    g_hash_table_insert(xml->points, name, g_memdup2(&point, sizeof point));
}

static void end_element(void *data, const char *name) {
    (void)name;
    struct tree_builder *builder = data;
    struct landxml *xml = builder->xml;
    struct element *element = builder->open;
    struct element *parent = builder->open = element->parent;
    element->text = builder->text->str + strspn(builder->text->str, WHITE_SPACE);
    builder->wants_text = false;
    builder->depth--;
    if (is_taken(element)) {
        stop_unless(builder, builder->failed || xml->take(xml->context, element));
    } else if (g_str_equal(element->name, "CgPoint")) {
        keep_point(xml, element);
    }
    stop_unless(builder, xml->elements->len + g_hash_table_size(xml->points) <= MAX_KEPT ||
                             element_fail(element, "it passes the limit of %d elements", MAX_KEPT));
    const bool is_kept = element->is_container || parent->is_container || element->first;
    element->text = is_kept ? g_strdup(element->text) : NULL;
    g_string_truncate(builder->text, 0);
    if (is_kept) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
        g_ptr_array_add(xml->elements, element);
    } else {
        free_element(element);
    }
}

/* Entities could leave out part of the ground without a word, since no other file is loaded. */
static void refuse_doctype(void *data, const char *name, const char *system, const char *public,
                           int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    struct tree_builder *builder = data;
    stop_unless(builder, read_fail(builder->xml, "LandXML has no <!DOCTYPE>: remove it"));
}

/* NULL unless it is declared in ASCII. A file in UTF-16 or UTF-32 shows that by its bytes, and one
 * that only says so is mistaken. */
static const char *declared_encoding(const struct source *source, char name[48]) {
    g_autofree char *opening = g_strndup(source->bytes, MIN(source->size, 256));
    const char *key = starts_with(opening, "<?xml") ? strstr(opening, "encoding") : NULL;
    if (!key || sscanf(key, "encoding = %*[\"']%47[-_.:A-Za-z0-9]", name) != 1) {
        return NULL;
    }
    return strncasecmp(name, "UTF", 3) == 0 ? "UTF-8" : name;
}

static bool parse(struct tree_builder *builder, struct source *source) {
    XML_Parser parser = builder->parser;
    XML_SetUserData(parser, builder);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetStartDoctypeDeclHandler(parser, refuse_doctype);
    char encoding[48];
    struct lines lines;
    lines_open(&lines, source, declared_encoding(source, encoding), builder->xml->diagnostics);
    for (size_t size = 1; size > 0 && !lines.failed;) {
        char *text = lines_next_block(&lines, &size);
        /* ICU may give SUB for a byte that is no character, and XML forbids that. */
        for (size_t i = 0; i < size; i++) {
            text[i] = (char)(text[i] == '\x1a' ? '?' : text[i]);
        }
        if (XML_Parse(parser, text, (int)size, size == 0) != XML_STATUS_OK) {
            (void)lines_fail_at(&lines, (size_t)XML_GetCurrentLineNumber64(parser),
                                "the XML is %s: %s", size ? "broken" : "cut short",
                                XML_ErrorString(XML_GetErrorCode(parser)));
        }
    }
    lines_close(&lines);
    return !lines.failed;
}

/* ---- The document ---- */

/* Writers disagree on what elevationUnit covers, so it is trusted only to agree. */
static bool settle_units(struct landxml *xml, const struct element *root) {
    const struct element *units = element_child(element_child(root, "Units"), "Metric Imperial");
    const char *linear = element_attribute(units, "linearUnit");
    const char *vertical = element_attribute(units, "elevationUnit");
    const struct unit *unit = xml->units[0] = xml->units[1] = unit_named(linear);
    const struct unit *other = *vertical ? unit_named(vertical) : unit;
    if (!*linear) {
        return read_fail(xml, "it has no <Units>: give {units} m or {units} ft");
    }
    if (!unit || !other) {
        return read_fail(xml, "its unit, '%.40s', is not known: give {units}",
                         unit ? vertical : linear);
    }
    return fabs(unit_in_metres(other) / unit_in_metres(unit) - 1) < 1e-3 ||
           read_fail(xml,
                     "its linearUnit is %s but its elevationUnit is %s: say which the levels are "
                     "in, with {units} %s or {units} %s,%s",
                     linear, vertical, unit->name, unit->name, other->name);
}

bool landxml_open(struct landxml *xml, struct source *source, const struct read_options *options,
                  struct diagnostics *diagnostics) {
    xml->file = source->name;
    xml->diagnostics = diagnostics;
    xml->elements = g_ptr_array_new_with_free_func(free_element);
    xml->points = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    xml->texts = g_string_chunk_new(4096);
    g_autoptr(GString) text = g_string_new("");
    struct tree_builder builder = {xml, XML_ParserCreate("UTF-8"), &xml->top, .text = text};
    bool parsed = builder.parser ? parse(&builder, source) : diag_no_memory(diagnostics);
    XML_ParserFree(builder.parser);
    for (; builder.open != &xml->top; builder.open = builder.open->parent) {
        g_ptr_array_add(xml->elements, builder.open); /* to be freed with the rest */
    }
    const struct element *system = element_child(xml->top.first, "CoordinateSystem");
    const char *description = element_attribute(system, "ogcWktCode");
    long code = strtol(element_attribute(system, "epsgCode"), NULL, 10);
    xml->system =
        code > 0 ? g_strdup_printf("EPSG:%ld", code) : g_strdup(*description ? description : NULL);
    xml->units[0] = options->units[0];
    xml->units[1] = options->units[1] ? options->units[1] : options->units[0];
    return parsed && (options->units[0] || settle_units(xml, xml->top.first));
}

void landxml_close(struct landxml *xml) {
    g_ptr_array_unref(xml->elements);
    g_hash_table_unref(xml->points);
    g_string_chunk_free(xml->texts);
    g_free(xml->system);
}
