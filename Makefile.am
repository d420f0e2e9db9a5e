# The lists of files and programs are in sources.am, which autogen.sh writes.
ACLOCAL_AMFLAGS = -I config/m4

public_cppflags = -D_GNU_SOURCE -I$(builddir)/src/include -I$(srcdir)/src/include
AM_CPPFLAGS = $(public_cppflags) -I$(srcdir) -I$(srcdir)/test -I$(srcdir)/tools
AM_CFLAGS = -std=gnu11 -Wall -Wextra $(WERROR)
library_cflags = $(AM_CFLAGS) -Wshadow -Wvla -Wmissing-prototypes -fvisibility=hidden -fno-semantic-interposition
DEFS =
DEFAULT_INCLUDES =

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
include sources.am

# The libraries, with the sonames of HDF5 1.14.
lib_LTLIBRARIES = libhdf5.la libhdf5_hl.la
noinst_LTLIBRARIES = libcore.la libhl.la

libcore_la_SOURCES = $(core_sources)
libcore_la_CPPFLAGS = $(public_cppflags) -I$(srcdir)/src -DH5LOOM_BUILDING $(CORE_CPPFLAGS)
libcore_la_CFLAGS = $(library_cflags)
libhdf5_la_SOURCES =
libhdf5_la_LIBADD = libcore.la $(CORE_LIBS)
libhdf5_la_LDFLAGS = -version-info 315:1:5 -no-undefined -Wl,-Bsymbolic-functions -Wl,-z,nodelete \
	-Wl,--version-script=$(srcdir)/config/exports.map

libhl_la_SOURCES = $(hl_sources)
libhl_la_CPPFLAGS = $(public_cppflags) -I$(srcdir)/src
libhl_la_CFLAGS = $(library_cflags)
libhdf5_hl_la_SOURCES =
libhdf5_hl_la_LIBADD = libhl.la libhdf5.la
libhdf5_hl_la_LDFLAGS = -version-info 310:6:0 -no-undefined -Wl,--version-script=$(srcdir)/config/exports.map

# Each static library is one object whose internal names are local, so that they cannot clash with a program's.
archivedir = $(libdir)
archive_DATA = libhdf5.a libhdf5_hl.a
make_archive = $(LD) -r -o $@.o --whole-archive .libs/$${parts%.la}.a && \
	$(OBJCOPY) --wildcard --keep-global-symbol='H5*' $@.o && rm -f $@ && $(AR) crs $@ $@.o && rm $@.o
libhdf5.a: libcore.la
	$(AM_V_GEN)parts=libcore.la; $(make_archive)
libhdf5_hl.a: libhl.la
	$(AM_V_GEN)parts=libhl.la; $(make_archive)

include_HEADERS = $(public_headers)
nodist_include_HEADERS = src/include/H5pubconf.h

# What build systems look for.
bin_SCRIPTS = bin/h5cc
settingsdir = $(libdir)
settings_DATA = config/libhdf5.settings
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = config/hdf5.pc config/hdf5_hl.pc
cmakedir = $(libdir)/cmake/hdf5
cmake_DATA = config/hdf5-config.cmake
dist_cmake_DATA = config/hdf5-config-version.cmake

nobase_dist_doc_DATA = README.md LICENSE $(manual)

install-exec-hook:
if PARALLEL
	cd '$(DESTDIR)$(bindir)' && rm -f h5pcc && $(LN_S) h5cc h5pcc
endif

install-data-hook:
if PARALLEL
	cd '$(DESTDIR)$(man1dir)' && rm -f h5pcc.1 && $(LN_S) h5cc.1 h5pcc.1
endif

uninstall-hook:
	rm -f '$(DESTDIR)$(bindir)/h5pcc' '$(DESTDIR)$(man1dir)/h5pcc.1'

# How each flavour of program in sources.am is linked.
noinst_LIBRARIES = libtools.a libh5diff.a
libtools_a_SOURCES = $(tool_library_sources)
libh5diff_a_SOURCES = $(h5diff_engine_sources)
tools/h5trace/report.$(OBJEXT): tools/h5trace/report.html tools/h5trace/report.css tools/h5trace/report.js
tool_libraries = libtools.a libhdf5.la -lz -lm -lpthread
tool_link_flags =
h5diff_libraries = libh5diff.a $(tool_libraries)
h5diff_link_flags =
example_libraries = libhdf5.la -lm
example_link_flags = -no-install
test_libraries = libhdf5_hl.la libhdf5.la -lcmocka -lz -lm -ldl -lpthread
test_link_flags = -no-install

# The scripts among the tests see the library as users do: installed.
stage = $(abs_builddir)/stage
check-local: $(check_PROGRAMS)
	@rm -rf $(stage) && $(MAKE) -s install DESTDIR=$(stage) >install.log 2>&1 || { cat install.log; exit 1; }
	@H5LOOM_PREFIX='$(stage)$(prefix)' CC='$(CC)' CFLAGS='$(CFLAGS)' MPIEXEC='$(MPIEXEC)' \
		$(srcdir)/test/run '$(TESTS_MATCHING)'

bench: all
	@CC='$(CC)' MPIEXEC='$(MPIEXEC)' $(srcdir)/bench/run

.PHONY: bench

clean-local:
	rm -rf stage test-runs bench-build

CLEANFILES = $(archive_DATA) install.log
EXTRA_DIST = autogen.sh config/exports.map .clang-format .clang-tidy .shellcheckrc $(other_files)
