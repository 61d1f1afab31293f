/* Ctrl-C and its like, turned into something that every waiting thread can poll for. */
#ifndef RUN_INTERRUPT_H
#define RUN_INTERRUPT_H

#include <stdbool.h>

/* Catches SIGINT, SIGTERM, SIGQUIT and SIGHUP from now on. Returns 0 or an errno value. */
int interrupt_catch(void);

bool interrupt_is_pending(void);

/* Readable for good once a signal has come. Negative, which poll ignores, if none is caught. */
int interrupt_descriptor(void);

/* Lets the signal that came, if any, take its course, so that a shell's loop stops too. */
void interrupt_raise(void);

#endif
