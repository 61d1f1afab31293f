/* A badge: one subject's score, small enough for the top of a README. */
#ifndef VIEWS_BADGE_H
#define VIEWS_BADGE_H

#include "views/chart.h"

/* Its options' `highlight` names the subject, unless there is only one. `title` is its label. */
extern const Chart badge_chart;

#endif
