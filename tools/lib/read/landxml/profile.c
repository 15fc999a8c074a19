/* A layer is a <ProfAlign> (a design) or a <ProfSurf> (existing ground). It answers to its own
 * name, its alignment's, or both as ALIGNMENT/NAME. Of those that answer, a design comes first. */
#include "lib/read/profile.h"
#include "lib/base/text.h"
#include "lib/read/landxml/document.h"

#include <strings.h>

enum { LIST_SIZE = 1200 };

/* ---- Choosing the layer ---- */

static char *full_name(const struct element *layer) {
    return g_strdup_printf("%.127s/%.127s", element_attribute(layer->parent->parent, "name"),
                           element_attribute(layer, "name"));
}

/* How many layers of these kinds answer to a name, or to NULL. It lists them, and gives the last.
 */
static size_t find_layers(const struct landxml *xml, const char *kinds, const char *wanted,
                          char list[LIST_SIZE], const struct element **found) {
    g_autoptr(GPtrArray) layers = landxml_find(xml, "Profile", kinds);
    size_t count = 0;
    for (size_t i = 0; i < layers->len; i++) {
        const struct element *layer = layers->pdata[i];
        g_autofree char *name = full_name(layer);
        if (!wanted || strcasecmp(wanted, name) == 0 ||
            strcasecmp(wanted, element_attribute(layer, "name")) == 0 ||
            strcasecmp(wanted, element_attribute(layer->parent->parent, "name")) == 0) {
            text_append(list, LIST_SIZE, "%s'%s'", count++ ? ", " : "", name);
            *found = layer;
        }
    }
    return count;
}

static bool choose_layer(const struct landxml *xml, const char *wanted,
                         const struct element **layer) {
    char list[LIST_SIZE] = "";
    size_t count = find_layers(xml, "ProfAlign", wanted, list, layer);
    count = count ? count : find_layers(xml, "ProfSurf", wanted, list, layer);
    if (count > 0) {
        return count == 1 ||
               read_fail(xml, "%zu profiles could be meant; choose with {layer}: %s", count, list);
    }
    if (find_layers(xml, "ProfAlign ProfSurf", NULL, list, layer) > 0) {
        return read_fail(xml, "it has no profile named '%.100s'; give {layer} one of %s", wanted,
                         list);
    }
    return element_child(xml->top.first, "Surfaces")
               ? read_fail(xml, "this LandXML file has no vertical alignment, but a surface; give "
                                "it as {surface}")
               : read_fail(xml, "this LandXML file has no vertical alignment");
}

/* ---- Its points ---- */

/* From the file's numbers. */
static void add_pvi(GArray *pvis, const struct landxml *xml, struct written_pvi pvi) {
    const double along = unit_in_metres(xml->units[0]);
    pvi.station *= along;
    pvi.level *= unit_in_metres(xml->units[1]);
    pvi.radius *= along;
    pvi.before *= along;
    pvi.after *= along;
    g_array_append_val(pvis, pvi);
}

static bool read_curve(const struct element *point, struct written_pvi *pvi) {
    if (g_str_equal(point->name, "UnsymParaCurve")) {
        return element_number(point, "lengthIn", &pvi->before) &&
               element_number(point, "lengthOut", &pvi->after);
    }
    bool is_circle = g_str_equal(point->name, "CircCurve");
    if (!is_circle && !g_str_equal(point->name, "ParaCurve")) {
        return g_str_equal(point->name, "PVI") ||
               element_fail(point, "<%s> is not a kind of point or curve that is read",
                            point->name);
    }
    double length = 0;
    bool read = (!is_circle || element_number(point, "radius", &pvi->radius)) &&
                ((is_circle && !*element_attribute(point, "length")) ||
                 element_number(point, "length", &length));
    pvi->before = pvi->after = length / 2;
    return read;
}

static bool read_design(const struct element *layer, struct profile *profile, GArray *pvis) {
    for (const struct element *point = layer->first; point; point = point->next) {
        struct written_pvi pvi = {.line = point->line};
        double numbers[2];
        if (g_str_equal(point->name, "Feature")) {
            continue;
        }
        if (!read_curve(point, &pvi) ||
            !element_numbers(point, point->text, 2, 2, "a station and a level", numbers)) {
            return false;
        }
        pvi.station = numbers[0];
        pvi.level = numbers[1];
        add_pvi(pvis, layer->xml, pvi);
        profile_add_label(profile,
                          decimal_from_double(pvi.station * unit_in_metres(layer->xml->units[0])),
                          element_attribute(point, "desc"));
    }
    return true;
}

static bool read_existing(const struct element *layer, const char *name, GArray *pvis) {
    for (const struct element *piece = layer->first; piece; piece = piece->next) {
        g_autoptr(GArray) points = g_array_new(false, false, sizeof(struct vector3));
        if (g_str_equal(piece->name, "PntList2D") && !element_points(piece, points)) {
            return false;
        }
        if (points->len > 0 && pvis->len > 0) {
            diag_warn_at(layer->xml->diagnostics, layer->xml->file, 0,
                         "'%s' is in pieces, which are joined by straight lines", name);
        }
        for (size_t i = 0; i < points->len && pvis->len <= DESIGN_MAX_PVIS; i++) {
            struct vector3 point = g_array_index(points, struct vector3, i); /* y comes first */
            add_pvi(pvis, layer->xml, (struct written_pvi){piece->line, point.y, .level = point.x});
        }
    }
    return true;
}

bool landxml_profile_read(struct source *source, const struct read_options *options,
                          struct profile *profile, struct diagnostics *diagnostics) {
    g_auto(landxml_document) xml = {.containers = "Alignment ProfAlign ProfSurf"};
    const struct element *layer = NULL;
    if (!landxml_open(&xml, source, options, diagnostics) ||
        !choose_layer(&xml, options->layer, &layer)) {
        return false;
    }
    const bool is_design = g_str_equal(layer->name, "ProfAlign");
    g_autofree char *name = text_make_printable(full_name(layer));
    struct profile_reading *reading = &profile->reading;
    *reading = (struct profile_reading){.units = {xml.units[0], xml.units[1]}, .has_layer = true};
    text_append(reading->columns, sizeof reading->columns, "%s '%s'",
                is_design ? "alignment" : "existing ground", name);
    if (element_child(layer->parent->parent, "StaEquation")) {
        diag_note_at(diagnostics, xml.file, 0,
                     "station equations are not applied: stations run on unbroken from the start");
    }
    g_autoptr(GArray) pvis = g_array_new(false, false, sizeof(struct written_pvi));
    return (is_design ? read_design(layer, profile, pvis) : read_existing(layer, name, pvis)) &&
           profile_add_design(profile, pvis, diagnostics);
}
