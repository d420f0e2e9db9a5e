/*
 * A model of random multi-dataset transfers, for the serial and the parallel test.
 *
 * Every rank keeps all values and draws every rank's calls from the same seed, so it knows what the file must hold.
 * Selections are listed element by element here, without the library's help. Where ranks overlap, they write the same.
 */
#ifndef TEST_TRANSFER_MODEL_H
#define TEST_TRANSFER_MODEL_H

#include "stock_reader.h"

enum {
    MODEL_NDATASETS = 7,
    MODEL_MAX_ENTRIES = 9,
    MODEL_UNTOUCHED = 125
};

struct shape {
    int rank;
    hsize_t dims[4];
};

struct model_dataset {
    char name[2];
    hid_t id;
    struct shape shape;
    bool is_chunked, is_filtered;
    double fill, *values;
};

struct model {
    uint64_t seed;
    int rank, nranks;
    struct model_dataset datasets[MODEL_NDATASETS];
};

/* A dataspace, and the row-major numbers of its selected elements in the selection's order. */
struct choice {
    hid_t space;
    size_t count, *elements;
    struct shape block; /* of a regular selection; rank 0 otherwise */
};

static inline size_t
shape_count(const struct shape *shape)
{
    size_t count = 1;
    for (int d = 0; d < shape->rank; d++)
        count *= shape->dims[d];
    return count;
}

static inline void
shape_coordinates(const struct shape *shape, size_t element, hsize_t *at)
{
    for (int d = shape->rank; d-- > 0; element /= shape->dims[d])
        at[d] = element % shape->dims[d];
}

static inline struct choice
choice_start(const struct shape *shape, size_t most)
{
    return (struct choice){.space = OK(H5Screate_simple(shape->rank, shape->dims, NULL)),
                           .elements = calloc(most + 1, sizeof(size_t))};
}

struct slab {
    hsize_t start[4], stride[4], count[4], block[4];
};

static inline void
choose_slab(struct choice *choice, const struct shape *shape, const struct slab *slab, H5S_seloper_t operation,
            bool *mask)
{
    OK(H5Sselect_hyperslab(choice->space, operation, slab->start, slab->stride, slab->count, slab->block));
    choice->count = 0;
    for (size_t element = 0, total = shape_count(shape); element < total; element++) {
        hsize_t at[4];
        bool is_in = true;
        shape_coordinates(shape, element, at);
        for (int d = 0; d < shape->rank && is_in; d++)
            is_in = at[d] >= slab->start[d] && (at[d] - slab->start[d]) / slab->stride[d] < slab->count[d] &&
                    (at[d] - slab->start[d]) % slab->stride[d] < slab->block[d];
        if (mask)
            is_in = mask[element] = operation == H5S_SELECT_XOR ? mask[element] != is_in : mask[element] || is_in;
        if (is_in)
            choice->elements[choice->count++] = element;
    }
}

static inline struct slab
random_slab(uint64_t *seed, const struct shape *shape)
{
    struct slab slab;
    for (int d = 0; d < shape->rank; d++) {
        const hsize_t length = shape->dims[d], kind = random_below(seed, 4);
        slab.start[d] = kind == 0 ? 0 : random_below(seed, length / 2 + 1);
        const hsize_t room = length - slab.start[d];
        slab.block[d] = kind == 0 ? length : 1 + random_below(seed, kind == 1 || room < 4 ? room : 4);
        slab.stride[d] = slab.block[d] + random_below(seed, 5);
        const hsize_t most = (room - slab.block[d]) / slab.stride[d] + 1;
        slab.count[d] = kind == 3 ? most : 1 + random_below(seed, most);
    }
    return slab;
}

static inline void
choose_points(struct choice *choice, const struct shape *shape)
{
    hsize_t *points = calloc(choice->count * (size_t)shape->rank, sizeof *points);
    for (size_t i = 0; i < choice->count; i++)
        shape_coordinates(shape, choice->elements[i], points + i * (size_t)shape->rank);
    OK(H5Sselect_elements(choice->space, H5S_SELECT_SET, choice->count, points));
    free(points);
}

/* Moves the selection and makes up for it with an offset. */
static inline void
hide_behind_offset(const struct choice *choice, uint64_t *seed)
{
    hssize_t away[4], back[4];
    for (int d = 0; d < 4; d++)
        back[d] = away[d] = -(hssize_t)random_below(seed, 3);
    OK(H5Sselect_adjust(choice->space, away));
    OK(H5Soffset_simple(choice->space, back));
}

