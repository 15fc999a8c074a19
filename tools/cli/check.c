/* `trundle check`: does the vehicle clear this ground? */
#include "cli/check.h"

#include "cli/commands.h"
#include "lib/options/output.h"
#include "lib/options/progress.h"

enum { FORMAT_TEXT, FORMAT_JSON };
enum { BOTH_DIRECTIONS = SWEEP_DIRECTIONS };

struct settings {
    int format, direction;
    struct given_length margin, max_step;
    const char *plot_path;
    enum plot_format plot_format;
};

static bool is_in_range(const char *option, struct given_length length) {
    double metres = decimal_to_double(length.metres);
    return (metres >= 0 && metres <= 1000) || fail("--%s must be from 0 to 1000 m", option);
}

static bool check_settings(struct settings *settings) {
    if (settings->plot_path && !plot_format_of(settings->plot_path, &settings->plot_format)) {
        return fail("--plot: '%s' must end in .svg, .png or .pdf", settings->plot_path);
    }
    return is_in_range("margin", settings->margin) && is_in_range("max-step", settings->max_step);
}

/* The rear centre's x at a position that the user gave. */
static bool locate(const struct job *job, struct decimal position, double *x) {
    trundle_q48 local = job_local_position(job, position);
    trundle_pose pose;
    trundle_status status = job_place(job, NULL, local, NULL, &pose);
    if (status != TRUNDLE_OK) {
        return job_refuse_position(job, local, status);
    }
    *x = sweep_metres(pose.rear.centre.x);
    return true;
}

static bool choose_ends(const struct job *job, struct sweep_request *drive) {
    const struct request *request = &job->request;
    struct given_length from = request->at.given ? request->at : request->from;
    struct given_length to = request->at.given ? request->at : request->to;
    double length = drive->to - drive->from;
    if ((from.given && !locate(job, from.metres, &drive->from)) ||
        (to.given && !locate(job, to.metres, &drive->to))) {
        return false;
    }
    /* Waves go on, so one end alone has a wavelength beside it. */
    if (!job_has_profile(job) && !to.given) {
        drive->to = drive->from + length;
    } else if (!job_has_profile(job) && !from.given) {
        drive->from = drive->to - length;
    }
    return true;
}

static void show_progress(double share) {
    progress_show("checking", (uint64_t)(1000 * share), 1000);
}

static bool find(const struct settings *settings, struct findings *findings) {
    const struct job *job = findings->job;
    if (job->scene->vehicle.underside_count == 0) {
        return fail("the vehicle has no underside to check: give --clearance, or a --vehicle that "
                    "has one, such as b85");
    }
    struct sweep_request *drive = &findings->request;
    *drive = sweep_whole_drive(job->scene);
    drive->drives[SWEEP_FORWARD] = settings->direction != SWEEP_BACKWARD;
    drive->drives[SWEEP_BACKWARD] = settings->direction != SWEEP_FORWARD;
    drive->margin = sweep_metres(decimal_to_q16(settings->margin.metres));
    if (settings->max_step.given) {
        drive->max_step = sweep_metres(decimal_to_q16(settings->max_step.metres));
    }
    drive->wants_lift = true;
    drive->on_progress = show_progress;
    if (!choose_ends(job, drive)) {
        return false;
    }
    const char *problem = sweep_run(drive, &findings->result);
    progress_end();
    return !problem || fail("%s", problem);
}

static int check(const struct settings *settings, const struct job *job) {
    struct findings findings = {.job = job};
    struct output plot = {0};
    int status = EXIT_TROUBLE;
    if ((!settings->plot_path || output_open(&plot, settings->plot_path)) &&
        find(settings, &findings) &&
        (!settings->plot_path ||
         (check_draw(&findings, settings->plot_format, plot.stream) && output_commit(&plot)))) {
        (settings->format == FORMAT_JSON ? check_print_json : check_print_text)(&findings);
        status = findings.result.verdict == SWEEP_CLEAR ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    output_abandon(&plot);
    sweep_free(&findings.result);
    return status;
}

int check_command(int argc, char **argv) {
    struct settings settings = {.direction = BOTH_DIRECTIONS};
    const struct option_spec options[] = {
        {"direction", "forward|backward|both",
         "Backward turns the vehicle round, nose towards lower stations (default both)",
         option_choice, &settings.direction},
        {"margin", "LENGTH", "Room to spare: a smaller gap counts as a scrape (default 0)",
         option_length, &settings.margin},
        {"max-step", "LENGTH",
         "The tallest face steeper than 80 degrees that a wheel can climb (default: the radius, or "
         "the clearance when that is 0)",
         option_length, &settings.max_step},
        {"format", "text|json", "JSON lists every scrape and wall (default text)", option_choice,
         &settings.format},
        {"plot", "FILE", "Draw the result as .svg, .png or .pdf", option_text, &settings.plot_path},
        {0},
    };
    const struct command command = {
        .name = "trundle check",
        .summary = "Finds the least gap under the vehicle over a whole drive, to within 0.1 mm "
                   "whatever --step is. Unless --from and --to say otherwise, the vehicle starts "
                   "wholly before a profile and ends wholly past it; on waves it covers the "
                   "longest wavelength. Exits 0 if it clears, and 1 if it scrapes or is blocked.",
        .options = options,
        .examples = "  trundle check --profile driveway --vehicle b85 --plot driveway.pdf\n"
                    "  trundle check --profile crossing --vehicle lowboy --output-units ft\n"
                    "  trundle check --profile hump --radius 0.3 --wheelbase 2.7 --clearance 140mm "
                    "--margin 20mm\n",
    };
    struct request request = {0};
    struct job job;
    if (!request_parse(&request, &command, argc, argv) || !check_settings(&settings)) {
        return EXIT_TROUBLE;
    }
    request.step.given = false;
    if (!job_load(&job, &request)) {
        return EXIT_TROUBLE;
    }
    int status = check(&settings, &job);
    job_free(&job);
    return status;
}
