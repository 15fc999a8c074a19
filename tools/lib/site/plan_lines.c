/* Paths and walls: from the shapes in a file to lines in a surface's plan. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/format.h"
#include "lib/site/loaded_surface.h"

enum { MAX_PATH_POINTS = 250000, MAX_PATH_PIECES = 20000, MAX_WALL_POINTS = 2000000 };

/* m. Ends this near each other are joined. */
#define JOIN 0.005

/* m: how far from a surface its walls may be, and how far level ground goes beyond its walls. */
#define WALL_REACH 1000

#define fail(shapes, ...) diag_fail_at((shapes)->diagnostics, (shapes)->file, 0, __VA_ARGS__)
#define warn(shapes, ...) diag_warn_at((shapes)->diagnostics, (shapes)->file, 0, __VA_ARGS__)

#define IN_DEGREES "it seems to be in degrees of longitude and latitude, "

static struct vector point_of(const struct shapes *shapes, size_t index) {
    return (struct vector){shapes->points[index].x, shapes->points[index].y};
}

/* ---- Reading ---- */

static bool read_file(struct shapes *shapes, const char *name, const struct read_options *shared,
                      unsigned kinds) {
    struct read_options options = {.decimal_mark = shared->decimal_mark,
                                   .skip_missing = shared->skip_missing,
                                   .layer = shared->layer,
                                   .shares_layer = true};
    g_autofree char *file = file_of_layer(name, &options);
    struct source source = {0};
    shapes->options = &options;
    bool read = source_open(&source, file, shapes->diagnostics) && shapes_read(&source, shapes) &&
                shapes_choose(shapes, kinds);
    shapes->options = NULL;
    source_close(&source);
    return read;
}

static bool read_shapes(struct shapes *shapes, struct plan_lines *lines, struct asked_lines asked,
                        const struct read_options *options, unsigned kinds) {
    *lines = (struct plan_lines){0};
    text_copy_printable(lines->name, sizeof lines->name,
                        strcmp(asked.name, "-") ? asked.name : "standard input");
    shapes->file = lines->name;
    if (!(asked.count ? shapes_of_array(shapes, asked.places, asked.count)
                      : read_file(shapes, asked.name, options, kinds))) {
        return false;
    }
    text_append(lines->description, sizeof lines->description, *shapes->part ? "%s (%s)" : "%s%s",
                shapes->form, shapes->part);
    text_make_printable(lines->description);
    lines->is_alignment = shapes->is_alignment;
    return shapes->count > 0 ||
           fail(shapes, "it holds no line; draw one in a layer of lines, and save its edits");
}

/* ---- Into the surface's coordinates ---- */

static bool reproject(struct shapes *shapes, const struct gis_system *target) {
    if (systems_agree(&shapes->system, target)) {
        return true;
    }
    diag_note_at(shapes->diagnostics, shapes->file, 0, "moved from %s into the surface's %s",
                 shapes->system.name, target->name);
    return system_move_points(shapes->system.text, target->text, shapes->points,
                              shapes->point_count, shapes->file, shapes->diagnostics);
}

/* That of numbers in the surface's own system. Programs are careless of which foot they mean, and
 * drawings often keep the unit of their template. */
static const struct unit *unit_beside(const struct shapes *shapes, const struct unit *usual) {
    const struct unit *unit = shapes->unit ? shapes->unit : usual;
    struct extent box = extent_of(shapes->points, shapes->point_count);
    if (shapes->system.unit > 0 && fabs(shapes->system.unit / unit_in_metres(unit) - 1) > 1e-4) {
        warn(shapes,
             "its coordinate system does not count %s, as the surface is taken to; if the "
             "surface's unit is wrong, give {units}",
             usual->name);
    }
    if (unit == usual || (unit_is_foot(unit) && unit_is_foot(usual))) {
        return usual;
    }
    bool is_tiny = norm(minus(box.high, box.low)) * unit_in_metres(unit) < 0.5;
    warn(shapes, "it says that it is in %s, and the surface is in %s; it is %s %s", unit->name,
         usual->name, is_tiny ? "too small for that, and is read in" : "read in",
         is_tiny ? usual->name : unit->name);
    return is_tiny ? usual : unit;
}

