/* A profile that is given as a vertical alignment, by whichever format. */
#include "lib/read/profile.h"

#include "lib/base/text.h"

#define STEEPEST 10 /* grade beside a curve */

struct design_builder {
    struct profile *profile;
    const struct written_pvi *written;
    size_t count;
    bool is_reversed; /* the file's stations fall */
    size_t corners;
    struct diagnostics *diagnostics;
};

static const struct written_pvi *written_at(const struct design_builder *builder, size_t index) {
    return &builder->written[builder->is_reversed ? builder->count - 1 - index : index];
}

#define fail_at_pvi(builder, index, ...)                                                           \
    diag_fail_at((builder)->diagnostics, (builder)->profile->file,                                 \
                 written_at(builder, index)->line, __VA_ARGS__)

/* In the file's own unit, and in a form that an option takes. */
static struct number_text along_text(const struct design_builder *builder, double metres) {
    const struct unit *unit = builder->profile->reading.units[0];
    unit = unit ? unit : unit_metre;
    struct number_text text = {""};
    text_append(text.text, sizeof text.text, "%.12g %s",
                round(1000 * metres / unit_in_metres(unit)) / 1000 + 0.0, unit->name);
    return text;
}

/* ---- Grades, then curves ---- */

static bool lay_grades(const struct design_builder *builder) {
    struct alignment *design = &builder->profile->design;
    for (size_t i = 0; i < builder->count; i++) {
        const struct written_pvi *pvi = written_at(builder, i);
        if (!(fabs(pvi->station) < (double)DECIMAL_LIMIT / 2 &&
              fabs(pvi->level) < (double)DECIMAL_LIMIT / 2)) {
            return fail_at_pvi(builder, i, "the station or the level is too large");
        }
        if (i > 0 && pvi->station < design->pvis[i - 1].station) {
            return fail_at_pvi(builder, i, "station %s is out of order",
                               along_text(builder, pvi->station).text);
        }
        if (!alignment_add(design, (struct pvi){.station = pvi->station, .level = pvi->level})) {
            return diag_no_memory(builder->diagnostics);
        }
    }
    return true;
}

static bool lay_circle(const struct design_builder *builder, size_t index) {
    const struct written_pvi *written = written_at(builder, index);
    double arc = alignment_fit_circle(&builder->profile->design, index, fabs(written->radius));
    double stated = written->before + written->after;
    double level_length = pvi_curve_length(&builder->profile->design.pvis[index]);
    /* Rounded levels leave a long radius's length in some doubt. */
    double doubt = 0.02 * arc + 1e-4 * fabs(written->radius);
    return stated == 0 || (stated >= level_length - doubt && stated <= arc + doubt) ||
           fail_at_pvi(builder, index,
                       "the circular curve at %s is said to be %s long, but its radius and grades "
                       "make it %s",
                       along_text(builder, written->station).text, along_text(builder, stated).text,
                       along_text(builder, arc).text);
}

static bool lay_curve(const struct design_builder *builder, size_t index) {
    const struct written_pvi *written = written_at(builder, index);
    struct alignment *design = &builder->profile->design;
    struct pvi *pvi = &design->pvis[index];
    if (written->radius == 0 && written->before == 0 && written->after == 0 && written->k == 0) {
        return true;
    }
    if (written->before < 0 || written->after < 0) {
        return fail_at_pvi(builder, index, "a curve's length cannot be negative");
    }
    if (index == 0 || index + 1 == design->count) {
        return fail_at_pvi(builder, index,
                           "the %s point cannot have a curve, which needs a grade on each side: "
                           "add a point beyond it",
                           index ? "last" : "first");
    }
    if (!(fabs(alignment_grade(design, index - 1)) <= STEEPEST &&
          fabs(alignment_grade(design, index)) <= STEEPEST)) {
        return fail_at_pvi(builder, index, "a curve cannot join a wall, or a grade above %d %%",
                           100 * STEEPEST);
    }
    if (written->radius != 0) {
        return lay_circle(builder, index);
    }
    pvi->before = builder->is_reversed ? written->after : written->before;
    pvi->after = builder->is_reversed ? written->before : written->after;
    if (pvi_curve_length(pvi) == 0) {
        pvi_set_curve_length(pvi, fabs(written->k * 100 * alignment_grade_change(design, index)));
    }
    return true;
}

