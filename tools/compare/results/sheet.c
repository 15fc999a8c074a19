#include "compare/results/sheet.h"

#include "lib/base/array.h"

#include <math.h>
#include <string.h>

struct number_text figure_text(double value) {
    struct number_text result = {""};
    if (isnan(value)) {
        APPEND(result.text, "-");
    } else {
        APPEND(result.text, "%.*f", (value < 10) + (value < 100), value);
    }
    return result;
}

struct sheet *add_sheet(struct summary *summary, const char *title) {
    struct sheet *sheet = &summary->sheets[summary->sheet_count++];
    sheet->title = title;
    return sheet;
}

void add_cell(struct sheet *sheet, const char *text) {
    char *cell = sheet->cells[sheet->rows - 1][sheet->columns++].text;
    text_append(cell, sizeof(struct number_text), "%s", text);
}

void add_row(struct sheet *sheet, const char *name) {
    sheet->rows++;
    sheet->columns = 0;
    add_cell(sheet, name);
}

void explain_row(struct sheet *sheet, const char *explanation) {
    sheet->explanations[sheet->rows - 1] = explanation;
}

void add_figure(struct sheet *sheet, double value) {
    add_cell(sheet, figure_text(value).text);
}

void add_count(struct sheet *sheet, size_t count, const char *unit) {
    struct number_text cell = {""};
    APPEND(cell.text, "%zu%s", count, unit);
    add_cell(sheet, cell.text);
}

void add_headings(struct sheet *sheet, const char *const *names) {
    add_row(sheet, *names);
    while (*++names) {
        add_cell(sheet, *names);
    }
}

struct sheet *add_sheet_of_errors(struct summary *summary, const char *title) {
    struct sheet *sheet = add_sheet(summary, title);
    add_headings(sheet, (const char *const[]){"", "worst LSB", "mean LSB", "99% LSB", "worst um",
                                              "mean um", "99% um", "worst at", NULL});
    return sheet;
}

void add_statistics(struct sheet *sheet, const char *name, const struct series *errors,
                    const char *worst_at) {
    static const double scales[] = {1, MICROMETRES_PER_LSB};
    add_row(sheet, name);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        add_figure(sheet, errors->worst * scales[i]);
        add_figure(sheet, errors->mean * scales[i]);
        add_figure(sheet, errors->percentile_99 * scales[i]);
    }
    add_cell(sheet, worst_at);
}

static void print_sheet(const struct sheet *sheet) {
    int widths[SHEET_MOST_COLUMNS] = {0};
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t column = 0; column < sheet->columns; column++) {
            int width = (int)strlen(sheet->cells[row][column].text);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    printf("\n%s\n", sheet->title);
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t column = 0; column < sheet->columns; column++) {
            printf(column == 0 ? "  %-*s" : "  %*s", widths[column],
                   sheet->cells[row][column].text);
        }
        putchar('\n');
    }
    if (*sheet->note) {
        puts(sheet->note);
    }
}

void print_tables(const struct summary *summary) {
    printf("%s\n\n", summary->verdict);
    if (summary->against) {
        printf("Poses: %s\n", summary->against);
    }
    printf("Ground: %s\nVehicle: %s, %s\n", summary->ground, summary->vehicle, summary->setting);
    for (size_t i = 0; i < summary->sheet_count; i++) {
        print_sheet(&summary->sheets[i]);
    }
}
