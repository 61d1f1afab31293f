/* A dossier as the pages of report.pdf. */
#ifndef PUBLISH_DOSSIER_PDF_H
#define PUBLISH_DOSSIER_PDF_H

#include "publish/pager.h"

/* It has neither a date nor attachments yet. */
Booklet *dossier_paginate(const Studio *studio, const Dossier *dossier, Paper paper);

#endif
