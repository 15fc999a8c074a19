/* What a request asks for, and what its settings must agree on. */
#include "lib/site/request.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

static bool has_line(const struct request *request) {
    return request->profile || request->formula || request->wave_count;
}

static bool has_walls(const struct request *request) {
    return request->check.walls || request->check.wall_rows.count;
}

bool request_has_ground(const struct request *request) {
    return request->surface.name || request->loaded_surface || has_line(request);
}

bool request_has_surface(const struct request *request) {
    return request->surface.name || request->loaded_surface || has_walls(request);
}

struct read_options request_read_options(const struct request *request) {
    struct read_options options = request->format;
    options.shares_layer = request->check.path || request->check.walls || request->check.ceiling;
    return options;
}

struct read_options ceiling_read_options(const struct request *request) {
    return (struct read_options){.units = {request->format.units[0], request->format.units[1]},
                                 .columns = request->check.ceiling_columns,
                                 .decimal_mark = request->format.decimal_mark,
                                 .skip_missing = request->format.skip_missing};
}

static int count_pipes(const struct request *request) {
    const char *const names[] = {request->surface.name,  request->profile,
                                 request->surface.poses, request->check.path,
                                 request->check.walls,   request->check.ceiling};
    int pipes = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        pipes += g_strcmp0(names[i], "-") == 0;
    }
    return pipes;
}

bool request_agrees(const struct request *request, struct diagnostics *diagnostics) {
    const struct surface_request *surface = &request->surface;
    const struct check_settings *check = &request->check;
    const struct read_options *format = &request->format;
    const bool on_surface = request_has_surface(request);
    const bool has_range = request->from.given || request->to.given;
    const bool has_poses = surface->poses || surface->pose_rows.count;
    const bool has_angle = surface->heading.given || surface->steer.given;
    const bool is_for_a_line = has_range || request->step.given || request->by || request->solver ||
                               request->ends || format->as || format->start_level.given;
    const bool is_for_a_surface =
        has_poses || has_angle || format->cell.given || format->heights[0].given;
    const bool limits_changes = check->grades[RULE_SAG].given || check->grades[RULE_CREST].given;
    const struct possible_fault faults[] = {
        {has_line(request) && surface->name,
         "--surface is a ground of its own: leave out --profile, --formula and --wave"},
        {has_line(request) && on_surface,
         "--walls stand on a --surface, or on level ground; not along a line"},
        {(request->profile != NULL) + (request->formula != NULL) + (request->wave_count > 0) > 1,
         "there are two grounds, as with --wave and --profile: give one of them"},
        {on_surface && is_for_a_line,
         "--from, --to, --step, --by, --solver, --ends, --as and --start-level are for ground "
         "along a line, not for a --surface"},
        {!on_surface && is_for_a_surface, "--cell, --heights, --heading, --steer and --poses go "
                                          "with a --surface, and there is none"},
        {!on_surface && (check->path || check->path_rows.count),
         "--path goes with a --surface or --walls, and there is neither"},
        {on_surface && request->at.given != request->at_north.given,
         "on a surface, --at takes an east and a north, as in --at 10,4"},
        {!on_surface && request->at_north.given,
         "along a line, --at is one position, with a decimal point"},
        {request->at.given && has_poses, "--at is one pose: give it or --poses, not both"},
        {request->at.given && has_range,
         "--at is one position: give it or --from and --to, not both"},
        {request->step.given && decimal_to_double(request->step.metres) <= 0,
         "--step must be above 0"},
        {count_pipes(request) > 1, "two files cannot both be standard input"},
        {fabs(surface->steer.radians) > M_PI / 2,
         "--steer is at most a quarter turn; for degrees, write it as in 30deg"},
        {!request_has_ceiling(request) && (check->headroom.given || check->ceiling_columns),
         "--headroom and --ceiling-columns go with a --ceiling, and there is none"},
        {check->side_margin.given && !has_walls(request),
         "--side-margin goes with --walls, and there are none"},
        {check->transition.given && !limits_changes,
         "--min-transition goes with --max-sag or --max-crest"},
    };
    return diag_rule_out(diagnostics, NULL, faults, COUNT_OF(faults));
}

