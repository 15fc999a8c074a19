/* Ctrl-C and its like only ask the program to stop, so that it can put the console back and remove
 * a half-written file first. */
#ifndef VIEW_INTERRUPT_H
#define VIEW_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);

/* Any thread may ask. */
bool interrupted(void);

/* If a signal came, dies of it now, as a shell expects. */
void interrupt_pass_on(void);

#endif
