/* A badge: one subject's score, small enough for the top of a README. */
#ifndef CHARTS_BADGE_H
#define CHARTS_BADGE_H

#include "charts/chart.h"

/* Its options' `highlight` names the subject, unless there is only one. `title` is its label. */
extern const Chart badge_chart;

#endif
