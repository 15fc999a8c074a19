/* Preloaded into the viewer, this reports each program linked and each one drawn with, since the
 * Pi's drivers compile only at the first draw. With SPY_FRAGMENT_SHADER set, that text replaces
 * every fragment shader. */
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static void report_draw(void) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    fprintf(stderr, "spy: drew with %d\n", program);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        fprintf(stderr, "spy: GL error 0x%04x\n", error);
    }
}

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string,
                    const GLint *length) {
    const GLchar *replacement = getenv("SPY_FRAGMENT_SHADER");
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    if (replacement != NULL && type == GL_FRAGMENT_SHADER) {
        REAL(glShaderSource)(shader, 1, &replacement, NULL);
    } else {
        REAL(glShaderSource)(shader, count, string, length);
    }
}

void glLinkProgram(GLuint program) {
    REAL(glLinkProgram)(program);
    fprintf(stderr, "spy: linked %u\n", program);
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
