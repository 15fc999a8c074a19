/* `trundle check`: does the vehicle clear this ground? */
#include "cli/check/batch.h"
#include "cli/check/ceiling.h"
#include "cli/check/json.h"
#include "cli/check/options.h"
#include "cli/check/run.h"
#include "cli/check/text.h"
#include "cli/commands.h"
#include "cli/drawing/draw.h"
#include "cli/route/run.h"
#include "lib/base/text.h"
#include "options/progress.h"
#include "options/shared.h"

#include <stdlib.h>
#include <string.h>

/* m: changes of grade that are closer than this act on a tyre as one. */
#define USUAL_TRANSITION 0.25

enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_TABLE };

struct check_command_line {
    struct request request;
    struct check_settings check;
    struct operands profiles;
    const char *vehicles; /* with commas between */
    const char *ceiling_path, *ceiling_columns;
    const char *path;
    struct given_length transition;
    int format;
    struct drawing_settings drawing;
};

/* ---- One check ---- */

static void show_progress(double share) {
    progress_show("checking", (uint64_t)(1000 * share), 1000);
}

static bool print(const struct check_command_line *line, const struct check_result *result) {
    if (line->format == FORMAT_JSON) {
        return print_json(check_json(result));
    }
    check_print_text(result);
    return true;
}

