/* trundle-compare asks one of three things, and each fills in the same results.
 *
 *     study.c       how far is the core, or a port's file, from exact? It has two judges,
 *                   line/ and surface/, and logbook.c reads the file
 *     lab/          which number format is enough for the plain port?
 *     primitives/   how exact is each arithmetic routine? */
#include "compare/lab/lab.h"
#include "compare/line/line.h"
#include "compare/primitives/primitives.h"
#include "options/output.h"

#include <stdlib.h>

enum { DEFAULT_POSITIONS = 2000, MOST_SAMPLES = 1000000 };

static bool is_dash(const char *path) {
    return g_strcmp0(path, "-") == 0;
}

/* In LSB, which a bare number counts. */
static bool option_error(const struct option_spec *option, const char *text) {
    char *unit = NULL;
    double value = g_ascii_strtod(text, &unit);
    struct decimal metres;
    bool has_number = unit > text;
    unit += *unit == ' ';
    if (has_number && is_one_of(unit, "um \u00b5m \u03bcm")) {
        value /= MICROMETRES_PER_LSB;
    } else if (!has_number || (*unit && !is_one_of(unit, "lsb"))) {
        bool is_bare = number_parse(text, &metres);
        value = is_bare || length_parse(text, &metres)
                    ? decimal_to_double(metres) / (is_bare ? 1 : LSB)
                    : NAN;
    }
    *(double *)option->target = value;
    return (isfinite(value) ||
            option_refuse(option, text, "a length such as 1mm or 20um, or a number of LSB")) &&
           (value >= 0 || fail("--max-error cannot be negative"));
}

static bool parse(struct compare_choices *choices, struct request *request, int argc, char **argv) {
    const struct option_spec options[] = {
        {"max-error", "ERROR",
         "Exit 1 if the solver, the file or a format is worse. It is a length such as 1mm, or a "
         "number of LSB",
         option_error, &choices->max_error},
        {"against", "FILE",
         "Judge these poses instead, in the columns of trundle place; - is standard input. Each "
         "position that is given must have its row",
         option_text, &choices->against},
        {"numbers", "LIST",
         "Run the plain port in each format: qM.N, half, float or double. auto finds the narrowest "
         "that meets --max-error",
         option_text, &choices->numbers},
        {"table", "LIST", "Entries in a turn of the plain port's sine table (default 1024)",
         option_text, &choices->tables},
        {"rounding", "nearest|down",
         "Of the plain port's products and quotients in qM.N (default nearest)", option_choice,
         &choices->rounding},
        {"format", "table|csv|json", "CSV and JSON have a row for each method (default table)",
         option_choice, &choices->format},
        {"report", "FILE", "Also write a self-contained HTML page, with charts", option_text,
         &choices->report},
        {"samples", "N", "On a surface, how many seeded poses to judge (default 1000)",
         option_count, &choices->samples},
        {"primitives", NULL, "Measure the arithmetic routines instead, or with --against, your own",
         option_flag, &choices->primitives},
        {"exhaustive", NULL, "With --primitives, try every input of sine, cosine and square root",
         option_flag, &choices->exhaustive},
        {0},
    };
    const struct command command = {
        .name = "trundle-compare",
        .summary =
            "Measures the Q16.16 solvers, their peers in float, a plain port in any number "
            "format, or your own port, against the exact pose. One LSB is 1/65536 m. Without "
            "--step it takes 2000 positions or more, but with --against those of trundle place.",
        .options = options,
        .examples =
            "  trundle-compare --profile driveway --report accuracy.html\n"
            "  trundle-compare --numbers q8.8,q16.16,half,double --table 64,1024\n"
            "  trundle-compare --profile hump --numbers auto --max-error 1mm\n"
            "  trundle-compare --profile hump --step 0.1 --against serial.log --max-error 1mm\n"
            "  trundle-compare --surface yard --vehicle rover\n"
            "  trundle-compare --primitives --against sines.csv --max-error 2\n",
    };
    return request_parse(request, &command, argc, argv);
}

