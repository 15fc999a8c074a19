#include "lib/map/map.h"

#include "lib/base/text.h"
#include "lib/draw/plot/plot.h"

#include <stdlib.h>
#include <string.h>

/* In points, each of two pixels. */
#define MAP_SIDE 540
#define LEAST_SIDE 200
#define LEGEND_WIDTH 160
#define MARGIN 14
#define FOOT 58
#define PIXELS 2
#define KEY_WIDTH 22
#define KEY_HEIGHT 13
#define KEY_STEP 18

#define NO_DATA_COLOUR 0xd9d9d9U

/* ---- Gathering values ---- */

bool map_picture_start(struct map_picture *picture, const struct mapping *mapping,
                       struct diagnostics *diagnostics) {
    const struct grid *map = &mapping->grid;
    uint32_t block = (uint32_t)ceil(greater(map->columns, map->rows) / (MAP_SIDE * PIXELS));
    *picture = (struct map_picture){mapping, block, (map->columns + block - 1) / block,
                                    (map->rows + block - 1) / block, NULL};
    size_t count = (size_t)picture->columns * picture->rows;
    picture->values = malloc(count * sizeof *picture->values);
    for (size_t i = 0; picture->values && i < count; i++) {
        picture->values[i] = NAN;
    }
    return picture->values || diag_no_memory(diagnostics);
}

void map_picture_free(struct map_picture *picture) {
    free(picture->values);
    picture->values = NULL;
}

void map_picture_add_row(struct map_picture *picture, uint32_t row, const float *values) {
    float *least = picture->values + (size_t)(row / picture->block) * picture->columns;
    for (uint32_t i = 0; i < picture->mapping->grid.columns; i++) {
        least[i / picture->block] = fminf(least[i / picture->block], values[i]);
    }
}

/* ---- Painting the ground ---- */

/* The local point of the ground at the node nearest to these. Its level is NaN if there is none. */
static struct vector3 node_point(const struct mapping *mapping, double column, double row) {
    const struct loaded_surface *surface = &mapping->job->surface;
    const struct grid *grid = &mapping->grid;
    trundle_point3 at = {0};
    bool has_ground =
        surface_node(surface, grid, (uint32_t)lesser(greater(column, 0), grid->columns - 1),
                     (uint32_t)lesser(greater(row, 0), grid->rows - 1), &at.x, &at.z) &&
        surface_height(surface, at.x, at.z, &at.y) == TRUNDLE_OK;
    return (struct vector3){metres_of(at.x), has_ground ? metres_of(at.y) : NAN, metres_of(at.z)};
}

/* 1 on level ground, more facing the north-west and less facing away. It stays near 1, so that a
 * class in the shade is still lighter than the one below it in the light. NaN with no ground. */
static double hill_shade(const struct mapping *mapping, double column, double row, double step) {
    struct vector3 rise = minus3(node_point(mapping, column + step, row + step),
                                 node_point(mapping, column - step, row - step));
    double slope = rise.y / hypot(rise.x, rise.z);
    if (isnan(node_point(mapping, column, row).y)) {
        return NAN;
    }
    return isnan(slope) ? 1 : 1 + 0.11 * tanh(5 * slope);
}

static uint32_t paint(const struct map_class *band, double shade, size_t x, size_t y) {
    uint32_t colour = band ? band->colour : NO_DATA_COLOUR;
    double hatch = band && band->fails && (x + y) % 7 == 0 ? 90 : 0;
    uint32_t painted = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        painted |= (uint32_t)lesser(((colour >> shift) & 0xffU) * shade + hatch, 255) << shift;
    }
    return painted;
}

static void paint_ground(const struct map_picture *picture, const struct map_legend *legend,
                         struct plot_image *image) {
    const struct grid *map = &picture->mapping->grid;
    for (size_t y = 0; y < image->height; y++) {
        size_t row = (size_t)(((double)y + 0.5) * map->rows / (double)image->height);
        for (size_t x = 0; x < image->width; x++) {
            size_t column = (size_t)(((double)x + 0.5) * map->columns / (double)image->width);
            double value =
                picture->values[row / picture->block * picture->columns + column / picture->block];
            double shade =
                hill_shade(picture->mapping, (double)column, (double)row, picture->block);
            const struct map_class *band = isnan(value) ? NULL : map_class_of(legend, value);
            image->pixels[y * image->width + x] =
                isnan(shade) && !band ? PLOT_WHITE : paint(band, isnan(shade) ? 1 : shade, x, y);
        }
    }
}

