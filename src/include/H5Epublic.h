/*
 * Error stacks: reading them, printing them and adding a program's own errors. H5E_DEFAULT is the calling thread's
 * stack, which most calls clear on entry. The outermost record has stock's codes for common causes; texts and depth are
 * h5loom's own.
 */
#ifndef H5Epublic_H
#define H5Epublic_H

#include "H5Epubgen.h"
#include "H5Ipublic.h"
#include "H5public.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define H5E_DEFAULT 0
#define H5E_ERR_CLS (H5OPEN H5E_ERR_CLS_g)
#define H5Epush_sim(function, class_id, major, minor, text) \
    H5Epush2(H5E_DEFAULT, __FILE__, function, __LINE__, class_id, major, minor, text)

#define H5Epush_ret(function, class_id, major, minor, text, result) \
    do {                                                            \
        H5Epush_sim(function, class_id, major, minor, text);        \
        return (result);                                            \
    } while (0)
#define H5Epush_goto(function, class_id, major, minor, text, label) \
    do {                                                            \
        H5Epush_sim(function, class_id, major, minor, text);        \
        goto label;                                                 \
    } while (0)

typedef enum H5E_type_t {
    H5E_MAJOR,
    H5E_MINOR,
} H5E_type_t;

typedef struct H5E_error2_t {
    hid_t cls_id;
    hid_t maj_num;
    hid_t min_num;
    unsigned line;
    const char *func_name;
    const char *file_name;
    const char *desc;
} H5E_error2_t;

typedef enum H5E_direction_t {
    H5E_WALK_UPWARD = 0,
    H5E_WALK_DOWNWARD = 1,
} H5E_direction_t;

typedef herr_t (*H5E_walk2_t)(unsigned n, const H5E_error2_t *err_desc, void *client_data);
typedef herr_t (*H5E_auto2_t)(hid_t estack, void *client_data);

H5_DLLVAR hid_t H5E_ERR_CLS_g;

/* Prints a stack; a NULL stream is standard error. */
H5_DLL herr_t H5Eprint2(hid_t err_stack, FILE *stream);

/* Calls func for each record. H5E_WALK_UPWARD starts at the innermost, which names the cause. */
H5_DLL herr_t H5Ewalk2(hid_t err_stack, H5E_direction_t direction, H5E_walk2_t func, void *client_data);

/* How many records a stack has. */
H5_DLL ssize_t H5Eget_num(hid_t error_stack_id);

/* Remove all records, or the count outermost. */
H5_DLL herr_t H5Eclear2(hid_t err_stack);
H5_DLL herr_t H5Epop(hid_t err_stack, size_t count);

/* What is called when a call fails; by default it prints the stack, and NULL is silent. */
H5_DLL herr_t H5Eset_auto2(hid_t estack_id, H5E_auto2_t func, void *client_data);
H5_DLL herr_t H5Eget_auto2(hid_t estack_id, H5E_auto2_t *func, void **client_data);

/* Whether that function has the form of H5E_auto2_t. */
H5_DLL herr_t H5Eauto_is_v2(hid_t err_stack, unsigned *is_stack);

/* Adds a record, with msg as a printf format. */
H5_DLL herr_t H5Epush2(hid_t err_stack, const char *file, const char *func, unsigned line, hid_t cls_id, hid_t maj_id,
                       hid_t min_id, const char *msg, ...);

/* Move the thread's records to a new stack, and back; the second call closes the ID. */
H5_DLL hid_t H5Eget_current_stack(void);
H5_DLL herr_t H5Eset_current_stack(hid_t err_stack_id);

/* An empty stack of the program's own, and its end. */
H5_DLL hid_t H5Ecreate_stack(void);
H5_DLL herr_t H5Eclose_stack(hid_t stack_id);

/* Copies the records of one stack onto another. */
H5_DLL herr_t H5Eappend_stack(hid_t dst_stack_id, hid_t src_stack_id, hbool_t close_source_stack);

/* A paused stack takes no records. Pauses nest. */
H5_DLL herr_t H5Epause_stack(hid_t stack_id);
H5_DLL herr_t H5Eresume_stack(hid_t stack_id);
H5_DLL herr_t H5Eis_paused(hid_t stack_id, hbool_t *is_paused);