/* ---- As a handle ---- */

trundle_settings *trundle_settings_new(uint32_t purposes) {
    return g_memdup2(&(struct request){.purposes = purposes}, sizeof(struct request));
}

void trundle_settings_free(trundle_settings *settings) {
    g_free(settings);
}

static const struct setting *find_setting(const struct request *request, const char *name,
                                          struct diagnostics *diagnostics) {
    bool is_known = false;
    const struct setting *setting = NULL;
    for (size_t i = 0; (setting = setting_at(i)); i++) {
        if (setting->name && strcmp(setting->name, name) == 0) {
            if (setting->purposes & request->purposes) {
                return setting;
            }
            is_known = true;
        }
    }
    (void)diag_fail(diagnostics, "--%s %s", name,
                    is_known ? "is a setting of something else" : "is no setting");
    return NULL;
}

bool trundle_settings_set(trundle_context *context, trundle_settings *settings, const char *name,
                          const char *text) {
    const struct setting *setting = find_setting(settings, name, context);
    return setting && setting->parse(setting, (char *)settings + setting->offset, text, context);
}

static bool take_stations(struct request *request, struct given_rows rows,
                          struct diagnostics *diagnostics) {
    if (request->at.given || request->from.given || request->to.given || request->step.given) {
        return diag_fail(diagnostics, "with an array, leave out {at}, {from}, {to} and {step}");
    }
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.width != 1 || !(fabs(rows.values[i]) < (double)DECIMAL_LIMIT)) {
            return diag_fail(diagnostics, "along a line, a position is one finite number");
        }
        least = lesser(least, rows.values[i]);
        most = greater(most, rows.values[i]);
    }
    request->stations = rows;
    request->from = (struct given_length){.given = true, .metres = decimal_from_double(least)};
    request->to = (struct given_length){.given = true, .metres = decimal_from_double(most)};
    return true;
}

static bool are_places(struct given_rows rows, const char *name, struct diagnostics *diagnostics) {
    size_t points = 0;
    for (size_t i = 0; rows.width == 2 && i < rows.count; i++) {
        const double *row = &rows.values[2 * i];
        bool parts_walls = strcmp(name, "walls") == 0 && isnan(row[0]) && isnan(row[1]);
        if (!parts_walls && !(fabs(row[0]) + fabs(row[1]) < (double)DECIMAL_LIMIT)) {
            return diag_fail(diagnostics, "--%s: row %zu is not a place", name, i + 1);
        }
        points += !parts_walls;
    }
    return points > 0 || diag_fail(diagnostics, "--%s: expected rows of east and north", name);
}

bool trundle_settings_set_rows(trundle_context *context, trundle_settings *settings,
                               const char *name, const double *values, size_t count, size_t width) {
    const struct given_rows rows = {values, count, width};
    if (!find_setting(settings, name, context) || count == 0 || count > UINT32_MAX) {
        return diag_fail(context, "--%s: there are %s", name, count ? "too many" : "none");
    }
    if (strcmp(name, "at") == 0) {
        return take_stations(settings, rows, context);
    }
    if (strcmp(name, "poses") == 0) {
        settings->surface.pose_rows = rows; /* the job checks them, against its rig */
        return true;
    }
    if (!is_one_of(name, "path walls")) {
        return diag_fail(context, "--%s takes no array", name);
    }
    *(strcmp(name, "path") == 0 ? &settings->check.path_rows : &settings->check.wall_rows) = rows;
    return are_places(rows, name, context);
}

void trundle_settings_set_ceiling(trundle_settings *settings, const trundle_site *ceiling) {
    settings->check.ceiling_site = ceiling;
}
