/* The band under the long section: grades and curves, then levels and stations. */
#include "lib/sheet/easel.h"

/* Points. */
#define GRADE_ROW 19
#define LEADER_ROW 6
#define FIGURE_ROW 33
#define SPACING 7.5
#define SMALLEST_FONT 4.4

enum { MAX_ORDINATES = 400 };

static const struct plot_font band_font = {.colour = PLOT_INK, .size = 6.2, .align = PLOT_CENTRE};
static const struct plot_style rule_style = {.colour = PLOT_GREY, .width = 0.4};

/* Places are across the figure, and stations and levels are the scene's. */
struct band {
    struct easel *easel;
    struct plot_range stations;
    struct plot_box frame;
    double left, top;        /* of the names, and of the next row */
    struct alignment design; /* empty unless it has grades */
    struct vector ordinates[MAX_ORDINATES];
    double places[MAX_ORDINATES];
    size_t count;
};

/* A dense survey has too many to name. */
static bool has_grades(struct easel *easel) {
    const struct job *job = easel->job;
    return job->request.profile &&
           (job->profile.design.count > 0 || job->profile.count <= MAX_ORDINATES);
}

double band_height(struct easel *easel) {
    return (has_grades(easel) ? GRADE_ROW : 0) + LEADER_ROW + (easel->before ? 3 : 2) * FIGURE_ROW;
}

static double place_of(const struct band *band, double station) {
    double x = greater(band->stations.low, lesser(station, band->stations.high));
    return plot_project(band->easel->figure, (struct vector){x, 0}).x;
}

/* With i spacings taken from place i, the places need only not fall. So each that falls is pooled
 * with those before it at their mean, until none does. */
void spread(double *places, size_t count, double spacing, struct plot_box frame) {
    for (size_t i = 0; i < count; i++) {
        double sum = places[i] - spacing * (double)i;
        size_t first = i;
        while (first > 0 && places[first - 1] > sum / (double)(i - first + 1)) {
            sum += places[--first];
        }
        for (size_t pooled = first; pooled <= i; pooled++) {
            places[pooled] = sum / (double)(i - first + 1);
        }
    }
    double least = frame.left + spacing / 2;
    double most = least + frame.width - spacing * (double)count;
    for (size_t i = 0; i < count; i++) {
        places[i] = greater(least, lesser(places[i], most)) + spacing * (double)i;
    }
}

/* ---- The stations to give ---- */

static void add_ordinate(struct band *band, double station, double level) {
    const struct vector *last = band->count ? &band->ordinates[band->count - 1] : NULL;
    bool is_repeat = last && fabs(station - last->x) < 0.03 && fabs(level - last->y) < 2e-3;
    if (station >= band->stations.low - HAIR && station <= band->stations.high + HAIR &&
        !is_repeat && band->count < MAX_ORDINATES) {
        band->ordinates[band->count++] = (struct vector){station, level};
    }
}

static void add_pvis(struct band *band, bool with_curve_ends) {
    band->count = 0;
    for (const struct pvi *pvi = band->design.pvis; pvi < band->design.pvis + band->design.count;
         pvi++) {
        int sides = pvi_has_curve(pvi) && with_curve_ends;
        for (int side = -sides; side <= sides; side++) {
            double station = pvi->station + side * (side < 0 ? pvi->before : pvi->after);
            add_ordinate(band, station,
                         pvi_has_curve(pvi) ? alignment_level(&band->design, station) : pvi->level);
        }
    }
}

static void add_even_stations(struct band *band) {
    const struct plot_range x = band->stations;
    const struct plot_axis axis = station_axis(band->easel, NULL, x);
    double width = place_of(band, x.high) - place_of(band, x.low);
    double step = axis_round_down(5 * SPACING * (x.high - x.low) / axis.size / width);
    double first = ceil(axis_reading(&axis, x.low) / step - 1e-6);
    band->count = 0;
    for (size_t i = 0; i < MAX_ORDINATES; i++) {
        double station = axis_value(&axis, step * (first + (double)i));
        add_ordinate(band, station, ground_level(band->easel, GROUND_NOW, station));
    }
}