static bool make_own(struct shapes *shapes, const struct surface *surface) {
    const struct unit *unit = surface->units[0];
    struct extent box = extent_of(shapes->points, shapes->point_count);
    shapes_doubt_degrees(shapes, system_is_on_globe(&surface->system) ? 0.8 : 0.1);
    if (system_is_on_globe(&shapes->system) && system_is_on_globe(&surface->system)) {
        if (!reproject(shapes, &surface->system)) {
            return false;
        }
    } else if (shapes->system.is_in_degrees) {
        return fail(shapes,
                    IN_DEGREES "and the surface names no coordinate system to move it into");
    } else if (!surface->system.is_in_degrees && may_be_degrees(box, 0.01) &&
               !may_be_degrees(box, 0)) {
        return fail(shapes, IN_DEGREES "or is under 10 mm long; head its columns lon and lat, or "
                                       "put its .prj file beside it");
    } else {
        unit = unit_beside(shapes, unit);
    }
    for (size_t i = 0; i < shapes->point_count; i++) {
        shapes->points[i] = scaled3(shapes->points[i], unit_in_metres(unit));
    }
    shapes->unit = unit;
    return true;
}

/* How many points are within the surface's corners, once swapped or not, and scaled. */
static size_t count_within(const struct shapes *shapes, const struct loaded_surface *surface,
                           bool swapped, double scale) {
    size_t count = 0;
    for (size_t i = 0; i < shapes->point_count; i++) {
        struct vector at = scaled(point_of(shapes, i), scale);
        count += surface_contains(surface, swapped ? (struct vector){at.y, at.x} : at);
    }
    return count;
}

/* An alignment may have no point on the surface and still cross it. Walls may stand round it. */
static bool check_near(const struct shapes *shapes, const struct loaded_surface *surface,
                       bool is_path) {
    size_t all = shapes->point_count;
    size_t within = count_within(shapes, surface, false, 1);
    bool is_swapped =
        (is_path ? within < all : within == 0) && count_within(shapes, surface, true, 1) == all;
    double reach = is_path ? 0 : WALL_REACH / frame_metres(&surface->file.frame).y;
    bool is_near = (!is_path || shapes->is_alignment) &&
                   extents_meet(extent_of(shapes->points, all), surface->file.extent, reach);
    if ((within > 0 || is_near) && !(is_swapped && (is_path || !is_near))) {
        return true;
    }
    double foot = unit_in_metres(unit_foot);
    const char *cause =
        "it seems to be in other coordinates; export it in the surface's own system";
    if (is_swapped) {
        cause = "east and north seem to be swapped: east comes first";
    } else if (count_within(shapes, surface, false, foot) == all ||
               count_within(shapes, surface, false, 1 / foot) == all) {
        cause = "one seems to be in feet and the other in metres; in a table, head the columns "
                "'east (ft)' or 'east (m)'";
    }
    struct vector first = scaled(point_of(shapes, 0), 1 / unit_in_metres(surface->file.units[0]));
    return fail(shapes,
                "the %s not on the surface: %s. It starts at east %.10g, north %.10g, and %s",
                is_path ? "path is" : "walls are", cause, first.x, first.y,
                surface_explain_span(surface).text);
}

static bool make_plan(struct shapes *shapes, const struct loaded_surface *surface, bool is_path) {
    int limit = is_path ? MAX_PATH_POINTS : MAX_WALL_POINTS;
    if (shapes->point_count > (size_t)limit) {
        return fail(shapes, "%s may have at most %d points", is_path ? "a path" : "walls", limit);
    }
    if (!make_own(shapes, &surface->file) || !check_near(shapes, surface, is_path)) {
        return false;
    }
    for (size_t i = 0; i < shapes->point_count; i++) {
        struct vector plan = surface_to_plan(surface, point_of(shapes, i));
        shapes->points[i] = (struct vector3){plan.x, plan.y, 0};
    }
    return true;
}

