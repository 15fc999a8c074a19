#include "display/kms/keys.h"

#include "display/display.h"

#include <ctype.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* What the console's layout makes this key type: 0 for no character, and -1 if that cannot be
 * asked, as when started over SSH. */
static int32_t character_in_layout(uint16_t code, bool shifted) {
    struct kbentry entry = {.kb_table = shifted ? K_SHIFTTAB : K_NORMTAB,
                            .kb_index = (uint8_t)code};
    if (code >= NR_KEYS || ioctl(STDIN_FILENO, KDGKBENT, &entry) != 0) {
        return -1;
    }
    const bool typed = KTYP(entry.kb_value) == KT_LETTER || KTYP(entry.kb_value) == KT_LATIN;
    const int32_t character = KVAL(entry.kb_value);
    return typed && isascii(character) && isgraph(character) ? tolower(character) : 0;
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

int32_t kms_keys_translate(uint16_t code, bool shifted) {
    static const uint8_t named[KEY_CNT] = {
        [KEY_SPACE] = ' ',
        [KEY_KPPLUS] = '+',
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
        [KEY_INSERT] = DISPLAY_KEY_INSERT,
        [KEY_DELETE] = DISPLAY_KEY_DELETE,
        [KEY_PAGEUP] = DISPLAY_KEY_PAGE_UP,
        [KEY_PAGEDOWN] = DISPLAY_KEY_PAGE_DOWN,
        [BTN_LEFT] = DISPLAY_BUTTON_LEFT,
        [BTN_RIGHT] = DISPLAY_BUTTON_RIGHT,
        [BTN_MIDDLE] = DISPLAY_BUTTON_MIDDLE,
        [BTN_SOUTH] = DISPLAY_PAD_SOUTH,
        [BTN_EAST] = DISPLAY_PAD_EAST,
        [BTN_START] = DISPLAY_PAD_START,
    };
    if (code < KEY_CNT && named[code] != 0) {
        return named[code];
    }
    const int32_t plain = character_in_layout(code, false);
    const int32_t by_place = character_by_place(code);
    /* Another alphabet's letters go by their places too. */
    if (plain < 0 || (plain == 0 && islower(by_place))) {
        return by_place;
    }
    const int32_t typed = shifted && !islower(plain) ? character_in_layout(code, true) : plain;
    return typed > 0 ? typed : 0;
}
