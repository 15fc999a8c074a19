#include "compare/pose_file.h"

#include "lib/read/cell.h"
#include "lib/read/rows.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each y follows its x. Trailers have columns only if the job has them. */
enum pose_column { AT, REAR_X, REAR_Y, FRONT_X, FRONT_Y, STATUS, TRAILER_X };
enum { COLUMN_COUNT = TRAILER_X + 2 * TRUNDLE_MAX_TRAILERS };

static const char *const column_names[COLUMN_COUNT] = {
    "at",         "rear_x",     "rear_y",     "front_x",    "front_y",    "status",
    "trailer1_x", "trailer1_y", "trailer2_x", "trailer2_y", "trailer3_x", "trailer3_y"};

struct pose_reader {
    struct pose_file *poses;
    const struct job *job;
    bool has_header;
    size_t columns[COLUMN_COUNT];
    size_t remarks;
};

/* SIZE_MAX, where every row is empty, if there is none. */
static size_t column_named(const struct row *row, const char *name) {
    for (size_t i = 0; i < row->count; i++) {
        if (strcasecmp(row->cells[i], name) == 0) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool read_header(struct pose_reader *reader, const struct row *row) {
    for (uint32_t i = 0; i < TRAILER_X + 2 * reader->job->train->count; i++) {
        reader->columns[i] = column_named(row, column_names[i]);
        if (reader->columns[i] == SIZE_MAX && i != STATUS) {
            return fail_at(reader->poses->name, row->line, "the header has no column '%s'",
                           column_names[i]);
        }
    }
    reader->has_header = true;
    return true;
}

static bool read_length(const struct pose_reader *reader, const struct row *row,
                        enum pose_column column, struct decimal *metres) {
    const char *cell = row_cell(row, reader->columns[column]);
    struct cell_number number;
    if (!cell_read(cell, MARK_POINT, reader->job->unit, &number)) {
        return fail_at(reader->poses->name, row->line, "%s: expected a number, not '%.40s'",
                       column_names[column], cell);
    }
    *metres = number.metres;
    return true;
}

static bool read_centre(const struct pose_reader *reader, const struct row *row,
                        enum pose_column x_column, struct vector *centre) {
    struct decimal station;
    struct decimal elevation;
    if (!read_length(reader, row, x_column, &station) ||
        !read_length(reader, row, x_column + 1, &elevation)) {
        return false;
    }
    trundle_q48 x = job_local_x(reader->job, station);
    trundle_q48 y = job_local_y(reader->job, elevation);
    if (x < Q16_MIN || x > Q16_MAX || y < Q16_MIN || y > Q16_MAX) {
        return fail_at(reader->poses->name, row->line,
                       "%s, %s is beyond Q16.16's span about this ground", column_names[x_column],
                       column_names[x_column + 1]);
    }
    *centre = vector_of((trundle_point){(q16)x, (q16)y});
    return true;
}

static bool append(struct pose_file *poses, const struct claimed_pose *row) {
    if (poses->count == poses->capacity) {
        size_t capacity = 2 * poses->capacity + 64;
        struct claimed_pose *rows = reallocarray(poses->rows, capacity, sizeof *rows);
        if (!rows) {
            return fail("out of memory");
        }
        poses->rows = rows;
        poses->capacity = capacity;
    }
    poses->rows[poses->count++] = *row;
    return true;
}

static bool read_pose(struct pose_reader *reader, const struct row *row) {
    struct claimed_pose pose = {.line = row->line};
    struct decimal at;
    if (!read_length(reader, row, AT, &at)) {
        return false;
    }
    pose.position = job_local_position(reader->job, at);
    /* Out of reach is a front wheel or a trailer, whose cells are then empty. */
    const char *status = row_cell(row, reader->columns[STATUS]);
    bool hangs = strcasecmp(status, "out_of_reach") == 0;
    pose.claim.placed = strcasecmp(status, "unreachable") != 0 &&
                        !(hangs && *row_cell(row, reader->columns[FRONT_X]) == '\0');
    if (pose.claim.placed && (!read_centre(reader, row, REAR_X, &pose.claim.rear) ||
                              !read_centre(reader, row, FRONT_X, &pose.claim.front))) {
        return false;
    }
    pose.trailers.placed = pose.claim.placed && !hangs;
    const uint32_t count = pose.trailers.placed ? reader->job->train->count : 0;
    for (uint32_t i = 0; i < count && i < TRUNDLE_MAX_TRAILERS; i++) {
        if (!read_centre(reader, row, TRAILER_X + 2 * i, &pose.trailers.axles[i])) {
            return false;
        }
    }
    return append(reader->poses, &pose);
}

/* A serial log has words among its rows. A row that was garbled must not pass for them. */
static bool is_remark(const struct row *row) {
    return !cell_starts_as_number(row_cell(row, 0)) && row_count_numbers(row) < 2;
}

static bool read_row(struct pose_reader *reader, const struct row *row) {
    if (column_named(row, "rear_x") != SIZE_MAX) {
        return read_header(reader, row);
    }
    if (row->is_comment || !reader->has_header) {
        return true;
    }
    if (!is_remark(row)) {
        return read_pose(reader, row);
    }
    reader->remarks++;
    return true;
}

static bool read_rows(struct pose_reader *reader, struct rows *rows) {
    const char *name = reader->poses->name;
    for (const struct row *row; (row = rows_next(rows));) {
        if (!read_row(reader, row)) {
            return false;
        }
    }
    if (rows->failed) {
        return false;
    }
    if (!reader->has_header) {
        return fail_at(name, 0, "no header names at, rear_x, rear_y, front_x and front_y");
    }
    if (reader->remarks > 0) {
        note_at(name, 0, "lines passed over, since they hold no pose: %zu", reader->remarks);
    }
    return reader->poses->count > 0 || fail_at(name, 0, "there are no poses under the header");
}

bool pose_file_read(struct pose_file *poses, const char *path, const struct job *job) {
    struct diagnostics diagnostics = {.note_count = 0};
    struct source source;
    if (!source_open(&source, path, &diagnostics)) {
        return print_diagnostics(&diagnostics, false);
    }
    poses->name = strdup(source.name);
    struct pose_reader reader = {.poses = poses, .job = job};
    struct rows rows;
    bool done = rows_open(&rows, &source, &diagnostics) && (poses->name || fail("out of memory")) &&
                read_rows(&reader, &rows);
    rows_close(&rows);
    source_close(&source);
    return print_diagnostics(&diagnostics, done);
}

void pose_file_free(struct pose_file *poses) {
    free(poses->name);
    free(poses->rows);
}