/* ---- A path ---- */

static void reverse(struct plan_lines *path) {
    for (size_t i = 0; i < path->count / 2; i++) {
        struct vector point = path->points[i];
        path->points[i] = path->points[path->count - 1 - i];
        path->points[path->count - 1 - i] = point;
    }
}

/* As a line that was drawn twice would. */
static bool retraces(const struct plan_lines *path, struct vector next) {
    return path->count > 1 && norm(minus(next, path->points[path->count - 2])) == 0;
}

/* Adds pieces that meet the path's end for as long as there is one, and empties them. A drawing
 * keeps its lines and arcs in any order, and either way round. Returns how many ran backwards. */
static size_t extend(struct plan_lines *path, struct shapes *shapes, size_t *joined) {
    size_t backwards = 0;
    for (size_t i = 0, misses = 0; misses < shapes->count; i = (i + 1) % shapes->count, misses++) {
        struct shape *piece = &shapes->items[i];
        size_t last = piece->first + piece->count - 1;
        if (piece->count == 0) {
            continue;
        }
        struct vector end =
            path->count ? path->points[path->count - 1] : point_of(shapes, piece->first);
        bool is_forward = norm(minus(point_of(shapes, piece->first), end)) <= JOIN;
        bool meets = is_forward || norm(minus(point_of(shapes, last), end)) <= JOIN;
        if (meets &&
            !(piece->count > 1 &&
              retraces(path, point_of(shapes, is_forward ? piece->first + 1 : last - 1)))) {
            for (size_t j = path->count > 0; j < piece->count; j++) {
                path->points[path->count++] =
                    point_of(shapes, is_forward ? piece->first + j : last - j);
            }
            backwards += !is_forward;
            piece->count = 0;
            misses = 0;
            ++*joined;
        }
    }
    return backwards;
}

/* It runs as most of its pieces do, or else as the first does. */
static bool join_pieces(struct plan_lines *path, struct shapes *shapes) {
    if (shapes->count > MAX_PATH_PIECES) {
        return fail(shapes, "a path may have at most %d pieces", MAX_PATH_PIECES);
    }
    size_t after = 0;
    size_t before = 0;
    size_t against = extend(path, shapes, &after);
    reverse(path);
    size_t along = extend(path, shapes, &before);
    against += before - along;
    if (2 * against <= shapes->count) {
        reverse(path);
    }
    if (against > 0 && after + before == shapes->count) {
        warn(shapes, "its pieces do not all run one way, so it is driven the way that most do");
    }
    return after + before == shapes->count ||
           fail(shapes,
                "it holds %zu lines that do not join end to end; give the one to be driven "
                "a layer or a file of its own",
                shapes->count);
}

static bool drop_repeats(struct plan_lines *path, const struct shapes *shapes) {
    struct vector *points = path->points;
    size_t all = path->count;
    size_t kept = 1;
    for (size_t i = 1; i < all; i++) {
        if (norm(minus(points[i], points[kept - 1])) >= metres_of(1)) {
            points[kept++] = points[i];
        }
    }
    path->count = kept;
    if (kept > 1 && kept < all) {
        diag_note_at(shapes->diagnostics, shapes->file, 0,
                     "left out %zu repeated point%s, as a double click makes", all - kept,
                     all - kept == 1 ? "" : "s");
    }
    return kept > 1 ||
           fail(shapes, "it has only one point, or all repeat one place, and a path needs two or "
                        "more: where the front axle starts, and where it goes");
}

