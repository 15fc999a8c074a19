/* `trundle route`: find a way from one pose to another, and prove it. */
#include "cli/commands.h"

/* Nothing is written unless there is a route. The words go wherever its poses do not. */
static int tell(const trundle_route *route, const struct request *request, struct output *output) {
    const trundle_report *report = trundle_route_report(route);
    FILE *words = output->stream == stdout ? stderr : stdout;
    if (!report) {
        fprintf(words, "%s\n", trundle_route_summary(route));
        return EXIT_CHECK_FAILED;
    }
    if (!write_drawing(&(struct subject){.report = report}, &request->drawing)) {
        return EXIT_TROUBLE;
    }
    fputs(trundle_route_table(route), output->stream);
    if (!output_commit(output)) {
        return EXIT_TROUBLE;
    }
    fprintf(words, "%s\n", trundle_route_summary(route));
    bool told = trundle_report_write(&program.context, report, TRUNDLE_AS_TEXT, words);
    return print_outcome(told) ? EXIT_DONE : EXIT_TROUBLE;
}

int route_command(int argc, char **argv) {
    const char *path = NULL;
    const struct option_spec options[] = {
        {"out", "FILE", "Where to write the poses, as CSV (default: standard output)", option_text,
         &path},
        {0},
    };
    const struct command command = {
        .name = "trundle route",
        .summary = "Plans a short, smooth manoeuvre that keeps every margin and limit, and writes "
                   "it once the full check has passed it. Exits 1, with the reason, if it finds "
                   "none.",
        .options = options,
        .purposes = TRUNDLE_FOR_ROUTE | TRUNDLE_FOR_DRAWING,
        .examples = "  trundle route --surface yard --vehicle leo --from 2,2,0 --to 17,17 "
                    "--out yard.csv\n"
                    "  trundle route --surface crossover --vehicle b85 --from 15,2,90deg "
                    "--to 15,20,90deg --plot drive.png\n",
    };
    struct request request = {.follows_feet = true};
    if (!request_parse(&request, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    struct opened opened = {0};
    program.doing = "searching";
    struct output output = {0};
    trundle_route *route = NULL;
    if (print_outcome(drawing_agrees(&request, &program.context)) &&
        request_open(&opened, &request) && output_open(&output, path)) {
        route = trundle_route_plan(&program.context, opened.site, opened.rig, &request);
    }
    int status = print_outcome(route != NULL) ? tell(route, &request, &output) : EXIT_TROUBLE;
    output_abandon(&output);
    trundle_route_free(route);
    request_close(&opened);
    return status;
}
