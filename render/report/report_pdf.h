/* A release report as the pages of report.pdf. */
#ifndef REPORT_REPORT_PDF_H
#define REPORT_REPORT_PDF_H

#include "report/page_layout.h"

typedef struct {
    Paper paper;
    bool all_rows; /* not only those that failed or changed */
} PrintOptions;

/* It has neither a date nor attachments yet. */
PdfDocument *report_pdf(const RenderContext *render, const ReportDocument *report,
                        PrintOptions options);

#endif
