#include "common/heading.h"

#include "lib/base/text.h"
#include "lib/options/message.h"

#include <ctype.h>
#include <string.h>

/* A heading takes the strongest meaning of its words. Those of strength 1 must stand alone. */
static const struct meaning {
    enum role role;
    int strength;
    const char *words;
} meanings[] = {
    {ROLE_UNUSABLE, 5, "depth slope gradient latitude longitude lat lon lng time timestamp"},
    {ROLE_EASTING, 4, "easting eastings rechtswert"},
    {ROLE_NORTHING, 4, "northing northings hochwert"},
    {ROLE_ELEVATION, 4,
     "elevation elevations elev ele level levels height heights altitude alt rl h\u00f6he hoehe "
     "hauteur cota altura hoogte"},
    {ROLE_STATION, 4,
     "station stations stationing sta stn chainage chainages distance distances dist entfernung "
     "distancia afstand"},
    {ROLE_UNUSABLE, 3, "grade drop fall"},
    {ROLE_ELEVATION, 3, "z"},
    {ROLE_STATION, 2, "ch kp pk offset position pos length run horizontal"},
    {ROLE_ELEVATION, 2, "profile el ht ground surface rise vertical"},
    {ROLE_EASTING, 2, "east"},
    {ROLE_NORTHING, 2, "north"},
    {ROLE_X, 2, "x"},
    {ROLE_Y, 2, "y"},
    {ROLE_INDEX, 2, "point pt id no nr num number index idx row"},
    {ROLE_STATION, 1, "s d"},
    {ROLE_ELEVATION, 1, "h"},
    {ROLE_EASTING, 1, "e"},
    {ROLE_NORTHING, 1, "n"},
};

static const char foreign_units[] = "yd yds yard yards mi mile miles dm um \u00b5m \u03bcm micron "
                                    "microns usft ftus deg degrees \u00b0 %";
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

static void add_to_name(struct heading *heading, const char *word) {
    size_t length = strlen(heading->name);
    if (length && length + 1 < sizeof heading->name) {
        heading->name[length++] = ' ';
    }
    for (; *word && length + 1 < sizeof heading->name; word++) {
        heading->name[length++] = (char)tolower((unsigned char)*word);
    }
    heading->name[length] = '\0';
}

static void take_meaning(struct heading *heading, const char *word) {
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const struct meaning *meaning = &meanings[i];
        if (2 * meaning->strength > heading->rank && is_one_of(word, meaning->words)) {
            heading->role = meaning->role;
            heading->rank = 2 * meaning->strength;
        }
    }
}

static void take_word(struct heading *heading, const char *word, bool bracketed, bool last) {
    bool is_preposition = is_one_of(word, "in") && !last;
    const struct unit *unit = is_one_of(word, metres_above_datum) ? unit_metre : unit_named(word);
    if (is_preposition) {
        return;
    }
    if (unit) {
        heading->unit = heading->unit ? heading->unit : unit;
    } else if (is_one_of(word, foreign_units)) {
        heading->foreign_unit = true;
    } else if (bracketed) {
        heading->unknown_label = true;
    } else {
        add_to_name(heading, word);
        take_meaning(heading, word);
    }
}

struct heading heading_read(const char *cell) {
    struct heading heading = {.role = ROLE_NONE};
    bool bracketed = false;
    while (*cell) {
        if (gap_length(cell)) {
            bracketed = opening_length(cell) || (bracketed && !closing_length(cell));
            cell += gap_length(cell);
            continue;
        }
        char word[32] = "";
        size_t length = word_length(cell);
        memcpy(word, cell, length < sizeof word ? length : sizeof word - 1);
        cell += length;
        take_word(&heading, word, bracketed, *cell != ' ' || gap_length(cell + 1));
    }
    heading.unknown_label = heading.unknown_label && !heading.unit;
    if (!strchr(heading.name, ' ')) {
        heading.rank++; /* "Height" outranks "Instrument height" */
    } else if (heading.rank <= 2) {
        heading.role = ROLE_NONE;
    }
    return heading;
}
