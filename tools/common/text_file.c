#include "common/text_file.h"

#include "lib/base/text.h"
#include "lib/options/message.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 65536, MAX_GROWTH = 3, END_OF_DOS_FILE = 0x1a };

enum encoding { BYTES, UTF_16LE, UTF_16BE };

struct text_file {
    const char *name;
    FILE *stream;
    size_t line;
    bool failed, after_return;
    enum encoding encoding;
    unsigned char block[4096];
    size_t block_size, block_used;
    char raw[MAX_LINE + 2];
    char text[MAX_LINE * MAX_GROWTH + 1];
};

static int next_byte(struct text_file *file) {
    if (file->block_used == file->block_size) {
        file->block_size = fread(file->block, 1, sizeof file->block, file->stream);
        file->block_used = 0;
    }
    return file->block_size ? file->block[file->block_used++] : EOF;
}

/* A byte, or a 16-bit unit. Half a unit comes out as 0, which no text holds. */
static int next_unit(struct text_file *file) {
    int first = next_byte(file);
    if (file->encoding == BYTES || first == EOF) {
        return first;
    }
    int second = next_byte(file);
    if (second == EOF) {
        return 0;
    }
    return file->encoding == UTF_16LE ? first | second << 8 : first << 8 | second;
}

/* UTF-16 opens with a byte-order mark, or with the zero half of an ASCII character. */
static enum encoding encoding_of(const unsigned char *start, size_t size) {
    if (size >= 2 && ((start[0] == 0xff && start[1] == 0xfe) || start[1] == 0)) {
        return UTF_16LE;
    }
    if (size >= 2 && ((start[0] == 0xfe && start[1] == 0xff) || start[0] == 0)) {
        return UTF_16BE;
    }
    return BYTES;
}

static struct text_file *from_stream(const char *name, FILE *stream) {
    struct text_file *file = stream ? calloc(1, sizeof *file) : NULL;
    if (!file) {
        note("cannot read %s: %s", name, strerror(errno));
        return NULL;
    }
    file->name = name;
    file->stream = stream;
    file->block_size = fread(file->block, 1, sizeof file->block, stream);
    file->encoding = encoding_of(file->block, file->block_size);
    return file;
}

struct text_file *text_file_open(const char *path) {
    if (strcmp(path, "-") == 0) {
        return from_stream("standard input", stdin);
    }
    return from_stream(path, fopen(path, "rb"));
}

struct text_file *text_file_from_memory(const char *name, const void *bytes, size_t size) {
    FILE *stream = fmemopen(NULL, size + 1, "w+");
    if (stream) {
        fwrite(bytes, 1, size, stream);
        rewind(stream);
    }
    return from_stream(name, stream);
}

static bool convert(struct text_file *file, const char *encoding, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *in = file->raw;
    char *out = file->text;
    size_t room = sizeof file->text - 1;
    bool converted = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *out = '\0';
    return converted;
}

static char *stop(struct text_file *file, const char *cause) {
    note_at(file->name, file->line, "%s", cause);
    file->failed = true;
    return NULL;
}

#define NOT_TEXT "this is not UTF-8, UTF-16 or Windows-1252 text; save a spreadsheet as CSV"

static char *decode(struct text_file *file, size_t size, bool ascii) {
    file->raw[size] = '\0';
    if (file->encoding == BYTES && ascii) {
        return file->raw;
    }
    bool converted = file->encoding == BYTES
                         ? convert(file, "UTF-8", size) || convert(file, "WINDOWS-1252", size)
                         : convert(file, "UTF-16LE", size);
    return converted ? file->text + starts_with(file->text, "\ufeff") : stop(file, NOT_TEXT);
}

char *text_file_next(struct text_file *file) {
    if (file->failed) {
        return NULL;
    }
    int unit = next_unit(file);
    if (unit == '\n' && file->after_return) {
        unit = next_unit(file);
    }
    if (unit != EOF) {
        file->line++;
    }
    size_t size = 0;
    bool ascii = true;
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit(file)) {
        if (unit == 0) {
            return stop(file, NOT_TEXT);
        }
        if (size >= MAX_LINE) {
            return stop(file, "the line is longer than 65536 bytes");
        }
        ascii = ascii && unit < 0x80;
        file->raw[size++] = (char)(unit == END_OF_DOS_FILE || unit == '\f' ? ' ' : unit & 0xff);
        if (file->encoding != BYTES) {
            file->raw[size++] = (char)(unit >> 8);
        }
    }
    file->after_return = unit == '\r';
    if (unit == EOF && ferror(file->stream)) {
        return stop(file, strerror(errno));
    }
    return unit == EOF && size == 0 ? NULL : decode(file, size, ascii);
}

bool text_file_failed(const struct text_file *file) {
    return file->failed;
}

const char *text_file_name(const struct text_file *file) {
    return file->name;
}

size_t text_file_line(const struct text_file *file) {
    return file->line;
}

void text_file_close(struct text_file *file) {
    if (file && file->stream != stdin) {
        fclose(file->stream);
    }
    free(file);
}
