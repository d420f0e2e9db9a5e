/*
 * killed count SETTING             prints how often each rank writes
 * killed NAME SETTING RANK WRITE   writes the file NAME until SIGKILL ends that rank: before the write with half that
 *                                  number or, if the number is odd, within it
 * killed check NAME...             checks that the files hold all that any rank saw flushed
 */
#include <fcntl.h>
#include <signal.h>

#include "crash_writer.h"

static const char *name;
static int fatal_moment = -1;

/* For each number of steps that a rank has seen flushed, there is such a file. */
static const char *
note_name(int nsteps)
{
    static char note[256];
    snprintf(note, sizeof note, "%s flushed %d", name, nsteps);
    return note;
}

static void
note_progress(void)
{
    if (nflushed >= 0)
        close(OK(open(note_name(nflushed), O_WRONLY | O_CREAT, 0600)));
}

static enum fate
before_write(int number)
{
    note_progress();
    if (fatal_moment == 2 * number)
        raise(SIGKILL);
    return fatal_moment == 2 * number + 1 ? FATE_HALF : FATE_WHOLE;
}

static void
after_write(void)
{
    if (fatal_moment == 2 * nwrites - 1)
        raise(SIGKILL);
}

static void
check(void)
{
    int nsteps = NSTEPS;
    while (nsteps >= 0 && access(note_name(nsteps), F_OK) != 0)
        nsteps--;
    nflushed = -1;
    assert_survived(name, nsteps);
}

int
main(int argc, char **argv)
{
    parallel_start(&argc, &argv);
    if (argc > 2 && strcmp(argv[1], "check") == 0) {
        for (int i = 2; i < argc && (name = argv[i]); i++)
            check();
    } else if (argc == 3 || argc == 5) {
        name = argv[1];
        if (argc == 5 && rank == strtol(argv[3], NULL, 10))
            fatal_moment = (int)strtol(argv[4], NULL, 10);
        struct writer writer = writer_for(argv[2]);
        assert_null(write_file(writer, name));
        writer_close(writer);
        int counts[2] = {nwrites, nwrites};
        MPI_Bcast(&counts[1], 1, MPI_INT, 1, MPI_COMM_WORLD);
        printf("%d %d\n", counts[0], counts[1]);
    }
    MPI_Finalize();
    return !name;
}