bool path_load(struct plan_lines *path, struct asked_lines asked,
               const struct loaded_surface *surface, const struct read_options *options,
               struct diagnostics *diagnostics) {
    struct shapes shapes = {.diagnostics = diagnostics, .usual_unit = surface->file.units[0]};
    bool loaded = read_shapes(&shapes, path, asked, options, 1U << FEATURE_LINE) &&
                  make_plan(&shapes, surface, true);
    path->unit = shapes.unit;
    path->points = loaded ? calloc(shapes.point_count + 1, sizeof *path->points) : NULL;
    loaded = loaded && (path->points || diag_no_memory(diagnostics)) &&
             join_pieces(path, &shapes) && drop_repeats(path, &shapes);
    shapes_free(&shapes);
    return loaded;
}

/* ---- The part of an alignment that a vehicle can drive ---- */

/* What the train covers when it stands in line, from the point of it that follows a path. */
static struct extent footprint_of(const trundle_surface_train *train, const trundle_vehicle *car) {
    q16 nose = car->underside_count ? car->underside[car->underside_count - 1].x : 0;
    double ahead = metres_of(MAX(nose, car->wheelbase + trundle_front_radius(car)));
    double behind = metres_of(
        MIN(car->underside_count ? car->underside[0].x : 0, -car->radius - car->tandem / 2));
    double width = metres_of(MAX(car->width, MAX(car->track, car->middle_track) + car->tyre_width));
    double hitch = metres_of(car->hitch.x);
    for (const trundle_trailer *one = train->trailers; one < train->trailers + train->count;
         one++) {
        double axle = hitch - metres_of(one->coupling.x);
        behind = axle + metres_of(MIN(one->underside_count ? one->underside[0].x : 0,
                                      -one->radius - one->tandem / 2));
        width = greater(width, metres_of(MAX(one->width, one->track + one->tyre_width)));
        hitch = axle + metres_of(one->hitch.x);
    }
    double lead = metres_of(car->steering == TRUNDLE_STEER_FRONT ? car->wheelbase
                                                                 : trundle_turning_line(car));
    double swing = metres_of(car->wheelbase) / 10; /* on a bend, it is not in line */
    return (struct extent){{behind - lead - swing, -width / 2 - swing},
                           {ahead - lead + swing, width / 2 + swing}};
}

static bool is_covered(const struct loaded_surface *surface, struct extent box, struct vector at,
                       struct vector way) {
    enum { SIDE = 5 };
    bool is_ground = true;
    for (int i = 0; is_ground && i < SIDE * SIDE; i++) {
        div_t place = div(i, SIDE);
        struct vector offset = {between(box.low, box.high, place.quot / ((double)SIDE - 1.0)).x,
                                between(box.low, box.high, place.rem / ((double)SIDE - 1.0)).y};
        struct vector plan = scaled(plus(at, turned(offset, way)), Q16_ONE);
        q16 height = 0;
        is_ground = norm(plan) < Q16_MAX &&
                    surface_height(surface, (q16)plan.x, (q16)-plan.y, &height) == TRUNDLE_OK;
    }
    return is_ground;
}

/* Keeps the part between two distances along it. */
static void cut_path(struct plan_lines *path, double from, double to) {
    struct vector start = path->points[0];
    size_t kept = 1;
    for (size_t i = 1; i < path->count; i++) {
        const struct vector end = path->points[i];
        const double length = norm(minus(end, start));
        if (from < length - metres_of(1) && to > metres_of(1)) {
            if (kept == 1) {
                path->points[0] = between(start, end, greater(from / length, 0));
            }
            path->points[kept++] = between(start, end, lesser(to / length, 1));
        }
        from -= length;
        to -= length;
        start = end;
    }
    path->count = kept;
}

