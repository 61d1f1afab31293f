/* Addresses that a page may link to. */
#ifndef BASE_WEB_ADDRESS_H
#define BASE_WEB_ADDRESS_H

#include "base/arena.h"

/* In plain ASCII. NULL unless it is http or https, and of a sensible length. `text` may be NULL. */
const char *web_address(Arena *arena, const char *text);

/* The page of a git remote, without any credentials. NULL for a local one, and for NULL. */
const char *web_address_of_remote(Arena *arena, const char *remote);

#endif
