#include "compare/report.h"

#include "compare/charts.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1f2933; background: #fff;\n"
    "       max-width: 960px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6em; margin-bottom: .3em }\n"
    "h2 { font-size: 1.15em; margin: 1.8em 0 .4em }\n"
    ".verdict { font-size: 1.2em; background: #eef5fb; border-left: 4px solid #0b69b3;\n"
    "           padding: .7em 1em }\n"
    ".note, figcaption, dt { color: #56616d }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1em } dd { margin: 0 }\n"
    ".sheet { overflow-x: auto }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .25em .6em; text-align: right; white-space: nowrap;\n"
    "         border-bottom: 1px solid #e4e8ec }\n"
    "th[scope=row] { text-align: left; font-weight: normal }\n"
    "figure { margin: 0 } svg { width: 100%; height: auto }\n"
    "</style>\n";

static void write_text(const char *text, FILE *out) {
    for (; *text; text++) {
        if (*text == '<' || *text == '>' || *text == '&' || *text == '"') {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

static void write_between(const char *open, const char *text, const char *close, FILE *out) {
    fputs(open, out);
    write_text(text, out);
    fputs(close, out);
}

static void write_opening(const struct comparison *study, const struct summary *summary,
                          FILE *out) {
    fputs(head, out);
    write_between("<title>Accuracy on ", study->job->ground_name, "</title>\n</head>\n", out);
    write_between("<body>\n<h1>Accuracy on ", study->job->ground_name, "</h1>\n", out);
    write_between("<p class=\"verdict\">", summary->verdict, "</p>\n<dl>\n", out);
    if (study->against) {
        write_between("<dt>Poses</dt><dd>", study->against->name, "</dd>\n", out);
    }
    write_between("<dt>Vehicle</dt><dd>", study->job->vehicle_name, ", ", out);
    write_between("", summary->setting, "</dd>\n</dl>\n", out);
}

static void write_sheet(const struct sheet *sheet, FILE *out) {
    write_between("<h2>", sheet->title, "</h2>\n<div class=\"sheet\"><table>\n", out);
    for (size_t row = 0; row < sheet->rows; row++) {
        write_between("<tr><th scope=\"row\">", sheet->cells[row][0].text, "</th>", out);
        for (size_t column = 1; column < sheet->columns; column++) {
            write_between(row == 0 ? "<th scope=\"col\">" : "<td>", sheet->cells[row][column].text,
                          row == 0 ? "</th>" : "</td>", out);
        }
        fputs("</tr>\n", out);
    }
    write_between("</table></div>\n<p class=\"note\">", sheet->note, "</p>\n", out);
}

static const struct chart {
    const char *id, *title, *caption;
    void (*draw)(struct plot_figure *figure, struct comparison *study);
    bool panel_for_each, methods_only;
} charts[] = {
    {"ground", "The ground and the worst pose",
     "The close-ups are to scale, so a small error hides under the exact pose.", chart_ground,
     false, false},
    {"along", "Error along the ground",
     "Each panel has its own scale. Where positions crowd, a dot is the worst of its neighbours.",
     chart_errors_along, true, false},
    {"histogram", "Error histogram", "The first bar also holds every smaller error.",
     chart_histograms, true, false},
    {"rounds", "Convergence round by round",
     "At the chosen solver's worst position: how far each trial front wheel is from one wheelbase. "
     "Misses under 0.1 LSB are drawn at 0.1. The fast solver's last dot is its answer, which it "
     "works out with no further trial.",
     chart_convergence, true, true},
    {"growth", "Far from the origin",
     "Q16.16 has the same step everywhere, while that of float grows with the distance.",
     chart_growth, false, true},
};

static bool write_chart(const struct chart *chart, struct comparison *study, FILE *out) {
    size_t rows = chart->panel_for_each ? (study->score_count + 1) / 2 : 2;
    struct plot_figure *figure =
        plot_open(&(struct plot_page){PLOT_SVG, CHART_WIDTH, (double)rows * CHART_ROW, chart->id});
    if (!figure) {
        return fail("out of memory");
    }
    chart->draw(figure, study);
    fprintf(out, "<h2>%s</h2>\n<figure>\n", chart->title);
    const char *trouble = plot_close(figure, out);
    fprintf(out, "<figcaption>%s</figcaption>\n</figure>\n", chart->caption);
    return !trouble || fail("cannot draw the report: %s", trouble);
}

bool report_write(struct comparison *study, const struct summary *summary, FILE *out) {
    write_opening(study, summary, out);
    for (size_t i = 0; i < summary->sheet_count; i++) {
        write_sheet(&summary->sheets[i], out);
    }
    for (size_t i = 0; i < COUNT_OF(charts); i++) {
        if (!(charts[i].methods_only && study->against) && !write_chart(&charts[i], study, out)) {
            return false;
        }
    }
    fputs("</body>\n</html>\n", out);
    return true;
}
