#include "trace/call_trace.h"

bool call_trace_on;
