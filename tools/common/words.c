#include "common/words.h"

#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\u00a0"

bool is_one_of(const char *word, const char *list) {
    size_t length = strlen(word);
    while (*list) {
        size_t listed = strcspn(list, " ");
        if (listed == length && strncasecmp(word, list, length) == 0) {
            return true;
        }
        list += listed + (list[listed] == ' ');
    }
    return false;
}

int starts_with(const char *text, const char *prefix) {
    int length = 0;
    for (; prefix[length]; length++) {
        if (text[length] != prefix[length]) {
            return 0;
        }
    }
    return length;
}

static int blank_length(const char *text) {
    return *text == ' ' || *text == '\t' || *text == '\n' ? 1 : starts_with(text, NO_BREAK_SPACE);
}

char *trimmed(char *text) {
    while (blank_length(text)) {
        text += blank_length(text);
    }
    char *end = text;
    for (char *next = text; *next;) {
        int blank = blank_length(next);
        next += blank ? blank : 1;
        if (!blank) {
            end = next;
        }
    }
    *end = '\0';
    return text;
}

int starts_with_any(const char *text, const char *const *prefixes, size_t count) {
    int length = 0;
    for (size_t i = 0; i < count && !length; i++) {
        length = starts_with(text, prefixes[i]);
    }
    return length;
}
