/* What --numbers is asked, and its answer. */
#include "compare/lab/lab.h"

#include "compare/line/line.h"

enum { MOST_ROWS = 1000 };

/* ---- Results ---- */

/* Each is for g_free. */
static char *overflow_text(const struct lab *lab, const struct port_run *run) {
    const struct job *job = lab->job;
    double x = run->overflow.overflow_x;
    struct number_text at = isnan(x) ? position_text(job, run->overflow_at.position)
                                     : job_x_text(job, llround(x * Q16_ONE));
    return run->overflows
               ? g_strdup_printf("%s at %s %s", run->overflow.overflow, at.text, job->unit->name)
               : g_strdup("");
}

static char *port_text(const struct lab *lab, const struct port_run *run) {
    return job_has_profile(lab->job)
               ? g_strdup(run->format.name)
               : g_strdup_printf("%s with a table of %u", run->format.name, run->table);
}

static char *outcome_text(const struct lab *lab, const struct port_run *run) {
    g_autofree char *port = port_text(lab, run);
    g_autofree char *overflow = overflow_text(lab, run);
    if (run->overflows) {
        return g_strdup_printf("%s overflows, first in %s", port, overflow);
    }
    return will_do(lab, run)
               ? g_strdup_printf("%s is within %s of exact", port, length_text(run->worst).text)
               : g_strdup_printf("%s is %s out at %s %s", port, length_text(run->worst).text,
                                 position_text(lab->job, run->worst_at.position).text,
                                 lab->job->unit->name);
}

static void add_record(const struct lab *lab, const struct port_run *run, unsigned readers) {
    static const char *const names[] = {"inputs_um", "table_um",     "derivative_um",
                                        "root_um",   "bisection_um", "method_um"};
    struct record *record = record_new(lab->results->records, readers, NULL);
    g_autofree char *overflow = overflow_text(lab, run);
    double parts[SOURCE_COUNT + 1];
    split_error(lab, run, parts);
    record_words(record, "number", run->format.name);
    record_number(record, "table", "%u", run->table);
    record_figure(record, "max_error_um", 6, run->worst * MICROMETRES_PER_LSB);
    record_figure(record, "max_error_lsb", 6, run->worst);
    record_number(record, "overflows", "%zu", run->overflows);
    record_words(record, "first_overflow", overflow);
    record_number(record, "worst_at", "%s", position_text(lab->job, run->worst_at.position).text);
    record_figure(record, "mean_error_um", 6, run->mean * MICROMETRES_PER_LSB);
    record_number(record, "bits", "%d", run->format.bits);
    record_words(record, "rounding", run->format.rounds_down ? "down" : "nearest");
    record_number(record, "poses", "%zu", lab->all.count);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        record_figure(record, names[i], 6, parts[i] * MICROMETRES_PER_LSB);
    }
}

static void present(const struct lab *lab, const struct port_run *subject) {
    struct results *results = lab->results;
    results_fact(results, "Positions", "%zu%s", lab->all.count,
                 lab->looks_between ? ", and those between if an error is over half the limit"
                                    : "");
    results_fact(results, "Exact", "for the inputs as given; one LSB is 15.26 micrometres (um)");
    results_table(results, "The plain port", results->records,
                  "number:|table:table|max_error_um:worst um|max_error_lsb:worst "
                  "LSB|worst_at:worst at|overflows:overflows|first_overflow:first overflow",
                  job_has_profile(lab->job)
                      ? "A profile needs no sine, so the table changes nothing."
                      : "Overflows counts the positions at which something did not fit.");
    results_table(
        results, "Its error by source, in micrometres", results->records,
        "number:|table:table|inputs_um:inputs|table_um:the "
        "table|derivative_um:derivative|root_um:root|bisection_um:bisection|method_um:the method",
        "Each is the worst with that source alone in the format, so they need not add up.\n"
        "The method's own is what is left with none, and no format removes it.");
    if (results->choices->report) {
        lab_add_charts(lab, subject);
    }
}

static gint in_rising_order(gconstpointer a, gconstpointer b) {
    return (gint) * (const uint32_t *)a - (gint) * (const uint32_t *)b;
}

static void propose(const struct lab *lab, GArray *tables) {
    struct port_run run;
    g_array_sort(tables, in_rising_order);
    bool is_found = find_format(lab, tables, &run);
    if (!is_found) {
        run = run_port(lab, double_format, g_array_index(tables, uint32_t, tables->len - 1),
                       lab->all, NULL);
    }
    g_autofree char *outcome = outcome_text(lab, &run);
    if (is_found) {
        g_string_printf(lab->results->verdict, "%d bits are enough for %s, in an int%d_t: %s.",
                        run.format.bits, length_text(lab->limit).text,
                        run.format.bits <= 16 ? 16 : 32, outcome);
    } else {
        g_autofree char *why =
            g_strdup_printf("format of up to 32 bits keeps the plain port within %s; %s%s",
                            length_text(lab->limit).text, outcome,
                            run.worst > lab->limit ? ", so no more bits would help" : "");
        results_fail(lab->results, "no %s", why);
        g_string_printf(lab->results->verdict, "No %s.", why);
    }
    add_record(lab, &run, is_found ? FOR_ALL : FOR_PEOPLE);
    present(lab, &run);
}

