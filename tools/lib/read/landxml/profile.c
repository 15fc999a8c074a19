/* A layer is a <ProfAlign> (a design) or a <ProfSurf> (existing ground). It answers to its own
 * name, its alignment's, or both as ALIGNMENT/NAME. Of those that answer, a design comes first. */
#include "lib/read/profile.h"
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/landxml/walk.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAME_SIZE = 128, LIST_SIZE = 1200 };

enum rank { RANK_NONE, RANK_EXISTING, RANK_DESIGN };

struct pvi_label {
    size_t pvi;
    char text[64];
};

/* The first layer of the best rank so far, with numbers as written. */
struct layer {
    char name[2 * NAME_SIZE];
    enum rank rank;
    struct written_pvis pvis;
    struct pvi_label *descriptions;
    size_t description_count, description_capacity;
    bool has_equations, has_gaps;
};

struct reader {
    struct profile *profile;
    const char *wanted; /* or NULL */
    char alignment[NAME_SIZE];
    bool has_equations; /* the alignment at hand */
    bool is_reading;    /* the layer at hand */
    struct written_pvi pvi;
    struct layer layer;
    size_t rivals; /* layers of its rank, with itself */
    bool has_surfaces;
    char rival_names[LIST_SIZE], all_names[LIST_SIZE];
};

static void free_layer(struct layer *layer) {
    free(layer->pvis.items);
    free(layer->descriptions);
    *layer = (struct layer){0};
}

static void list_name(char list[LIST_SIZE], const char *name) {
    text_append(list, LIST_SIZE, "%s'%s'", list[0] ? ", " : "", name);
}

static void start_layer(struct landxml *xml, enum rank rank) {
    struct reader *reader = xml->context;
    char own[NAME_SIZE];
    char full[2 * NAME_SIZE] = "";
    landxml_copy_attribute(xml, "name", own, NAME_SIZE);
    text_append(full, sizeof full, "%s/%s", reader->alignment, own);
    list_name(reader->all_names, full);
    const char *wanted = reader->wanted;
    bool answers = !wanted || strcasecmp(wanted, full) == 0 || strcasecmp(wanted, own) == 0 ||
                   strcasecmp(wanted, reader->alignment) == 0;
    reader->is_reading = answers && rank > reader->layer.rank;
    if (reader->is_reading) {
        free_layer(&reader->layer);
        reader->layer.rank = rank;
        reader->layer.has_equations = reader->has_equations;
        memcpy(reader->layer.name, full, sizeof full);
        reader->rivals = 0;
        reader->rival_names[0] = '\0';
    }
    if (answers && rank == reader->layer.rank) {
        reader->rivals++;
        list_name(reader->rival_names, full);
    }
}

/* ---- Points ---- */

static bool read_curve(const struct landxml *xml, struct written_pvi *pvi) {
    if (strcmp(xml->name, "UnsymParaCurve") == 0) {
        return landxml_number(xml, "lengthIn", &pvi->before) &&
               landxml_number(xml, "lengthOut", &pvi->after);
    }
    bool is_circle = strcmp(xml->name, "CircCurve") == 0;
    if (!is_circle && strcmp(xml->name, "ParaCurve") != 0) {
        return strcmp(xml->name, "PVI") == 0 ||
               landxml_fail(xml, "<%s> is not a kind of point or curve that is read", xml->name);
    }
    double length = 0;
    bool read = (!is_circle || landxml_number(xml, "radius", &pvi->radius)) &&
                ((is_circle && !landxml_attribute(xml, "length")) ||
                 landxml_number(xml, "length", &length));
    pvi->before = pvi->after = length / 2;
    return read;
}

static bool start_pvi(struct landxml *xml) {
    struct reader *reader = xml->context;
    struct layer *layer = &reader->layer;
    struct pvi_label description = {.pvi = layer->pvis.count};
    landxml_copy_attribute(xml, "desc", description.text, sizeof description.text);
    if (*description.text && layer->description_count < PROFILE_MAX_LABELS &&
        !ARRAY_PUSH(layer->descriptions, layer->description_capacity, layer->description_count,
                    description)) {
        return diag_no_memory(xml->diagnostics);
    }
    reader->pvi = (struct written_pvi){.line = xml->line};
    return read_curve(xml, &reader->pvi);
}

static bool read_point(const struct landxml *xml, const char **text) {
    struct reader *reader = xml->context;
    return landxml_next_number(xml, text, &reader->pvi.station) &&
           landxml_next_number(xml, text, &reader->pvi.level) &&
           written_pvis_add(&reader->layer.pvis, reader->pvi, xml->file, xml->diagnostics);
}

