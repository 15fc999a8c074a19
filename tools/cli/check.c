/* `trundle check`: does the vehicle clear this ground? */
#include "cli/commands.h"

#include <unistd.h>

struct check_command_line {
    struct request request;
    struct operands profiles;
    char **vehicles; /* or NULL */
    int format;      /* an enum trundle_format */
};

/* ---- One check ---- */

static int check_one(struct check_command_line *line) {
    struct request *request = &line->request;
    const enum trundle_format format = (enum trundle_format)line->format;
    request->profile = line->profiles.count ? line->profiles.items[0] : request->profile;
    request->follows_feet = format == TRUNDLE_AS_TEXT;
    /* Warnings stand beside a verdict that is text, so a terminal need not show them twice. */
    program.hides_warnings = format == TRUNDLE_AS_TEXT && isatty(STDOUT_FILENO);
    struct opened opened = {0};
    trundle_report *report = NULL;
    int status = EXIT_TROUBLE;
    if (request_open(&opened, request)) {
        report = trundle_check(&program.context, opened.site, opened.rig, request);
    }
    if (print_outcome(report != NULL) &&
        write_drawing(&(struct subject){.report = report}, &request->drawing) &&
        print_outcome(trundle_report_write(&program.context, report, format, stdout))) {
        status = trundle_report_is_clear(report) ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    trundle_report_free(report);
    request_close(&opened);
    return status;
}

/* ---- Many ---- */

static bool is_batch(const struct check_command_line *line) {
    return line->vehicles || line->profiles.count + (line->request.profile != NULL) > 1 ||
           line->format == TRUNDLE_AS_CSV || line->format == TRUNDLE_AS_TABLE;
}

/* Counts the reads of each that is a pipe, since checks that shared one would each get a part. */
static bool count_reads(GHashTable *pipes, const char *const *names, size_t count, size_t times) {
    for (size_t i = 0; i < count; i++) {
        struct stat file;
        bool is_input = g_strcmp0(names[i], "-") == 0;
        bool is_pipe =
            is_input || (names[i] && stat(names[i], &file) == 0 && S_ISFIFO(file.st_mode));
        if (is_pipe && (times > 1 || !g_hash_table_add(pipes, g_strdup(names[i])))) {
            return fail("%s can serve only one check; save it as a file",
                        is_input ? "standard input" : names[i]);
        }
    }
    return true;
}

static bool reads_pipes_once(const struct request *request, const struct trundle_batch *batch) {
    const char *const shared[] = {request->check.path, request->check.walls, request->surface.poses,
                                  request->check.ceiling_site ? NULL : request->check.ceiling};
    const size_t checks = batch->profile_count * batch->vehicle_count;
    g_autoptr(GHashTable) pipes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return count_reads(pipes, batch->profiles, batch->profile_count, batch->vehicle_count) &&
           count_reads(pipes, batch->vehicles, batch->vehicle_count, batch->profile_count) &&
           count_reads(pipes, shared, COUNT_OF(shared), checks) &&
           count_reads(pipes, request->vehicle.trailers, request->vehicle.trailer_count, checks);
}

static int check_many(struct check_command_line *line) {
    struct request *request = &line->request;
    g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func(g_free);
    if (request->profile || line->profiles.count == 0) {
        g_ptr_array_add(profiles, g_strdup(request->profile));
    }
    for (size_t i = 0; i < line->profiles.count; i++) {
        g_ptr_array_add(profiles, g_strdup(line->profiles.items[i]));
    }
    struct trundle_batch batch = {
        .profiles = (const char *const *)profiles->pdata,
        .vehicles = line->vehicles ? (const char *const *)line->vehicles : &request->vehicle.name,
        .profile_count = profiles->len,
        .vehicle_count = line->vehicles ? g_strv_length(line->vehicles) : 1};
    enum trundle_format format =
        line->format == TRUNDLE_AS_TEXT ? TRUNDLE_AS_TABLE : (enum trundle_format)line->format;
    struct site ceiling = {.source.size = 0};
    trundle_site *site = trundle_site_open(&program.context, request);
    bool ran =
        print_outcome(site && request_keep_ceiling(request, &ceiling, &program.context)) &&
        reads_pipes_once(request, &batch) &&
        print_outcome(trundle_check_batch(&program.context, site, request, &batch, format, stdout));
    source_close(&ceiling.source);
    trundle_site_free(site);
    if (ran && batch.error_count > 0 && format != TRUNDLE_AS_TABLE) {
        note("%zu of the %zu checks could not be made; their rows say why", batch.error_count,
             batch.profile_count * batch.vehicle_count);
    }
    if (!ran || batch.error_count > 0) {
        return EXIT_TROUBLE;
    }
    return batch.failure_count > 0 ? EXIT_CHECK_FAILED : EXIT_DONE;
}

/* ---- The command line ---- */

static bool option_vehicles(const struct option_spec *option, const char *text) {
    char ***names = option->target;
    g_strfreev(*names);
    *names = g_strsplit(*text ? text : ",", ",", 0);
    for (char **name = *names; *name; name++) {
        if (!*g_strstrip(*name)) {
            return fail("--vehicles: expected names with commas between, such as b85,b99");
        }
    }
    return true;
}

static bool is_consistent(const struct check_command_line *line) {
    const struct request *request = &line->request;
    if (request->drawing.path && is_batch(line)) {
        return fail("--plot draws one profile and one vehicle, with --format text or json");
    }
    if (line->vehicles && request->vehicle.name) {
        return fail("give --vehicle or --vehicles, not both");
    }
    if (line->profiles.count > 0 && request_has_surface(request)) {
        return fail("unexpected '%s': a bare name is a profile, which is ground along a line",
                    line->profiles.items[0]);
    }
    return print_outcome(drawing_agrees(request, &program.context));
}

int check_command(int argc, char **argv) {
    struct check_command_line line = {0};
    const struct option_spec options[] = {
        {"vehicles", "A,B", "Check each of these, by name or file, on each ground", option_vehicles,
         (void *)&line.vehicles},
        {"format", "text|json|csv|table",
         "JSON lists every scrape and step; csv and table have a row for each ground and vehicle "
         "(default: text for one, and a table for many)",
         option_choice, &line.format},
        {0},
    };
    const struct command command = {
        .name = "trundle check",
        .summary = "Finds the least gap under the vehicle and its trailers over a whole drive, "
                   "with nothing sampled. Along a line, the vehicle starts wholly before a profile "
                   "and ends wholly past it, unless --from and --to say otherwise; on waves it "
                   "covers their whole pattern. On a surface it follows a --path, or drives "
                   "through --poses. Exits 0 if it clears, and 1 if it scrapes, strikes or is "
                   "blocked, or the ground breaks a rule on grades.",
        .options = options,
        .purposes = TRUNDLE_FOR_CHECK | TRUNDLE_FOR_DRAWING,
        .operand_name = "PROFILE",
        .operands = &line.profiles,
        .examples =
            "  trundle check --profile driveway --vehicle b85 --plot driveway.pdf\n"
            "  trundle check --profile crossing --vehicle lowboy --output-units ft\n"
            "  trundle check --profile hump --radius 0.3 --wheelbase 2.7 --clearance 140mm "
            "--margin 20mm\n"
            "  trundle check --surface site.tif --path line.geojson --vehicle b85 --plot plan.pdf\n"
            "  trundle check driveway hump --vehicles b85,b99 --max-grade 25% --format csv\n",
    };
    int status = EXIT_TROUBLE;
    program.doing = "checking";
    if (request_parse(&line.request, &command, argc, argv) && is_consistent(&line)) {
        status = is_batch(&line) ? check_many(&line) : check_one(&line);
    }
    g_strfreev(line.vehicles);
    return status;
}
