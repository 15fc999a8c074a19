#include "compare/primitives/primitives.h"

#include "compare/logbook.h"
#include "lib/base/parallel.h"
#include "options/message.h"

#include <inttypes.h>
#include <mpfr.h>

#define QUICK_SAMPLE 300000U
#define DEEP_SAMPLE 30000000U
#define EVERY_INPUT (UINT64_C(1) << 32)
#define SMALL_SHIFT 11 /* leaves 20 bits and a sign: within 16 of zero */
#define BLOCKS 1024U

/* A result nearer than this is the correctly rounded one, whatever libm's own error. */
#define BEYOND_DOUBT 0.49999

/* ---- Inputs ---- */

/* Nine kinds for each bit: its neighbours and 3 times it in both signs, and pi times it. */
static q16 edge_pattern(uint64_t index) {
    uint32_t bit = 1U << (index / 9);
    const uint32_t patterns[] = {bit - 1, bit, bit + 1, 3 * bit, Q16_PI * bit / 4};
    uint32_t pattern = patterns[index % 9 / 2];
    return (q16)(index % 9 % 2 == 0 ? pattern : 0U - pattern);
}

/* SplitMix64, which needs no state but the index. */
static uint64_t random_bits(uint64_t index) {
    uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static struct routine_input random_input(uint64_t index, uint32_t arity, uint64_t a_shift,
                                         uint64_t b_shift) {
    uint64_t bits = random_bits(index);
    return (struct routine_input){(q16)bits >> a_shift,
                                  arity == 1 ? 0 : (q16)(bits >> 32) >> b_shift};
}

static struct routine_input small_input(uint64_t index, uint32_t arity) {
    return random_input(index, arity, SMALL_SHIFT, SMALL_SHIFT);
}

struct routine_input sampled_input(uint64_t index, uint32_t arity) {
    if (index < (arity == 1 ? EDGE_COUNT : EDGE_PAIR_COUNT)) {
        return (struct routine_input){edge_pattern(index % EDGE_COUNT),
                                      edge_pattern(index / EDGE_COUNT)};
    }
    switch (index % 3) {
    case 0:
        return small_input(index, arity);
    case 1:
        return random_input(index, arity, index % 32, index / 32 % 32);
    default:
        return random_input(index, arity, 0, 0);
    }
}

struct routine_input every_input(uint64_t index, uint32_t arity) {
    (void)arity;
    return (struct routine_input){(q16)index, 0};
}

/* ---- Measuring a routine ---- */

struct routine_sweep {
    const struct routine *subject;
    input_source *source;
    uint64_t count;
    struct routine_tally blocks[BLOCKS];
};

static double exact_of(const struct routine *subject, struct routine_input in) {
    return subject->exact(metres_of(in.a), metres_of(in.b)) * Q16_ONE;
}

/* Where there is no answer, the core gives 0. */
static double error_of(double result, double exact) {
    return fabs(result - (isnan(exact) ? 0 : CLAMP(exact, Q16_MIN, Q16_MAX)));
}

static struct routine_tally tally_one(const struct routine *subject, struct routine_input in) {
    double result = routine_call(&subject->ours, in);
    double error = error_of(result, exact_of(subject, in));
    if (subject->confirm != NULL && error > BEYOND_DOUBT) {
        error = error_of(result, subject->confirm(in));
    }
    bool right = subject->is_rounded ? subject->is_rounded(in, result) : error <= subject->bound;
    return (struct routine_tally){1, !right, error, error, in, in};
}

static inline void merge(struct routine_tally *whole, struct routine_tally part) {
    if (part.worst_error > whole->worst_error) {
        whole->worst_error = part.worst_error;
        whole->worst = part.worst;
    }
    if (whole->failures == 0 && part.failures > 0) {
        whole->first_failure = part.first_failure;
    }
    whole->inputs += part.inputs;
    whole->failures += part.failures;
    whole->total_error += part.total_error;
}

static void measure_block(void *context, size_t block, size_t worker) {
    struct routine_sweep *work = context;
    struct routine_tally sum = {0};
    uint64_t end = work->count * (block + 1) / BLOCKS;
    for (uint64_t i = work->count * block / BLOCKS; i < end; i++) {
        merge(&sum, tally_one(work->subject, work->source(i, work->subject->arity)));
    }
    work->blocks[block] = sum;
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); /* the thread may end here */
    if (worker == 0) {
        progress_show(work->subject->name, block, BLOCKS);
    }
}

struct routine_tally routine_measure(const struct routine *subject, input_source *source,
                                     uint64_t count) {
    struct routine_sweep work = {.subject = subject, .source = source, .count = count};
    parallel_for(BLOCKS, measure_block, &work);
    progress_end();
    struct routine_tally sum = {0};
    for (uint32_t block = 0; block < BLOCKS; block++) {
        merge(&sum, work.blocks[block]);
    }
    return sum;
}

