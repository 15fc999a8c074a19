/* The back end for a desktop: a GLFW window. */
#include "display/backend.h"
#include "display/egl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, QUEUE_SIZE = 256, USUAL_HERTZ = 60 };

/* A game pad wakes nobody, so it is looked at this often. */
#define PAD_SECONDS 0.03

struct desktop {
    struct display base;
    GLFWwindow *window;
    double cursor_x, cursor_y; /* in the window's own units */
    float pixels_a_unit;
    int width, height; /* pixels, as asked for; or 0 */
    GLFWgamepadstate pad;
    bool has_pad;
    double period, due; /* s, where frames are paced by the clock */
    struct display_event queue[QUEUE_SIZE];
    uint32_t queued, taken;
};

/* X11 counts the cursor in pixels, and Wayland in units that are already scaled. */
static float pixels_a_unit(GLFWwindow *window) {
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(window, &pixels, NULL);
    glfwGetWindowSize(window, &units, NULL);
    return units > 0 && pixels > 0 ? (float)pixels / (float)units : 1.0F;
}

static void enqueue(GLFWwindow *window, struct display_event event) {
    struct desktop *self = glfwGetWindowUserPointer(window);
    event.pointer_x = (float)self->cursor_x * self->pixels_a_unit;
    event.pointer_y = (float)self->cursor_y * self->pixels_a_unit;
    struct display_event *last = &self->queue[self->queued > 0 ? self->queued - 1 : 0];
    /* Merged, or a fast mouse would fill the queue during one slow frame. */
    if (self->queued > 0 && event.type == DISPLAY_MOTION && last->type == DISPLAY_MOTION) {
        event.x += last->x;
        event.y += last->y;
        *last = event;
    } else if (self->queued < QUEUE_SIZE) {
        self->queue[self->queued++] = event;
    }
}

/* Letters follow the user's layout, or their US places if it has another alphabet. Digits and signs
 * may need Shift, so they are left to on_character. */
static int32_t translate_key(int key, int scancode) {
    static const int named[][2] = {{GLFW_KEY_ESCAPE, DISPLAY_KEY_ESCAPE},
                                   {GLFW_KEY_ENTER, DISPLAY_KEY_ENTER},
                                   {GLFW_KEY_KP_ENTER, DISPLAY_KEY_ENTER},
                                   {GLFW_KEY_TAB, DISPLAY_KEY_TAB},
                                   {GLFW_KEY_BACKSPACE, DISPLAY_KEY_BACKSPACE},
                                   {GLFW_KEY_LEFT, DISPLAY_KEY_LEFT},
                                   {GLFW_KEY_RIGHT, DISPLAY_KEY_RIGHT},
                                   {GLFW_KEY_UP, DISPLAY_KEY_UP},
                                   {GLFW_KEY_DOWN, DISPLAY_KEY_DOWN},
                                   {GLFW_KEY_HOME, DISPLAY_KEY_HOME},
                                   {GLFW_KEY_INSERT, DISPLAY_KEY_INSERT},
                                   {GLFW_KEY_DELETE, DISPLAY_KEY_DELETE},
                                   {GLFW_KEY_PAGE_UP, DISPLAY_KEY_PAGE_UP},
                                   {GLFW_KEY_PAGE_DOWN, DISPLAY_KEY_PAGE_DOWN},
                                   {GLFW_KEY_SPACE, ' '}};
    for (uint32_t i = 0; i < sizeof named / sizeof named[0]; i++) {
        if (key == named[i][0]) {
            return named[i][1];
        }
    }
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) {
        return 0;
    }
    const char *name = glfwGetKeyName(key, scancode);
    if (name != NULL && isascii(name[0])) {
        return islower(name[0]) ? name[0] : 0;
    }
    return isupper(key) ? tolower(key) : 0;
}

static enum display_event_type translate_action(int action) {
    if (action == GLFW_REPEAT) {
        return DISPLAY_REPEAT;
    }
    return action == GLFW_PRESS ? DISPLAY_PRESS : DISPLAY_RELEASE;
}

