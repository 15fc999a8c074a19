/* `trundle place`: a row for each position. */
#include "cli/commands.h"

#include <unistd.h>

/* On waves, spin is measured all the way from 0 before the first row. */
static const char *progress_label(const struct request *request) {
    const double far = 100; /* m */
    double first = decimal_to_double(request->at.given ? request->at.metres : request->from.metres);
    bool is_on_waves = request->wave_count > 0 || !request_has_ground(request);
    bool is_slow = is_on_waves && !request->no_spin && fabs(first) > far;
    return is_slow ? "measuring spin (--no-spin skips it)" : "placing";
}

static bool write_rows(struct opened *opened, const struct request *request, bool as_json,
                       const char *path) {
    trundle_placer *placer =
        trundle_placer_open(&program.context, opened->site, opened->rig, request);
    struct output output = {0};
    bool written = print_outcome(placer != NULL) && output_open(&output, path);
    if (written) {
        /* On a terminal, the rows themselves show progress. */
        program.doing = isatty(fileno(output.stream)) ? NULL : progress_label(request);
        enum trundle_format format = as_json ? TRUNDLE_AS_JSON : TRUNDLE_AS_CSV;
        written =
            print_outcome(trundle_placer_write(&program.context, placer, format, output.stream)) &&
            output_commit(&output);
    }
    output_abandon(&output);
    trundle_placer_free(placer);
    return written;
}

int place_command(int argc, char **argv) {
    int as_json = 0;
    const char *path = NULL;
    const struct option_spec options[] = {
        {"format", "csv|json", "JSON adds the four wheel centres in 3D (default csv)",
         option_choice, &as_json},
        {"out", "FILE", "Write here, not to standard output", option_text, &path},
        {0},
    };
    const struct command command = {
        .name = "trundle place",
        .summary = "Prints where the wheels rest, the pitch, the spin and the clearance, for each "
                   "position of the rear wheel. Positions are 0.1 m apart unless --step is given.",
        .options = options,
        .purposes = TRUNDLE_FOR_PLACE,
        .examples = "  trundle place --wave 0.5 --by contact --at 0.7854\n"
                    "  trundle place --profile driveway --vehicle b85 --step 250mm\n"
                    "  trundle place --profile hump --by distance --format json\n"
                    "  trundle place --profile driveway --vehicle b85 --trailer caravan\n"
                    "  trundle place --surface yard --vehicle rover --at 10,4 --heading 30deg\n",
    };
    struct request request = {0};
    struct opened opened = {0};
    bool done = request_parse(&request, &command, argc, argv) && request_open(&opened, &request) &&
                write_rows(&opened, &request, as_json, path);
    request_close(&opened);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