/* The worst error of libfixmath's version, on the inputs that have a true answer; NaN with none. */
static double measure_peer(const struct routine *subject, input_source *source, uint64_t count) {
    const struct implementation *peer = &subject->peer;
    double worst = NAN;
    for (uint64_t i = 0; i < count && (peer->unary || peer->binary || peer->other); i++) {
        struct routine_input in = source(i, subject->arity);
        double exact = exact_of(subject, in);
        worst = isfinite(exact) ? fmax(worst, error_of(routine_call(peer, in), exact)) : worst;
    }
    return worst;
}

/* ---- Results ---- */

#define TALLY_COLUMNS                                                                              \
    "routine:|inputs:inputs|bound_lsb:bound|max_error_lsb:worst|mean_error_lsb:mean|verdict:|"     \
    "worst_a:worst at a|worst_b:b"

static struct record *add_record(struct results *results, const char *name, double bound,
                                 const struct routine_tally *sum) {
    struct record *record = record_new(results->records, FOR_ALL, NULL);
    record_words(record, "routine", name);
    record_number(record, "inputs", "%" PRIu64, sum->inputs);
    record_number(record, "bound_lsb", isnan(bound) ? NULL : "%g", bound);
    record_number(record, "max_error_lsb", "%.6f", sum->worst_error);
    record_number(record, "mean_error_lsb", "%.6f", sum->total_error / (double)sum->inputs);
    record_number(record, "failures", "%" PRIu64, sum->failures);
    record_words(record, "verdict", sum->failures > 0 ? "fail" : isnan(bound) ? "" : "ok");
    return record;
}

static void examine(struct results *results, const struct routine *subject) {
    bool is_deep = results->choices->exhaustive;
    struct routine_tally sum =
        is_deep && subject->sweepable
            ? routine_measure(subject, every_input, EVERY_INPUT)
            : routine_measure(subject, sampled_input, is_deep ? DEEP_SAMPLE : QUICK_SAMPLE);
    struct record *record = add_record(results, subject->name, subject->bound, &sum);
    record_number(record, "worst_a", "%" PRId32, sum.worst.a);
    record_number(record, "worst_b", subject->arity == 2 ? "%" PRId32 : NULL, sum.worst.b);
    record_figure(record, "libfixmath_small_max_error_lsb", 6,
                  measure_peer(subject, small_input, QUICK_SAMPLE / 3));
    record_figure(record, "libfixmath_max_error_lsb", 6,
                  measure_peer(subject, sampled_input, QUICK_SAMPLE));
    if (sum.failures > 0) {
        struct routine_input in = sum.first_failure;
        results_fail(results,
                     "%s is wrong on %" PRIu64 " inputs; in LSB, a = %" PRId32 " and b = %" PRId32
                     " give %.11g for %.5f",
                     subject->name, sum.failures, in.a, in.b, routine_call(&subject->ours, in),
                     exact_of(subject, in));
    }
}

/* ---- The user's own ---- */

/* A column for each routine follows these. A row's word is 1 more than its routine's number. */
enum { OPERAND_A, OPERAND_X, OPERAND_B, OPERAND_Y, RESULT, RESULTS };

static bool read_table(struct logbook *log, const char *words[USERS_ROUTINES + 2],
                       const char *path) {
    static const char *const names[] = {"a", "x", "b", "y", "result"};
    static const char *const aliases[] = {"input input1 angle", NULL, "input2", NULL, "output"};
    for (size_t i = 0; i < RESULTS + USERS_ROUTINES; i++) {
        logbook_add_column(
            log, "", i < RESULTS ? names[i] : routines[i - RESULTS].name,
            (struct log_column){.role = i < RESULTS ? COLUMN_OPTIONAL : COLUMN_DERIVED,
                                .aliases = i < RESULTS ? aliases[i] : NULL});
    }
    for (size_t i = 0; i < USERS_ROUTINES; i++) {
        words[i + 1] = routines[i].name;
    }
    return logbook_read(log, path);
}

/* Columns x and y are a and b, but in atan2(y, x). */
static struct vector operands_of(const double *row, const struct routine *subject) {
    bool is_atan2 = g_str_equal(subject->name, "atan2");
    double a = isnan(row[OPERAND_A]) ? row[is_atan2 ? OPERAND_Y : OPERAND_X] : row[OPERAND_A];
    double b = isnan(row[OPERAND_B]) ? row[is_atan2 ? OPERAND_X : OPERAND_Y] : row[OPERAND_B];
    return (struct vector){a, subject->arity == 2 ? b : 0};
}

