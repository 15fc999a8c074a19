/* `trundle check`: does the vehicle clear this ground? */
#include "cli/check/json.h"
#include "cli/check/text.h"
#include "cli/check_draw.h"
#include "cli/commands.h"
#include "lib/options/output.h"
#include "lib/options/progress.h"

enum { FORMAT_TEXT, FORMAT_JSON };
enum { BOTH_DIRECTIONS = SWEEP_DIRECTIONS };

struct command_settings {
    int format, direction;
    struct check_settings check;
    const char *plot_path;
    enum plot_format plot_format;
};

static bool is_in_range(const char *option, struct given_length length) {
    double metres = decimal_to_double(length.metres);
    return (metres >= 0 && metres <= 1000) || fail("--%s must be from 0 to 1000 m", option);
}

static bool settle(struct command_settings *settings) {
    if (settings->plot_path && !plot_format_of(settings->plot_path, &settings->plot_format)) {
        return fail("--plot: '%s' must end in .svg, .png or .pdf", settings->plot_path);
    }
    settings->check.skips[SWEEP_FORWARD] = settings->direction == SWEEP_BACKWARD;
    settings->check.skips[SWEEP_BACKWARD] = settings->direction == SWEEP_FORWARD;
    return is_in_range("margin", settings->check.margin) &&
           is_in_range("max-step", settings->check.max_step);
}

static void show_progress(double share) {
    progress_show("checking", (uint64_t)(1000 * share), 1000);
}

static bool draw(const struct command_settings *settings, const struct check_result *result) {
    struct output plot = {0};
    bool drawn = output_open(&plot, settings->plot_path) &&
                 check_draw(result, settings->plot_format, plot.stream) && output_commit(&plot);
    output_abandon(&plot);
    return drawn;
}

static bool print(const struct command_settings *settings, const struct check_result *result) {
    if (settings->format == FORMAT_JSON) {
        return print_json(check_json(result));
    }
    check_print_text(result);
    return true;
}

static int check(const struct command_settings *settings, const struct job *job) {
    struct check_result result;
    bool ran = check_run(job, &settings->check, &result);
    progress_end();
    if (!ran) {
        return EXIT_TROUBLE;
    }
    int status = EXIT_TROUBLE;
    if ((!settings->plot_path || draw(settings, &result)) && print(settings, &result)) {
        status = result.verdict == VERDICT_CLEAR ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    check_free(&result);
    return status;
}

int check_command(int argc, char **argv) {
    struct command_settings settings = {.direction = BOTH_DIRECTIONS,
                                        .check.on_progress = show_progress};
    const struct option_spec options[] = {
        {"direction", "forward|backward|both",
         "Backward turns the vehicle round, nose towards lower stations (default both)",
         option_choice, &settings.direction},
        {"margin", "LENGTH", "Room to spare: a smaller gap counts as a scrape (default 0)",
         option_length, &settings.check.margin},
        {"max-step", "LENGTH",
         "The tallest face steeper than 80 degrees that a wheel can climb (default: the radius, or "
         "the clearance when that is 0)",
         option_length, &settings.check.max_step},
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
    if (!request_parse(&request, &command, argc, argv) || !settle(&settings)) {
        return EXIT_TROUBLE;
    }
    request.step.given = false;
    if (!job_open(&job, &request)) {
        return EXIT_TROUBLE;
    }
    int status = check(&settings, &job);
    job_free(&job);
    return status;
}