/* With a limit, the narrowest that will do; otherwise, or failing that, the most exact that fits.
 */
static bool is_better(const struct lab *lab, const struct port_run *a, const struct port_run *b) {
    if (will_do(lab, a) != will_do(lab, b) || !a->overflows != !b->overflows) {
        return will_do(lab, a) || (!a->overflows && !will_do(lab, b));
    }
    if (!will_do(lab, a) || isnan(lab->limit)) {
        return a->worst < b->worst;
    }
    return a->format.bits != b->format.bits ? a->format.bits < b->format.bits : a->table < b->table;
}

static void try_formats(const struct lab *lab, const GArray *formats, const GArray *tables) {
    struct port_run best = {.table = 0};
    guint count = formats->len * tables->len;
    for (guint i = 0; i < count; i++) {
        struct port_run run =
            run_closely(lab, g_array_index(formats, struct number_format, i / tables->len),
                        g_array_index(tables, uint32_t, i % tables->len));
        add_record(lab, &run, FOR_ALL);
        best = i == 0 || is_better(lab, &run, &best) ? run : best;
        if (!isnan(lab->limit) && !will_do(lab, &run)) {
            g_autofree char *outcome = outcome_text(lab, &run);
            results_fail(lab->results, "over the limit of %s: %s", length_text(lab->limit).text,
                         outcome);
        }
    }
    g_autofree char *outcome = outcome_text(lab, &best);
    GString *verdict = lab->results->verdict;
    guint failures = lab->results->failures->len;
    if (isnan(lab->limit)) {
        g_string_printf(verdict, "The plain port%s: %s", count > 1 ? " at its best" : "", outcome);
    } else {
        const char *const openings[2][2] = {
            {"It does not meet", "It meets"},
            {"None of these meets", "The narrowest of these that meets"}};
        g_string_printf(verdict, "%s %s: %s", openings[count > 1][will_do(lab, &best)],
                        length_text(lab->limit).text, outcome);
    }
    if (failures > 0 && failures < count) {
        g_string_append_printf(verdict, ", but %u of the %u fail%s", failures, count,
                               failures == 1 ? "s" : "");
    }
    g_string_append(verdict, ".");
    present(lab, &best);
}

/* ---- What is asked ---- */

static bool parse_lists(const struct compare_choices *choices, bool is_auto, GArray *formats,
                        GArray *tables) {
    g_auto(GStrv) names = g_strsplit(choices->numbers, ",", MOST_ROWS);
    g_auto(GStrv) sizes = g_strsplit(choices->tables ? choices->tables : "", ",", MOST_ROWS);
    for (char **name = names; *name && !is_auto; name++) {
        struct number_format format;
        if (!format_parse(g_strstrip(*name), choices->rounding == 1, &format)) {
            return false;
        }
        g_array_append_val(formats, format);
    }
    for (char **size = sizes; *size; size++) {
        guint64 entries = 0;
        if (!g_ascii_string_to_unsigned(g_strstrip(*size), 10, LEAST_TABLE, MOST_TABLE, &entries,
                                        NULL)) {
            return fail("--table: expected from %d to %d entries, not '%.40s'", LEAST_TABLE,
                        MOST_TABLE, *size);
        }
        g_array_append_vals(tables, &(uint32_t){(uint32_t)entries}, 1);
    }
    for (uint32_t size = LEAST_TABLE; size <= MOST_TABLE && !choices->tables; size *= 2) {
        if (is_auto || size == USUAL_TABLE) {
            g_array_append_val(tables, size);
        }
    }
    return formats->len * tables->len <= MOST_ROWS ||
           fail("--numbers and --table make more than %d rows", MOST_ROWS);
}

bool lab_run(const struct job *job, struct results *results) {
    const struct compare_choices *choices = results->choices;
    bool is_auto = g_ascii_strcasecmp(choices->numbers, "auto") == 0;
    g_autoptr(GArray) formats = g_array_new(false, false, sizeof(struct number_format));
    g_autoptr(GArray) tables = g_array_new(false, false, sizeof(uint32_t));
    if (is_auto && isnan(choices->max_error)) {
        return fail("--numbers auto needs a --max-error to meet, such as 1mm");
    }
    if (!parse_lists(choices, is_auto, formats, tables)) {
        return false;
    }
    struct lab lab;
    bool done = lab_open(&lab, job, results) &&
                (lab.all.count > 0 || fail("none of these positions has a pose"));
    if (done && is_auto) {
        propose(&lab, tables);
    } else if (done) {
        try_formats(&lab, formats, tables);
    }
    lab_close(&lab);
    return done;
}
