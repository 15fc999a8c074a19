/* Tables that give a ramp as it was designed: with vertical curves, or leg by leg. */
#ifndef READ_DESIGN_TABLE_H
#define READ_DESIGN_TABLE_H

#include "lib/read/profile_columns.h"
#include "lib/read/profile_design.h"

enum { CURVE_FIELDS = 2 };

/* The fields that a table of points has for its curves: their length, then K. Neither has a column
 * unless the table is of that form. */
bool design_curve_fields(struct table *table, const struct profile_columns *chosen,
                         struct field fields[CURVE_FIELDS]);

/* Adds the row just read. */
bool design_add_row(struct table *table, const struct field *station, const struct field *level,
                    const struct field curve[CURVE_FIELDS], struct written_pvis *pvis);

/* Lengths with grades or rises. They start at station 0, and a leg's label is at its middle. */
bool design_read_legs(struct table *table, const struct profile_columns *chosen,
                      struct profile *profile);

#endif
