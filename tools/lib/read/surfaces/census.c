#include "lib/read/surfaces/census.h"

#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"

#include <expat.h>

/* ---- GeoJSON. No parser of JSON takes all that GDAL does, such as a property of NaN. ---- */

struct json_scan {
    const char *at, *end;
};

/* The first character of the next string, bracket, comma or other value's part; 0 at the end. */
static char next_token(struct json_scan *scan) {
    while (scan->at < scan->end && (g_ascii_isspace(*scan->at) || !*scan->at)) {
        scan->at++;
    }
    if (scan->at == scan->end) {
        return '\0';
    }
    const char first = *scan->at++;
    for (bool is_open = first == '"'; is_open && scan->at < scan->end; scan->at++) {
        is_open = *scan->at != '"';
        scan->at += *scan->at == '\\' && scan->at + 1 < scan->end;
    }
    return first;
}

/* Passes one value, and counts the lists of numbers in it, and any strings in their place. */
static size_t count_positions(struct json_scan *scan) {
    size_t count = 0;
    int64_t depth = 0;
    char last = '\0';
    do {
        const char token = next_token(scan);
        count += token == '"' || (last == '[' && token != '[' && token != ']');
        depth += (token == '[' || token == '{') - (token == ']' || token == '}');
        last = token;
    } while (depth > 0 && last);
    return count;
}

/* Only the members that hold shapes are looked into. */
size_t geojson_census(const struct source *source) {
    struct json_scan scan = {source->bytes, source->bytes + source->size};
    size_t count = 0;
    for (const char *last = scan.at; scan.at < scan.end;) {
        const char *start = scan.at;
        if (next_token(&scan) == ':') {
            g_autofree char *key = g_strstrip(g_strndup(last, (size_t)(start - last)));
            if (!is_one_of(key, "\"features\" \"geometry\" \"geometries\"")) {
                const size_t positions = count_positions(&scan);
                count += is_one_of(key, "\"coordinates\"") ? positions : 0;
            }
        }
        last = start;
    }
    return count;
}

/* ---- KML and GPX ---- */

/* What is in these is no shape. */
#define ASIDES "GroundOverlay PhotoOverlay ExtendedData extensions description"

struct xml_scan {
    const struct read_options *options;
    GHashTable *owners;
    size_t points;
    int32_t depth;
    int32_t aside, folder,
        owner; /* depths: of the one it is in, the latest, the one asked for; or 0 */
    char *owners_name;
    GString *text; /* of the element at hand */
};

static void start_element(void *context, const char *name, const char **attributes) {
    (void)attributes;
    struct xml_scan *scan = context;
    name = local_name(name);
    scan->depth++;
    scan->aside = !scan->aside && is_one_of(name, ASIDES) ? scan->depth : scan->aside;
    scan->folder = is_one_of(name, "Folder Document") ? scan->depth : scan->folder;
    if (!scan->aside) {
        scan->points += is_one_of(name, "coord Model NetworkLink wpt");
        scan->points += is_one_of(name, "trkpt rtept") ? 2U : 0U; /* in its line, and by itself */
    }
    g_string_truncate(scan->text, 0);
}

static void take_text(void *context, const char *text, int length) {
    g_string_append_len(((struct xml_scan *)context)->text, text, length);
}

static void take_folder(struct xml_scan *scan, const char *name) {
    const bool is_asked = layer_is_asked(scan->options, name);
    if (scan->owner && !is_asked) {
        g_hash_table_insert(scan->owners, g_strdup(name), g_strdup(scan->owners_name));
    } else if (is_asked && !scan->owner) {
        scan->owner = scan->folder;
        g_free(scan->owners_name);
        scan->owners_name = g_strdup(name);
    }
}

static void end_element(void *context, const char *name) {
    struct xml_scan *scan = context;
    char *text = scan->text->str;
    if (!scan->aside && is_one_of(local_name(name), "coordinates")) {
        for (const char *at = text; *at; at++) { /* white space parts the points */
            scan->points += !g_ascii_isspace(*at) && (at == text || g_ascii_isspace(at[-1]));
        }
    } else if (is_one_of(name, "name") && scan->folder && scan->depth == scan->folder + 1) {
        take_folder(scan, g_strstrip(text));
    }
    scan->aside = scan->aside == scan->depth ? 0 : scan->aside;
    scan->folder = scan->folder == scan->depth ? 0 : scan->folder;
    scan->owner = scan->owner == scan->depth ? 0 : scan->owner;
    scan->depth--;
}

size_t xml_census(const struct source *source, const struct read_options *options,
                  GHashTable *owners) {
    g_autoptr(GString) text = g_string_new("");
    struct xml_scan scan = {options, owners, .text = text};
    const bool is_utf8 = g_utf8_validate_len(source->bytes, source->size, NULL);
    XML_Parser parser = XML_ParserCreate(is_utf8 ? "UTF-8" : "ISO-8859-1");
    if (!parser) {
        return SIZE_MAX;
    }
    XML_SetUserData(parser, &scan);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_Parse(parser, source->bytes, (int)source->size, true);
    XML_ParserFree(parser);
    g_free(scan.owners_name);
    return scan.points;
}
