/* `trundle place`: a row for each position. */
#include "cli/commands.h"
#include "cli/place_surface.h"
#include "lib/base/json.h"
#include "lib/options/output.h"
#include "lib/options/progress.h"
#include "lib/options/shared.h"

#include <stdlib.h>
#include <unistd.h>

enum { FORMAT_CSV, FORMAT_JSON };

enum place_column {
    REAR_X,
    REAR_Y,
    FRONT_X,
    FRONT_Y,
    REAR_CONTACT_X,
    REAR_CONTACT_Y,
    FRONT_CONTACT_X,
    FRONT_CONTACT_Y,
    PITCH,
    REAR_SPIN,
    FRONT_SPIN,
    CLEARANCE,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {
    "rear_x",         "rear_y",         "front_x",         "front_y",
    "rear_contact_x", "rear_contact_y", "front_contact_x", "front_contact_y",
    "pitch",          "rear_spin",      "front_spin",      "clearance",
};

struct place_row {
    struct number_text at;
    const char *status;
    bool placed;
    trundle_pose pose;
    struct number_text values[COLUMN_COUNT]; /* empty where there is none */
};

struct place_settings {
    int format;
    bool no_spin;
};

struct place_run {
    const struct job *job;
    bool with_spin;
    trundle_odometer rear, front;
    q16 measured; /* the rear centre's x when they were last read */
    int columns;
    FILE *out;
};

/* ---- Working out a row ---- */

static void fill_point(const struct job *job, trundle_point point, struct number_text *x_and_y) {
    x_and_y[0] = job_x_text(job, point.x);
    x_and_y[1] = job_y_text(job, point.y);
}

/* On waves the path is measured from x = 0, which can be slow. Strides let a bar show that. */
static void measure_towards(struct place_run *run, q16 x) {
    const int64_t stride = Q16_INT(16);
    const int64_t way = (int64_t)x - run->measured;
    for (int64_t done = stride; done < llabs(way); done += stride) {
        trundle_wheel wheel;
        trundle_q48 distance = 0;
        q16 next = (q16)(run->measured + (way < 0 ? -done : done));
        if (trundle_rest(run->job->scene, next, &wheel) != TRUNDLE_OK ||
            trundle_distance(run->job->scene, &run->rear, &wheel, &distance) != TRUNDLE_OK) {
            break; /* the row itself will say why */
        }
        run->front = run->rear;
        progress_show("measuring spin (--no-spin skips it)", (uint64_t)done, (uint64_t)llabs(way));
    }
    run->measured = x;
}

static trundle_status fill_spin(const struct job *job, trundle_odometer *odometer,
                                const trundle_wheel *wheel, struct number_text *text) {
    trundle_q48 distance = 0;
    trundle_q48 spin = 0;
    trundle_status status = trundle_distance(job->scene, odometer, wheel, &distance);
    if (status == TRUNDLE_OK) {
        status = trundle_spin(job->scene, distance - job->start_distance, &spin);
    }
    *text = wide_text(spin, unit_metre);
    return status;
}

static trundle_status fill_spins(struct place_run *run, struct place_row *row) {
    const struct job *job = run->job;
    if (job->request.by != BY_DISTANCE && !job_has_profile(job)) {
        measure_towards(run, row->pose.rear.centre.x);
    }
    trundle_status status = fill_spin(job, &run->rear, &row->pose.rear, &row->values[REAR_SPIN]);
    if (status != TRUNDLE_OK) {
        return status;
    }
    return fill_spin(job, &run->front, &row->pose.front, &row->values[FRONT_SPIN]);
}

static trundle_status fill_values(struct place_run *run, struct place_row *row) {
    const struct job *job = run->job;
    const trundle_pose *pose = &row->pose;
    fill_point(job, pose->rear.centre, &row->values[REAR_X]);
    fill_point(job, pose->front.centre, &row->values[FRONT_X]);
    fill_point(job, pose->rear.contact, &row->values[REAR_CONTACT_X]);
    fill_point(job, pose->front.contact, &row->values[FRONT_CONTACT_X]);
    row->values[PITCH] = wide_text(trundle_pitch(pose), unit_metre);
    trundle_status status = run->with_spin ? fill_spins(run, row) : TRUNDLE_OK;
    if (status == TRUNDLE_OK && run->columns > CLEARANCE) {
        trundle_gap gap = {.clearance = 0};
        status = trundle_clearance(job->scene, pose, &gap);
        row->values[CLEARANCE] = job_length_text(job, gap.clearance);
    }
    return status;
}

static bool fill_row(struct place_run *run, uint32_t index, struct place_row *row) {
    trundle_q48 position = job_position(run->job, index);
    *row = (struct place_row){.at = job_position_text(run->job, position), .status = "unreachable"};
    trundle_status status = job_place(run->job, &run->rear, position, NULL, &row->pose);
    if (index == 0) {
        run->front = run->rear; /* --by distance has measured the way here */
    }
    if (status == TRUNDLE_UNREACHABLE) {
        return true;
    }
    if (status == TRUNDLE_OK) {
        row->placed = true;
        row->status = row->pose.rear.on_wall || row->pose.front.on_wall ? "wall" : "ok";
        status = fill_values(run, row);
    }
    return status == TRUNDLE_OK || job_refuse_position(run->job, position, status);
}

/* ---- Writing it. No text of the user's is written, so nothing needs quoting. ---- */

static void write_csv(const struct place_run *run, uint32_t index, const struct place_row *row) {
    if (index == 0) {
        fputs("at,status", run->out);
        for (int i = 0; i < run->columns; i++) {
            fprintf(run->out, ",%s", column_names[i]);
        }
        fputc('\n', run->out);
    }
    fprintf(run->out, "%s,%s", row->at.text, row->status);
    for (int i = 0; i < run->columns; i++) {
        fputc(',', run->out);
        fputs(row->values[i].text, run->out);
    }
    fputc('\n', run->out);
}

static json_t *wheels_json(const struct job *job, const trundle_pose *pose) {
    static const char *const names[] = {
        [TRUNDLE_REAR_LEFT] = "rear_left",
        [TRUNDLE_REAR_RIGHT] = "rear_right",
        [TRUNDLE_FRONT_LEFT] = "front_left",
        [TRUNDLE_FRONT_RIGHT] = "front_right",
    };
    trundle_point3 centres[COUNT_OF(names)];
    trundle_wheel_centres(job->scene, pose, centres);
    json_t *wheels = json_array();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_array_append_new(wheels,
                              json_pack("{ss so so so}", "name", names[i], "x",
                                        json_decimal(job_x_text(job, centres[i].x).text), "y",
                                        json_decimal(job_y_text(job, centres[i].y).text), "z",
                                        json_decimal(job_length_text(job, centres[i].z).text)));
    }
    return wheels;
}

