/* The `verify` check: a separate program, in the task's folder, that judges what was made. */
#ifndef RUN_VERIFIER_H
#define RUN_VERIFIER_H

#include "run/checks.h"

Judgement verifier_apply(const CheckContext *context, const TaskCheck *check);

#endif
