#include "h5repack/staging.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/tree.h"

static const struct staging *volatile in_progress;

static void
abandon(int signal_number)
{
    if (in_progress) {
        unlink(in_progress->path);
        rmdir(in_progress->directory);
    }
    raise(signal_number);
}

int
staging_begin(struct staging *staging, const char *final_path)
{
    struct stat status;
    if (stat(final_path, &status) == 0 && (!S_ISREG(status.st_mode) || access(final_path, W_OK) != 0))
        return tool_error("cannot replace %s: %s", final_path,
                          S_ISREG(status.st_mode) ? strerror(errno) : "not a regular file");
    AUTO_FREE char *resolved = realpath(final_path, NULL);
    AUTO_FREE char *for_home = tool_copy(resolved ? resolved : final_path), *for_name = tool_copy(for_home);
    staging->home = tool_copy(dirname(for_home));
    char *directory = path_join(staging->home, ".h5repack-XXXXXX");
    if (!mkdtemp(directory)) {
        free(directory);
        return tool_error("cannot create %s: %s", final_path, strerror(errno));
    }
    staging->directory = directory;
    staging->path = path_join(directory, basename(for_name));
    in_progress = staging;
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = abandon, .sa_flags = (int)SA_RESETHAND}, NULL);
    }
    return 0;
}

/* A file that is replaced passes its permissions on. */
static int
move_home(const char *from, const char *to)
{
    struct stat old;
    if ((stat(to, &old) == 0 && chmod(from, old.st_mode & 0777) != 0) || rename(from, to) != 0)
        return tool_error("cannot replace %s: %s", to, strerror(errno));
    return 0;
}

static int
empty_directory(const struct staging *staging, bool moves)
{
    struct dirent **entries;
    int count = scandir(staging->directory, &entries, NULL, alphasort), status = 0;
    if (count < 0)
        return moves ? tool_error("cannot list %s: %s", staging->directory, strerror(errno)) : -1;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        AUTO_FREE char *from = path_join(staging->directory, name), *to = path_join(staging->home, name);
        if (status == 0 && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            status = moves ? move_home(from, to) : unlink(from);
        free(entries[i]);
    }
    free(entries);
    return status;
}

int
staging_commit(struct staging *staging)
{
    return empty_directory(staging, true);
}

void
staging_release(struct staging *staging)
{
    if (staging->directory && empty_directory(staging, false) == 0)
        rmdir(staging->directory);
    in_progress = NULL;
    free(staging->home);
    free(staging->directory);
    free(staging->path);
}
