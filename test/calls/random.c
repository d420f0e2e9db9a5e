/*
 * Calls each public function many times, in a process of its own, with arguments of which most suit the parameter's
 * name and some are invalid, closed, of another kind or NULL. Fails if one crashes or hangs, and names its arguments.
 * An argument, if given, limits the run to the functions whose names contain it.
 */
#include "calls/random.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum {
    NTRIALS = 100,
    MAX_PARAMETERS = 16,
    MEMORY_NWORDS = 2048,
    NOTE_NBYTES = 4096,
    SECONDS_ALLOWED = 30
};

static uint64_t seed;
static char *note; /* the arguments of the current call, shared with the parent */
static size_t nbuffers_used;

static struct fixture {
    const char *name;
    const char *hints; /* parts of the names of the parameters that it suits, each after a space */
    hid_t id;
} fixtures[64];
static size_t nfixtures;

static bool
is_bad_turn(void)
{
    return random_below(&seed, 6) == 0;
}

static void
take_note(const char *parameter, const char *value)
{
    size_t length = strlen(note);
    snprintf(note + length, NOTE_NBYTES - length, " %s=%s", parameter, value);
}

/* A parameter called just "id" takes what the function's interface, such as "H5S", is about. */
static bool
suits(const struct fixture *fixture, const char *function, const char *parameter)
{
    for (const char *hint = strchr(fixture->hints, ' '); hint; hint = strchr(hint + 1, ' ')) {
        char word[16] = "";
        memcpy(word, hint + 1, strcspn(hint + 1, " "));
        if (word[0] == 'H' ? !strcmp(parameter, "id") && !strncmp(function, word, strlen(word))
                           : strstr(parameter, word) != NULL)
            return true;
    }
    return false;
}

hid_t
some_id(const char *function, const char *parameter)
{
    const struct fixture *chosen = &fixtures[random_below(&seed, nfixtures)];
    for (size_t i = is_bad_turn() ? nfixtures : 0, nsuitable = 0; i < nfixtures; i++)
        if (suits(&fixtures[i], function, parameter) && random_below(&seed, ++nsuitable) == 0)
            chosen = &fixtures[i];
    take_note(parameter, chosen->name);
    return chosen->id;
}

void *
some_memory(const char *parameter, hsize_t word)
{
    static hsize_t buffers[MAX_PARAMETERS][MEMORY_NWORDS];
    hsize_t *buffer = is_bad_turn() ? NULL : buffers[nbuffers_used++];
    if (buffer)
        memset(buffer, 0, sizeof buffers[0]);
    for (size_t i = 0; buffer && word && i < 128; i++)
        buffer[i] = word;
    take_note(parameter, buffer ? "memory" : "NULL");
    return buffer;
}

void *
some_ids(const char *function, const char *parameter)
{
    return some_memory(parameter, (hsize_t)some_id(function, parameter));
}

const char *
some_text(const char *parameter)
{
    static const char *const texts[] = {".", "dataset", "group", "attribute", "new", "type", "", NULL};
    const char *text = texts[random_below(&seed, COUNT_OF(texts))];
    take_note(parameter, text ? text : "NULL");
    return text;
}

static intptr_t
return_zero(void)
{
    return 0;
}

any_callback *
some_callback(const char *parameter)
{
    bool is_null = is_bad_turn();
    take_note(parameter, is_null ? "NULL" : "function");
    return is_null ? NULL : (any_callback *)return_zero;
}

int
some_number(const char *parameter, bool may_be_wild)
{
    static const char *const numbers[] = {"0", "0", "1", "1", "2", "3", "-1", "99"};
    const char *number = numbers[random_below(&seed, may_be_wild ? 8 : 6)];
    take_note(parameter, number);
    return (int)strtol(number, NULL, 10);
}

static hid_t
add(const char *name, const char *hints, hid_t id)
{
    fixtures[nfixtures++] = (struct fixture){name, hints, id};
    return id;
}

/* With so many references that it outlives the calls that close it. */
static hid_t
keep(const char *name, const char *hints, hid_t id)
{
    for (int i = 0; i < NTRIALS; i++)
        OK(H5Iinc_ref(id));
    return add(name, hints, id);
}

static void
keep_list(const char *name, const char *hints, hid_t class)
{
    keep(name, hints, OK(H5Pcreate(class)));
}

static void
add_closed(const char *name, hid_t id)
{
    OK(H5Idec_ref(add(name, "", OK(id))));
}

