/* Work that has no steps to count still shows, after two seconds, that it is going on. */
#ifndef TOOLS_ELAPSED_LINE_H
#define TOOLS_ELAPSED_LINE_H

/* Until it is stopped, a thread keeps "NAME: working, 3 s" on standard error, a terminal. */
void elapsed_line_start(const char *name);

/* Clears the line. It does nothing unless it has been started. */
void elapsed_line_stop(void);

#endif