static int check_job(const struct check_command_line *line, const struct job *job) {
    struct check_settings settings = line->check;
    settings.on_progress = show_progress;
    struct diagnostics diagnostics = {0};
    struct check_result result;
    bool ran = check_run(job, &settings, &result, &diagnostics);
    progress_end();
    if (!print_notes(line->format == FORMAT_TEXT, &diagnostics, ran)) {
        return EXIT_TROUBLE;
    }
    int status = EXIT_TROUBLE;
    if (draw(&line->drawing, &(struct subject){.result = &result}) && print(line, &result)) {
        status = result.verdict == VERDICT_CLEAR ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    check_free(&result);
    return status;
}

static int check_one(struct check_command_line *line, struct diagnostics *diagnostics) {
    if (line->profiles.count > 0) {
        line->request.profile = line->profiles.items[0];
    }
    line->request.follows_feet = line->format == FORMAT_TEXT;
    struct job job;
    if (!print_notes(line->format == FORMAT_TEXT, diagnostics,
                     job_load(&job, &line->request, diagnostics))) {
        return EXIT_TROUBLE;
    }
    int status = check_job(line, &job);
    job_free(&job);
    return status;
}

/* ---- Many ---- */

static bool is_batch(const struct check_command_line *line) {
    return line->vehicles || line->profiles.count + (line->request.profile != NULL) > 1 ||
           line->format == FORMAT_CSV || line->format == FORMAT_TABLE;
}

/* `names` has room for them all, and `list` is cut up. */
static bool split_vehicles(char *list, const char **names, size_t *count) {
    for (char *name = NULL; (name = strsep(&list, ",")) != NULL;) {
        names[*count] = trimmed(name);
        if (!*names[(*count)++]) {
            return fail("--vehicles: expected names with commas between, such as b85,b99");
        }
    }
    return true;
}

static bool reads_input_once(const struct batch_request *batch) {
    size_t reads = 0;
    for (size_t i = 0; i < batch->profile_count; i++) {
        reads +=
            batch->profiles[i] && strcmp(batch->profiles[i], "-") == 0 ? batch->vehicle_count : 0;
    }
    for (size_t i = 0; i < batch->vehicle_count; i++) {
        const char *name = batch->vehicles[i] ? batch->vehicles[i] : batch->request->vehicle.name;
        reads += name && strcmp(name, "-") == 0 ? batch->profile_count : 0;
    }
    return reads <= 1 || fail("standard input can serve only one check; save it as a file");
}

static int check_many(const struct check_command_line *line, const struct diagnostics *notes) {
    char *list = strdup(line->vehicles ? line->vehicles : "");
    const char **profiles = (const char **)calloc(line->profiles.count + 1, sizeof *profiles);
    const char **vehicles = list ? (const char **)calloc(strlen(list) + 1, sizeof *vehicles) : NULL;
    struct batch_request batch = {.request = &line->request,
                                  .settings = &line->check,
                                  .notes = notes,
                                  .profiles = profiles,
                                  .vehicles = vehicles,
                                  .profile_count = line->request.profile || !line->profiles.count,
                                  .vehicle_count = !line->vehicles,
                                  .format = line->format == FORMAT_CSV ? BATCH_CSV : BATCH_TABLE};
    batch.format = line->format == FORMAT_JSON ? BATCH_JSON : batch.format;
    int status = EXIT_TROUBLE;
    if ((profiles && vehicles) || fail("out of memory")) {
        profiles[0] = line->request.profile;
        for (size_t i = 0; i < line->profiles.count; i++) {
            profiles[batch.profile_count++] = line->profiles.items[i];
        }
        if ((!line->vehicles || split_vehicles(list, vehicles, &batch.vehicle_count)) &&
            reads_input_once(&batch)) {
            status = batch_check(&batch);
        }
    }
    free(list);
    free((void *)profiles);
    free((void *)vehicles);
    return status;
}

/* ---- On a surface ---- */

static int check_on_surface(const struct check_command_line *line) {
    const struct check_settings *check = &line->check;
    const struct grade_limit *limits = check->rules.limits;
    if (is_batch(line) || line->profiles.count > 0 || line->ceiling_path ||
        check->skips[SWEEP_FORWARD] || limits[RULE_GRADE].given || limits[RULE_SAG].given ||
        limits[RULE_CREST].given) {
        note("one vehicle drives a --path, in the order of its points, with --format text or json: "
             "profiles, "
             "--vehicles, --direction backward, --ceiling and rules on grades are for ground along "
             "a line");
        return EXIT_TROUBLE;
    }
    struct route_settings settings = {.path = line->path,
                                      .margin = check->margin,
                                      .max_step = check->max_step,
                                      .as_json = line->format == FORMAT_JSON,
                                      .drawing = &line->drawing,
                                      .on_progress = show_progress};
    return check_route(&line->request, &settings);
}

/* ---- The command line ---- */

static bool is_consistent(struct check_command_line *line) {
    const struct grade_limit *limits = line->check.rules.limits;
    if (line->drawing.path && is_batch(line)) {
        return fail("--plot draws one profile and one vehicle, with --format text or json");
    }
    if (!drawing_settle(&line->drawing)) {
        return false;
    }
    if (line->vehicles && line->request.vehicle.name) {
        return fail("give --vehicle or --vehicles, not both");
    }
    if (!line->ceiling_path && (line->check.headroom.given || line->ceiling_columns)) {
        return fail("--headroom and --ceiling-columns go with a --ceiling, and there is none");
    }
    return !line->transition.given || limits[RULE_SAG].given || limits[RULE_CREST].given ||
           fail("--min-transition goes with --max-sag or --max-crest");
}

static bool parse(struct check_command_line *line, int argc, char **argv) {
    struct check_settings *check = &line->check;
    const struct option_spec options[] = {
        {"path", "FILE",
         "On a --surface, the line that the middle of the front axle follows: GeoJSON, or a table "
         "of east and north",
         option_text, &line->path},
        {"direction", "forward|backward|both",
         "Backward turns the vehicle round, nose towards lower stations (default both)",
         option_direction, check->skips},
        {"margin", "LENGTH", "Room to spare: a smaller gap counts as a scrape (default 0)",
         option_allowance, &check->margin},
        {"ceiling", "FILE", "A soffit or beam: a table of stations and levels, like the profile's",
         option_text, &line->ceiling_path},
        {"ceiling-columns", "S,E", "Its columns, as for --columns", option_text,
         &line->ceiling_columns},
        {"headroom", "LENGTH", "A smaller gap under it counts as a strike (default 0)",
         option_allowance, &check->headroom},
        {"max-grade", "GRADE", "The steepest grade allowed, such as 25% or 1:4", option_grade,
         &check->rules.limits[RULE_GRADE]},
        {"max-sag", "GRADE", "The greatest change of grade allowed in a dip", option_grade,
         &check->rules.limits[RULE_SAG]},
        {"max-crest", "GRADE", "The greatest allowed at a crest", option_grade,
         &check->rules.limits[RULE_CREST]},
        {"min-transition", "LENGTH",
         "Changes of grade that are closer together than this add up (default 0.25)",
         option_allowance, &line->transition},
        {"vehicles", "A,B", "Check each of these, by name or file, on each profile", option_text,
         &line->vehicles},
        {"format", "text|json|csv|table",
         "JSON lists every scrape and wall; csv and table have a row for each profile and vehicle "
         "(default: text for one, and a table for many)",
         option_choice, &line->format},
        {0},
    };
    struct option_spec drawing[DRAWING_OPTION_ROWS];
    drawing_options(&line->drawing, drawing);
    const struct option_group groups[] = {{"Drawing", drawing}, {0}};
    const struct command command = {
        .name = "trundle check",
        .summary = "Finds the least gap under the vehicle and its trailers over a whole drive, to "
                   "within 0.1 mm whatever --step is. Unless --from and --to say otherwise, the "
                   "vehicle starts wholly before a profile and ends wholly past it; on waves it "
                   "covers their whole pattern. Exits 0 if it clears, and 1 if it scrapes, strikes "
                   "the ceiling or is blocked, or the ground breaks a rule on grades.",
        .options = options,
        .groups = groups,
        .operand_name = "PROFILE",
        .operands = &line->profiles,
        .examples =
            "  trundle check --profile driveway --vehicle b85 --plot driveway.pdf\n"
            "  trundle check --profile crossing --vehicle lowboy --output-units ft\n"
            "  trundle check --profile hump --radius 0.3 --wheelbase 2.7 --clearance 140mm "
            "--margin 20mm\n"
            "  trundle check --surface site.tif --path line.geojson --vehicle b85 --plot plan.pdf\n"
            "  trundle check driveway hump --vehicles b85,b99 --max-grade 25% --format csv\n",
    };
    const bool is_parsed = request_parse(&line->request, &command, argc, argv);
    check->max_step = line->request.vehicle.sizes.max_step;
    return is_parsed && is_consistent(line);
}

int check_command(int argc, char **argv) {
    struct check_command_line line = {0};
    if (!parse(&line, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (line.request.surface.name || line.path) {
        return check_on_surface(&line);
    }
    line.request.step.given = false;
    line.request.turns_round = !line.check.skips[SWEEP_BACKWARD];
    line.check.rules.transition =
        line.transition.given ? decimal_to_double(line.transition.metres) : USUAL_TRANSITION;

    struct diagnostics diagnostics = {0};
    struct profile ceiling = {0};
    line.check.ceiling = line.ceiling_path ? &ceiling : NULL;
    int status = EXIT_TROUBLE;
    if (line.ceiling_path && !ceiling_read(line.ceiling_path, line.ceiling_columns,
                                           &line.request.format, &ceiling, &diagnostics)) {
        print_diagnostics(&diagnostics, false);
    } else {
        status = is_batch(&line) ? check_many(&line, &diagnostics) : check_one(&line, &diagnostics);
    }
    profile_free(&ceiling);
    return status;
}