/* ---- The legend and the scale ---- */

static const struct plot_font plain = {.colour = PLOT_INK, .size = 8.5};

static void draw_key(struct plot_figure *figure, struct vector at, const struct map_class *band) {
    uint32_t pixels[KEY_WIDTH * KEY_HEIGHT * PIXELS * PIXELS];
    struct plot_image image = {pixels, KEY_WIDTH * PIXELS, KEY_HEIGHT * PIXELS};
    struct plot_box box = {at.x, at.y, KEY_WIDTH, KEY_HEIGHT};
    for (size_t i = 0; i < image.width * image.height; i++) {
        pixels[i] = paint(band, 1, i % image.width, i / image.width);
    }
    plot_image(figure, box, &image);
    plot_border(figure, box, (struct plot_style){.colour = PLOT_GREY, .width = 0.5});
    plot_text(figure, (struct vector){at.x + KEY_WIDTH + 6, at.y + 9.5},
              band ? band->label : "Reaches off the surface", plain);
}

static void draw_legend(struct plot_figure *figure, struct vector at, const struct mapping *mapping,
                        const struct map_legend *legend) {
    static const char *const titles[] = {[MAP_WORST] = "Least clearance",
                                         [MAP_BEST] = "Greatest clearance",
                                         [MAP_SHARE] = "Share that pass"};
    char words[64] = "";
    uint32_t count = mapping->rule.headings ? mapping->rule.headings : MAP_FIRST_HEADINGS;
    if (mapping->rule.headings == 0 && mapping->rule.value == MAP_WORST) {
        text_append(words, sizeof words, "at any heading");
    } else {
        text_append(words, sizeof words, "over %u heading%s", count, count == 1 ? "" : "s");
    }
    plot_text(figure, (struct vector){at.x, at.y + 8}, titles[mapping->rule.value],
              (struct plot_font){.colour = PLOT_INK, .size = 9.5, .bold = true});
    plot_text(figure, (struct vector){at.x, at.y + 20}, words, plain);
    for (size_t i = 0; i <= MAP_CLASSES; i++) {
        draw_key(figure, (struct vector){at.x, at.y + 28 + KEY_STEP * (double)i},
                 i < MAP_CLASSES ? &legend->classes[MAP_CLASSES - 1 - i] : NULL);
    }
}

/* `scale` is points to one unit. */
static void draw_scale_bar(struct plot_figure *figure, struct vector at, double scale,
                           const struct unit *unit) {
    double length = axis_round_down((LEGEND_WIDTH - 50) / scale);
    struct plot_box bar = {at.x, at.y, length * scale, 4};
    char words[64] = "";
    text_append(words, sizeof words, "%g %s", length, unit->name);
    plot_border(figure, bar, (struct plot_style){.colour = PLOT_INK, .width = 0.7});
    plot_text(figure, (struct vector){at.x + bar.width + 5, at.y + 5}, words, plain);
    bar.width /= 2;
    plot_rectangle(figure, bar, (struct plot_style){.colour = PLOT_INK});
    plot_text(figure, (struct vector){at.x, at.y + 18}, "North is up; lit from the north-west",
              (struct plot_font){.colour = PLOT_GREY, .size = 7.5});
}

static void draw_caption(struct plot_figure *figure, struct plot_box box,
                         const struct map_picture *picture) {
    const struct job *job = picture->mapping->job;
    char words[2048] = "";
    text_append(words, sizeof words, "Read as %s.", job->surface.description);
    if (picture->block > 1) {
        text_append(words, sizeof words, " A pixel shows the least of %u by %u nodes.",
                    picture->block, picture->block);
    }
    text_append(words, sizeof words, " %s", job->rig->caveat);
    plot_paragraph(figure, box, words, (struct plot_font){.colour = PLOT_GREY, .size = 7.5});
}

