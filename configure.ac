AC_PREREQ([2.69])
AC_INIT([h5loom], [1.0.0])
AC_CONFIG_SRCDIR([src/include/hdf5.h])
AC_CONFIG_AUX_DIR([config/aux])
AC_CONFIG_MACRO_DIR([config/m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar no-define])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([parallel],
    [AS_HELP_STRING([--enable-parallel], [build with MPI @<:@default: if mpicc is found@:>@])],
    [], [enable_parallel=auto])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AC_ARG_WITH([default-plugindir],
    [AS_HELP_STRING([--with-default-plugindir=DIR], [where plugins are looked for without HDF5_PLUGIN_PATH])],
    [], [with_default_plugindir=/usr/local/hdf5/lib/plugin])
AC_SUBST([PLUGIN_DIRECTORY], [$with_default_plugindir])
AC_ARG_VAR([MPIEXEC], [the launcher with which tests start MPI programs])

H5LOOM_PROGRAM([${MAKE:-make}], [make])
AS_IF([test -z "$CC" && test "$enable_parallel" != no], [AC_CHECK_PROGS([CC], [mpicc])])
AC_CHECK_TOOLS([CC], [gcc cc clang])
H5LOOM_PROGRAM([${CC:-cc}], [gcc and libc6-dev, or set CC to your compiler])
AC_PROG_CC
AC_SYS_LARGEFILE
AC_PROG_LN_S
AM_PROG_AR
LT_INIT([disable-static pic-only])
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
H5LOOM_PROGRAM([$OBJCOPY], [binutils])

H5LOOM_MPI
H5LOOM_REQUIRE([zlib.h], [z], [deflate], [zlib1g-dev])
H5LOOM_OPTIONAL([libdeflate], [libdeflate.h], [deflate], [libdeflate_alloc_compressor], [libdeflate-dev])
H5LOOM_OPTIONAL([libaec], [szlib.h], [sz], [SZ_BufftoBuffCompress], [libaec-dev])
dnl The S3 driver loads libcurl when it is first used.
linked_libraries=$CORE_LIBS
H5LOOM_OPTIONAL([libcurl], [curl/curl.h], [curl], [curl_easy_option_by_name], [libcurl4-openssl-dev])
CORE_LIBS=$linked_libraries
AC_CHECK_HEADER([cmocka.h], [summary_cmocka=yes], [summary_cmocka="no (install libcmocka-dev to run the tests)"],
    [#include <setjmp.h>
     #include <stdarg.h>
     #include <stddef.h>])
AC_CHECK_TYPE([_Float16], [found_float16=yes], [found_float16=no])
AC_SUBST([CORE_LIBS], ["$CORE_LIBS -lm -ldl -lpthread"])

AS_IF([test "$found_libdeflate" = yes], [AC_SUBST([CORE_CPPFLAGS], [-DHAVE_LIBDEFLATE])])
H5LOOM_PUBLISH([DEFINE_PARALLEL], [H5_HAVE_PARALLEL], [$found_mpi])
H5LOOM_PUBLISH([DEFINE_SZIP], [H5_HAVE_FILTER_SZIP], [$found_libaec])
H5LOOM_PUBLISH([DEFINE_ROS3], [H5_HAVE_ROS3_VFD], [$found_libcurl])
H5LOOM_PUBLISH([DEFINE_FLOAT16], [H5_HAVE__FLOAT16], [$found_float16])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([
    Makefile
    src/include/H5pubconf.h
    config/hdf5.pc
    config/hdf5_hl.pc
    config/libhdf5.settings
    config/hdf5-config.cmake
])
AC_CONFIG_FILES([bin/h5cc], [chmod +x bin/h5cc])
AC_OUTPUT

cat <<SUMMARY

h5loom $PACKAGE_VERSION, with the interface of HDF5 1.14.6
  prefix      $prefix
  compiler    $CC $CFLAGS
  MPI         $summary_mpi
  zlib        yes
  libdeflate  $summary_libdeflate
  libaec      $summary_libaec
  libcurl     $summary_libcurl
  cmocka      $summary_cmocka
SUMMARY
