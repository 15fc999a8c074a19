/* `trundle place`: a row for each position. */
#include "cli/commands.h"
#include "cli/place_surface.h"
#include "lib/base/json.h"
#include "options/output.h"
#include "options/progress.h"
#include "options/shared.h"

#include <stdlib.h>
#include <unistd.h>

enum { FORMAT_CSV, FORMAT_JSON };

/* A row's values are the car's, then each trailer's, then the clearance if there is one. */
enum {
    REAR_CENTRE = 0,
    FRONT_CENTRE = 2,
    REAR_CONTACT = 4,
    FRONT_CONTACT = 6,
    PITCH = 8,
    SPINS = 9
};
enum { TRAILER_CENTRE = 0, TRAILER_PITCH = 2, TRAILER_SPIN = 3 };

static const char *const car_columns[] = {
    "rear_x",         "rear_y",         "front_x",         "front_y",
    "rear_contact_x", "rear_contact_y", "front_contact_x", "front_contact_y",
    "pitch",          "rear_spin",      "front_spin",
};
static const char *const trailer_columns[] = {"x", "y", "pitch", "spin"};

enum {
    MAX_COLUMNS = COUNT_OF(car_columns) + TRUNDLE_MAX_TRAILERS * COUNT_OF(trailer_columns) + 1,
    MAX_AXLES = 2 + TRUNDLE_MAX_TRAILERS
};

struct place_row {
    struct number_text at;
    const char *status;
    bool placed;
    trundle_pose pose;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t towed;                         /* how many of them reach the ground */
    struct number_text values[MAX_COLUMNS]; /* empty where there is none */
};

struct place_settings {
    int format;
    bool no_spin;
};

struct spinning_axle {
    trundle_path path;
    trundle_odometer odometer;
    trundle_q48 start; /* its length at the profile's own first station */
};

struct place_run {
    const struct job *job;
    bool with_spin, with_clearance;
    struct spinning_axle axles[MAX_AXLES]; /* rear, front, then the trailers' */
    char names[MAX_COLUMNS][24];
    size_t columns;
    FILE *out;
};

static size_t trailer_column(uint32_t trailer, size_t column) {
    return COUNT_OF(car_columns) + trailer * COUNT_OF(trailer_columns) + column;
}

static void name_columns(struct place_run *run) {
    const trundle_train *train = run->job->train;
    for (size_t i = 0; i < COUNT_OF(car_columns); i++) {
        snprintf(run->names[run->columns++], sizeof run->names[0], "%s", car_columns[i]);
    }
    run->with_clearance = train->scene->vehicle.underside_count > 0;
    for (uint32_t trailer = 0; trailer < train->count; trailer++) {
        run->with_clearance = run->with_clearance || train->trailers[trailer].underside_count;
        for (size_t i = 0; i < COUNT_OF(trailer_columns); i++) {
            snprintf(run->names[run->columns++], sizeof run->names[0], "trailer%c_%s",
                     (char)('1' + trailer), trailer_columns[i]);
        }
    }
    if (run->with_clearance) {
        snprintf(run->names[run->columns++], sizeof run->names[0], "clearance");
    }
}

/* ---- Spin ---- */

static void start_axles(struct place_run *run) {
    const struct job *job = run->job;
    trundle_scene_paths(job->scene, &run->axles[0].path, &run->axles[1].path);
    for (uint32_t i = 0; i < 2 + job->train->count; i++) {
        struct spinning_axle *axle = &run->axles[i];
        trundle_wheel wheel;
        axle->path = i < 2 ? axle->path : job->train->paths[i - 2];
        if (job->request.ends == ENDS_EXTEND &&
            trundle_path_rest(&axle->path, job->least.x, &wheel) == TRUNDLE_OK) {
            trundle_path_length(&axle->path, NULL, &wheel, &axle->start);
        }
    }
}

/* On waves the path is measured from x = 0, which can be slow. Strides let a bar show that. */
static void measure_towards(struct spinning_axle *axle, q16 x) {
    const int64_t stride = Q16_INT(16);
    const q16 from = axle->odometer.x;
    const int64_t way = (int64_t)x - from;
    for (int64_t done = stride; done < llabs(way); done += stride) {
        trundle_wheel wheel;
        trundle_q48 length = 0;
        q16 next = (q16)(from + (way < 0 ? -done : done));
        if (trundle_path_rest(&axle->path, next, &wheel) != TRUNDLE_OK ||
            trundle_path_length(&axle->path, &axle->odometer, &wheel, &length) != TRUNDLE_OK) {
            break; /* the row itself will say why */
        }
        progress_show("measuring spin (--no-spin skips it)", (uint64_t)done, (uint64_t)llabs(way));
    }
}

static trundle_status fill_spin(struct place_run *run, size_t index, const trundle_wheel *wheel,
                                struct number_text *text) {
    struct spinning_axle *axle = &run->axles[index];
    if (!run->with_spin || axle->path.radius == 0) {
        return TRUNDLE_OK;
    }
    /* Wheels of one size have one path, so the first to measure it serves the rest. */
    if (index > 0 && axle->odometer.x == 0 && axle->path.radius == run->axles[0].path.radius) {
        axle->odometer = run->axles[0].odometer;
    }
    if (!job_has_profile(run->job)) {
        measure_towards(axle, wheel->centre.x);
    }
    trundle_q48 length = 0;
    trundle_q48 spin = 0;
    trundle_status status = trundle_path_length(&axle->path, &axle->odometer, wheel, &length);
    if (status == TRUNDLE_OK) {
        status = trundle_path_spin(&axle->path, length - axle->start, &spin);
    }
    *text = wide_text(spin, unit_metre);
    return status;
}

