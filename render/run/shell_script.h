/* Finds the script in a POSIX shell's command line, and quotes text for its place in a script. */
#ifndef RUN_SHELL_SCRIPT_H
#define RUN_SHELL_SCRIPT_H

#include "base/list.h"
#include "base/text.h"

/* The word that is the script in `sh -c SCRIPT`, also after `env` or the like; or NULL. */
const char *const *shell_script_find(const Strings *words);

/* Whether the words start a shell that reads its script from standard input. */
bool shell_script_is_input(const Strings *words);

/*
 * Appends `text` to the start of a script so that the shell reads it as that text and no more: in a
 * word, in either kind of quotes, in a command substitution, a comment or a here-document.
 */
void shell_script_append_text(GString *script, const char *text);

#endif
