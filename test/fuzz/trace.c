/* Reads the input as one process's trace, and gives it to the summary and to an export. */
#include <sys/stat.h>

#include "fuzz/target.h"
#include "h5trace/output.h"

static void
summarize(struct output *out)
{
    AUTO(run) run = {0};
    AUTO(analysis) analysis = {0};
    AUTO(findings) findings = {0};
    if (run_open(&run, "input", 0) < 0 || analysis_init(&analysis, &run) < 0)
        return;
    findings_init(&findings, &analysis, true);
    summary_print(out, &analysis, &findings);
    summary_json(out, &analysis, &findings, SIZE_MAX);
    export_csv(out, &run);
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    mkdir("input", 0777);
    FILE *file = fopen("input/0.h5trace", "w");
    if (!nowhere || !file || fwrite(bytes, 1, nbytes, file) != nbytes || fclose(file) != 0)
        abort();
    tool_start("h5trace", EXIT_FAILURE);
    struct output out = {.file = nowhere};
    summarize(&out);
    text_release(&out.text);
    names_release();
}
