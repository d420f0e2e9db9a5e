#include "trace/recorder.h"

bool recorder_on;
