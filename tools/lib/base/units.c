#include "lib/base/units.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

static const struct {
    struct unit unit;
    const char *words;
} units[] = {
    {{"m", 10000, 1, false}, "m metre metres meter meters"},
    {{"ft", 3048, 1, true}, "ft foot feet ' \u2019 \u2032"},
    {{"in", 254, 1, true}, "in inch inches \" '' \u201d \u2033"},
    {{"mm", 10, 1, false}, "mm millimetre millimetres millimeter millimeters"},
    {{"cm", 100, 1, false}, "cm centimetre centimetres centimeter centimeters"},
    {{"km", 10000000, 1, false}, "km kilometre kilometres kilometer kilometers"},
    {{"usft", 12000000, 3937, true}, "usft ftus sft us-ft ussurveyfoot"},
    {{"yd", 9144, 1, true}, "yd yds yard yards"},
    {{"mi", 16093440, 1, true}, "mi mile miles"},
};

const struct unit *const unit_metre = &units[0].unit;
const struct unit *const unit_foot = &units[1].unit;
const struct unit *const unit_inch = &units[2].unit;

const struct unit *unit_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (is_one_of(name, units[i].words)) {
            return &units[i].unit;
        }
    }
    return NULL;
}

bool unit_is_foot(const struct unit *unit) {
    return unit == unit_foot || unit == unit_named("usft");
}
