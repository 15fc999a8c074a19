/* Questions about the numbers in a table's first rows. Cells with no number are passed over. */
#include "lib/read/table.h"

#include "lib/base/array.h"

#include <math.h>
#include <string.h>

/* Two figures that were each rounded to a centimetre may differ by this. */
#define ROUNDING 0.0101

struct sample_range sample_range(const struct table *table, size_t column) {
    struct sample_range range = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < table_sample_size(table); i++) {
        double number = table_sample_number(table, i, column);
        range.least = fmin(range.least, number);
        range.most = fmax(range.most, number);
        range.count += isnan(number) ? 0 : 1;
    }
    return range;
}

double sample_median(const struct table *table, size_t column) {
    double numbers[ROWS_SAMPLE];
    size_t count = 0;
    for (size_t i = 0; i < table_sample_size(table); i++) {
        numbers[count] = table_sample_number(table, i, column);
        count += isnan(numbers[count]) ? 0 : 1;
    }
    return median_of(numbers, count);
}

bool sample_is_constant(const struct table *table, size_t column) {
    struct sample_range range = sample_range(table, column);
    return range.least == range.most && range.count == table_sample_size(table);
}

/* From the row before. */
static double step_at(const struct table *table, size_t row, size_t column) {
    return table_sample_number(table, row, column) - table_sample_number(table, row - 1, column);
}

bool sample_is_in_order(const struct table *table, size_t column) {
    bool rises = false;
    bool falls = false;
    for (size_t i = 1; i < table_sample_size(table); i++) {
        rises = rises || step_at(table, i, column) > 0;
        falls = falls || step_at(table, i, column) < 0;
    }
    return rises != falls;
}

bool sample_counts_rows(const struct table *table, size_t column) {
    for (size_t i = 1; i < table_sample_size(table); i++) {
        if (step_at(table, i, column) != 1) {
            return false;
        }
    }
    return true;
}

bool sample_columns_agree(const struct table *table, size_t a, size_t b) {
    bool same_unit = table->columns[a].heading.unit == table->columns[b].heading.unit;
    for (size_t i = 0; i < table_sample_size(table); i++) {
        double first = table_sample_number(table, i, a);
        double second = table_sample_number(table, i, b);
        if (isnan(first) != isnan(second) || fabs(first - second) > (same_unit ? 0 : ROUNDING)) {
            return false;
        }
    }
    return true;
}

bool sample_holds_legs(const struct table *table, size_t legs, size_t stations) {
    bool fits[2] = {true, true}; /* on the row at the leg's end, or at its start */
    for (size_t i = 1; i < table_sample_size(table); i++) {
        for (size_t back = 0; back < 2; back++) {
            double leg = table_sample_number(table, i - back, legs);
            fits[back] = fits[back] && fabs(leg - fabs(step_at(table, i, stations))) <= ROUNDING;
        }
    }
    return fits[0] || fits[1];
}

static bool grades_fit(const struct table *table, const size_t columns[3], size_t back,
                       double scale) {
    const double half_a_per_cent = 0.0051;
    for (size_t i = 1; i < table_sample_size(table); i++) {
        bool is_bare = cell_is_number(table_sample_text(table, i - back, columns[0]));
        double grade = (is_bare ? scale : 1) * table_sample_number(table, i - back, columns[0]);
        double slack = grade == 0 ? half_a_per_cent : fmin(half_a_per_cent, fabs(grade) / 2);
        double run = step_at(table, i, columns[1]);
        double miss = fabs(grade * run - step_at(table, i, columns[2]));
        if (run != 0 && miss > ROUNDING + slack * fabs(run)) {
            return false;
        }
    }
    return true;
}

bool sample_holds_grades(const struct table *table, size_t grades, size_t stations, size_t levels) {
    const size_t columns[] = {grades, stations, levels};
    for (size_t back = 0; back < 2; back++) {
        if (grades_fit(table, columns, back, 0.01) || grades_fit(table, columns, back, 1) ||
            grades_fit(table, columns, back, 0.001)) {
            return true;
        }
    }
    return false;
}

bool sample_joins_numbers(const struct table *table) {
    for (size_t i = 0; i < table->width; i++) {
        const char *text = table_sample_text(table, 0, i);
        char first[64];
        size_t length = strcspn(text, " \t;,|");
        snprintf(first, sizeof first, "%.*s", (int)length, text);
        if (!cell_is_number(text) && cell_is_number(first) &&
            cell_is_number(text + length + strspn(text + length, " \t;,|"))) {
            return true;
        }
    }
    return false;
}

/* Ground in metres starts near 0, or is long. A place in degrees is small, and far from 0. */
bool sample_holds_degrees(const struct table *table, size_t a, size_t b, double span) {
    const struct sample_range ranges[] = {sample_range(table, a), sample_range(table, b)};
    double size = fmax(ranges[0].most - ranges[0].least, ranges[1].most - ranges[1].least);
    double first = fabs(ranges[0].least);
    double second = fabs(ranges[1].least);
    return size > 0 && size < span && fmax(first, second) <= 180 && fmin(first, second) <= 90 &&
           fmax(first, second) > 1 && first > size && !table->columns[a].heading.unit &&
           !table->columns[b].heading.unit;
}
