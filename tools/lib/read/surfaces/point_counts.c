/* How many points a file of text spells out. GDAL passes over a shape that is mistyped, or of a
 * kind that it does not know, and then gives fewer. */
#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"

#include <expat.h>
#include <glib.h>
#include <string.h>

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

static bool ends_in(const struct json_scan *scan, const char *start, const char *key) {
    return (size_t)(scan->at - start) >= strlen(key) &&
           g_ascii_strncasecmp(scan->at - strlen(key), key, strlen(key)) == 0;
}

size_t geojson_count_points(const struct source *source) {
    struct json_scan scan = {source->bytes, source->bytes + source->size};
    size_t count = 0;
    while (scan.at < scan.end) {
        const bool is_string = next_token(&scan) == '"';
        const bool has_points = is_string && ends_in(&scan, source->bytes, "\"coordinates\"");
        const bool is_users = is_string && ends_in(&scan, source->bytes, "\"properties\"");
        if ((has_points || is_users) && next_token(&scan) == ':') {
            const size_t positions = count_positions(&scan);
            count += has_points ? positions : 0;
        }
    }
    return count;
}

/* ---- KML and GPX ---- */

struct xml_count {
    size_t points;
    int32_t overlays; /* that it is inside. Their corners only place a picture */
    bool is_in_coordinates, is_in_word;
};

static const char *local_name(const char *name) {
    return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

static void start_element(void *context, const char *name, const char **attributes) {
    (void)attributes;
    struct xml_count *count = context;
    name = local_name(name);
    count->overlays += is_one_of(name, "GroundOverlay PhotoOverlay");
    count->is_in_coordinates = count->overlays == 0 && is_one_of(name, "coordinates");
    count->is_in_word = false;
    count->points += is_one_of(name, "coord Model NetworkLink wpt");
    count->points += is_one_of(name, "trkpt rtept") ? 2U : 0U; /* in its line, and by itself */
}

static void end_element(void *context, const char *name) {
    struct xml_count *count = context;
    count->overlays -= is_one_of(local_name(name), "GroundOverlay PhotoOverlay");
    count->is_in_coordinates = false;
}

/* White space parts the points. */
static void take_text(void *context, const char *text, int length) {
    struct xml_count *count = context;
    for (int i = 0; i < length && count->is_in_coordinates; i++) {
        count->points += !count->is_in_word && !g_ascii_isspace(text[i]);
        count->is_in_word = !g_ascii_isspace(text[i]);
    }
}

size_t xml_count_points(const struct source *source) {
    struct xml_count count = {0};
    XML_Parser parser = XML_ParserCreate("ISO-8859-1"); /* in which any byte is a letter */
    if (!parser) {
        return SIZE_MAX;
    }
    XML_SetUserData(parser, &count);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_Parse(parser, source->bytes, (int)source->size, true);
    XML_ParserFree(parser);
    return count.points;
}
