/* Ctrl-C and its like, turned into something that every waiting thread can poll for. */
#ifndef RUN_PROCESS_INTERRUPT_H
#define RUN_PROCESS_INTERRUPT_H

#include "base/diagnostics.h"

/* Catches SIGINT, SIGTERM, SIGQUIT and SIGHUP from now on. False, with a diagnostic. */
bool interrupt_catch(Diagnostics *diagnostics);

bool interrupt_is_pending(void);

/* Sleeps that long, or until a signal comes. */
void interrupt_sleep(double seconds);

/* Readable for good once a signal has come. Negative, which poll ignores, if none is caught. */
int interrupt_descriptor(void);

/* Lets the signal that came, if any, take its series, so that a shell's loop stops too. */
void interrupt_raise(void);

#endif
