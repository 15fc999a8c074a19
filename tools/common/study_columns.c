/* Chooses the columns: those asked for, else by their headings, else the first with numbers. */
#include "common/heading.h"
#include "common/study.h"
#include "lib/options/message.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* By its whole heading or, failing that, by the heading without its unit. */
static bool find_asked(const struct study *study, const char *asked, size_t *column) {
    char *end = NULL;
    unsigned long number = strtoul(asked, &end, 10);
    if (*asked && !*end) {
        *column = number - 1;
        return *column < study_width(study) ||
               fail_at(study->file, study_line(study), "--columns: there is no column %s of %zu",
                       asked, study_width(study));
    }
    size_t matches = 0;
    for (int loosely = 0; loosely < 2 && !matches && *asked; loosely++) {
        for (size_t i = 0; i < study_width(study); i++) {
            if (loosely ? !strcmp(heading_read(study_name(study, i)).name, heading_read(asked).name)
                        : !strcasecmp(study_name(study, i), asked)) {
                *column = i;
                matches++;
            }
        }
    }
    return matches == 1 || fail_at(study->file, study_line(study),
                                   "--columns: %s column is named '%s'; give its number instead",
                                   matches ? "more than one" : "no", asked);
}

static bool take_asked(const struct study *study, struct layout *layout) {
    layout->count = study->asked_count;
    for (size_t i = 0; i < layout->count; i++) {
        if (!find_asked(study, study->asked[i], &layout->columns[i])) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (layout->columns[j] == layout->columns[i]) {
                return fail("--columns names column %zu twice", layout->columns[i] + 1);
            }
        }
    }
    return true;
}

/* The column that suits a role best, and any other that suits it as well. */
struct candidate {
    size_t column, rival;
    int rank;
};

static struct candidate find_role(const struct study *study, enum role role) {
    struct candidate best = {NO_COLUMN, NO_COLUMN, 0};
    for (size_t i = 0; i < study_width(study); i++) {
        struct heading heading = heading_read(study_name(study, i));
        if (heading.role != role) {
            continue;
        }
        /* A "Station" of labels yields to a "Distance", but an empty "Level" yields to nothing. */
        if (role == ROLE_STATION && !study_holds_numbers(study, i)) {
            heading.rank = 1;
        }
        if (heading.rank == best.rank) {
            best.rival = i;
        } else if (heading.rank > best.rank) {
            best = (struct candidate){i, NO_COLUMN, heading.rank};
        }
    }
    return best;
}

static struct candidate either(struct candidate first, struct candidate second) {
    return first.rank ? first : second;
}

static bool take(const struct study *study, struct candidate candidate, struct layout *layout) {
    layout->columns[layout->count++] = candidate.column;
    return candidate.rival == NO_COLUMN ||
           fail_at(study->file, study_line(study),
                   "either '%s' or '%s' could be meant; choose with --columns",
                   study_name(study, candidate.column), study_name(study, candidate.rival));
}

/* Fills in the columns that the header does not name, from the numeric ones left over. */
static bool take_unnamed(const struct study *study, struct layout *layout) {
    size_t wanted = 0;
    size_t spare = 0;
    size_t *columns = layout->columns;
    for (size_t i = 0; i < 2; i++) {
        wanted += columns[i] == NO_COLUMN;
    }
    for (size_t i = study->unnamed; i < study_width(study) && wanted; i++) {
        enum role role = heading_read(study_name(study, i)).role;
        if (role == ROLE_INDEX || role == ROLE_UNUSABLE || i == columns[0] || i == columns[1] ||
            !study_holds_numbers(study, i)) {
            continue;
        }
        if (spare++ < wanted) {
            columns[columns[0] != NO_COLUMN] = i;
        }
    }
    if (spare == wanted) {
        return true;
    }
    if (spare < wanted || wanted == 1) {
        return fail_at(study->file, study_line(study),
                       "cannot tell which columns are station and elevation; name them with "
                       "--columns");
    }
    if (study_rises(study, columns[0], true) && study_rises(study, columns[1], false)) {
        return fail_at(study->file, study_line(study),
                       "column %zu could be stations or row numbers; say which with --columns "
                       "%zu,%zu or --columns %zu,%zu",
                       columns[0] + 1, columns[0] + 1, columns[1] + 1, columns[1] + 1,
                       columns[1] + 2);
    }
    note_at(study->file, study_line(study),
            "reading columns %zu and %zu as station and elevation; --columns chooses others",
            columns[0] + 1, columns[1] + 1);
    return true;
}

static bool take_by_role(const struct study *study, struct layout *layout) {
    enum { SURE_STATION = 8 };
    struct candidate station = find_role(study, ROLE_STATION);
    struct candidate elevation = find_role(study, ROLE_ELEVATION);
    struct candidate x = find_role(study, ROLE_X);
    struct candidate y = find_role(study, ROLE_Y);
    struct candidate east = either(find_role(study, ROLE_EASTING), x);
    struct candidate north = either(find_role(study, ROLE_NORTHING), y);
    if (station.rank < SURE_STATION && east.rank && north.rank && elevation.rank) {
        if (!take(study, east, layout) || !take(study, north, layout) ||
            !take(study, elevation, layout)) {
            return false;
        }
        note_at(study->file, study_line(study),
                "stations are distances along the points of '%s' and '%s'; --columns chooses "
                "otherwise",
                study_name(study, east.column), study_name(study, north.column));
        return true;
    }
    return take(study, station.rank > x.rank ? station : x, layout) &&
           take(study, either(elevation, y), layout) && take_unnamed(study, layout);
}

bool study_find_columns(const struct study *study, struct layout *layout) {
    return study->asked_count ? take_asked(study, layout) : take_by_role(study, layout);
}
