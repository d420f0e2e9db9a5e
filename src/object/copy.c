/*
 * Objects are copied from a queue, so depth costs no stack. A copy's header is made when it is first needed, and filled
 * by the time its turn comes. Nothing links to the whole until all of it is there.
 */
#include "object/copy.h"

#include "object/attribute.h"
#include "object/file.h"
#include "object/info.h"
#include "object/lifetime.h"
#include "object/merge.h"
#include "object/path.h"
#include "object/visit.h"
#include "transfer/transfer.h"

enum stage {
    STAGE_BEGUN,
    STAGE_ANNOTATED, /* it has its comment and attributes */
    STAGE_COMPLETE
};

struct job {
    struct job *next;
    const struct object_kind *kind;
    struct location source;
    haddr_t addr;
    enum stage stage;
    bool has_spare_link; /* the header's initial count of 1 stands for no link yet */
    bool is_referent;
};

struct copy {
    struct file *target;
    unsigned flags;
    struct merge merge;
    struct object_map jobs_by_source;
    struct job *first, *last;
    struct arena arena;
};

static void
copy_release(struct copy *copy)
{
    for (struct job *job = copy->first; job; job = job->next)
        location_release(&job->source);
    merge_release(&copy->merge);
    object_map_release(&copy->jobs_by_source);
    arena_release(&copy->arena);
}

struct file *
copy_target(const struct copy *copy)
{
    return copy->target;
}

bool
copy_expands_references(const struct copy *copy)
{
    return copy->flags & H5O_COPY_EXPAND_REFERENCE_FLAG;
}

/* A version 2 header stays one, since it may have attributes that the older version cannot hold. */
static int
make_header(struct copy *copy, struct job *job)
{
    const struct object_header *header;
    TRY_POINTER(header = object_header_load(file_container(job->source.file), job->source.addr));
    struct encoding *encoding = &file_container(copy->target)->encoding;
    H5F_libver_t oldest = encoding->oldest;
    if (header->version > 1 && encoding->newest >= H5F_LIBVER_V18)
        encoding->oldest = MAX(oldest, H5F_LIBVER_V18);
    int status = job->kind->copy_header(copy, &job->source, copy->target, &job->addr);
    encoding->oldest = oldest;
    return status;
}

static int
begin(struct copy *copy, struct job *job)
{
    TRY_POINTER(job->kind = object_kind_at(job->source.file, job->source.addr));
    bool merges = job->kind == &datatype_kind && copy->flags & H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG;
    if (merges) {
        TRY(merge_find(&copy->merge, &job->source, &job->addr));
        if (job->addr != HADDR_UNDEF) {
            job->stage = STAGE_COMPLETE;
            return 0;
        }
    }
    /* What an open dataset holds in its cache belongs in the copy. */
    struct object *open = map_get(&job->source.file->shared->objects.open, job->source.addr);
    if (open && open->kind->flush)
        TRY(open->kind->flush(open));
    TRY(make_header(copy, job));
    job->has_spare_link = true;
    return merges ? merge_offer(&copy->merge, &job->source, job->addr) : 0;
}

static struct job *
job_for(struct copy *copy, struct file *file, haddr_t addr)
{
    struct location source = {.file = file, .addr = addr};
    struct job *job = object_map_get(&copy->jobs_by_source, &source);
    if (job)
        return job->addr != HADDR_UNDEF ? job : FAIL_NULL(OHDR, CANTCOPY, "an object's header depends on itself");
    TRY_OR_NULL(ARENA_ARRAY(&copy->arena, 1, &job));
    *job = (struct job){.source = {.file = file_retain(file), .addr = addr}, .addr = HADDR_UNDEF};
    *(copy->last ? &copy->last->next : &copy->first) = job;
    copy->last = job;
    return object_map_put(&copy->jobs_by_source, &source, job) < 0 || begin(copy, job) < 0 ? NULL : job;
}

/* Counts a hard link to the copy. */
static int
claim_link(struct copy *copy, struct job *job)
{
    if (!job->has_spare_link)
        return lifetime_adjust(copy->target->shared, job->addr, +1);
    job->has_spare_link = false;
    return 0;
}

int
copy_type(struct copy *copy, struct file *source, const struct stored_type *type, struct stored_type *out)
{
    *out = (struct stored_type){.committed = HADDR_UNDEF};
    if (type->committed != HADDR_UNDEF) {
        const struct job *job;
        TRY_POINTER(job = job_for(copy, source, type->committed));
        out->committed = job->addr;
    }
    out->type = type_in_file(type->type, file_container(copy->target)->encoding);
    return out->type ? 0 : -1;
}

