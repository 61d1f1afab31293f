/* Which declared values name a person or a person's account. */
#ifndef SANITIZE_USER_NAME_H
#define SANITIZE_USER_NAME_H

#include "base/text.h"

/*
 * "jo" in OFFICE\jo, and "Jo Doe" in Jo Doe <jo@example.com>. Empty for what is no name, and for
 * an account that any machine has.
 */
Bytes user_name_in(Bytes value);

/* The next name that a tool has put into a path, as in pytest-of-jo, from `at` on. Or NULL data. */
Bytes user_name_in_tool_folder(const char *at);

#endif
