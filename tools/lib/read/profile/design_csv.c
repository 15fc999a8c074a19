/* Writes a vertical alignment as the table of curves that the readers take. */
#include "lib/read/profile.h"

#include "lib/base/text.h"

#include <string.h>

#define SAME 2e-5 /* m: about an LSB */

struct csv_writer {
    FILE *out;
    const struct alignment *design;
    const struct profile *labelled;
    const struct unit *unit;
    size_t labels_written;
};

/* To a tenth of a micrometre or finer, with no trailing zeros. */
static struct number_text length_text(const struct csv_writer *writer, double metres) {
    struct number_text number = {""};
    double size = unit_in_metres(writer->unit);
    text_append(number.text, sizeof number.text, "%.*f", 7 + (int)ceil(log10(size)), metres / size);
    char *last = number.text + strlen(number.text) - 1;
    for (; *last == '0'; last--) {
    }
    last[*last != '.'] = '\0';
    return strcmp(number.text, "-0") == 0 ? (struct number_text){"0"} : number;
}

/* The next in rising order, if it is no further on than `limit`. */
static const struct profile_label *take_label(struct csv_writer *writer, double limit) {
    const struct profile_label *labels = writer->labelled->labels;
    size_t count = writer->labelled->label_count;
    if (writer->labels_written == count) {
        return NULL;
    }
    bool is_reversed = decimal_compare(labels[0].station, labels[count - 1].station) > 0;
    const struct profile_label *label =
        &labels[is_reversed ? count - 1 - writer->labels_written : writer->labels_written];
    if (decimal_to_double(label->station) > limit) {
        return NULL;
    }
    writer->labels_written++;
    return label;
}

static void write_row(const struct csv_writer *writer, struct pvi pvi, const char *description) {
    fprintf(writer->out, "%s,%s,%s", length_text(writer, pvi.station).text,
            length_text(writer, pvi.level).text, length_text(writer, pvi_curve_length(&pvi)).text);
    if (writer->labelled->label_count > 0) {
        fputc(',', writer->out);
        text_write_csv_cell(writer->out, description);
    }
    fputc('\n', writer->out);
}

static struct pvi point_at(const struct csv_writer *writer, double station) {
    return (struct pvi){.station = station, .level = alignment_level(writer->design, station)};
}

/* A label on a straight grade gets a row of its own. No row can stand within a curve, so a label
 * there goes with the PVI, and says its station. Each end of a wall takes one. */
static void write_pvi(struct csv_writer *writer, struct pvi pvi, bool starts_wall) {
    const struct profile_label *label = NULL;
    while ((label = take_label(writer, pvi.station - pvi.before - SAME)) != NULL) {
        write_row(writer, point_at(writer, decimal_to_double(label->station)), label->text);
    }
    char text[256] = "";
    const char *last = "";
    while (!(starts_wall && text[0]) &&
           (label = take_label(writer, pvi.station + pvi.after + SAME)) != NULL) {
        double station = decimal_to_double(label->station);
        if (strcmp(label->text, last) == 0) {
            continue; /* a dense survey repeats its codes */
        }
        last = label->text;
        text_append(text, sizeof text, "%s%s", text[0] ? " / " : "", label->text);
        if (fabs(station - pvi.station) > SAME) {
            text_append(text, sizeof text, " at %s", length_text(writer, station).text);
        }
    }
    write_row(writer, pvi, text);
}

void design_write_csv(FILE *out, const struct alignment *design, const struct profile *labelled,
                      const struct unit *unit) {
    struct csv_writer writer = {out, design, labelled, unit, 0};
    fprintf(out, "Station (%s),Elevation (%s),Curve length (%s)%s\n", unit->name, unit->name,
            unit->name, labelled->label_count ? ",Description" : "");
    for (size_t i = 0; i < design->count; i++) {
        const struct pvi *pvi = &design->pvis[i];
        if (pvi_has_curve(pvi) && pvi->shape == CURVE_STRAIGHT) {
            write_pvi(&writer, point_at(&writer, pvi->station - pvi->before), false);
            write_pvi(&writer, point_at(&writer, pvi->station + pvi->after), false);
        } else {
            write_pvi(&writer, *pvi, i + 1 < design->count && pvi[1].station == pvi->station);
        }
    }
}
