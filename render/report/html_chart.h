/*
 * Charts for the page. Their text is text, in the page's font, and one picture serves both themes,
 * which makes them a tenth of the size of their files.
 */
#ifndef REPORT_HTML_CHART_H
#define REPORT_HTML_CHART_H

#include "base/names.h"
#include "report/html.h"
#include "report/report_charts.h"

/* `inks` gains each pair of a light and a dark colour that is used. */
void html_put_chart(const Html *html, Names *inks, const DrawnFigure *figure, const Site *site);

/* For {{content}}: as its files have it, once for each shade and breadth. */
void html_put_outlined_chart(const Html *html, const DrawnFigure *figure);

/* The style rules that colour the charts in one shade. */
void html_put_inks(const Html *html, const Names *inks, Shade shade);

#endif
