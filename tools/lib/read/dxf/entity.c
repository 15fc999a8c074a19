#include "lib/read/dxf/entity.h"

#include "lib/base/text.h"

#include <string.h>

enum { DXF_COMMENT = 999, MOST_CODE_DIGITS = 4 };

/* With no white space round it. */
static const char *take_line(struct dxf_entity *entity) {
    const char *start = entity->next;
    const char *stop = start;
    while (stop < entity->end && *stop != '\r' && *stop != '\n') {
        stop++;
    }
    const bool has_pair = entity->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n';
    entity->next = stop + (stop < entity->end) + has_pair;
    entity->line++;
    return g_strstrip(g_string_chunk_insert_len(entity->values, start, stop - start));
}

static bool take_group(struct dxf_entity *entity, struct dxf_group *group) {
    const char *code = take_line(entity);
    const size_t digits = strspn(code, "0123456789");
    if (digits == 0 || digits > MOST_CODE_DIGITS || code[digits]) {
        return false;
    }
    *group = (struct dxf_group){(int32_t)strtol(code, NULL, 10), code, take_line(entity)};
    return true;
}

struct dxf_entity dxf_open(const struct source *source) {
    struct dxf_entity entity = {.next = source->bytes,
                                .end = source->bytes + source->size,
                                .store = g_array_new(false, false, sizeof(struct dxf_group)),
                                .values = g_string_chunk_new(1 << 10)};
    /* A byte-order mark, and blank lines. */
    while (entity.next < entity.end && strchr(" \t\r\n\xef\xbb\xbf", *entity.next)) {
        entity.line += *entity.next++ == '\n';
    }
    return entity;
}

void dxf_close(struct dxf_entity *entity) {
    g_array_unref(entity->store);
    g_string_chunk_free(entity->values);
}

bool dxf_is_at_end(const struct dxf_entity *entity) {
    return entity->next == entity->end;
}

/* Whether a group is the first of the next entity. */
static bool is_beyond(const struct dxf_entity *entity, struct dxf_group group) {
    return entity->count > 0 && group.code == DXF_KIND &&
           !(dxf_is(entity, "POLYLINE") && is_one_of(group.value, "VERTEX SEQEND"));
}

bool dxf_next(struct dxf_entity *entity) {
    g_string_chunk_clear(entity->values);
    g_array_set_size(entity->store, 0);
    entity->count = 0;
    while (!dxf_is_at_end(entity) && !(entity->count == 1 && dxf_is(entity, "EOF"))) {
        const struct dxf_entity before = *entity;
        struct dxf_group group;
        if (!take_group(entity, &group)) {
            return false;
        }
        if (is_beyond(entity, group)) {
            *entity = before;
            break;
        }
        if (group.code != DXF_COMMENT) {
            entity->groups = (const void *)g_array_append_val(entity->store, group)->data;
            entity->count++;
        }
    }
    return entity->count > 0;
}

bool dxf_is(const struct dxf_entity *entity, const char *kinds) {
    return is_one_of(entity->groups[0].value, kinds);
}

size_t dxf_find(const struct dxf_entity *entity, size_t first, int32_t code) {
    while (first < entity->count && entity->groups[first].code != code) {
        first++;
    }
    return MIN(first, entity->count);
}

const char *dxf_text_at(const struct dxf_entity *entity, size_t at) {
    return at < entity->count ? entity->groups[at].value : "";
}

double dxf_number_at(const struct dxf_entity *entity, size_t at) {
    return g_ascii_strtod(dxf_text_at(entity, at), NULL);
}

const char *dxf_text(const struct dxf_entity *entity, int32_t code) {
    return dxf_text_at(entity, dxf_find(entity, 0, code));
}

bool dxf_has_flag(const struct dxf_entity *entity, int32_t code, int32_t flag) {
    return (strtol(dxf_text(entity, code), NULL, 10) & flag) != 0;
}

void dxf_set_text(struct dxf_entity *entity, size_t at, const char *value) {
    if (at < entity->count) {
        g_array_index(entity->store, struct dxf_group, at).value =
            g_string_chunk_insert(entity->values, value);
    }
}

void dxf_set_number(struct dxf_entity *entity, size_t at, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    dxf_set_text(entity, at, g_ascii_dtostr(text, sizeof text, value));
}

void dxf_comment_out(struct dxf_entity *entity, int32_t code) {
    for (size_t at = 0; (at = dxf_find(entity, at, code)) < entity->count;) {
        g_array_index(entity->store, struct dxf_group, at) =
            (struct dxf_group){DXF_COMMENT, "999", ""};
    }
}

static void write_line(GString *out, const char *line) {
    g_string_append_c(g_string_append(out, line), '\n');
}

void dxf_write(GString *out, int32_t code, const char *value) {
    g_string_append_printf(out, "%d\n%s\n", code, value);
}

void dxf_write_number(GString *out, int32_t code, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    dxf_write(out, code, g_ascii_dtostr(text, sizeof text, value));
}

void dxf_write_point(GString *out, struct vector3 point) {
    dxf_write_number(out, DXF_X, point.x);
    dxf_write_number(out, DXF_Y, point.y);
    dxf_write_number(out, DXF_Z, point.z);
}

void dxf_copy(GString *out, const struct dxf_entity *entity, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        write_line(out, entity->groups[i].code_text);
        write_line(out, entity->groups[i].value);
    }
}
