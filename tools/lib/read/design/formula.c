/* The formula is probed at every LSB of x, or over a long range at even strides, which are halved
 * wherever it bends. A chord is drawn on for as long as it passes within TOLERANCE of every probe.
 * Here x and y count LSBs. */
#include "lib/read/design/design.h"

#include "lib/base/text.h"

#include <ctype.h>
#include <muParserDLL.h>
#include <string.h>

#define TOLERANCE 0.8
#define STRAIGHT 0.05 /* a stride whose middle is this near its chord is not halved */
#define SHARP 16      /* a probe this far from its neighbours' chord may stand beside a pole */

enum { MAX_STRIDES = 1 << 18, MAX_PROBES = 100000000, ZOOM_ROUNDS = 12 };

struct formula {
    muParserHandle_t parser;
    double x; /* m: the parser's variable */
    size_t probes;
    const char *fault; /* what is wrong at `fault_x`, in metres, or NULL */
    double fault_x;
};

/* ---- Parsing ---- */

static bool point_at_mistake(const char *text, size_t at, const char *mistake,
                             struct diagnostics *diagnostics) {
    at = at < strlen(text) ? at : strlen(text);
    return diag_fail(diagnostics, "{formula}: %s, at character %zu: %.*s<here>%s", mistake, at + 1,
                     (int)at, text, text + at);
}

static bool refuse_syntax(const struct formula *formula, const char *text,
                          struct diagnostics *diagnostics) {
    /* muparser's EErrorCodes, which its C interface leaves out. */
    enum {
        UNKNOWN_TOKEN = 1,
        EARLY_END = 2,
        VALUE = 5,
        VARIABLE = 6,
        BRACKET = 7,
        UNCLOSED = 11,
        FUNCTION = 12,
        TOO_MANY = 14,
        TOO_FEW = 15
    };
    char token[32] = "";
    (void)sscanf(mupGetErrorToken(formula->parser), "%31s", token);
    int position = mupGetErrorPos(formula->parser);
    size_t at = position < 0 ? 0 : (size_t)position;
    char mistake[240];
    switch (mupGetErrorCode(formula->parser)) {
    case EARLY_END:
        return point_at_mistake(text, SIZE_MAX, "it ends too soon", diagnostics);
    case UNCLOSED:
        return point_at_mistake(text, SIZE_MAX, "a ) is missing", diagnostics);
    case TOO_MANY:
    case TOO_FEW:
        (void)snprintf(mistake, sizeof mistake, "%s has the wrong number of arguments", token);
        break;
    case UNKNOWN_TOKEN:
        (void)snprintf(mistake, sizeof mistake,
                       "'%s' is not known (use x, pi, e, + - * / ^, and functions with brackets, "
                       "as in 2*sin(x))",
                       token);
        break;
    case VALUE:
    case VARIABLE:
    case FUNCTION:
    case BRACKET:
        (void)snprintf(mistake, sizeof mistake, "'%s' is out of place%s", token,
                       token[0] == ')' ? "" : " (a product needs a *)");
        break;
    default:
        (void)snprintf(mistake, sizeof mistake, "'%s' is out of place", token);
    }
    return point_at_mistake(text, at, mistake, diagnostics);
}

/* muparser would take a lone = for an assignment to x. */
static const char *find_assignment(const char *text) {
    for (const char *at = text; (at = strchr(at, '=')) != NULL; at++) {
        if (at[1] != '=' && (at == text || !strchr("<>=!", at[-1]))) {
            return at;
        }
    }
    return NULL;
}

/* muparser would take 1<x<2 for (1<x)<2, which is always true. Returns the second comparison. */
static const char *find_chain(const char *text) {
    bool has_compared[FORMULA_MAX_LENGTH + 1] = {false}; /* at each depth of brackets */
    size_t depth = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '(') {
            has_compared[++depth] = false;
        } else if (*at == ')' && depth > 0) {
            depth--;
        } else if (strchr("&|?:,", *at)) {
            has_compared[depth] = false;
        } else if (strchr("<>=!", *at)) {
            if (has_compared[depth]) {
                return at;
            }
            has_compared[depth] = true;
            at += at[1] == '=';
        }
    }
    return NULL;
}