static bool judge_routine(struct results *results, const struct logbook *log, size_t index) {
    const struct routine *subject = &routines[index];
    double limit = results->choices->max_error;
    struct routine_tally sum = {0};
    size_t worst = 0;
    for (size_t i = 0; i < log->count; i++) {
        const double *row = &log->values[i * log->width];
        bool is_named = log->rows[i].word == index + 1;
        if (!is_named && !log->columns[RESULTS + index].is_judged) {
            continue;
        }
        struct vector in = operands_of(row, subject);
        if (isnan(in.x + in.y)) {
            return fail_at(log->name, log->rows[i].line, "%s needs %s", subject->name,
                           subject->arity == 2 ? "the columns a and b" : "the column a");
        }
        double exact = subject->exact(in.x, in.y);
        double miss = row[is_named ? RESULT : RESULTS + index] - exact;
        /* On the negative x axis, pi and -pi are one angle. */
        bool is_on_cut = g_str_equal(subject->name, "atan2") && in.x == 0 && in.y < 0;
        double error = fabs(is_on_cut && miss < -M_PI ? miss + 2 * M_PI : miss) / LSB;
        error = isnan(error) ? INFINITY : error;
        if (isfinite(exact) || isinf(in.x + in.y)) { /* otherwise any result will do */
            worst = sum.inputs == 0 || error > sum.worst_error ? i : worst;
            merge(&sum, (struct routine_tally){1, isinf(error) || error > limit, error,
                                               .worst_error = error});
        }
    }
    if (sum.inputs > 0) {
        struct vector in = operands_of(&log->values[worst * log->width], subject);
        struct record *record = add_record(results, subject->name, limit, &sum);
        record_number(record, "worst_a", isfinite(in.x) ? "%.9f" : NULL, in.x);
        record_number(record, "worst_b", subject->arity == 2 && isfinite(in.y) ? "%.9f" : NULL,
                      in.y);
        record_number(record, "worst_line", "%zu", log->rows[worst].line);
        g_string_append_printf(results->verdict, "%s %s is within %s LSB",
                               results->verdict->len ? "," : "The file's", subject->name,
                               figure_text(sum.worst_error).text);
    }
    if (sum.failures > 0) {
        g_autofree char *how = g_strdup_printf("out by %s LSB, over the limit of %g",
                                               figure_text(sum.worst_error).text, limit);
        results_fail(results, "%s, line %zu: %s is %s; %" PRIu64 " of its %" PRIu64 " rows fail",
                     log->name, log->rows[worst].line, subject->name,
                     isinf(sum.worst_error) ? "empty or not finite" : how, sum.failures,
                     sum.inputs);
    }
    return true;
}

static bool judge_file(struct results *results) {
    const char *words[USERS_ROUTINES + 2] = {""};
    struct logbook log = {.word_column = "routine", .words = words};
    bool done = read_table(&log, words, results->choices->against);
    for (size_t i = 0; done && i < log.count; i++) {
        done = log.rows[i].word > 0 || isnan(log.values[i * log.width + RESULT]) ||
               fail_at(log.name, log.rows[i].line,
                       "nothing names this result's routine: add a column 'routine', or head the "
                       "results with its name, as in a,sin");
    }
    for (size_t i = 0; done && i < USERS_ROUTINES; i++) {
        done = judge_routine(results, &log, i);
    }
    done =
        done &&
        (results->records->len > 0 ||
         fail_at(log.name, 0,
                 "there are no results to judge, in columns such as a,sin or routine,a,b,result"));
    logbook_free(&log);
    return done;
}

bool primitives_run(struct results *results) {
    if (results->choices->against) {
        if (!judge_file(results)) {
            return false;
        }
        g_string_append(results->verdict, " of exact.");
        results_table(results, "Errors in LSB (1/65536)", results->records,
                      TALLY_COLUMNS "|worst_line:line",
                      "Inputs that have no answer, such as the root of -1, are left out.");
    } else {
        for (const struct routine *subject = routines; subject->name; subject++) {
            examine(results, subject);
        }
        g_string_assign(results->verdict, "Every routine is within its bound.");
        results_table(results, "Errors in LSB (1/65536), at raw operands", results->records,
                      TALLY_COLUMNS
                      "|libfixmath_small_max_error_lsb:within 16|libfixmath_max_error_lsb:anywhere",
                      "The last two are libfixmath's worst in a sample, if this was built with "
                      "libfixmath-dev.");
    }
    if (results->failures->len > 0) {
        g_string_printf(results->verdict, "A routine fails: %s.",
                        (char *)results->failures->pdata[0]);
    }
    return true;
}