/* ---- Working out a row ---- */

static void fill_point(const struct job *job, trundle_point point, struct number_text *x_and_y) {
    x_and_y[0] = job_x_text(job, point.x);
    x_and_y[1] = job_y_text(job, point.y);
}

static trundle_status fill_car(struct place_run *run, struct place_row *row) {
    const struct job *job = run->job;
    const trundle_pose *pose = &row->pose;
    fill_point(job, pose->rear.centre, &row->values[REAR_CENTRE]);
    fill_point(job, pose->front.centre, &row->values[FRONT_CENTRE]);
    fill_point(job, pose->rear.contact, &row->values[REAR_CONTACT]);
    fill_point(job, pose->front.contact, &row->values[FRONT_CONTACT]);
    row->values[PITCH] = wide_text(trundle_pitch(pose), unit_metre);
    row->status = pose->rear.on_wall || pose->front.on_wall ? "wall" : "ok";
    trundle_status status = fill_spin(run, 0, &pose->rear, &row->values[SPINS]);
    return status == TRUNDLE_OK ? fill_spin(run, 1, &pose->front, &row->values[SPINS + 1]) : status;
}

static trundle_status fill_trailers(struct place_run *run, struct place_row *row) {
    trundle_train train = *run->job->train;
    trundle_status status = trundle_tow(&train, &row->pose, row->trailers);
    while (status == TRUNDLE_OUT_OF_REACH && train.count > 0) {
        train.count--;
        status = trundle_tow(&train, &row->pose, row->trailers);
    }
    row->towed = train.count;
    for (uint32_t i = 0; i < row->towed && status == TRUNDLE_OK; i++) {
        const trundle_trailer_pose *trailer = &row->trailers[i];
        struct number_text *values = &row->values[trailer_column(i, 0)];
        fill_point(run->job, trailer->wheel.centre, &values[TRAILER_CENTRE]);
        values[TRAILER_PITCH] = wide_text(trundle_trailer_pitch(trailer), unit_metre);
        row->status = trailer->wheel.on_wall ? "wall" : row->status;
        status = fill_spin(run, 2 + i, &trailer->wheel, &values[TRAILER_SPIN]);
    }
    row->status = row->towed < run->job->train->count ? "out_of_reach" : row->status;
    return status;
}

/* The least under any body that has an underside. */
static trundle_status fill_clearance(const struct place_run *run, struct place_row *row) {
    const trundle_train *train = run->job->train;
    q16 least = Q16_MAX;
    for (uint32_t body = 0; body <= train->count; body++) {
        trundle_gap gap = {.clearance = Q16_MAX};
        trundle_status status =
            body ? trundle_trailer_clearance(train, body - 1, &row->trailers[body - 1], &gap)
                 : trundle_clearance(train->scene, &row->pose, &gap);
        if (status == TRUNDLE_OK) {
            least = gap.clearance < least ? gap.clearance : least;
        } else if (status != TRUNDLE_NO_UNDERSIDE) {
            return status;
        }
    }
    row->values[run->columns - 1] = job_length_text(run->job, least);
    return TRUNDLE_OK;
}

static bool fill_row(struct place_run *run, uint32_t index, struct place_row *row) {
    const struct job *job = run->job;
    trundle_q48 position = job_position(job, index);
    *row = (struct place_row){.at = job_position_text(job, position), .status = "unreachable"};
    trundle_status status = job_place(job, &run->axles[0].odometer, position, NULL, &row->pose);
    if (status == TRUNDLE_UNREACHABLE) {
        return true;
    }
    row->placed = true;
    if (status == TRUNDLE_OK) {
        status = fill_car(run, row);
    }
    if (status == TRUNDLE_OK && job->train->count > 0) {
        status = fill_trailers(run, row);
    }
    if (status == TRUNDLE_OK && run->with_clearance && row->towed == job->train->count) {
        status = fill_clearance(run, row);
    }
    return status == TRUNDLE_OK || job_refuse_position(job, position, status);
}

/* ---- Writing it. No text of the user's is written, so nothing needs quoting. ---- */

static void write_csv(const struct place_run *run, uint32_t index, const struct place_row *row) {
    if (index == 0) {
        fputs("at,status", run->out);
        for (size_t i = 0; i < run->columns; i++) {
            fprintf(run->out, ",%s", run->names[i]);
        }
        fputc('\n', run->out);
    }
    fprintf(run->out, "%s,%s", row->at.text, row->status);
    for (size_t i = 0; i < run->columns; i++) {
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
    for (size_t i = 0; i < run->columns; i++) {
        json_object_set_new(object, run->names[i], json_decimal(row->values[i].text));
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
    name_columns(&run);
    start_axles(&run);
    struct place_row row;
    /* Try the far end first, so that a drive out of range prints nothing. */
    struct place_run trial = run;
    if (job->count > 1 && !fill_row(&trial, job->count - 1, &row)) {
        return false;
    }
    run.with_spin = !settings.no_spin;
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
                    "  trundle place --profile driveway --vehicle b85 --trailer caravan\n"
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
