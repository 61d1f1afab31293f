/* A release report as the pages of report.pdf. */
#ifndef SITE_REPORT_PDF_H
#define SITE_REPORT_PDF_H

#include "site/page_layout.h"

typedef struct {
    Paper paper;
    bool all_rows; /* not only those that failed or changed */
} PrintOptions;

/* It has neither a date nor attachments yet. */
PdfDocument *report_pdf(const RenderContext *render, const ReportDocument *report,
                        PrintOptions options);

#endif
