/* Preloaded into the viewer, this reports each program linked and each one drawn with, since the
 * Pi's drivers compile only at the first draw. With SPY_FRAGMENT_SHADER set, that text replaces
 * every fragment shader. */
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

/* Of its sources, so that a program has the same name in every run. */
static unsigned long names[256];
static unsigned long unlinked;

static void report_draw(void) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    fprintf(stderr, "spy: drew with %lx\n", names[program % 256]);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        fprintf(stderr, "spy: GL error 0x%04x\n", error);
    }
}

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string,
                    const GLint *length) {
    const GLchar *replacement = getenv("SPY_FRAGMENT_SHADER");
    GLint type = 0;
    for (GLsizei i = 0; i < count; i++) {
        for (const GLchar *letter = string[i]; *letter != 0; letter++) {
            unlinked = 31 * unlinked + (unsigned long)*letter;
        }
    }
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    if (replacement != NULL && type == GL_FRAGMENT_SHADER) {
        REAL(glShaderSource)(shader, 1, &replacement, NULL);
    } else {
        REAL(glShaderSource)(shader, count, string, length);
    }
}

void glLinkProgram(GLuint program) {
    REAL(glLinkProgram)(program);
    names[program % 256] = unlinked;
    fprintf(stderr, "spy: linked %lx\n", unlinked);
    unlinked = 0;
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    REAL(glDrawArrays)(mode, first, count);
    if (count > 0) {
        report_draw();
    }
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    REAL(glDrawElements)(mode, count, type, indices);
    if (count > 0) {
        report_draw();
    }
}
