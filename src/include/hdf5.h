/*
 * The whole C interface of the library: that of HDF5 1.14.6, and the additions of H5LOOMpublic.h. Unless a call's
 * comment says otherwise:
 *
 * - A negative result means failure, and the thread's error stack says why. An htri_t is otherwise 0 for no and
 *   positive for yes.
 * - A returned ID is the caller's to close. H5P_DEFAULT may stand for any property list.
 * - A call that copies text into (buffer, size) and returns an ssize_t gives the text's whole length without the final
 *   zero, so a NULL buffer asks how much room it needs.
 * - A path is relative to the ID before it, unless it starts with a slash. A _by_idx call takes the nth link or
 *   attribute of the given index and order.
 * - An iteration goes on while its callback returns 0, and returns the first other value. An index argument says where
 *   to start, and is left at the place to go on from.
 * - An _async call is its plain twin with an event set; in HDF5 files it has finished when it returns.
 * - In a file that is open through MPI-IO, a call marked "collective" is made by all ranks, in the same order and with
 *   the same arguments. So are its older forms, and whatever else opens or closes the file. The rest are independent.
 * - Any thread may make any call.
 */
#ifndef HDF5_H
#define HDF5_H

#include "H5ACpublic.h"
#include "H5Apublic.h"
#include "H5Dpublic.h"
#include "H5ESpublic.h"
#include "H5Epublic.h"
#include "H5FDpublic.h"
#include "H5Fpublic.h"
#include "H5Gpublic.h"
#include "H5Ipublic.h"
#include "H5Lpublic.h"
#include "H5MMpublic.h"
#include "H5Mpublic.h"
#include "H5Opublic.h"
#include "H5PLpublic.h"
#include "H5Ppublic.h"
#include "H5Rpublic.h"
#include "H5Spublic.h"
#include "H5Tpublic.h"
#include "H5VLpublic.h"
#include "H5Zpublic.h"
#include "H5public.h"

/* For authors of drivers, connectors, filters and link classes. */
#include "H5ESdevelop.h"
#include "H5FDdevelop.h"
#include "H5Idevelop.h"
#include "H5Ldevelop.h"
#include "H5TSdevelop.h"
#include "H5Tdevelop.h"
#include "H5VLconnector.h"
#include "H5VLconnector_passthru.h"
#include "H5Zdevelop.h"

/* Drivers and connectors. */
#include "H5FDcore.h"
#include "H5FDdirect.h"
#include "H5FDfamily.h"
#include "H5FDhdfs.h"
#include "H5FDioc.h"
#include "H5FDlog.h"
#include "H5FDmirror.h"
#include "H5FDmpi.h"
#include "H5FDmpio.h"
#include "H5FDmulti.h"
#include "H5FDonion.h"
#include "H5FDros3.h"
#include "H5FDsec2.h"
#include "H5FDsplitter.h"
#include "H5FDstdio.h"
#include "H5FDsubfiling.h"
#include "H5VLnative.h"
#include "H5VLpassthru.h"

/* What h5loom adds. */
#include "H5LOOMpublic.h"

#endif
