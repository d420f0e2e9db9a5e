/* Datasets: making, opening and resizing them. Their values are the business of transfer/. */
#ifndef OBJECT_DATASET_H
#define OBJECT_DATASET_H

#include "transfer/storage.h"

/* What all handles of one open dataset share. */
struct dataset {
    struct virtual *virtual; /* NULL unless the layout is virtual */
    struct storage storage;
};

#endif