/* ---- The page ---- */

static struct map_legend legend_for(const struct mapping *mapping) {
    const trundle_vehicle *vehicle = &mapping->job->surface_scene.vehicle;
    double usual = INFINITY;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        usual = lesser(usual, metres_of(vehicle->underside[i].y));
    }
    return mapping->rule.value == MAP_SHARE
               ? map_legend_of_share()
               : map_legend_of_clearance(usual, mapping->rule.check.margins[PASSAGE_UNDER],
                                         mapping->job->surface.unit->is_imperial);
}

/* A panel whose frame holds the whole surface, at `scale` points to a node. */
static struct plot_panel panel_for(const struct mapping *mapping, double scale, const char *title) {
    const struct loaded_surface *surface = &mapping->job->surface;
    struct grid grid = mapping->grid;
    double to_shown = unit_in_metres(surface->file.units[0]) / unit_in_metres(surface->unit);
    struct vector centre = scaled(grid_centre(&grid), to_shown);
    double points = scale / (grid.cell * to_shown);
    struct plot_panel panel = {
        .box = {MARGIN + 10, MARGIN, 0, 0},
        .title = title,
        .x = {.name = "East", .unit = surface->unit->name, .range = {centre.x, centre.x}},
        .y = {.name = "North", .unit = surface->unit->name, .range = {centre.y, centre.y}},
        .aspect = PLOT_GIVEN_SCALE,
        .scale = {points, points},
    };
    struct plot_box empty = plot_frame(&panel);
    panel.box.width = greater(ceil(grid.columns * scale), 2 * LEAST_SIDE) - empty.width;
    panel.box.height = greater(ceil(grid.rows * scale), LEAST_SIDE) - empty.height;
    return panel;
}

bool map_picture_write(const struct map_picture *picture, FILE *out, const char *name,
                       struct diagnostics *diagnostics) {
    const struct job *job = picture->mapping->job;
    const struct grid *map = &picture->mapping->grid;
    double scale = MAP_SIDE / greater(map->columns, map->rows);
    char title[512] = "";
    text_append(title, sizeof title, "%s on %s", job->rig->name, basename(job->surface.name));
    struct plot_panel panel = panel_for(picture->mapping, scale, title);
    struct plot_box frame = plot_frame(&panel);
    struct vector end = {panel.box.left + panel.box.width, panel.box.top + panel.box.height};
    struct plot_page page = {PLOT_PNG, end.x + LEGEND_WIDTH, end.y + FOOT, NULL};
    struct map_legend legend = legend_for(picture->mapping);

    struct plot_image image = {NULL, (size_t)ceil(map->columns * scale * PIXELS),
                               (size_t)ceil(map->rows * scale * PIXELS)};
    image.pixels = malloc(image.width * image.height * sizeof *image.pixels);
    struct plot_figure *figure = image.pixels ? plot_open(&page) : NULL;
    if (!figure) {
        free(image.pixels);
        return diag_no_memory(diagnostics);
    }
    struct vector size = {(double)image.width / PIXELS, (double)image.height / PIXELS};
    paint_ground(picture, &legend, &image);
    plot_add_panel(figure, &panel);
    plot_image(figure,
               (struct plot_box){frame.left + floor(frame.width - size.x) / PIXELS,
                                 frame.top + floor(frame.height - size.y) / PIXELS, size.x, size.y},
               &image);
    free(image.pixels);
    draw_legend(figure, (struct vector){end.x, frame.top}, picture->mapping, &legend);
    draw_scale_bar(figure, (struct vector){end.x, frame.top + 172}, panel.scale.x,
                   job->surface.unit);
    draw_caption(
        figure,
        (struct plot_box){frame.left, end.y + 6, page.width - frame.left - MARGIN, FOOT - 8},
        picture);
    const char *problem = plot_close(figure, out);
    return !problem || diag_fail(diagnostics, "cannot write to %s: %s", name, problem);
}
