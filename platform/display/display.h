/* Somewhere to draw with OpenGL ES 2.0, and the keys, mouse and game pad that go with it.
 *
 * The caller owns the frame loop: poll, draw into framebuffer 0, present. It also owns SIGINT,
 * SIGTERM, SIGHUP and SIGQUIT, and answers them by leaving its loop and calling display_close. A
 * back end that must tidy up after a crash as well catches those signals itself. */
#ifndef DISPLAY_DISPLAY_H
#define DISPLAY_DISPLAY_H

#include <stdbool.h>
#include <stdint.h>

struct display;

struct display_options {
    const char *backend;   /* "glfw", "kms" or "headless" */
    const char *device;    /* kms: a card under /dev/dri, or NULL to probe them all */
    const char *title;     /* of a window */
    int32_t width, height; /* 0 leaves it to the back end; kms takes them as the mode to look for */
};

/* The cause and what to do about it, without the program's name or a final newline. */
struct display_error {
    char text[1024];
};

struct display_size {
    int32_t width, height; /* pixels; 0 while the picture cannot be seen */
    float scale;           /* 1 on an ordinary screen, 2 where text should be twice as tall */
    bool lacks_pointer;    /* the caller must draw the mouse's pointer */
};

/* Any other key is the ASCII character that it types in the user's layout, with letters in lower
 * case: 'w', '1', '+', ' '. A digit or a sign may be released at once, though it is still held. */
enum {
    DISPLAY_KEY_ESCAPE = 128,
    DISPLAY_KEY_ENTER,
    DISPLAY_KEY_TAB,
    DISPLAY_KEY_BACKSPACE,
    DISPLAY_KEY_LEFT,
    DISPLAY_KEY_RIGHT,
    DISPLAY_KEY_UP,
    DISPLAY_KEY_DOWN,
    DISPLAY_KEY_HOME,
    DISPLAY_KEY_INSERT,
    DISPLAY_KEY_DELETE,
    DISPLAY_KEY_PAGE_UP,
    DISPLAY_KEY_PAGE_DOWN,
    DISPLAY_BUTTON_LEFT,
    DISPLAY_BUTTON_RIGHT,
    DISPLAY_BUTTON_MIDDLE,
    DISPLAY_PAD_SOUTH, /* the lowest of a game pad's four buttons */
    DISPLAY_PAD_EAST,
    DISPLAY_PAD_START,
    DISPLAY_KEY_COUNT
};

enum display_event_type {
    DISPLAY_PRESS,   /* key: a key or a mouse button */
    DISPLAY_REPEAT,  /* key: it is still held */
    DISPLAY_RELEASE, /* key */
    DISPLAY_MOTION,  /* x, y: how far the mouse moved, right and down, in pixels at scale 1 */
    DISPLAY_SCROLL,  /* y: notches, away from the user */
    DISPLAY_STICK,   /* x, y: where a game pad's left stick is now, right and up, from -1 to 1 */
    DISPLAY_REDRAW,  /* the picture was uncovered or resized */
    DISPLAY_QUIT     /* the window was closed, or Ctrl-C was typed at it */
};

struct display_event {
    enum display_event_type type;
    int32_t key;
    float x, y;
    float pointer_x, pointer_y; /* where the mouse is, in the picture's pixels from the top left */
};

/* Makes a context current, with a depth buffer. NULL on failure, with nothing left open. */
struct display *display_open(const struct display_options *options, struct display_error *error);

/* Ask every frame: a window may have been resized. */
struct display_size display_get_size(const struct display *screen);

/* Takes the next event, if there is one. Never waits. */
bool display_poll(struct display *screen, struct display_event *event);

/* Sleeps until there may be an event, or for this long at most. */
void display_wait(struct display *screen, double seconds);

/* Shows the frame, waiting for vertical sync where there is one. */
bool display_present(struct display *screen, struct display_error *error);

/* Leaves the screen and the keyboard as they were found. Takes NULL too. */
void display_close(struct display *screen);

/* The back end that suits this machine: "glfw" on a desktop, else "kms" if a console may be there,
 * else "headless". */
const char *display_suggest_backend(void);

#endif
