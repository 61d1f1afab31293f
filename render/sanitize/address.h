/* Addresses in running text. */
#ifndef SANITIZE_ADDRESS_H
#define SANITIZE_ADDRESS_H

#include "base/text.h"

/* Each of these is empty if there is none. */

/* The e-mail address that starts at `at`, unless its domain is reserved. `sign` is the next "@". */
Bytes address_read_email(const char *text, const char *at, const char *sign);

/* The address in a private network that starts at `at`: 192.168.0.7, fd00::7 or ip-10-0-0-7. */
Bytes address_read_private_ip(const char *text, const char *at);

/* The web address that starts at `at`. */
Bytes address_read_web(const char *at);

#endif
