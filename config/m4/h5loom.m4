# H5LOOM_PROGRAM(COMMAND, PACKAGE): fails unless the command's first word can be run.
AC_DEFUN([H5LOOM_PROGRAM], [
set -- $1
AS_IF([command -v "$[1]" >/dev/null], [], [AC_MSG_ERROR([$[1] is missing. Install $2.])])
])

# H5LOOM_MPI: sets found_mpi, summary_mpi, the conditional PARALLEL, and MPIEXEC.
AC_DEFUN([H5LOOM_MPI], [
found_mpi=no
AS_IF([test "$enable_parallel" != no], [
    AC_MSG_CHECKING([whether $CC builds MPI programs])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]], [[MPI_File file; MPI_File_close(&file);]])], [found_mpi=yes])
    AC_MSG_RESULT([$found_mpi])
])
AS_CASE([$enable_parallel:$found_mpi],
    [yes:no], [AC_MSG_ERROR([$CC cannot build MPI programs. Install libopenmpi-dev or libmpich-dev, or set CC to your mpicc.])],
    [auto:no], [summary_mpi="no (install libopenmpi-dev or libmpich-dev, or set CC to your mpicc, to use it)"],
    [summary_mpi=$found_mpi])
AS_IF([test "$found_mpi" = yes && test -z "$MPIEXEC"], [
    dnl The launcher that belongs to the compiler: mpicc.mpich goes with mpiexec.mpich.
    MPIEXEC=`echo "$CC" | sed -n 's|^\(.* \)\{0,1\}\(@<:@^ @:>@*\)mpicc\(@<:@^ /@:>@*\).*|\2mpiexec\3|p'`
    : "${MPIEXEC:=mpiexec}"
])
AC_SUBST([found_mpi])
AM_CONDITIONAL([PARALLEL], [test "$found_mpi" = yes])
])

# H5LOOM_FIND(HEADER, LIBRARY, FUNCTION, RESULT-VARIABLE): adds the library to CORE_LIBS if it is there.
AC_DEFUN([H5LOOM_FIND], [
$4=no
AC_CHECK_HEADER([$1], [AC_CHECK_LIB([$2], [$3], [$4=yes CORE_LIBS="$CORE_LIBS -l$2"])])
])

# H5LOOM_REQUIRE(HEADER, LIBRARY, FUNCTION, PACKAGE)
AC_DEFUN([H5LOOM_REQUIRE], [
H5LOOM_FIND([$1], [$2], [$3], [found_required])
AS_IF([test "$found_required" = no], [AC_MSG_ERROR([$1 or lib$2 is missing. Install $4.])])
])

# H5LOOM_OPTIONAL(NAME, HEADER, LIBRARY, FUNCTION, PACKAGE): sets found_NAME and summary_NAME.
AC_DEFUN([H5LOOM_OPTIONAL], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [do not use $1 even if it is found])], [], [with_$1=auto])
found_$1=no
AS_IF([test "$with_$1" != no], [H5LOOM_FIND([$2], [$3], [$4], [found_$1])])
AS_CASE([$with_$1:$found_$1],
    [yes:no], [AC_MSG_ERROR([$2 or lib$3 is missing. Install $5.])],
    [auto:no], [summary_$1="no (install $5 to use it)"],
    [summary_$1=$found_$1])
AC_SUBST([found_$1])
])

# H5LOOM_PUBLISH(SUBSTITUTION, MACRO, YES-OR-NO): a line of H5pubconf.h.
AC_DEFUN([H5LOOM_PUBLISH], [
AS_IF([test "$3" = yes], [$1='@%:@define $2 1'], [$1='/* $2 is not defined. */'])
AC_SUBST([$1])
AM_SUBST_NOTMAKE([$1])
])