static inline struct choice
choose_in_file(uint64_t *seed, const struct shape *shape)
{
    const size_t total = shape_count(shape), kind = random_below(seed, 10);
    struct choice choice = choice_start(shape, total);
    if (kind == 0) {
        OK(H5Sselect_none(choice.space));
    } else if (kind <= 2) {
        for (choice.block = *shape; choice.count < total; choice.count++)
            choice.elements[choice.count] = choice.count;
    } else if (kind <= 5) {
        const struct slab slab = random_slab(seed, shape);
        choose_slab(&choice, shape, &slab, H5S_SELECT_SET, NULL);
        for (choice.block.rank = 0; choice.block.rank < shape->rank; choice.block.rank++)
            choice.block.dims[choice.block.rank] = slab.count[choice.block.rank] * slab.block[choice.block.rank];
    } else if (kind <= 7) {
        bool *mask = calloc(total, sizeof *mask);
        for (int i = 0; i < 3; i++) {
            const struct slab slab = random_slab(seed, shape);
            choose_slab(&choice, shape, &slab, (H5S_seloper_t[]){H5S_SELECT_SET, H5S_SELECT_XOR, H5S_SELECT_OR}[i],
                        mask);
        }
        free(mask);
    } else {
        for (const size_t count = 1 + random_below(seed, total); choice.count < count;)
            choice.elements[choice.count++] = random_below(seed, total);
        choose_points(&choice, shape);
    }
    if (kind > 2 && random_below(seed, 4) == 0)
        hide_behind_offset(&choice, seed);
    return choice;
}

/* As many elements as the file side has, in memory of *total elements. */
static inline struct choice
choose_in_memory(uint64_t *seed, const struct choice *file, size_t *total)
{
    const size_t count = file->count, kind = count ? random_below(seed, 6) : 0;
    struct shape shape = {1, {count}};
    struct slab slab = {{2, 1, 1, 1}, {1, 1, 1, 1}, {count, 1, 1, 1}, {1, 1, 1, 1}};
    if (kind == 1 && file->block.rank) {
        shape = file->block;
        for (int d = 0; d < shape.rank; d++) {
            slab.stride[d] = 1 + random_below(seed, 4) / 3;
            slab.count[d] = shape.dims[d];
            shape.dims[d] = shape.dims[d] * slab.stride[d] + 3;
        }
    } else if (kind == 2 || kind == 3) {
        const size_t wanted = 1 + random_below(seed, 7), width = count % wanted ? 1 : wanted;
        shape = (struct shape){2, {count / width + 2, width + kind}};
        slab.count[0] = count / width;
        slab.count[1] = width;
    } else if (kind) {
        shape.dims[0] = count + 5;
    }
    *total = shape_count(&shape);
    struct choice choice = choice_start(&shape, count);
    for (; (kind == 0 || kind == 4) && choice.count < count; choice.count++)
        choice.elements[choice.count] = kind ? count - choice.count : choice.count;
    if (kind == 4)
        choose_points(&choice, &shape);
    else if (kind)
        choose_slab(&choice, &shape, &slab, H5S_SELECT_SET, NULL);
    return choice;
}

static inline void
choice_release(struct choice *choice)
{
    OK(H5Sclose(choice->space));
    free(choice->elements);
}

static inline hid_t
random_creation_list(uint64_t *seed, struct model_dataset *dataset)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    const uint64_t layout = random_below(seed, 7);
    dataset->is_chunked = layout >= 3;
    dataset->is_filtered = layout >= 5;
    hsize_t chunk[4];
    for (int d = 0; d < dataset->shape.rank; d++)
        chunk[d] = dataset->shape.dims[d] / (1 + random_below(seed, 7)) + 1;
    if (dataset->is_chunked)
        OK(H5Pset_chunk(dcpl, dataset->shape.rank, chunk));
    else if (layout == 0 && shape_count(&dataset->shape) < 4000)
        OK(H5Pset_layout(dcpl, H5D_COMPACT));
    if (dataset->is_filtered) {
        OK(H5Pset_shuffle(dcpl));
        OK(layout == 5 ? H5Pset_deflate(dcpl, 1) : H5Pset_fletcher32(dcpl));
    }
    dataset->fill = (double)random_below(seed, 2) * 111;
    if (dataset->fill)
        OK(H5Pset_fill_value(dcpl, H5T_NATIVE_DOUBLE, &dataset->fill));
    if (random_below(seed, 4) == 0)
        OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
    return dcpl;
}

