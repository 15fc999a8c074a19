/* What was read, to go with a verdict: a wrong reading should be plain to see. */
#ifndef SITE_DESCRIBE_H
#define SITE_DESCRIBE_H

#include "lib/base/json.h"
#include "lib/site/job.h"

struct description {
    char text[1024];
};

/* "d.csv: columns 'Chainage' and 'RL', in m; 4 points over 28 m, at levels from 7 to 10 m", or the
 * name of a ground that was not read from a file. */
struct description job_describe(const struct job *job);

/* {file, columns, station_unit, level_unit, points, length, lowest, highest, ends, warnings}, with
 * lengths in the unit of results. All but the warnings are null on waves. */
json_t *job_describe_json(const struct job *job);

#endif
