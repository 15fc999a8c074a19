/* Stands in for GLFW's game pad, which needs a device node. While there is a file named "pad", one
 * is plugged in: the file holds its stick's x and y, as GLFW counts them, and its A button. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

int __wrap_glfwGetGamepadState(int pad, GLFWgamepadstate *state) {
    char line[64] = "";
    char *next = line;
    FILE *file = pad == GLFW_JOYSTICK_2 ? fopen("pad", "r") : NULL;
    *state = (GLFWgamepadstate){.buttons = {0}};
    if (file == NULL) {
        return GLFW_FALSE;
    }
    if (fgets(line, sizeof line, file) != NULL) {
        state->axes[GLFW_GAMEPAD_AXIS_LEFT_X] = strtof(next, &next);
        state->axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = strtof(next, &next);
        state->buttons[GLFW_GAMEPAD_BUTTON_A] = strtof(next, &next) != 0;
    }
    fclose(file);
    return GLFW_TRUE;
}
