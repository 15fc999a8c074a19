/* What a column's heading says: "Ground level (mm)" is a known name for the ground, in mm. */
#include "lib/read/table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* A heading that is one of `names`, give or take `qualifiers`, is a known name for the role. One
 * that only contains one of them is a partial match, for the first role that it fits. `weak` names
 * have the role only when they stand alone. In a name, _ stands for a space. */
static const struct vocabulary {
    enum role role;
    const char *names, *qualifiers, *weak;
} vocabularies[] = {
    {ROLE_OTHER,
     "depth drop fall below rod staff reading instrument instr inst collimation target prism pole "
     "antenna reflector hi hoi backsight foresight bs fs cut fill difference diff delta change "
     "error accuracy precision rms sd time timestamp date speed temperature width crossfall angle "
     "curvature slope_distance",
     "", "is t"},
    {ROLE_DEGREES, "latitude longitude lat lon lng", "", "long"},
    {ROLE_CURVE, "curve curve_length curves vc lvc vcl",
     "vertical vert length len of profile parabola", "cl lc transition rounding"},
    {ROLE_K, "k", "value factor curve", ""},
    {ROLE_RADIUS, "radius", "curve vertical of", "r"},
    {ROLE_EAST, "easting eastings east rechtswert", "", "e"},
    {ROLE_NORTH, "northing northings north hochwert", "", "n"},
    {ROLE_GROUND,
     "elevation elevations elev ele el level levels lvl height heights ht altitude alt rl z ffl "
     "fgl pgl egl ngl nsl fsl gl eg fg h\u00f6he hoehe hauteur cota altura hoogte",
     "ground surface profile grade reduced design designed proposed finished finish final existing "
     "exist natural original new old floor top road pavement driveway centreline centerline cl "
     "pvi vip ip vpi of",
     "h"},
    {ROLE_STATION,
     "station stations stationing sta stn chainage chainages distance distances dist entfernung "
     "distancia afstand",
     "cumulative cum total running horizontal horiz along pvi vip ip vpi",
     "ch kp pk offset position pos s d"},
    {ROLE_GRADE, "grade gradient slope", "in out percent", "percent"},
    {ROLE_RISE, "rise dy dz dh", "", ""},
    {ROLE_LENGTH, "length run leg interval dx", "horizontal segment section", "l"},
    {ROLE_X, "x", "", "horizontal"},
    {ROLE_Y, "y", "", "vertical"},
    {ROLE_LABEL,
     "description desc remark remarks note notes label comment comments code codes feature "
     "fcode pcode",
     "point pt field survey raw full", "name type string"},
    {ROLE_OTHER, "point pt id no nr num number index idx row", "", ""},
};

/* Alone or together, these name a ground too: "Design", "Existing ground", "Finished grade". */
static const char grounds[] = "ground surface profile design proposed finished existing natural";
static const char other_units[] =
    "dm um \u00b5m \u03bcm micron microns deg degrees \u00b0 % \u2030";
static const char metres_above_datum[] = "maod masl mamsl mahd mod";

static int opening_length(const char *text) {
    static const char *const brackets[] = {"(", "[", "\uff08", "\uff3b", "\u3010"};
    return starts_with_any(text, brackets, COUNT_OF(brackets));
}

static int closing_length(const char *text) {
    static const char *const brackets[] = {")", "]", "\uff09", "\uff3d", "\u3011"};
    return starts_with_any(text, brackets, COUNT_OF(brackets));
}

/* Of the character here if it parts words, else 0. */
static int gap_length(const char *text) {
    static const char *const spaces[] = {"\u00a0", "\u202f", "\u3000"};
    unsigned char byte = (unsigned char)*text;
    if (byte < 0x80) {
        return !isalnum(byte) && byte != '%';
    }
    return opening_length(text) + closing_length(text) +
           starts_with_any(text, spaces, COUNT_OF(spaces));
}

/* "ElevFt" is two words. */
static size_t word_length(const char *text) {
    size_t length = 1;
    while (!gap_length(text + length) && !(length > 1 && islower((unsigned char)text[length - 1]) &&
                                           isupper((unsigned char)text[length]))) {
        length++;
    }
    return length;
}

