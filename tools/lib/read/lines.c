/* A source as lines of UTF-8, whatever its encoding and line endings, in constant memory. */
#include "lib/read/source.h"

#include "lib/base/text.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

/* Expat scans an unfinished tag again with each block, so the blocks are large. */
enum { BLOCK = 1 << 20, PIVOT = 8192 };

struct line_decoder {
    UConverter *from, *to;
    const char *raw, *raw_end;
    UChar pivot[PIVOT], *pivot_start, *pivot_end;
    char *next, *end; /* of the text */
    bool is_drained, after_return;
    char raw_block[BLOCK], text[BLOCK], line[LINES_MAX_BYTES + 1];
};

/* ICU's guesses among 8-bit code pages go by the statistics of prose, and are wrong for tables of
 * numbers. So it is asked only which form of Unicode this is. */
static const char *encoding_of(const struct source *source) {
    enum { CHANCE = 10 }; /* the confidence that it has in anything */
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, source->bytes, (int32_t)MIN(source->size, SOURCE_HEAD_SIZE), &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *encoding = "windows-1252";
    while (U_SUCCESS(status) && count-- > 0) {
        const char *name = ucsdet_getName(matches[count], &status);
        if (starts_with(name, "UTF-") && ucsdet_getConfidence(matches[count], &status) > CHANCE) {
            encoding = g_intern_string(name);
        }
    }
    ucsdet_close(detector);
    return encoding;
}

bool lines_open(struct lines *lines, struct source *source, const char *encoding,
                struct diagnostics *diagnostics) {
    struct line_decoder *decoder = g_new(struct line_decoder, 1);
    memset(decoder, 0, offsetof(struct line_decoder, raw_block)); /* most files need little of it */
    *lines = (struct lines){source, diagnostics, encoding ? encoding : encoding_of(source),
                            .decoder = decoder};
    UErrorCode status = U_ZERO_ERROR;
    decoder->from = ucnv_open(lines->encoding, &status);
    decoder->to = ucnv_open("UTF-8", &status);
    decoder->raw = source->bytes;
    decoder->raw_end = source->bytes + source->size;
    decoder->pivot_start = decoder->pivot_end = decoder->pivot;
    return U_SUCCESS(status) ||
           lines_fail_at(lines, 1, "its encoding, %s, is not known", lines->encoding);
}

void lines_close(struct lines *lines) {
    if (lines->decoder) {
        ucnv_close(lines->decoder->from);
        ucnv_close(lines->decoder->to);
    }
    g_clear_pointer(&lines->decoder, g_free);
}

/* False at the end, or on a failure. */
static bool decode_block(struct lines *lines) {
    struct line_decoder *decoder = lines->decoder;
    FILE *rest = lines->source->rest;
    decoder->next = decoder->end = decoder->text;
    while (decoder->end == decoder->text && !decoder->is_drained) {
        if (decoder->raw == decoder->raw_end && rest) {
            decoder->raw = decoder->raw_block;
            decoder->raw_end = decoder->raw + fread(decoder->raw_block, 1, BLOCK, rest);
            if (ferror(rest)) {
                return lines_fail(lines, "%s", strerror(errno));
            }
        }
        bool is_last = !rest || feof(rest);
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &decoder->end, decoder->text + BLOCK,
                       &decoder->raw, decoder->raw_end, decoder->pivot, &decoder->pivot_start,
                       &decoder->pivot_end, decoder->pivot + PIVOT, 0, (UBool)is_last, &status);
        if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
            return lines_fail(lines, "cannot decode the text: %s", u_errorName(status));
        }
        decoder->is_drained = is_last && U_SUCCESS(status);
    }
    return decoder->end > decoder->text;
}

char *lines_next_block(struct lines *lines, size_t *size) {
    *size = decode_block(lines) ? (size_t)(lines->decoder->end - lines->decoder->text) : 0;
    return *size ? lines->decoder->text : NULL;
}

/* A form feed, or the mark that ends a DOS file, becomes a space. */
static char *read_line(struct lines *lines) {
    struct line_decoder *decoder = lines->decoder;
    size_t size = 0;
    bool has_ended = false;
    lines->number++;
    while (!has_ended && !lines->failed && (decoder->next < decoder->end || decode_block(lines))) {
        char byte = *decoder->next++;
        if (byte == '\n' || byte == '\r') {
            has_ended = byte == '\r' || !decoder->after_return;
        } else if (byte == '\0') {
            (void)lines_fail(lines, "this is not text; save a spreadsheet as CSV");
        } else if (size == LINES_MAX_BYTES) {
            (void)lines_fail(lines, "the line passes the limit of %d bytes", LINES_MAX_BYTES);
        } else {
            decoder->line[size++] = (char)(byte == '\x1a' || byte == '\f' ? ' ' : byte);
        }
        decoder->after_return = byte == '\r';
    }
    if (lines->failed || (!has_ended && size == 0)) {
        lines->number--;
        return NULL;
    }
    decoder->line[size] = '\0';
    return decoder->line + starts_with(decoder->line, "\ufeff");
}

char *lines_next(struct lines *lines) {
    for (int blanks = 0; blanks <= LINES_MAX_BLANK; blanks++) {
        char *line = read_line(lines);
        if (!line || line[strspn(line, " ")]) {
            return line;
        }
    }
    (void)lines_fail(lines, "the blank lines pass the limit of %d in a row", LINES_MAX_BLANK);
    return NULL;
}