static inline void
model_create(struct model *model, hid_t file)
{
    const hid_t types[] = {H5T_NATIVE_INT, H5T_NATIVE_INT, H5T_NATIVE_DOUBLE,
                           H5T_STD_I16BE,  H5T_STD_U8LE,   H5T_IEEE_F32BE};
    const hsize_t unlimited[] = {H5S_UNLIMITED, H5S_UNLIMITED, H5S_UNLIMITED, H5S_UNLIMITED};
    for (int i = 0; i < MODEL_NDATASETS; i++) {
        struct model_dataset *dataset = &model->datasets[i];
        *dataset =
            (struct model_dataset){.name = {(char)('a' + i)}, .shape.rank = 1 + (int)random_below(&model->seed, 4)};
        /* The first is large enough to span pages, windows and lists. */
        const hsize_t *longest = i == 0 ? (hsize_t[]){120000, 400, 60, 22} : (hsize_t[]){3000, 60, 15, 8};
        for (int d = 0; d < dataset->shape.rank; d++)
            dataset->shape.dims[d] = 1 + random_below(&model->seed, longest[dataset->shape.rank - 1]);
        hid_t dcpl = random_creation_list(&model->seed, dataset);
        hid_t space =
            OK(H5Screate_simple(dataset->shape.rank, dataset->shape.dims, dataset->is_chunked ? unlimited : NULL));
        dataset->id = OK(H5Dcreate2(file, dataset->name, types[random_below(&model->seed, COUNT_OF(types))], space,
                                    H5P_DEFAULT, dcpl, H5P_DEFAULT));
        dataset->values = calloc(shape_count(&dataset->shape), sizeof(double));
        for (size_t element = 0; element < shape_count(&dataset->shape); element++)
            dataset->values[element] = dataset->fill;
        OK(H5Sclose(space) | H5Pclose(dcpl));
    }
}

static inline void
model_resize(struct model *model)
{
    struct model_dataset *dataset = &model->datasets[random_below(&model->seed, MODEL_NDATASETS)];
    if (!dataset->is_chunked)
        return;
    struct shape shape = dataset->shape;
    for (int d = 0; d < shape.rank; d++)
        shape.dims[d] = 1 + shape.dims[d] * (5 + random_below(&model->seed, 10)) / 10;
    double *values = calloc(shape_count(&shape), sizeof *values);
    for (size_t element = 0; element < shape_count(&shape); element++) {
        hsize_t at[4];
        size_t old = 0;
        bool is_kept = true;
        shape_coordinates(&shape, element, at);
        for (int d = 0; d < shape.rank; d++) {
            is_kept &= at[d] < dataset->shape.dims[d];
            old = old * dataset->shape.dims[d] + at[d];
        }
        values[element] = is_kept ? dataset->values[old] : dataset->fill;
    }
    free(dataset->values);
    dataset->values = values;
    dataset->shape = shape;
    OK(H5Dset_extent(dataset->id, shape.dims));
}

struct model_entry {
    struct model_dataset *dataset;
    struct choice file, memory;
    size_t total;
    bool is_double;
    void *buffer;
};

static inline void
entry_set(const struct model_entry *entry, size_t element, double value)
{
    if (entry->is_double)
        ((double *)entry->buffer)[element] = value;
    else
        ((int *)entry->buffer)[element] = (int)value;
}

static inline double
entry_get(const struct model_entry *entry, size_t element)
{
    return entry->is_double ? ((double *)entry->buffer)[element] : ((int *)entry->buffer)[element];
}

static inline void
entry_check(const struct model_entry *entry)
{
    for (size_t i = 0; i < entry->file.count; i++) {
        const double value = entry_get(entry, entry->memory.elements[i]),
                     expected = entry->dataset->values[entry->file.elements[i]];
        if (value != expected)
            fail_msg("element %zu of %s is %g, not %g", entry->file.elements[i], entry->dataset->name, value, expected);
        entry_set(entry, entry->memory.elements[i], MODEL_UNTOUCHED);
    }
    for (size_t element = 0; element < entry->total; element++)
        assert_true(entry_get(entry, element) == MODEL_UNTOUCHED);
}

