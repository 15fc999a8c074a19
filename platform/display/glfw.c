/* The back end for a desktop: a GLFW window. */
#include "display/backend.h"
#include "display/egl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, QUEUE_SIZE = 256 };

struct desktop {
    struct display base;
    GLFWwindow *window;
    double cursor_x, cursor_y;
    struct display_event queue[QUEUE_SIZE];
    uint32_t queued, taken;
};

static void enqueue(GLFWwindow *window, struct display_event event) {
    struct desktop *self = glfwGetWindowUserPointer(window);
    struct display_event *last = &self->queue[self->queued > 0 ? self->queued - 1 : 0];
    /* Merged, or a fast mouse would fill the queue during one slow frame. */
    if (self->queued > 0 && event.type == DISPLAY_MOTION && last->type == DISPLAY_MOTION) {
        last->x += event.x;
        last->y += event.y;
    } else if (self->queued < QUEUE_SIZE) {
        self->queue[self->queued++] = event;
    }
}

/* Letters follow the user's layout, as the panel names them. Other keys go by their place. */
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
                                   {GLFW_KEY_PAGE_UP, DISPLAY_KEY_PAGE_UP},
                                   {GLFW_KEY_PAGE_DOWN, DISPLAY_KEY_PAGE_DOWN},
                                   {GLFW_KEY_KP_ADD, '='},
                                   {GLFW_KEY_KP_SUBTRACT, '-'}};
    for (uint32_t i = 0; i < sizeof named / sizeof named[0]; i++) {
        if (key == named[i][0]) {
            return named[i][1];
        }
    }
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) {
        return 0;
    }
    const char *name = glfwGetKeyName(key, scancode);
    return name != NULL && name[0] >= 'a' && name[0] <= 'z' ? name[0] : tolower(key);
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
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(window, &pixels, NULL);
    glfwGetWindowSize(window, &units, NULL);
    /* X11 counts the cursor in pixels, and Wayland in units that are already scaled. */
    const float scale = pixels == units ? content_scale(window) : 1.0F;
    enqueue(window, (struct display_event){.type = DISPLAY_MOTION,
                                           .x = (float)(x - self->cursor_x) / scale,
                                           .y = (float)(y - self->cursor_y) / scale});
    self->cursor_x = x;
    self->cursor_y = y;
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)x;
    enqueue(window, (struct display_event){.type = DISPLAY_SCROLL, .y = (float)y});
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
    glfwWindowHint(GLFW_SAMPLES, options->jagged ? 0 : 4);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !sized);
    return glfwCreateWindow(sized ? options->width : DEFAULT_WIDTH,
                            sized ? options->height : DEFAULT_HEIGHT, options->title, NULL, NULL);
}

static void listen_to(GLFWwindow *window, struct desktop *self) {
    glfwSetWindowUserPointer(window, self);
    glfwGetCursorPos(window, &self->cursor_x, &self->cursor_y);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowCloseCallback(window, on_close);
}

static void desktop_close(struct display *screen) {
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
        listen_to(self->window, self);
        glfwMakeContextCurrent(self->window);
        glfwSwapInterval(1);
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
    return (struct display_size){width, height, content_scale(window)};
}

static bool desktop_poll(struct display *screen, struct display_event *event) {
    struct desktop *self = (struct desktop *)screen;
    if (self->taken == self->queued) {
        self->taken = self->queued = 0;
        glfwPollEvents();
    }
    if (self->taken == self->queued) {
        return false;
    }
    *event = self->queue[self->taken++];
    return true;
}

static bool desktop_present(struct display *screen, struct display_error *error) {
    (void)error;
    glfwSwapBuffers(((struct desktop *)screen)->window);
    return true;
}

const struct display_backend display_glfw_backend = {desktop_open, desktop_get_size, desktop_poll,
                                                     desktop_present, desktop_close};
