/* Marks the names that the libraries export; everything else is hidden. */
#ifndef H5API_ADPT_H
#define H5API_ADPT_H

#define H5_DLL      __attribute__((visibility("default")))
#define H5_DLLVAR   extern H5_DLL
#define H5_HLDLL    H5_DLL
#define H5_HLDLLVAR H5_DLLVAR

/* The headers of HDF5's C++ and Fortran wrappers expect these from here. */
#define H5_DLLCPP
#define H5_DLLCPPVAR extern
#define H5_HLCPPDLL
#define H5_HLCPPDLLVAR extern
#define H5_FCDLL
#define H5_FCDLLVAR extern

#endif
