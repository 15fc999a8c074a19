#include "compare/results/page.h"

#include "options/message.h"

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

static void write_opening(const struct summary *summary, FILE *out) {
    fputs(head, out);
    write_between("<title>Accuracy on ", summary->ground, "</title>\n</head>\n", out);
    write_between("<body>\n<h1>Accuracy on ", summary->ground, "</h1>\n", out);
    write_between("<p class=\"verdict\">", summary->verdict, "</p>\n<dl>\n", out);
    if (summary->against) {
        write_between("<dt>Poses</dt><dd>", summary->against, "</dd>\n", out);
    }
    write_between("<dt>Vehicle</dt><dd>", summary->vehicle, ", ", out);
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
    fputs("<dl>\n", out);
    for (size_t row = 1; row < sheet->rows; row++) {
        if (sheet->explanations[row]) {
            write_between("<dt>", sheet->cells[row][0].text, "</dt>", out);
            write_between("<dd>", sheet->explanations[row], "</dd>\n", out);
        }
    }
    fputs("</dl>\n", out);
}

void page_begin(const struct summary *summary, FILE *out) {
    write_opening(summary, out);
    for (size_t i = 0; i < summary->sheet_count; i++) {
        write_sheet(&summary->sheets[i], out);
    }
}

void page_end(FILE *out) {
    fputs("</body>\n</html>\n", out);
}

struct plot_figure *page_open_chart(const char *id, size_t rows) {
    return plot_open(&(struct plot_page){PLOT_SVG, CHART_WIDTH, (double)rows * CHART_ROW, id});
}

bool page_close_chart(struct plot_figure *figure, const char *title, const char *caption,
                      FILE *out) {
    if (!figure) {
        return fail("out of memory");
    }
    fprintf(out, "<h2>%s</h2>\n<figure>\n", title);
    const char *trouble = plot_close(figure, out);
    fprintf(out, "<figcaption>%s</figcaption>\n</figure>\n", caption);
    return !trouble || fail("cannot draw the report: %s", trouble);
}

struct plot_panel page_panel(const char *title, size_t index, size_t count) {
    double width = count == 1 ? CHART_WIDTH : CHART_WIDTH / 2.0;
    size_t row = index / 2;
    return (struct plot_panel){
        .box = {(double)(index % 2) * width, (double)row * CHART_ROW, width, CHART_ROW},
        .title = title};
}