/* A class names the library that errors come from. Its messages end with it. */
H5_DLL hid_t H5Eregister_class(const char *cls_name, const char *lib_name, const char *version);
H5_DLL herr_t H5Eunregister_class(hid_t class_id);
H5_DLL ssize_t H5Eget_class_name(hid_t class_id, char *name, size_t size);

/* A major or minor code of a class, and its text. */
H5_DLL hid_t H5Ecreate_msg(hid_t cls, H5E_type_t msg_type, const char *msg);
H5_DLL herr_t H5Eclose_msg(hid_t err_id);
H5_DLL ssize_t H5Eget_msg(hid_t msg_id, H5E_type_t *type, char *msg, size_t size);

/* Older forms, which H5_NO_DEPRECATED_SYMBOLS hides. */
#ifndef H5_NO_DEPRECATED_SYMBOLS
typedef hid_t H5E_major_t;
typedef hid_t H5E_minor_t;

typedef struct H5E_error1_t {
    H5E_major_t maj_num;
    H5E_minor_t min_num;
    const char *func_name;
    const char *file_name;
    unsigned line;
    const char *desc;
} H5E_error1_t;

typedef herr_t (*H5E_walk1_t)(int n, H5E_error1_t *err_desc, void *client_data);
typedef herr_t (*H5E_auto1_t)(void *client_data);

/* As their successors, on the thread's own stack. */
H5_DLL herr_t H5Eprint1(FILE *stream);
H5_DLL herr_t H5Ewalk1(H5E_direction_t direction, H5E_walk1_t func, void *client_data);
H5_DLL herr_t H5Eclear1(void);
H5_DLL herr_t H5Eset_auto1(H5E_auto1_t func, void *client_data);
H5_DLL herr_t H5Eget_auto1(H5E_auto1_t *func, void **client_data);
H5_DLL herr_t H5Epush1(const char *file, const char *func, unsigned line, H5E_major_t maj, H5E_minor_t min,
                       const char *str);

/* The text of a code. The caller frees it with H5free_memory. */
H5_DLL char *H5Eget_major(H5E_major_t maj);
H5_DLL char *H5Eget_minor(H5E_minor_t min);
#endif

/* Between these two, failures are not printed. The reporter in force, of either version, comes back afterwards. */
#ifdef H5_NO_DEPRECATED_SYMBOLS
#define H5E_BEGIN_TRY                                                    \
    {                                                                    \
        H5E_auto2_t h5loom_reporter = NULL;                              \
        void *h5loom_data = NULL;                                        \
        (void)H5Eget_auto2(H5E_DEFAULT, &h5loom_reporter, &h5loom_data); \
        (void)H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
#define H5E_END_TRY                                                \
    (void)H5Eset_auto2(H5E_DEFAULT, h5loom_reporter, h5loom_data); \
    }
#else
#define H5E_BEGIN_TRY                                                                    \
    {                                                                                    \
        H5E_auto1_t h5loom_old_reporter = NULL;                                          \
        H5E_auto2_t h5loom_reporter = NULL;                                              \
        void *h5loom_data = NULL;                                                        \
        unsigned h5loom_is_new = 1;                                                      \
        (void)H5Eauto_is_v2(H5E_DEFAULT, &h5loom_is_new);                                \
        (void)(h5loom_is_new ? H5Eget_auto2(H5E_DEFAULT, &h5loom_reporter, &h5loom_data) \
                             : H5Eget_auto1(&h5loom_old_reporter, &h5loom_data));        \
        (void)(h5loom_is_new ? H5Eset_auto2(H5E_DEFAULT, NULL, NULL) : H5Eset_auto1(NULL, NULL));
#define H5E_END_TRY                                                                \
    (void)(h5loom_is_new ? H5Eset_auto2(H5E_DEFAULT, h5loom_reporter, h5loom_data) \
                         : H5Eset_auto1(h5loom_old_reporter, h5loom_data));        \
    }
#endif

#ifdef __cplusplus
}
#endif

#endif
