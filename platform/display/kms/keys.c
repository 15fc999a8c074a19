#include "display/kms/keys.h"

#include "display/display.h"

#include <linux/input.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <string.h>
#include <unistd.h>

/* The letter that the console's layout puts on this key. 0 if none, or if started elsewhere. */
static int32_t letter_in_layout(uint16_t code) {
    struct kbentry entry = {.kb_table = K_NORMTAB, .kb_index = (uint8_t)code};
    if (code >= NR_KEYS || ioctl(STDIN_FILENO, KDGKBENT, &entry) != 0 ||
        (KTYP(entry.kb_value) != KT_LETTER && KTYP(entry.kb_value) != KT_LATIN)) {
        return 0;
    }
    const int32_t letter = KVAL(entry.kb_value);
    return letter >= 'a' && letter <= 'z' ? letter : 0;
}

/* Codes run along the rows of a US keyboard. */
static int32_t character_by_place(uint16_t code) {
    static const struct {
        uint16_t first;
        const char *characters;
    } rows[] = {{KEY_1, "1234567890-="},
                {KEY_Q, "qwertyuiop[]"},
                {KEY_A, "asdfghjkl;'`"},
                {KEY_BACKSLASH, "\\zxcvbnm,./"}};
    for (uint32_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        if (code >= rows[i].first && code < rows[i].first + strlen(rows[i].characters)) {
            return rows[i].characters[code - rows[i].first];
        }
    }
    return 0;
}

int32_t kms_keys_translate(uint16_t code) {
    static const uint8_t named[KEY_CNT] = {
        [KEY_SPACE] = ' ',
        [KEY_KPPLUS] = '=',
        [KEY_KPMINUS] = '-',
        [KEY_ESC] = DISPLAY_KEY_ESCAPE,
        [KEY_ENTER] = DISPLAY_KEY_ENTER,
        [KEY_KPENTER] = DISPLAY_KEY_ENTER,
        [KEY_TAB] = DISPLAY_KEY_TAB,
        [KEY_BACKSPACE] = DISPLAY_KEY_BACKSPACE,
        [KEY_LEFT] = DISPLAY_KEY_LEFT,
        [KEY_RIGHT] = DISPLAY_KEY_RIGHT,
        [KEY_UP] = DISPLAY_KEY_UP,
        [KEY_DOWN] = DISPLAY_KEY_DOWN,
        [KEY_HOME] = DISPLAY_KEY_HOME,
        [KEY_PAGEUP] = DISPLAY_KEY_PAGE_UP,
        [KEY_PAGEDOWN] = DISPLAY_KEY_PAGE_DOWN,
        [BTN_LEFT] = DISPLAY_BUTTON_LEFT,
        [BTN_RIGHT] = DISPLAY_BUTTON_RIGHT,
        [BTN_MIDDLE] = DISPLAY_BUTTON_MIDDLE,
    };
    if (code < KEY_CNT && named[code] != 0) {
        return named[code];
    }
    const int32_t letter = letter_in_layout(code);
    return letter != 0 ? letter : character_by_place(code);
}
