/* Counts what the viewer calls, and prints a line for each frame. The linker sends each watched
 * call here first, so calls that the driver makes for itself are not seen. */
#include "display/display.h"

#include <GLES2/gl2.h>
#include <pthread.h>
#include <stdio.h>

/* For each thread, so that the search for scrapes is not taken for part of a frame. */
static _Thread_local struct {
    long allocations, creations, compilations, draws, triangles, uploaded;
    long slow_formats; /* that a Pi's driver converts on the processor */
    long widest_texture;
} seen;

#define WATCH(result, name, parameters, arguments, note)                                           \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters {                                                              \
        note;                                                                                      \
        RETURN_##result __real_##name arguments;                                                   \
    }

typedef void *pointer;
#define RETURN_void
#define RETURN_pointer return
#define RETURN_int return
#define RETURN_GLuint return

static void note_texture(GLsizei width, GLsizei height) {
    const long side = width > height ? width : height;
    seen.widest_texture = side > seen.widest_texture ? side : seen.widest_texture;
    seen.creations++;
}

static void note_draw(GLsizei count, bool slow) {
    seen.draws++;
    seen.triangles += count / 3;
    seen.slow_formats += slow;
}

WATCH(pointer, malloc, (size_t size), (size), seen.allocations++)
WATCH(pointer, calloc, (size_t count, size_t size), (count, size), seen.allocations++)
WATCH(pointer, realloc, (void *old, size_t size), (old, size), seen.allocations++)
WATCH(pointer, reallocarray, (void *old, size_t count, size_t size), (old, count, size),
      seen.allocations++)
/* These two allocate inside the C library. */
WATCH(void, qsort,
      (void *items, size_t count, size_t size, int (*order)(const void *, const void *)),
      (items, count, size, order), seen.allocations++)
WATCH(int, pthread_create,
      (pthread_t * thread, const pthread_attr_t *how, void *(*run)(void *), void *with),
      (thread, how, run, with), seen.allocations++)

WATCH(pointer, g_malloc, (size_t size), (size), seen.allocations++)
WATCH(pointer, g_malloc0, (size_t size), (size), seen.allocations++)
WATCH(pointer, g_malloc_n, (size_t count, size_t size), (count, size), seen.allocations++)
WATCH(pointer, g_malloc0_n, (size_t count, size_t size), (count, size), seen.allocations++)
WATCH(pointer, g_realloc_n, (void *old, size_t count, size_t size), (old, count, size),
      seen.allocations++)
WATCH(pointer, g_memdup2, (const void *from, size_t size), (from, size), seen.allocations++)
WATCH(pointer, g_thread_new, (const char *name, void *(*run)(void *), void *with),
      (name, run, with), seen.allocations++)

WATCH(void, glGenBuffers, (GLsizei count, GLuint *names), (count, names), seen.creations++)
WATCH(void, glGenTextures, (GLsizei count, GLuint *names), (count, names), seen.creations++)
WATCH(void, glGenFramebuffers, (GLsizei count, GLuint *names), (count, names), seen.creations++)
WATCH(void, glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage),
      (target, size, data, usage), seen.creations++)
WATCH(void, glTexImage2D,
      (GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height, GLint border,
       GLenum format, GLenum type, const void *data),
      (target, level, inner, width, height, border, format, type, data),
      note_texture(width, height))
WATCH(void, glTexSubImage2D,
      (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
       GLenum type, const void *data),
      (target, level, x, y, width, height, format, type, data), note_texture(width, height))

WATCH(GLuint, glCreateShader, (GLenum stage), (stage), seen.compilations++)
WATCH(void, glCompileShader, (GLuint shader), (shader), seen.compilations++)
WATCH(void, glLinkProgram, (GLuint program), (program), seen.compilations++)

WATCH(void, glBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, const void *data),
      (target, offset, size, data), seen.uploaded += size)
WATCH(void, glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count),
      note_draw(count, false))
WATCH(void, glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *indices),
      (mode, count, type, indices), note_draw(count, type != GL_UNSIGNED_SHORT))
WATCH(void, glVertexAttribPointer,
      (GLuint index, GLint size, GLenum type, GLboolean scaled, GLsizei stride, const void *start),
      (index, size, type, scaled, stride, start),
      seen.slow_formats += type == GL_FIXED || index >= 8)

bool __real_display_present(struct display *screen, struct display_error *error);

bool __wrap_display_present(struct display *screen, struct display_error *error) {
    printf("{\"allocations\": %ld, \"creations\": %ld, \"compilations\": %ld, \"draws\": %ld, "
           "\"triangles\": %ld, \"uploaded\": %ld, \"slow_formats\": %ld, \"widest_texture\": %ld, "
           "\"gl_error\": %u}\n",
           seen.allocations, seen.creations, seen.compilations, seen.draws, seen.triangles,
           seen.uploaded, seen.slow_formats, seen.widest_texture, glGetError());
    seen = (__typeof__(seen)){0};
    return __real_display_present(screen, error);
}
