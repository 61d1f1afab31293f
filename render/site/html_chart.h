/*
 * Charts for the page. Their text is text, in the page's font, and one picture serves both themes,
 * which makes them a tenth of the size of their files.
 */
#ifndef SITE_HTML_CHART_H
#define SITE_HTML_CHART_H

#include "base/names.h"
#include "site/html.h"
#include "site/report_charts.h"

/* `colour_classes` gains each pair of a light and a dark colour that is used. */
void html_put_chart(const Html *html, Names *colour_classes, const DrawnFigure *figure,
                    const Site *site);

/* For {{content}}: as its files have it, once for each scheme and width. */
void html_put_outlined_chart(const Html *html, const DrawnFigure *figure);

/* The style rules that colour the charts in one scheme. */
void html_put_colour_classes(const Html *html, const Names *colour_classes, ColourScheme scheme);

#endif
