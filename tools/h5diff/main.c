/* h5diff: the comparison in one process. */
#include "h5diff/diff.h"

int
main(int argc, char **argv)
{
    tool_start("h5diff", EXIT_ERROR);
    return diff_main(&(struct team){.size = 1}, argc, argv);
}
