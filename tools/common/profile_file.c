#include "common/profile_file.h"

#include "common/cell.h"
#include "common/heading.h"
#include "common/layout.h"
#include "lib/base/text.h"
#include "lib/options/message.h"

#include <math.h>
#include <string.h>

struct survey {
    struct decimal east, north, station;
    double step_east, step_north;
    bool started, doubled_back;
};

struct reading {
    const struct profile_format *format;
    struct section *section;
    const char *file;
    struct table table;
    struct layout layout;
    struct survey survey;
    int mark;
    bool mark_is_proven, grouping_is_noted;
    size_t run;         /* how many numbers stand side by side in the first row */
    size_t rows;        /* of data, so far */
    size_t remark_line; /* of text among the data: a footer, unless more data follows */
    size_t skipped, first_skipped_line;
    bool has_elevation;
    double last_elevation; /* as written */
};

static const char *column_name(const struct reading *reading, size_t index) {
    if (index + 1 == reading->layout.count) {
        return "elevation";
    }
    return reading->layout.count == 2 ? "station" : index ? "northing" : "easting";
}

static const char *cell_of(const struct reading *reading, const struct row *row, size_t index) {
    return row_cell(row, reading->layout.columns[index]);
}

/* ---- The decimal mark, which is one for the whole file ---- */

static void take_proof(struct reading *reading, enum cell_style style) {
    bool point =
        style == CELL_POINT || (style == CELL_MAYBE_POINT && reading->table.delimiter == ',');
    if (point || style == CELL_COMMA) {
        reading->mark = point ? MARK_POINT : MARK_COMMA;
        reading->mark_is_proven = true;
    }
}

static void find_mark(struct reading *reading) {
    reading->mark = reading->format->decimal_mark;
    reading->mark_is_proven = reading->grouping_is_noted = reading->mark != MARK_AUTO;
    for (size_t i = reading->layout.first_row; i < reading->table.sample_count; i++) {
        const struct row *row = reading->table.sample[i];
        for (size_t j = 0; j < reading->layout.count && !row->is_comment; j++) {
            if (!reading->mark_is_proven) {
                take_proof(reading, cell_style(cell_of(reading, row, j)));
            }
        }
    }
}

/* 1.250 beside 980 may be a thousand and more, where 1.250 beside 1.300 hardly is. A lone 0 counts
 * only beside trailing zeros, since a fixed format would have written it as 0.000. */
static bool has_whole_numbers(const struct reading *reading, size_t index, const char *doubtful) {
    bool padded = doubtful[strlen(doubtful) - 1] == '0';
    for (size_t i = reading->layout.first_row; i < reading->table.sample_count; i++) {
        const char *cell = cell_of(reading, reading->table.sample[i], index);
        if (cell_style(cell) == CELL_PLAIN && (padded || strcmp(cell, "0") != 0)) {
            return true;
        }
    }
    return false;
}

/* With no proof, 1.250 has a decimal point and 1,250 is in doubt. But semicolons suggest a locale
 * of decimal commas, and so turn that round. */
static void guess_mark(struct reading *reading, const struct row *row, size_t index) {
    const char *cell = cell_of(reading, row, index);
    bool point = cell_style(cell) == CELL_MAYBE_POINT;
    bool semicolons = reading->table.delimiter == ';';
    bool may_be_thousands = point && has_whole_numbers(reading, index, cell);
    if (point ? semicolons && may_be_thousands : !semicolons) {
        return;
    }
    reading->mark = point ? MARK_POINT : MARK_COMMA;
    if (semicolons || may_be_thousands) {
        note_at(reading->file, row->line,
                "reading '%s' with a decimal %s; --decimal says otherwise", cell,
                point ? "point" : "comma");
    }
}

static bool settle_mark(struct reading *reading, const struct row *row, size_t index) {
    const char *cell = cell_of(reading, row, index);
    enum cell_style style = cell_style(cell);
    if (reading->mark == MARK_AUTO) {
        take_proof(reading, style);
    }
    if (style != CELL_MAYBE_POINT && style != CELL_MAYBE_COMMA) {
        return true;
    }
    if (reading->mark == MARK_AUTO) {
        guess_mark(reading, row, index);
    }
    return reading->mark == (style == CELL_MAYBE_POINT ? MARK_POINT : MARK_COMMA) ||
           fail_at(reading->file, row->line,
                   "'%s' could hold decimals or thousands; give --decimal comma or --decimal point",
                   cell);
}

