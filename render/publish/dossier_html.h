/* A dossier as index.html: one static page that needs no script. */
#ifndef PUBLISH_DOSSIER_HTML_H
#define PUBLISH_DOSSIER_HTML_H

#include "publish/dossier.h"

/* `template` has {{title}}, {{byline}}, {{colours}}, {{navigation}} and {{content}} in it. */
Bytes dossier_html(const Gallery *gallery, const Dossier *dossier, const Source *template);

#endif