static void on_close(GLFWwindow *window) {
    enqueue(window, (struct display_event){.type = DISPLAY_QUIT});
}

static void on_key(GLFWwindow *window, int glfw_key, int scancode, int action, int modifiers) {
    const int32_t key = translate_key(glfw_key, scancode);
    if (key == 'c' && (modifiers & GLFW_MOD_CONTROL) != 0) {
        on_close(window);
    } else if (key != 0) {
        enqueue(window, (struct display_event){.type = translate_action(action), .key = key});
    }
}

static void on_character(GLFWwindow *window, unsigned character) {
    if (character < 128 && (isdigit((int)character) || ispunct((int)character))) {
        enqueue(window, (struct display_event){.type = DISPLAY_PRESS, .key = (int32_t)character});
        enqueue(window, (struct display_event){.type = DISPLAY_RELEASE, .key = (int32_t)character});
    }
}

static void on_refresh(GLFWwindow *window) {
    enqueue(window, (struct display_event){.type = DISPLAY_REDRAW});
}

/* GLFW 3.3 on Wayland scales a window's size once it knows the screen, whatever it was told. */
static void on_scale(GLFWwindow *window, float x, float y) {
    struct desktop *self = glfwGetWindowUserPointer(window);
    int units = 0;
    glfwGetWindowSize(window, &units, NULL);
    self->pixels_a_unit = pixels_a_unit(window);
    if (units == self->width && self->pixels_a_unit > 1) {
        glfwSetWindowSize(window, (int)((float)self->width / x), (int)((float)self->height / y));
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        enqueue(window, (struct display_event){.type = translate_action(action),
                                               .key = DISPLAY_BUTTON_LEFT + button});
    }
}

static float content_scale(GLFWwindow *window) {
    float scale = 1.0F;
    glfwGetWindowContentScale(window, &scale, NULL);
    return scale > 0.0F ? scale : 1.0F;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    struct desktop *self = glfwGetWindowUserPointer(window);
    self->pixels_a_unit = pixels_a_unit(window);
    const float scale = self->pixels_a_unit == 1 ? content_scale(window) : 1.0F;
    const struct display_event event = {.type = DISPLAY_MOTION,
                                        .x = (float)(x - self->cursor_x) / scale,
                                        .y = (float)(y - self->cursor_y) / scale};
    self->cursor_x = x;
    self->cursor_y = y;
    enqueue(window, event);
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)x;
    enqueue(window, (struct display_event){.type = DISPLAY_SCROLL, .y = (float)y});
}

/* Queues what has changed on the first game pad. One that is unplugged lets go of everything. */
static void read_pad(struct desktop *self) {
    static const int buttons[][2] = {{GLFW_GAMEPAD_BUTTON_A, DISPLAY_PAD_SOUTH},
                                     {GLFW_GAMEPAD_BUTTON_B, DISPLAY_PAD_EAST},
                                     {GLFW_GAMEPAD_BUTTON_START, DISPLAY_PAD_START}};
    GLFWgamepadstate pad = {.buttons = {0}};
    self->has_pad = false;
    for (int i = GLFW_JOYSTICK_1; i <= GLFW_JOYSTICK_LAST && !self->has_pad; i++) {
        self->has_pad = glfwGetGamepadState(i, &pad);
    }
    const float x = pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X];
    const float y = pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y];
    if (x != self->pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] ||
        y != self->pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]) {
        enqueue(self->window, (struct display_event){.type = DISPLAY_STICK, .x = x, .y = -y});
    }
    for (uint32_t i = 0; i < sizeof buttons / sizeof buttons[0]; i++) {
        const int action = pad.buttons[buttons[i][0]];
        if (action != self->pad.buttons[buttons[i][0]]) {
            enqueue(self->window,
                    (struct display_event){.type = translate_action(action), .key = buttons[i][1]});
        }
    }
    self->pad = pad;
}

static const char *glfw_error(void) {
    const char *text = NULL;
    glfwGetError(&text);
    return text != NULL ? text : "no reason given";
}