static bool read_number(struct reading *reading, const struct row *row, size_t index,
                        struct cell_number *number) {
    const char *cell = cell_of(reading, row, index);
    if (!reading->mark_is_proven && !settle_mark(reading, row, index)) {
        return false;
    }
    if (!cell_read(cell, reading->mark, reading->layout.units[index], number)) {
        if (cell_is_number(cell) && strpbrk(cell, ".,")) {
            return fail_at(reading->file, row->line,
                           "the %s '%.40s' does not suit the file's decimal %s; mend it, or give "
                           "--decimal",
                           column_name(reading, index), cell,
                           reading->mark == MARK_COMMA ? "comma" : "point");
        }
        return fail_at(reading->file, row->line,
                       "the %s '%.40s' is not a number below 1e12; mend it, or choose other cells "
                       "with --columns or --rows",
                       column_name(reading, index), cell);
    }
    if (number->grouped && !reading->grouping_is_noted && cell_style(cell) >= CELL_MAYBE_POINT) {
        reading->grouping_is_noted = true;
        note_at(reading->file, row->line,
                "reading '%s' as %s, to match the other numbers; --decimal says otherwise", cell,
                decimal_text(number->written).text);
    }
    return true;
}

/* ---- Rows that are not points ---- */

/* Instruments and maps write these for "no data". Ground that comes near one may really reach it.
 */
static bool is_no_data(const struct reading *reading, double elevation) {
    static const double codes[] = {-999,   -999.25, -999.9, -999.99, -9999, -9999.9, -9999.99,
                                   -32767, -32768,  -99999, -999999, 9999,  32767,   99999};
    bool is_code = false;
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        is_code = is_code || fabs(elevation - codes[i]) < 1e-6;
    }
    if (!is_code || !reading->has_elevation) {
        return is_code && elevation < 0;
    }
    double share = elevation <= -9999 ? 0.01 : 0.5;
    return fabs(elevation - reading->last_elevation) > share * fabs(elevation);
}

static bool skip_missing(struct reading *reading, const struct row *row, size_t index) {
    const char *cell = cell_of(reading, row, index);
    if (!reading->format->skip_missing) {
        return fail_at(reading->file, row->line,
                       "the %s is missing (it reads '%s'); fill it in, or leave such rows out with "
                       "--skip-missing",
                       column_name(reading, index), cell);
    }
    if (!reading->skipped++) {
        reading->first_skipped_line = row->line;
    }
    return true;
}

/* The row's first words, in whichever column, are such as "Total" or "Max grade". */
static bool is_summary(const struct row *row) {
    size_t first = 0;
    while (first < row->count && !*row->cells[first]) {
        first++;
    }
    struct heading label = heading_read(row_cell(row, first));
    label.name[strcspn(label.name, " ")] = '\0';
    return is_one_of(label.name, "total totals sum average mean min max minimum maximum count");
}

/* Text where the numbers should be, such as "End of survey" or a row of totals. */
static bool is_remark(const struct reading *reading, const struct row *row) {
    if (cell_starts_as_number(cell_of(reading, row, 0))) {
        return false;
    }
    if (is_summary(row)) {
        return true;
    }
    for (size_t i = 0; i < reading->layout.count; i++) {
        if (cell_is_number(cell_of(reading, row, i))) {
            return false;
        }
    }
    return !cell_is_missing(row->cells[0]) && !cell_is_number(row->cells[0]);
}

/* A page's repeated header, or a note that is off to one side. */
static bool is_aside(const struct reading *reading, const struct row *row) {
    const struct row *header = reading->layout.header;
    if (row->is_comment || (header && strcmp(row->text, header->text) == 0)) {
        return true;
    }
    for (size_t i = 0; i < reading->layout.count; i++) {
        if (*cell_of(reading, row, i)) {
            return false;
        }
    }
    return row_count_numbers(row) == 0;
}

/* ---- Rows whose cells have slipped into other columns ---- */

static size_t run_of_numbers(const struct row *row) {
    size_t run = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (cell_is_number(row->cells[i]) || cell_is_missing(row->cells[i])) {
            run++;
        } else if (run) {
            break;
        }
    }
    return run;
}

static bool lines_up(struct reading *reading, const struct row *row) {
    size_t width = reading->layout.width;
    if (reading->table.delimiter == ',' && cell_is_number(row_cell(row, width))) {
        return fail_at(reading->file, row->line,
                       "the row has more than %zu columns; if its numbers hold commas, quote them "
                       "or save the file with semicolons",
                       width);
    }
    if (reading->table.delimiter != ' ' || (row->count == 2 && reading->run == 2)) {
        return true;
    }
    size_t run = run_of_numbers(row);
    reading->run = reading->run ? reading->run : run;
    bool fills_header = reading->layout.header && row->count == width;
    return run == reading->run || fills_header ||
           fail_at(reading->file, row->line,
                   "the row has %zu numbers and the first has %zu, and spaces cannot show which is "
                   "which; mend it, or save the file with commas",
                   run, reading->run);
}