bool path_trim(struct plan_lines *path, const struct loaded_surface *surface,
               const trundle_surface_train *train, struct diagnostics *diagnostics) {
    struct extent box = footprint_of(train, &train->scene->vehicle);
    double first = INFINITY;
    double last = -INFINITY;
    double length = 0;
    for (size_t side = 0; path->is_alignment && side + 1 < path->count; side++) {
        struct vector way = minus(path->points[side + 1], path->points[side]);
        int steps = (int)lesser(ceil(norm(way) / 0.1), 1e5);
        for (int i = 0; i <= steps; i++) {
            struct vector at = plus(path->points[side], scaled(way, (double)i / steps));
            if (is_covered(surface, box, at, scaled(way, 1 / norm(way)))) {
                last = length + norm(way) * i / steps;
                first = lesser(first, last);
            }
        }
        length += norm(way);
    }
    if (!path->is_alignment || last - first > length - JOIN) {
        return true;
    }
    if (last - first < JOIN) {
        return diag_fail_at(diagnostics, path->name, 0,
                            "nowhere along it is the whole vehicle on the surface");
    }
    cut_path(path, first, last);
    diag_warn_at(
        diagnostics, path->name, 0,
        "only the part that keeps the vehicle on the surface is checked: from %.1f to %.1f "
        "of its %.1f %s, with distances from the start of that part",
        surface_length_shown(surface, first), surface_length_shown(surface, last),
        surface_length_shown(surface, length), surface->unit->name);
    return true;
}

/* ---- Walls ---- */

#define WALL_KINDS (1U << FEATURE_POINT | 1U << FEATURE_LINE | 1U << FEATURE_AREA)

static bool make_segments(struct plan_lines *walls, const struct shapes *shapes) {
    walls->unit = shapes->unit;
    walls->points = calloc(2 * shapes->point_count + 1, sizeof *walls->points);
    walls->rings = calloc(shapes->count, sizeof *walls->rings);
    for (size_t i = 0; walls->points && walls->rings && i < shapes->count; i++) {
        struct shape shape = shapes->items[i];
        size_t sides =
            shape.kind == FEATURE_AREA || shape.count == 1 ? shape.count : shape.count - 1;
        for (size_t side = 0; side < sides; side++) {
            walls->points[walls->count++] = point_of(shapes, shape.first + side);
            walls->points[walls->count++] =
                point_of(shapes, shape.first + (side + 1) % shape.count);
        }
        const size_t first = walls->count - 2 * sides;
        if (sides > 2 && (shape.solid || norm(minus(walls->points[first],
                                                    walls->points[walls->count - 1])) == 0)) {
            walls->rings[walls->ring_count++] = (struct wall_ring){first, 2 * sides, shape.solid};
        }
    }
    return (walls->points && walls->rings) || diag_no_memory(shapes->diagnostics);
}

static bool lay_level_ground(struct loaded_surface *level, struct shapes *shapes,
                             const struct unit *asked) {
    shapes_doubt_degrees(shapes, 0.1);
    shapes->unit = asked && !shapes->system.is_in_degrees ? asked : shapes->unit;
    return surface_level_under(level, shapes, WALL_REACH);
}

/* In a block, the width would need a scale that GDAL does not give. */
static bool refuse_wide_walls(const struct shapes *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        if (shapes->items[i].is_wide) {
            const struct vector at = point_of(shapes, shapes->items[i].first);
            return diag_fail_at(
                shapes->diagnostics, shapes->file, 0,
                "the polyline from %.12g,%.12g has a width, which is not read; draw the "
                "wall's outline, or to take its middle give {skip-missing}",
                at.x, at.y);
        }
    }
    return true;
}

bool walls_load(struct plan_lines *walls, struct asked_lines asked, struct loaded_surface *surface,
                const struct read_options *options, struct diagnostics *diagnostics) {
    const bool has_ground = surface->unit != NULL;
    struct shapes shapes = {.diagnostics = diagnostics,
                            .usual_unit = has_ground ? surface->file.units[0] : options->units[0]};
    bool loaded = read_shapes(&shapes, walls, asked, options, WALL_KINDS) &&
                  (options->skip_missing || refuse_wide_walls(&shapes)) &&
                  (has_ground || lay_level_ground(surface, &shapes, options->units[0])) &&
                  make_plan(&shapes, surface, false) && make_segments(walls, &shapes);
    shapes_free(&shapes);
    return loaded;
}