static bool choices_agree(const struct compare_choices *choices, const struct request *request) {
    const struct surface_request *surface = &request->surface;
    bool has_poses = request->at.given || surface->poses;
    const struct {
        bool is_broken;
        const char *text;
    } rules[] = {
        {choices->exhaustive && (!choices->primitives || choices->against),
         "--exhaustive needs --primitives, with no --against"},
        {choices->primitives && (choices->report || choices->numbers),
         "--primitives takes no --report or --numbers"},
        {choices->primitives && !choices->against && !isnan(choices->max_error),
         "the library's routines have their own bounds; --primitives takes --max-error with "
         "--against"},
        {!choices->numbers && (choices->tables || choices->rounding >= 0),
         "--table and --rounding go with --numbers"},
        {choices->numbers && choices->against,
         "--numbers runs the plain port, and --against judges yours: give one"},
        {choices->numbers && surface->name,
         "the plain port works along a line, so --numbers takes no --surface"},
        {choices->samples && !surface->name,
         "--samples goes with a --surface; along a line, --step sets the positions"},
        {choices->samples && (has_poses || choices->against),
         "--samples chooses the poses, as --at, --poses and --against do: give one"},
        {choices->samples > MOST_SAMPLES, "--samples is at most 1000000"},
        {surface->name && !has_poses &&
             (surface->heading.given || (surface->steer.given && !choices->against)),
         "seeded poses take any heading and steer: give --at or --poses to set them"},
        {is_dash(choices->against) &&
             (is_dash(request->profile) || is_dash(surface->name) || is_dash(surface->poses)),
         "--against and another file cannot both read standard input"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_broken) {
            return fail("%s", rules[i].text);
        }
    }
    return true;
}

static bool compare_job(const struct job *job, struct results *results) {
    static const char *const meanings[] = {
        [BY_CENTRE] = "centre", [BY_CONTACT] = "contact", [BY_DISTANCE] = "distance"};
    const struct compare_choices *choices = results->choices;
    const struct vehicle_sizes *sizes = &job->rig->vehicle.sizes;
    bool is_line = !request_has_surface(&job->request);
    bool is_plain = is_line && !job_has_linkage(job);
    const char *unit = job->unit->name;
    g_string_printf(results->title, "%s on %s", choices->numbers ? "Number formats" : "Accuracy",
                    job->ground_name);
    results_fact(results, "Ground", "%s", job->ground_name);
    results_fact(results, "Vehicle", "%s, radius %g %s, wheelbase %g %s%s%s", job->vehicle_name,
                 job_length_shown(job, decimal_to_double(sizes->radius.metres)), unit,
                 job_length_shown(job, decimal_to_double(sizes->wheelbase.metres)), unit,
                 is_line ? "; positions are by " : "", is_line ? meanings[job->request.by] : "");
    if (is_line && (job->origin_x != 0 || job->origin_y != 0)) {
        results_fact(
            results, "Origin",
            "station %s %s, level %s %s; every method counts from there, and a port must too",
            job_x_text(job, 0).text, unit, job_y_text(job, 0).text, unit);
    }
    if (choices->numbers) {
        return ((is_plain && job->rig->trailer_count == 0) ||
                fail("the plain port cannot model trailers, bogies or tandems")) &&
               lab_run(job, results);
    }
    return study_run(is_line ? &line_judge : &surface_judge, job, results) &&
           (!is_plain || !choices->report || choices->against || lab_chart(job, results));
}

static bool compare(const struct request *request, struct results *results) {
    const char *report = results->choices->report;
    if (results->choices->primitives) {
        return primitives_run(results) && results_print(results);
    }
    struct job job;
    struct output page = {0};
    bool done = job_open(&job, request) && (!report || output_open(&page, report)) &&
                compare_job(&job, results) &&
                (!report || (results_write_page(results, page.stream) && output_commit(&page))) &&
                (is_dash(report) || results_print(results));
    output_abandon(&page);
    job_free(&job);
    return done;
}

int main(int argc, char **argv) {
    struct compare_choices choices = {.max_error = NAN, .rounding = -1};
    struct request request = {.keep_unrounded_points = true, .limits_repeats = true};
    if (!parse(&choices, &request, argc, argv) || !choices_agree(&choices, &request)) {
        return EXIT_TROUBLE;
    }
    request.default_count = choices.against ? 0 : DEFAULT_POSITIONS;
    struct results results;
    results_open(&results, &choices);
    bool done = compare(&request, &results);
    int status = finish(!done                       ? EXIT_TROUBLE
                        : results.failures->len > 0 ? EXIT_CHECK_FAILED
                                                    : EXIT_DONE);
    for (guint i = 0; done && i < results.failures->len; i++) {
        note("%s", (char *)results.failures->pdata[i]);
    }
    results_close(&results);
    return status;
}
