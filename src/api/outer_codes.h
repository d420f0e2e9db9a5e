/*
 * Stock's calls report one cause, such as a wrong ID, with codes that differ from call to call. Programs branch on
 * those codes, so a table supplies them, and the checks themselves can be shared.
 */
#ifndef API_OUTER_CODES_H
#define API_OUTER_CODES_H

#include "base/call.h"

/* For a call that has failed: pushes a record with stock's codes, unless the outermost has them already. */
void outer_codes_push(const struct call *call);

#endif
