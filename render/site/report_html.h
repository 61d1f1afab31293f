/* A release report as a static site, which shows its results without script. */
#ifndef SITE_REPORT_HTML_H
#define SITE_REPORT_HTML_H

#include "site/report_document.h"

/* index.html, and the files of page/ and tables/. docs/themes.md lists the template's placeholders.
 */
Outputs report_html(Arena *arena, const Site *site, const ReportDocument *report,
                    const Source *template);

#endif
