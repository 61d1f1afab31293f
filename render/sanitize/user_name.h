/* Which declared values name a person or a person's account. */
#ifndef SANITIZE_USER_NAME_H
#define SANITIZE_USER_NAME_H

#include "base/text.h"

/*
 * "jo" in OFFICE\jo, and "Jo Doe" in Jo Doe <jo@example.com>. Empty for what is no name, and for
 * an account that any machine has.
 */
Bytes user_name_in(Bytes value);

/* "jo" for a home folder such as /u/jo. Empty for one such as /app or /github/home. */
Bytes user_name_in_home(Bytes folder);

/* The next name that a known tool has written, as in pytest-of-jo, from `at` on. Or NULL data. */
Bytes user_name_in_log(const char *at);

#endif
