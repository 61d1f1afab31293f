#include "sanitize/address.h"

#include "sanitize/prose.h"

#include <arpa/inet.h>
#include <string.h>

enum {
    LONGEST_MAILBOX = 64
};

/* Go's packages and git's remotes name these sites without a scheme. */
static const char *const web_prefixes[] = {
    "http://",    "https://",      "www.",         "github.com",
    "gitlab.com", "bitbucket.org", "codeberg.org", "huggingface.co",
};

Bytes address_read_email(const char *text, const char *sign)
{
    const char *start = sign;
    while (start > text && sign - start < LONGEST_MAILBOX &&
           (g_ascii_isalnum(start[-1]) || prose_is_any(start[-1], "._+-"))) {
        start--;
    }
    Bytes domain = {sign + 1, strspn(sign + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-")};
    domain.size -= domain.size > 0 && domain.data[domain.size - 1] == '.';
    /* Not git@example.com, left-pad@1.3.0, icon@2x.png or the stack frame run@main.js. */
    const Bytes top = prose_extension(domain);
    const bool is_email = start < sign && !prose_is_listed(prose_between(start, sign), "git") &&
                          top.size >= 2 && prose_consists_of(top, G_CSET_a_2_z G_CSET_A_2_Z) &&
                          !prose_is_listed(top, "jar jpg js json jsx mjs png svg ts tsx");
    return is_email ? prose_between(start, domain.data + domain.size) : prose_between(sign, sign);
}

static bool is_private(int family, const char *address)
{
    unsigned char bytes[sizeof(struct in6_addr)];
    if (inet_pton(family, address, bytes) != 1) {
        return false;
    }
    if (family == AF_INET6) {
        return (bytes[0] & 0xFE) == 0xFC || (bytes[0] == 0xFE && (bytes[1] & 0xC0) == 0x80);
    }
    return bytes[0] == 10 || (bytes[0] == 172 && (bytes[1] & 0xF0) == 16) ||
           (bytes[0] == 192 && bytes[1] == 168) || (bytes[0] == 100 && (bytes[1] & 0xC0) == 64);
}

Bytes address_read_private_ip(const char *text, const char *at)
{
    /* Not a version: 2.10.0.0.1, or pip's curand==10.3.9.90. */
    if (!prose_is_any(*at, "1fF") || !prose_starts_word(text, at) || (at > text && at[-1] == '.') ||
        (at - text > 1 && text_has_prefix(at - 2, "=="))) {
        return prose_between(at, at);
    }
    const int family = *at == '1' ? AF_INET : AF_INET6;
    const char *characters = family == AF_INET ? G_CSET_DIGITS "." : G_CSET_DIGITS "abcdefABCDEF:";
    char address[INET6_ADDRSTRLEN] = "";
    size_t size = 0;
    for (; size + 1 < sizeof address && prose_is_any(at[size], characters); size++) {
        address[size] = at[size];
    }
    if (address[size - 1] == '.') {
        address[--size] = '\0';
    }
    const bool found = !prose_is_word_character(at + size) && is_private(family, address);
    return (Bytes){at, found ? size : 0};
}

Bytes address_read_web(const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(web_prefixes); i++) {
        if (*at == *web_prefixes[i] && text_has_prefix(at, web_prefixes[i])) {
            return (Bytes){at, strcspn(at, " \t\r\n\"'`<>\\,;|)]")};
        }
    }
    return prose_between(at, at);
}