static bool compile(struct formula *formula, const char *text, struct diagnostics *diagnostics) {
    int heading = 0;
    (void)sscanf(text, " y =%n", &heading);
    text += heading;
    if (strlen(text) > FORMULA_MAX_LENGTH || text[strspn(text, " \t")] == '\0') {
        return diag_fail(diagnostics, "{formula} takes 1 to %d characters, such as x^2/4",
                         FORMULA_MAX_LENGTH);
    }
    if (find_assignment(text)) {
        return point_at_mistake(text, (size_t)(find_assignment(text) - text),
                                "'=' is out of place (to compare, write ==)", diagnostics);
    }
    if (find_chain(text)) {
        return point_at_mistake(
            text, (size_t)(find_chain(text) - text),
            "comparisons cannot be chained (join them with &&, as in 1<x && x<2)", diagnostics);
    }
    mupDefineVar(formula->parser, "x", &formula->x);
    mupDefineConst(formula->parser, "pi", M_PI);
    mupDefineConst(formula->parser, "e", M_E);
    mupDefineFun1(formula->parser, "floor", floor, true);
    mupDefineFun1(formula->parser, "ceil", ceil, true);
    mupDefineFun1(formula->parser, "log", log, true); /* its base differs between muparsers */
    mupSetExpr(formula->parser, text);
    int results = 0;
    if (!mupError(formula->parser)) {
        mupEvalMulti(formula->parser, &results);
        if (!mupError(formula->parser)) {
            return results == 1 ||
                   diag_fail(diagnostics, "{formula}: a comma splits it; write 0.5, not 0,5");
        }
    }
    return refuse_syntax(formula, text, diagnostics);
}

/* ---- Probing ---- */

static void find_fault(struct formula *formula, double x, const char *fault) {
    if (!formula->fault) {
        formula->fault = fault;
        formula->fault_x = x / Q16_ONE;
    }
}

static struct vector evaluate(struct formula *formula, double x) {
    formula->x = x / Q16_ONE;
    double y = mupEval(formula->parser);
    if (++formula->probes > MAX_PROBES) {
        find_fault(formula, x, "has bent too often to follow, by the time it is");
    } else if (!isfinite(y)) {
        find_fault(formula, x, isnan(y) ? "is undefined" : "has a pole");
    }
    return (struct vector){x, y * Q16_ONE};
}

/* Closes in on the point near `best` that is farthest from `level`, for so many halvings. */
static struct vector zoom(struct formula *formula, struct vector best, double level, double width) {
    for (int round = 0; round < ZOOM_ROUNDS && !formula->fault; round++) {
        width /= 2;
        struct vector sides[] = {evaluate(formula, best.x - width),
                                 evaluate(formula, best.x + width)};
        for (size_t i = 0; i < 2; i++) {
            best = fabs(sides[i].y - level) > fabs(best.y - level) ? sides[i] : best;
        }
    }
    return best;
}

/* A pole between two probes may leave both of them modest. Closing in on a jump or a cusp gains
 * less and less height; on a pole, even a logarithm's, it never does. */
static void look_for_pole(struct formula *formula, struct vector sharp, double level) {
    struct vector near = zoom(formula, sharp, level, 1);
    struct vector nearer = zoom(formula, near, level, ldexp(1, -ZOOM_ROUNDS));
    double gain = fabs(nearer.y - near.y);
    if (gain > 1 && gain > fabs(near.y - sharp.y) / 3) {
        find_fault(formula, nearer.x, "has a pole");
    }
}

/* The flank of a pole is too high before the pole is reached, so it is looked for nearby. */
static void check_height(struct formula *formula, struct vector probe) {
    if (fabs(probe.y) <= (double)FORMULA_MAX_HEIGHT * Q16_ONE) {
        return;
    }
    struct vector peak = zoom(formula, probe, 0, ldexp(1, 14));
    look_for_pole(formula, zoom(formula, peak, 0, ldexp(1, 14 - ZOOM_ROUNDS)), 0);
    find_fault(formula, probe.x, "is more than 30 km high or deep");
}

/* ---- Chords ---- */

struct formula_tracer {
    struct formula *formula;
    corner_taker *take; /* NULL to look for faults alone */
    void *context;
    bool stopped; /* by the taker */
    size_t corners;
    struct vector corner, before, latest; /* the chord's start, and the last two probes */
    double least_slope, most_slope;       /* of chords that suit the probes since the corner */
};

static bool is_going(const struct formula_tracer *tracer) {
    return !tracer->stopped && !tracer->formula->fault;
}

