#include "transfer/named_files.h"

#include "transfer/transfer_file.h"

static struct comm *
comm_of(const struct transfer_file *file)
{
    return store_comm(file->container->store);
}

static bool
names_file(const struct transfer_request *request, const struct transfer_file *file)
{
    for (size_t i = 0; i < request->count; i++)
        if (request->entries[i].storage && request->entries[i].storage->container == file->container)
            return true;
    return false;
}

/* The files that share a communicator with this one, which is their oldest. Its ranks first agree on which are named.
 */
static int
visit_files_of_comm(const struct transfer_request *request, struct file_visitor visitor,
                    const struct transfer_file *first, int status)
{
    const struct comm *comm = comm_of(first);
    const struct transfer_file *files[64];
    for (const struct transfer_file *file = first; file;) {
        uint64_t named = 0;
        size_t count = 0;
        for (; file && count < COUNT_OF(files); file = file->next) {
            if (comm_of(file) == comm) {
                named |= (uint64_t)names_file(request, file) << count;
                files[count++] = file;
            }
        }
        if (count == 1 && files[0] == first)
            return visitor.visit(visitor.data, first->container, status);
        TRY(comm_vote(comm, status, &named));
        for (size_t i = 0; i < count; i++)
            if (named >> i & 1)
                TRY(visitor.visit(visitor.data, files[i]->container, 0));
    }
    return 0;
}

/* Whether it is the oldest file of a communicator that the request names through any file. */
static bool
leads_named_comm(const struct transfer_request *request, const struct transfer_file *leader)
{
    bool is_named = false, is_reached = false;
    for (const struct transfer_file *file = transfer_files; file && !is_named; file = file->next) {
        is_reached |= file == leader;
        if (comm_of(file) == comm_of(leader) && !is_reached)
            return false;
        is_named = comm_of(file) == comm_of(leader) && names_file(request, file);
    }
    return is_named;
}

/* The oldest file that this rank shares with others, if it shares all such files with the same ranks. */
static const struct transfer_file *
leader_of_only_peers(void)
{
    const struct transfer_file *leader = NULL;
    for (const struct transfer_file *file = transfer_files; file; file = file->next) {
        if (comm_of(file)->size > 1 && leader && comm_of(file) != comm_of(leader))
            return NULL;
        if (comm_of(file)->size > 1 && !leader)
            leader = file;
    }
    return leader;
}

int
named_files_visit(const struct transfer_request *request, struct file_visitor visitor, int status)
{
    bool names_any = false;
    for (size_t i = 0; i < request->count && !names_any; i++)
        names_any = request->entries[i].storage;
    if (!names_any) {
        const struct transfer_file *leader = leader_of_only_peers();
        return leader ? visit_files_of_comm(request, visitor, leader, status) : status;
    }
    for (const struct transfer_file *file = transfer_files; file; file = file->next)
        if (leads_named_comm(request, file))
            status |= visit_files_of_comm(request, visitor, file, status);
    return status;
}
