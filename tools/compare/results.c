#include "compare/results.h"

#include "lib/base/json.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define CHART_WIDTH 720.0
#define CHART_HEIGHT 270.0

enum { TABLE_MOST_COLUMNS = 12 };

/* ---- Records ---- */

struct number_text figure_text(double value) {
    struct number_text result = {"-"};
    if (!isnan(value)) {
        bool is_tiny = value > 0 && value < 0.095;
        snprintf(result.text, sizeof result.text, is_tiny ? "%.*g" : "%.*f",
                 is_tiny ? 2 : (value < 10) + (value < 100), value);
    }
    return result;
}

struct number_text length_text(double error) {
    double micrometres = error * MICROMETRES_PER_LSB;
    bool is_small = micrometres < 100;
    struct number_text result = figure_text(is_small ? micrometres : micrometres / 1000);
    g_strlcat(result.text, is_small ? " micrometres" : " mm", sizeof result.text);
    return result;
}

struct number_text error_text(double error) {
    struct number_text result = figure_text(error);
    text_append(result.text, sizeof result.text, " LSB (%s)", length_text(error).text);
    return result;
}

GPtrArray *records_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

struct record *record_new(GPtrArray *records, unsigned readers, const char *about) {
    struct record *record = g_new0(struct record, 1);
    record->readers = readers;
    record->about = about;
    g_ptr_array_add(records, record);
    return record;
}

static struct record_field *add_field(struct record *record, const char *name, const char *text,
                                      const char *shown) {
    struct record_field *field = &record->fields[record->count++];
    g_strlcpy(field->name, name, sizeof field->name);
    g_strlcpy(field->text, text, sizeof field->text);
    g_strlcpy(field->shown, *shown ? shown : "-", sizeof field->shown);
    return field;
}

void record_figure(struct record *record, const char *name, int decimals, double value) {
    g_autofree char *text = g_strdup_printf("%.*f", decimals, value);
    add_field(record, name, isnan(value) ? "" : text, figure_text(value).text);
}

void record_number(struct record *record, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format ? g_strdup_vprintf(format, arguments) : g_strdup("");
    va_end(arguments);
    add_field(record, name, text, text);
}

void record_words(struct record *record, const char *name, const char *words) {
    add_field(record, name, words, words)->is_words = true;
}

static void print_csv(const GPtrArray *records) {
    for (guint row = 0; row < records->len; row++) {
        const struct record *record = records->pdata[row];
        for (size_t i = 0; i < record->count && row == 0; i++) {
            printf("%s%c", record->fields[i].name, i + 1 < record->count ? ',' : '\n');
        }
        for (size_t i = 0; i < record->count && (record->readers & FOR_PROGRAMS); i++) {
            printf("%s%c", record->fields[i].text, i + 1 < record->count ? ',' : '\n');
        }
    }
}

static bool print_json(const GPtrArray *records) {
    json_t *rows = json_array();
    for (guint row = 0; row < records->len; row++) {
        const struct record *record = records->pdata[row];
        if (!(record->readers & FOR_PROGRAMS)) {
            continue;
        }
        json_t *object = json_object();
        for (size_t i = 0; i < record->count; i++) {
            const struct record_field *field = &record->fields[i];
            json_t *value = !*field->text || strcmp(field->text, "inf") == 0 ? json_null()
                            : field->is_words ? json_text(field->text)
                                              : json_decimal(field->text);
            json_object_set_new(object, field->name, value);
        }
        json_array_append_new(rows, object);
    }
    bool is_whole = json_write(stdout, rows, 2);
    putchar('\n');
    return is_whole || fail("out of memory");
}

/* ---- Words and tables ---- */

void results_open(struct results *results, const struct compare_choices *choices) {
    *results = (struct results){choices,       g_string_new(""), g_string_new(""), records_new(),
                                records_new(), g_string_new(""), g_string_new(""), NULL};
}

void results_close(struct results *results) {
    g_string_free(results->title, true);
    g_string_free(results->verdict, true);
    g_string_free(results->text, true);
    g_string_free(results->html, true);
    g_ptr_array_unref(results->failures);
    g_ptr_array_unref(results->records);
}

