/* Which of each report's metrics are drawn and gated, and which way the user says is better. */
#ifndef LOAD_METRIC_CHOICE_H
#define LOAD_METRIC_CHOICE_H

#include "load/read_reports.h"

/* NULL, or what is wrong with these options whatever the inputs are. */
const char *metric_choice_misuse(Arena *arena, const ReadOptions *options);

void metric_choice_apply(const Loader *loader, const LoadedInputs *inputs,
                         const ReadOptions *options);

#endif