int
copy_referent(struct copy *copy, struct file *source, haddr_t addr, haddr_t *out)
{
    struct job *job;
    TRY_POINTER(job = job_for(copy, source, addr));
    job->is_referent = true;
    *out = job->addr;
    return 0;
}

struct filling {
    struct copy *copy;
    const struct location *source, *target;
};

static int
copy_attribute(void *data, const char *name, const H5A_info_t *info)
{
    const struct filling *filling = data;
    struct file *source_file = filling->source->file;
    AUTO(attribute_value) value;
    TRY(attribute_value_init(&value, filling->source, name));
    AUTO(stored_type) type = {0};
    TRY(copy_type(filling->copy, source_file, &value.type, &type));
    AUTO_FREE void *translated = NULL;
    if (copy_must_translate(type.type)) {
        TRY_POINTER(translated = memory_zeroed(value.space.nelements, type.type->nbytes));
        TRY(copy_elements(filling->copy, source_file, value.type.type, value.elements, type.type, translated,
                          value.space.nelements));
    }
    struct stored_attribute stored = {
        .name = name, .cset = info->cset, .values = translated ? translated : value.elements};
    return attribute_insert(filling->target, &type, &value.space, &stored);
}

static int
copy_annotations(struct filling *filling)
{
    const struct location *source = filling->source;
    const char *stored_comment;
    TRY_POINTER(stored_comment = comment_get(source));
    if (*stored_comment) {
        AUTO_FREE char *comment = string_duplicate(stored_comment);
        TRY_POINTER(comment);
        TRY(comment_set(filling->target, comment));
    }
    if (filling->copy->flags & H5O_COPY_WITHOUT_ATTR_FLAG)
        return 0;
    const struct object_header *header;
    TRY_POINTER(header = object_header_load(file_container(source->file), source->addr));
    bool is_ordered = header->flags & OCPL_TRACK_ATTRIBUTE_ORDER;
    return attribute_store_iterate(file_container(source->file), source->addr,
                                   is_ordered ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME,
                                   is_ordered ? H5_ITER_INC : H5_ITER_NATIVE, NULL, copy_attribute, filling);
}

static int
copy_free_space(const struct location *source, const struct location *target)
{
    struct object_header *header;
    H5O_hdr_info_t info;
    TRY_POINTER(header = object_header_load(file_container(source->file), source->addr));
    TRY(object_header_info(header, &info));
    TRY_POINTER(header = object_header_load(file_container(target->file), target->addr));
    return object_header_reserve(header, info.space.free);
}

/* Does what is left of a job, up to the stage. */
static int
advance(struct copy *copy, struct job *job, enum stage stage)
{
    struct location target = {.file = copy->target, .addr = job->addr};
    enum stage reached = job->stage;
    if (reached >= stage)
        return 0;
    job->stage = stage;
    if (reached < STAGE_ANNOTATED)
        TRY(copy_annotations(&(struct filling){copy, &job->source, &target}));
    if (stage == STAGE_COMPLETE && job->kind->copy_contents)
        TRY(job->kind->copy_contents(copy, &job->source, &target));
    if (stage == STAGE_COMPLETE && copy->flags & H5O_COPY_PRESERVE_NULL_FLAG)
        TRY(copy_free_space(&job->source, &target));
    store_settle(file_container(job->source.file)->store);
    return store_end_change(file_container(copy->target)->store);
}

/* The object that the link stands for in the copy; *out stays empty if it is copied as a link. */
static int
expand(const struct copy *copy, const struct location *group, const struct link *link, struct location *out)
{
    if (link->type == H5L_TYPE_HARD) {
        *out = (struct location){.file = file_retain(group->file), .addr = link->addr};
        return 0;
    }
    if (!(link->type == H5L_TYPE_SOFT && copy->flags & H5O_COPY_EXPAND_SOFT_LINK_FLAG) &&
        !(link->type == H5L_TYPE_EXTERNAL && copy->flags & H5O_COPY_EXPAND_EXT_LINK_FLAG))
        return 0;
    const size_t depth = error_depth();
    int found = path_exists(group, link->name, H5P_DEFAULT);
    /* Links that lead in a circle dangle, and are kept as they are. */
    if (found < 0 && error_depth() > depth && error_stack_current()->records[depth].min_num == H5E_NLINKS_g) {
        error_rewind(depth);
        return 0;
    }
    return found <= 0 ? found : path_find(group, link->name, H5P_DEFAULT, out);
}