/* ---- Overlaps ---- */

struct pvi_words {
    char text[200];
};

static struct pvi_words name_pvi(const struct design_builder *builder, size_t index) {
    const struct pvi *pvi = &builder->profile->design.pvis[index];
    struct pvi_words words = {""};
    text_append(words.text, sizeof words.text, "the %s at %s (line %zu",
                pvi_has_curve(pvi) ? "curve" : "point", along_text(builder, pvi->station).text,
                written_at(builder, index)->line);
    if (pvi_has_curve(pvi)) {
        text_append(words.text, sizeof words.text, ", from %s to %s",
                    along_text(builder, pvi->station - pvi->before).text,
                    along_text(builder, pvi->station + pvi->after).text);
    }
    text_append(words.text, sizeof words.text, ")");
    return words;
}

static double window_end(const struct profile *profile, struct given_length end, double otherwise) {
    return end.given ? decimal_to_double(profile_window_end(profile, end).metres) : otherwise;
}

/* Narrows `from` and `to` to the stretch round the window in which no curves overlap. */
static bool avoid_overlaps(const struct design_builder *builder, double *from, double *to) {
    const struct profile *profile = builder->profile;
    const struct alignment *design = &profile->design;
    double wanted_from =
        window_end(profile, profile->window_from, -INFINITY) - profile->window_reach;
    double wanted_to = window_end(profile, profile->window_to, INFINITY) + profile->window_reach;
    for (size_t i = 0; i + 1 < design->count; i++) {
        if (!alignment_overlaps(design, i)) {
            continue;
        }
        double start = design->pvis[i + 1].station - design->pvis[i + 1].before;
        double end = design->pvis[i].station + design->pvis[i].after;
        if (start <= wanted_to && end >= wanted_from) {
            return diag_fail_at(builder->diagnostics, profile->file, 0,
                                "%s overlaps %s: shorten a curve by %s, or keep the vehicle clear "
                                "of them with {from} and {to}",
                                name_pvi(builder, i).text, name_pvi(builder, i + 1).text,
                                along_text(builder, 2 * (end - start)).text);
        }
        diag_note_at(builder->diagnostics, profile->file, 0,
                     "%s overlaps %s, so the ground from there %s is left out",
                     name_pvi(builder, i).text, name_pvi(builder, i + 1).text,
                     end < wanted_from ? "back" : "on");
        *from = end < wanted_from ? greater(*from, end) : *from;
        *to = end < wanted_from ? *to : lesser(*to, start);
    }
    return *from < *to ||
           diag_fail_at(builder->diagnostics, profile->file, 0,
                        "curves overlap, and the stations asked for lie beyond the profile");
}

static bool add_corner(void *context, struct vector corner) {
    struct design_builder *builder = context;
    if (++builder->corners > PROFILE_MAX_POINTS) {
        return diag_fail_at(builder->diagnostics, builder->profile->file, 0,
                            "its curves need more than %d points", PROFILE_MAX_POINTS);
    }
    return profile_add(builder->profile, 0, decimal_from_double(corner.x),
                       decimal_from_double(corner.y), builder->diagnostics);
}

bool profile_add_design(struct profile *profile, const GArray *pvis,
                        struct diagnostics *diagnostics) {
    if (pvis->len < 2) {
        return diag_fail_at(diagnostics, profile->file, 0, "a profile needs two points at least");
    }
    if (pvis->len > DESIGN_MAX_PVIS) {
        return diag_fail_at(diagnostics, profile->file, 0, "more than %d changes of grade",
                            DESIGN_MAX_PVIS);
    }
    const struct written_pvi *written = &g_array_index(pvis, struct written_pvi, 0);
    struct design_builder builder = {profile, written, pvis->len,
                                     .is_reversed =
                                         written[pvis->len - 1].station < written->station,
                                     .diagnostics = diagnostics};
    bool added = lay_grades(&builder);
    for (size_t i = 0; added && i < pvis->len; i++) {
        added = lay_curve(&builder, i);
    }
    double from = -INFINITY;
    double to = INFINITY;
    return added && avoid_overlaps(&builder, &from, &to) &&
           alignment_follow(&profile->design, from, to, add_corner, &builder);
}