unsigned results_readers(const struct results *results) {
    if (results->choices->format == AS_TABLE) {
        return FOR_PEOPLE;
    }
    return results->choices->report ? FOR_ALL : FOR_PROGRAMS;
}

void results_fail(struct results *results, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(results->failures, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Whatever fills the format stays text. */
static PRINTF_LIKE(2) void add_html(GString *html, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, markup);
}

void results_fact(struct results *results, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fact = text_make_printable(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    g_string_append_printf(results->text, "%s: %s\n", label, fact);
    add_html(results->html, "<p class=\"fact\"><strong>%s:</strong> %s</p>\n", label, fact);
}

/* Of a column such as "max_error_lsb:worst LSB". With no record, it is the heading. */
static const char *cell_of(const struct record *record, const char *column) {
    const char *colon = strchr(column, ':');
    for (size_t i = 0; record && i < record->count; i++) {
        const char *name = record->fields[i].name;
        if (column + strlen(name) == colon && g_str_has_prefix(column, name)) {
            return record->fields[i].shown;
        }
    }
    return record ? "-" : colon + 1;
}

void results_table(struct results *results, const char *title, const GPtrArray *records,
                   const char *columns, const char *note) {
    g_auto(GStrv) picks = g_strsplit(columns, "|", TABLE_MOST_COLUMNS);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_ptr_array_add(rows, NULL);
    for (guint row = 0; row < records->len; row++) {
        struct record *record = records->pdata[row];
        if ((record->readers & FOR_PEOPLE) && strcmp(cell_of(record, picks[1]), "-") != 0) {
            g_ptr_array_add(rows, record);
        }
    }
    int widths[TABLE_MOST_COLUMNS] = {0};
    for (guint row = 0; row < rows->len; row++) {
        for (size_t i = 0; picks[i]; i++) {
            widths[i] = MAX(widths[i], (int)strlen(cell_of(rows->pdata[row], picks[i])));
        }
    }
    g_string_append_printf(results->text, "\n%s\n", title);
    add_html(results->html, "<h2>%s</h2>\n<div class=\"sheet\"><table>\n", title);
    for (guint row = 0; row < rows->len; row++) {
        g_string_append(results->html, "<tr>");
        for (size_t i = 0; picks[i]; i++) {
            const char *cell = cell_of(rows->pdata[row], picks[i]);
            const char *tag = row == 0 ? "th" : "td";
            g_string_append_printf(results->text, i == 0 ? "  %-*s" : "  %*s", widths[i], cell);
            add_html(results->html, "<%s>%s</%s>", tag, cell, tag);
        }
        g_string_append(results->text, "\n");
        g_string_append(results->html, "</tr>\n");
    }
    g_string_append_printf(results->text, "%s\n", note);
    add_html(results->html, "</table></div>\n<p class=\"note\">%s</p>\n<dl>\n", note);
    for (guint row = 1; row < rows->len; row++) {
        struct record *record = rows->pdata[row];
        if (record->about) {
            add_html(results->html, "<dt>%s</dt><dd>%s</dd>\n", cell_of(record, picks[0]),
                     record->about);
            record->about = NULL; /* once is enough */
        }
    }
    g_string_append(results->html, "</dl>\n");
}

/* ---- Charts ---- */

GArray *chart_series(struct chart *chart, enum series_form form, struct plot_style style) {
    GArray *points = g_array_new(false, false, sizeof(struct vector));
    chart->series[chart->count++] = (struct chart_series){form, style, points};
    return points;
}

void chart_callout(struct chart *chart, struct vector point, const char *text, uint32_t colour) {
    series_add_point(
        chart_series(chart, SERIES_CALLOUT, (struct plot_style){colour, .label = text}), point);
}

/* Raises the points to the least that is drawn, and widens the axes to hold them. */
static void fit_axes(struct chart *chart) {
    struct plot_range *x = &chart->x.range;
    struct plot_range *y = &chart->y.range;
    bool is_fixed = chart->x.tight && x->low < x->high;
    *x = x->low < x->high ? *x : plot_empty_range();
    *y = y->low < y->high ? *y : plot_empty_range();
    plot_include(y, chart->limit > 0 ? chart->limit : NAN);
    for (size_t i = 0; i < chart->count; i++) {
        for (guint j = 0; j < chart->series[i].points->len; j++) {
            struct vector *point = &g_array_index(chart->series[i].points, struct vector, j);
            point->y = chart->least > 0 && point->y < chart->least ? chart->least : point->y;
            if (!is_fixed || (point->x >= x->low && point->x <= x->high)) {
                plot_include(x, point->x);
                plot_include(y, point->y);
            }
        }
    }
}

static void draw_series(struct plot_figure *figure, const struct chart_series *series) {
    const struct vector *points = (const void *)series->points->data;
    size_t count = series->points->len;
    if (series->form == SERIES_GROUND) {
        plot_fill(figure, points, count, -INFINITY, (struct plot_style){.colour = PLOT_EARTH});
    } else if (series->form == SERIES_DOTTED_LINE) {
        plot_markers(figure, points, count, (struct plot_style){.colour = series->style.colour});
    }
    if (series->form == SERIES_CALLOUT) {
        plot_callout(figure, points[0], series->style.label, series->style.colour);
    } else if (series->form == SERIES_DOTS) {
        plot_markers(figure, points, count, series->style);
    } else {
        plot_line(figure, points, count, series->style);
    }
}

void results_chart(struct results *results, struct chart *chart) {
    g_autofree char *id = g_strdup_printf("chart%zu", results->html->len);
    struct plot_figure *figure =
        plot_open(&(struct plot_page){PLOT_SVG, CHART_WIDTH, CHART_HEIGHT, id});
    fit_axes(chart);
    plot_add_panel(figure, &(struct plot_panel){{0, 0, CHART_WIDTH, CHART_HEIGHT},
                                                .x = chart->x,
                                                .y = chart->y,
                                                .aspect = chart->aspect});
    for (size_t i = 0; i < chart->count; i++) {
        if (chart->series[i].points->len > 0) {
            draw_series(figure, &chart->series[i]);
        }
        g_array_unref(chart->series[i].points);
    }
    if (chart->limit > 0) {
        plot_level(figure, chart->limit,
                   (struct plot_style){PLOT_INK, .dashed = true, .label = "limit"});
    }
    char *svg = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&svg, &size);
    const char *trouble = out ? plot_close(figure, out) : "out of memory";
    results->trouble = trouble ? trouble : results->trouble;
    if (out && fclose(out) == 0) {
        add_html(results->html, "<h2>%s</h2>\n<figure>\n", chart->title);
        g_string_append(results->html, svg);
        add_html(results->html, "<figcaption>%s</figcaption>\n</figure>\n", chart->caption);
    }
    free(svg);
}

/* ---- Writing it all ---- */

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1f2933; background: #fff;\n"
    "       max-width: 960px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6em; margin-bottom: .3em }\n"
    "h2 { font-size: 1.15em; margin: 1.8em 0 .4em }\n"
    ".verdict, .fails { font-size: 1.2em; background: #eef5fb; border-left: 4px solid #0b69b3;\n"
    "                   padding: .7em 1em }\n"
    ".fails { background: #fdf0f0; border-color: #cf2e2e }\n"
    ".fact { margin: 0 } .note, figcaption, dt { color: #56616d }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1em } dd { margin: 0 }\n"
    ".sheet { overflow-x: auto; font-size: .9em }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .25em .6em; text-align: right; white-space: pre;\n"
    "         border-bottom: 1px solid #e4e8ec }\n"
    "tr > :first-child { text-align: left }\n"
    "figure { margin: 0 } svg { width: 100%; height: auto }\n"
    "</style>\n";

bool results_write_page(const struct results *results, FILE *out) {
    g_autoptr(GString) opening = g_string_new(head);
    const char *title = results->title->str;
    add_html(opening, "<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n<p class=\"%s\">%s</p>\n",
             title, title, results->failures->len ? "fails" : "verdict", results->verdict->str);
    fprintf(out, "%s%s</body>\n</html>\n", opening->str, results->html->str);
    return !results->trouble || fail("cannot draw the report: %s", results->trouble);
}

bool results_print(const struct results *results) {
    if (results->choices->format == AS_JSON) {
        return print_json(results->records);
    }
    if (results->choices->format == AS_CSV) {
        print_csv(results->records);
    } else {
        printf("%s\n\n%s", results->verdict->str, results->text->str);
    }
    return true;
}
