/* A first manifest for an MCP server, from its list of tools. None of the tools is called. */
#ifndef RUN_AUDIT_AUDIT_STARTER_H
#define RUN_AUDIT_AUDIT_STARTER_H

#include "run/process/launcher.h"

/*
 * YAML for a file at `path`. The server's words may hold {dir}, and paths from the working folder.
 * NULL, with a diagnostic, if the server gives no list.
 */
const char *audit_starter_text(Arena *arena, Launcher *launcher, const Strings *server,
                               const char *path, Diagnostics *diagnostics);

#endif
