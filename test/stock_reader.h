/* Asks an independent h5dump, named by STOCK_H5DUMP, what a closed file holds. */
#ifndef TEST_STOCK_READER_H
#define TEST_STOCK_READER_H

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

/* Its values as text, without indexes; NULL if no reader has been named. The caller closes the stream. */
static inline FILE *
stock_dump(const char *file, const char *dataset)
{
    char *reader = getenv("STOCK_H5DUMP"), path[1024];
    if (!reader)
        return NULL;
    snprintf(path, sizeof path, "%s.%d.txt", file, (int)getpid());
    char *arguments[] = {reader,          "-O", "-y", "-w",         "0", "-m", "%.17g", "-d",
                         (char *)dataset, "-o", path, (char *)file, NULL};
    /* An empty environment keeps our libraries and the MPI job away from it. */
    char *environment[] = {"UCX_MEM_EVENTS=no", NULL};
    pid_t child;
    int status = -1;
    assert_int_equal(posix_spawn(&child, reader, NULL, NULL, arguments, environment), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    FILE *text = fopen(path, "r");
    assert_non_null(text);
    unlink(path);
    return text;
}

static inline void
assert_stock_reads(const char *file, const char *dataset, const double *expected, size_t count)
{
    FILE *text = stock_dump(file, dataset);
    if (!text)
        return;
    size_t nread = 0;
    for (char word[64]; fscanf(text, " %63[^, \n]%*[, \n]", word) == 1; nread++)
        if (nread >= count || strtod(word, NULL) != expected[nread])
            fail_msg("stock reads %s at element %zu of %s", word, nread, dataset);
    assert_int_equal(nread, count);
    fclose(text);
}

#endif
