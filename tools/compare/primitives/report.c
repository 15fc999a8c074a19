#include "report.h"

#include <inttypes.h>

const char *operands_text(const struct routine *subject, struct routine_input in,
                          char text[OPERANDS_TEXT_SIZE]) {
    if (subject->arity == 1) {
        snprintf(text, OPERANDS_TEXT_SIZE, "%" PRId32, in.a);
    } else {
        snprintf(text, OPERANDS_TEXT_SIZE, "%" PRId32 ", %" PRId32, in.a, in.b);
    }
    return text;
}

static double mean_error(const struct routine_tally *sum) {
    return sum->total_error / (double)sum->inputs;
}

static bool peer_is_installed(void) {
    return peer_of(&arithmetic_routines[0]) != NULL;
}

/* ---- For people ---- */

static void table_head(FILE *out) {
    fprintf(out, "Errors in LSB (1/65536).%s\n\n",
            peer_is_installed() ? " The last two columns are libfixmath's worst, in a sample."
                                : " Build with libfixmath-dev installed to compare with it.");
    fprintf(out, "%-15s %10s %6s %7s %7s %-4s  %-24s", "routine", "inputs", "bound", "worst",
            "mean", "", "worst at (raw)");
    if (peer_is_installed()) {
        fprintf(out, " %9s %9s", "within 16", "anywhere");
    }
    fputc('\n', out);
}

static void table_row(FILE *out, const struct finding *found) {
    const struct routine_tally *ours = &found->ours;
    char text[OPERANDS_TEXT_SIZE];
    fprintf(out, "%-15s %10" PRIu64 " %6.3g %7.4f %7.4f %-4s  %-*s", found->subject->name,
            ours->inputs, found->subject->bound, ours->worst_error, mean_error(ours),
            ours->failures == 0 ? "ok" : "FAIL", found->has_peer ? 24 : 0,
            ours->worst_error > 0 ? operands_text(found->subject, ours->worst, text) : "-");
    if (found->has_peer) {
        fprintf(out, " %9.4g %9.4g", found->peer_small, found->peer_anywhere);
    }
    fputc('\n', out);
}

static void table_foot(FILE *out, uint32_t broken_count) {
    if (broken_count == 0) {
        fputs("\nEvery routine is within its bound.\n", out);
    } else {
        fprintf(out, "\nBounds broken: %" PRIu32 ".\n", broken_count);
    }
}

const struct report_format primitives_table = {table_head, table_row, table_foot};

/* ---- For scripts: the columns are the same with or without libfixmath ---- */

static void csv_head(FILE *out) {
    fputs("routine,inputs,bound_lsb,max_error_lsb,mean_error_lsb,failures,verdict,worst_a,worst_b,"
          "libfixmath_small_max_error_lsb,libfixmath_max_error_lsb\n",
          out);
}

static void csv_row(FILE *out, const struct finding *found) {
    const struct routine_tally *ours = &found->ours;
    fprintf(out, "%s,%" PRIu64 ",%g,%.6f,%.6f,%" PRIu64 ",%s,%" PRId32 ",", found->subject->name,
            ours->inputs, found->subject->bound, ours->worst_error, mean_error(ours),
            ours->failures, ours->failures == 0 ? "ok" : "fail", ours->worst.a);
    if (found->subject->arity == 2) {
        fprintf(out, "%" PRId32, ours->worst.b);
    }
    if (found->has_peer) {
        fprintf(out, ",%.6f,%.6f\n", found->peer_small, found->peer_anywhere);
    } else {
        fputs(",,\n", out);
    }
}

const struct report_format primitives_csv = {csv_head, csv_row, NULL};
