/*
 * The fill value, filter pipeline and external file messages. Encoders choose the version from their bounds. A decoder
 * fills a zeroed result, which the caller releases even after a failure.
 */
#ifndef FORMAT_DATASET_MESSAGES_H
#define FORMAT_DATASET_MESSAGES_H

#include "filter/pipeline.h"
#include "format/container.h"
#include "plist/storage_settings.h"

/* A value must be of the dataset's type, in file form. */
int fill_encode(const struct fill *fill, struct encoder *out);
int fill_decode(struct cursor *in, const struct type *type, struct fill *out);
/* The message of releases before 1.6, which has nothing but a value. */
int fill_encode_old(const struct fill *fill, struct encoder *out);
int fill_decode_old(struct cursor *in, const struct type *type, struct fill *out);

int pipeline_encode(const struct pipeline *pipeline, struct encoder *out);
int pipeline_decode(struct cursor *in, struct pipeline *out);

/* The names lie in a local heap, which the encoder makes. Both give its address. */
int external_files_encode(struct container *container, const struct external_files *files, struct encoder *out,
                          haddr_t *heap_addr);
int external_files_decode(struct container *container, struct cursor *in, struct external_files *out,
                          haddr_t *heap_addr);

#endif
