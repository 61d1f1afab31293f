/* What takes the place of a leak. None needs escaping in any format, or in a URL. */
#ifndef SANITIZE_PLACEHOLDER_H
#define SANITIZE_PLACEHOLDER_H

/* A second host or user gets "-2" after it, and so on. */
#define PLACEHOLDER "redacted"
#define PLACEHOLDER_HOST PLACEHOLDER "-host"
#define PLACEHOLDER_USER PLACEHOLDER "-user"
#define PLACEHOLDER_ADDRESS PLACEHOLDER "-address"
#define PLACEHOLDER_EMAIL PLACEHOLDER "@example.invalid" /* a schema may ask for an address */

#endif