static bool is_pvi(const struct landxml *xml) {
    return strcmp(xml->parent, "ProfAlign") == 0 && strcmp(xml->name, "Feature") != 0;
}

static bool on_start(struct landxml *xml) {
    struct reader *reader = xml->context;
    if (landxml_is(xml, "Alignments", "Alignment")) {
        landxml_copy_attribute(xml, "name", reader->alignment, NAME_SIZE);
        reader->has_equations = false;
    }
    reader->has_equations |= landxml_is(xml, "Alignment", "StaEquation");
    reader->has_surfaces |= landxml_is(xml, "Surfaces", "Surface");
    if (landxml_is(xml, "Profile", "ProfAlign")) {
        start_layer(xml, RANK_DESIGN);
    } else if (landxml_is(xml, "Profile", "ProfSurf")) {
        start_layer(xml, RANK_EXISTING);
    }
    xml->wants_text =
        reader->is_reading && (is_pvi(xml) || landxml_is(xml, "ProfSurf", "PntList2D"));
    return !xml->wants_text || !is_pvi(xml) || start_pvi(xml);
}

static bool on_end(struct landxml *xml) {
    struct reader *reader = xml->context;
    const char *text = xml->text;
    reader->is_reading &= strcmp(xml->parent, "Profile") != 0;
    if (reader->is_reading && is_pvi(xml)) {
        return read_point(xml, &text) &&
               (!*text ||
                landxml_fail(xml, "<%s> holds more than a station and a level", xml->name));
    }
    bool read = true;
    if (reader->is_reading && landxml_is(xml, "ProfSurf", "PntList2D")) {
        reader->layer.has_gaps |= reader->layer.pvis.count > 0;
        reader->pvi = (struct written_pvi){.line = xml->line};
        while (read && *text) {
            read = read_point(xml, &text);
        }
    }
    return read;
}

/* ---- The chosen layer ---- */

static bool has_one_layer(const struct landxml *xml, const struct reader *reader) {
    if (!reader->all_names[0] && reader->has_surfaces) {
        return landxml_fail(
            xml,
            "this LandXML file has no vertical alignment, but a surface; give it as {surface}");
    }
    if (!reader->all_names[0]) {
        return landxml_fail(xml, "this LandXML file has no vertical alignment");
    }
    if (reader->rivals == 0) {
        return landxml_fail(xml, "it has no profile named '%.100s'; give {layer} one of %s",
                            reader->wanted, reader->all_names);
    }
    return reader->rivals == 1 ||
           landxml_fail(xml, "%zu profiles could be meant; choose with {layer}: %s", reader->rivals,
                        reader->rival_names);
}

static bool add_layer(const struct landxml *xml, struct layer *layer, struct profile *profile) {
    double along = unit_in_metres(xml->units[0]);
    for (size_t i = 0; i < layer->pvis.count; i++) {
        struct written_pvi *pvi = &layer->pvis.items[i];
        pvi->station *= along;
        pvi->level *= unit_in_metres(xml->units[1]);
        pvi->radius *= along;
        pvi->before *= along;
        pvi->after *= along;
    }
    struct profile_reading *reading = &profile->reading;
    *reading = (struct profile_reading){.units = {xml->units[0], xml->units[1]}, .has_layer = true};
    text_append(reading->columns, sizeof reading->columns, "%s '%s'",
                layer->rank == RANK_DESIGN ? "alignment" : "existing ground", layer->name);
    if (layer->has_equations) {
        diag_note_at(xml->diagnostics, xml->file, 0,
                     "station equations are not applied: stations run on unbroken from the start");
    }
    if (layer->has_gaps) {
        diag_warn_at(xml->diagnostics, xml->file, 0,
                     "'%s' is in pieces, which are joined by straight lines", layer->name);
    }
    bool added = profile_add_design(profile, &layer->pvis, xml->diagnostics);
    for (size_t i = 0; added && i < layer->description_count; i++) {
        const struct pvi_label *description = &layer->descriptions[i];
        added = profile_add_label(profile,
                                  decimal_from_double(layer->pvis.items[description->pvi].station),
                                  description->text, xml->diagnostics);
    }
    return added;
}

static bool on_finish(struct landxml *xml) {
    struct reader *reader = xml->context;
    return has_one_layer(xml, reader) && add_layer(xml, &reader->layer, reader->profile);
}

bool landxml_read_profile(struct source *source, const struct read_options *options,
                          struct profile *profile, struct diagnostics *diagnostics) {
    struct reader reader = {.profile = profile, .wanted = options->layer};
    struct landxml xml = {on_start, on_end, on_finish, .context = &reader};
    bool read = landxml_walk(&xml, source, options, diagnostics);
    free_layer(&reader.layer);
    return read;
}
