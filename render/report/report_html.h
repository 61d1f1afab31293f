/* A release report as index.html: one static page that needs no script. */
#ifndef REPORT_REPORT_HTML_H
#define REPORT_REPORT_HTML_H

#include "report/report_document.h"

/* `template` has {{title}}, {{byline}}, {{colours}}, {{navigation}} and {{content}} in it. */
Bytes report_html(const ReportCharts *report_charts, const ReportDocument *report,
                  const Source *template);

#endif
