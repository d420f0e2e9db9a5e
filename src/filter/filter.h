/*
 * The filters that are known: the built-in ones, those that a program registered, and those found in plugins. A
 * built-in filter runs on any thread; all others run on the caller's, under the library lock.
 */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include "filter/pipeline.h"

/* Looks among the plugins too, and registers what it finds there. Pushes no error. */
bool filter_is_available(H5Z_filter_t id);
/* The name of a registered filter, or NULL. Loads no plugin. */
const char *filter_name(H5Z_filter_t id);
/* The H5Z_FILTER_CONFIG flags of an available filter; 0 for any other, without an error. */
unsigned filter_config(H5Z_filter_t id);

bool filter_is_registered(H5Z_filter_t id);
/* Copies the class, replacing any filter with its number. */
int filter_register(const H5Z_class2_t *class);
void filter_unregister(H5Z_filter_t id);

int filter_module_init(void);
void filter_module_shutdown(void);

#endif
