/* A native token is a header's address in the file's width, followed by zeros. */
#ifndef OBJECT_TOKEN_H
#define OBJECT_TOKEN_H

#include "base/encoder.h"

static inline H5O_token_t
token_from_address(struct encoding encoding, haddr_t addr)
{
    H5O_token_t token = {{0}};
    store_address(token.__data, MIN(encoding.address_nbytes, sizeof token), addr);
    return token;
}

static inline haddr_t
token_address(struct encoding encoding, const H5O_token_t *token)
{
    return load_address(token->__data, encoding.address_nbytes);
}

#endif