/* A row at a time, since a drive may be longer than memory. */
static bool write_json(const struct place_run *run, uint32_t index, const struct place_row *row) {
    json_t *object = json_pack("{so ss}", "at", json_decimal(row->at.text), "status", row->status);
    for (int i = 0; i < run->columns; i++) {
        json_object_set_new(object, column_names[i], json_decimal(row->values[i].text));
    }
    json_object_set_new(object, "wheels",
                        row->placed ? wheels_json(run->job, &row->pose) : json_null());
    fputs(index == 0 ? "[\n  " : ",\n  ", run->out);
    bool written = json_write(run->out, object, 0) || fail("out of memory");
    fputs(index + 1 < run->job->count ? "" : "\n]\n", run->out);
    return written;
}

static bool write_rows(const struct job *job, struct place_settings settings, FILE *out) {
    struct place_run run = {.job = job, .out = out};
    run.columns = job->scene->vehicle.underside_count ? COLUMN_COUNT : CLEARANCE;
    struct place_row row;
    /* Try the far end first, so that a drive out of range prints nothing. */
    struct place_run trial = run;
    if (job->count > 1 && !fill_row(&trial, job->count - 1, &row)) {
        return false;
    }
    run.with_spin = !settings.no_spin && job->scene->vehicle.radius > 0;
    bool rows_show_progress = isatty(fileno(out));
    for (uint32_t i = 0; i < job->count && !ferror(out); i++) {
        if (!fill_row(&run, i, &row)) {
            return false;
        }
        if (rows_show_progress) {
            progress_end();
        } else {
            progress_show("placing", i, job->count);
        }
        if (settings.format == FORMAT_CSV) {
            write_csv(&run, i, &row);
        } else if (!write_json(&run, i, &row)) {
            return false;
        }
    }
    return true;
}

int place_command(int argc, char **argv) {
    struct place_settings settings = {.format = FORMAT_CSV};
    const char *path = NULL;
    const struct option_spec options[] = {
        {"format", "csv|json", "JSON adds the four wheel centres in 3D (default csv)",
         option_choice, &settings.format},
        {"no-spin", NULL, "Leave the spin columns empty, which saves time far out on waves",
         option_flag, &settings.no_spin},
        {"out", "FILE", "Write here, not to standard output", option_text, &path},
        {0},
    };
    const struct command command = {
        .name = "trundle place",
        .summary = "Prints where the wheels rest, the pitch, the spin and the clearance, for each "
                   "position of the rear wheel. Positions are 0.1 m apart unless --step is given.",
        .options = options,
        .examples = "  trundle place --wave 0.5 --by contact --at 0.7854\n"
                    "  trundle place --profile driveway --vehicle b85 --step 250mm\n"
                    "  trundle place --profile hump --by distance --format json\n"
                    "  trundle place --surface yard --vehicle rover --at 10,4 --heading 30deg\n",
    };
    struct request request = {0};
    struct job job;
    if (!request_parse(&request, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (request.surface.name) {
        return place_on_surface(&request, settings.format == FORMAT_JSON, path);
    }
    if (!job_open(&job, &request)) {
        return EXIT_TROUBLE;
    }
    struct output output;
    bool done = output_open(&output, path) && write_rows(&job, settings, output.stream) &&
                output_commit(&output);
    output_abandon(&output);
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