static void turn_corner(struct formula_tracer *tracer) {
    tracer->corner = (struct vector){tracer->latest.x, round(tracer->latest.y)};
    tracer->least_slope = -INFINITY;
    tracer->most_slope = INFINITY;
    if (++tracer->corners > FORMULA_MAX_CORNERS) {
        find_fault(tracer->formula, tracer->corner.x,
                   "needs more than two million points, by the time it is");
    } else if (tracer->take && is_going(tracer)) {
        tracer->stopped = !tracer->take(tracer->context, scaled(tracer->corner, 1.0 / Q16_ONE));
    }
}

static void pass_through(struct formula_tracer *tracer, struct vector probe) {
    double level = (tracer->before.y + probe.y) / 2;
    if (fabs(probe.x - tracer->before.x) == 2 && fabs(tracer->latest.y - level) > SHARP) {
        look_for_pole(tracer->formula, tracer->latest, level);
    }
    check_height(tracer->formula, probe);
    double slope = (round(probe.y) - tracer->corner.y) / fabs(probe.x - tracer->corner.x);
    if (slope < tracer->least_slope || slope > tracer->most_slope) {
        turn_corner(tracer);
    }
    double run = fabs(probe.x - tracer->corner.x);
    double rise = probe.y - tracer->corner.y;
    tracer->least_slope = greater(tracer->least_slope, (rise - TOLERANCE) / run);
    tracer->most_slope = lesser(tracer->most_slope, (rise + TOLERANCE) / run);
    tracer->before = tracer->latest;
    tracer->latest = probe;
}

/* The two inner probes are unevenly spaced, so that no wave or S-bend can hide between them. */
static void stride_to(struct formula_tracer *tracer, struct vector end) {
    struct vector start = tracer->latest;
    double run = end.x - start.x;
    if (fabs(run) > 1) {
        struct vector middle = evaluate(tracer->formula, start.x + trunc(run / 2));
        struct vector other = evaluate(tracer->formula, start.x + trunc(run * 0.29));
        if (!(fabs(middle.y - between(start, end, (middle.x - start.x) / run).y) <= STRAIGHT &&
              fabs(other.y - between(start, end, (other.x - start.x) / run).y) <= STRAIGHT) &&
            is_going(tracer)) {
            stride_to(tracer, middle);
            if (is_going(tracer)) {
                stride_to(tracer, end);
            }
            return;
        }
    }
    if (is_going(tracer)) {
        pass_through(tracer, end);
    }
}

/* In either direction. */
static void trace(struct formula_tracer *tracer, double from, double to) {
    double stride = copysign(ceil(fabs(to - from) / (double)MAX_STRIDES), to - from);
    tracer->before = tracer->latest = evaluate(tracer->formula, from);
    check_height(tracer->formula, tracer->latest);
    turn_corner(tracer);
    while (is_going(tracer) && tracer->latest.x != to) {
        double x = fabs(to - tracer->latest.x) > fabs(stride) ? tracer->latest.x + stride : to;
        stride_to(tracer, evaluate(tracer->formula, x));
    }
    turn_corner(tracer);
}

/* How far the formula can be followed from `from` towards `to`: halfway to a fault, if it has one,
 * which keeps clear of the heights beside a pole. */
static double spare_end(struct formula *formula, double from, double to) {
    struct formula_tracer scout = {.formula = formula};
    trace(&scout, from, to);
    double end = formula->fault ? from + trunc((scout.latest.x - from) / 2) : to;
    formula->fault = NULL;
    return end;
}

bool formula_follow(const char *text, struct formula_range range, corner_taker *take, void *context,
                    struct diagnostics *diagnostics) {
    struct formula formula = {.parser = mupCreate(muBASETYPE_FLOAT)};
    if (!formula.parser) {
        return diag_no_memory(diagnostics);
    }
    bool followed = compile(&formula, text, diagnostics);
    if (followed) {
        double from = floor(range.from * Q16_ONE);
        double to = ceil(range.to * Q16_ONE);
        double spare = round(range.spare * Q16_ONE);
        struct formula_tracer tracer = {.formula = &formula, .take = take, .context = context};
        trace(&tracer, spare_end(&formula, from, from - spare),
              spare_end(&formula, to, to + spare));
        followed = is_going(&tracer);
    }
    if (formula.fault) {
        diag_add(diagnostics, SEVERITY_ERROR, NULL, 0,
                 "{formula} %s at x = %.9g, and the vehicle covers %.6g to %.6g; choose another "
                 "range with {from} and {to}",
                 formula.fault, round(formula.fault_x * 1e5) / 1e5 + 0.0, range.from, range.to);
    }
    mupRelease(formula.parser);
    return followed;
}