static void
make_fixtures(void)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fapl_core(fapl, 4096, false));
    keep("fapl", " fapl plist H5P", fapl);
    hid_t file =
        keep("file", " loc file_id obj fid H5F", OK(H5Fcreate("fixtures.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl)));
    hid_t space = keep("space", " space H5S", OK(H5Screate_simple(1, (hsize_t[]){4}, (hsize_t[]){H5S_UNLIMITED})));
    hid_t dcpl = keep("dcpl", " dcpl plist H5P", OK(H5Pcreate(H5P_DATASET_CREATE)));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){2}));
    keep("group", " loc group obj", OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
    hid_t dataset = keep("dataset", " dset dataset did dsid obj",
                         OK(H5Dcreate2(file, "dataset", H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT)));
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[]){1, 2, 3, 4}));
    hid_t scalar = keep("scalar", " space", OK(H5Screate(H5S_SCALAR)));
    keep("attribute", " attr", OK(H5Acreate2(file, "attribute", H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT)));
    hid_t slab = keep("hyperslab", " space", OK(H5Scopy(space))), points = keep("points", " space", OK(H5Scopy(space)));
    OK(H5Sselect_hyperslab(slab, H5S_SELECT_SET, (hsize_t[]){0}, (hsize_t[]){2}, (hsize_t[]){2}, NULL));
    OK(H5Sselect_elements(points, H5S_SELECT_SET, 2, (hsize_t[]){3, 1}));
    keep("iterator", " iter", OK(H5Ssel_iter_create(slab, 4, 0)));
    keep("integer", " type dtype base src_id dst_id H5T", OK(H5Tcopy(H5T_NATIVE_INT)));
    keep("float", " type src_id dst_id", OK(H5Tcopy(H5T_NATIVE_FLOAT)));
    keep("string", " type", OK(H5Tcopy(H5T_C_S1)));
    keep("sequence", " type", OK(H5Tvlen_create(H5T_NATIVE_INT)));
    keep("array", " type", OK(H5Tarray_create2(H5T_NATIVE_INT, 1, (hsize_t[]){2})));
    OK(H5Tinsert(keep("compound", " type parent", OK(H5Tcreate(H5T_COMPOUND, 16))), "type", 0, H5T_NATIVE_INT));
    OK(H5Tenum_insert(keep("enumeration", " type", OK(H5Tenum_create(H5T_NATIVE_INT))), "type", &(int){0}));
    OK(H5Tcommit2(file, "type", keep("committed", " type obj", OK(H5Tcopy(H5T_NATIVE_INT))), H5P_DEFAULT, H5P_DEFAULT,
                  H5P_DEFAULT));
    keep_list("fcpl", " fcpl plist", H5P_FILE_CREATE);
    keep_list("dapl", " dapl lapl plist", H5P_DATASET_ACCESS);
    keep_list("dxpl", " dxpl plist", H5P_DATASET_XFER);
    keep_list("lcpl", " lcpl plist", H5P_LINK_CREATE);
    keep_list("ocpypl", " ocpypl plist", H5P_OBJECT_COPY);
    keep("class", " cls_id pclass parent", OK(H5Pcreate_class(H5P_ROOT, "class", NULL, NULL, NULL, NULL, NULL, NULL)));
    hid_t errors = keep("error class", " cls class_id", OK(H5Eregister_class("errors", "test", "1")));
    keep("message", " maj min msg", OK(H5Ecreate_msg(errors, H5E_MAJOR, "message")));
    keep("stack", " stack", OK(H5Ecreate_stack()));
    keep("event set", " es_id", OK(H5EScreate()));
    keep("connector", " connector vol_id", H5VL_NATIVE);
    add("driver", " driver", H5FD_SEC2);
    add("0", " pl_id space es_id stack", 0);
    add("-1", "", -1);
    add("1", "", 1);
    add("largest", "", INT64_MAX);
    add("smallest", "", INT64_MIN);
    add_closed("closed space", H5Scopy(space));
    add_closed("closed type", H5Tcopy(H5T_NATIVE_INT));
    add_closed("closed list", H5Pcopy(fapl));
    add_closed("closed group", H5Gopen2(file, "group", H5P_DEFAULT));
    add_closed("closed dataset", H5Dopen2(file, "dataset", H5P_DEFAULT));
    add_closed("closed file", H5Freopen(file));
}

static int
exercise(const struct function *function)
{
    alarm(SECONDS_ALLOWED);
    if (!freopen("/dev/null", "w", stdout) || !freopen("errors.txt", "a", stderr))
        return 1;
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    for (const char *letter = function->name; *letter; letter++)
        seed = seed * 31 + (uint8_t)*letter;
    for (int trial = 0; trial < NTRIALS; trial++) {
        *note = '\0';
        nbuffers_used = 0;
        function->call();
    }
    snprintf(note, NOTE_NBYTES, " (in H5close afterwards)");
    H5close();
    return 0;
}

int
main(int argc, char **argv)
{
    note = mmap(NULL, NOTE_NBYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (note == MAP_FAILED)
        return 1;
    make_fixtures();
    size_t nfunctions = 0, nfailed = 0;
    for (const struct function *function = functions; function->name; function++) {
        if (argc > 1 && !strstr(function->name, argv[1]))
            continue;
        fflush(stdout);
        pid_t child = fork();
        if (child == 0)
            _exit(exercise(function));
        int status = -1;
        waitpid(child, &status, 0);
        nfunctions++;
        if (status != 0) {
            printf("%s ended with status %d:%s\n", function->name, status, note);
            nfailed++;
        }
    }
    printf("%zu functions called, %zu did not survive\n", nfunctions, nfailed);
    return nfailed || !nfunctions;
}