/* One rank's call. It is only made if that rank is this one, but a write changes the model in any case. */
static inline void
model_call(struct model *model, uint64_t seed, uint64_t salt, bool is_mine, bool is_write, bool skips_filtered,
           hid_t dxpl)
{
    struct model_entry entries[MODEL_MAX_ENTRIES];
    H5D_rw_multi_t records[MODEL_MAX_ENTRIES];
    size_t count = 0;
    for (size_t ntries = random_below(&seed, MODEL_MAX_ENTRIES + 1); ntries; ntries--) {
        struct model_entry *entry = &entries[count];
        entry->dataset = &model->datasets[random_below(&seed, MODEL_NDATASETS)];
        if (skips_filtered && entry->dataset->is_filtered)
            continue;
        entry->file = choose_in_file(&seed, &entry->dataset->shape);
        entry->memory = choose_in_memory(&seed, &entry->file, &entry->total);
        entry->is_double = random_below(&seed, 3) == 0;
        entry->buffer = calloc(entry->total + 1, sizeof(double));
        for (size_t element = 0; element < entry->total; element++)
            entry_set(entry, element, MODEL_UNTOUCHED);
        for (size_t i = 0; i < entry->file.count && is_write; i++) {
            /* Alone, the later of two overlapping entries or points must win. */
            const size_t element = entry->file.elements[i], order = model->nranks == 1 ? 13 * count + 7 * i : 0;
            entry->dataset->values[element] = (double)((salt + element + order) % 101);
            entry_set(entry, entry->memory.elements[i], entry->dataset->values[element]);
        }
        records[count++] = (H5D_rw_multi_t){entry->dataset->id,
                                            entry->file.space,
                                            entry->is_double ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT,
                                            entry->memory.space,
                                            {entry->buffer}};
    }
    if (is_mine)
        OK(is_write ? H5Dwrite_multi(dxpl, count, records) : H5Dread_multi(dxpl, count, records));
    for (size_t i = 0; i < count; i++) {
        if (!is_write)
            entry_check(&entries[i]);
        choice_release(&entries[i].file);
        choice_release(&entries[i].memory);
        free(entries[i].buffer);
    }
}

static inline void
model_transfer(struct model *model, bool is_write, bool skips_filtered, hid_t dxpl)
{
    const uint64_t salt = random_below(&model->seed, 101);
    for (int who = 0; who < model->nranks; who++) {
        const uint64_t seed = random_next(&model->seed);
        if (is_write || who == model->rank)
            model_call(model, seed, salt, who == model->rank, is_write, skips_filtered, dxpl);
    }
}

static inline void
model_open(struct model *model, hid_t file)
{
    for (int i = 0; i < MODEL_NDATASETS; i++)
        model->datasets[i].id = OK(H5Dopen2(file, model->datasets[i].name, H5P_DEFAULT));
}

/* Compares every value, and closes the datasets. */
static inline void
model_close(struct model *model)
{
    for (int i = 0; i < MODEL_NDATASETS; i++) {
        const struct model_dataset *dataset = &model->datasets[i];
        double *values = calloc(shape_count(&dataset->shape), sizeof *values);
        OK(H5Dread(dataset->id, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        for (size_t element = 0; element < shape_count(&dataset->shape); element++)
            if (values[element] != dataset->values[element])
                fail_msg("element %zu of %s is %g, not %g", element, dataset->name, values[element],
                         dataset->values[element]);
        free(values);
        OK(H5Dclose(dataset->id));
    }
}

/* The ranks take turns at asking the independent reader about the closed file. */
static inline void
model_release(struct model *model, const char *file_name, bool asks_stock)
{
    for (int i = 0; i < MODEL_NDATASETS; i++) {
        struct model_dataset *dataset = &model->datasets[i];
        if (asks_stock && i % model->nranks == model->rank)
            assert_stock_reads(file_name, dataset->name, dataset->values, shape_count(&dataset->shape));
        free(dataset->values);
    }
}

/* How many seeds to try: the usual number, or TEST_SEEDS. */
static inline uint64_t
model_nseeds(uint64_t usual)
{
    const char *text = getenv("TEST_SEEDS");
    return text ? strtoull(text, NULL, 10) : usual;
}

#endif
