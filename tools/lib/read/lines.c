/* A source as lines of UTF-8, whatever its encoding and line endings, in constant memory. */
#include "lib/read/source.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

/* Expat scans an unfinished tag again with each block, so the blocks are large. */
enum { BLOCK = 1 << 20, PIVOT = 8192, END_OF_DOS_FILE = 0x1a };

struct line_decoder {
    struct source *source;
    struct diagnostics *diagnostics;
    UConverter *from, *to;
    const char *raw, *raw_end;
    char raw_block[BLOCK];
    UChar pivot[PIVOT], *pivot_start, *pivot_end;
    char text[BLOCK], *next, *end;
    bool is_drained, after_return;
    char *line;
    size_t capacity;
};

/* ICU's guesses among 8-bit code pages go by the statistics of prose, and are wrong for tables of
 * numbers. So it is asked only which form of Unicode this is. */
static UConverter *open_converter(const struct source *source, UErrorCode *status) {
    enum { CHANCE = 10 }; /* the confidence that it has in anything */
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, source->bytes,
                   source->size < SOURCE_HEAD_SIZE ? (int32_t)source->size : SOURCE_HEAD_SIZE,
                   status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
    const char *encoding = "windows-1252";
    while (U_SUCCESS(*status) && count-- > 0) {
        const char *name = ucsdet_getName(matches[count], status);
        if (starts_with(name, "UTF-") && ucsdet_getConfidence(matches[count], status) > CHANCE) {
            encoding = name;
        }
    }
    UConverter *converter = ucnv_open(encoding, status);
    ucsdet_close(detector);
    return converter;
}

bool lines_open(struct lines *lines, struct source *source, struct diagnostics *diagnostics) {
    return lines_open_in(lines, source, NULL, diagnostics);
}

bool lines_open_in(struct lines *lines, struct source *source, const char *encoding,
                   struct diagnostics *diagnostics) {
    struct line_decoder *decoder = calloc(1, sizeof *decoder);
    *lines = (struct lines){.decoder = decoder, .failed = true};
    if (!decoder) {
        return diag_no_memory(diagnostics);
    }
    UErrorCode status = U_ZERO_ERROR;
    decoder->source = source;
    decoder->diagnostics = diagnostics;
    decoder->from = encoding ? ucnv_open(encoding, &status) : open_converter(source, &status);
    decoder->to = ucnv_open("UTF-8", &status);
    decoder->raw = source->bytes;
    decoder->raw_end = source->bytes + source->size;
    decoder->pivot_start = decoder->pivot_end = decoder->pivot;
    lines->failed = U_FAILURE(status);
    if (lines->failed && encoding) {
        return diag_fail_at(diagnostics, source->name, 1, "its encoding, %s, is not known",
                            encoding);
    }
    return !lines->failed || diag_fail_at(diagnostics, source->name, 0,
                                          "cannot decode the text: %s", u_errorName(status));
}

void lines_close(struct lines *lines) {
    if (lines->decoder) {
        ucnv_close(lines->decoder->from);
        ucnv_close(lines->decoder->to);
        free(lines->decoder->line);
    }
    free(lines->decoder);
    lines->decoder = NULL;
}

#define stop(lines, ...)                                                                           \
    ((lines)->failed = true,                                                                       \
     diag_fail_at((lines)->decoder->diagnostics, (lines)->decoder->source->name,                   \
                  (lines)->number + 1, __VA_ARGS__))

/* False at the end, or on a failure. */
static bool decode_block(struct lines *lines) {
    struct line_decoder *decoder = lines->decoder;
    FILE *rest = decoder->source->rest;
    decoder->next = decoder->end = decoder->text;
    while (decoder->end == decoder->text && !decoder->is_drained) {
        if (decoder->raw == decoder->raw_end && rest) {
            decoder->raw = decoder->raw_block;
            decoder->raw_end = decoder->raw + fread(decoder->raw_block, 1, BLOCK, rest);
            if (ferror(rest)) {
                return stop(lines, "%s", strerror(errno));
            }
        }
        bool is_last = !rest || feof(rest);
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &decoder->end, decoder->text + BLOCK,
                       &decoder->raw, decoder->raw_end, decoder->pivot, &decoder->pivot_start,
                       &decoder->pivot_end, decoder->pivot + PIVOT, 0, (UBool)is_last, &status);
        if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
            return stop(lines, "cannot decode the text: %s", u_errorName(status));
        }
        decoder->is_drained = is_last && U_SUCCESS(status);
    }
    return decoder->end > decoder->text;
}

char *lines_next_block(struct lines *lines, size_t *size) {
    *size = decode_block(lines) ? (size_t)(lines->decoder->end - lines->decoder->text) : 0;
    return *size ? lines->decoder->text : NULL;
}

static char *read_line(struct lines *lines) {
    struct line_decoder *decoder = lines->decoder;
    size_t size = 0;
    bool has_ended = false;
    while (!has_ended && !lines->failed && (decoder->next < decoder->end || decode_block(lines))) {
        char byte = *decoder->next++;
        bool completes_ending = byte == '\n' && decoder->after_return;
        decoder->after_return = byte == '\r';
        if (!ARRAY_RESERVE(decoder->line, decoder->capacity, size + 2)) {
            (void)stop(lines, "out of memory");
        } else if (byte == '\n' || byte == '\r') {
            has_ended = !completes_ending;
        } else if (byte == '\0') {
            (void)stop(lines, "this is not text; save a spreadsheet as CSV");
        } else if (size == LINES_MAX_BYTES) {
            (void)stop(lines, "the line passes the limit of %d bytes", LINES_MAX_BYTES);
        } else {
            decoder->line[size++] = (char)(byte == END_OF_DOS_FILE || byte == '\f' ? ' ' : byte);
        }
    }
    if (lines->failed || (!has_ended && size == 0)) {
        return NULL;
    }
    lines->number++;
    decoder->line[size] = '\0';
    return decoder->line + starts_with(decoder->line, "\ufeff");
}

char *lines_next(struct lines *lines) {
    for (int blanks = 0; blanks <= LINES_MAX_BLANK; blanks++) {
        char *line = read_line(lines);
        if (!line || line[strspn(line, " \t")]) {
            return line;
        }
    }
    (void)stop(lines, "the blank lines pass the limit of %d in a row", LINES_MAX_BLANK);
    return NULL;
}