/* PVIs and the ends of their curves; failing room for those, PVIs; and failing that, even steps. */
static void choose_ordinates(struct band *band) {
    size_t most = (size_t)lesser(band->frame.width / SPACING / 1.5, (double)(MAX_ORDINATES - 1));
    add_pvis(band, true);
    if (band->count > most) {
        add_pvis(band, false);
    }
    if (band->count > most || band->count < 2) {
        add_even_stations(band);
    }
    for (size_t i = 0; i < band->count; i++) {
        band->places[i] = place_of(band, band->ordinates[i].x);
    }
    spread(band->places, band->count, SPACING, band->frame);
}

/* ---- Rows ---- */

static void end_row(struct band *band, const char *name, double height) {
    struct plot_figure *figure = band->easel->figure;
    plot_text(figure, (struct vector){band->left, band->top + height / 2 + 2.5}, name,
              (struct plot_font){
                  .colour = PLOT_INK, .size = 7, .max_width = band->frame.left - band->left});
    band->top += height;
    plot_rule(figure, (struct vector){band->left, band->top},
              (struct vector){band->frame.left + band->frame.width, band->top}, rule_style);
}

/* Two lines of words between two stations, turned upright if there is little room. */
static void name_stretch(const struct band *band, struct plot_range stretch, struct phrase first,
                         struct phrase second) {
    struct plot_figure *figure = band->easel->figure;
    double left = place_of(band, stretch.low);
    double right = place_of(band, stretch.high);
    struct plot_font font = band_font;
    for (size_t i = 0; i < 2 && right > left; i++) {
        double x = i ? right : left;
        plot_rule(figure, (struct vector){x, band->top}, (struct vector){x, band->top + GRADE_ROW},
                  rule_style);
    }
    struct vector at = {(left + right) / 2, band->top + 8};
    double widest = greater(plot_text_width(figure, first.text, font),
                            plot_text_width(figure, second.text, font));
    font.size *= lesser(1, (right - left - 1) / widest);
    if (font.size >= SMALLEST_FONT) {
        plot_text(figure, at, first.text, font);
        plot_text(figure, (struct vector){at.x, at.y + 8}, second.text, font);
    } else if (right - left > SMALLEST_FONT) {
        bool has_both = right - left > 2 * SMALLEST_FONT + 1;
        font.size = SMALLEST_FONT;
        font.angle = M_PI / 2;
        at = (struct vector){at.x + (has_both ? -0.7 : 1.6), band->top + GRADE_ROW / 2.0};
        plot_text(figure, at, first.text, font);
        plot_text(figure, (struct vector){at.x + 4.6, at.y}, has_both ? second.text : "", font);
    }
}

static void draw_grades(struct band *band) {
    const struct report_units *units = &band->easel->report->units;
    const struct alignment *design = &band->design;
    for (size_t i = 0; i + 1 < design->count; i++) {
        const struct pvi *pvi = &design->pvis[i];
        double start = pvi->station + pvi->after;
        if (pvi_has_curve(pvi)) {
            name_stretch(band, (struct plot_range){pvi->station - pvi->before, start},
                         phrase("%s", alignment_grade_change(design, i) > 0 ? "sag" : "crest"),
                         length_phrase(units, pvi_curve_length(pvi)));
        }
        /* One grade runs on through points that do not change it. */
        while (i + 2 < design->count && !pvi_has_curve(&design->pvis[i + 1]) &&
               fabs(alignment_grade_change(design, i + 1)) < 1e-4) {
            i++;
        }
        double grade = alignment_grade(design, i);
        bool is_level = fabs(grade) < 5e-5;
        name_stretch(
            band,
            (struct plot_range){start, design->pvis[i + 1].station - design->pvis[i + 1].before},
            is_level ? phrase("level")
                     : phrase("%s%.*f%%", grade < 0 ? "\u2212" : "+", fabs(grade) < 0.01 ? 2 : 1,
                              100 * fabs(grade)),
            is_level ? phrase("%s", "") : phrase("1:%.*f", fabs(grade) > 0.05, 1 / fabs(grade)));
    }
    end_row(band, "Grade", GRADE_ROW);
}