/* Initials run together, so that "R.L." is "rl". */
static void add_to_name(struct heading *heading, const char *word, bool joins) {
    size_t length = strlen(heading->name);
    text_append(heading->name, sizeof heading->name, "%s%s", length && !joins ? " " : "", word);
    for (char *next = heading->name + length; *next; next++) {
        *next = (char)tolower((unsigned char)*next);
    }
}

static void take_word(struct heading *heading, const char *word, bool bracketed, bool joins) {
    const struct unit *unit = is_one_of(word, metres_above_datum) ? unit_metre : unit_named(word);
    if (unit && !joins) {
        heading->unit = heading->unit ? heading->unit : unit;
    } else if (is_one_of(word, other_units)) {
        text_copy_printable(heading->other_unit, sizeof heading->other_unit, word);
    } else if (bracketed) {
        heading->has_unknown_label = true;
    } else {
        add_to_name(heading, word, joins);
    }
}

static void read_words(struct heading *heading, const char *cell) {
    bool bracketed = false;
    bool after_initial = false;
    bool after_survey = false;
    while (*cell) {
        if (gap_length(cell)) {
            if (bracketed && strchr("'\"", *cell) && closing_length(cell + 1)) {
                heading->unit = *cell == '"' ? unit_inch : unit_foot;
            }
            bracketed = opening_length(cell) || (bracketed && !closing_length(cell));
            cell += gap_length(cell);
            continue;
        }
        char word[32] = "";
        size_t length = word_length(cell);
        memcpy(word, cell, length < sizeof word ? length : sizeof word - 1);
        cell += length;
        if (after_survey && unit_named(word) == unit_foot) {
            snprintf(word, sizeof word, "usft");
        }
        after_survey = is_one_of(word, "us survey");
        bool is_preposition = is_one_of(word, "in") && *cell == ' ' && !gap_length(cell + 1);
        if (!is_preposition) {
            take_word(heading, word, bracketed, after_initial && length == 1);
        }
        after_initial = length == 1 && cell[0] == '.' && cell[1] && !gap_length(cell + 1);
    }
}

bool heading_is(const struct heading *heading, const char *names) {
    char name[sizeof heading->name];
    for (size_t i = 0; i < sizeof name; i++) {
        name[i] = (char)(heading->name[i] == ' ' ? '_' : heading->name[i]);
    }
    return *name && is_one_of(name, names);
}

bool heading_mentions(const struct heading *heading, const char *words) {
    char name[sizeof heading->name];
    memcpy(name, heading->name, sizeof name);
    char *rest = name;
    for (const char *word; (word = strsep(&rest, " "));) {
        if (is_one_of(word, words)) {
            return true;
        }
    }
    return false;
}

static enum match match_of(const struct heading *heading, const struct vocabulary *vocabulary) {
    if (heading_is(heading, vocabulary->names)) {
        return MATCH_KNOWN;
    }
    if (heading_is(heading, vocabulary->weak)) {
        return MATCH_WEAK;
    }
    if (!heading_mentions(heading, vocabulary->names) &&
        !(vocabulary->role == ROLE_GROUND && heading_mentions(heading, grounds))) {
        return MATCH_NONE;
    }
    char words[sizeof heading->name];
    memcpy(words, heading->name, sizeof words);
    bool has_stranger = false;
    char *rest = words;
    for (const char *word; (word = strsep(&rest, " "));) {
        has_stranger = has_stranger || !(is_one_of(word, vocabulary->names) ||
                                         is_one_of(word, vocabulary->qualifiers));
    }
    return has_stranger ? MATCH_PARTIAL : MATCH_KNOWN;
}

struct heading heading_read(const char *cell) {
    struct heading heading = {.role = ROLE_NONE};
    read_words(&heading, cell);
    heading.has_unknown_label = heading.has_unknown_label && !heading.unit;
    for (size_t i = 0; i < COUNT_OF(vocabularies) && *heading.name; i++) {
        enum match match = match_of(&heading, &vocabularies[i]);
        if (match > heading.match) {
            heading.role = vocabularies[i].role;
            heading.match = match;
        }
    }
    if (heading.role == ROLE_GROUND && is_one_of(heading.other_unit, "% \u2030")) {
        heading.role = ROLE_GRADE; /* "Design grade (%)" */
    }
    return heading;
}
