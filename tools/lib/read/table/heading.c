/* What a column's heading says: "Ground level (mm)" is a known name for the ground, in mm. */
#include "lib/read/table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <ctype.h>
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
    "dm um \u00b5m \u03bcm micron microns rad radians % \u2030 " DEGREE_NAMES;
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

/* Where a word stands. Initials run together, so that "R.L." is "rl": such a word `joins`. */
struct word_place {
    bool is_bracketed, joins, has_bracketed_unit;
};

/* A unit in brackets outranks any outside, where a yard or a foot is more likely to be a place. */
static void take_word(struct heading *heading, const char *word, struct word_place *place) {
    const struct unit *unit = is_one_of(word, metres_above_datum) ? unit_metre : unit_named(word);
    const bool may_be_place = !place->is_bracketed && is_one_of(word, "yard foot");
    heading->has_unknown_label = heading->has_unknown_label || may_be_place;
    if (unit && !place->joins && !may_be_place) {
        bool outranks = place->is_bracketed && !place->has_bracketed_unit;
        heading->unit = outranks || !heading->unit ? unit : heading->unit;
        place->has_bracketed_unit = place->has_bracketed_unit || place->is_bracketed;
    } else if (is_one_of(word, other_units)) {
        text_copy_printable(heading->other_unit, sizeof heading->other_unit, word);
    } else if (place->is_bracketed) {
        heading->has_unknown_label = true;
    } else {
        g_autofree char *lower = g_ascii_strdown(word, -1);
        text_append(heading->name, sizeof heading->name, "%s%s",
                    *heading->name && !place->joins ? " " : "", lower);
    }
}

/* As what follows the bracket is, in "Level (0.1 mm)" or "Chainage (x100 m)". */
static bool is_multiple_of_unit(const char *text) {
    text += *text == 'x';
    size_t digits = strspn(text, "0123456789.,/");
    g_autofree char *rest = g_strndup(text + digits, strcspn(text + digits, ")]"));
    return digits > 1 && unit_named(trimmed(rest));
}

static void take_gap(struct heading *heading, const char *cell, struct word_place *place) {
    if (place->is_bracketed && strchr("'\"", *cell) && closing_length(cell + 1)) {
        heading->unit = *cell == '"' ? unit_inch : unit_foot;
    }
    const int opening = opening_length(cell);
    if (opening && is_multiple_of_unit(cell + opening)) {
        g_strlcpy(heading->other_unit, "a multiple", sizeof heading->other_unit);
    }
    place->is_bracketed = opening || (place->is_bracketed && !closing_length(cell));
}

struct heading heading_read_words(const char *cell) {
    struct heading heading = {.role = ROLE_NONE};
    struct word_place place = {0};
    bool after_initial = false;
    bool after_survey = false;
    while (*cell) {
        if (gap_length(cell)) {
            take_gap(&heading, cell, &place);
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
        place.joins = after_initial && length == 1;
        if (!is_preposition) {
            take_word(&heading, word, &place);
        }
        after_initial = length == 1 && cell[0] == '.' && cell[1] && !gap_length(cell + 1);
    }
    heading.has_unknown_label = heading.has_unknown_label && !heading.unit;
    return heading;
}

bool heading_is(const struct heading *heading, const char *names) {
    struct heading copy = *heading;
    return *copy.name && is_one_of(g_strdelimit(copy.name, " ", '_'), names);
}

/* How many of its words are in one list or the other. With no lists, that is all of them. */
static int count_words(const struct heading *heading, const char *list, const char *other) {
    struct heading copy = *heading;
    char *rest = copy.name;
    int count = 0;
    for (const char *word; (word = strsep(&rest, " "));) {
        count += !list || is_one_of(word, list) || is_one_of(word, other);
    }
    return count;
}

bool heading_mentions(const struct heading *heading, const char *words) {
    return count_words(heading, words, "") > 0;
}

static enum match match_of(const struct heading *heading, const struct vocabulary *vocabulary) {
    if (heading_is(heading, vocabulary->names)) {
        return MATCH_KNOWN;
    }
    if (heading_is(heading, vocabulary->weak)) {
        return MATCH_WEAK;
    }
    if (!count_words(heading, vocabulary->names, vocabulary->role == ROLE_GROUND ? grounds : "")) {
        return MATCH_NONE;
    }
    int known = count_words(heading, vocabulary->names, vocabulary->qualifiers);
    return known < count_words(heading, NULL, NULL) ? MATCH_PARTIAL : MATCH_KNOWN;
}

struct heading heading_read(const char *cell) {
    struct heading heading = heading_read_words(cell);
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