static void draw_ordinates(struct band *band) {
    struct plot_figure *figure = band->easel->figure;
    double foot = band->frame.top + band->frame.height;
    for (size_t i = 0; i < band->count; i++) {
        struct vector ground = plot_project(figure, band->ordinates[i]);
        plot_rule(figure, ground, (struct vector){ground.x, foot}, rule_style);
        plot_rule(figure, (struct vector){ground.x, band->top},
                  (struct vector){band->places[i], band->top + LEADER_ROW}, rule_style);
    }
    band->top += LEADER_ROW;
}

enum figure_row { ROW_LEVEL, ROW_BEFORE, ROW_STATION };

/* With no unit, which the row's name gives. */
static struct phrase figure_at(const struct band *band, enum figure_row row,
                               struct vector ordinate) {
    struct easel *easel = band->easel;
    if (row == ROW_BEFORE) { /* on the same side of a wall */
        double ahead = fabs(ground_level(easel, GROUND_NOW, ordinate.x + HAIR) - ordinate.y);
        double behind = fabs(ground_level(easel, GROUND_NOW, ordinate.x - HAIR) - ordinate.y);
        ordinate.y =
            ground_level(easel, GROUND_BEFORE, ordinate.x + (ahead < behind ? HAIR : -HAIR));
    }
    const struct report_units *units = &easel->report->units;
    struct phrase words = row == ROW_STATION ? station_phrase(units, ordinate.x)
                                             : elevation_phrase(units, ordinate.y);
    words.text[strcspn(words.text, " ")] = '\0';
    return words;
}

static void draw_figures(struct band *band, enum figure_row row, const char *name) {
    struct plot_figure *figure = band->easel->figure;
    for (size_t i = 0; i < band->count; i++) {
        struct phrase words = figure_at(band, row, band->ordinates[i]);
        struct plot_font font = band_font;
        font.size *= lesser(1, (FIGURE_ROW - 2) / plot_text_width(figure, words.text, font));
        font.angle = M_PI / 2;
        plot_text(figure, (struct vector){band->places[i] + 2.2, band->top + FIGURE_ROW / 2.0},
                  words.text, font);
    }
    end_row(band, phrase("%s (%s)", name, band->easel->report->units.length->name).text,
            FIGURE_ROW);
}

bool draw_band(struct easel *easel, struct plot_range stations, struct plot_box frame,
               double left) {
    struct band band = {.easel = easel,
                        .stations = stations,
                        .frame = frame,
                        .left = left,
                        .top = frame.top + frame.height};
    if (has_grades(easel) && !job_alignment(easel->job, &band.design)) {
        alignment_free(&band.design);
        return diag_no_memory(easel->diagnostics);
    }
    for (size_t i = 0; i < band.design.count; i++) { /* to the scene's coordinates */
        band.design.pvis[i].station -= (double)easel->job->origin_x;
        band.design.pvis[i].level -= (double)easel->job->origin_y;
    }
    choose_ordinates(&band);
    if (has_grades(easel)) {
        draw_grades(&band);
    }
    draw_ordinates(&band);
    draw_figures(&band, ROW_LEVEL, easel->before ? "After" : "Level");
    if (easel->before) {
        draw_figures(&band, ROW_BEFORE, "Before");
    }
    draw_figures(&band, ROW_STATION, "Station");
    alignment_free(&band.design);
    return true;
}
