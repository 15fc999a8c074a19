/* The search for the least gap, the stretches that scrape and the steepest pitch. */
#ifndef TRUNDLE_SWEEP_SURVEY_H
#define TRUNDLE_SWEEP_SURVEY_H

#include "lib/sweep/body.h"

struct survey {
    struct sweep_drive *drive; /* what has been found so far */
    size_t stretch_room;
    bool out_of_memory;
};

struct survey survey_start(struct sweep_drive *drive);

/* Adds a leg's findings to the drive's. Legs come in order. False if memory is short. */
bool survey_leg(struct survey *survey, const struct leg *leg);

#endif