static int
copy_link(struct copy *copy, const struct location *source, haddr_t group, struct link link)
{
    AUTO(location) object = {0};
    TRY(expand(copy, source, &link, &object));
    if (object.file) {
        struct job *job;
        TRY_POINTER(job = job_for(copy, object.file, object.addr));
        /* A header grows best before anything is put behind it. Only a group's links must wait for their turn. */
        TRY(advance(copy, job, job->kind == &group_kind ? STAGE_ANNOTATED : STAGE_COMPLETE));
        TRY(claim_link(copy, job));
        link = (struct link){link.name, link.name_length, H5L_TYPE_HARD, link.cset, .addr = job->addr};
    }
    link.has_order = false;
    if (link_store_insert(file_container(copy->target), group, &link) == 0)
        return 0;
    if (object.file && store_is_writable(file_container(copy->target)->store))
        (void)lifetime_adjust(copy->target->shared, link.addr, -1);
    return -1;
}

int
copy_links(struct copy *copy, const struct location *source, const struct location *target)
{
    if (copy->flags & H5O_COPY_SHALLOW_HIERARCHY_FLAG && source != &copy->first->source)
        return 0;
    AUTO(link_list) list = {0};
    TRY(link_list_init(&list, source, H5_INDEX_CRT_ORDER, H5_ITER_INC));
    VECTOR_EACH (link, &list.links) {
        TRY(copy_link(copy, source, target->addr, *link));
        store_settle(file_container(source->file)->store);
    }
    return 0;
}

/* A copy that only references lead to needs a link to stay alive, and gets the name that stock gives it. */
static int
link_referent(struct copy *copy, struct job *job)
{
    struct container *container = file_container(copy->target);
    AUTO_FREE char *name = string_format("~obj_pointed_by_%" PRIuHADDR, job->addr);
    TRY_POINTER(name);
    TRY(link_store_insert(container, container->root,
                          &(struct link){name, strlen(name), H5L_TYPE_HARD, H5T_CSET_ASCII, .addr = job->addr}));
    return claim_link(copy, job);
}

static int
fill_all(struct copy *copy)
{
    for (struct job *job = copy->first; job; job = job->next)
        TRY(advance(copy, job, STAGE_COMPLETE));
    for (struct job *job = copy->first; job; job = job->next)
        if (job->is_referent && job->has_spare_link)
            TRY(link_referent(copy, job));
    return 0;
}

static int
copy_tree(struct copy *copy, const struct location *source, struct site *site)
{
    struct job *top;
    TRY_POINTER(top = job_for(copy, source->file, source->addr));
    TRY(claim_link(copy, top));
    if (fill_all(copy) == 0)
        return site_link(site, (struct link){.type = H5L_TYPE_HARD, .addr = top->addr});
    top->has_spare_link = true;
    return -1;
}

int
copy_object(const struct location *source, const char *source_path, const struct location *target,
            const char *target_path, hid_t ocpypl_id, hid_t lcpl_id)
{
    const struct ocpypl *options;
    AUTO(site) site = {0};
    AUTO(location) original = {0};
    TRY_POINTER(options = ocpypl_from_id(ocpypl_id));
    if (!target_path)
        return FAIL(ARGS, BADVALUE, "no destination name specified");
    TRY(site_find(target, target_path, lcpl_id, H5P_DEFAULT, &site));
    TRY(path_find(source, source_path, H5P_DEFAULT, &original));
    struct file *file = site.group.file;
    /* Every rank must copy the same values, whoever wrote them. */
    if (store_comm(file_container(original.file)->store) == store_comm(file_container(file)->store))
        TRY(transfer_file_flush(file_container(original.file)));
    AUTO(copy) copy = {.target = file, .flags = options->flags, .merge = {.target = file, .options_id = ocpypl_id}};
    int status = copy_tree(&copy, &original, &site);
    for (const struct job *job = copy.first; job && store_is_writable(file_container(file)->store); job = job->next)
        if (job->has_spare_link && lifetime_adjust(file->shared, job->addr, -1) < 0)
            status = -1;
    return lifetime_end_change(file, status);
}
