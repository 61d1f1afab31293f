/* Addresses in running text. They are never taken out, but some are worth a warning. */
#ifndef SANITIZE_ADDRESS_H
#define SANITIZE_ADDRESS_H

#include "base/text.h"

/* Each of these is empty if there is none. */

/* The e-mail address round the "@" at `sign`. */
Bytes address_read_email(const char *text, const char *sign);

/* The address in a private network that starts at `at`: 192.168.0.7 or fd00::7. */
Bytes address_read_private_ip(const char *text, const char *at);

/* The web address that starts at `at`. */
Bytes address_read_web(const char *at);

#endif