/* ---- Points ---- */

static struct decimal station_along(struct reading *reading, size_t line, struct decimal east,
                                    struct decimal north) {
    struct survey *survey = &reading->survey;
    double step_east =
        survey->started ? decimal_to_double(decimal_subtract(east, survey->east)) : 0;
    double step_north =
        survey->started ? decimal_to_double(decimal_subtract(north, survey->north)) : 0;
    double step = hypot(step_east, step_north);
    double onward = step_east * survey->step_east + step_north * survey->step_north;
    if (onward < 0 && step > 1 && !survey->doubled_back) {
        survey->doubled_back = true;
        note_at(reading->file, line,
                "the points double back here; if the file holds several sections, choose one with "
                "--rows (this is row %zu)",
                reading->rows);
    }
    struct decimal station = survey->station;
    if (station.whole < DECIMAL_LIMIT) {
        station = decimal_add(station, decimal_from_double(step));
    }
    *survey =
        (struct survey){east, north, station, step_east, step_north, true, survey->doubled_back};
    return station;
}

static bool read_point(struct reading *reading, const struct row *row) {
    struct cell_number numbers[LAYOUT_MAX_COLUMNS] = {0};
    size_t last = reading->layout.count - 1;
    for (size_t i = 0; i <= last; i++) {
        if (!cell_starts_as_number(cell_of(reading, row, i)) &&
            cell_is_missing(cell_of(reading, row, i))) {
            return skip_missing(reading, row, i);
        }
    }
    if (!lines_up(reading, row)) {
        return false;
    }
    for (size_t i = 0; i <= last; i++) {
        if (!read_number(reading, row, i, &numbers[i])) {
            return false;
        }
    }
    double elevation = decimal_to_double(numbers[last].written);
    if (is_no_data(reading, elevation)) {
        return skip_missing(reading, row, last);
    }
    reading->last_elevation = elevation;
    reading->has_elevation = true;
    struct decimal station = numbers[0].metres;
    if (reading->layout.count == 3) {
        station = station_along(reading, row->line, numbers[0].metres, numbers[1].metres);
    }
    return section_add(reading->section, row->line, station, numbers[last].metres);
}

static bool read_row(struct reading *reading, const struct row *row) {
    if (is_aside(reading, row)) {
        return true;
    }
    if (is_remark(reading, row)) {
        if (!reading->remark_line && reading->section->count) {
            reading->remark_line = row->line;
        }
        return true;
    }
    if (++reading->rows < reading->format->first_row) {
        return true;
    }
    if (reading->remark_line) {
        return fail_at(reading->file, reading->remark_line,
                       "there is text among the numbers; start the line with # to make it a "
                       "comment, or stop before it with --rows");
    }
    return read_point(reading, row);
}

static bool read_rows(struct reading *reading) {
    const struct profile_format *format = reading->format;
    for (size_t i = 0; i < reading->layout.first_row; i++) {
        table_next(&reading->table);
    }
    for (const struct row *row; (row = table_next(&reading->table));) {
        if (!read_row(reading, row)) {
            return false;
        }
        if (format->last_row && reading->rows == format->last_row) {
            break;
        }
    }
    if (reading->table.failed) {
        return false;
    }
    if (reading->rows < format->first_row ||
        (reading->rows < format->last_row && format->last_row != UINT32_MAX)) {
        return fail_at(reading->file, 0, "--rows: there are only %zu rows of data", reading->rows);
    }
    if (reading->remark_line) {
        note_at(reading->file, reading->remark_line, "ignoring the text from here to the end");
    }
    if (reading->skipped) {
        note_at(reading->file, reading->first_skipped_line,
                "left out this row, which lacks a value, and %zu more", reading->skipped - 1);
    }
    return true;
}

bool profile_read(struct text_file *file, const struct profile_format *format,
                  struct section *section) {
    struct reading reading = {.format = format, .section = section, .file = text_file_name(file)};
    section->file = reading.file;
    bool read =
        table_open(&reading.table, file) && layout_find(&reading.table, format, &reading.layout);
    if (read) {
        find_mark(&reading);
        read = read_rows(&reading) && section_finish(section);
    }
    table_close(&reading.table);
    return read;
}