static GLFWwindow *create_window(const struct display_options *options) {
    const bool sized = options->width > 0;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !sized);
    /* From GLFW 3.4 this holds on Wayland too, where a size would otherwise be scaled. */
    glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, !sized);
    return glfwCreateWindow(sized ? options->width : DEFAULT_WIDTH,
                            sized ? options->height : DEFAULT_HEIGHT, options->title, NULL, NULL);
}

static void listen_to(GLFWwindow *window, struct desktop *self) {
    glfwSetWindowUserPointer(window, self);
    glfwGetCursorPos(window, &self->cursor_x, &self->cursor_y);
    self->pixels_a_unit = pixels_a_unit(window);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetWindowContentScaleCallback(window, on_scale);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowCloseCallback(window, on_close);
}

/* Wayland holds a covered window's synchronised swap for ever, deaf to signals. It never shows a
 * torn frame, so there the clock can set the pace instead. */
static void choose_pace(struct desktop *self) {
    const char *wayland = getenv("WAYLAND_DISPLAY");
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor != NULL ? glfwGetVideoMode(monitor) : NULL;
    if (wayland != NULL && wayland[0] != '\0') {
        self->period =
            1.0 / (mode != NULL && mode->refreshRate > 0 ? mode->refreshRate : USUAL_HERTZ);
    }
    glfwSwapInterval(self->period > 0 ? 0 : 1);
}

static void desktop_close(struct display *screen) {
    /* GLFW 3.4 crashes on Wayland if it ends with the last swap's events unread. */
    if (((struct desktop *)screen)->window != NULL) {
        glfwPollEvents();
    }
    glfwTerminate();
    free(screen);
}

static struct display *desktop_open(const struct display_options *options,
                                    struct display_error *error) {
    struct desktop *self = calloc(1, sizeof *self);
    if (self == NULL) {
        display_fail(error, "out of memory");
        return NULL;
    }
    if (!glfwInit()) {
        display_fail(error,
                     "cannot reach a desktop (%s). Check DISPLAY; under Wayland without Xwayland, "
                     "install libglfw3-wayland. --backend kms draws on the console, and "
                     "--out FILE.gif needs no screen",
                     glfw_error());
    } else if ((self->window = create_window(options)) == NULL) {
        display_fail(error, "cannot open an OpenGL ES 2.0 window (%s); " DISPLAY_DRIVER_ADVICE,
                     glfw_error());
    } else {
        self->width = options->width;
        self->height = options->height;
        listen_to(self->window, self);
        glfwMakeContextCurrent(self->window);
        choose_pace(self);
        return &self->base;
    }
    desktop_close(&self->base);
    return NULL;
}

static struct display_size desktop_get_size(const struct display *screen) {
    GLFWwindow *window = ((const struct desktop *)screen)->window;
    int width = 0;
    int height = 0;
    if (!glfwGetWindowAttrib(window, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(window, &width, &height);
    }
    return (struct display_size){width, height, content_scale(window), false};
}

static bool desktop_poll(struct display *screen, struct display_event *event) {
    struct desktop *self = (struct desktop *)screen;
    if (self->taken == self->queued) {
        self->taken = self->queued = 0;
        glfwPollEvents();
        read_pad(self);
    }
    if (self->taken == self->queued) {
        return false;
    }
    *event = self->queue[self->taken++];
    return true;
}

static void desktop_wait(struct display *screen, double seconds) {
    const bool hurried = ((struct desktop *)screen)->has_pad && seconds > PAD_SECONDS;
    glfwWaitEventsTimeout(hurried ? PAD_SECONDS : seconds);
}

static bool desktop_present(struct display *screen, struct display_error *error) {
    struct desktop *self = (struct desktop *)screen;
    const double early = self->due - glfwGetTime();
    (void)error;
    if (early > 0) {
        usleep((useconds_t)(early * 1e6));
    }
    self->due += self->period - (early < 0 ? early : 0);
    glfwSwapBuffers(self->window);
    return true;
}

const struct display_backend display_glfw_backend = {desktop_open, desktop_get_size, desktop_poll,
                                                     desktop_wait, desktop_present,  desktop_close};
