/* Allowing for the number of tests. */
#ifndef STATS_FALSE_DISCOVERY_H
#define STATS_FALSE_DISCOVERY_H

#include "base/list.h"

/* Replaces each p-value by Benjamini and Hochberg's adjusted one. */
void false_discovery_adjust(Numbers *p_values);

#endif
