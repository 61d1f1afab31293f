/* The editions of the sanitizer's rules. A bundle is verified by the edition that it was made by.
 */
#ifndef SANITIZE_EDITION_H
#define SANITIZE_EDITION_H

typedef enum {
    EDITION_PATHS_AND_HOSTS = 1,
    EDITION_USERS_AND_SECRETS,
    EDITION_ADDRESSES,                  /* also joined paths, and what `patterns` finds */
    EDITION_LATEST = EDITION_ADDRESSES, /* add one whenever the rules come to find more */
} Edition;

#endif
